//! Bounds on what a network and an order may hold. They keep one plan's work bounded and its sums exact.

use std::fmt::Display;

use stockroute_model::Invalid;

/// Slots index a table.
pub const MAX_SLOT: u32 = 1_000_000;
/// Rates of one warehouse, all of which an order may have to try.
pub const MAX_RATES: usize = 1_000;
/// Tags of one product or rate.
pub const MAX_TAGS: usize = 64;
pub const MAX_HOLIDAYS: usize = 1_000;
/// Handling days, and transit days.
pub const MAX_DAYS: usize = 365;
/// Entries of `exclude_warehouses`.
pub const MAX_EXCLUDED: usize = 10_000;
/// `per_km`, `per_unit_km`, `per_kg` and `max_km`. With [`MAX_WEIGHT_KG`], a unit's cost stays exact in an `f64`.
pub const MAX_COEFFICIENT: f64 = 1e9;
pub const MAX_WEIGHT_KG: f64 = 1e6;
/// The dearest plan: what a signed 64-bit column holds.
pub const MAX_COST: u64 = i64::MAX as u64;

pub(crate) fn at_most(field: impl Display, count: usize, limit: usize, of: &str) -> Result<(), Invalid> {
    if count <= limit { Ok(()) } else { Err(Invalid::field(field, format!("at most {limit} {of}, not {count}"))) }
}

pub(crate) fn from_zero_to(field: impl Display, number: f64, limit: f64) -> Result<(), Invalid> {
    if (0.0..=limit).contains(&number) {
        Ok(())
    } else {
        Err(Invalid::field(field, format!("must be a number from 0 to {limit}, not {number:?}")))
    }
}
