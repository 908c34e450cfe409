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
    #[error("the journal has an entry in the newer format {0}")]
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

impl Error {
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
