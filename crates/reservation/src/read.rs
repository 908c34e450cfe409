//! Reading a record and a marker. Reads share script calls as writes do.

use std::sync::Weak;

use redis::Value;
use stockroute_model::{Epoch, OperationId};
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use crate::{Error, Outcome, Partition, RecordKey, State, Status, Stored, script::READ, write::StoredMarker};

const MAX_READS: usize = 256;

/// What one atomic read found.
#[derive(Debug, Clone)]
pub struct Read {
    pub epoch: Epoch,
    pub status: Status,
    pub record: Option<Stored>,
    /// [`Outcome::Replayed`] or [`Outcome::InProgress`], if a write for the operation would meet that.
    pub marker: Option<Outcome>,
}

pub(crate) struct Job {
    key: Option<RecordKey>,
    operation: Option<OperationId>,
    answer: oneshot::Sender<Result<(Status, Found), Error>>,
}

/// A record and a marker, still packed.
type Found = [Option<Vec<u8>>; 2];

impl Partition {
    pub async fn read(&self, key: Option<RecordKey>, operation: Option<OperationId>) -> Result<Read, Error> {
        let (epoch, floor) = self.trusted()?;
        let (answer, answered) = oneshot::channel();
        self.reads.try_send(Job { key, operation, answer }).map_err(|_| Error::Overloaded)?;
        let (status, [record, marker]) = answered.await.unwrap_or_else(|_| Err(Error::cut_short()))?;
        if status.epoch != Some(epoch) || status.state != State::Open || status.head.number < floor {
            return Err(Error::Closed);
        }
        let marker = marker.as_deref().map(StoredMarker::decode).transpose()?;
        Ok(Read {
            epoch,
            record: record.map(|bytes| Stored::decode(&bytes, &status)).transpose()?,
            marker: marker.filter(|marker| marker.expires_at > status.now).map(|marker| match marker.state {
                StoredMarker::CLAIMED => Outcome::InProgress,
                _ => Outcome::Replayed(marker.remembered(&status)),
            }),
            status,
        })
    }

    /// The status as it is, trusted or not.
    pub async fn status(&self) -> Result<Status, Error> {
        Ok(self.call(&READ, &0).await?.0)
    }
}

pub(crate) async fn run(partition: Weak<Partition>, mut queue: mpsc::Receiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, MAX_READS).await > 0 {
        let Some(partition) = partition.upgrade() else { return };
        let keys: Vec<_> = jobs.iter().filter_map(|job| job.key).map(RecordKey::encode).collect();
        let operations: Vec<&[u8]> =
            jobs.iter().filter_map(|job| job.operation.as_ref()).map(|id| id.0.as_bytes().as_slice()).collect();
        let sent = Instant::now();
        let mut reply = partition.call(&READ, &(keys.len(), &keys, operations)).await.and_then(|(status, reply)| {
            partition.mirror.compare(&status, sent);
            let (records, markers): (Vec<Value>, Vec<Value>) = redis::from_redis_value(Value::Array(reply))?;
            Ok((status, [records.into_iter(), markers.into_iter()]))
        });
        for Job { key, operation, answer } in jobs.drain(..) {
            let next = |values: &mut std::vec::IntoIter<Value>| match values.next() {
                Some(Value::BulkString(bytes)) => Some(bytes),
                _ => None,
            };
            let found = reply.as_mut().map_err(|error| error.clone()).map(|(status, [records, markers])| {
                (*status, [key.and_then(|_| next(records)), operation.and_then(|_| next(markers))])
            });
            let _ = answer.send(found);
        }
    }
}
