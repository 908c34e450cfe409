//! Turning journal entries into rows, and committing them exactly once.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Change, Counter, Effect, Entry, Epoch, Leg, Levels, Position, Record, ReservationId};
use uuid::Uuid;

use crate::{
    Error, Ledger, counters,
    head::only,
    movements, operations,
    reservations::{self, Latest},
    shards::Merger,
    sql::{Query, Session, Table, Value, values},
};

const LINKS: Table = Table { name: "journal_links", columns: "partition_number, entry, link", key: 0 };
pub(crate) const LEGS: Table = Table { name: "legs", columns: "partition_number, reservation_id, document", key: 2 };

/// Entries of one partition that follow `from` without a gap.
#[derive(Debug, Clone)]
pub struct Batch {
    pub partition: u16,
    pub epoch: Epoch,
    pub from: Position,
    pub entries: Vec<Entry>,
}

/// The rows for some batches: every event, and the last state of each thing that they touch.
#[derive(Default)]
struct Fold<'a> {
    links: Vec<Vec<Value>>,
    /// Each row begins with its place among this fold's events, which becomes its position.
    movements: Vec<Vec<Value>>,
    events: Vec<Vec<Value>>,
    counters: BTreeMap<&'a Counter, (&'a Levels, Timestamp)>,
    homes: BTreeMap<ReservationId, Latest<'a>>,
    legs: BTreeMap<(u16, ReservationId), &'a Leg>,
    operations: BTreeMap<(Timestamp, Uuid), Vec<Value>>,
    spread: Merger,
}

impl Ledger {
    /// Commits, in one transaction, each batch that begins at its partition's head, and says which those were.
    ///
    /// A batch that another node has committed, or whose epoch has been fenced, is left out.
    pub async fn commit(&self, batches: &[Batch]) -> Result<Vec<bool>, Error> {
        let mut session = self.database.begin().await?;
        let mut accepted = vec![false; batches.len()];
        let (mut taken, mut has_shards) = (Vec::new(), false);
        // Every node locks the partitions in the same order.
        let mut ordered: Vec<_> = batches.iter().zip(&mut accepted).collect();
        ordered.sort_by_key(|(batch, _)| batch.partition);
        for (batch, accepted) in ordered {
            let to = batch.entries.last().map_or(batch.from, |entry| entry.position);
            let sql = "UPDATE partitions SET entry = ?, link = ? WHERE number = ? AND epoch = ? AND entry = ? AND link = ? \
                       RETURNING EXISTS (SELECT 1 FROM shards)";
            let values =
                values![to.number, to.link, batch.partition, batch.epoch.0, batch.from.number, batch.from.link];
            if let Some(row) = session.rows(Query::new(sql, values)).await?.first_mut() {
                (*accepted, has_shards) = (true, row.flag()?);
                taken.push(batch);
            }
        }
        let changes: Vec<_> = taken.iter().flat_map(|batch| &batch.entries).flat_map(|entry| &entry.changes).collect();
        let mut fold = Fold { spread: Merger::load(&mut session, &changes, has_shards).await?, ..Fold::default() };
        taken.into_iter().try_for_each(|batch| fold.add(batch))?;
        fold.write(&mut session).await?;
        session.commit().await?;
        Ok(accepted)
    }
}

impl<'a> Fold<'a> {
    fn add(&mut self, batch: &'a Batch) -> Result<(), Error> {
        for entry in &batch.entries {
            self.links.push(values![batch.partition, entry.position.number, entry.position.link].into());
            for change in &entry.changes {
                self.add_change(batch.partition, entry.time, change)?;
            }
        }
        Ok(())
    }

    fn add_change(&mut self, partition: u16, time: Timestamp, change: &'a Change) -> Result<(), Error> {
        match &change.record {
            Some(Record::Home(home)) => {
                if let Some(reservation) = &home.reservation {
                    let latest = Latest { home, reservation, document: Value::json(reservation)?, time };
                    if let Some(event) = change.cause.event {
                        self.events.push(reservations::event_row(self.next(), event, &change.cause, &latest));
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
                self.movements.push(movements::row(self.next(), time, (warehouse, sku), change, movement));
            }
        }
        if let Some(marker) = &change.marker {
            self.operations.insert((marker.expires_at, marker.operation.0), operations::row(marker, &change.movements));
        }
        Ok(())
    }

    fn next(&self) -> i64 {
        (self.movements.len() + self.events.len() + 1) as i64
    }

    async fn write(mut self, session: &mut Session) -> Result<(), Error> {
        let count = self.next() - 1;
        let reserve = "UPDATE sequences SET value = value + ? WHERE name = 'events' RETURNING value";
        let last: i64 = only(session.rows(Query::new(reserve, values![count])).await?)?.int()?;
        for row in self.movements.iter_mut().chain(&mut self.events) {
            if let Some(Value::Int(position)) = row.first_mut() {
                *position += last - count;
            }
        }

        let (mut open, mut finished) = (Vec::new(), BTreeMap::<u16, Vec<Uuid>>::new());
        for ((partition, id), leg) in self.legs {
            if leg.is_finished() {
                finished.entry(partition).or_default().push(id.0);
            } else {
                open.push(values![partition, id, Value::json(leg)?].into());
            }
        }
        for (partition, ids) in finished {
            let sql = "DELETE FROM legs WHERE partition_number = ? AND reservation_id IN ?";
            session.execute(Query::new(sql, values![partition, Value::Uuids(ids)])).await?;
        }

        let mut tables = vec![
            (&LINKS, self.links),
            (&movements::TABLE, self.movements),
            (&reservations::EVENTS, self.events),
            (&operations::TABLE, self.operations.into_values().collect()),
            (&LEGS, open),
        ];
        tables.extend(counters::rows(self.counters, &self.spread));
        tables.extend(reservations::replace(session, self.homes.into_values().collect()).await?);
        session.insert_all(tables).await
    }
}
