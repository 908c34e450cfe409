//! Keeps a crowd of new orders from harming those that are under way.
//!
//! Only quotes and new reservations queue here. Confirms and every other step go straight past them.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::Duration,
};

use stockroute_model::{MAX_ORDER_LINES, v2::OrderLine};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::{Error, Tallies};

/// Enough to fill a script call. More would only make everything else wait longer for the processor.
const AT_WORK: usize = 256;
/// Past this, a buyer is better told to come back.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// SKUs are hashed to this many queues, so that few others share one with a SKU that has a crowd.
const SKU_QUEUES: usize = 4_096;

/// Lets one order be worked on, until it is dropped.
pub(crate) type Pass<'a> = [SemaphorePermit<'a>; 4];

pub(crate) struct Admission {
    /// For quotes and new holds.
    holds: Gate,
    /// For one-step sales, which would keep the holds out while they wait for a ledger that has stalled.
    sales: Gate,
    tallies: Arc<Tallies>,
}

/// A bounded queue that is served in the order of arrival. One SKU's crowd can take only half of the turns and four
/// fifths of the places, which leaves the rest to the other SKUs.
struct Gate {
    all: Queue,
    by_sku: Vec<Queue>,
    hasher: RandomState,
    size: usize,
}

struct Queue {
    /// For orders that wait or are at work.
    places: Semaphore,
    /// For orders that are at work.
    turns: Semaphore,
}

impl Admission {
    pub(crate) fn new(max_waiting: usize, tallies: Arc<Tallies>) -> Self {
        Self { holds: Gate::new(max_waiting), sales: Gate::new(max_waiting), tallies }
    }

    /// Waits for an order's turn, or refuses it. `is_sale` says that it is to be sold in one step.
    pub(crate) async fn admit(&self, lines: &[OrderLine], is_sale: bool) -> Result<Pass<'_>, Error> {
        let gate = if is_sale { &self.sales } else { &self.holds };
        gate.pass(lines).await.ok_or_else(|| {
            self.tallies.shed.add();
            Error::Unavailable("this node has more orders than it can take".into())
        })
    }

    pub(crate) fn waiting(&self) -> usize {
        self.holds.waiting() + self.sales.waiting()
    }
}

impl Gate {
    fn new(max_waiting: usize) -> Self {
        let size = AT_WORK + max_waiting;
        let queue = |places, turns| Queue { places: Semaphore::new(places), turns: Semaphore::new(turns) };
        let by_sku = (0..SKU_QUEUES).map(|_| queue(size - size / 5, AT_WORK / 2)).collect();
        Self { all: queue(size, AT_WORK), by_sku, hasher: RandomState::new(), size }
    }

    fn waiting(&self) -> usize {
        let at_work = AT_WORK - self.all.turns.available_permits();
        (self.size - self.all.places.available_permits()).saturating_sub(at_work)
    }

    /// An order waits in the fullest of its SKUs' queues, and then in the queue for all.
    async fn pass(&self, lines: &[OrderLine]) -> Option<Pass<'_>> {
        let queue_of = |line: &OrderLine| &self.by_sku[self.hasher.hash_one(&line.sku) as usize % SKU_QUEUES];
        let queues = lines.iter().take(MAX_ORDER_LINES).map(queue_of);
        let own = queues.min_by_key(|queue| queue.places.available_permits()).unwrap_or(&self.by_sku[0]);
        let (in_own, in_all) = (own.places.try_acquire().ok()?, self.all.places.try_acquire().ok()?);
        let turns =
            async { Some([in_own, in_all, own.turns.acquire().await.ok()?, self.all.turns.acquire().await.ok()?]) };
        timeout(LONGEST_WAIT, turns).await.ok()?
    }
}
