//! Finds the provably best shipments for an order.
//!
//! Put zones, warehouses and products in a [`Network`], give it an order and the [`Stock`] of the order's SKUs, and it
//! answers a plan or a [`Refusal`] that names the cause. Nothing here does I/O or reads a clock, and the same order on the
//! same stock gives the same plan.
//!
//! ```
//! use serde_json::{from_value, json};
//! use stockroute_geography::Gazetteer;
//! use stockroute_routing::{Level, Network, Options, Stock};
//!
//! let mut network = Network::new(Gazetteer::builtin().into());
//! for (slot, (id, postal_code)) in (0..).zip([("newark", "07102"), ("reno", "89502")]) {
//!     let warehouse = json!({
//!         "address": {"country": "US", "postal_code": postal_code},
//!         "rates": [{"per_shipment": 800, "per_km": 0.1, "per_unit": 40, "transit_days": 3}],
//!     });
//!     network.set_warehouse(id.parse()?, slot, from_value(warehouse)?)?;
//! }
//!
//! let level = |slot, available| Level { slot, available, unit_cost: 0 };
//! let mut stock = Stock::new();
//! stock.insert("MUG".parse()?, vec![level(0, 5), level(1, 5)]);
//! stock.insert("KETTLE".parse()?, vec![level(1, 1)]);
//!
//! let order = from_value(json!({
//!     "destination": {"country": "US", "postal_code": "10001"},
//!     "lines": [{"sku": "MUG", "quantity": 2}, {"sku": "KETTLE", "quantity": 1}],
//! }))?;
//! let plan = network.best_plan(&order, &stock, &Options::at("2027-03-01T15:00:00Z".parse()?))?;
//!
//! // Newark is next door, but the kettle leaves Reno anyway, and the mugs ride along.
//! assert!(plan.optimal);
//! assert_eq!(plan.shipments.len(), 1);
//! assert_eq!(plan.shipments[0].warehouse.as_str(), "reno");
//! assert_eq!(plan.shipments[0].delivers_by, Some("2027-03-04".parse()?));
//!
//! // With a carrier's rate card, the price goes by the parcel's weight.
//! let card = json!({"unit": "lb", "breaks": [1, 2, 3], "prices": {"8": [1020, 1105, 1150]}});
//! network.put_card("ground".parse()?, from_value(card)?)?;
//! network.set_product(from_value(json!({"sku": "KETTLE", "weight_kg": 0.9}))?)?;
//! let rates = json!([{"carrier": "acme", "card": "ground", "card_zone": "8"}]);
//! let reno = json!({"address": {"country": "US", "postal_code": "89502"}, "rates": rates});
//! network.set_warehouse("reno".parse()?, 1, from_value(reno)?)?;
//! let plan = network.best_plan(&order, &stock, &Options::at("2027-03-01T15:00:00Z".parse()?))?;
//! assert_eq!((plan.cost, plan.shipments[0].billable_weight), (1105, Some(1.98)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Orders, plans, warehouses and products are those of [`stockroute_model::v2`]. For a product page there are
//! [`Network::promises`] and [`Network::stores`].
//!
//! If products may be kits, pass an order's lines through [`Network::resolve_kits`] first, and give the stock of
//! [`Order::skus`](stockroute_model::v2::Order::skus).

mod allocation;
mod availability;
mod budget;
mod calendar;
mod carriers;
mod catalogue;
mod customer_limits;
mod days;
mod demand;
mod eligibility;
mod explanation;
mod kits;
mod lane;
pub mod limits;
mod network;
mod opening;
mod pickup;
mod planning;
mod promises;
mod quote;
mod refusal;
mod released;
mod request;
mod shortage;
mod solver;
mod sourcing;
mod stock;
mod tariff;
mod waiting;
mod write_up;

pub use availability::{Survey, Territory};
pub use budget::Budget;
pub use network::{Depot, Network};
pub use pickup::Store;
pub use promises::Promise;
pub use refusal::Refusal;
pub use request::Options;
#[doc(hidden)]
pub use stock::Incoming;
pub use stock::{Level, Stock};
