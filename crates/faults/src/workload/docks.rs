//! The staff of the docks: purchase orders that slip, shrink and come in parts, transfers, and changes of state.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use jiff::{Timestamp, ToSpan, tz::Offset};
use rand::RngExt;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{Client, lines};
use crate::{
    catalogue::{CHANNELS, DOCK_KIT, DOCK_SKUS, DOCKS},
    history::{Call, Kind, Units},
};

const STATES: [&str; 3] = ["sellable", "damaged", "quality_control"];

impl Client {
    pub(crate) async fn open_docks(&self) {
        let api = &self.nodes[0];
        for dock in DOCKS {
            let warehouse =
                json!({"address": {"country": "US", "postal_code": "10001"}, "rates": [{"per_shipment": 500}]});
            api.put(&format!("/v1/warehouses/{dock}"), warehouse).until_answered().await.ok();
        }
        let backorders = json!({"lines": [{"sku": DOCK_SKUS[0], "backorder_limit": 6, "backorder_days": 20}]});
        api.request("PATCH", &format!("/v1/warehouses/{}/stock", DOCKS[0]))
            .json(&backorders)
            .until_answered()
            .await
            .ok();
        let components = [0, 1].map(|part| json!({"sku": DOCK_SKUS[part], "quantity": 1}));
        api.post("/v1/products", json!({"products": [{"sku": DOCK_KIT, "components": components}]}))
            .until_answered()
            .await
            .ok();
        for (id, ..) in CHANNELS {
            api.put(&format!("/v1/channels/{id}"), json!({})).until_answered().await.ok();
        }
        // The other node learns of all this within a second.
        sleep(Duration::from_secs(1)).await;
    }

    pub(crate) async fn run_the_docks(mut self) -> Vec<Call> {
        while !self.progress.must_stop.load(Relaxed) {
            self.buy_in().await;
            self.transfer().await;
            self.change_state().await;
        }
        self.calls
    }

    /// One purchase order. If the run ends first, orders are still waiting for it at the audit.
    async fn buy_in(&mut self) {
        let dock = self.any(&DOCKS);
        let path = format!("/v1/warehouses/{dock}/inbounds/{}-{}", self.name, self.keys_used);
        for _ in 0..self.random.random_range(1..=2) {
            let body = json!({"expected_on": day(self.random.random_range(1..20)), "lines": lines(&self.some_of_each(10), "quantity")});
            self.at_dock(Kind::Expect, dock, path.clone(), Units::new(), body).await;
            sleep(Duration::from_millis(self.random.random_range(50..400))).await;
        }
        for _ in 0..self.random.random_range(0..=3) {
            if self.progress.must_stop.load(Relaxed) {
                return;
            }
            let (units, state) = (self.some_of_each(4), if self.one_in(6) { "damaged" } else { "sellable" });
            let body = json!({"lines": lines(&units, "quantity"), "state": state});
            self.at_dock(Kind::Receive, dock, format!("{path}/receive"), units, body).await;
        }
        self.at_dock(Kind::Close, dock, format!("{path}/close"), Units::new(), json!({})).await;
    }

    async fn transfer(&mut self) {
        let first = self.random.random_range(0..DOCKS.len());
        let (from, to) = (DOCKS[first], DOCKS[(first + 1) % DOCKS.len()]);
        let units = Units::from([(self.any(&DOCK_SKUS[1..]).into(), self.random.random_range(1..=4))]);
        let body = json!({"from": from, "to": to, "expected_on": day(2), "lines": lines(&units, "quantity")});
        let made = self.at_dock(Kind::Transfer, from, "/v1/transfers".into(), units.clone(), body).await;
        let Some(id) = made["id"].as_str() else { return };
        let inbound = format!("/v1/warehouses/{to}/inbounds/{id}");
        if !self.one_in(5) {
            let (shipped, body) = self.part_of(&units);
            self.at_dock(Kind::ShipTransfer, from, format!("/v1/transfers/{id}/ship"), shipped.clone(), body).await;
            let (received, body) = self.part_of(&shipped);
            self.at_dock(Kind::Receive, to, format!("{inbound}/receive"), received, body).await;
        }
        match self.random.random_range(0..10) {
            0 => Value::Null,
            1..5 => {
                self.at_dock(Kind::CancelTransfer, from, format!("/v1/transfers/{id}/cancel"), Units::new(), json!({}))
                    .await
            }
            _ => self.at_dock(Kind::Close, to, format!("{inbound}/close"), Units::new(), json!({})).await,
        };
    }

    async fn change_state(&mut self) {
        let (dock, first) = (self.any(&DOCKS), self.random.random_range(0..STATES.len()));
        let units = Units::from([(self.any(&DOCK_SKUS).into(), 1)]);
        let body = json!({"from": STATES[first], "to": STATES[(first + 1) % STATES.len()], "lines": lines(&units, "quantity")});
        self.at_dock(Kind::ChangeState, dock, format!("/v1/warehouses/{dock}/moves"), units, body).await;
    }

    pub(super) async fn at_dock(&mut self, kind: Kind, dock: &str, path: String, units: Units, body: Value) -> Value {
        let mut call = self.call(kind, path, body);
        if kind != Kind::Expect {
            call.body["note"] = json!(call.key);
        }
        self.send(Call { warehouse: Some(dock.into()), units, ..call }).await.1
    }

    fn some_of_each(&mut self, most: i64) -> Units {
        DOCK_SKUS.map(|sku| (sku.into(), self.random.random_range(1..=most))).into()
    }
}

/// The day so many days from now.
pub(super) fn day(days: i64) -> String {
    (Offset::UTC.to_datetime(Timestamp::now()).date() + days.days()).to_string()
}
