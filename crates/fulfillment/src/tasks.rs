//! A node's background work, all of which ends together.

use tokio_util::{sync::CancellationToken, task::TaskTracker};

#[derive(Default)]
pub(crate) struct Tasks {
    running: TaskTracker,
    stop: CancellationToken,
}

impl Tasks {
    /// Runs work until it is halted.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.running.spawn(self.stop.clone().run_until_cancelled_owned(work));
    }

    /// Runs work that is told of the halt, and ends by itself.
    pub(crate) fn spawn_graceful<F: Future<Output = ()> + Send + 'static>(
        &self,
        work: impl FnOnce(CancellationToken) -> F,
    ) {
        self.running.spawn(work(self.stop.clone()));
    }

    pub(crate) async fn halt(&self) {
        self.stop.cancel();
        self.running.close();
        self.running.wait().await;
    }
}
