use crate::limits::MAX_COLUMNS;

/// A fault in the whole file. Nothing of it may be applied.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// The text names the limit.
    #[error("{0}")]
    TooLarge(String),
    /// The text names the cause and the fix.
    #[error("{0}")]
    Unreadable(String),
}

impl FileError {
    pub(crate) fn too_wide(row: u32) -> Self {
        Self::TooLarge(format!("row {row} goes past the limit of {MAX_COLUMNS} columns; delete those not needed"))
    }
}
