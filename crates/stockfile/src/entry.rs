//! What each row says: a cell and its units, or the reason why it does not.

use jiff::Timestamp;
use stockroute_model::{Sku, Units, WarehouseId};

use crate::{
    Count, FileError, Options,
    escape::{FORMULA_ERRORS, is_saved_date, unescape_text},
    figure::{Notation, is_digits},
    header::Header,
    layout::{Columns, Formula, Place},
    limits::MAX_ROWS,
    location::Directory,
    reason::{Cause, Remark, quote},
    row::{Row, Rows, Value},
    tally::Tally,
};

const NOT_STOCKED: &[&str] = &["not stocked"];
const TOTALS: &[&str] = &["total", "totals", "total:", "subtotal", "grand total"];
/// A spreadsheet keeps 15 digits of a number.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;

/// Reads the rows below `header`.
pub(crate) fn read(
    rows: &mut impl Rows,
    header: &Header,
    comma_separated: bool,
    options: &Options,
) -> Result<Tally, FileError> {
    let directory = Directory::new(&options.warehouses);
    let columns = Columns::of(header, &directory)?;
    let unstated = columns.figures.iter().any(|(place, _)| matches!(place, Place::Unstated));
    let reader = Reader {
        columns: &columns,
        fields: header.fields,
        ends_required: header.fields.is_some_and(|fields| columns.requires(fields - 1)),
        directory,
        warehouse: unstated.then(|| given_warehouse(options)).transpose()?,
        notation: Notation { decimal: options.decimal, comma_separated },
    };
    let mut tally = Tally::new(columns.layout);
    if columns.figures.iter().any(|(_, formula)| formula.lacks_deductions) {
        tally.warn(header.row, Cause::NoDeductions.into());
    }
    let mut row = Row::default();
    while rows.advance(&mut row)? {
        for (place, formula) in &columns.figures {
            reader.enter(&row, place, formula, &mut tally);
        }
        if tally.rows() > MAX_ROWS {
            return Err(FileError::TooLarge(format!("the file has more than the limit of {MAX_ROWS} rows; split it")));
        }
    }
    Ok(tally)
}

fn given_warehouse(options: &Options) -> Result<&WarehouseId, FileError> {
    match &options.warehouse {
        Some(given) if options.warehouses.iter().any(|(id, _)| id == given) => Ok(given),
        Some(given) => Err(FileError::Unreadable(format!(
            "there is no such warehouse: {}; give the id of one of yours in the `warehouse` option",
            quote(given.as_str())
        ))),
        None => Err(FileError::Unreadable(
            "the file has no warehouse column; add one, or say where the stock is in the `warehouse` option".into(),
        )),
    }
}

struct Reader<'a> {
    columns: &'a Columns,
    fields: Option<usize>,
    /// The last column is never blank in a sound row, so a row that had slipped would spill a value past it.
    ends_required: bool,
    directory: Directory<'a>,
    warehouse: Option<&'a WarehouseId>,
    notation: Notation,
}

impl Reader<'_> {
    fn enter(&self, row: &Row, place: &Place, formula: &Formula, tally: &mut Tally) {
        let (warehouse, sku) = (self.warehouse(row, place), self.sku(row, place));
        if self.has_slipped(row) {
            // The SKU or the location may be among what slipped, so the cell is only a likely one.
            tally.doubt_cell();
            return tally.leave_out(row.number, Cause::ExtraFields.into(), warehouse.ok().cloned().zip(sku.ok()));
        }
        match (warehouse, sku, self.units(row, formula).and_then(|units| Ok((units, self.as_of(row)?)))) {
            (Ok(warehouse), Ok(sku), Ok(((on_hand, warning), as_of))) => {
                for warning in self.sku_warning(row).into_iter().chain(warning) {
                    tally.warn(row.number, warning.into());
                }
                tally.count(Count { row: row.number, warehouse: warehouse.clone(), sku, on_hand, as_of });
            }
            (Ok(warehouse), Ok(sku), Err(remark)) => {
                tally.leave_out(row.number, remark, Some((warehouse.clone(), sku)));
            }
            // A location that stocks nothing need not be a warehouse.
            (Err(_), Ok(_), Err(remark)) if remark.cause == Cause::NotStocked => {
                tally.leave_out(row.number, remark, None);
            }
            // Among the columns of locations, one that holds no numbers is somebody's notes.
            (Err(_), Ok(_), Err(remark))
                if matches!(remark.cause, Cause::BlankQuantity | Cause::NoNumber)
                    && matches!(place, Place::Title(..)) =>
            {
                tally.leave_out(row.number, Cause::NoLocationColumn.into(), None);
            }
            (_, Err(remark), _) | (Err(remark), ..) => {
                if !remark.cause.is_ordinary() {
                    tally.doubt_cell();
                }
                tally.leave_out(row.number, remark, None);
            }
        }
    }

    /// An unquoted separator, as in `1,200`, pushes the later values into the wrong columns.
    fn has_slipped(&self, row: &Row) -> bool {
        let Some(fields) = self.fields else { return false };
        let spills = row.values.last().is_some_and(|(column, _)| *column >= fields);
        row.fields > self.fields && (spills || !self.ends_required)
    }

    fn warehouse<'r>(&'r self, row: &'r Row, place: &'r Place) -> Result<&'r WarehouseId, Remark<'r>> {
        let location = match place {
            Place::Column(column) => row.get(*column).ok_or(Cause::BlankLocation)?,
            Place::Title(title, warehouse) => return warehouse.as_ref().map_err(|cause| cause.of(title)),
            Place::Unstated => return Ok(self.warehouse.ok_or(Cause::BlankLocation)?),
        };
        self.directory.find(location).map_err(|cause| cause.of(location))
    }

    fn sku<'r>(&self, row: &'r Row, place: &Place) -> Result<Sku, Remark<'r>> {
        let value = row.get(self.columns.sku).ok_or(Cause::BlankSku)?;
        if value.is_any_of(TOTALS) && !matches!(place, Place::Column(column) if row.get(*column).is_some()) {
            return Err(Cause::Total.into());
        }
        let sku = match value {
            Value::Text(text) if !is_scientific(text) && !value.is_any_of(FORMULA_ERRORS) => {
                unescape_text(text).unwrap_or(text).parse()
            }
            Value::Number(number) if number.abs() < FIRST_ROUNDED_NUMBER => number.to_string().parse(),
            _ => return Err(Cause::MangledSku.of(value)),
        };
        sku.map_err(|_| Cause::InvalidSku.of(value))
    }

    fn sku_warning(&self, row: &Row) -> Option<Cause> {
        match row.get(self.columns.sku)? {
            Value::Number(_) => Some(Cause::NumericSku),
            Value::Text(text) if is_saved_date(text) => Some(Cause::DateLikeSku),
            Value::Text(text) if text.contains(['\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}']) => {
                Some(Cause::InvisibleInSku)
            }
            _ => None,
        }
    }

    /// The units on hand, with a warning if they are not quite what the row says.
    fn units<'r>(&self, row: &'r Row, formula: &Formula) -> Result<(Units, Option<Cause>), Remark<'r>> {
        let value = row.get(formula.quantity).or_else(|| row.get(formula.fallback?)).ok_or(Cause::BlankQuantity)?;
        if value.is_any_of(NOT_STOCKED) {
            return Err(Cause::NotStocked.into());
        }
        if value.is_any_of(&["parent"]) {
            return Err(Cause::KeptByParent.into());
        }
        if let Some(Value::Text(channel)) = formula.channel.and_then(|column| row.get(column))
            && (channel.to_ascii_uppercase().starts_with("AMAZON") || channel.eq_ignore_ascii_case("AFN"))
        {
            return Err(Cause::HeldByAmazon.into());
        }
        let whole = |value: &'r Value| self.notation.whole(value).map_err(|cause| cause.of(value));
        let quantity = whole(value)?;
        let mut ours = quantity;
        for column in &formula.less {
            let value = row.get(*column).ok_or(Cause::BlankDeduction)?;
            if !value.is_any_of(NOT_STOCKED) {
                ours -= whole(value)?.max(0);
            }
        }
        if let Some(column) = formula.status {
            let status = row.get(column).ok_or(Cause::InvalidStatus)?;
            match whole(status) {
                Ok(1) => {}
                Ok(0) => ours = 0,
                _ => return Err(Cause::InvalidStatus.of(status)),
            }
        }
        let switched_off = formula
            .foreign_status
            .and_then(|column| row.get(column))
            .is_some_and(|status| matches!(whole(status), Ok(0)));
        let warning = match ours {
            _ if quantity < 0 => Some(Cause::Negative),
            ..=-1 => Some(Cause::Overcommitted),
            1.. if switched_off => Some(Cause::StatusIgnored),
            _ => None,
        };
        Ok((Units::try_from(ours.max(0)).map_err(|_| Cause::TooMany.of(value))?, warning))
    }

    fn as_of<'r>(&self, row: &'r Row) -> Result<Option<Timestamp>, Remark<'r>> {
        let Some(value) = self.columns.as_of.and_then(|column| row.get(column)) else { return Ok(None) };
        let time = match value {
            Value::Text(text) => text.strip_prefix('\'').unwrap_or(text).parse().ok(),
            _ => None,
        };
        time.map(Some).ok_or(Cause::InvalidTime.of(value))
    }
}

/// `1.23E+12`, which is all that a spreadsheet saves of a barcode.
fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once('+') else { return false };
    let Some(mantissa) = mantissa.strip_suffix(['E', 'e']) else { return false };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    whole.len() == 1 && !exponent.is_empty() && [whole, fraction, exponent].into_iter().all(is_digits)
}
