//! The installation: two capped nodes, and a platform with stock of its own.

use serde_json::json;
use stockroute_bench::{capped_node, program, usage::peak_megabytes};
use stockroute_testkit::{Api, Node, Postgres, RedisServer};
use tempfile::TempDir;

pub(crate) const SKUS: [&str; 3] = ["MUG", "TEA", "POT"];

pub(crate) struct Market {
    /// The neighbour talks to the first.
    pub(crate) nodes: Vec<Node>,
    _redis: RedisServer,
    _folder: TempDir,
}

impl Market {
    pub(crate) async fn open(cap_mib: u64, postgres: Option<&Postgres>) -> Self {
        let (folder, redis) = (TempDir::new().unwrap(), RedisServer::start(&[]));
        let sqlite = || format!("sqlite://{}", folder.path().join("ledger.db").display());
        let ledger = postgres.map_or_else(sqlite, |server| server.url(&server.create_database()));
        let mut nodes = Vec::new();
        for _ in 0..2 {
            let mut node = capped_node(&program(), cap_mib, folder.path());
            node.set("redis-url", &redis.url());
            node.set("database-url", &ledger);
            node.set("webhook-allow", "127.0.0.0/8");
            node.restart().await;
            nodes.push(node);
        }
        let admin = &nodes[0].api;
        for (id, postal_code) in [("east", "08817"), ("middle", "60601"), ("west", "89502")] {
            admin.warehouse(id, postal_code, 500, &SKUS.map(|sku| (sku, 1_000_000))).await;
        }
        admin.post("/v1/products", json!({"products": SKUS.map(|sku| json!({"sku": sku}))})).await.ok();
        admin.put("/v1/zones/us", json!({"include": [{"country": "US"}]})).await.ok();
        Self { nodes, _redis: redis, _folder: folder }
    }

    pub(crate) fn admin(&self) -> &Api {
        &self.nodes[0].api
    }

    /// The most that either node had resident, or the last words of one that has died.
    pub(crate) fn peak_mib(&mut self) -> Result<u64, String> {
        let peak = |node: &mut Node| match node.process().exit_status() {
            Some(_) => Err(node.log().lines().next_back().unwrap_or_default().to_owned()),
            None => Ok((peak_megabytes(node.process().id()).unwrap() * 1e6) as u64 >> 20),
        };
        self.nodes.iter_mut().map(peak).try_fold(0, |most, peak| Ok(peak?.max(most)))
    }
}
