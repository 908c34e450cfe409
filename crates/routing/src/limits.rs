//! Bounds on what a network and an order may hold. They keep one plan's work bounded and its sums exact.

use std::fmt::Display;

use stockroute_model::Invalid;

/// Slots index a table.
pub const MAX_SLOT: u32 = 1_000_000;
/// Rates of one warehouse, all of which an order may have to try.
pub const MAX_RATES: usize = 1_000;
/// Tags of one product or rate.
pub const MAX_TAGS: usize = 64;
/// Different parts of one kit.
pub const MAX_COMPONENTS: usize = 100;
pub const MAX_HOLIDAYS: usize = 1_000;
/// Handling days, and transit days.
pub const MAX_DAYS: usize = 365;
/// Entries of `exclude_warehouses`.
pub const MAX_EXCLUDED: usize = 10_000;
/// `per_km`, `per_unit_km`, `per_kg` and `max_km`. With [`MAX_WEIGHT_KG`], a unit's cost stays exact in an `f64`.
pub const MAX_COEFFICIENT: f64 = 1e9;
pub const MAX_WEIGHT_KG: f64 = 1e6;
/// Each side of a product.
pub const MAX_LENGTH_CM: f64 = 1e4;
/// Carriers among the rates of one warehouse.
pub const MAX_CARRIERS: usize = 32;
/// Breaks of one rate card.
pub const MAX_BREAKS: usize = 1_000;
/// A card's last break, in its own unit, and its `dim_divisor`.
pub const MAX_PARCEL_WEIGHT: f64 = 1e5;
/// Zones of one rate card, or of one zone chart.
pub const MAX_CARD_ZONES: usize = 250;
pub const MAX_CHART_SERVICES: usize = 32;
pub const MAX_CHART_ROWS: usize = 50_000;
/// Entries of `opening_hours`.
pub const MAX_OPENINGS: usize = 28;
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
