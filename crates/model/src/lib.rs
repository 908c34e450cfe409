//! The vocabulary of Stockroute: ids, quantities, the network, orders and plans.
//!
//! Nothing here does I/O or reads a clock. Values are parsed into types that cannot be wrong.

mod explanation;
mod invalid;
mod name;
mod network;
mod order;
mod plan;
mod quantity;

pub use explanation::{Candidate, Explanation, LineExplanation, Obstacle, RuledOut};
pub use invalid::Invalid;
pub use name::{Label, SellerId, Service, Sku, Tag, WarehouseId, ZoneId};
pub use network::{Product, Rate, Warehouse, Weekday, ZoneRef};
pub use order::{MAX_ORDER_LINES, Order, OrderLine, SellerScope, Strategy};
pub use plan::{Plan, PlannedLine, PlannedShipment, Shortage};
pub use quantity::{Money, Quantity, Units};
