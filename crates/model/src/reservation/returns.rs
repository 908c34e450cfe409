//! Shipped units that come back.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    LinePick, Reservation, StepError,
    lines::{Eligible, apportion},
    remember,
};
use crate::{Claims, Delta, Label, PlannedLine, WarehouseId, current::StepKind, supply::StockState};

/// A return, as it is asked for.
#[derive(Debug, Clone, PartialEq)]
pub struct TakeBack {
    pub lines: Vec<LinePick>,
    /// The warehouses whose shipments may come back.
    pub from: Vec<WarehouseId>,
    pub restock: Option<WarehouseId>,
    pub state: StockState,
    pub reason: Option<Label>,
    pub occurred_at: Option<Timestamp>,
}

/// What came back of one shipment at one time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Return {
    pub shipment: u32,
    pub at: Timestamp,
    pub restocked_in: Option<WarehouseId>,
    #[serde(default, skip_serializing_if = "StockState::is_sellable")]
    pub state: StockState,
    pub reason: Option<Label>,
    pub lines: Vec<PlannedLine>,
}

impl Reservation {
    pub(super) fn take_back(
        &mut self,
        TakeBack { lines: picks, from, restock, state, reason, occurred_at }: TakeBack,
        now: Timestamp,
        shelves: &mut Claims,
    ) -> Result<StepKind, StepError> {
        let sent: Vec<_> = self.shipments.iter_mut().filter(|shipment| from.contains(&shipment.warehouse)).collect();
        let lines: Vec<_> = sent.iter().map(|shipment| &shipment.lines[..]).collect();
        let mut picked = apportion(&self.order, Some(&picks), &lines, Eligible::Returnable)?.into_iter();
        for shipment in sent {
            let mut lines = Vec::new();
            for (line, units) in shipment.lines.iter_mut().zip(&mut picked).filter(|(_, units)| *units > 0) {
                line.returned += units;
                lines.push(PlannedLine::new(line.line, line.sku.clone(), units));
                if let Some(warehouse) = &restock {
                    *shelves.entry(state.counter(warehouse, &line.sku)).or_default() += Delta::on_hand(units.into());
                }
            }
            if !lines.is_empty() {
                let (at, restocked_in, reason) = (occurred_at.unwrap_or(now), restock.clone(), reason.clone());
                remember(
                    &mut self.returns,
                    Return { shipment: shipment.number, at, restocked_in, state, reason, lines },
                );
            }
        }
        Ok(StepKind::Returned)
    }
}
