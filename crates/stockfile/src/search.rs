//! Finding a table's header among titles and notes, in text or in a workbook.

use crate::{
    FileError, Options, delimited,
    header::Header,
    limits::{MAX_FILE_BYTES, MAX_HEADER_ROWS},
    row::{Row, Rows},
    workbook,
};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// Whether a row has the column that names each thing, and whether it has one that says something of it.
pub(crate) type Fit = (bool, bool);

/// What a file is read for.
pub(crate) trait Purpose {
    type Output;

    /// What its table holds, for a message.
    fn subject(&self) -> &str;
    fn fit(&self, header: &Header) -> Fit;
    /// Reads the rows below the header.
    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<Self::Output, FileError>;
}

/// Looks for a header in one table after another, and remembers the nearest miss to explain a failure.
pub(crate) struct Search<'a, P> {
    pub(crate) purpose: &'a P,
    pub(crate) nearest: Option<(Fit, Header)>,
}

impl<'a, P: Purpose> Search<'a, P> {
    pub(crate) fn new(purpose: &'a P) -> Self {
        Self { purpose, nearest: None }
    }

    /// None if the file has no such header.
    pub(crate) fn read(&mut self, bytes: &[u8], options: &Options) -> Result<Option<P::Output>, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            Err(FileError::TooLarge(format!("the file is larger than the limit of {limit} MiB; split it")))
        } else if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
            Err(FileError::Unreadable(
                "this is an old .xls workbook or one with a password; save it as .xlsx with no password, or as CSV"
                    .into(),
            ))
        } else if bytes.starts_with(ZIP_SIGNATURE) {
            workbook::read(bytes, options, self)
        } else {
            delimited::read(bytes, options, self)
        }
    }

    /// Leaves `rows` just below the header.
    pub(crate) fn find(&mut self, rows: &mut impl Rows) -> Result<Option<Header>, FileError> {
        let mut row = Row::default();
        for _ in 0..MAX_HEADER_ROWS {
            if !rows.advance(&mut row)? {
                break;
            }
            let header = Header::of(&row);
            let fit = self.purpose.fit(&header);
            if fit == (true, true) {
                return Ok(Some(header));
            }
            // With the wrong separator a row is one column, which tells the reader less.
            let is_nearer =
                |(best, other): &(Fit, Header)| (fit, header.columns.len() > 1) > (*best, other.columns.len() > 1);
            if self.nearest.as_ref().is_none_or(is_nearer) {
                self.nearest = Some((fit, header));
            }
        }
        Ok(None)
    }
}
