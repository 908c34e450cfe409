//! A reservation's past, which the ledger answers once it has caught up.

use stockroute_ledger::TimelineRow;
use stockroute_model::ReservationId;
use stockroute_wire::{Cursor, Page, PageQuery, TimelineEntry};

use super::Orders;
use crate::{Actor, Error, paging::gather};

impl Orders {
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
        let entry = |row: TimelineRow| {
            let entry =
                |reservation| TimelineEntry { time: row.recorded_at, step: row.step, actor: row.actor, reservation };
            (row.position, self.show(actor, &row.after).ok().map(entry))
        };
        let read = |after, rows| async move {
            Ok(self.ledger.timeline(id, after, rows).await?.into_iter().map(entry).collect())
        };
        let page = gather(after, query.limit, |(position, _): &(u64, Option<TimelineEntry>)| *position, read).await?;
        Ok(page.filter_map(|(_, entry)| entry))
    }
}
