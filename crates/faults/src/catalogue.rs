//! The shop under test. Its clients together want more than it has, so a unit sold twice would show.

use serde_json::json;
use stockroute_testkit::Api;

/// Each with its ZIP code. Orders go to the same places.
pub(crate) const WAREHOUSES: [(&str, &str); 8] = [
    ("newark", "07102"),
    ("atlanta", "30303"),
    ("chicago", "60601"),
    ("dallas", "75201"),
    ("denver", "80202"),
    ("reno", "89502"),
    ("seattle", "98101"),
    ("miami", "33101"),
];
pub(crate) const SKUS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "X", "Y"];
/// Only these are counted or removed by force, which may leave them short. The rest must add up to the unit.
pub(crate) const COUNTED_SKUS: [&str; 2] = ["X", "Y"];

/// One customer may have only [`CUSTOMER_LIMIT`] of each of these.
pub(crate) const LIMITED_SKUS: [&str; 2] = ["E", "F"];
pub(crate) const CUSTOMER_LIMIT: i64 = 5;

/// A seller, and its one warehouse, which no order uses.
pub(crate) const STALL: &str = "stall";

/// Warehouses with SKUs of their own, whose stock comes by inbounds and transfers, and whose orders wait for it.
pub(crate) const DOCKS: [&str; 3] = ["dock-1", "dock-2", "dock-3"];
/// The first can be backordered at the first dock. Few want the last, so there is some to transfer.
pub(crate) const DOCK_SKUS: [&str; 3] = ["P", "Q", "R"];

/// Of a warehouse, a pool, or the reference of an order.
pub(crate) fn is_of_the_docks(name: &str) -> bool {
    name.starts_with("dock-")
}

/// Only imported orders take from it. They may leave a cell short, so it has more than they will ever need.
pub(crate) const IMPORTED_CELL: (&str, &str) = ("denver", "Z");
pub(crate) const IMPORTED_CELL_UNITS: i64 = 900_000;

/// The cell of a flash sale.
pub(crate) const HOT_CELL: (&str, &str) = ("dallas", "A");

pub(crate) fn daily_capacity(warehouse: &str) -> Option<i64> {
    ["newark", "reno"].contains(&warehouse).then_some(25)
}

pub(crate) async fn open_warehouses(api: &Api) {
    for (id, postal_code) in WAREHOUSES {
        let warehouse = json!({
            "address": {"country": "US", "postal_code": postal_code},
            "rates": [{"per_shipment": 500, "per_km": 0.2}],
            "daily_capacity": daily_capacity(id),
        });
        api.put(&format!("/v1/warehouses/{id}"), warehouse).until_answered().await.ok();
    }
    let products = LIMITED_SKUS.map(|sku| json!({"sku": sku, "customer_limit": CUSTOMER_LIMIT}));
    api.post("/v1/products", json!({"products": products})).until_answered().await.ok();
}
