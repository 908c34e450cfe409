//! A network and its stock, written as the contract's JSON.

use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use serde_json::{Value, from_value, json};
use stockroute_geography::Gazetteer;
use stockroute_model::{Order, Plan, Sku};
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
        self.network.put_warehouse(id.parse().unwrap(), slot, from_value(warehouse).unwrap()).unwrap();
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
        self.network.put_product(from_value(product).unwrap()).unwrap();
        self
    }

    pub(crate) fn plan(&self, fields: Value) -> Result<Plan, Refusal> {
        self.network.plan(&order(fields), &self.stock, &self.options)
    }
}

pub(crate) fn address(north: f64) -> Value {
    json!({"country": "US", "postal_code": "67202", "subdivision": "KS", "lat": 37.0 + north, "lon": -97.0})
}

pub(crate) fn order(fields: Value) -> Order {
    from_value(merged(json!({"destination": address(0.0)}), fields)).unwrap()
}

pub(crate) fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}
