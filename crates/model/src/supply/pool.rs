//! The pools of a warehouse, and their names.

use std::{collections::BTreeMap, fmt, ops::Bound, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Allocation, Heading};
use crate::{ChannelId, Counter, InboundId, Invalid, Levels, Sku, WarehouseId};

/// The levels of all of one warehouse's pools.
pub type Pools = BTreeMap<Pool, BTreeMap<Sku, Levels>>;

named_enum! {
    /// Whether units in a warehouse can be sold, or why not.
    #[derive(Default, PartialOrd, Ord)]
    StockState {
        #[default]
        Sellable = "sellable",
        Damaged = "damaged",
        QualityControl = "quality_control",
        SetAside = "set_aside",
    }
}

/// A place in a warehouse, other than its shelf, that has a counter for each SKU. Each says what its `on_hand` counts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pool {
    /// The units in a state other than `sellable`.
    Unsellable(StockState),
    /// The most units that may be backordered. Backorders claim them, and `unit_cost` is the days that they wait.
    Backorder,
    /// An inbound's [`Heading`](super::Heading).
    Inbound(InboundId),
    /// The units received of each line.
    InboundLines(InboundId),
    /// The units that orders can wait for, and claim: those still to come, and those in `Arrived`.
    Incoming(InboundId),
    /// Received units that the shelf owes to the orders which wait for them.
    Arrived(InboundId),
    /// A transfer's [`Heading`](super::Heading), in the warehouse that sends it.
    Transfer(InboundId),
    /// The units shipped of each line.
    TransferLines(InboundId),
    /// The units that the shelf has committed to a transfer.
    Unsent(InboundId),
    /// How many times a channel's allocations in the warehouse have been changed.
    Allocations(ChannelId),
    /// The figure that was set, less what the channel has shipped since. Its orders claim the rest.
    Allocation(Allocation),
}

/// What units wait for: an inbound's id, or `backorder`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Source {
    Inbound(InboundId),
    Backorder,
}

impl Pool {
    pub fn counter(&self, warehouse: &WarehouseId, sku: &Sku) -> Counter {
        Counter::Cell(warehouse.with_pool(self), sku.clone())
    }

    /// The inbound or the transfer that it is part of.
    pub fn id(&self) -> Option<&InboundId> {
        match self {
            Self::Unsellable(_) | Self::Backorder | Self::Allocations(_) | Self::Allocation(_) => None,
            Self::Inbound(id) | Self::InboundLines(id) | Self::Incoming(id) | Self::Arrived(id) => Some(id),
            Self::Transfer(id) | Self::TransferLines(id) | Self::Unsent(id) => Some(id),
        }
    }

    /// The source that orders wait for when they claim units of this pool.
    pub fn source(&self) -> Option<Source> {
        match self {
            Self::Backorder => Some(Source::Backorder),
            Self::Incoming(id) => Some(Source::Inbound(id.clone())),
            _ => None,
        }
    }

    pub fn levels(&self, pools: &Pools, sku: &Sku) -> Levels {
        pools.get(self).and_then(|pool| pool.get(sku)).copied().unwrap_or_default()
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Unsellable(state) => state.as_str(),
            Self::Backorder => "backorder",
            Self::Inbound(_) => "inbound",
            Self::InboundLines(_) => "received",
            Self::Incoming(_) => "incoming",
            Self::Arrived(_) => "arrived",
            Self::Transfer(_) => "transfer",
            Self::TransferLines(_) => "shipped",
            Self::Unsent(_) => "unsent",
            Self::Allocations(_) => "allocations",
            Self::Allocation(allocation) => allocation.limit.as_str(),
        }
    }
}

/// The first inbound or transfer after an id. `kind` is the pool of its heading.
pub fn next_after(pools: &Pools, kind: fn(InboundId) -> Pool, after: Option<&InboundId>) -> Option<InboundId> {
    let start = kind(after.cloned().unwrap_or_else(InboundId::before_all));
    let (next, _) = pools.range((Bound::Excluded(&start), Bound::Unbounded)).next()?;
    next.id().filter(|_| next.kind() == start.kind()).cloned()
}

/// A SKU that has units in these pools, or orders that wait. Settings and the records of past inbounds do not count.
pub fn first_in_use(pools: &Pools) -> Option<Sku> {
    pools.iter().find_map(|(pool, counters)| {
        let has_units = matches!(pool, Pool::Unsellable(_) | Pool::Incoming(_) | Pool::Unsent(_));
        let is_in_use = |levels: &Levels| levels.promised() > 0 || (has_units && levels.on_hand > 0);
        counters.iter().find(|(_, levels)| is_in_use(levels)).map(|(sku, _)| sku.clone())
    })
}

/// A transfer that the warehouse has units to send for, or to receive.
pub fn open_transfer(pools: &Pools) -> Option<InboundId> {
    let is_open = |(pool, counters): &(&Pool, &BTreeMap<Sku, Levels>)| match pool {
        Pool::Unsent(_) => true,
        Pool::Incoming(id) => {
            let is_a_transfer = Heading::read(pools, &Pool::Inbound(id.clone())).is_some_and(|one| one.other.is_some());
            is_a_transfer && counters.values().any(|levels| levels.on_hand > 0)
        }
        _ => false,
    };
    pools.iter().find(is_open).and_then(|(pool, _)| pool.id().cloned())
}

/// Such as `damaged`, `incoming/PO-17` or `cap/shop/3`. Redis and the ledger keep these names.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::Allocations(channel) => write!(f, "/{channel}"),
            Self::Allocation(Allocation { channel, revision, .. }) => write!(f, "/{channel}/{revision}"),
            _ => self.id().map_or(Ok(()), |id| write!(f, "/{id}")),
        }
    }
}

impl FromStr for Pool {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let found = match text.split_once('/') {
            None if text == Self::Backorder.kind() => Some(Self::Backorder),
            None => text.parse().ok().and_then(StockState::pool),
            Some(("allocations", channel)) => Some(Self::Allocations(channel.parse()?)),
            Some((limit, rest)) if rest.contains('/') => Allocation::parse(limit, rest).map(Self::Allocation),
            Some((kind, id)) => {
                let id: InboundId = id.parse()?;
                let of_inbounds = [Self::Inbound, Self::InboundLines, Self::Incoming, Self::Arrived];
                let all = of_inbounds.into_iter().chain([Self::Transfer, Self::TransferLines, Self::Unsent]);
                all.map(|pool| pool(id.clone())).find(|pool| pool.kind() == kind)
            }
        };
        found.ok_or_else(|| Invalid(format!("{text:?} names no pool")))
    }
}

impl StockState {
    pub fn is_sellable(&self) -> bool {
        *self == Self::Sellable
    }

    /// The cell, or the pool, that has a SKU's units in this state.
    pub fn counter(self, warehouse: &WarehouseId, sku: &Sku) -> Counter {
        self.pool().map_or_else(|| Counter::Cell(warehouse.clone(), sku.clone()), |pool| pool.counter(warehouse, sku))
    }

    pub fn pool(self) -> Option<Pool> {
        (!self.is_sellable()).then_some(Pool::Unsellable(self))
    }
}

impl Source {
    /// The pool that its waiting orders claim.
    pub fn pool(&self) -> Pool {
        match self {
            Self::Inbound(id) => Pool::Incoming(id.clone()),
            Self::Backorder => Pool::Backorder,
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Inbound(id) => id.as_str(),
            Self::Backorder => InboundId::RESERVED,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Source {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text == InboundId::RESERVED { Ok(Self::Backorder) } else { text.parse().map(Self::Inbound) }
    }
}

impl TryFrom<String> for Source {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.as_str().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_lives_with_its_warehouse_and_is_read_back_from_its_counter() {
        let (warehouse, sku): (WarehouseId, Sku) = ("east".parse().unwrap(), "A/1".parse().unwrap());
        let of_one = ["inbound", "received", "incoming", "arrived", "transfer", "shipped", "unsent"];
        let plain = ["damaged", "quality_control", "set_aside", "backorder"].map(String::from);
        for name in plain.into_iter().chain(of_one.map(|kind| format!("{kind}/PO-1"))) {
            let pool: Pool = name.parse().unwrap();
            let counter = pool.counter(&warehouse, &sku);
            assert_eq!((pool.to_string(), counter.bucket(), counter.cell()), (name, warehouse.bucket(), None));
            assert_eq!(counter.pool(), Some((warehouse.clone(), pool, &sku)));
            assert_eq!(serde_json::from_value::<Counter>(serde_json::json!(counter)).unwrap(), counter);
        }
    }

    #[test]
    fn no_request_can_name_a_pool_as_a_warehouse() {
        assert!("east/damaged".parse::<WarehouseId>().is_err());
        for bad in ["sellable", "incoming", "damaged/x", "incoming/backorder", "incoming/a/b", ""] {
            assert!(bad.parse::<Pool>().is_err(), "{bad}");
        }
    }
}
