use sqlx::migrate::MigrateError;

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

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(error.to_string())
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

pub(crate) fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::Corrupt(cause.to_string())
}
