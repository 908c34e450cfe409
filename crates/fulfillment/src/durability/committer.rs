//! Shares one SQL transaction among the partitions that have something to commit.

use stockroute_ledger::{Batch, Error, Ledger};
use tokio::sync::{mpsc, oneshot};

/// A batch, and where to say whether it was accepted.
pub(super) type Commit = (Batch, oneshot::Sender<Result<bool, Error>>);

pub(super) async fn run(ledger: Ledger, mut queue: mpsc::Receiver<Commit>) {
    let mut commits = Vec::new();
    while queue.recv_many(&mut commits, usize::MAX).await > 0 {
        let (batches, answers): (Vec<_>, Vec<_>) = commits.drain(..).unzip();
        let accepted = ledger.commit(batches).await;
        for (index, answer) in answers.into_iter().enumerate() {
            let _ = answer.send(accepted.as_ref().map(|accepted| accepted[index]).map_err(Error::clone));
        }
    }
}
