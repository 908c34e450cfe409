//! The steps of a reservation, by the names that every client knows. A newer step is shown as the nearest of these.

named_enum! {
    /// The step that a reservation took.
    EventKind {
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
    }
}

impl EventKind {
    /// Whether the step is answered only once the ledger has it.
    pub fn is_durable(self) -> bool {
        !matches!(self, Self::Held | Self::Released | Self::Expired)
    }
}
