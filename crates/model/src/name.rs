//! Text that names something. None of it can hold a control character, so every store accepts it.

use std::{borrow::Borrow, fmt, str::FromStr};

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use crate::{Invalid, supply::Pool};

macro_rules! name {
    ($(#[$attribute:meta])* $name:ident, $parse:expr) => {
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ToSchema)]
        $(#[$attribute])*
        pub struct $name(CompactString);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = Invalid;

            fn from_str(text: &str) -> Result<Self, Invalid> {
                $parse(text).map(Self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                CompactString::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }
    };
}

name!(
    /// A product's code: 1 to 128 characters, trimmed, NFC, case-sensitive and never a number.
    #[schema(value_type = String, min_length = 1, max_length = 128, pattern = r"^[^\x00-\x1F\x7F-\x9F]+$")]
    Sku,
    |text| prose(text, "a SKU", 128)
);
name!(
    /// A product's trait that a rate may exclude, such as `hazmat`: 1 to 64 characters.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = r"^[^\x00-\x1F\x7F-\x9F]+$")]
    Tag,
    |text| prose(text, "a tag", 64)
);
name!(
    /// Free text on one line: 1 to 256 characters.
    #[schema(value_type = String, min_length = 1, max_length = 256, pattern = r"^[^\x00-\x1F\x7F-\x9F]+$")]
    Label,
    |text| prose(text, "the text", 256)
);
name!(
    /// A warehouse's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    WarehouseId,
    |text| identifier(text, "a warehouse id")
);
name!(
    /// A zone's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    ZoneId,
    |text| identifier(text, "a zone id")
);
name!(
    /// A seller's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    SellerId,
    |text| identifier(text, "a seller id")
);
name!(
    /// A shipping service, such as `standard` or `express`: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    Service,
    |text| identifier(text, "a service")
);

name!(
    /// A carrier's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    CarrierId,
    |text| identifier(text, "a carrier's id")
);
name!(
    /// A channel's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    ChannelId,
    |text| identifier(text, "a channel's id")
);
name!(
    /// A rate card's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    CardId,
    |text| identifier(text, "a rate card's id")
);
name!(
    /// A zone chart's id: 1 to 64 of `A-Za-z0-9._-`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    ChartId,
    |text| identifier(text, "a zone chart's id")
);
name!(
    /// A carrier's name for one column of a rate card, such as `2`: 1 to 64 characters.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = r"^[^\x00-\x1F\x7F-\x9F]+$")]
    CardZone,
    |text| prose(text, "a card's zone", 64)
);

name!(
    /// An inbound's or a transfer's id: 1 to 64 of `A-Za-z0-9._-`, other than `backorder`.
    #[schema(value_type = String, min_length = 1, max_length = 64, pattern = "^[A-Za-z0-9._-]+$")]
    InboundId,
    |text| match text {
        InboundId::RESERVED => Err(Invalid("an inbound cannot be called `backorder`".into())),
        _ => identifier(text, "an inbound's id"),
    }
);

impl InboundId {
    /// A shipment that awaits no inbound has this in an id's place.
    pub(crate) const RESERVED: &str = "backorder";

    pub(crate) fn before_all() -> Self {
        Self(CompactString::default())
    }
}

/// A pool is counted as a cell is, under its warehouse's id and its own name: `east/damaged`. No id has a slash.
impl WarehouseId {
    pub(crate) fn with_pool(&self, pool: &Pool) -> Self {
        Self(format_compact!("{self}/{pool}"))
    }

    /// The warehouse's own id, and the name of the pool if there is one.
    pub(crate) fn and_pool(&self) -> (&str, Option<&str>) {
        self.0.split_once('/').map_or((&self.0, None), |(id, pool)| (id, Some(pool)))
    }

    /// Reads a warehouse's id, or a pool's.
    #[doc(hidden)]
    pub fn of_counter(text: &str) -> Result<Self, Invalid> {
        match text.split_once('/') {
            Some((id, pool)) => Ok(id.parse::<Self>()?.with_pool(&pool.parse()?)),
            None => text.parse(),
        }
    }
}

impl Sku {
    /// For text that is known to be a SKU.
    pub(crate) fn unchecked(text: &str) -> Self {
        Self(text.into())
    }
}

impl Default for Service {
    fn default() -> Self {
        Self(CompactString::const_new("standard"))
    }
}

fn identifier(text: &str, what: &str) -> Result<CompactString, Invalid> {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    if (1..=64).contains(&text.len()) && text.bytes().all(allowed) {
        Ok(text.into())
    } else {
        Err(Invalid(format!("{what} must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'")))
    }
}

fn prose(text: &str, what: &str, max_chars: usize) -> Result<CompactString, Invalid> {
    let text = text.trim();
    let normal: CompactString = if text.is_ascii() { text.into() } else { text.nfc().take(max_chars + 1).collect() };
    if !(1..=max_chars).contains(&normal.chars().count()) {
        Err(Invalid(format!("{what} must have 1 to {max_chars} characters")))
    } else if normal.chars().any(char::is_control) {
        Err(Invalid(format!("{what} must not hold control characters")))
    } else {
        Ok(normal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skus_are_trimmed_and_normalised_but_keep_case_and_zeros() {
        for (given, kept) in [(" MUG-1\t", "MUG-1"), ("cafe\u{301}", "café"), ("007", "007"), ("mug", "mug")] {
            assert_eq!(given.parse::<Sku>().unwrap().as_str(), kept);
        }
    }

    #[test]
    fn a_sku_is_measured_in_characters() {
        assert!("한".repeat(128).parse::<Sku>().is_ok());
        for bad in ["한".repeat(129), "a".repeat(129), "  ".into(), "a\0b".into(), "a\nb".into()] {
            assert!(bad.parse::<Sku>().is_err(), "{bad:?}");
        }
    }

    #[test]
    fn ids_hold_only_safe_characters() {
        assert!("fc-01.east_2".parse::<WarehouseId>().is_ok());
        for bad in ["", "a b", "a/b", "{a}", "é", &"a".repeat(65)] {
            assert!(bad.parse::<WarehouseId>().is_err(), "{bad:?}");
        }
    }
}
