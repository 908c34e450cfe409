//! Committing journal entries exactly once.

use stockroute_model::{Entry, Epoch, Position};

use crate::{
    Error, Ledger, events,
    fold::Folded,
    reservations,
    shards::Merger,
    sql::{Query, Session, Value, values},
};

/// Entries of one partition that follow a place without a gap.
pub struct Batch {
    partition: u16,
    epoch: Epoch,
    from: Position,
    entries: Vec<Entry>,
    /// The rows, unless a spread cell is among them.
    folded: Folded,
}

impl Batch {
    /// Makes the rows now, so that it can be done while an earlier batch is committed.
    pub fn new(partition: u16, epoch: Epoch, from: Position, entries: Vec<Entry>) -> Result<Self, Error> {
        let folded = Folded::of([(partition, entries.as_slice())], Merger::default())?;
        Ok(Self { partition, epoch, from, entries, folded })
    }

    pub fn follows(&self, epoch: Epoch, position: Position) -> bool {
        (self.epoch, self.from) == (epoch, position)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The partition's head once this is committed.
    pub fn end(&self) -> Position {
        self.entries.last().map_or(self.from, |entry| entry.position)
    }
}

impl Ledger {
    /// Commits, in one transaction, each batch that begins at its partition's head, and says which those were.
    ///
    /// A batch that another node has committed, or whose epoch has been fenced, is left out. No two may be of one
    /// partition.
    pub async fn commit(&self, batches: Vec<Batch>) -> Result<Vec<bool>, Error> {
        let mut session = self.database.begin().await?;
        let mut accepted = vec![false; batches.len()];
        let (mut taken, mut has_shards) = (Vec::new(), false);
        // Every node locks the partitions in the same order.
        let mut ordered: Vec<_> = batches.into_iter().zip(&mut accepted).collect();
        ordered.sort_by_key(|(batch, _)| batch.partition);
        for (batch, accepted) in ordered {
            let (from, to) = (batch.from, batch.end());
            let sql = "UPDATE partitions SET entry = ?, link = ? WHERE number = ? AND epoch = ? AND entry = ? AND link = ? \
                       RETURNING EXISTS (SELECT 1 FROM shards)";
            let values = values![to.number, to.link, batch.partition, batch.epoch.0, from.number, from.link];
            if let Some(row) = session.rows(Query::new(sql, values)).await?.first_mut() {
                (*accepted, has_shards) = (true, row.flag()?);
                taken.push(batch);
            }
        }
        let changes: Vec<_> = taken.iter().flat_map(|batch| &batch.entries).flat_map(|entry| &entry.changes).collect();
        let spread = Merger::load(&mut session, &changes, has_shards).await?;
        // Only a spread cell has a row that more than one partition writes.
        let folded = match spread.is_empty() {
            true => taken.iter_mut().map(|batch| std::mem::take(&mut batch.folded)).reduce(Folded::then),
            false => Some(Folded::of(taken.iter().map(|batch| (batch.partition, batch.entries.as_slice())), spread)?),
        };
        if let Some(folded) = folded {
            write(&mut session, folded).await?;
        }
        session.commit().await?;
        Ok(accepted)
    }
}

async fn write(session: &mut Session, mut folded: Folded) -> Result<(), Error> {
    folded.put_after(events::lock(session, folded.event_count()).await?);

    for (partition, ids) in std::mem::take(&mut folded.finished_legs) {
        let sql = "DELETE FROM legs WHERE partition_number = ? AND reservation_id IN ?";
        session.execute(Query::new(sql, values![partition, Value::Uuids(ids)])).await?;
    }
    if !folded.stepped.is_empty() {
        session.execute(reservations::delete_lines(std::mem::take(&mut folded.stepped))).await?;
    }
    session.insert_all(folded.into_tables()).await
}
