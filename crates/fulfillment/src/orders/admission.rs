//! Keeps a crowd of new orders from harming those that are under way.
//!
//! Only quotes and new reservations queue here. Confirms and every other step go straight past them.

use std::time::Duration;

use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::{Error, Service};

/// Enough to fill a script call. More would only make everything else wait longer for the processor.
const AT_WORK: usize = 256;
/// Past this, a buyer is better told to come back.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// A bounded queue that is served in the order of arrival.
pub(crate) struct Gate {
    places: Semaphore,
    turns: Semaphore,
    size: usize,
}

impl Gate {
    pub(crate) fn new(max_waiting: usize) -> Self {
        let size = AT_WORK + max_waiting;
        Self { places: Semaphore::new(size), turns: Semaphore::new(AT_WORK), size }
    }

    pub(crate) fn waiting(&self) -> usize {
        (self.size - self.places.available_permits()).saturating_sub(AT_WORK)
    }

    async fn pass(&self) -> Option<[SemaphorePermit<'_>; 2]> {
        let place = self.places.try_acquire().ok()?;
        Some([place, timeout(LONGEST_WAIT, self.turns.acquire()).await.ok()?.ok()?])
    }
}

impl Service {
    /// A turn at a gate, which lasts until it is dropped.
    pub(super) async fn admit<'a>(&self, gate: &'a Gate) -> Result<[SemaphorePermit<'a>; 2], Error> {
        gate.pass().await.ok_or_else(|| {
            self.tallies.shed.add();
            Error::Unavailable("this node has more orders than it can take".into())
        })
    }
}
