//! Sharing out work that takes much memory.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use stockroute_fulfillment::Actor;
use stockroute_model::{SellerId, WarehouseId};
use stockroute_wire::Code;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use crate::answer::Refusal;

/// The seller, or the warehouses, that a key is for.
type Party = (Option<SellerId>, Vec<WarehouseId>);

pub(crate) struct Quota {
    pub(crate) what: &'static str,
    pub(crate) in_all: usize,
    /// Less, so that nobody's large requests or slow line keep the others waiting.
    pub(crate) a_party: usize,
    pub(crate) patience: Duration,
}

pub(crate) struct Turns {
    quota: Quota,
    shared: Arc<Semaphore>,
    parties: Mutex<HashMap<Party, Arc<Semaphore>>>,
}

/// Lasts until it is dropped.
pub(crate) struct Turn {
    _shared: OwnedSemaphorePermit,
    _own: Option<OwnedSemaphorePermit>,
}

impl Turns {
    pub(crate) fn new(quota: Quota) -> Self {
        Self { shared: Semaphore::new(quota.in_all).into(), parties: Mutex::default(), quota }
    }

    /// Waits until this much of the quota is free.
    pub(crate) async fn take(&self, actor: &Actor, weight: u32) -> Result<Turn, Refusal> {
        let Quota { what, a_party, patience, .. } = self.quota;
        let turn = async {
            let mut own = None;
            if actor.is_scoped() {
                let party = (actor.key.seller.clone(), actor.key.warehouses.clone());
                let queue = self.parties.lock().entry(party).or_insert_with(|| Semaphore::new(a_party).into()).clone();
                own = Some(queue.acquire_many_owned(weight).await.ok()?);
            }
            Some(Turn { _shared: self.shared.clone().acquire_many_owned(weight).await.ok()?, _own: own })
        };
        let busy = || Refusal::new(Code::Unavailable, format!("other {what} are running; repeat this one later"));
        timeout(patience, turn).await.ok().flatten().ok_or_else(busy)
    }
}
