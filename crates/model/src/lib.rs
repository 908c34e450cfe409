//! The vocabulary of Stockroute: ids, quantities, the network, orders, plans, reservations and the journal.
//!
//! Nothing here does I/O or reads a clock. Values are parsed into types that cannot be wrong.

mod explanation;
#[macro_use]
mod named_enum;

mod availability;
mod counter;
mod event_kind;
mod id;
mod invalid;
mod journal;
mod key;
mod moves;
mod name;
mod network;
mod order;
mod plan;
mod quantity;
mod record;
mod released;
mod reservation;
mod seller;
mod soundness;
mod spread;
mod step_kind;
#[doc(hidden)]
pub mod supply;

pub use availability::{Availability, Reach, Supply, Totals};
pub use counter::{Counter, Levels};
pub use event_kind::EventKind;
pub use explanation::{Candidate, Explanation, LineExplanation, Obstacle, RuledOut};
pub use id::{Bucket, OperationId, ReservationId};
pub use invalid::Invalid;
pub use journal::{Cause, ERASED, Effect, Epoch, Marker, Movement, Position, SERVICE};
pub use key::{Key, Role};
pub use moves::{Action, AsOf, Claims, Count, Delta, Guard, Move, Shift};
pub use name::{InboundId, Label, SellerId, Service, Sku, Tag, WarehouseId, ZoneId};
pub use network::{Product, Rate, Warehouse, Weekday, ZoneRef};
pub use order::{MAX_ORDER_LINES, Order, OrderLine, SellerScope, Strategy};
pub use plan::{PlannedLine, Shortage, UnitPrice};
pub use quantity::{Money, Quantity, Units};
pub use record::{Attempt, Due, LINGER, Leg, Prepared, Share, Verdict};
pub use released::{Change, Entry, Home, Plan, PlannedShipment, Record, Reroute, Reservation, Step, Transition};
pub use reservation::{
    LinePick, Quota, Rejection, Shipment, ShipmentLine, ShipmentStatus, Status, StepError, Terms, Window, later,
};
pub use seller::{SellerQuota, SellerTerms};
pub use spread::{Draw, Part, Spread};

/// What the workspace uses in place of the released types of the same names, and what goes with that. It is not
/// promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::{
        journal::{Change, Entry},
        plan::{Plan, PlannedShipment},
        record::{Home, Record},
        reservation::{
            Acceptance, Amendment, Dates, Draft, Edit, Placement, Relocation, Reroute, Reservation, Return, Serving,
            Step, TakeBack, Transition, Wait, Withdrawal,
        },
        step_kind::StepKind,
    };
}
