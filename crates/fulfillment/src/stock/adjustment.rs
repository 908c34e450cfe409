//! Adding and removing units, and changing cells' settings.

use std::collections::HashMap;

use stockroute_model::{
    Action, Cause, Counter, Delta, Guard, Invalid, Label, Move, Quantity, Shift, WarehouseId,
    supply::{Pool, Pools},
};
use stockroute_wire::current::{AdjustmentRequest, CellSettings, CellSettingsRequest, Cells};
use tokio::time::Instant;

use super::Stock;
use crate::{
    Answer, Call, Error, Work,
    attempts::Attempts,
    checks::{each_once, not_in_future, some_lines},
};

const MAX_BACKORDER_DAYS: u16 = 730;

impl Stock {
    /// Lines for one SKU are summed first.
    pub async fn adjust(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &AdjustmentRequest,
    ) -> Result<Answer<Cells>, Error> {
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", request.lines.len())?;
        let now = self.matrix.of(warehouse.bucket()).now();
        let occurred_at = request.occurred_at.map(|time| not_in_future("occurred_at", time, now)).transpose()?;

        let (mut sums, mut places) = (Vec::new(), HashMap::new());
        for (index, line) in request.lines.iter().enumerate() {
            if line.delta.unsigned_abs() > Quantity::MAX.into() {
                let range = format!("must be from -{0} to {0}", Quantity::MAX);
                return Err(Invalid::field(format_args!("lines[{index}].delta"), range).into());
            }
            let place = *places.entry(&line.sku).or_insert_with(|| {
                sums.push((&line.sku, 0));
                sums.len() - 1
            });
            sums[place].1 += line.delta;
        }
        call.actor.share.spend(Work::Change(sums.len())).await;
        let (operation, skus) =
            (self.receipts.operation(call, request), Vec::from_iter(sums.iter().map(|(sku, _)| *sku)));
        let room = self.quota.room_for(&call.actor, skus.iter().map(|sku| (warehouse, *sku))).await;
        let _room = self.unless_repeated(warehouse, &operation, room).await?;
        if let Some(time) = occurred_at {
            self.durability.require_ledger()?;
            let checked = self.require_not_deleted_since(warehouse, &skus, ("occurred_at", time)).await;
            self.unless_repeated(warehouse, &operation, checked).await?;
        }
        let guard = if request.force { Guard::Forced } else { Guard::Unpromised };
        let moves = sums.into_iter().map(|(sku, delta)| Move {
            counter: request.state.counter(warehouse, sku),
            action: Action::Shift(Shift { by: Delta::on_hand(delta), guard, occurred_at }),
        });
        let reason = request.reason.as_ref().map_or("adjusted", Label::as_str);
        let cause = Cause { note: request.note.clone(), ..Cause::new(&call.actor.name, reason) };
        let changed = self.change(warehouse, &operation, cause, moves.collect()).await?;
        self.report(&call.actor, warehouse, changed).await
    }

    pub async fn configure_cells(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &CellSettingsRequest,
    ) -> Result<Answer<Cells>, Error> {
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", request.lines.len())?;
        each_once(request.lines.iter().map(|line| &line.sku))?;
        if let Some(index) = request.lines.iter().position(|line| line.backorder_days > Some(MAX_BACKORDER_DAYS)) {
            let field = format_args!("lines[{index}].backorder_days");
            return Err(Invalid::field(field, format_args!("must be from 0 to {MAX_BACKORDER_DAYS}")).into());
        }
        call.actor.share.spend(Work::Change(request.lines.len())).await;
        let operation = self.receipts.operation(call, request);
        let room = self.quota.room_for(&call.actor, request.lines.iter().map(|line| (warehouse, &line.sku))).await;
        let _room = self.unless_repeated(warehouse, &operation, room).await?;
        let attempts = Attempts::new();
        loop {
            attempts.next()?;
            let mut moves = Vec::from_iter(request.lines.iter().map(|line| Move {
                counter: Counter::Cell(warehouse.clone(), line.sku.clone()),
                action: Action::Configure { safety_stock: line.safety_stock, unit_cost: line.unit_cost },
            }));
            if request.lines.iter().any(|line| line.backorder_limit.is_some() || line.backorder_days.is_some()) {
                self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
                let of_line =
                    |line| self.matrix.with_pools(warehouse, |pools| backorder_settings(warehouse, line, pools));
                moves.extend(request.lines.iter().flat_map(of_line));
            }
            let cause = Cause::new(&call.actor.name, "settings");
            if let changed @ Some(_) = self.change(warehouse, &operation, cause, moves).await? {
                return self.report(&call.actor, warehouse, changed).await;
            }
        }
    }
}

/// The limit is what the pool has on hand, so it is set by a shift that is refused if it has changed since it was read.
fn backorder_settings(warehouse: &WarehouseId, line: &CellSettings, pools: &Pools) -> Vec<Move> {
    let now = Pool::Backorder.levels(pools, &line.sku);
    let limit = line.backorder_limit.map(|limit| {
        let by = Delta::on_hand(i64::from(limit.get()) - i64::from(now.on_hand));
        Action::Shift(Shift { by, guard: Guard::Flow(now.flow), occurred_at: None })
    });
    let days = line
        .backorder_days
        .map(|days| Action::Configure { safety_stock: None, unit_cost: i64::from(days).try_into().ok() });
    limit
        .into_iter()
        .chain(days)
        .map(|action| Move { counter: Pool::Backorder.counter(warehouse, &line.sku), action })
        .collect()
}
