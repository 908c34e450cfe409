//! Long work for readers, kept off the async threads and off half the cores, so that holds do not wait for it.

use std::{collections::HashMap, sync::Arc, thread::available_parallelism, time::Duration};

use parking_lot::Mutex;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};
use uuid::Uuid;

use crate::{Actor, Error};

const PATIENCE: Duration = Duration::from_secs(10);

/// The shop's own keys take turns at the threads. Sellers and warehouses work within their shares instead, so the
/// storefront never waits for them.
pub(crate) struct Offload {
    size: usize,
    threads: Arc<Semaphore>,
    /// A key waits here first, so that it never has more requests in the queue for the threads than there are threads.
    keys: Mutex<HashMap<Uuid, Arc<Semaphore>>>,
}

impl Offload {
    pub(crate) fn new() -> Self {
        let size = available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        Self { size, threads: Semaphore::new(size).into(), keys: Mutex::default() }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.threads.available_permits() == 0
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        actor: &Actor,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let turn: Box<dyn Send> = if actor.is_scoped() {
            Box::new(actor.share.long_work().await)
        } else {
            let own = self.keys.lock().entry(actor.key.id).or_insert_with(|| Semaphore::new(self.size).into()).clone();
            let turn = async { (own.acquire_owned().await, self.threads.clone().acquire_owned().await) };
            Box::new(timeout(PATIENCE, turn).await.map_err(|_| Error::busy())?)
        };
        let in_turn = move || {
            let _turn = turn;
            work()
        };
        spawn_blocking(in_turn).await.map_err(|_| Error::busy())
    }
}
