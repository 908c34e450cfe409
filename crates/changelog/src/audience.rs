//! Who reads, and what they asked for.

use std::{collections::BTreeSet, time::Duration};

use futures_util::future::BoxFuture;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_ledger::MovementRow;
use stockroute_model::{ChannelId, Reservation, SellerId, Sku, WarehouseId, current};
use stockroute_wire::{self as wire, EventType};
use tokio::time::{sleep, timeout};

use crate::Error;

/// A node follows the settings within a second.
const SETTINGS_TIMEOUT: Duration = Duration::from_secs(5);

/// Shows as much of each change as one reader may see.
pub trait Audience: Send + Sync {
    /// The revision of the settings by which it would judge now.
    fn settings_revision(&self) -> u64;
    fn movement(&self, row: &MovementRow) -> Option<wire::Movement>;
    fn reservation(&self, reservation: &Reservation) -> Option<wire::Reservation>;

    /// As [`Self::reservation`], with all that a reservation has gained since, as it stood at a time.
    #[doc(hidden)]
    fn view(&self, reservation: &current::Reservation, _at: Timestamp) -> Option<wire::current::Reservation> {
        self.reservation(&reservation.clone().into()).map(Into::into)
    }

    /// Whether a warehouse's inbounds, transfers, unsellable units and allocations are the reader's to see.
    #[doc(hidden)]
    fn sees_warehouse(&self, _id: &WarehouseId) -> bool {
        false
    }

    /// Waits until it may read the ledger, which it may until the result is dropped.
    #[doc(hidden)]
    fn turn(&self) -> BoxFuture<'_, Box<dyn Send>> {
        Box::pin(async { Box::new(()) as Box<dyn Send> })
    }
}

/// What sinks need to know of the network.
pub trait Directory: Send + Sync {
    /// A seller, or with none the platform, which sees everything.
    fn audience(&self, seller: Option<&SellerId>) -> Box<dyn Audience>;
    /// The platform's own active warehouses, in order.
    fn own_warehouses(&self) -> Vec<WarehouseId>;
    /// With none, what is on sale is just what the cells have available.
    #[doc(hidden)]
    fn assortment(&self) -> Option<&dyn Assortment> {
        None
    }
}

/// What the search index needs to know of kits and channels. It concerns the platform's own warehouses.
#[doc(hidden)]
pub trait Assortment: Send + Sync {
    /// Those that a channel may use, in order. The error says that there is no such channel.
    fn warehouses_of(&self, channel: &ChannelId) -> Result<Vec<WarehouseId>, String>;
    /// Changes with any kit, and is 0 while there is none.
    fn kits_digest(&self) -> u64;
    fn kits_after(&self, after: Option<&Sku>, limit: usize) -> Vec<Sku>;
    /// The units on sale of those among some SKUs that are kits or have allocations, and of the kits that any of them is
    /// a part of.
    fn on_sale<'a>(
        &'a self,
        channel: Option<&'a ChannelId>,
        skus: &'a [&'a Sku],
    ) -> BoxFuture<'a, Result<Vec<(Sku, u64)>, String>>;
}

/// An empty list lets everything through.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Filter {
    pub types: Vec<EventType>,
    pub warehouses: BTreeSet<WarehouseId>,
}

impl Filter {
    pub fn new(types: &[EventType], warehouses: &[WarehouseId]) -> Self {
        let mut filter = Self { types: Vec::new(), warehouses: warehouses.iter().cloned().collect() };
        for kind in types {
            if !filter.types.contains(kind) {
                filter.types.push(*kind);
            }
        }
        filter
    }
}

/// A node that has not heard of a new warehouse would take its events for another's, and pass them by for good.
pub(crate) async fn catch_up(audience: &dyn Audience, settings_revision: u64) -> Result<(), Error> {
    let caught_up = async {
        while audience.settings_revision() < settings_revision {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(SETTINGS_TIMEOUT, caught_up).await.map_err(|_| Error::Behind)
}
