use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::outgrown;
use crate::{Obstacle, Sku, WarehouseId, v2};

/// One entry for each of the order's lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Explanation(pub Vec<LineExplanation>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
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
pub struct Candidate {
    pub warehouse: WarehouseId,
    pub distance_km: f64,
    pub available: u32,
    /// Of a shipment with as much of this line as the warehouse has, and nothing else.
    pub cost: u64,
    /// The part of `cost` that is paid once, however many lines the shipment has.
    pub fixed_cost: u64,
    pub cost_per_unit: u64,
    #[schema(value_type = Option<String>, format = Date)]
    pub delivers_by: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RuledOut {
    pub warehouse: WarehouseId,
    pub distance_km: f64,
    pub reason: Obstacle,
}

impl From<v2::Explanation> for Explanation {
    fn from(explanation: v2::Explanation) -> Self {
        Self(explanation.0.into_iter().map(Into::into).collect())
    }
}

impl From<Explanation> for v2::Explanation {
    fn from(explanation: Explanation) -> Self {
        explanation.0.into_iter().map(Into::into).collect()
    }
}

outgrown! {
    LineExplanation {
        line, sku, tracked;
        candidates => candidates.into_iter().map(Into::into).collect(),
        ruled_out => ruled_out.into_iter().map(Into::into).collect();
    }
    Candidate { warehouse, distance_km, available, cost, fixed_cost, cost_per_unit, delivers_by;; carrier, detail }
    RuledOut { warehouse, distance_km, reason;; detail }
}
