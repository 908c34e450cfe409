//! The shop under test. Its clients together want more than it has, so a unit sold twice would show.

use serde_json::{Value, json};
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

/// One each of the first two of those, either of which it may wait for.
pub(crate) const DOCK_KIT: &str = "PQ";

/// The docks that also sell furniture, in kits and through channels.
pub(crate) const SHOWROOMS: [&str; 2] = [DOCKS[0], DOCKS[1]];
/// Each showroom's stock.
pub(crate) const PARTS: [(&str, i64); 3] = [(SHARED_PART, 56), ("TOP", 10), ("SEAT", 10)];
/// It is in both kits, and is sold alone too.
pub(crate) const SHARED_PART: &str = "LEG";
/// Each with its other part.
pub(crate) const KITS: [(&str, &str); 2] = [("TABLE", "TOP"), ("STOOL", "SEAT")];
/// Each with its protected units and its cap, of the shared part in each showroom.
pub(crate) const CHANNELS: [(&str, Option<i64>, Option<i64>); 3] =
    [("shop", Some(16), None), ("market", None, Some(14)), ("outlet", Some(8), Some(12))];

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

/// These go over to two carriers with a rate card each.
pub(crate) const WITH_CARRIERS: [&str; 4] = ["atlanta", "chicago", "reno", "seattle"];
/// Each with its cost for a shipment, its breaks in kilograms, and their prices.
pub(crate) const CARRIERS: [(&str, i64, [i64; 2], [i64; 2]); 2] =
    [("post", 200, [1, 3], [300, 500]), ("freight", 400, [5, 10], [450, 600])];
/// Every warehouse offers pickup. At this one a pickup is overdue as soon as it is ready.
pub(crate) const IMPATIENT_STORE: &str = "miami";

/// That of an imported SKU is none.
pub(crate) fn weight_kg(sku: &str) -> i64 {
    SKUS.iter().position(|known| *known == sku).map_or(0, |place| 1 + place as i64 % 2)
}

/// In the terms of the first release.
pub(crate) async fn open_warehouses(api: &Api) {
    for (id, postal_code) in WAREHOUSES {
        api.put(&format!("/v1/warehouses/{id}"), warehouse(id, postal_code)).until_answered().await.ok();
    }
    let product = |sku| {
        let limit = LIMITED_SKUS.contains(&sku).then_some(CUSTOMER_LIMIT);
        json!({"sku": sku, "customer_limit": limit, "weight_kg": weight_kg(sku)})
    };
    api.post("/v1/products", json!({"products": SKUS.map(product)})).until_answered().await.ok();
}

pub(crate) async fn add_carriers_and_pickup(api: &Api) {
    for (id, _, breaks, prices) in CARRIERS {
        let card = json!({"unit": "kg", "breaks": breaks, "prices": {"1": prices}});
        api.put(&format!("/v1/rate-cards/{id}"), card).until_answered().await.ok();
    }
    let rates =
        CARRIERS.map(|(id, fixed, ..)| json!({"carrier": id, "card": id, "card_zone": "1", "per_shipment": fixed}));
    for (id, postal_code) in WAREHOUSES {
        let mut warehouse = warehouse(id, postal_code);
        warehouse["pickup"] = json!({"ready_in_hours": 0, "keep_days": if id == IMPATIENT_STORE { 0 } else { 7 }});
        if WITH_CARRIERS.contains(&id) {
            warehouse["rates"] = json!(rates);
        }
        api.put(&format!("/v1/warehouses/{id}"), warehouse).until_answered().await.ok();
    }
}

fn warehouse(id: &str, postal_code: &str) -> Value {
    json!({
        "address": {"country": "US", "postal_code": postal_code},
        "rates": [{"per_shipment": 500, "per_km": 0.2}],
        "daily_capacity": daily_capacity(id),
    })
}
