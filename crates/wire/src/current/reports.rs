use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{SellerScope, Sku, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use super::Moment;
use crate::{Cursor, Limit, ReportFormat};

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct FulfillmentQuery {
    /// From this time, or from the start of this day. With none, from the first.
    #[param(value_type = Option<String>)]
    pub from: Option<Moment>,
    /// Before this time, or to the end of this day. With none, until now.
    #[param(value_type = Option<String>)]
    pub to: Option<Moment>,
    /// Whose days, as an IANA name. The default is UTC.
    pub time_zone: Option<String>,
    #[param(inline)]
    pub group_by: Grouping,
    #[param(inline)]
    pub format: ReportFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    #[default]
    Day,
    Warehouse,
    Seller,
    Channel,
    Carrier,
    Subdivision,
}

/// The sales that were made in a span of time, as they stand now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FulfillmentReport {
    pub from: Timestamp,
    pub to: Timestamp,
    pub group_by: Grouping,
    /// An order counts once here, and once in each item that it has units in.
    pub totals: FulfillmentFigures,
    pub items: Vec<FulfillmentItem>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FulfillmentItem {
    /// The day or the id. It is null for the platform, and where there is no warehouse, channel or carrier.
    pub key: Option<String>,
    #[serde(flatten)]
    pub figures: FulfillmentFigures,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FulfillmentFigures {
    /// Those that are not wholly cancelled.
    pub orders: u64,
    /// Those that are not cancelled. A kit counts as its parts.
    pub units: u64,
    /// Those that have left or will, with pickups.
    pub shipments: u64,
    /// The orders that have more than one of those.
    pub split_orders: u64,
    pub shipping_cost: u64,
    /// With the cells' own `unit_cost`.
    pub cost: u64,
    pub late_orders: u64,
    pub rejected_units: u64,
    pub cancelled_units: u64,
    pub returned_units: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ShortagesQuery {
    /// From this time, or from the start of this day. With none, from the first.
    #[param(value_type = Option<String>)]
    pub from: Option<Moment>,
    /// Before this time, or to the end of this day. With none, until now.
    #[param(value_type = Option<String>)]
    pub to: Option<Moment>,
    /// Whose days, as an IANA name. The default is UTC.
    pub time_zone: Option<String>,
    #[param(inline)]
    pub format: ReportFormat,
    pub after: Option<Cursor>,
    /// It does not apply to CSV.
    pub limit: Limit,
}

/// The SKUs for which orders were refused, the most units first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShortagesReport {
    pub totals: ShortageFigures,
    pub items: Vec<ShortageItem>,
    pub next: Option<Cursor>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShortageItem {
    pub sku: Sku,
    /// As the orders' lines named it.
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
    #[serde(flatten)]
    pub figures: ShortageFigures,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShortageFigures {
    /// How often an order lacked it.
    pub refusals: u64,
    /// What those orders asked for.
    pub units: u64,
    /// How many of those could not be sent.
    pub missing_units: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct OrderExportQuery {
    /// From this time, or from the start of this day. With none, from the first.
    #[param(value_type = Option<String>)]
    pub from: Option<Moment>,
    /// Before this time, or to the end of this day. With none, until now.
    #[param(value_type = Option<String>)]
    pub to: Option<Moment>,
    /// Whose days, as an IANA name. The default is UTC.
    pub time_zone: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ExportQuery {
    /// With none, all that the key may see.
    pub warehouse: Vec<WarehouseId>,
    /// The levels as they were at this time, or at the end of this day in UTC.
    #[param(value_type = Option<String>)]
    pub as_of: Option<Moment>,
}
