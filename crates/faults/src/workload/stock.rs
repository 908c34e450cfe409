//! Deliveries, removals and counts.

use std::time::Duration;

use rand::RngExt;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{Client, lines};
use crate::{
    catalogue::{COUNTED_SKUS, IMPORTED_CELL, IMPORTED_CELL_UNITS, SKUS, WAREHOUSES},
    history::{Call, Kind, Units},
};

impl Client {
    pub(crate) async fn fill_shelves(&mut self, units_a_cell: i64) {
        for (warehouse, _) in WAREHOUSES {
            self.adjust(warehouse, SKUS.map(|sku| (sku.into(), units_a_cell)).into(), false).await;
        }
        self.adjust(IMPORTED_CELL.0, [(IMPORTED_CELL.1.into(), IMPORTED_CELL_UNITS)].into(), false).await;
    }

    pub(super) async fn replenish(&mut self) {
        let due: Units = self.owed.clone().into_iter().filter(|(_, units)| *units > 0).collect();
        let warehouse = self.any(&WAREHOUSES).0;
        if !due.is_empty() {
            self.adjust(warehouse, due, false).await;
        }
    }

    /// Two lines, so that a refusal of one must leave the other undone.
    pub(super) async fn remove(&mut self) {
        let (warehouse, force) = (self.any(&WAREHOUSES).0, self.one_in(4));
        let skus: &[&str] = if force { &COUNTED_SKUS } else { &SKUS };
        let units = [(); 2].map(|()| (self.any(skus).to_owned(), -1));
        self.adjust(warehouse, units.into(), force).await;
    }

    pub(super) async fn count(&mut self) {
        let (warehouse, sku) = (self.any(&WAREHOUSES).0, self.any(&COUNTED_SKUS));
        let units = Units::from([(sku.into(), self.random.random_range(0..12))]);
        let mut body = json!({"lines": lines(&units, "on_hand")});
        if self.one_in(2) {
            body["counted_at"] = json!("now");
            if self.is_upgraded() {
                body["basis"] = json!(self.any(&["on_hand", "available"]));
            }
        } else {
            let read = self.nodes[self.random.random_range(0..2)].get(&format!("/v1/warehouses/{warehouse}/stock"));
            let read = timeout(Duration::from_secs(1), read.query(&[("sku", sku)]).try_send()).await;
            let Some(on_hand) = read.ok().and_then(|reply| reply.ok()?.body["items"][0]["on_hand"].as_i64()) else {
                return;
            };
            body["lines"][0]["expected_on_hand"] = json!(on_hand);
        }
        self.change(Kind::Count, warehouse, "counts", units, body).await;
    }

    pub(super) async fn adjust(&mut self, warehouse: &str, units: Units, force: bool) {
        let body = json!({"lines": lines(&units, "delta"), "force": force});
        let call = self.change(Kind::Adjust, warehouse, "adjustments", units, body).await;
        self.owe(&call.units, -i64::from(call.is_done()));
    }

    async fn change(&mut self, kind: Kind, warehouse: &str, route: &str, units: Units, body: Value) -> Call {
        let mut call = self.call(kind, format!("/v1/warehouses/{warehouse}/{route}"), body);
        call.body["note"] = json!(call.key);
        self.send(Call { warehouse: Some(warehouse.into()), units, ..call }).await.0
    }
}
