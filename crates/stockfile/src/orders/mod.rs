//! Reads a file of open orders: a row for each line, gathered by `reference`.
//!
//! A bad row spoils its whole order, which would otherwise be imported without that line and then be skipped for good.

mod book;
mod cells;
mod columns;
mod export;
mod gathering;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use stockroute_geography::{Address, Gazetteer, Precision};
use stockroute_model::{Label, Service, v2::OrderLine};

pub use self::{book::OrderBook, export::OrderExport};
use self::{cells::Cells, gathering::Gathering};
use crate::{
    FileError, Note, Options, UsedColumn,
    fields::Form,
    figure::Notation,
    header::Header,
    limits::{MAX_HISTORY_ROWS, MAX_ORDER_ROWS},
    location::Directory,
    row::{Row, Rows},
    search::{Fit, Purpose, Search},
};

/// How to read times that do not say all.
#[derive(Debug, Clone)]
pub struct Calendar {
    /// With none, a date that could be either is an error.
    pub is_day_first: Option<bool>,
    pub time_zone: TimeZone,
    pub now: Timestamp,
}

#[derive(Debug, Default)]
pub struct OrderFile<Orders = Vec<OpenOrder>> {
    pub rows: u32,
    /// In the order of their first rows.
    pub orders: Orders,
    /// How many orders were left out for an error.
    pub spoiled: u32,
    pub errors: Vec<Note>,
    pub used_columns: Vec<UsedColumn>,
    pub ignored_columns: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct OpenOrder {
    pub reference: Label,
    pub destination: Address,
    pub service: Service,
    pub customer: Option<Label>,
    pub placed_at: Option<Timestamp>,
    pub promised_by: Option<Date>,
    pub wait_until: Option<Date>,
    /// As the file has it, which may be no channel's id.
    pub channel: Option<String>,
    /// A line's `warehouse` is where the file says that it ships from.
    pub lines: Vec<OrderLine>,
    /// The row of each line.
    pub rows: Vec<u32>,
}

struct Orders<'a> {
    warehouses: Directory<'a>,
    calendar: &'a Calendar,
    form: Form,
    most_rows: u32,
    checks_warehouses: bool,
}

/// Of the options, `warehouses`, `encoding` and `sheet` apply.
pub fn read(bytes: &[u8], options: &Options, calendar: &Calendar) -> Result<OrderFile, FileError> {
    let warehouses = Directory::new(&options.warehouses);
    let file =
        Orders { warehouses, calendar, form: columns::OPEN_ORDERS, most_rows: MAX_ORDER_ROWS, checks_warehouses: true }
            .search(bytes, options)?;
    let OrderFile { rows, orders: book, spoiled, errors, used_columns, ignored_columns } = file;
    let orders = (0..book.len()).filter_map(|index| book.get(index)).collect();
    Ok(OrderFile { rows, orders, spoiled, errors, used_columns, ignored_columns })
}

/// As [`read`], for a simulation. The file may be longer, and may have the columns `pickup` and `wait_until`.
/// Unless it `checks_warehouses`, a `warehouse` that does not exist counts as blank.
pub fn read_history(
    bytes: &[u8],
    options: &Options,
    calendar: &Calendar,
    checks_warehouses: bool,
) -> Result<OrderFile<OrderBook>, FileError> {
    let warehouses = Directory::new(&options.warehouses);
    Orders { warehouses, calendar, form: columns::HISTORY, most_rows: MAX_HISTORY_ROWS, checks_warehouses }
        .search(bytes, options)
}

impl Orders<'_> {
    fn search(&self, bytes: &[u8], options: &Options) -> Result<OrderFile<OrderBook>, FileError> {
        let mut search = Search::new(self);
        let file = search.read(bytes, options)?;
        file.ok_or_else(|| self.form.lacking(search.nearest.as_ref().map(|(_, header)| header)))
    }
}

impl Purpose for Orders<'_> {
    type Output = OrderFile<OrderBook>;

    fn subject(&self) -> &str {
        "orders"
    }

    fn fit(&self, header: &Header) -> Fit {
        self.form.fit(header)
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<Self::Output, FileError> {
        let (columns, notation) = (self.form.find(header)?, Notation { decimal: None, comma_separated });
        let (mut gathering, mut row, mut count) = (Gathering::default(), Row::default(), 0);
        while rows.advance(&mut row)? {
            count += 1;
            if count > self.most_rows {
                return Err(FileError::too_long(self.most_rows));
            }
            let Self { warehouses, calendar, .. } = self;
            gathering.add(&Cells {
                row: &row,
                fields: header.fields,
                columns: &columns,
                notation,
                warehouses,
                checks_warehouses: self.checks_warehouses,
                calendar,
            });
        }
        let (used_columns, ignored_columns) = self.form.report(&columns, header);
        Ok(OrderFile { rows: count, used_columns, ignored_columns, ..gathering.finish() })
    }
}

/// A spreadsheet makes 7102 of the ZIP code 07102. True if that is no code, and zeros made one that the gazetteer places.
pub fn restore_zeros(address: &mut Address, gazetteer: &Gazetteer) -> bool {
    let is_number = |code: &&String| code.bytes().all(|byte| byte.is_ascii_digit());
    let Some(code) = address.postal_code.as_ref().filter(is_number) else { return false };
    let with_code =
        |code| gazetteer.resolve_destination(&Address { postal_code: Some(code), ..address.country.into() });
    if with_code(code.clone()).is_ok() {
        return false;
    }
    let is_placed =
        |code: &String| with_code(code.clone()).is_ok_and(|place| place.precision >= Precision::PostalPrefix);
    let Some(padded) = ["0", "00"].map(|zeros| format!("{zeros}{code}")).into_iter().find(is_placed) else {
        return false;
    };
    address.postal_code = Some(padded);
    true
}
