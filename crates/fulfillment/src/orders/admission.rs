//! Keeps a crowd of new orders from harming those that are under way.
//!
//! Only quotes and new reservations queue here. Confirms and every other step go straight past them.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use stockroute_model::{MAX_ORDER_LINES, OrderLine};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::{Error, Service};

/// Enough to fill a script call. More would only make everything else wait longer for the processor.
const AT_WORK: usize = 256;
/// Past this, a buyer is better told to come back.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// SKUs are hashed to lanes, so few others share one with a SKU that has a crowd.
const LANES: usize = 4_096;

/// Lasts until it is dropped.
type Turn<'a> = [SemaphorePermit<'a>; 4];

/// A bounded queue that is served in the order of arrival. One SKU's crowd can take only half of the turns and four
/// fifths of the places, which leaves the rest to the other SKUs.
pub(crate) struct Gate {
    all: Queue,
    lanes: Vec<Queue>,
    hasher: RandomState,
    size: usize,
}

struct Queue {
    places: Semaphore,
    turns: Semaphore,
}

impl Gate {
    pub(crate) fn new(max_waiting: usize) -> Self {
        let size = AT_WORK + max_waiting;
        let queue = |places, turns| Queue { places: Semaphore::new(places), turns: Semaphore::new(turns) };
        let lanes = (0..LANES).map(|_| queue(size - size / 5, AT_WORK / 2)).collect();
        Self { all: queue(size, AT_WORK), lanes, hasher: RandomState::new(), size }
    }

    pub(crate) fn waiting(&self) -> usize {
        let at_work = AT_WORK - self.all.turns.available_permits();
        (self.size - self.all.places.available_permits()).saturating_sub(at_work)
    }

    /// An order queues in the fullest of its SKUs' lanes.
    async fn pass(&self, lines: &[OrderLine]) -> Option<Turn<'_>> {
        let lane = |line: &OrderLine| &self.lanes[self.hasher.hash_one(&line.sku) as usize % LANES];
        let lanes = lines.iter().take(MAX_ORDER_LINES).map(lane);
        let lane = lanes.min_by_key(|lane| lane.places.available_permits()).unwrap_or(&self.lanes[0]);
        let (in_lane, in_all) = (lane.places.try_acquire().ok()?, self.all.places.try_acquire().ok()?);
        let turns =
            async { Some([in_lane, in_all, lane.turns.acquire().await.ok()?, self.all.turns.acquire().await.ok()?]) };
        timeout(LONGEST_WAIT, turns).await.ok()?
    }
}

impl Service {
    pub(super) async fn admit<'a>(&self, gate: &'a Gate, lines: &[OrderLine]) -> Result<Turn<'a>, Error> {
        gate.pass(lines).await.ok_or_else(|| {
            self.tallies.shed.add();
            Error::Unavailable("this node has more orders than it can take".into())
        })
    }
}
