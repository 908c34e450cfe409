//! Whose turn it is to import a file.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use stockroute_fulfillment::Actor;
use stockroute_model::{SellerId, WarehouseId};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Each may hold a file of 256 MiB in memory.
const AT_ONCE: usize = 2;

/// The seller, or the warehouses, that a key is for.
type Party = (Option<SellerId>, Vec<WarehouseId>);

pub(crate) struct Imports {
    shared: Arc<Semaphore>,
    /// One turn each, so that nobody's large files or slow line keep the others waiting.
    parties: Mutex<HashMap<Party, Arc<Semaphore>>>,
}

/// Lasts until it is dropped.
pub(crate) struct Turn {
    _shared: OwnedSemaphorePermit,
    _own: Option<OwnedSemaphorePermit>,
}

impl Imports {
    pub(crate) fn new() -> Self {
        Self { shared: Semaphore::new(AT_ONCE).into(), parties: Mutex::default() }
    }

    pub(crate) async fn turn(&self, actor: &Actor) -> Option<Turn> {
        let mut own = None;
        if actor.is_scoped() {
            let party = (actor.key.seller.clone(), actor.key.warehouses.clone());
            let queue = self.parties.lock().entry(party).or_insert_with(|| Semaphore::new(1).into()).clone();
            own = Some(queue.acquire_owned().await.ok()?);
        }
        Some(Turn { _shared: self.shared.clone().acquire_owned().await.ok()?, _own: own })
    }
}
