//! Shares one append to the log among the partitions that have a page ready.
//!
//! With no page for a while, it appends nothing. That takes the same locks and rights as a sale does, so a ledger that
//! cannot be written is found before a sale meets it, and so is its recovery.

use std::{sync::Arc, time::Duration};

use stockroute_ledger::{Error, Page};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use super::{stores::Stores, tables::Tables};

const PROBE_WHEN_IDLE: Duration = Duration::from_secs(1);
const PROBE_AFTER_FAILED_PROBE: Duration = Duration::from_millis(100);
/// Longer than a relay waits to try again. An empty append can pass where a page cannot, as on a full disk.
const PROBE_AFTER_FAILED_PAGE: Duration = Duration::from_millis(500);

/// A page, and where to say whether the log took it.
type Job = (Page, oneshot::Sender<Result<bool, Error>>);

#[derive(Clone)]
pub(super) struct Appender(mpsc::Sender<Job>);

impl Appender {
    /// Comes with the work that serves it. Each partition offers one page at a time.
    pub(super) fn new(stores: Arc<Stores>, tables: Arc<Tables>) -> (Self, impl Future<Output = ()>) {
        let (jobs, queue) = mpsc::channel(stores.matrix.count().into());
        (Self(jobs), run(stores, tables, queue))
    }

    /// False if another node moved or fenced the partition's head first.
    pub(super) async fn append(&self, page: Page) -> Result<bool, Error> {
        let (answer, answered) = oneshot::channel();
        // Either half of a channel goes only when the node stops.
        let _ = self.0.send((page, answer)).await;
        answered.await.unwrap_or(Ok(false))
    }
}

async fn run(stores: Arc<Stores>, tables: Arc<Tables>, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut probe_after) = (Vec::new(), PROBE_WHEN_IDLE);
    while timeout(probe_after, queue.recv_many(&mut jobs, usize::MAX)).await != Ok(0) {
        let partitions: Vec<_> = jobs.iter().map(|(page, _)| page.partition()).collect();
        let (pages, answers): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        stores.health.begin_append();
        let taken = stores.ledger.append(pages).await;
        stores.health.end_append(taken.as_ref().err());
        probe_after = match taken {
            Ok(_) => PROBE_WHEN_IDLE,
            Err(_) if partitions.is_empty() => PROBE_AFTER_FAILED_PROBE,
            Err(_) => PROBE_AFTER_FAILED_PAGE,
        };
        if !partitions.is_empty() {
            tables.note_append();
        }
        for (partition, answer) in partitions.into_iter().zip(answers) {
            let _ = answer.send(taken.as_ref().map(|taken| taken.contains(&partition)).map_err(Error::clone));
        }
    }
}
