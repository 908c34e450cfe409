use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use stockroute_model::{SellerScope, Service, Sku, ZoneId};
use utoipa::IntoParams;

use crate::{Cursor, Limit, current};

/// The region is a `country`, which `subdivision` or `postal_code` narrow, or a `zone`. With none, everywhere.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct AvailabilityQuery {
    /// At most 1,000. With none, every SKU that the seller's active warehouses have a cell for.
    pub sku: Vec<Sku>,
    #[param(value_type = Option<String>)]
    pub country: Option<Country>,
    pub subdivision: Option<String>,
    pub postal_code: Option<String>,
    pub zone: Option<ZoneId>,
    /// With none, `standard`.
    pub service: Option<Service>,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller.
    #[serde(skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    pub after: Option<Cursor>,
    /// With none, all the SKUs that are named, or else 100.
    pub limit: Option<Limit>,
}

impl From<AvailabilityQuery> for current::AvailabilityQuery {
    fn from(query: AvailabilityQuery) -> Self {
        let AvailabilityQuery { sku, country, subdivision, postal_code, zone, service, seller, after, limit } = query;
        Self {
            sku,
            country,
            subdivision,
            postal_code,
            zone,
            service,
            seller,
            wait_until: None,
            channel: None,
            after,
            limit,
        }
    }
}
