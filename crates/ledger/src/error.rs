use sqlx::migrate::MigrateError;

use crate::Outage;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("the database URL must begin with postgres:// or sqlite://")]
    Url,
    #[error("the database was migrated by a newer Stockroute, to version {0}: run that one or a later one")]
    Newer(i64),
    /// If this ends a commit, the commit may have happened.
    #[error("the database failed: {0}")]
    Failed(String),
    #[error("the database holds a value that cannot be read: {0}")]
    Corrupt(String),
}

impl Error {
    /// None if the database works, and the fault is in what it holds or in the URL.
    pub fn outage(&self) -> Option<Outage> {
        if let Self::Failed(text) = self { Some(Outage::in_text(text)) } else { None }
    }

    pub(crate) fn silent() -> Self {
        Self::Failed("it did not answer in time".into())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // sqlx would add a line number from the database's own source.
        Self::Failed(error.as_database_error().map_or_else(|| error.to_string(), Outage::text))
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::Newer(version),
            other => Self::Failed(other.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}

impl From<stockroute_journal::Error> for Error {
    fn from(error: stockroute_journal::Error) -> Self {
        Self::Corrupt(format!("a page of the log: {error}"))
    }
}

pub(crate) fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::Corrupt(cause.to_string())
}
