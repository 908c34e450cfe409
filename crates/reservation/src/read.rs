//! Reading a record, a marker or a counter. Reads share script calls as writes do.

use std::{array::from_fn, sync::Weak};

use redis::Value;
use stockroute_journal::{CounterState, codec};
use stockroute_model::{Counter, Epoch, Levels, OperationId};
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use crate::{
    Error, Outcome, Partition, RecordKey, State, Status,
    current::Stored,
    jobs::{Fields, ReadJob, let_fill},
    script::READ,
    write::StoredMarker,
};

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

impl Partition {
    #[doc(hidden)]
    pub async fn look_up(&self, key: Option<RecordKey>, operation: Option<OperationId>) -> Result<Read, Error> {
        let keys = [key.map(|key| key.encode().into()), operation.map(|id| id.0.into()), None];
        let (epoch, status, [record, marker, _]) = self.fetch(keys).await?;
        let marker = marker.as_deref().map(StoredMarker::decode).transpose()?;
        Ok(Read {
            epoch,
            record: record.map(|bytes| self.decode_record(&bytes, &status)).transpose()?,
            marker: marker.filter(|marker| marker.expires_at > status.now).map(|marker| match marker.state {
                StoredMarker::CLAIMED => Outcome::InProgress,
                _ => Outcome::Replayed(marker.remembered(&status)),
            }),
            status,
        })
    }

    /// A counter's levels, and the epoch in which they were read.
    pub async fn levels(&self, counter: &Counter) -> Result<(Epoch, Levels), Error> {
        let (epoch, _, [.., levels]) = self.fetch([None, None, Some(codec::counter_key(counter).into())]).await?;
        Ok((epoch, levels.map(|bytes| codec::levels(&mut bytes.as_slice())).transpose()?.unwrap_or_default()))
    }

    /// What a cell has set aside for the orders that wait.
    #[doc(hidden)]
    pub async fn set_aside(&self, cell: &Counter) -> Result<u32, Error> {
        let (.., [.., state]) = self.fetch([None, None, Some(codec::counter_key(cell).into())]).await?;
        Ok(state.as_deref().map(CounterState::stored).transpose()?.map_or(0, |state| state.debts.set_aside))
    }

    /// The status as it is, trusted or not.
    pub async fn status(&self) -> Result<Status, Error> {
        Ok(self.call(&READ, &(0, 0)).await?.0)
    }

    fn decode_record(&self, bytes: &[u8], status: &Status) -> Result<Stored, Error> {
        let stored = Stored::decode(bytes, status);
        if let Err(Error::Newer(format)) = stored {
            self.newer_record.get_or_init(|| format);
        }
        stored
    }

    async fn fetch(&self, keys: Fields) -> Result<(Epoch, Status, Fields), Error> {
        let (epoch, floor) = self.trusted()?;
        let (answer, answered) = oneshot::channel();
        self.reads.try_send(ReadJob { keys, answer }).map_err(|_| Error::Overloaded)?;
        let (status, values) = answered.await.unwrap_or_else(|_| Err(Error::cut_short()))?;
        let is_trusted = status.epoch == Some(epoch) && status.state == State::Open && status.head.number >= floor;
        if is_trusted { Ok((epoch, status, values)) } else { Err(Error::Closed) }
    }
}

pub(crate) async fn run(partition: Weak<Partition>, mut queue: mpsc::Receiver<ReadJob>) {
    let mut jobs = Vec::new();
    while let Some(first) = queue.recv().await {
        let_fill(&queue).await;
        jobs.extend([first].into_iter().chain(std::iter::from_fn(|| queue.try_recv().ok())).take(MAX_READS));
        let Some(partition) = partition.upgrade() else { return };
        let keys: [Vec<&[u8]>; 3] = from_fn(|kind| jobs.iter().filter_map(|job| job.keys[kind].as_deref()).collect());
        let (arguments, sent) = ((keys[0].len(), keys[1].len(), keys.concat()), Instant::now());
        let mut reply = partition.call(&READ, &arguments).await.and_then(|(status, reply)| {
            partition.mirror.compare(&status, sent);
            let lists: (Vec<Value>, Vec<Value>, Vec<Value>) = redis::from_redis_value(Value::Array(reply))?;
            Ok((status, <[_; 3]>::from(lists).map(Vec::into_iter)))
        });
        for ReadJob { keys, answer } in jobs.drain(..) {
            let found = reply.as_mut().map_err(|error| error.clone()).map(|(status, lists)| {
                let value = |kind: usize| match keys[kind].as_ref().and_then(|_| lists[kind].next()) {
                    Some(Value::BulkString(bytes)) => Some(bytes),
                    _ => None,
                };
                (*status, from_fn(value))
            });
            let _ = answer.send(found);
        }
    }
}
