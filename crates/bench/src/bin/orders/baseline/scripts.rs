//! The two baselines on Redis. All requests share one connection, so that their calls share reads, writes and flushes.

use std::sync::Arc;

use anyhow::Result;
use axum::{Json, Router, extract::State, http::StatusCode, response::Response, routing::post};
use redis::{AsyncConnectionConfig, Client, aio::MultiplexedConnection};
use stockroute_bench::catalogue::UNITS;
use uuid::Uuid;

use super::{Kind, Order, Setup, TTL_SECONDS, answer};

/// KEYS: a counter, a hold. ARGV: units, seconds.
const BARE: &str = "
if (tonumber(redis.call('GET', KEYS[1])) or 0) < tonumber(ARGV[1]) then return 0 end
redis.call('DECRBY', KEYS[1], ARGV[1])
redis.call('SET', KEYS[2], ARGV[1], 'EX', ARGV[2])
return 1";

/// KEYS: the counters, the journal. ARGV: the units for each counter, the order's id.
const FLOOR: &str = "
local last = #KEYS
local levels, entry = redis.call('MGET', unpack(KEYS, 1, last - 1)), { 'id', ARGV[last] }
for line = 1, last - 1 do
  if (tonumber(levels[line]) or 0) < tonumber(ARGV[line]) then return 0 end
end
for line = 1, last - 1 do
  redis.call('DECRBY', KEYS[line], ARGV[line])
  entry[2 * line + 1], entry[2 * line + 2] = KEYS[line], ARGV[line]
end
redis.call('XADD', KEYS[last], '*', unpack(entry))
return 1";

#[derive(Clone)]
struct Script {
    connection: MultiplexedConnection,
    hash: Arc<str>,
}

pub(super) async fn router(setup: &Setup) -> Result<Router> {
    let patient = AsyncConnectionConfig::new().set_response_timeout(None);
    let mut connection =
        Client::open(&*setup.store_url)?.get_multiplexed_async_connection_with_config(&patient).await?;
    let counters: Vec<_> = (0..setup.skus).map(|sku| (format!("SKU-{sku}"), UNITS)).collect();
    redis::cmd("MSET").arg(counters).exec_async(&mut connection).await?;
    let (source, route) = if setup.kind == Kind::Floor { (FLOOR, post(floor)) } else { (BARE, post(bare)) };
    let hash: String = redis::cmd("SCRIPT").arg("LOAD").arg(source).query_async(&mut connection).await?;
    Ok(Router::new().route("/v1/reservations", route).with_state(Script { connection, hash: hash.into() }))
}

/// A call for each line, all in one round trip. A line that fails leaves the others held.
async fn bare(State(mut script): State<Script>, Json(order): Json<Order>) -> Response {
    let (id, mut calls) = (new_id(), redis::Pipeline::with_capacity(order.lines.len()));
    for line in &order.lines {
        let keys = (&line.sku, format!("{id}:{}", line.sku));
        calls.cmd("EVALSHA").arg(&*script.hash).arg(2).arg(keys).arg(line.quantity).arg(TTL_SECONDS);
    }
    let held = calls.query_async::<Vec<bool>>(&mut script.connection).await;
    answer(id, StatusCode::CREATED, held.map(|lines| !lines.contains(&false)))
}

async fn floor(State(mut script): State<Script>, Json(order): Json<Order>) -> Response {
    let (id, mut call) = (new_id(), redis::cmd("EVALSHA"));
    call.arg(&*script.hash).arg(order.lines.len() + 1);
    order.lines.iter().fold(&mut call, |call, line| call.arg(&line.sku)).arg("journal");
    order.lines.iter().fold(&mut call, |call, line| call.arg(line.quantity)).arg(&id.as_bytes()[..]);
    answer(id, StatusCode::CREATED, call.query_async(&mut script.connection).await)
}

/// `Uuid::new_v4` would make a system call.
fn new_id() -> Uuid {
    Uuid::from_u128(rand::random())
}
