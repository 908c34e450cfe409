//! API keys and what they stand for.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Label, SellerId, WarehouseId};

named_enum! {
    Role {
        /// Everything.
        Admin = "admin",
        /// Plans, reservations and availability.
        Checkout = "checkout",
        /// Its own warehouses and products, with their stock, history and shipments.
        Seller = "seller",
        /// The stock, history and shipments of the warehouses that the key lists.
        Warehouse = "warehouse",
        /// Reads availability, zones, warehouses, stock, history and shipments.
        Logistics = "logistics",
        /// Reads availability totals.
        Storefront = "storefront",
    }
}

/// A key without its secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    pub id: Uuid,
    pub name: Label,
    pub role: Role,
    pub seller: Option<SellerId>,
    pub warehouses: Vec<WarehouseId>,
    /// Requests a second on each node. With none, unlimited.
    pub rate_limit: Option<u32>,
    pub created_at: Timestamp,
    /// The SHA-256 of the secret, in hex.
    pub digest: String,
}
