//! Reads sellers' stock files into counts, and writes the export that reads back unchanged.
//!
//! Nothing here does I/O or reads a clock. A file goes from bytes to rows (`delimited`, `workbook`), a `search` finds
//! its header, that gives the `columns`, each row gives an `entry` or more, and the `tally` settles them into one count
//! a cell.

mod archive;
#[doc(hidden)]
pub mod carriers;
mod columns;
mod dates;
mod delimited;
mod entry;
mod error;
mod escape;
mod export;
mod fields;
mod figure;
mod formula;
mod header;
#[doc(hidden)]
pub mod inbounds;
mod layout;
mod likeness;
pub mod limits;
mod location;
mod options;
#[doc(hidden)]
pub mod orders;
mod reason;
mod report;
mod row;
mod search;
mod stock;
mod strays;
mod table;
mod tally;
mod titles;
mod totals;
mod wide;
mod workbook;

pub use error::FileError;
pub use escape::escape_text;
pub use export::{Export, ExportRow};
pub use layout::Layout;
pub use options::{Choices, Decimal, Duplicates, Options};
pub use report::{Count, Note, Reading, Setting, StockFile, UsedColumn};

#[doc(hidden)]
pub use self::{
    escape::is_mangled,
    likeness::Likeness,
    table::{Shape, Table},
    titles::titles,
};

/// Reads a CSV, TSV or xlsx file. A large one keeps a thread busy for seconds.
///
/// A fault in one row is a [`Note`] in the result; only a fault in the whole file is an error.
pub fn read(bytes: &[u8], options: &Options) -> Result<StockFile, FileError> {
    examine(bytes, options, &Choices::default()).map(|reading| reading.file)
}

/// As [`read`], with the caller's choice of columns, and with what the header tells of the file.
pub fn examine(bytes: &[u8], options: &Options, choices: &Choices) -> Result<Reading, FileError> {
    stock::read(bytes, options, choices)
}
