use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Address;
use utoipa::ToSchema;

use super::outgrown;
use crate::{Quantity, SellerScope, Service, Sku, Strategy, WarehouseId, network::yes, order::is_default, v2};

/// The lines to fill, where they go, and how to choose among plans.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
}

impl OrderLine {
    /// A line that any of the platform's warehouses may fill.
    pub fn new(sku: Sku, quantity: Quantity) -> Self {
        Self { sku, quantity, seller: SellerScope::Platform, split: true, warehouse: None }
    }
}

outgrown! {
    Order {
        destination, service, strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial, provisional;
        lines => lines.into_iter().map(Into::into).collect();
    }
    OrderLine { sku, quantity, seller, split, warehouse;; pickup, components }
}
