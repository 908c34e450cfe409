//! Shares one append to the log among the partitions that have a page ready.

use std::sync::Arc;

use stockroute_ledger::{Error, Ledger, Page};
use tokio::sync::{mpsc, oneshot};

use super::tables::Tables;

/// A page, and where to say whether the log took it.
type Job = (Page, oneshot::Sender<Result<bool, Error>>);

#[derive(Clone)]
pub(super) struct Appender(mpsc::Sender<Job>);

impl Appender {
    /// Comes with the work that serves it. Each partition offers one page at a time.
    pub(super) fn new(ledger: Ledger, tables: Arc<Tables>, partitions: u16) -> (Self, impl Future<Output = ()>) {
        let (jobs, queue) = mpsc::channel(partitions.into());
        (Self(jobs), run(ledger, tables, queue))
    }

    /// False if another node moved or fenced the partition's head first.
    pub(super) async fn append(&self, page: Page) -> Result<bool, Error> {
        let (answer, answered) = oneshot::channel();
        // Either half of a channel goes only when the node stops.
        let _ = self.0.send((page, answer)).await;
        answered.await.unwrap_or(Ok(false))
    }
}

async fn run(ledger: Ledger, tables: Arc<Tables>, mut queue: mpsc::Receiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, usize::MAX).await > 0 {
        let partitions: Vec<_> = jobs.iter().map(|(page, _)| page.partition()).collect();
        let (pages, answers): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        let taken = ledger.append(pages).await;
        tables.note_append();
        for (partition, answer) in partitions.into_iter().zip(answers) {
            let _ = answer.send(taken.as_ref().map(|taken| taken.contains(&partition)).map_err(Error::clone));
        }
    }
}
