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
