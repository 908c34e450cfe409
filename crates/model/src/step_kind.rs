//! Every step of a reservation, with those that the first release did not have.

use crate::EventKind;

named_enum! {
    /// The step that a reservation took.
    StepKind {
        Held = "held",
        Confirmed = "confirmed",
        Released = "released",
        Expired = "expired",
        Amended = "amended",
        Extended = "extended",
        Shipped = "shipped",
        Rerouted = "rerouted",
        Cancelled = "cancelled",
        Returned = "returned",
        Imported = "imported",
        Edited = "edited",
        Moved = "moved",
        Accepted = "accepted",
        Paused = "paused",
        Resumed = "resumed",
        Served = "served",
        Rescheduled = "rescheduled",
        SupplyLost = "supply_lost",
        Resupplied = "resupplied",
        Ready = "ready",
        Overdue = "overdue",
    }
}

impl StepKind {
    /// The nearest step that every client knows. It is also the reason of the step's movements. The view
    /// `reservation_events` has the same table in SQL.
    pub fn nearest(self) -> EventKind {
        match self {
            Self::Held => EventKind::Held,
            Self::Confirmed | Self::Imported => EventKind::Confirmed,
            Self::Released => EventKind::Released,
            Self::Expired => EventKind::Expired,
            Self::Amended | Self::Edited | Self::Accepted | Self::Paused | Self::Resumed => EventKind::Amended,
            Self::Rescheduled | Self::SupplyLost | Self::Ready | Self::Overdue => EventKind::Amended,
            Self::Extended => EventKind::Extended,
            Self::Shipped => EventKind::Shipped,
            Self::Rerouted | Self::Moved | Self::Served | Self::Resupplied => EventKind::Rerouted,
            Self::Cancelled => EventKind::Cancelled,
            Self::Returned => EventKind::Returned,
        }
    }
}

impl From<EventKind> for StepKind {
    fn from(event: EventKind) -> Self {
        match event {
            EventKind::Held => Self::Held,
            EventKind::Confirmed => Self::Confirmed,
            EventKind::Released => Self::Released,
            EventKind::Expired => Self::Expired,
            EventKind::Amended => Self::Amended,
            EventKind::Extended => Self::Extended,
            EventKind::Shipped => Self::Shipped,
            EventKind::Rerouted => Self::Rerouted,
            EventKind::Cancelled => Self::Cancelled,
            EventKind::Returned => Self::Returned,
        }
    }
}
