//! What a channel may take of one cell: the units that are protected for it, and its cap.
//!
//! Each figure is a counter in a pool of its own. Setting it again makes a new counter and *retires* the old one, so
//! an order gives its units back only to the figure that counted them. docs/supply-design.md has the whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Pool, Pools, remove, shift};
use crate::{Action, ChannelId, Counter, Delta, Guard, Levels, Money, Move, Sku, Units, WarehouseId};

/// The reason of a change to allocations.
pub const ALLOCATED: &str = "allocated";

named_enum! {
    /// One of the two figures of an allocation.
    #[derive(PartialOrd, Ord)]
    AllocationLimit {
        Protected = "protected",
        Cap = "cap",
    }
}

/// Names one setting of one figure.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Allocation {
    pub channel: ChannelId,
    pub limit: AllocationLimit,
    /// Of the channel's allocations in the warehouse, once this was set.
    pub revision: u32,
}

/// One cell's, with those that are retired. `unit_cost` is the figure as it was set, and what is available is what the
/// channel has yet to use of it. A retired one has so much safety stock that nothing is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Allocations(pub BTreeMap<Allocation, Levels>);

impl Allocation {
    /// From `cap` and `shop/3`.
    pub(super) fn parse(limit: &str, rest: &str) -> Option<Self> {
        let (channel, revision) = rest.split_once('/')?;
        Some(Self { channel: channel.parse().ok()?, limit: limit.parse().ok()?, revision: revision.parse().ok()? })
    }

    pub fn counter(&self, warehouse: &WarehouseId, sku: &Sku) -> Counter {
        Pool::Allocation(self.clone()).counter(warehouse, sku)
    }

    /// What its counter was set to. None once it is retired.
    pub fn figure(levels: &Levels) -> Option<u32> {
        (levels.safety_stock == 0).then_some(levels.unit_cost)
    }

    /// The counter that has the revision of a channel's allocations in a warehouse.
    pub fn heading(warehouse: &WarehouseId, channel: &ChannelId) -> Counter {
        Pool::Allocations(channel.clone()).counter(warehouse, &Sku::unchecked(EVERY_SKU))
    }

    pub fn revision(pools: &Pools, channel: &ChannelId) -> u32 {
        Pool::Allocations(channel.clone()).levels(pools, &Sku::unchecked(EVERY_SKU)).on_hand
    }

    /// Raises the revision, unless another change came first.
    pub fn revise(warehouse: &WarehouseId, channel: &ChannelId, revision: u32) -> Move {
        shift(Self::heading(warehouse, channel), Delta::on_hand(1), Guard::Flow(revision.into()))
    }

    pub(super) fn retire(&self, warehouse: &WarehouseId, sku: &Sku) -> Vec<Move> {
        let action = Action::Configure { safety_stock: Units::try_from(i64::from(Units::MAX)).ok(), unit_cost: None };
        let mut moves = vec![Move { counter: self.counter(warehouse, sku), action }];
        if self.limit == AllocationLimit::Protected {
            moves.push(Move { counter: Counter::Cell(warehouse.clone(), sku.clone()), action: Action::PROTECT });
        }
        moves
    }
}

const EVERY_SKU: &str = "*";

impl Allocations {
    pub fn in_force(&self) -> impl Iterator<Item = (&Allocation, &Levels)> {
        self.0.iter().filter(|(_, levels)| Allocation::figure(levels).is_some())
    }

    pub fn find(&self, channel: &ChannelId, limit: AllocationLimit) -> Option<(&Allocation, &Levels)> {
        self.in_force().find(|(one, _)| one.limit == limit && one.channel == *channel)
    }

    /// The protected units that their channels have yet to use.
    pub fn protected(&self) -> u32 {
        self.protections().map(|(_, units)| units).fold(0, u32::saturating_add).min(Units::MAX)
    }

    /// What a channel may still take under its cap, if it has one.
    pub fn left_of_cap(&self, channel: Option<&ChannelId>) -> Option<u32> {
        self.find(channel?, AllocationLimit::Cap).map(|(_, levels)| levels.available())
    }

    /// How many of a cell's available units an order may take. A channel's own protected units are its to take even
    /// when the cell has too few for all channels.
    pub fn offer(&self, channel: Option<&ChannelId>, available: u32) -> u32 {
        let own = self.protections().find(|(of, _)| Some(*of) == channel).map_or(0, |(_, units)| units);
        let unprotected = available.saturating_sub(self.protected().saturating_sub(own));
        unprotected.max(own.min(available)).min(self.left_of_cap(channel).unwrap_or(u32::MAX))
    }

    /// Says which allocation keeps an order from some of a cell's available units, if one does.
    pub fn hindrance(&self, channel: Option<&ChannelId>, sku: &Sku, available: u32) -> Option<String> {
        let offer = self.offer(channel, available);
        let cap = channel.and_then(|channel| self.find(channel, AllocationLimit::Cap));
        if let Some((Allocation { channel, .. }, levels)) = cap.filter(|(_, cap)| cap.available() == offer) {
            return Some(format!("the channel {channel} has {offer} left of its cap of {} on {sku}", levels.unit_cost));
        }
        let others = self.protections().filter(|(of, _)| offer < available && Some(*of) != channel);
        let others: Vec<_> = others.map(|(channel, units)| format!("{units} for the channel {channel}")).collect();
        (!others.is_empty()).then(|| format!("units of {sku} are protected: {}", others.join(", ")))
    }

    /// The moves that put a new setting in place of the one in force. With no figure, there is then none.
    ///
    /// Counters that no order claims are deleted. With `is_contended`, that leaves out the one in force, which a crowd
    /// may claim at any moment.
    pub fn replace(
        &self,
        (warehouse, sku): (&WarehouseId, &Sku),
        new: &Allocation,
        figure: Option<Units>,
        is_contended: bool,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        for (old, levels) in self.0.iter().filter(|(old, _)| (&old.channel, old.limit) == (&new.channel, new.limit)) {
            let is_in_force = Allocation::figure(levels).is_some();
            if levels.promised() == 0 && !(is_in_force && is_contended) {
                moves.extend(remove(old.counter(warehouse, sku)));
            } else if is_in_force {
                moves.extend(old.retire(warehouse, sku));
            }
        }
        // The first move of a new counter is what the feed tells of, so a removal makes one too.
        let counter = new.counter(warehouse, sku);
        match figure.map(|figure| i64::from(figure.get())) {
            Some(units) => {
                let action = Action::Configure { safety_stock: None, unit_cost: Money::try_from(units).ok() };
                moves.extend([
                    Move { counter: counter.clone(), action },
                    shift(counter, Delta::on_hand(units), Guard::None),
                ]);
            }
            None => {
                moves.extend(new.retire(warehouse, sku).into_iter().chain([Move { counter, action: Action::DELETE }]))
            }
        }
        // This makes the cell, and lets it set aside for waiting orders what it no longer protects.
        moves.push(shift(Counter::Cell(warehouse.clone(), sku.clone()), Delta::ZERO, Guard::None));
        moves
    }

    fn protections(&self) -> impl Iterator<Item = (&ChannelId, u32)> {
        let all =
            self.0.iter().filter(|(one, levels)| one.limit == AllocationLimit::Protected && levels.available() > 0);
        all.map(|(one, levels)| (&one.channel, levels.available()))
    }
}

/// Spells out what a write's shifts of allocations mean. A shift of protected units goes just before its cell's own
/// move, with [`Action::PROTECT`] between them, and a limit on a heading becomes [`Action::expect`].
pub(super) fn with_protections(moves: Vec<Move>) -> Vec<Move> {
    let (mut others, mut by_cell) = (Vec::with_capacity(moves.len()), BTreeMap::<Counter, Vec<_>>::new());
    for Move { counter, action } in moves {
        match (counter.pool(), &action) {
            (
                Some((_, Pool::Allocations(_), _)),
                &Action::Shift(crate::Shift { guard: Guard::Limit(revision), .. }),
            ) if action != Action::DELETE => {
                others.push(Move { counter, action: Action::expect(revision) });
            }
            (Some((warehouse, Pool::Allocation(one), sku)), &Action::Shift(shift))
                if one.limit == AllocationLimit::Protected && shift.by != Delta::ZERO =>
            {
                let cell = Counter::Cell(warehouse, sku.clone());
                by_cell.entry(cell).or_default().push((shift.by.promised(), Move { counter, action }));
            }
            _ => others.push(Move { counter, action }),
        }
    }
    let mut ordered = Vec::with_capacity(others.len());
    let protect = |ordered: &mut Vec<Move>, cell: &Counter, mut shifts: Vec<(i64, Move)>| {
        // The one that takes units goes last, as the cell's move is allowed those.
        shifts.sort_by_key(|(taken, _)| *taken);
        for (_, one) in shifts {
            ordered.extend([one, Move { counter: cell.clone(), action: Action::PROTECT }]);
        }
    };
    for one in others {
        let is_own_move = one.action != Action::PROTECT && one.action.owed().is_none();
        if let Some(shifts) = is_own_move.then(|| by_cell.remove(&one.counter)).flatten() {
            protect(&mut ordered, &one.counter, shifts);
        }
        ordered.push(one);
    }
    for (cell, shifts) in by_cell {
        protect(&mut ordered, &cell, shifts);
        ordered.push(shift(cell, Delta::ZERO, Guard::None));
    }
    ordered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_is_offered_what_others_do_not_protect_and_its_own_protected_units_within_its_cap() {
        let setting = |channel: &str, limit, on_hand| {
            (
                Allocation { channel: channel.parse().unwrap(), limit, revision: 1 },
                Levels { on_hand, ..Levels::default() },
            )
        };
        let allocations = Allocations(BTreeMap::from([
            setting("shop", AllocationLimit::Protected, 4),
            setting("stores", AllocationLimit::Protected, 3),
            setting("market", AllocationLimit::Cap, 30),
        ]));
        // The units available, and what no channel, the shop, the stores and the market are offered.
        for (available, expected) in [(100, [93, 97, 96, 30]), (8, [1, 5, 4, 1]), (5, [0, 4, 3, 0]), (2, [0, 2, 2, 0])]
        {
            let channels = ["", "shop", "stores", "market"].map(|id| id.parse().ok());
            assert_eq!(channels.map(|channel| allocations.offer(channel.as_ref(), available)), expected);
        }
    }
}
