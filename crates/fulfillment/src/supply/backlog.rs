//! What one source has still to do for the orders that wait for it.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::civil::Date;
use stockroute_model::{
    Counter, Sku, WarehouseId,
    supply::{Inbound, InboundLine, Pool, Source},
};
use stockroute_reservation::Matrix;

use crate::Error;

const READS_AT_ONCE: usize = 256;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Backlog {
    /// By SKU, the units that are on the shelf and have not been handed over.
    pub(super) arrived: BTreeMap<Sku, u32>,
    /// For each SKU of which more is promised than will come, the units that orders can have, and those that they lack.
    pub(super) short: BTreeMap<Sku, (u32, u32)>,
    /// Of those SKUs, the units that the warehouse's shelf has free, and does not protect.
    pub(super) free: BTreeMap<Sku, u32>,
    /// What orders wait for of the SKUs that have arrived. When that shrinks, one that could not be served may be.
    awaited: u64,
    /// An inbound's day, if any order waits for it.
    pub(super) awaited_on: Option<Date>,
    /// Whether an inbound has arrived units that no order waits for, or counters that have done their work.
    pub(super) has_surplus: bool,
}

impl Backlog {
    /// By the copy of the levels. Of backorders, only these SKUs are looked at.
    pub(super) async fn read(
        matrix: &Matrix,
        warehouse: &WarehouseId,
        source: &Source,
        skus: &BTreeSet<Sku>,
    ) -> Result<Self, Error> {
        match source {
            Source::Backorder => Self::of_backorders(matrix, warehouse, skus).await,
            Source::Inbound(id) => {
                let inbound = matrix.with_pools(warehouse, |pools| Inbound::read(warehouse, id, pools));
                let backlog = inbound.as_ref().map(Self::of_inbound).unwrap_or_default();
                let free = |sku: &Sku| {
                    let lent = matrix.spread(warehouse, sku).map_or(0, |spread| spread.spare());
                    let units = u32::try_from(i64::from(matrix.unlent(warehouse, sku)?) + lent).ok()?;
                    let units = units.saturating_sub(matrix.allocations(warehouse, sku).protected());
                    (units > 0).then(|| (sku.clone(), units))
                };
                Ok(Self { free: backlog.short.keys().filter_map(free).collect(), ..backlog })
            }
        }
    }

    /// The units that are to be handed over or sent another way.
    pub(super) fn units(&self) -> u64 {
        self.arrived
            .values()
            .chain(self.short.values().map(|(_, lacking)| lacking))
            .map(|units| u64::from(*units))
            .sum()
    }

    fn of_inbound(inbound: &Inbound) -> Self {
        let lines = |is_so: fn(&InboundLine) -> bool| inbound.lines.iter().filter(move |(_, line)| is_so(line));
        let arrived = lines(|line| line.arrived() > 0 && line.promised() > 0);
        Self {
            arrived: arrived.map(|(sku, line)| (sku.clone(), line.arrived())).collect(),
            short: lines(|line| line.short() > 0)
                .map(|(sku, line)| (sku.clone(), (line.promised() - line.short(), line.short())))
                .collect(),
            free: BTreeMap::new(),
            awaited: lines(|line| line.arrived() > 0).map(|(_, line)| u64::from(line.promised())).sum(),
            awaited_on: lines(|line| line.promised() > 0).next().map(|_| inbound.heading.expected_on),
            has_surplus: !inbound.free_surplus().is_empty(),
        }
    }

    /// What a cell has set aside goes first to the orders that an inbound has brought it for.
    async fn of_backorders(matrix: &Matrix, warehouse: &WarehouseId, skus: &BTreeSet<Sku>) -> Result<Self, Error> {
        let partition = matrix.of(warehouse.bucket());
        let for_inbounds = |sku: &Sku| {
            let mut units = 0_u32;
            partition.each_pool(sku, Some(warehouse), |_, pool, _, pools| {
                if let Pool::Incoming(id) = pool {
                    units = units.saturating_add(Pool::Arrived(id.clone()).levels(pools, sku).on_hand);
                }
            });
            units
        };
        let is_awaited =
            |sku: &&Sku| matrix.with_pools(warehouse, |pools| Pool::Backorder.levels(pools, sku)).promised() > 0;
        let read = async |sku: Sku| {
            let set_aside = partition.set_aside(&Counter::Cell(warehouse.clone(), sku.clone())).await?;
            let units = set_aside.saturating_sub(for_inbounds(&sku));
            Ok::<_, Error>((sku, units))
        };
        let awaited: Vec<_> = skus.iter().filter(is_awaited).cloned().collect();
        let mut arrived: BTreeMap<_, _> = stream::iter(awaited).map(read).buffered(READS_AT_ONCE).try_collect().await?;
        arrived.retain(|_, units| *units > 0);
        Ok(Self { arrived, ..Self::default() })
    }
}
