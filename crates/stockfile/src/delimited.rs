//! Rows from CSV and TSV.

use std::{
    borrow::Cow,
    io::{Read, Take},
};

use csv::{Reader, ReaderBuilder, StringRecord};
use encoding_rs::{EUC_KR, Encoding, UTF_8};

use crate::{
    FileError, Options,
    limits::{MAX_COLUMNS, MAX_ROW_BYTES},
    reason::quote,
    row::{Row, Rows, Value},
    search::{Purpose, Search},
};

/// The separator is whichever one makes a header appear.
pub(crate) fn read<P: Purpose>(
    bytes: &[u8],
    options: &Options,
    search: &mut Search<'_, P>,
) -> Result<Option<P::Output>, FileError> {
    let text = decode(bytes, options.encoding.as_deref())?;
    let mut failure = None;
    for separator in *b",\t;|" {
        let mut lines = Lines::new(&text, separator);
        match search.find(&mut lines) {
            Ok(Some(header)) => return search.purpose.read(&mut lines, &header, separator == b',').map(Some),
            Ok(None) => {}
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    failure.map_or(Ok(None), Err)
}

fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>, FileError> {
    let encoding = match label {
        None => UTF_8,
        Some(label) if label.eq_ignore_ascii_case("cp949") => EUC_KR,
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let label = quote(label);
            FileError::Unreadable(format!("there is no encoding {label}; use a label such as windows-1252 or cp949"))
        })?,
    };
    let (text, encoding, malformed) = encoding.decode(bytes);
    if malformed {
        let line = 1 + line_ends(text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default());
        return Err(FileError::Unreadable(format!(
            "line {line} is not {} text; save the file as CSV UTF-8, or name its code page in the `encoding` option, \
             such as windows-1252 or cp949",
            encoding.name()
        )));
    }
    Ok(text)
}

struct Lines<'a> {
    text: &'a str,
    reader: Reader<Take<&'a [u8]>>,
    record: StringRecord,
    /// Where the last record started. The reader's own line count misses blank lines and lone carriage returns.
    start: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let source = text.as_bytes().take(MAX_ROW_BYTES);
        let reader = ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source);
        Self { text, reader, record: StringRecord::new(), start: 0, line: 1 }
    }

    fn next_record(&mut self) -> Result<bool, FileError> {
        let from = self.reader.position().byte() as usize;
        // The reader reads ahead, so this only bounds its work. The row itself is measured below.
        self.reader.get_mut().set_limit(2 * MAX_ROW_BYTES);
        let found = self.reader.read_record(&mut self.record);
        let to = self.reader.position().byte() as usize;
        let written = self.text.get(from..to).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let start = if written.is_empty() { from } else { to - written.len() };
        self.line += line_ends(self.text.get(self.start..start).unwrap_or_default());
        self.start = start;

        let line = self.line;
        if self.reader.get_ref().limit() == 0 || written.trim_end_matches(['\r', '\n']).len() as u64 > MAX_ROW_BYTES {
            return Err(FileError::TooLarge(format!(
                "the row at line {line} is longer than the limit of {} MiB; look for a quote (\") that is not closed",
                MAX_ROW_BYTES >> 20
            )));
        }
        if !found.map_err(|error| FileError::Unreadable(format!("line {line} is not CSV: {error}")))? {
            return Ok(false);
        }
        if self.record.len() > MAX_COLUMNS {
            return Err(FileError::too_wide(line));
        }
        if swallows_lines(&self.record, written) {
            return Err(FileError::Unreadable(format!(
                "line {line} opens a quote (\") that is not closed, which hides the rows below; close or remove it"
            )));
        }
        Ok(true)
    }
}

impl Rows for Lines<'_> {
    fn advance(&mut self, row: &mut Row) -> Result<bool, FileError> {
        row.values.clear();
        while row.values.is_empty() {
            if !self.next_record()? {
                return Ok(false);
            }
            let fields = self.record.iter().enumerate();
            row.values.extend(fields.filter_map(|(column, field)| Some((column, Value::text(unquote(field))?))));
        }
        row.number = self.line;
        row.fields = Some(self.record.len());
        Ok(true)
    }
}

/// A space after the separator hides a field's quotes from the CSV reader.
fn unquote(field: &str) -> &str {
    field.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

/// The CSV reader forgives a stray quote by reading on, so a field of several lines must be properly quoted.
fn swallows_lines(record: &StringRecord, mut written: &str) -> bool {
    if !record.as_slice().contains(['\r', '\n']) {
        return false;
    }
    for field in record.iter().filter(|field| field.contains(['\r', '\n'])) {
        match written.split_once(&format!("\"{}\"", field.replace('"', "\"\""))) {
            Some((_, rest)) => written = rest,
            None => return true,
        }
    }
    false
}

fn line_ends(text: &str) -> u32 {
    let (mut ends, mut previous) = (0, 0);
    for byte in text.bytes() {
        ends += u32::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
        previous = byte;
    }
    ends
}
