//! The vocabulary of Stockroute: ids, quantities, the network, orders, plans, reservations and the journal.
//!
//! Nothing here does I/O or reads a clock. Values are parsed into types that cannot be wrong.

mod explanation;
#[macro_use]
mod named_enum;

mod availability;
mod carriers;
mod channel;
mod counter;
mod event_kind;
mod hours;
mod id;
mod invalid;
mod journal;
mod key;
mod kit;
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
pub use carriers::{Carrier, ChartRow, RateCard, WeightUnit, ZoneChart};
pub use channel::Channel;
pub use counter::{Counter, Levels};
pub use event_kind::EventKind;
pub use explanation::Obstacle;
pub use hours::{LocalTime, OpeningHours, PickupTerms};
pub use id::{Bucket, OperationId, ReservationId};
pub use invalid::Invalid;
pub use journal::{Cause, ERASED, Effect, Epoch, Marker, Movement, Position, SERVICE};
pub use key::{Key, Role};
pub use kit::Component;
pub use moves::{Action, AsOf, Claims, Count, Delta, Guard, Move, Shift};
pub use name::{
    CardId, CardZone, CarrierId, ChannelId, ChartId, InboundId, Label, SellerId, Service, Sku, Tag, WarehouseId, ZoneId,
};
pub use network::{Weekday, ZoneRef};
pub use order::{MAX_ORDER_LINES, SellerScope, Strategy};
pub use plan::{PlannedLine, Shortage, UnitPrice};
pub use quantity::{Money, Quantity, Units};
pub use record::{Attempt, Due, LINGER, Leg, Prepared, Share, Verdict};
pub use released::{
    Candidate, Change, Entry, Explanation, Home, LineExplanation, Order, OrderLine, Plan, PlannedShipment, Product,
    Rate, Record, Reroute, Reservation, RuledOut, Step, Transition, Warehouse,
};
pub use reservation::{
    LinePick, Quota, Rejection, Shipment, ShipmentLine, ShipmentStatus, Status, StepError, Terms, Window, later,
};
pub use seller::{SellerQuota, SellerTerms};
pub use spread::{Draw, Part, Spread};

/// What routing takes and gives, with carriers, pickup and kits. The types of the same names at the crate's root have
/// none of those, and convert to and from these.
///
/// These may gain fields, so make them by deserializing, or with `new`.
pub mod v2 {
    pub use crate::{
        explanation::{Candidate, Explanation, LineExplanation, RuledOut},
        network::{Product, Rate, Warehouse},
        order::{Order, OrderLine},
        plan::{Plan, PlannedPart, PlannedShipment},
    };
}

/// What the workspace uses in place of the released types of the same names, and what goes with that. It is not
/// promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::{
        carriers::CardPrice,
        journal::{Change, Entry},
        kit::{UnitsByLine, by_line, units_at},
        record::{Home, Record},
        reservation::{
            Acceptance, Allotment, Amendment, Consignment, Dates, Draft, Edit, Pickup, Placement, Relocation, Reroute,
            Reservation, Return, Serving, Step, TakeBack, Transition, Wait, Weighing, Withdrawal,
        },
        step_kind::StepKind,
        v2::*,
    };
}
