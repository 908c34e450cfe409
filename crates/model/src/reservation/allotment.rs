//! What a reservation counts against its channel's allocations.
//!
//! It is counted by the figures that were in force when it took each unit. Steps give units back by themselves, and
//! [`Transition::allot`] counts new ones, as only a node knows what is in force.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Reservation, Transition};
use crate::{
    ChannelId, Claims, Counter, Delta, Guard, Shift, Sku, WarehouseId,
    current::StepKind,
    supply::{Allocation, AllocationLimit, Allocations},
};

/// Unshipped units of one cell that count against one figure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allotment {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub allocation: Allocation,
    pub units: u32,
}

/// What a reservation has of one SKU in one warehouse.
#[derive(Clone, Copy, Default)]
struct Taken {
    /// Also those that it waits for.
    open: u32,
    shipped: u32,
}

impl Allotment {
    pub(super) fn counter(&self) -> Counter {
        self.allocation.counter(&self.warehouse, &self.sku)
    }
}

impl Reservation {
    /// Drops from its allotments the units that a step has shipped or given up, the newest first. Shipped units stay
    /// used, as they leave the allocation's `on_hand`.
    pub(super) fn settle_allotments(&mut self, before: &Self, shelves: &mut Claims) {
        if self.allotments.is_empty() {
            return;
        }
        let mut allotments = std::mem::take(&mut self.allotments);
        let (had, has, mut gone) = (before.taken(), self.taken(), BTreeMap::new());
        for allotment in allotments.iter_mut().rev() {
            let (cell, limit) = ((&allotment.warehouse, &allotment.sku), allotment.allocation.limit);
            let Some((&cell, had)) = had.get_key_value(&cell) else { continue };
            let has = has.get(&cell).copied().unwrap_or_default();
            let (less, shipped) = gone
                .entry((cell, limit))
                .or_insert_with(|| (had.open.saturating_sub(has.open), has.shipped.saturating_sub(had.shipped)));
            let units = allotment.units.min(*less);
            let used = units.min(*shipped);
            (allotment.units, *less, *shipped) = (allotment.units - units, *less - units, *shipped - used);
            *shelves.entry(allotment.counter()).or_default() += -Delta::on_hand(used.into());
        }
        allotments.retain(|allotment| allotment.units > 0);
        self.allotments = allotments;
    }

    fn taken(&self) -> BTreeMap<(&WarehouseId, &Sku), Taken> {
        let mut taken = BTreeMap::<_, Taken>::new();
        for shipment in &self.shipments {
            let is_due = self.is_due(shipment);
            for line in &shipment.lines {
                let cell = taken.entry((&shipment.warehouse, &line.sku)).or_default();
                cell.open = cell.open.saturating_add(line.open() * u32::from(is_due));
                cell.shipped = cell.shipped.saturating_add(line.shipped);
            }
        }
        taken
    }
}

impl Transition {
    /// Counts the units that it takes against its channel's allocations. It is refused in a warehouse whose `revision`
    /// of those has changed, so no order slips past a figure that its node had not heard of.
    ///
    /// An imported order was sold before.
    pub fn allot(
        &mut self,
        before: Option<&Reservation>,
        revision: impl Fn(&WarehouseId, &ChannelId) -> u32,
        allocations: impl Fn(&WarehouseId, &Sku) -> Allocations,
    ) {
        let next = &self.reservation;
        let Some(channel) = next.channel.as_ref().filter(|_| self.event != StepKind::Imported) else {
            return;
        };
        let (had, mut checked) = (before.map(Reservation::taken).unwrap_or_default(), None);
        let mut shifts: BTreeMap<_, _> = std::mem::take(&mut self.shifts).into_iter().collect();
        let mut allotments: BTreeMap<_, _> = next.allotments.iter().map(|one| (one.counter(), one.clone())).collect();
        for ((warehouse, sku), has) in next.taken() {
            let units = has.open.saturating_sub(had.get(&(warehouse, sku)).map_or(0, |had| had.open));
            if units == 0 {
                continue;
            }
            if checked.replace(warehouse) != Some(warehouse) {
                let check =
                    Shift { by: Delta::ZERO, guard: Guard::Limit(revision(warehouse, channel)), occurred_at: None };
                shifts.insert(Allocation::heading(warehouse, channel), check);
            }
            let in_force = allocations(warehouse, sku);
            for (allocation, _) in AllocationLimit::ALL.iter().filter_map(|&limit| in_force.find(channel, limit)) {
                let new = Allotment {
                    warehouse: warehouse.clone(),
                    sku: sku.clone(),
                    allocation: allocation.clone(),
                    units: 0,
                };
                let guard = if allocation.limit == AllocationLimit::Cap { Guard::Stock } else { Guard::None };
                let shift = shifts.entry(new.counter()).or_insert(Shift { by: Delta::ZERO, guard, occurred_at: None });
                shift.by += next.claim(units);
                shift.guard = guard;
                allotments.entry(new.counter()).or_insert(new).units += units;
            }
        }
        self.shifts = shifts.into_iter().collect();
        self.reservation.allotments = allotments.into_values().collect();
        self.reservation.allotments.sort_by_key(|allotment| allotment.allocation.revision);
    }
}
