//! Sharing out the memory that large bodies take.
//!
//! The shop's own keys have room of their own, and take it before they send. A seller or a warehouse takes only its own
//! part then. It takes from what all of them share only once its bytes have come, so one that stalls keeps nobody out.
//! A large file is the exception: it needs room to arrive in, and must then keep coming.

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

pub(crate) struct TurnLimits {
    pub(crate) what: &'static str,
    /// For the shop's own keys, and as much again for all sellers and warehouses together.
    pub(crate) in_all: usize,
    /// The most that one seller or warehouse may take. It is less than `in_all`, so that others still get a turn.
    pub(crate) a_party: usize,
    /// For sellers' and warehouses' bodies that are too large to come without room.
    pub(crate) arriving_bytes: usize,
    pub(crate) patience: Duration,
}

pub(crate) struct Turns {
    limits: TurnLimits,
    shop: Arc<Semaphore>,
    all_parties: Arc<Semaphore>,
    arriving: Arc<Semaphore>,
    parties: Mutex<HashMap<Party, Arc<Semaphore>>>,
}

/// Lasts until it is dropped.
pub(crate) type Turn = OwnedSemaphorePermit;

impl Turns {
    pub(crate) fn new(limits: TurnLimits) -> Self {
        let [shop, all_parties, arriving] =
            [limits.in_all, limits.in_all, limits.arriving_bytes].map(|room| Semaphore::new(room).into());
        Self { shop, all_parties, arriving, parties: Mutex::default(), limits }
    }

    /// Waits until a body of this `weight` may begin to come.
    pub(crate) async fn begin(&self, actor: &Actor, weight: u32) -> Result<Turn, Refusal> {
        let queue = if actor.is_scoped() {
            let party = (actor.key.seller.clone(), actor.key.warehouses.clone());
            self.parties.lock().entry(party).or_insert_with(|| Semaphore::new(self.limits.a_party).into()).clone()
        } else {
            self.shop.clone()
        };
        self.wait_in(queue, weight).await
    }

    /// Waits until a seller's or a warehouse's body may grow to so many bytes.
    pub(crate) async fn grow(&self, bytes: usize) -> Result<Turn, Refusal> {
        self.wait_in(self.arriving.clone(), bytes as u32).await
    }

    /// Waits until a body that has come may be worked on. The shop's own keys need no second turn.
    pub(crate) async fn finish(&self, actor: &Actor, weight: u32) -> Result<Option<Turn>, Refusal> {
        if actor.is_scoped() { self.wait_in(self.all_parties.clone(), weight).await.map(Some) } else { Ok(None) }
    }

    async fn wait_in(&self, queue: Arc<Semaphore>, weight: u32) -> Result<Turn, Refusal> {
        timeout(self.limits.patience, queue.acquire_many_owned(weight))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or_else(|| self.busy())
    }

    fn busy(&self) -> Refusal {
        Refusal::new(Code::Unavailable, format!("other {} are running; repeat this one later", self.limits.what))
    }
}
