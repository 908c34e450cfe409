//! Reads a file of purchase orders: a row for each line, gathered by warehouse and inbound.

use std::collections::BTreeMap;

use jiff::civil::Date;
use stockroute_model::{InboundId, Sku, WarehouseId};

use crate::{
    FileError, Note, Options, dates,
    fields::{self, Columns, Form},
    figure::Notation,
    header::{self, Header},
    location::Directory,
    row::{Row, Rows, Value},
    search::{Fit, Purpose, Search},
};

/// Each inbound is a write of its own, so a file this long takes minutes.
pub const MAX_INBOUND_ROWS: u32 = 100_000;
/// Reading stops after so many.
const MOST_ERRORS: usize = 1_000;

const FORM: Form = Form {
    needs: "a file of inbounds needs the columns `inbound`, `sku`, `quantity` and `expected_on`",
    fields: &[
        ("inbound", &[&["inbound", "inboundid"], &["purchaseorder", "purchaseordernumber", "ponumber", "pono", "po"]]),
        ("sku", header::SKU),
        ("quantity", &[&["quantity", "qty"], &["quantityordered", "qtyordered", "ordered"]]),
        ("expected_on", &[&["expectedon"], &["expecteddate", "expected", "eta"], &["deliverydate", "duedate"]]),
        ("warehouse", &[&["warehouse", "warehouseid"], &["location"]]),
    ],
    needed: 4,
};

/// In the order of the form.
#[derive(Clone, Copy)]
enum Field {
    Inbound,
    Sku,
    Quantity,
    ExpectedOn,
    Warehouse,
}

#[derive(Debug, Default)]
pub struct InboundFile {
    pub inbounds: BTreeMap<(WarehouseId, InboundId), Expected>,
    pub errors: Vec<Note>,
    pub ignored_columns: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expected {
    pub first_row: u32,
    pub expected_on: Date,
    /// The rows of one SKU are summed.
    pub quantities: BTreeMap<Sku, u32>,
}

struct Inbounds<'a> {
    warehouses: Directory<'a>,
    warehouse: Option<&'a WarehouseId>,
    is_day_first: Option<bool>,
}

/// Of the options, `warehouse`, `warehouses`, `encoding` and `sheet` apply.
pub fn read(bytes: &[u8], options: &Options, is_day_first: Option<bool>) -> Result<InboundFile, FileError> {
    let (warehouses, warehouse) = (Directory::new(&options.warehouses), options.warehouse.as_ref());
    let inbounds = Inbounds { warehouses, warehouse, is_day_first };
    let mut search = Search::new(&inbounds);
    let file = search.read(bytes, options)?;
    file.ok_or_else(|| FORM.lacking(search.nearest.as_ref().map(|(_, header)| header)))
}

impl Purpose for Inbounds<'_> {
    type Output = InboundFile;

    fn subject(&self) -> &str {
        "inbounds"
    }

    fn fit(&self, header: &Header) -> Fit {
        FORM.fit(header)
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<InboundFile, FileError> {
        let (columns, notation) = (FORM.find(header)?, Notation { decimal: None, comma_separated });
        if columns.of(Field::Warehouse as usize).is_none() && self.warehouse.is_none() {
            return Err(FileError::Unreadable(
                "the file has no `warehouse` column; add one, or name the warehouse".into(),
            ));
        }
        let mut file = InboundFile { ignored_columns: FORM.report(&columns, header).1, ..InboundFile::default() };
        let (mut row, mut count) = (Row::default(), 0);
        while file.errors.len() < MOST_ERRORS && rows.advance(&mut row)? {
            count += 1;
            if count > MAX_INBOUND_ROWS {
                return Err(FileError::too_long(MAX_INBOUND_ROWS));
            }
            let added = match fields::has_slipped(&row, header.fields) {
                true => Err((Field::Inbound, fields::SLIPPED)),
                false => self.add(&row, &columns, notation, &mut file),
            };
            if let Err((field, why)) = added {
                let reason = fields::complaint(FORM.fields[field as usize].0, cell(&row, &columns, field), why);
                file.errors.push(Note { row: row.number, reason });
            }
        }
        Ok(file)
    }
}

impl Inbounds<'_> {
    fn add(
        &self,
        row: &Row,
        columns: &Columns,
        notation: Notation,
        file: &mut InboundFile,
    ) -> Result<(), (Field, &'static str)> {
        let needed = |field| cell(row, columns, field).ok_or("is blank");
        let blame = |field| move |why| (field, why);
        let id = needed(Field::Inbound)
            .and_then(|id| fields::code(id, "must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'"));
        let id = id.map_err(blame(Field::Inbound))?;
        let sku = needed(Field::Sku).and_then(|sku| fields::code(sku, "must be one line of up to 128 characters"));
        let sku = sku.map_err(blame(Field::Sku))?;
        let units = needed(Field::Quantity).and_then(|units| fields::quantity(units, notation));
        let units = units.map_err(blame(Field::Quantity))?.get();
        let day = needed(Field::ExpectedOn).and_then(|day| dates::read(day, self.is_day_first));
        let expected_on = day.map_err(blame(Field::ExpectedOn))?.0.date();
        let warehouse = match (needed(Field::Warehouse), self.warehouse) {
            (Err(_), Some(given)) => Ok(given.clone()),
            (named, _) => named.and_then(|named| fields::warehouse(named, &self.warehouses)),
        };

        let new = || Expected { first_row: row.number, expected_on, quantities: BTreeMap::new() };
        let inbound = file.inbounds.entry((warehouse.map_err(blame(Field::Warehouse))?, id)).or_insert_with(new);
        if inbound.expected_on != expected_on {
            return Err((
                Field::ExpectedOn,
                "differs from that in an earlier row of the inbound; give each day an inbound of its own",
            ));
        }
        let quantity = inbound.quantities.entry(sku).or_default();
        *quantity = quantity.saturating_add(units);
        Ok(())
    }
}

fn cell<'a>(row: &'a Row, columns: &Columns, field: Field) -> Option<&'a Value> {
    row.get(columns.of(field as usize)?)
}
