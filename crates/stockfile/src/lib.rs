//! Reads sellers' stock files into counts, and writes the export that reads back unchanged.
//!
//! Nothing here does I/O or reads a clock. A file goes from bytes to rows (`delimited`, `workbook`), its header
//! gives a `layout`, each row gives an `entry` or more, and the `tally` settles them into one count a cell.

mod archive;
mod delimited;
mod entry;
mod error;
mod escape;
mod export;
mod figure;
mod header;
mod layout;
pub mod limits;
mod location;
mod options;
mod reason;
mod report;
mod row;
mod tally;
mod workbook;

pub use error::FileError;
pub use escape::escape_text;
pub use export::{Export, ExportRow};
pub use layout::Layout;
pub use options::{Decimal, Duplicates, Options};
pub use report::{Count, Note, StockFile};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// Reads a CSV, TSV or xlsx file. A large one keeps a thread busy for seconds.
///
/// A fault in one row is a [`Note`] in the result; only a fault in the whole file is an error.
pub fn read(bytes: &[u8], options: &Options) -> Result<StockFile, FileError> {
    if bytes.len() > limits::MAX_FILE_BYTES {
        return Err(FileError::TooLarge(format!(
            "the file is larger than the limit of {} MiB; split it",
            limits::MAX_FILE_BYTES >> 20
        )));
    }
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        return Err(FileError::Unreadable(
            "this is an old .xls workbook or one with a password; save it as .xlsx with no password, or as CSV".into(),
        ));
    }
    let tally =
        if bytes.starts_with(ZIP_SIGNATURE) { workbook::read(bytes, options) } else { delimited::read(bytes, options) };
    Ok(tally?.settle(options.duplicates))
}
