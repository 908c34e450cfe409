//! What each row says: a cell and its units, or the reason why it does not.

use jiff::Timestamp;
use stockroute_model::{Money, Sku, Units, WarehouseId};

use crate::{
    Count, Setting,
    columns::{Columns, Place},
    escape::{INVISIBLE, is_mangled, is_saved_date, unescape_foreign, unescape_text},
    figure::{Notation, is_digits},
    formula::Formula,
    header::Header,
    location::Directory,
    reason::{Cause, Remark},
    row::{Row, Value},
    tally::Tally,
    totals::{Sums, says_total},
};

const NOT_STOCKED: &[&str] = &["not stocked"];
const TOTALS: &[&str] = &["total", "totals", "total:", "subtotal", "grand total"];
/// A spreadsheet keeps 15 digits of a number.
pub(crate) const FIRST_ROUNDED_NUMBER: f64 = 1e15;

pub(crate) struct Reader<'a> {
    columns: &'a Columns,
    fields: Option<usize>,
    /// The last column is never blank in a sound row, so a row that had slipped would spill a value past it.
    ends_required: bool,
    is_export: bool,
    directory: &'a Directory<'a>,
    /// Where the stock is, if the file does not say.
    warehouse: Option<&'a WarehouseId>,
    notation: Notation,
}

/// What a row gives for one cell.
struct Figure {
    on_hand: Units,
    /// What `on_hand` cannot show of a negative figure.
    below_zero: i64,
    /// If `on_hand` is not quite what the row says.
    warning: Option<Cause>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        columns: &'a Columns,
        header: &Header,
        directory: &'a Directory<'a>,
        warehouse: Option<&'a WarehouseId>,
        notation: Notation,
    ) -> Self {
        let (fields, is_export) = (header.fields, header.is_export());
        let ends_required = fields.is_some_and(|fields| columns.requires(fields - 1));
        Self { columns, fields, ends_required, is_export, directory, warehouse, notation }
    }

    /// Tallies one figure of a row. `sums` are those of the figure's column.
    pub(crate) fn enter(&self, row: &Row, place: &Place, formula: &Formula, sums: &mut Sums, tally: &mut Tally) {
        let (warehouse, sku) = (self.warehouse(row, place), self.sku(row, place));
        if self.has_slipped(row) {
            // The SKU or the location may be among what slipped, so the cell is only a likely one.
            tally.doubt_cell();
            sums.note_gap();
            return tally.leave_out(row.number, Cause::ExtraFields.into(), warehouse.ok().cloned().zip(sku.ok()));
        }
        let figure = self.figure(row, formula).and_then(|figure| self.setting(row).and(Ok((figure, self.as_of(row)?))));
        if warehouse.is_err() || sku.is_err() || figure.is_err() {
            sums.note_gap();
        }
        match (warehouse, sku, figure) {
            (Err(remark), Ok(label), _) if remark.cause == Cause::BlankLocation && says_total(&label) => {
                tally.leave_out(row.number, Cause::Total.into(), None);
            }
            (Ok(warehouse), Ok(sku), Ok((Figure { on_hand, below_zero, mut warning }, as_of))) => {
                if !self.is_export {
                    let units = i64::from(on_hand.get()) - below_zero;
                    if sums.closes(&sku, units) {
                        return tally.leave_out(row.number, Cause::Total.into(), Some((warehouse.clone(), sku)));
                    }
                    sums.add(tally.counts().len(), units);
                }
                if below_zero > 0 && tally.keep_negative((warehouse.clone(), sku.clone()), below_zero) {
                    warning = None;
                }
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

    pub(crate) fn sku<'r>(&self, row: &'r Row, place: &Place) -> Result<Sku, Remark<'r>> {
        let value = row.get(self.columns.sku).ok_or(Cause::BlankSku)?;
        if value.is_any_of(TOTALS) && !matches!(place, Place::Column(column) if row.get(*column).is_some()) {
            return Err(Cause::Total.into());
        }
        let sku = match value {
            Value::Text(text) if !is_mangled(text) => match self.is_export {
                true => unescape_text(text).unwrap_or(text).parse(),
                false => unescape_foreign(text, self.columns.system.is_shopify()).parse(),
            },
            Value::Number(number) if number.abs() < FIRST_ROUNDED_NUMBER => number.to_string().parse(),
            _ => return Err(Cause::MangledSku.of(value)),
        };
        sku.map_err(|_| Cause::InvalidSku.of(value))
    }

    fn sku_warning(&self, row: &Row) -> Option<Cause> {
        match row.get(self.columns.sku)? {
            Value::Number(_) => Some(Cause::NumericSku),
            Value::Text(text) if is_saved_date(text) => Some(Cause::DateLikeSku),
            Value::Text(text) if text.contains(INVISIBLE) => Some(Cause::InvisibleInSku),
            _ => None,
        }
    }

    fn figure<'r>(&self, row: &'r Row, formula: &Formula) -> Result<Figure, Remark<'r>> {
        let value = row.get(formula.quantity).or_else(|| row.get(formula.fallback?)).ok_or(Cause::BlankQuantity)?;
        if value.is_any_of(NOT_STOCKED) {
            return Err(Cause::NotStocked.into());
        }
        if value.is_any_of(&["parent"]) {
            return Err(Cause::KeptByParent.into());
        }
        if let Some(cause) = formula.exclusion.and_then(|exclusion| exclusion.cause(row)) {
            return Err(cause.into());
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
        let on_hand = Units::try_from(ours.max(0)).map_err(|_| Cause::TooMany.of(value))?;
        Ok(Figure { on_hand, below_zero: -ours.clamp(-i64::from(Units::MAX), 0), warning })
    }

    /// None if it has none of those that were asked for.
    pub(crate) fn setting<'r>(&self, row: &'r Row) -> Result<Option<Setting>, Remark<'r>> {
        let whole = |value: &Value| self.notation.whole(value).ok();
        let units = |value: &'r Value| {
            whole(value).and_then(|units| Units::try_from(units).ok()).ok_or(Cause::InvalidSafetyStock.of(value))
        };
        // `12.00` is a whole number, but not of cents.
        let is_minor = |value: &&Value| !matches!(value, Value::Text(text) if !is_digits(text));
        let cost = |value: &'r Value| {
            let cost = Some(value).filter(is_minor).and_then(whole);
            cost.and_then(|cost| Money::try_from(cost).ok()).ok_or(Cause::InvalidUnitCost.of(value))
        };
        let safety_stock = self.columns.safety_stock.and_then(|column| row.get(column)).map(units).transpose()?;
        let unit_cost = self.columns.unit_cost.and_then(|column| row.get(column)).map(cost).transpose()?;
        Ok((safety_stock.is_some() || unit_cost.is_some()).then_some(Setting {
            row: row.number,
            safety_stock,
            unit_cost,
        }))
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
