//! Reading a reservation's home record, which every attempt begins with.

use std::sync::Arc;

use jiff::Timestamp;
use stockroute_model::{
    Epoch, OperationId, Position, ReservationId,
    current::{Home, Record, Reservation},
};
use stockroute_reservation::{
    Partition, RecordKey, Stamp,
    current::{Put, Stored, Write},
};
use tokio::time::Instant;

use super::{Setback, Transitions, Tried};
use crate::{Error, access::no_reservation};

/// A home record as it was read, with all that a write needs to check that it still is.
pub(crate) struct Loaded {
    pub(crate) partition: Arc<Partition>,
    pub(crate) home: Home,
    pub(crate) epoch: Epoch,
    pub(crate) stamp: Stamp,
    pub(crate) deadline: Instant,
    pub(crate) now: Timestamp,
    /// The journal entry that the log must have before this is shown to anyone.
    pub(crate) pending: Option<Position>,
    /// Why a write for the request's operation would not be applied: it is done already, or under way.
    pub(crate) marker: Option<Setback>,
}

impl Loaded {
    /// The home of a reservation that is about to be made.
    pub(crate) fn new(partition: &Arc<Partition>, id: ReservationId, deadline: Instant) -> Result<Self, Error> {
        Ok(Self {
            partition: partition.clone(),
            home: Home::unknown(id),
            epoch: partition.epoch()?,
            stamp: Stamp::ABSENT,
            deadline,
            now: partition.now(),
            pending: None,
            marker: None,
        })
    }

    pub(crate) fn reservation(&self) -> Result<&Reservation, Error> {
        self.home.reservation.as_ref().ok_or_else(no_reservation)
    }

    /// A write that replaces this record, if it has not changed.
    pub(crate) fn replace(&self, home: Home) -> Write {
        let put = Put::new(Record::Home(home.into()), self.stamp, self.now);
        Write { put: Some(put), ..Write::new(self.epoch, self.deadline) }
    }
}

impl Transitions {
    /// Reads a home from Redis, or from the ledger once it is finished.
    pub(crate) async fn load(
        &self,
        id: ReservationId,
        operation: Option<OperationId>,
        deadline: Instant,
    ) -> Result<Loaded, Error> {
        let partition = self.matrix.of(id.bucket()).clone();
        let read = partition.look_up(Some(RecordKey::Home(id)), operation).await?;
        let (home, stamp, pending) = match read.record {
            Some(Stored { record: Record::Home(home), stamp, pending }) => (*home, stamp, pending),
            _ => {
                self.durability.require_readable_ledger()?;
                let mut home = self.ledger.find_home(id).await?.unwrap_or_else(|| Home::unknown(id));
                // It may have finished when the installation had more partitions.
                home.legs.retain(|&partition, _| partition < self.matrix.count());
                if home.reservation.as_ref().is_some_and(Reservation::is_open) {
                    return Err(Error::Unavailable("Redis lacks a reservation that the ledger has".into()));
                }
                (home, Stamp::ABSENT, None)
            }
        };
        let marker = read.marker.and_then(|outcome| Tried::from(outcome).setback());
        Ok(Loaded { partition, home, epoch: read.epoch, stamp, deadline, now: read.status.now, pending, marker })
    }
}
