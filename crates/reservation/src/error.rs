use redis::{ErrorKind, RedisError};

const LOADING: &str = "LOADING";
const DENIED: &str = "NOPERM";
const NO_LOGIN: &str = "NOAUTH";
/// The codes with which a server turns a command away before it runs, and what each says of that server.
const REFUSALS: [(&str, &str); 8] = [
    ("READONLY", "is a read-only replica"),
    (LOADING, "is still loading its data"),
    ("MASTERDOWN", "is a replica that has lost its primary"),
    ("BUSY", "is busy with a script"),
    (NO_LOGIN, "refuses this node's login"),
    (DENIED, LACKS_RIGHTS),
    ("MISCONF", "refuses writes, as it cannot save to its disk"),
    ("NOREPLICAS", "refuses writes, as it has too few replicas"),
];
const LACKS_RIGHTS: &str = "refuses a command that its ACL must allow";

/// Why Redis gave no answer.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// Nothing was changed.
    #[error("Redis cannot be reached: {0}")]
    Unreachable(String),
    /// The command may or may not have run.
    #[error("Redis did not answer: {0}")]
    Unknown(String),
    #[error("Redis is out of memory")]
    Full,
    #[error("the stock in Redis is being checked or rebuilt")]
    Closed,
    #[error("the ledger is too far behind Redis to take more")]
    BacklogFull,
    #[error("too many writes are waiting for Redis")]
    Overloaded,
    #[error("Redis holds data that a newer Stockroute wrote, in format {0}")]
    Newer(u32),
    #[error("Redis holds data that cannot be read: {0}")]
    Corrupt(String),
}

/// Why a Redis cannot be used at all.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("the Redis URL is not valid: {0}")]
    Url(String),
    #[error(transparent)]
    Failed(#[from] Error),
    #[error("Redis {0} is too old: Stockroute needs 7.0 or later")]
    TooOld(String),
    #[error("Redis has the maxmemory-policy {0}, which can delete stock: set it to noeviction")]
    Evicts(String),
}

impl ConnectError {
    pub(crate) fn url(cause: impl ToString) -> Self {
        Self::Url(cause.to_string())
    }
}

impl Error {
    /// What is wrong with a Redis that answers but will not work, in words that name no host or user.
    pub fn refusal(&self) -> Option<&'static str> {
        match self {
            // Redis 7.0 and 7.2 say it differently when a script's own call is denied.
            Self::Unknown(said) if said.contains("user executing the script") || said.contains("ACL failure") => {
                Some(LACKS_RIGHTS)
            }
            _ => REFUSALS.iter().find(|(code, _)| self.has_code(code)).map(|(_, meaning)| *meaning),
        }
    }

    pub(crate) fn denied(what: &str) -> Self {
        Self::Unreachable(format!("{DENIED} {what}"))
    }

    pub(crate) fn is_denied(&self) -> bool {
        self.has_code(DENIED)
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.has_code(LOADING)
    }

    fn has_code(&self, code: &str) -> bool {
        matches!(self, Self::Unreachable(said) if said.split(' ').next() == Some(code))
    }

    pub(crate) fn cut_short() -> Self {
        Self::Unknown("the reply was cut short".into())
    }
}

impl From<bytes::TryGetError> for Error {
    fn from(error: bytes::TryGetError) -> Self {
        Self::Corrupt(error.to_string())
    }
}

impl From<redis::ParsingError> for Error {
    fn from(error: redis::ParsingError) -> Self {
        Self::Corrupt(error.to_string())
    }
}

impl From<stockroute_journal::Error> for Error {
    fn from(error: stockroute_journal::Error) -> Self {
        match error {
            stockroute_journal::Error::Newer(format) => Self::Newer(format),
            stockroute_journal::Error::Corrupt(cause) => Self::Corrupt(cause),
        }
    }
}

/// Only errors that a server gives before it runs a script prove that nothing was written.
pub(crate) fn classify(error: &RedisError) -> Error {
    match error.code() {
        Some("OOM") => Error::Full,
        Some(code) if REFUSALS.iter().any(|refusal| refusal.0 == code) => Error::Unreachable(words(error)),
        _ => Error::Unknown(error.to_string()),
    }
}

/// A driver's error as text that begins with the server's code, if there is one.
pub(crate) fn words(error: &RedisError) -> String {
    match (error.kind(), error.code()) {
        (ErrorKind::AuthenticationFailed, _) => format!("{NO_LOGIN} {error}"),
        (_, Some(code)) => format!("{code} {}", error.detail().unwrap_or_default()),
        _ => error.to_string(),
    }
}
