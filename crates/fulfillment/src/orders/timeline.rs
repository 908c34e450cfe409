//! A reservation's past, which the ledger answers once it has caught up.

use stockroute_ledger::TimelineRow;
use stockroute_model::ReservationId;
use stockroute_wire::{Cursor, Page, PageQuery, TimelineEntry};

use crate::{Actor, Error, Service};

impl Service {
    pub async fn timeline(
        &self,
        actor: &Actor,
        id: ReservationId,
        query: &PageQuery,
    ) -> Result<Page<TimelineEntry>, Error> {
        let after = Cursor::key(query.after.as_ref())?;
        // Reading it refuses an unknown id, and ends a hold that is past its deadline.
        self.reservation(actor, id).await?;
        self.durability.barrier(self.matrix.of(id.bucket())).await?;
        let found = self.ledger.timeline(id, after, query.limit.probe()).await?;
        let entry = |row: TimelineRow| {
            let reservation = self.show(actor, &row.after).ok()?;
            Some(TimelineEntry { time: row.recorded_at, step: row.step, actor: row.actor, reservation })
        };
        Ok(Page::of(found, query.limit, |row| row.position).filter_map(entry))
    }
}
