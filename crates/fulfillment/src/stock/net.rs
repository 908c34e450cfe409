//! Figures that are net of orders: what their source took off is added back.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_ledger::{KnownOrders, NetTimes};
use stockroute_model::{Invalid, Sku, WarehouseId};
use stockroute_wire::CountBasis;

use super::{
    Stock,
    count::{Figure, Footing},
};
use crate::{Error, checks::not_in_future};

/// What a request's figures mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Shelf,
    /// With no time, the source knew of the orders up to each figure's own.
    Net {
        orders_through: Option<Timestamp>,
    },
}

impl Meaning {
    pub(crate) fn of(
        basis: Option<CountBasis>,
        orders_through: Option<Timestamp>,
        now: Timestamp,
    ) -> Result<Self, Invalid> {
        let orders_through = orders_through.map(|time| not_in_future("orders_through", time, now)).transpose()?;
        match (basis, orders_through) {
            (Some(CountBasis::Available), _) => Ok(Self::Net { orders_through }),
            (_, None) => Ok(Self::Shelf),
            (_, Some(_)) => Err(Invalid::field("orders_through", "is only for figures whose basis is `available`")),
        }
    }

    fn times(self, counted_at: Timestamp) -> Option<NetTimes> {
        let Self::Net { orders_through } = self else { return None };
        Some(NetTimes { counted_at, orders_through: orders_through.unwrap_or(counted_at) })
    }
}

impl Stock {
    /// For each net figure whose cell exists, what its source had taken off. Empty for figures of the shelf.
    pub(super) async fn known_orders(
        &self,
        warehouse: &WarehouseId,
        figures: &[Figure<'_>],
        meaning: Meaning,
    ) -> Result<BTreeMap<Sku, KnownOrders>, Error> {
        let mut by_times = BTreeMap::<_, Vec<_>>::new();
        for figure in figures {
            if let Some(times) = meaning.times(figure.time).filter(|_| self.matrix.has_cell(warehouse, figure.sku)) {
                by_times.entry(times).or_default().push(figure.sku);
            }
        }
        let mut known = BTreeMap::new();
        for (times, skus) in by_times {
            let found = self.ledger.known_orders(warehouse, &skus, times).await?;
            if let Some((sku, _)) = found.iter().find(|(_, orders)| orders.unshipped.is_none()) {
                let field = if times.orders_through < times.counted_at { "orders_through" } else { "counted_at" };
                let why = format!("{sku} has changed since then, and history that old is no longer kept");
                return Err(Invalid::field(field, why).into());
            }
            known.extend(found);
        }
        Ok(known)
    }

    /// Notes the counts that are about to add units back, in case those turn out to have left before: see
    /// `Orders::date_after_net_counts`.
    pub(crate) async fn note_net_counts<'a>(
        &self,
        warehouse: &WarehouseId,
        counts: impl Iterator<Item = (&'a Figure<'a>, &'a Footing)>,
        meaning: Meaning,
    ) -> Result<(), Error> {
        let adding = counts.filter(|(_, footing)| footing.added_back > 0 && footing.is_newest());
        let notes: Vec<_> = adding.filter_map(|(figure, _)| Some((figure.sku, meaning.times(figure.time)?))).collect();
        if notes.is_empty() {
            return Ok(());
        }
        self.durability.require_ledger()?;
        Ok(self.ledger.note_net_counts(warehouse, &notes).await?)
    }
}
