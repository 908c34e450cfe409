//! What an operator chooses when a node starts.

use std::sync::Arc;

use jiff::SignedDuration;
use stockroute_geography::Gazetteer;
use stockroute_reservation::Redis;

/// With this many, each of up to six primaries is within 13% of an even share, and there is room for more primaries.
const CLUSTER_PARTITIONS: u16 = 32;

pub struct Options {
    pub gazetteer: Arc<Gazetteer>,
    /// The first admin key. It is kept in no store, so changing the setting changes the key.
    pub admin_key: String,
    /// For a new installation. With none, one on a single Redis and 32 on a cluster.
    pub partitions: Option<u16>,
    pub idempotency_window: SignedDuration,
    /// How much journal each partition may hold that the log lacks, and how much of the log the tables may lack.
    pub max_backlog_bytes: u64,
    /// How many new orders may wait for a turn before more are turned away.
    pub max_waiting_orders: usize,
}

pub(crate) fn default_partitions(redis: &Redis) -> u16 {
    if redis.is_cluster() { CLUSTER_PARTITIONS } else { 1 }
}
