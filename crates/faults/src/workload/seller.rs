//! A seller who keeps making and deleting cells, and an admin who keeps suspending it.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use serde_json::{Value, json};
use stockroute_testkit::{PATIENCE, Reply};
use tokio::time::{Instant, sleep};

use super::Client;
use crate::{catalogue::STALL, history::SellersLog};

const SKUS: [&str; 3] = ["S1", "S2", "S3"];
/// Its quota, which is less than it would like.
const MOST_CELLS: usize = 2;

impl Client {
    /// It does one thing at a time, so it knows what each must do.
    pub(crate) async fn keep_a_stall(mut self) -> SellersLog {
        let mut log = SellersLog::default();
        let admin = self.nodes[0].key.clone();
        let warehouse = json!({"seller": STALL, "address": {"country": "US", "postal_code": "10001"}, "rates": [{}]});
        self.insist(&mut log, &admin, "PUT", "/v1/warehouses/stall", warehouse, &[200, 201]).await;
        let key = json!({"name": STALL, "role": "seller", "seller": STALL});
        let Some(made) = self.insist(&mut log, &admin, "POST", "/v1/keys", key, &[201]).await else { return log };
        let seller = made.body["key"].as_str().unwrap_or_default();
        self.set_terms(&mut log, &admin, json!({"quotas": {"cells": MOST_CELLS}})).await;

        while !self.progress.must_stop.load(Relaxed) && log.wrong.is_empty() {
            if self.one_in(20) {
                self.set_terms(&mut log, &admin, json!({"suspended": true})).await;
                self.insist(&mut log, seller, "GET", "/v1/whoami", Value::Null, &[403]).await;
                self.set_terms(&mut log, &admin, json!({"suspended": false})).await;
            }
            let sku = self.any(&SKUS);
            match log.cells.get(sku).copied() {
                Some((0, _)) => {
                    self.insist(
                        &mut log,
                        seller,
                        "POST",
                        "/v1/warehouses/stall/deletions",
                        json!({"skus": [sku]}),
                        &[200],
                    )
                    .await;
                    log.cells.remove(sku);
                    log.movements.push((sku.into(), 0, 0));
                }
                cell => {
                    // Versions go on across a deletion.
                    let earlier = log.movements.iter().filter(|(other, ..)| other == sku);
                    let version = earlier.map(|(.., version)| *version).max().unwrap_or(0);
                    let units = cell.map_or(0, |(units, _)| units);
                    let delta = if units > 0 { -units } else { 3 };
                    let is_over = cell.is_none() && log.cells.len() == MOST_CELLS;
                    let body = json!({"lines": [{"sku": sku, "delta": delta}]});
                    self.insist(
                        &mut log,
                        seller,
                        "POST",
                        "/v1/warehouses/stall/adjustments",
                        body,
                        &[if is_over { 409 } else { 200 }],
                    )
                    .await;
                    if !is_over {
                        log.cells.insert(sku.into(), (units + delta, version + 1));
                        log.movements.push((sku.into(), delta, version + 1));
                    }
                }
            }
            sleep(Duration::from_millis(50)).await;
        }
        log
    }

    async fn set_terms(&mut self, log: &mut SellersLog, admin: &str, terms: Value) {
        self.insist(log, admin, "PATCH", "/v1/sellers/stall", terms, &[200]).await;
    }

    /// Repeats a request with one idempotency key until it is answered. It keeps to one node, as another may be a second
    /// behind on the settings.
    async fn insist(
        &mut self,
        log: &mut SellersLog,
        key: &str,
        method: &str,
        path: &str,
        body: Value,
        expected: &[u16],
    ) -> Option<Reply> {
        self.keys_used += 1;
        let request =
            self.nodes[0].with_key(key).request(method, path).json(&body).key(&format!("stall-{}", self.keys_used));
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match tokio::time::timeout(Duration::from_secs(15), request.try_send()).await {
                Ok(Ok(reply)) if expected.contains(&reply.status) => return Some(reply),
                Ok(Ok(reply)) if reply.status != 503 && reply.body["code"] != "in_progress" => {
                    log.wrong.push(format!("{method} {path} {body} got {} {}", reply.status, reply.text));
                    return None;
                }
                _ => sleep(Duration::from_millis(100)).await,
            }
        }
        log.wrong.push(format!("{method} {path} was never answered"));
        None
    }
}
