/// Why packed bytes cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it is in the newer format {0}")]
    Newer(u32),
    #[error("{0}")]
    Corrupt(String),
}

impl From<bytes::TryGetError> for Error {
    fn from(error: bytes::TryGetError) -> Self {
        corrupt(error)
    }
}

pub(crate) fn corrupt(cause: impl ToString) -> Error {
    Error::Corrupt(cause.to_string())
}
