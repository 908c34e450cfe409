//! Units that cannot be sold: moving them between states, and counting them.

use jiff::Timestamp;
use stockroute_model::{
    Action, AsOf, Cause, Delta, Guard, Invalid, Label, Move, Shift, Sku, WarehouseId,
    supply::{Pool, StockState},
};
use stockroute_wire::current::{Cells, StateChange};

use super::Stock;
use crate::{
    Answer, Call, Error, Work,
    checks::{each_once, some_lines},
};

impl Stock {
    /// All lines or none. No unit is made or lost, so not even `force` moves one that is not there.
    pub async fn change_state(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &StateChange,
    ) -> Result<Answer<Cells>, Error> {
        let StateChange { from, to, lines, force, reason, note } = request;
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", lines.len())?;
        each_once(lines.iter().map(|line| &line.sku))?;
        if from == to {
            return Err(Invalid::field("to", "must be another state than `from`").into());
        }
        call.actor.share.spend(Work::Change(2 * lines.len())).await;
        let side = |state: StockState, sign: i64, guard| {
            lines.iter().map(move |line| {
                let by = Delta::on_hand(sign * i64::from(line.quantity.get()));
                Move {
                    counter: state.counter(warehouse, &line.sku),
                    action: Action::Shift(Shift { by, guard, occurred_at: None }),
                }
            })
        };
        let removal = if *force { Guard::ON_HAND } else { Guard::Unpromised };
        let moves = side(*from, -1, removal).chain(side(*to, 1, Guard::Forced)).collect();
        let cause = Cause {
            note: note.clone(),
            ..Cause::new(&call.actor.name, reason.as_ref().map_or("moved", Label::as_str))
        };
        let changed = self.change(warehouse, &self.receipts.operation(call, request), cause, moves).await?;
        self.report(&call.actor, warehouse, changed).await
    }

    /// For each SKU, what has flowed through its counter in a pool up to the time of a count.
    pub(super) async fn pool_bases(
        &self,
        warehouse: &WarehouseId,
        pool: &Pool,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<Vec<AsOf>, Error> {
        let bases = self.ledger.pool_count_bases(warehouse, pool, skus, time).await?;
        if !bases.is_empty() && time < self.ledger.whole_since().await? {
            return Err(Invalid::field("counted_at", format_args!("history as old as {time} is no longer kept")).into());
        }
        Ok(skus.iter().map(|sku| bases.get(*sku).copied().unwrap_or(AsOf { time, flow: 0, backdated: 0 })).collect())
    }
}
