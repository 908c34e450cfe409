//! Gathering rows into orders. An order's rows need not stand together.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use stockroute_model::{Label, MAX_ORDER_LINES};

use super::{
    OrderBook, OrderFile,
    cells::{Cells, Complaint},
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
    book: OrderBook,
    /// The order that the last row was of.
    last: Option<usize>,
    /// The references that rows in error may have had.
    in_doubt: HashSet<Label>,
    errors: Vec<Note>,
    reasons: HashMap<Complaint, Arc<str>>,
}

impl Gathering {
    pub(super) fn add(&mut self, cells: &Cells<'_>) {
        let outcome = match cells.reference() {
            Ok(reference) => {
                let entry = self.book.orders.entry(reference);
                let place = entry.index();
                entry.or_default();
                self.last = Some(place);
                self.add_to(place, cells)
            }
            Err(_) if self.last.is_some() && goes_on_from_above(cells) => Err(MAY_CONTINUE),
            Err(complaint) => {
                self.last = None;
                Err(complaint)
            }
        };
        if let Err(complaint) = outcome {
            self.last.into_iter().for_each(|place| self.book.orders[place].is_spoiled = true);
            self.in_doubt.extend(cells.slipped_references());
            self.complain(cells.row.number, complaint, cells.get(complaint.0));
        }
    }

    pub(super) fn finish(mut self) -> OrderFile<OrderBook> {
        let mut book = std::mem::take(&mut self.book);
        let count = book.len();
        book.orders.retain(|reference, entry| {
            let complaint = match () {
                () if entry.is_spoiled => return false,
                () if self.in_doubt.contains(reference) => MAY_HAVE_SLIPPED,
                () if book.store.heading(entry).country.is_none() => Complaint(Field::Country, "is blank"),
                () => return true,
            };
            self.complain(book.store.lines(entry).0[0], complaint, None);
            false
        });
        self.errors.sort_by_key(|note| note.row);
        OrderFile { spoiled: (count - book.len()) as u32, orders: book, errors: self.errors, ..OrderFile::default() }
    }

    fn add_to(&mut self, place: usize, cells: &Cells<'_>) -> Result<(), Complaint> {
        let (entry, store) = (&mut self.book.orders[place], &mut self.book.store);
        if fields::has_slipped(cells.row, cells.fields) {
            return Err(Complaint(Field::Reference, fields::SLIPPED));
        }
        if usize::from(entry.lines) == MAX_ORDER_LINES {
            return Err(Complaint(Field::Reference, "has more than the limit of 2,000 lines"));
        }
        let (line, known) = (cells.line()?, store.heading(entry));
        let mut heading = known.clone();
        cells.add_to(&mut heading)?;
        if heading != known {
            entry.heading = Some(store.put(&heading));
        }
        store.add_line(entry, cells.row.number, line);
        Ok(())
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

/// A sheet with merged cells gives an order's reference and address on its first row alone.
fn goes_on_from_above(cells: &Cells<'_>) -> bool {
    cells.get(Field::Sku).is_some() && cells.get(Field::Reference).or(cells.get(Field::Country)).is_none()
}
