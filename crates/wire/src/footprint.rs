use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Where a zone is, for drawing it: its postal codes, thinned to one in each square of a grid.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Footprint {
    /// The side of the grid's squares.
    pub spacing_degrees: f64,
    /// At most 4,000, each as `[longitude, latitude]`.
    pub points: Vec<[f64; 2]>,
}
