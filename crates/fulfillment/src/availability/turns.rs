//! Long work for readers, kept off the async threads and off half the cores, so that holds do not wait for it.

use std::{sync::Arc, thread::available_parallelism, time::Duration};

use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::Error;

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Turns(Arc<Semaphore>);

impl Turns {
    pub(crate) fn new() -> Self {
        Self(Semaphore::new(available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))).into())
    }

    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
        let turn = timeout(PATIENCE, Arc::clone(&self.0).acquire_owned()).await.map_err(|_| Error::busy())?;
        let in_turn = move || {
            let _turn = turn;
            work()
        };
        spawn_blocking(in_turn).await.map_err(|_| Error::busy())
    }
}
