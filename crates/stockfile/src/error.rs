use std::fmt::Display;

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

    pub(crate) fn too_long(most_rows: u32) -> Self {
        Self::TooLarge(format!("the file has more than the limit of {most_rows} rows; split it"))
    }

    pub(crate) fn unpacks_past(what: &str, limit: u64) -> Self {
        Self::TooLarge(format!("{what} unpacks to more than the limit of {} MiB; save it as CSV", limit >> 20))
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Unreadable(format!("this is not a sound xlsx workbook ({cause}); save it again as .xlsx or as CSV"))
    }
}
