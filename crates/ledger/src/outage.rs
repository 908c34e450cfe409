//! Why a database that should work does not, in words that name no host, user or value.

use sqlx::{error::DatabaseError, sqlite::SqliteError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Outage {
    #[error("is out of reach")]
    Unreachable,
    #[error("is read-only")]
    ReadOnly,
    #[error("is locked by another session")]
    Locked,
    #[error("has no room on its disk")]
    Full,
    #[error("has no connection to spare")]
    Crowded,
    #[error("cancels statements that take too long")]
    Slow,
    #[error("waits for a synchronous standby that does not answer")]
    NoStandby,
    #[error("refuses a statement")]
    Refusing,
}

impl crate::Ledger {
    /// Looks for a cause that a failed statement does not state, on a connection of its own.
    #[doc(hidden)]
    pub async fn hidden_outage(&self) -> Option<Outage> {
        self.database.hidden_outage().await
    }
}

impl Outage {
    /// Those that a database can state itself.
    const STATED: [Self; 6] = [Self::ReadOnly, Self::Locked, Self::Full, Self::Crowded, Self::Slow, Self::Refusing];

    /// The text of [`crate::Error::Failed`] for what a database said. [`Self::in_text`] reads it back.
    pub(crate) fn text(said: &dyn DatabaseError) -> String {
        let code = said.code().unwrap_or_default();
        let is_sqlite = said.try_downcast_ref::<SqliteError>().is_some();
        match if is_sqlite { Self::of_sqlite(&code) } else { Self::of_postgres(&code) } {
            Self::Unreachable => said.message().into(),
            outage => format!("it {outage}: {}", said.message()),
        }
    }

    pub(crate) fn in_text(text: &str) -> Self {
        Self::STATED.into_iter().find(|outage| text.starts_with(&format!("it {outage}: "))).unwrap_or(Self::Unreachable)
    }

    fn of_postgres(sqlstate: &str) -> Self {
        match sqlstate {
            "25006" => Self::ReadOnly,
            "55P03" => Self::Locked,
            "53100" => Self::Full,
            "53300" => Self::Crowded,
            "57014" => Self::Slow,
            // A broken connection, a refused login, no such database, an ended session, a server that starts or stops.
            _ if ["08", "28", "3D", "25P03", "57P"].iter().any(|class| sqlstate.starts_with(class)) => {
                Self::Unreachable
            }
            _ => Self::Refusing,
        }
    }

    /// The low byte of an extended result code is its primary code.
    fn of_sqlite(extended_code: &str) -> Self {
        match extended_code.parse::<u32>().map(|code| code & 0xff) {
            Ok(5 | 6) => Self::Locked,
            Ok(8) => Self::ReadOnly,
            Ok(13) => Self::Full,
            Ok(10 | 14) => Self::Unreachable,
            _ => Self::Refusing,
        }
    }
}
