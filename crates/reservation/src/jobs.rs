//! The reads and writes that wait for a partition's next script call.

use tokio::sync::{mpsc, oneshot};

use crate::{Error, Outcome, Status, write::Encoded};

pub(crate) type WriteJob = (Encoded, Caller);
/// Where a write's outcome goes.
pub(crate) type Caller = oneshot::Sender<Result<Outcome, Error>>;

pub(crate) struct ReadJob {
    pub(crate) keys: Fields,
    pub(crate) answer: oneshot::Sender<Result<(Status, Fields), Error>>,
}

/// The keys, or the packed values, of a record, a marker and a counter.
pub(crate) type Fields = [Option<Vec<u8>>; 3];

pub(crate) struct Queues {
    pub(crate) writes: mpsc::Receiver<WriteJob>,
    pub(crate) reads: mpsc::Receiver<ReadJob>,
}

/// Lets the tasks that are ready to run add their jobs first, since a script call costs Redis as much as several jobs.
/// An idle node waits for nothing.
pub(crate) async fn let_fill<Job>(queue: &mpsc::Receiver<Job>) {
    const MOST_TURNS: usize = 4;
    const ENOUGH_JOBS: usize = 32;
    for _ in 0..MOST_TURNS {
        let waiting = queue.len();
        if waiting >= ENOUGH_JOBS {
            return;
        }
        tokio::task::yield_now().await;
        if queue.len() == waiting {
            return;
        }
    }
}
