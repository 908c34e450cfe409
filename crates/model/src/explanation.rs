//! Why a plan is what it is, or why there is none.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{CarrierId, Sku, WarehouseId};

/// One entry for each of the order's lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Explanation(pub Vec<LineExplanation>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct LineExplanation {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    /// An untracked product needs no warehouse, so both lists are empty.
    pub tracked: bool,
    /// The warehouses that ship the line, and the nearest others that could, up to 50 in all. The best under the order's
    /// strategy is first.
    pub candidates: Vec<Candidate>,
    /// The nearest 50 that could not, nearest first.
    pub ruled_out: Vec<RuledOut>,
}

/// What one warehouse could do for one line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Candidate {
    pub warehouse: WarehouseId,
    pub distance_km: f64,
    pub available: u32,
    /// Of a shipment with as much of this line as the warehouse has, and nothing else.
    pub cost: u64,
    /// The part of `cost` that is not paid for each unit: the rate's fixed costs, and a card's price for this weight.
    pub fixed_cost: u64,
    pub cost_per_unit: u64,
    #[schema(value_type = Option<String>, format = Date)]
    pub delivers_by: Option<Date>,
    /// The best for this shipment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carrier: Option<CarrierId>,
    /// What keeps it from sending all of the line: a kit's part that is short, or an allocation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RuledOut {
    pub warehouse: WarehouseId,
    pub distance_km: f64,
    pub reason: Obstacle,
    /// The very cause, where `reason` is only the nearest to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// What keeps a warehouse from shipping a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Inactive,
    /// It does not belong to the line's seller.
    OtherSeller,
    /// The line is pinned to another warehouse.
    PinnedElsewhere,
    /// It is in `exclude_warehouses`.
    Excluded,
    /// It has no rate for the order's service.
    NoService,
    /// The destination is in none of its rates' zones.
    OutsideZone,
    /// The destination is past its rates' `max_km`.
    TooFar,
    /// The address is not precise enough to tell whether a rate fits.
    AddressIncomplete,
    /// The product carries one of the rate's `excluded_tags`.
    ExcludedTag,
    /// It cannot promise `deliver_by`.
    TooLate,
    OutOfStock,
    /// The line may not be split, and the warehouse has only part of it.
    TooFewUnits,
}

impl FromIterator<LineExplanation> for Explanation {
    fn from_iter<I: IntoIterator<Item = LineExplanation>>(lines: I) -> Self {
        Self(lines.into_iter().collect())
    }
}

impl LineExplanation {
    #[doc(hidden)]
    pub fn new(line: u32, sku: Sku, tracked: bool) -> Self {
        Self { line, sku, tracked, candidates: Vec::new(), ruled_out: Vec::new() }
    }
}

impl Candidate {
    /// One that costs nothing and has no date.
    #[doc(hidden)]
    pub fn new(warehouse: WarehouseId, distance_km: f64, available: u32) -> Self {
        let (cost, fixed_cost, cost_per_unit) = (0, 0, 0);
        Self {
            warehouse,
            distance_km,
            available,
            cost,
            fixed_cost,
            cost_per_unit,
            delivers_by: None,
            carrier: None,
            detail: None,
        }
    }
}

impl RuledOut {
    #[doc(hidden)]
    pub fn new(warehouse: WarehouseId, distance_km: f64, reason: Obstacle, detail: Option<String>) -> Self {
        Self { warehouse, distance_km, reason, detail }
    }
}
