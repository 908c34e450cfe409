//! What an audit can find, and how it is told.

use std::fmt;

use jiff::civil::Date;
use serde::Serialize;
use stockroute_model::{Counter, Part, ReservationId, Sku, WarehouseId};
use uuid::Uuid;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub counters: usize,
    pub open_reservations: usize,
    pub damage: Vec<Damage>,
    /// Whether the damage was mended, and another audit then found none.
    pub repaired: bool,
}

#[derive(Debug, Serialize)]
pub struct Damage {
    pub kind: Kind,
    pub partition: u16,
    #[serde(flatten)]
    pub subject: Subject,
    pub amounts: Vec<Amount>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Missing,
    Extra,
    Altered,
    Unreadable,
    NoDeadline,
    MissingMarkers,
    OutOfStep,
    WrongLevels,
    StrayLeg,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Subject {
    Cell { warehouse: WarehouseId, sku: Sku },
    Capacity { warehouse: WarehouseId, day: Date },
    Purchases { purchases: Uuid },
    Shard { warehouse: WarehouseId, sku: Sku, shard: u16, part: Part },
    Reservation { reservation: ReservationId },
    Partition {},
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Amount {
    pub field: &'static str,
    pub found: i64,
    pub expected: i64,
}

/// The figures that differ.
pub(super) fn amounts<const N: usize>(found: [(&'static str, i64); N], expected: [(&str, i64); N]) -> Vec<Amount> {
    let pairs = found.into_iter().zip(expected);
    let amounts = pairs.map(|((field, found), (_, expected))| Amount { field, found, expected });
    amounts.filter(|amount| amount.found != amount.expected).collect()
}

impl From<&Counter> for Subject {
    fn from(counter: &Counter) -> Self {
        match counter.clone() {
            Counter::Cell(warehouse, sku) => Self::Cell { warehouse, sku },
            Counter::Capacity(warehouse, day) => Self::Capacity { warehouse, day },
            Counter::Purchases(purchases) => Self::Purchases { purchases },
            Counter::Shard(warehouse, sku, shard, part) => Self::Shard { warehouse, sku, shard, part },
        }
    }
}

impl From<ReservationId> for Subject {
    fn from(reservation: ReservationId) -> Self {
        Self::Reservation { reservation }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.subject {
            Subject::Cell { warehouse, sku } => write!(f, "{:?} in {warehouse}", sku.as_str()),
            Subject::Capacity { warehouse, day } => write!(f, "the capacity of {warehouse} on {day}"),
            Subject::Purchases { purchases } => write!(f, "the count of a customer's purchases, {purchases},"),
            Subject::Shard { warehouse, sku, shard, part } => {
                write!(f, "the {part} counter of shard {shard} of {:?} in {warehouse}", sku.as_str())
            }
            Subject::Reservation { reservation } => write!(f, "reservation {reservation}"),
            Subject::Partition {} => write!(f, "partition {}", self.partition),
        }?;
        f.write_str(match self.kind {
            Kind::Missing => " is missing from Redis",
            Kind::Extra => " is in Redis and not in the ledger",
            Kind::Altered => " is not the same in Redis as in the ledger",
            Kind::Unreadable => " cannot be read in Redis",
            Kind::NoDeadline => " would not expire in time",
            Kind::MissingMarkers => " has lost idempotency keys in Redis",
            Kind::OutOfStep => " is empty, old or forked in Redis",
            Kind::WrongLevels => " has levels that its movements and open reservations do not explain",
            Kind::StrayLeg => " has a leg that disagrees with its home",
        })?;
        self.amounts
            .iter()
            .try_for_each(|Amount { field, found, expected }| write!(f, "; {field} is {found}, should be {expected}"))
    }
}
