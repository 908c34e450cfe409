//! Real servers for tests, each on a free port of the loopback interface, and a client for the API.
//!
//! A server that cannot be started fails the test. None outlives the test process, however that ends.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

mod api;
mod cluster;
mod feed;
#[cfg(feature = "kafka")]
pub mod kafka;
mod lock;
mod node;
mod pgbouncer;
mod postgres;
mod process;
mod proxy;
mod redis_server;
mod shop;

use std::time::Duration;

use tokio::time::{Instant, sleep};

pub use self::{
    api::{Api, Reply, Request, order},
    cluster::Cluster,
    feed::Feed,
    lock::Lock,
    node::{ADMIN_KEY, Node},
    pgbouncer::PgBouncer,
    postgres::Postgres,
    process::{Process, Signal, free_port},
    proxy::Proxy,
    redis_server::RedisServer,
    shop::Shop,
};

/// Generous, because the machine may be busy. Tests do not measure speed.
pub const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(25);

/// Waits until `check` gives something.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = check().await {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain until {what}");
        sleep(POLL).await;
    }
}

/// As [`eventually`], for code that is not async.
pub(crate) fn wait_until(what: &str, mut check: impl FnMut() -> bool) {
    let began = Instant::now();
    while !check() {
        assert!(began.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
