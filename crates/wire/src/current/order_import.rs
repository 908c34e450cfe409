use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Problem, RowNote, UsedColumn};

/// The media type of an answer that is made of [`ProgressLine`]s.
pub const PROGRESS_LINES: &str = "application/x-ndjson";

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct OrderImportOptions {
    /// Change nothing, and count what would be done.
    pub dry_run: bool,
    /// How to read a date such as `03/04/2027`. With none, its order is an error.
    #[param(inline)]
    pub dates: Option<DateOrder>,
    /// That of a `placed_at` with no offset, such as `America/Chicago`. The default is UTC.
    pub time_zone: Option<String>,
    /// Such as `windows-1252` or `cp949`. The default is UTF-8, or what a byte-order mark says.
    pub encoding: Option<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// Each of the file's orders is `imported`, `skipped` or `failed`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OrderImportReport {
    pub dry_run: bool,
    pub rows: u32,
    pub imported: u32,
    /// The ledger already had their references.
    pub skipped: u32,
    /// Those of the imported for which some units are not on the shelf.
    pub short: u32,
    /// Those that have a row in `errors`. Nothing of them was imported.
    pub failed: u32,
    pub errors: Vec<RowNote>,
    pub warnings: Vec<RowNote>,
    pub used_columns: Vec<UsedColumn>,
    pub ignored_columns: Vec<String>,
}

/// One line of an answer that tells how far the work has come. The last is the answer itself, or a problem.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgressLine<T> {
    Progress(Progress),
    Answer(T),
    Problem(Box<Problem>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}
