//! Absolute figures, which may not undo what happened after they were taken.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_ledger::CellFilter;
use stockroute_model::{Action, AsOf, Cause, Count, Counter, Invalid, Levels, Move, Sku, WarehouseId};
use stockroute_wire::{Cells, CountLine, CountRequest, CountedAt};

use crate::{
    Answer, Call, Error, Service,
    checks::{each_once, not_in_future, some_lines},
    operation::Attempts,
};

impl Service {
    pub async fn count(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &CountRequest,
    ) -> Result<Answer<Cells>, Error> {
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", request.lines.len())?;
        each_once(request.lines.iter().map(|line| &line.sku))?;
        let (operation, attempts) = (self.operation(call, request), Attempts::new());
        let mut counted_at = None;
        loop {
            attempts.next()?;
            let mut bases = vec![None; request.lines.len()];
            if let Some(given) = request.counted_at {
                let now = self.durability.barrier(self.matrix.of(warehouse.bucket())).await?;
                let time = *counted_at.get_or_insert(count_time(given, now)?);
                let counted: Vec<_> = request.lines.iter().map(|line| (&line.sku, time)).collect();
                bases =
                    self.count_bases(warehouse, &counted).await?.into_iter().map(|(_, as_of)| Some(as_of)).collect();
            }
            let count = |(CountLine { sku, on_hand, expected_on_hand }, as_of): (&CountLine, _)| Move {
                counter: Counter::Cell(warehouse.clone(), sku.clone()),
                action: Action::Count(Count { on_hand: *on_hand, expected_on_hand: *expected_on_hand, as_of }),
            };
            let moves = request.lines.iter().zip(bases).map(count).collect();
            let cause = Cause { note: request.note.clone(), ..Cause::new(&call.actor.name, "counted") };
            if let changed @ Some(_) = self.change(warehouse, &operation, cause, moves).await? {
                return self.report(warehouse, changed).await;
            }
        }
    }

    /// For each count, its cell in the ledger and what that says has flowed since. The caller passes a barrier first.
    ///
    /// The script adds whatever flows after this read, so the sum is exact however busy the cell is.
    pub(super) async fn count_bases(
        &self,
        warehouse: &WarehouseId,
        counted: &[(&Sku, Timestamp)],
    ) -> Result<Vec<(Levels, AsOf)>, Error> {
        let filter =
            CellFilter { skus: counted.iter().map(|(sku, _)| (*sku).clone()).collect(), ..CellFilter::default() };
        let cells = self.ledger.cells(warehouse, &filter, None, counted.len()).await?;
        let cells: BTreeMap<_, _> = cells.iter().map(|cell| (&cell.sku, cell)).collect();

        // Only a cell that has changed since its count needs a look at the history.
        let mut changed = BTreeMap::<Timestamp, Vec<&Sku>>::new();
        for &(sku, time) in counted {
            if cells.get(sku).is_some_and(|cell| cell.updated_at > time && cell.levels.counted_at <= Some(time)) {
                changed.entry(time).or_default().push(sku);
            }
        }
        let mut looked_up = BTreeMap::new();
        for (time, skus) in &changed {
            looked_up.extend(self.ledger.count_bases(warehouse, skus, *time).await?);
        }
        // Asked last, as retention may have run meanwhile.
        if let Some((oldest, skus)) = changed.first_key_value()
            && *oldest < self.ledger.whole_since().await?
        {
            let why = format!("{} has changed since {oldest}, and history that old is no longer kept", skus[0]);
            return Err(Invalid::field("counted_at", why).into());
        }
        let basis = |&(sku, time): &(&Sku, Timestamp)| {
            looked_up.get(sku).copied().unwrap_or_else(|| {
                let levels = cells.get(sku).map(|cell| cell.levels).unwrap_or_default();
                (levels, AsOf { time, flow: levels.flow, backdated: levels.backdated })
            })
        };
        Ok(counted.iter().map(basis).collect())
    }
}

pub(super) fn count_time(given: CountedAt, now: Timestamp) -> Result<Timestamp, Error> {
    match given {
        CountedAt::Now => Ok(now),
        CountedAt::At(time) => Ok(not_in_future("counted_at", time, now)?),
    }
}
