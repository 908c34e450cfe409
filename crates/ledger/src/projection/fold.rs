//! Turning a window's entries into rows: every event, and the last state of each thing that they touch.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use stockroute_model::{
    Counter, Effect, Leg, Movement, ReservationId,
    current::{Change, Home, Record, Reservation},
};
use uuid::Uuid;

use super::window::{Window, is_made, reservation_of};
use crate::{
    Error, cells, counters, debts,
    deleted_cells::ShownVersions,
    error::corrupt,
    movements, operations, pools, reservations, sales,
    shards::Merger,
    shipments::{self, SkuIndex},
    sql::{Sheet, Table, Value, values},
    steps::{self, Bases},
    waiting,
};

/// What a window writes, by the group of tables that it goes to.
pub(super) struct Rows {
    pub(super) steps: Vec<Sheet>,
    pub(super) orders: OrderRows,
    pub(super) stock: Vec<Sheet>,
    pub(super) deleted_cells: counters::DeletedCells,
    pub(super) marks: Vec<Vec<Value>>,
    /// The position of the window's last event.
    pub(super) last_position: u64,
    pub(super) is_large: bool,
}

#[derive(Default)]
pub(super) struct OrderRows {
    /// By partition, the reservations whose legs are to be deleted.
    pub(super) finished_legs: BTreeMap<u16, Vec<Uuid>>,
    /// The reservations that the tables may have already, and the SKUs that they now have.
    pub(super) stepped: Vec<Uuid>,
    pub(super) stepped_skus: SkuIndex,
    /// Those of them that are sold.
    pub(super) stepped_sales: Vec<Uuid>,
    pub(super) sheets: Vec<Sheet>,
}

struct Fold<'a> {
    is_large: bool,
    position: u64,
    spread: Merger,
    versions: ShownVersions,
    bases: Bases,
    order_movements: Sheet,
    /// Kept apart, as an import's have most of their values in common, and SQLite is given those once.
    other_movements: Sheet,
    pool_movements: Sheet,
    steps: Sheet,
    /// Those of every kind of counter, each with its time.
    movements: Vec<(&'a Movement, Timestamp)>,
    homes: BTreeMap<ReservationId, Latest<'a>>,
    legs: BTreeMap<(u16, ReservationId), &'a Leg>,
    operations: BTreeMap<(Timestamp, Uuid), [Value; 6]>,
    /// Where each document is written first, so that none has to grow.
    json: Vec<u8>,
}

/// The last state of a reservation in the window.
struct Latest<'a> {
    home: &'a Home,
    reservation: &'a Reservation,
    document: Arc<str>,
    time: Timestamp,
    /// It was made in this window, so the tables have nothing of it.
    is_new: bool,
}

pub(super) fn rows(window: Window) -> Result<Rows, Error> {
    let Window { entries, debts, marks, last_position, is_large, is_retry, spread, versions, bases, .. } = window;
    let mut fold = Fold {
        is_large,
        position: last_position,
        spread,
        versions,
        bases,
        order_movements: Sheet::new(&movements::TABLE, is_large),
        other_movements: Sheet::new(&movements::TABLE, is_large),
        pool_movements: Sheet::new(&pools::MOVEMENTS, is_large),
        steps: Sheet::new(&steps::TABLE, is_large),
        movements: Vec::new(),
        json: Vec::new(),
        homes: BTreeMap::new(),
        legs: BTreeMap::new(),
        operations: BTreeMap::new(),
    };
    for (partition, entry) in &entries {
        entry.changes.iter().try_for_each(|change| fold.add(*partition, entry.time, change))?;
    }
    let orders = fold.order_rows()?;
    let mut stock = vec![
        fold.other_movements,
        fold.order_movements,
        fold.pool_movements,
        debts::rows(&debts),
        fold.versions.rows(),
    ];
    fold.movements.retain(|(movement, _)| !fold.spread.has(&movement.counter));
    // A row that replaces none costs half as much. A second try does without, in case that is what failed the first.
    let mut new_cells = (!is_retry).then(|| Sheet::new(&cells::NEW, is_large));
    let (levels, deleted_cells) =
        counters::rows(fold.movements, fold.spread.rows().collect(), new_cells.as_mut(), &fold.versions);
    stock.extend(new_cells.into_iter().chain(levels));
    Ok(Rows { steps: vec![fold.steps], orders, stock, deleted_cells, marks, last_position: fold.position, is_large })
}

impl<'a> Fold<'a> {
    fn add(&mut self, partition: u16, time: Timestamp, change: &'a Change) -> Result<(), Error> {
        if let Some((home, reservation)) = reservation_of(change) {
            self.add_home(time, change, home, reservation)?;
        } else if let Some(Record::Leg(leg)) = &change.record {
            self.legs.insert((partition, leg.id), leg);
        }
        self.movements.extend(change.movements.iter().map(|movement| (movement, time)));
        let wholes = self.spread.merge(change, time);
        for movement in change.movements.iter().filter(|movement| !self.spread.has(&movement.counter)).chain(&wholes) {
            if movement.counter.is_pool() {
                if let Some(row) = pools::movement_row(self.position + 1, time, &change.cause, movement) {
                    self.position += 1;
                    self.pool_movements.push(row);
                }
            } else if let (Counter::Cell(warehouse, sku), Effect::Applied) = (&movement.counter, movement.effect) {
                self.position += 1;
                let renumbered = self.versions.advance(movement, time);
                let shown = renumbered.as_ref().unwrap_or(movement);
                let sheet = if change.record.is_some() { &mut self.order_movements } else { &mut self.other_movements };
                sheet.push(movements::row(self.position, time, (warehouse, sku), change, shown));
            }
        }
        if let Some(marker) = &change.marker {
            self.operations.insert((marker.expires_at, marker.operation.0), operations::row(marker, &change.movements));
        }
        Ok(())
    }

    fn add_home(
        &mut self,
        time: Timestamp,
        change: &Change,
        home: &'a Home,
        reservation: &'a Reservation,
    ) -> Result<(), Error> {
        self.json.clear();
        serde_json::to_writer(&mut self.json, reservation)?;
        let document: Arc<str> = str::from_utf8(&self.json).map_err(corrupt)?.into();
        if let Some(step) = change.cause.step() {
            self.position += 1;
            let [content, base] = self.bases.keep(self.position, reservation, document.clone())?;
            let (Reservation { id, version, .. }, actor) = (reservation, change.cause.actor.as_str());
            self.steps.push(values![self.position, time, step.as_str(), *id, *version, actor, content, base]);
        }
        let is_new = self.homes.get(&home.id).map_or_else(|| is_made(change, reservation), |earlier| earlier.is_new);
        self.homes.insert(home.id, Latest { home, reservation, document, time, is_new });
        Ok(())
    }

    fn order_rows(&mut self) -> Result<OrderRows, Error> {
        let sheet = |table: &'static Table| Sheet::new(table, self.is_large);
        let (mut rows, mut new_skus) = (OrderRows::default(), Vec::new());
        let [mut new, mut stepped, mut shipments, mut sold, mut skus, mut queues, mut legs, mut operations] = [
            &reservations::NEW,
            &reservations::TABLE,
            &shipments::TABLE,
            &sales::TABLE,
            &shipments::NEW_SKUS,
            &waiting::TABLE,
            &reservations::LEGS,
            &operations::TABLE,
        ]
        .map(sheet);
        for (id, Latest { home, reservation, document, time, is_new }) in std::mem::take(&mut self.homes) {
            let row = reservations::row(home, reservation, document, time)?;
            if is_new {
                new.push(row);
                new_skus.extend(shipments::skus_of(reservation).map(|sku| (sku, id)));
            } else {
                stepped.push(row);
                rows.stepped.push(id.0);
                rows.stepped_skus.extend(shipments::skus_of(reservation).map(|sku| (id, sku.clone())));
            }
            shipments::add_rows(&mut shipments, reservation)?;
            waiting::add_rows(&mut queues, reservation);
            if sales::is_sale(reservation) {
                rows.stepped_sales.extend((!is_new).then_some(id.0));
                sales::add_rows(&mut sold, reservation)?;
            }
        }
        // In the order of their index, they take half as long to add.
        new_skus.sort_unstable();
        new_skus.dedup();
        new_skus.into_iter().for_each(|(sku, id)| skus.push(values![sku, id]));

        for (&(partition, id), leg) in &self.legs {
            if leg.is_finished() {
                rows.finished_legs.entry(partition).or_default().push(id.0);
            } else {
                legs.push(values![partition, id, Value::json(leg)?]);
            }
        }
        std::mem::take(&mut self.operations).into_values().for_each(|row| operations.push(row));
        Ok(OrderRows { sheets: vec![new, stepped, shipments, sold, skus, queues, legs, operations], ..rows })
    }
}
