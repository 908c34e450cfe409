//! What a checkout asks for.

use std::{fmt, str::FromStr};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Address;
use utoipa::ToSchema;

use crate::{Component, Invalid, Quantity, SellerId, Service, Sku, WarehouseId, network::yes};

/// Bounds the work of one plan and the size of one Redis script.
pub const MAX_ORDER_LINES: usize = 2_000;

/// The lines to fill, where they go, and how to choose among plans.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    pub destination: Address,
    pub lines: Vec<OrderLine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub service: Service,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strategy: Strategy,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_shipments: Option<u32>,
    /// Only warehouses that promise this date or an earlier one may ship.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deliver_by: Option<Date>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclude_warehouses: Vec<WarehouseId>,
    /// Fill as many units as possible, and list the rest as unfilled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow_partial: bool,
    /// The address is not complete yet: any warehouse that might reach it is eligible.
    #[serde(default, skip_serializing_if = "is_default")]
    pub provisional: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OrderLine {
    pub sku: Sku,
    pub quantity: Quantity,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own.
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
    /// With `false`, the line comes from one warehouse.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub split: bool,
    /// The only warehouse that may fill the line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warehouse: Option<WarehouseId>,
    /// The store at which the customer collects the line, which is then not delivered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pickup: Option<WarehouseId>,
    /// If its product is a kit, the parts that it is ordered with. `Network::resolve_kits` fills them in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(ignore)]
    pub components: Vec<Component>,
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
    /// The last delivery date, then as `cheapest`.
    Fastest,
    /// Each line from the nearest warehouses that have it.
    Nearest,
    /// Each line from the warehouses with the lowest `priority` number.
    Priority,
}

impl Order {
    /// An order for the cheapest standard shipping, with no constraint.
    pub fn new(destination: Address, lines: Vec<OrderLine>) -> Self {
        Self {
            destination,
            lines,
            service: Service::default(),
            strategy: Strategy::default(),
            max_shipments: None,
            deliver_by: None,
            exclude_warehouses: Vec::new(),
            allow_partial: false,
            provisional: false,
        }
    }

    /// Whether no line is delivered.
    pub fn is_all_collected(&self) -> bool {
        self.lines.iter().all(|line| line.pickup.is_some())
    }
}

impl OrderLine {
    /// A line that any of the platform's warehouses may fill.
    pub fn new(sku: Sku, quantity: Quantity) -> Self {
        Self {
            sku,
            quantity,
            seller: SellerScope::Platform,
            split: true,
            warehouse: None,
            pickup: None,
            components: Vec::new(),
        }
    }
}

impl SellerScope {
    pub fn is_platform(&self) -> bool {
        *self == Self::Platform
    }

    /// The one seller that it names, if it does.
    pub fn seller(&self) -> Option<&SellerId> {
        if let Self::Seller(seller) = self { Some(seller) } else { None }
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

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
