//! Rows from xlsx, streamed cell by cell so that memory does not depend on where the cells lie.

use std::io::Cursor;

use calamine::{Cell, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxCellReader};
use compact_str::{CompactString, ToCompactString, format_compact};

use crate::{
    FileError, Options, archive,
    limits::{MAX_COLUMNS, MAX_SHEETS, MAX_UNPACKED_BYTES},
    reason::quote,
    row::{Row, Rows, Value},
    search::{Purpose, Search},
};

/// The end of the year 9999, where a spreadsheet's calendar stops.
const LAST_DAY: f64 = 2_958_465.0;

type Workbook<'f> = Xlsx<Cursor<&'f [u8]>>;
/// A row and a column, from 0.
type Position = (u32, u32);

pub(crate) fn read<P: Purpose>(
    bytes: &[u8],
    options: &Options,
    search: &mut Search<'_, P>,
) -> Result<Option<P::Output>, FileError> {
    archive::check(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(FileError::damaged)?;
    let name = match &options.sheet {
        Some(name) if workbook.sheet_names().contains(name) => Some(name.clone()),
        Some(name) => return Err(FileError::Unreadable(format!("the workbook has no sheet {}", quote(name)))),
        None => only_sheet(&mut workbook, search)?,
    };
    let Some(name) = name else { return Ok(None) };
    let mut sheet = Sheet::open(&mut workbook, &name)?;
    search.find(&mut sheet)?.map(|header| search.purpose.read(&mut sheet, &header, false)).transpose()
}

/// The one that has the header that is searched for.
fn only_sheet(workbook: &mut Workbook<'_>, search: &mut Search<'_, impl Purpose>) -> Result<Option<String>, FileError> {
    let sheets = workbook.sheets_metadata().iter();
    let visible: Vec<_> = sheets
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    if visible.is_empty() {
        return Err(FileError::damaged("it has no visible sheet"));
    }
    if visible.len() > MAX_SHEETS {
        return Err(FileError::TooLarge(format!(
            "the workbook has more than the limit of {MAX_SHEETS} sheets; name one in the `sheet` option"
        )));
    }
    let mut found: Option<String> = None;
    for name in visible {
        if search.find(&mut Sheet::open(workbook, &name)?)?.is_none() {
            continue;
        }
        if let Some(first) = &found {
            return Err(FileError::Unreadable(format!(
                "the sheets {} and {} both hold {}; name one in the `sheet` option",
                quote(first),
                quote(&name),
                search.purpose.subject()
            )));
        }
        found = Some(name);
    }
    Ok(found)
}

struct Sheet<'w, 'f> {
    cells: XlsxCellReader<'w, Cursor<&'f [u8]>>,
    /// The first value of the next row, which is how the end of a row shows.
    ahead: Option<(Position, Value)>,
    /// Shared text counts each time that it is used, or a small file could cost any amount of copying.
    text_bytes: u64,
}

impl<'w, 'f> Sheet<'w, 'f> {
    fn open(workbook: &'w mut Workbook<'f>, name: &str) -> Result<Self, FileError> {
        let cells = workbook.worksheet_cells_reader(name).map_err(FileError::damaged)?;
        let mut sheet = Self { cells, ahead: None, text_bytes: 0 };
        sheet.ahead = sheet.next_value()?;
        Ok(sheet)
    }

    fn next_value(&mut self) -> Result<Option<(Position, Value)>, FileError> {
        while let Some(cell) = self.cells.next_cell().map_err(FileError::damaged)? {
            if let DataRef::SharedString(text) = cell.get_value() {
                self.text_bytes += text.len() as u64;
                if self.text_bytes > MAX_UNPACKED_BYTES {
                    return Err(FileError::unpacks_past("the workbook", MAX_UNPACKED_BYTES));
                }
            }
            if let Some(value) = value_of(&cell) {
                return Ok(Some((cell.get_position(), value)));
            }
        }
        Ok(None)
    }
}

impl Rows for Sheet<'_, '_> {
    fn advance(&mut self, row: &mut Row) -> Result<bool, FileError> {
        row.values.clear();
        let Some(((index, _), _)) = self.ahead else { return Ok(false) };
        row.number = index.saturating_add(1);
        while let Some((position, value)) = self.ahead.take_if(|((next, _), _)| *next == index) {
            let column = position.1 as usize;
            if column >= MAX_COLUMNS {
                return Err(FileError::too_wide(row.number));
            }
            row.values.push((column, value));
            self.ahead = self.next_value()?;
            if self.ahead.as_ref().is_some_and(|(next, _)| *next <= position) {
                return Err(FileError::damaged("its cells are out of order"));
            }
        }
        Ok(true)
    }
}

fn value_of(cell: &Cell<DataRef<'_>>) -> Option<Value> {
    match cell.get_value() {
        DataRef::Empty => None,
        DataRef::SharedString(text) => Value::text(text),
        DataRef::String(text) => Value::text(text),
        DataRef::Int(number) => Some(Value::Number(*number as f64)),
        DataRef::Float(number) => Some(Value::Number(*number)),
        DataRef::Bool(truth) => Value::text(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => Value::text(&error.to_string()),
        DataRef::DateTime(serial) => Some(Value::Date(date_text(serial))),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Some(Value::Date(text.chars().take(40).collect())),
    }
}

/// A sheet keeps a time of day as a fraction of its first day.
fn date_text(serial: &ExcelDateTime) -> CompactString {
    let days = serial.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return days.to_compact_string();
    }
    let (year, month, day, hour, minute, second, _) = serial.to_ymd_hms_milli();
    match days {
        ..1.0 => format_compact!("{hour:02}:{minute:02}:{second:02}"),
        _ => format_compact!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
    }
}
