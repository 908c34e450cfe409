//! A node's background work, all of which ends together.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::troubles::{Duty, Troubles};

#[derive(Clone, Default)]
pub(crate) struct Tasks {
    running: TaskTracker,
    stop: CancellationToken,
    pub(crate) troubles: Troubles,
}

impl Tasks {
    /// Runs work until it is halted.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.spawn_graceful(|stop| stop.run_until_cancelled_owned(work).map(drop));
    }

    /// Runs work that is told of the halt, and ends by itself.
    pub(crate) fn spawn_graceful<F: Future<Output = ()> + Send + 'static>(
        &self,
        work: impl FnOnce(CancellationToken) -> F,
    ) {
        let watch = self.troubles.watch(Duty::Tasks);
        self.running.spawn(AssertUnwindSafe(work(self.stop.clone())).catch_unwind().map(move |ended| {
            if ended.is_err() {
                watch.fail_for_good("it met a bug, which the node's log shows. Restart this node");
            }
        }));
    }

    pub(crate) async fn halt(&self) {
        self.stop.cancel();
        self.running.close();
        self.running.wait().await;
    }
}
