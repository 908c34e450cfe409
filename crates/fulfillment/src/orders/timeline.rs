//! A reservation's past, which the ledger answers once it has caught up.

use stockroute_ledger::current::TimelineRow;
use stockroute_model::{ReservationId, current::StepKind};
use stockroute_wire::{Cursor, Page, PageQuery, current::TimelineEntry};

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
        let entry = |row: TimelineRow| (row.position, self.entry(actor, row));
        let read = |after, rows| async move {
            Ok(self.ledger.steps_of(id, after, rows).await?.into_iter().map(entry).collect())
        };
        let page = gather(after, query.limit, |(position, _): &(u64, Option<TimelineEntry>)| *position, read).await?;
        Ok(page.filter_map(|(_, entry)| entry))
    }

    fn entry(&self, actor: &Actor, row: TimelineRow) -> Option<TimelineEntry> {
        let TimelineRow { recorded_at: time, step, after, .. } = row;
        let reason = match step {
            StepKind::Paused | StepKind::Resumed => after.pause_reason.clone(),
            StepKind::Returned => after.returns.last().and_then(|returned| returned.reason.clone()),
            StepKind::Rerouted => after.rejections.last().and_then(|rejection| rejection.reason.clone()),
            _ => None,
        };
        let reservation = actor.view(&self.settings.current().network, &after, time).ok()?;
        Some(TimelineEntry {
            time,
            step: step.nearest(),
            action: step.to_string(),
            reason,
            actor: row.actor,
            reservation,
        })
    }
}
