//! Turning journal entries into rows.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Change, Counter, Effect, Entry, Leg, Levels, Record, ReservationId};
use uuid::Uuid;

use crate::{
    Error, counters, movements, operations,
    reservations::{self, Latest},
    shards::Merger,
    sql::{Rows, Table, Value, values},
};

const LINKS: Table = Table { name: "journal_links", columns: "partition_number, entry, link", key: 0 };
pub(crate) const LEGS: Table = Table { name: "legs", columns: "partition_number, reservation_id, document", key: 2 };

/// The rows for some entries: every event, and the last state of each thing that they touch.
#[derive(Default)]
pub(crate) struct Folded {
    /// Each of these rows begins with its position, which counts from 1 until [`Self::put_after`].
    movements: Vec<Vec<Value>>,
    events: Vec<Vec<Value>>,
    /// The same tables in every fold, in the same order.
    others: Vec<Rows>,
    /// By partition, the reservations whose legs are to be deleted.
    pub(crate) finished_legs: BTreeMap<u16, Vec<Uuid>>,
    /// The reservations whose earlier lines are to be deleted.
    pub(crate) stepped: Vec<Uuid>,
}

#[derive(Default)]
struct Fold<'a> {
    folded: Folded,
    links: Vec<Vec<Value>>,
    counters: BTreeMap<&'a Counter, (&'a Levels, Timestamp)>,
    homes: BTreeMap<ReservationId, Latest<'a>>,
    legs: BTreeMap<(u16, ReservationId), &'a Leg>,
    operations: BTreeMap<(Timestamp, Uuid), Vec<Value>>,
    spread: Merger,
}

impl Folded {
    pub(crate) fn of<'a>(
        journals: impl IntoIterator<Item = (u16, &'a [Entry])>,
        spread: Merger,
    ) -> Result<Self, Error> {
        let mut fold = Fold { spread, ..Fold::default() };
        for (partition, entries) in journals {
            for entry in entries {
                fold.links.push(values![partition, entry.position.number, entry.position.link].into());
                entry.changes.iter().try_for_each(|change| fold.add(partition, entry.time, change))?;
            }
        }
        fold.finish()
    }

    /// These rows, followed by those of another partition.
    pub(crate) fn then(mut self, mut next: Self) -> Self {
        next.put_after(self.event_count());
        self.movements.extend(next.movements);
        self.events.extend(next.events);
        self.others.iter_mut().zip(next.others).for_each(|((_, rows), (_, more))| rows.extend(more));
        self.finished_legs.extend(next.finished_legs);
        self.stepped.extend(next.stepped);
        self
    }

    pub(crate) fn event_count(&self) -> i64 {
        (self.movements.len() + self.events.len()) as i64
    }

    /// Moves the events on, so that they follow a position.
    pub(crate) fn put_after(&mut self, last: i64) {
        for row in self.movements.iter_mut().chain(&mut self.events) {
            if let Some(Value::Int(position)) = row.first_mut() {
                *position += last;
            }
        }
    }

    pub(crate) fn into_tables(mut self) -> Vec<Rows> {
        self.others.extend([(&movements::TABLE, self.movements), (&reservations::EVENTS, self.events)]);
        self.others
    }
}

impl<'a> Fold<'a> {
    fn add(&mut self, partition: u16, time: Timestamp, change: &'a Change) -> Result<(), Error> {
        match &change.record {
            Some(Record::Home(home)) => {
                if let Some(reservation) = &home.reservation {
                    let is_made = reservation.version == 1 && change.cause.event.is_some();
                    if !is_made && !self.homes.contains_key(&home.id) {
                        self.folded.stepped.push(home.id.0);
                    }
                    let latest = Latest { home, reservation, document: Value::json(reservation)?, time };
                    if let Some(event) = change.cause.event {
                        self.folded.events.push(reservations::event_row(self.next(), event, &change.cause, &latest));
                    }
                    self.homes.insert(home.id, latest);
                }
            }
            Some(Record::Leg(leg)) => drop(self.legs.insert((partition, leg.id), leg)),
            None => {}
        }
        for movement in &change.movements {
            self.counters.insert(&movement.counter, (&movement.after, time));
        }
        let wholes = self.spread.merge(change, time);
        for movement in change.movements.iter().filter(|movement| !self.spread.has(&movement.counter)).chain(&wholes) {
            if let (Counter::Cell(warehouse, sku), Effect::Applied) = (&movement.counter, movement.effect) {
                self.folded.movements.push(movements::row(self.next(), time, (warehouse, sku), change, movement));
            }
        }
        if let Some(marker) = &change.marker {
            self.operations.insert((marker.expires_at, marker.operation.0), operations::row(marker, &change.movements));
        }
        Ok(())
    }

    fn next(&self) -> i64 {
        self.folded.event_count() + 1
    }

    fn finish(self) -> Result<Folded, Error> {
        let (mut folded, mut open) = (self.folded, Vec::new());
        for ((partition, id), leg) in self.legs {
            if leg.is_finished() {
                folded.finished_legs.entry(partition).or_default().push(id.0);
            } else {
                open.push(values![partition, id, Value::json(leg)?].into());
            }
        }
        let operations = self.operations.into_values().collect();
        folded.others = vec![(&LINKS, self.links), (&operations::TABLE, operations), (&LEGS, open)];
        folded.others.extend(counters::rows(self.counters, &self.spread));
        folded.others.extend(reservations::rows(self.homes.into_values())?);
        Ok(folded)
    }
}
