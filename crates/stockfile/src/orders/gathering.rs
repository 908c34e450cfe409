//! Gathering rows into orders. An order's rows need not stand together.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use stockroute_geography::Address;
use stockroute_model::{Label, MAX_ORDER_LINES, v2::OrderLine};

use super::{
    OpenOrder, OrderFile,
    cells::{Cells, Complaint, Heading},
    columns::Field,
};
use crate::{Note, fields, row::Value};

/// Only so many errors quote their value. The rest share their reasons, so a file that is all wrong stays small.
const MOST_QUOTED: usize = 100;
const MAY_HAVE_SLIPPED: Complaint = Complaint(
    Field::Reference,
    "is also in a row that has too many fields and may be a line of this order, which is left out too",
);
const MAY_CONTINUE: Complaint = Complaint(
    Field::Reference,
    "is blank, so this may be a line of the order above, which is left out too; give each row its reference",
);

#[derive(Default)]
pub(super) struct Gathering {
    places: HashMap<Label, usize>,
    orders: Vec<Gathered>,
    /// The order that the last row was of.
    last: Option<usize>,
    /// The references that rows in error may have had.
    in_doubt: HashSet<Label>,
    errors: Vec<Note>,
    reasons: HashMap<Complaint, Arc<str>>,
}

struct Gathered {
    reference: Label,
    heading: Heading,
    lines: Vec<OrderLine>,
    rows: Vec<u32>,
    is_spoiled: bool,
}

impl Gathering {
    pub(super) fn add(&mut self, cells: &Cells<'_>) {
        let outcome = match cells.reference() {
            Ok(reference) => {
                let place = *self.places.entry(reference.clone()).or_insert(self.orders.len());
                if place == self.orders.len() {
                    // Most orders have a line or two, and there may be very many.
                    let (heading, lines, rows) = (Heading::default(), Vec::with_capacity(1), Vec::with_capacity(1));
                    self.orders.push(Gathered { reference, heading, lines, rows, is_spoiled: false });
                }
                self.last = Some(place);
                self.orders[place].add(cells)
            }
            Err(_) if self.last.is_some() && goes_on_from_above(cells) => Err(MAY_CONTINUE),
            Err(complaint) => {
                self.last = None;
                Err(complaint)
            }
        };
        if let Err(complaint) = outcome {
            self.last.into_iter().for_each(|place| self.orders[place].is_spoiled = true);
            self.in_doubt.extend(cells.slipped_references());
            self.complain(cells.row.number, complaint, cells.get(complaint.0));
        }
    }

    pub(super) fn finish(mut self) -> OrderFile {
        let (all, mut orders) = (std::mem::take(&mut self.orders), Vec::new());
        let count = all.len();
        self.places = HashMap::new();
        for Gathered { reference, heading, lines, rows, .. } in all.into_iter().filter(|order| !order.is_spoiled) {
            let Heading {
                country,
                postal_code,
                subdivision,
                lat,
                lon,
                service,
                customer,
                placed_at,
                promised_by,
                channel,
            } = heading;
            if self.in_doubt.contains(&reference) {
                self.complain(rows[0], MAY_HAVE_SLIPPED, None);
                continue;
            }
            let Some(country) = country else {
                self.complain(rows[0], Complaint(Field::Country, "is blank"), None);
                continue;
            };
            let (destination, service) =
                (Address { country, postal_code, subdivision, lat, lon }, service.unwrap_or_default());
            orders.push(OpenOrder {
                reference,
                destination,
                service,
                customer,
                placed_at,
                promised_by,
                channel,
                lines,
                rows,
            });
        }
        self.errors.sort_by_key(|note| note.row);
        OrderFile { spoiled: (count - orders.len()) as u32, orders, errors: self.errors, ..OrderFile::default() }
    }

    fn complain(&mut self, row: u32, complaint: Complaint, value: Option<&Value>) {
        let Complaint(field, why) = complaint;
        let reason = match value.filter(|_| self.errors.len() < MOST_QUOTED) {
            None => self.reasons.entry(complaint).or_insert_with(|| fields::complaint(field.name(), None, why)).clone(),
            value => fields::complaint(field.name(), value, why),
        };
        self.errors.push(Note { row, reason });
    }
}

impl Gathered {
    fn add(&mut self, cells: &Cells<'_>) -> Result<(), Complaint> {
        if fields::has_slipped(cells.row, cells.fields) {
            return Err(Complaint(Field::Reference, fields::SLIPPED));
        }
        if self.lines.len() == MAX_ORDER_LINES {
            return Err(Complaint(Field::Reference, "has more than the limit of 2,000 lines"));
        }
        let line = cells.line()?;
        cells.add_to(&mut self.heading)?;
        self.lines.push(line);
        self.rows.push(cells.row.number);
        Ok(())
    }
}

/// A sheet with merged cells gives an order's reference and address on its first row alone.
fn goes_on_from_above(cells: &Cells<'_>) -> bool {
    cells.get(Field::Sku).is_some() && cells.get(Field::Reference).or(cells.get(Field::Country)).is_none()
}
