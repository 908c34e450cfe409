use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Reservation;
use crate::{Attempt, Cause, Claims, Due, Invalid, Leg, Marker, Movement, Position, ReservationId, Share, current};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Home(Box<Home>),
    Leg(Box<Leg>),
}

/// The one place where a reservation's steps are decided. It carries the claims in its own partition.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub id: ReservationId,
    /// None when the attempt to create it was abandoned.
    pub reservation: Option<Reservation>,
    /// For each partition that has had a leg, the last attempt that was decided for it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub legs: BTreeMap<u16, Attempt>,
}

/// Everything that one script call changed.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub position: Position,
    pub previous_link: i64,
    pub time: Timestamp,
    pub changes: Vec<Change>,
}

/// One atomic change in one partition.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub marker: Option<Marker>,
    pub cause: Cause,
    pub record: Option<Record>,
    pub movements: Vec<Movement>,
}

/// The same conversions serve in each direction.
macro_rules! convert {
    ($from:ident => $to:ident) => {
        impl From<$from::Home> for $to::Home {
            fn from($from::Home { id, reservation, legs }: $from::Home) -> Self {
                Self { id, reservation: reservation.map(Into::into), legs }
            }
        }

        impl From<$from::Record> for $to::Record {
            fn from(record: $from::Record) -> Self {
                match record {
                    $from::Record::Home(home) => Self::Home(Box::new((*home).into())),
                    $from::Record::Leg(leg) => Self::Leg(leg),
                }
            }
        }

        impl From<$from::Change> for $to::Change {
            fn from($from::Change { marker, cause, record, movements }: $from::Change) -> Self {
                Self { marker, cause, record: record.map(Into::into), movements }
            }
        }

        impl From<$from::Entry> for $to::Entry {
            fn from($from::Entry { position, previous_link, time, changes }: $from::Entry) -> Self {
                Self { position, previous_link, time, changes: changes.into_iter().map(Into::into).collect() }
            }
        }
    };
}

convert!(current => self);
convert!(self => current);

impl Record {
    pub fn id(&self) -> ReservationId {
        current::Record::from(self.clone()).id()
    }

    pub fn due(&self, now: Timestamp) -> Due {
        current::Record::from(self.clone()).due(now)
    }

    /// What this record accounts for in the counters of its partition.
    pub fn claims(&self, partitions: u16) -> Claims {
        current::Record::from(self.clone()).claims(partitions)
    }

    pub fn check(&self) -> Result<(), Invalid> {
        current::Record::from(self.clone()).check()
    }
}

impl Home {
    pub fn unknown(id: ReservationId) -> Self {
        current::Home::unknown(id).into()
    }

    pub fn has_ended_hold(&self) -> bool {
        current::Home::from(self.clone()).has_ended_hold()
    }

    /// What the leg in a partition should hold.
    pub fn share(&self, partition: u16, partitions: u16) -> Share {
        current::Home::from(self.clone()).share(partition, partitions)
    }
}
