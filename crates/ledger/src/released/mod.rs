//! What only programs that were written against a release still call.

mod orders;
mod settings;

use std::collections::BTreeMap;

use stockroute_model::{Entry, Epoch, Position, Sku, Spread, WarehouseId};

pub use self::{
    orders::{Books, EventRow, ReservationFilter, TimelineRow},
    settings::{Setting, SettingChange},
};
use crate::{
    Error, Ledger, Page,
    counters::{SHARD_COLUMNS, shard},
    sql::{Query, values},
};

/// Entries of one partition that follow a place without a gap.
pub struct Batch {
    partition: u16,
    epoch: Epoch,
    from: Position,
    entries: Vec<Entry>,
}

impl Batch {
    pub fn new(partition: u16, epoch: Epoch, from: Position, entries: Vec<Entry>) -> Result<Self, Error> {
        Ok(Self { partition, epoch, from, entries })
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
    /// The counters of a cell's shards.
    pub async fn spread(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<Option<Spread>, Error> {
        let sql = format!("SELECT {SHARD_COLUMNS} FROM shards WHERE warehouse = ? AND sku = ?");
        let rows = self.database.rows(Query::new(sql, values![warehouse, sku])).await?;
        let counters = rows.iter().map(shard).collect::<Result<BTreeMap<_, _>, _>>()?;
        Ok(Spread::all_of(&counters).into_values().next())
    }

    /// Commits each batch that begins at its partition's head, says which those were, and waits for the tables.
    ///
    /// A batch that another node has committed, or whose epoch has been fenced, is left out. No two may be of one
    /// partition.
    pub async fn commit(&self, batches: Vec<Batch>) -> Result<Vec<bool>, Error> {
        let page = |batch: &Batch| {
            let entries: Vec<_> = batch.entries.iter().cloned().map(Into::into).collect();
            Page::listing(batch.partition, batch.epoch, batch.from, &entries)
        };
        let pages = batches.iter().filter(|batch| !batch.entries.is_empty()).map(page).collect::<Result<_, _>>()?;
        let taken = self.append(pages).await?;
        self.catch_up().await?;
        let mut accepted = Vec::new();
        for batch in &batches {
            accepted.push(match batch.entries.is_empty() {
                true => self.head(batch.partition).await.map(|(_, head)| batch.follows(head.epoch, head.position))?,
                false => taken.contains(&batch.partition),
            });
        }
        Ok(accepted)
    }
}
