//! Whether a place is in a zone, which an incomplete address may leave open.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Membership {
    Inside,
    Outside,
    Unknown(Missing),
}

/// The part of an address that a rule needs. It prints as a noun phrase, for "the address needs …".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Missing {
    Subdivision,
    PostalCode,
    /// The address has the start of a code, and the rule tells its endings apart.
    FullPostalCode,
    /// A polygon or a circle needs a point finer than a subdivision's.
    Coordinates,
}

impl Membership {
    pub(super) fn decided(inside: Option<bool>, otherwise: Missing) -> Self {
        match inside {
            Some(true) => Self::Inside,
            Some(false) => Self::Outside,
            None => Self::Unknown(otherwise),
        }
    }

    pub(super) fn and(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Outside => self,
            Self::Inside => other(),
            Self::Unknown(_) if other() == Self::Outside => Self::Outside,
            Self::Unknown(_) => self,
        }
    }

    pub(super) fn or(self, other: impl FnOnce() -> Self) -> Self {
        self.opposite().and(|| other().opposite()).opposite()
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Inside => Self::Outside,
            Self::Outside => Self::Inside,
            Self::Unknown(_) => self,
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Subdivision => "a subdivision",
            Self::PostalCode => "a postal_code",
            Self::FullPostalCode => "a full postal_code",
            Self::Coordinates => "lat and lon, or a known postal_code",
        })
    }
}
