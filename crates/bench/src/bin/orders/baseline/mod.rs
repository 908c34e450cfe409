//! What the product is measured against. Each is a process of its own, on the product's runtime, HTTP server and
//! allocator, that takes the product's requests. None checks a key, routes or remembers an idempotency key.

mod row_lock;
mod scripts;

use anyhow::Result;
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
    serve::ListenerExt,
};
use serde::{Deserialize, Serialize};
use stockroute_bench::{
    load::{Cart, Generator},
    stand::{self, Processes, Stand},
};
use stockroute_testkit::{Postgres, Process, RedisServer, eventually, free_port};
use tokio::net::{TcpListener, TcpStream};
use uuid::Uuid;

const TTL_SECONDS: u32 = 900;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    BareScript,
    RowLock,
    Floor,
}

/// What a baseline's process is told.
#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    kind: Kind,
    port: u16,
    store_url: String,
    skus: usize,
    connections: u16,
}

pub(crate) struct Baseline {
    _server: Process,
    setup: Setup,
    store: Store,
    cart: Cart,
    processes: Processes,
}

enum Store {
    Redis(RedisServer),
    Postgres(Postgres),
}

#[derive(Deserialize)]
struct Order {
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    sku: String,
    quantity: i32,
}

#[derive(Serialize)]
struct Answer {
    id: Uuid,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::BareScript => "bare script",
            Self::RowLock => "row lock",
            Self::Floor => "floor",
        }
    }
}

impl Baseline {
    pub(crate) async fn start(kind: Kind, skus: usize, connections: u16, cart: Cart) -> Self {
        let mut store = match kind {
            Kind::RowLock => Store::Postgres(stand::postgres()),
            Kind::BareScript | Kind::Floor => Store::Redis(stand::redis()),
        };
        let (store_url, redis, postgres) = match &mut store {
            Store::Redis(server) => (server.url(), vec![server.process().id()], None),
            Store::Postgres(server) => (server.url("postgres"), Vec::new(), Some(server.process().id())),
        };
        let setup = Setup { kind, port: free_port(), store_url, skus, connections };
        let mut command = Process::command(std::env::current_exe().unwrap());
        let mut server = Process::spawn(command.arg("--serve").arg(serde_json::to_string(&setup).unwrap()));
        eventually("the baseline listens", async || {
            assert!(server.exit_status().is_none(), "the {} has stopped", kind.name());
            TcpStream::connect(("127.0.0.1", setup.port)).await.ok()
        })
        .await;
        Self { processes: Processes { nodes: vec![server.id()], redis, postgres }, _server: server, setup, store, cart }
    }
}

impl Stand for Baseline {
    async fn connect(&self, connections: usize) -> Generator {
        Generator::connect(&[self.setup.port], "unchecked", connections).await
    }

    fn processes(&self) -> &Processes {
        &self.processes
    }

    /// An order counts as soon as it is answered.
    async fn settle(&self) {}

    fn recorded(&self) -> [u64; 2] {
        match (&self.store, self.setup.kind) {
            (Store::Postgres(server), _) => stand::two_counts(
                &server.sql("postgres", "SELECT count(*), count(*) FILTER (WHERE is_sold) FROM reservations"),
            ),
            (Store::Redis(server), Kind::Floor) => [server.run("XLEN journal"), 0],
            // It keeps a key for each line.
            (Store::Redis(server), _) => {
                [(server.run::<u64>("DBSIZE") - self.setup.skus as u64) / self.cart.lines(), 0]
            }
        }
    }
}

/// Stocks the store, and then listens.
pub(crate) async fn serve(setup: Setup) -> Result<()> {
    let router = match setup.kind {
        Kind::RowLock => row_lock::router(&setup).await?,
        Kind::BareScript | Kind::Floor => scripts::router(&setup).await?,
    };
    let listener = TcpListener::bind(("127.0.0.1", setup.port)).await?;
    Ok(axum::serve(listener.tap_io(|connection| drop(connection.set_nodelay(true))), router).await?)
}

/// `outcome` says whether the store did what was asked.
fn answer(id: Uuid, success: StatusCode, outcome: Result<bool, impl ToString>) -> Response {
    match outcome {
        Ok(true) => (success, Json(Answer { id })).into_response(),
        Ok(false) => (StatusCode::CONFLICT, "refused").into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
