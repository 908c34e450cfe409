//! Types of an earlier release that have been outgrown. Each converts to the one in [`crate::current`], which does the
//! work. What only that one has is lost on the way back.

mod explanation;
mod journal;
mod network;
mod order;
mod plan;
mod reservation;
mod step;

pub use self::{
    explanation::{Candidate, Explanation, LineExplanation, RuledOut},
    journal::{Change, Entry, Home, Record},
    network::{Product, Rate, Warehouse},
    order::{Order, OrderLine},
    plan::{Plan, PlannedShipment},
    reservation::Reservation,
    step::{Reroute, Step, Transition},
};

/// Converts both ways between a type and the one of its name in `v2`. It takes the fields that are the same, those that
/// are converted too, and those that only the newer type has.
macro_rules! outgrown {
    ($($name:ident { $($same:ident),+; $($nested:ident => $converted:expr),*; $($new:ident),* })+) => {
        $(impl From<$name> for v2::$name {
            fn from($name { $($same,)+ $($nested,)* }: $name) -> Self {
                Self { $($same,)+ $($nested: $converted,)* $($new: Default::default(),)* }
            }
        }

        impl From<v2::$name> for $name {
            fn from(v2::$name { $($same,)+ $($nested,)* .. }: v2::$name) -> Self {
                Self { $($same,)+ $($nested: $converted,)* }
            }
        })+
    };
}
use outgrown;
