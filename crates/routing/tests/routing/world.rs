//! A network and its stock, written as the contract's JSON.

use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use stockroute_geography::Gazetteer;
use stockroute_model::{Plan, PlannedLine, Sku, v2};
use stockroute_routing::{Level, Network, Options, Refusal, Stock};

pub(crate) struct World {
    pub network: Network,
    pub stock: Stock,
    pub options: Options,
}

impl World {
    /// Empty, at noon UTC on Monday 1 March 2027.
    pub(crate) fn new() -> Self {
        static GAZETTEER: LazyLock<Arc<Gazetteer>> = LazyLock::new(|| Gazetteer::builtin().into());
        let now: Timestamp = "2027-03-01T12:00:00Z".parse().unwrap();
        Self { network: Network::new(Arc::clone(&GAZETTEER)), stock: Stock::new(), options: Options::at(now) }
    }

    /// Adds a warehouse in the next slot, `north` degrees from the usual destination unless `fields` has an address.
    pub(crate) fn warehouse(mut self, id: &str, north: f64, fields: Value, stock: &[(&str, u32)]) -> Self {
        let slot = self.network.warehouses().count() as u32;
        let warehouse = merged(json!({"address": address(north)}), fields);
        self.network.set_warehouse(id.parse().unwrap(), slot, from_value(warehouse).unwrap()).unwrap();
        for &(sku, available) in stock {
            self.add_level(sku, Level { slot, available, unit_cost: 0 });
        }
        self
    }

    pub(crate) fn add_level(&mut self, sku: &str, level: Level) {
        let sku: Sku = sku.parse().unwrap();
        let levels = [self.stock.levels(&sku), &[level]].concat();
        self.stock.insert(sku, levels);
    }

    pub(crate) fn product(mut self, product: Value) -> Self {
        self.network.set_product(from_value(product).unwrap()).unwrap();
        self
    }

    /// Each row is an order's fields and the [`summary`] of its answer.
    #[track_caller]
    pub(crate) fn check(&self, rows: &[(Value, &str)]) {
        for (fields, expected) in rows {
            assert_eq!(summary(self.plan(fields.clone())), *expected, "{fields}");
        }
    }

    pub(crate) fn plan(&self, fields: Value) -> Result<Plan, Refusal> {
        self.network.plan(&order(fields), &self.stock, &self.options)
    }

    /// With carriers, pickup and kits.
    pub(crate) fn best_plan(&self, fields: Value) -> Result<v2::Plan, Refusal> {
        self.network.best_plan(&self.order(fields), &self.stock, &self.options)
    }

    /// With the components that its kits have now.
    pub(crate) fn order(&self, fields: Value) -> v2::Order {
        let mut order: v2::Order = order(fields);
        self.network.resolve_kits(&mut order.lines);
        order
    }

    pub(crate) fn card(mut self, id: &str, card: Value) -> Self {
        self.network.put_card(id.parse().unwrap(), from_value(card).unwrap()).unwrap();
        self
    }

    pub(crate) fn carrier(mut self, id: &str, carrier: Value) -> Self {
        self.network.put_carrier(id.parse().unwrap(), from_value(carrier).unwrap()).unwrap();
        self
    }
}

pub(crate) fn address(north: f64) -> Value {
    json!({"country": "US", "postal_code": "67202", "subdivision": "KS", "lat": 37.0 + north, "lon": -97.0})
}

pub(crate) fn order<T: DeserializeOwned>(fields: Value) -> T {
    from_value(merged(json!({"destination": address(0.0)}), fields)).unwrap()
}

pub(crate) fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// A warehouse's fields for one rate with this fixed cost.
pub(crate) fn flat(per_shipment: u32) -> Value {
    json!({"rates": [{"per_shipment": per_shipment}]})
}

pub(crate) fn line(sku: &str, quantity: u32) -> Value {
    json!({"sku": sku, "quantity": quantity})
}

/// An answer in a few words: `near A×2 B×1; far A×1; unfilled B×3`, or the refusal.
pub(crate) fn summary(answer: Result<Plan, Refusal>) -> String {
    let list = |name: &str, lines: &[PlannedLine]| {
        lines.iter().fold(name.to_owned(), |text, line| format!("{text} {}×{}", line.sku, line.quantity))
    };
    let parts: Vec<String> = match answer {
        Ok(plan) => {
            assert!(plan.optimal);
            let shipments = plan.shipments.iter().map(|shipment| list(shipment.warehouse.as_str(), &shipment.lines));
            shipments.chain((!plan.unfilled.is_empty()).then(|| list("unfilled", &plan.unfilled))).collect()
        }
        Err(Refusal::InsufficientStock(shortages)) => shortages
            .iter()
            .map(|short| format!("short {} {}/{}", short.sku, short.available, short.requested))
            .collect(),
        Err(Refusal::NoPlan { constraint, detail }) => {
            assert!(detail.contains(constraint), "{detail}");
            vec![format!("no plan: {constraint}")]
        }
        Err(Refusal::Unserviceable { detail }) => vec![format!("unserviceable: {detail}")],
        Err(other) => vec![other.to_string()],
    };
    parts.join("; ")
}
