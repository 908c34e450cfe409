//! A flash sale, and the operator who spreads and gathers cells.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use rand::RngExt;
use serde_json::json;
use tokio::time::{sleep, timeout};

use super::{Client, lines};
use crate::{
    catalogue::{COUNTED_SKUS, HOT_CELL, SKUS, WAREHOUSES},
    history::{Call, Kind, Units},
};

impl Client {
    pub(crate) async fn stock_hot_cell(&mut self, units: u32) {
        self.adjust(HOT_CELL.0, [(HOT_CELL.1.into(), units.into())].into(), false).await;
        self.nodes[0].put(&spread_path(HOT_CELL), json!({})).until_answered().await.ok();
    }

    /// Only a share of the holds is paid for, so that the sale lasts through many faults.
    pub(crate) async fn rush(mut self, paid_share: f64) -> Vec<Call> {
        while !self.progress.must_stop.load(Relaxed) {
            let units = Units::from([(HOT_CELL.1.into(), 1)]);
            let destination = json!({"country": "US", "postal_code": self.any(&WAREHOUSES).1});
            let body = json!({"destination": destination, "lines": lines(&units, "quantity"), "ttl_seconds": 4});
            let mut hold = self.call(Kind::Hold, "/v1/reservations".into(), body);
            hold.body["reference"] = json!(hold.key);
            let (hold, _) = self.send(Call { reference: Some(hold.key.clone()), units, ..hold }).await;
            self.progress.attempts.fetch_add(1, Relaxed);

            if let Some(order) = hold.order() {
                let (kind, step) = if self.random.random_bool(paid_share) {
                    (Kind::Confirm, "confirm")
                } else {
                    (Kind::Release, "release")
                };
                let call = self.call(kind, format!("/v1/reservations/{}/{step}", order.id), json!({}));
                self.send(Call { reference: hold.reference.clone(), ..call }).await;
            }
        }
        self.calls
    }

    /// Nobody may be able to tell, so none of this is recorded. A count can leave a shard's holds short, as it can a
    /// cell's, but a moment later than the auditor allows; so counted cells are left alone.
    pub(crate) async fn operate(mut self, is_flash_sale: bool) -> Vec<Call> {
        let skus: Vec<_> = SKUS.into_iter().filter(|sku| !COUNTED_SKUS.contains(sku)).collect();
        while !self.progress.must_stop.load(Relaxed) {
            sleep(Duration::from_millis(self.random.random_range(200..1_500))).await;
            let path = spread_path(if is_flash_sale { HOT_CELL } else { (self.any(&WAREHOUSES).0, self.any(&skus)) });
            let node = self.nodes[self.random.random_range(0..2)].clone();
            let request = match self.one_in(4) {
                true => node.request("DELETE", &path),
                false => node.put(&path, json!({"shards": self.any(&[None, Some(2), Some(5)])})),
            };
            let _ = timeout(Duration::from_secs(15), request.try_send()).await;
        }
        self.calls
    }
}

fn spread_path((warehouse, sku): (&str, &str)) -> String {
    format!("/v1/warehouses/{warehouse}/stock/{sku}/spread")
}
