//! Whole numbers with a range, so that no sum of them can overflow.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use crate::Invalid;

macro_rules! bounded {
    ($(#[$attribute:meta])* $name:ident($inner:ty), $min:literal..=$max:literal) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "i64")]
        $(#[$attribute])*
        pub struct $name($inner);

        impl $name {
            pub const MAX: $inner = $max;

            pub const fn get(self) -> $inner {
                self.0
            }
        }

        impl TryFrom<i64> for $name {
            type Error = Invalid;

            fn try_from(number: i64) -> Result<Self, Invalid> {
                match <$inner>::try_from(number) {
                    Ok(inner @ $min..=$max) => Ok(Self(inner)),
                    _ => Err(Invalid(format!("must be a whole number from {} to {}, not {number}", $min, $max))),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                ObjectBuilder::new().schema_type(Type::Integer).minimum(Some($min)).maximum(Some($max)).into()
            }
        }

        impl ToSchema for $name {}
    };
}

bounded!(
    /// The units on one line of an order.
    Quantity(u32),
    1..=1_000_000
);
bounded!(
    /// The units in one cell.
    #[derive(Default)]
    Units(u32),
    0..=1_000_000_000
);
bounded!(
    /// A price that a user sets, in minor units of the installation's currency.
    #[derive(Default)]
    Money(u32),
    0..=1_000_000_000
);
