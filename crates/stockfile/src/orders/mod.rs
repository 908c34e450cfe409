//! Reads a file of open orders: a row for each line, gathered by `reference`.
//!
//! A bad row spoils its whole order, which would otherwise be imported without that line and then be skipped for good.

mod cells;
mod columns;
mod gathering;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use stockroute_geography::Address;
use stockroute_model::{Label, Service, v2::OrderLine};

use self::{cells::Cells, columns::FORM, gathering::Gathering};
use crate::{
    FileError, Note, Options, UsedColumn,
    figure::Notation,
    header::Header,
    limits::MAX_ORDER_ROWS,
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
pub struct OrderFile {
    pub rows: u32,
    /// In the order of their first rows.
    pub orders: Vec<OpenOrder>,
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
}

/// Of the options, `warehouses`, `encoding` and `sheet` apply.
pub fn read(bytes: &[u8], options: &Options, calendar: &Calendar) -> Result<OrderFile, FileError> {
    let orders = Orders { warehouses: Directory::new(&options.warehouses), calendar };
    let mut search = Search::new(&orders);
    let file = search.read(bytes, options)?;
    file.ok_or_else(|| FORM.lacking(search.nearest.as_ref().map(|(_, header)| header)))
}

impl Purpose for Orders<'_> {
    type Output = OrderFile;

    fn subject(&self) -> &str {
        "orders"
    }

    fn fit(&self, header: &Header) -> Fit {
        FORM.fit(header)
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<OrderFile, FileError> {
        let (columns, notation) = (FORM.find(header)?, Notation { decimal: None, comma_separated });
        let (mut gathering, mut row, mut count) = (Gathering::default(), Row::default(), 0);
        while rows.advance(&mut row)? {
            count += 1;
            if count > MAX_ORDER_ROWS {
                return Err(FileError::too_long(MAX_ORDER_ROWS));
            }
            let Self { warehouses, calendar } = self;
            gathering.add(&Cells {
                row: &row,
                fields: header.fields,
                columns: &columns,
                notation,
                warehouses,
                calendar,
            });
        }
        let (used_columns, ignored_columns) = FORM.report(&columns, header);
        Ok(OrderFile { rows: count, used_columns, ignored_columns, ..gathering.finish() })
    }
}
