//! The baseline on PostgreSQL. A transaction is one prepared call, so no lock is held across a round trip.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::Result;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    response::Response,
    routing::post,
};
use parking_lot::Mutex;
use sqlx::{Connection, PgConnection, Postgres, postgres::PgArguments, query::QueryScalar};
use stockroute_bench::catalogue::UNITS;
use tokio::sync::Semaphore;
use uuid::Uuid;

use super::{Order, Setup, TTL_SECONDS, answer};

/// Without the pings of sqlx's own pool, which would triple the round trips.
struct Pool {
    idle: Mutex<Vec<PgConnection>>,
    turns: Semaphore,
}

pub(super) async fn router(setup: &Setup) -> Result<Router> {
    let mut first = PgConnection::connect(&setup.store_url).await?;
    sqlx::raw_sql(include_str!("row_lock.sql")).execute(&mut first).await?;
    let stock = sqlx::query("INSERT INTO stock SELECT 'SKU-' || n, $1, 0, 0 FROM generate_series(0, $2 - 1) AS n");
    stock.bind(UNITS as i32).bind(setup.skus as i32).execute(&mut first).await?;
    sqlx::raw_sql("VACUUM ANALYZE stock").execute(&mut first).await?;

    let mut idle = Vec::new();
    for _ in 0..setup.connections {
        idle.push(PgConnection::connect(&setup.store_url).await?);
    }
    let pool = Arc::new(Pool { turns: Semaphore::new(idle.len()), idle: idle.into() });
    let router = Router::new().route("/v1/reservations", post(hold));
    Ok(router.route("/v1/reservations/{id}/confirm", post(confirm)).with_state(pool))
}

async fn hold(State(pool): State<Arc<Pool>>, Json(mut order): Json<Order>) -> Response {
    // Locks are taken in one order, so that no two transactions wait for each other.
    order.lines.sort_unstable_by(|one, other| one.sku.cmp(&other.sku));
    let (skus, quantities): (Vec<_>, Vec<_>) = order.lines.into_iter().map(|line| (line.sku, line.quantity)).unzip();
    // Ids that grow with time keep the index's inserts on its last page.
    let id =
        Uuid::from_u64_pair(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos() as u64, rand::random());
    let call = sqlx::query_scalar("SELECT hold($1, $2, $3, $4)").bind(id).bind(skus).bind(quantities);
    answer(id, StatusCode::CREATED, pool.run(call.bind(TTL_SECONDS as i32)).await)
}

async fn confirm(State(pool): State<Arc<Pool>>, Path(id): Path<Uuid>) -> Response {
    answer(id, StatusCode::OK, pool.run(sqlx::query_scalar("SELECT confirm($1)").bind(id)).await)
}

impl Pool {
    async fn run(&self, call: QueryScalar<'_, Postgres, bool, PgArguments>) -> sqlx::Result<bool> {
        let _turn = self.turns.acquire().await;
        let mut connection = self.idle.lock().pop().expect("there is a connection for each turn");
        // `fetch_one` may return with the row, which PostgreSQL can send before it has committed.
        let rows = call.fetch_all(&mut connection).await;
        self.idle.lock().push(connection);
        Ok(rows? == [true])
    }
}
