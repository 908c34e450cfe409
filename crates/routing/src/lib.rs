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
//!     network.put_warehouse(id.parse()?, slot, from_value(warehouse)?)?;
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
//! let plan = network.plan(&order, &stock, &Options::at("2027-03-01T15:00:00Z".parse()?))?;
//!
//! // Newark is next door, but the kettle leaves Reno anyway, and the mugs ride along.
//! assert!(plan.optimal);
//! assert_eq!(plan.shipments.len(), 1);
//! assert_eq!(plan.shipments[0].warehouse.as_str(), "reno");
//! assert_eq!(plan.shipments[0].delivers_by, Some("2027-03-04".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allocation;
mod availability;
mod budget;
mod calendar;
mod demand;
mod eligibility;
mod explanation;
pub mod limits;
mod network;
mod planning;
mod refusal;
mod released;
mod request;
mod shortage;
mod solver;
mod sourcing;
mod stock;
mod tariff;
mod waiting;

pub use availability::{Survey, Territory};
pub use budget::Budget;
pub use network::{Depot, Network};
pub use refusal::Refusal;
pub use request::Options;
#[doc(hidden)]
pub use stock::Incoming;
pub use stock::{Level, Stock};
