//! What the copy of the levels says that orders could wait for.

use std::sync::Arc;

use jiff::{Timestamp, ToSpan, civil::Date};
use stockroute_model::{
    Counter, Levels, Sku,
    supply::{Heading, Pool, Source},
};
use stockroute_reservation::Partition;
use stockroute_routing::Network;

/// One source of a SKU in one warehouse.
pub(crate) struct Expected {
    pub(crate) slot: u32,
    pub(crate) source: Source,
    /// For an order that is placed now.
    pub(crate) expected_on: Date,
    /// The counter that waiting orders claim.
    pub(crate) counter: Counter,
    pub(crate) levels: Levels,
}

pub(crate) fn expected<'a>(
    partitions: impl Iterator<Item = &'a Arc<Partition>>,
    network: &Network,
    sku: &Sku,
    now: Timestamp,
) -> Vec<Expected> {
    let mut found = Vec::new();
    for partition in partitions {
        partition.each_pool(sku, None, |warehouse, pool, &levels, pools| {
            let Some((source, depot)) = pool.source().zip(network.warehouse(warehouse)) else { return };
            let expected_on = match &source {
                Source::Backorder => depot.today(now).checked_add(i64::from(levels.unit_cost.min(100_000)).days()).ok(),
                Source::Inbound(id) => {
                    Heading::read(pools, &Pool::Inbound(id.clone())).map(|heading| heading.expected_on)
                }
            };
            let counter = pool.counter(warehouse, sku);
            found.extend(expected_on.map(|expected_on| Expected {
                slot: depot.slot,
                source,
                expected_on,
                counter,
                levels,
            }));
        });
    }
    found
}
