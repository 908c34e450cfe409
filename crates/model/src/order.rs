//! What a checkout asks for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use stockroute_geography::Address;
use utoipa::ToSchema;

use crate::{Invalid, Quantity, SellerId, Service, Sku};

/// Bounds the work of one plan and the size of one Redis script.
pub const MAX_ORDER_LINES: usize = 2_000;

/// The lines to fill, where they go, and how to choose among plans.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub destination: Address,
    pub lines: Vec<OrderLine>,
    #[serde(default)]
    pub service: Service,
    #[serde(default)]
    pub strategy: Strategy,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OrderLine {
    pub sku: Sku,
    pub quantity: Quantity,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own.
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
}

/// Whose warehouses may fill a line.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Option<String>", into = "Option<String>")]
pub enum SellerScope {
    #[default]
    Platform,
    Seller(SellerId),
    Anyone,
}

/// What a plan minimises.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Cost, then shipments, then distance.
    #[default]
    Cheapest,
    /// Shipments, then cost, then distance.
    FewestShipments,
    /// Each line from the nearest warehouses that have it.
    Nearest,
    /// Each line from the warehouses with the lowest `priority` number.
    Priority,
}

impl SellerScope {
    pub fn is_platform(&self) -> bool {
        *self == Self::Platform
    }

    /// Whether a warehouse with this owner is in scope.
    pub fn admits(&self, owner: Option<&SellerId>) -> bool {
        match self {
            Self::Platform => owner.is_none(),
            Self::Seller(seller) => owner == Some(seller),
            Self::Anyone => true,
        }
    }
}

impl FromStr for SellerScope {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text == "*" { Ok(Self::Anyone) } else { text.parse().map(Self::Seller) }
    }
}

impl TryFrom<Option<String>> for SellerScope {
    type Error = Invalid;

    fn try_from(text: Option<String>) -> Result<Self, Invalid> {
        text.map_or(Ok(Self::Platform), |text| text.parse())
    }
}

impl From<SellerScope> for Option<String> {
    fn from(scope: SellerScope) -> Self {
        match scope {
            SellerScope::Platform => None,
            SellerScope::Seller(seller) => Some(seller.to_string()),
            SellerScope::Anyone => Some("*".into()),
        }
    }
}

impl fmt::Display for SellerScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Platform => f.write_str("the platform"),
            Self::Seller(seller) => write!(f, "seller {seller}"),
            Self::Anyone => f.write_str("any seller"),
        }
    }
}
