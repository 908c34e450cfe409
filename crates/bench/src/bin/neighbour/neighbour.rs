//! The ways in which one key can be a nuisance, and a tally of what it was answered.

use std::{collections::BTreeMap, future::pending, sync::Arc, time::Duration};

use futures_util::future::join_all;
use parking_lot::Mutex;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request};
use tokio::{
    io::AsyncWriteExt,
    net::TcpSocket,
    time::{Instant, sleep_until},
};

/// A seller's default `rate_limit`.
const REQUESTS_A_SECOND: u32 = 500;
/// What any key may be told when it asks too much.
const TURNED_AWAY: [u16; 2] = [429, 503];

/// A seller, `hog`, with one warehouse, `sty`.
#[derive(Clone)]
pub(crate) struct Neighbour {
    pub(crate) admin: Api,
    pub(crate) seller: Api,
    statuses: Arc<Mutex<BTreeMap<u16, u64>>>,
}

pub(crate) fn warehouse(rates: impl IntoIterator<Item = Value>) -> Value {
    json!({"address": {"country": "US", "postal_code": "66101"}, "rates": Vec::from_iter(rates)})
}

impl Neighbour {
    pub(crate) async fn of(admin: &Api) -> Self {
        let seller = admin.as_role(json!({"role": "seller", "seller": "hog"})).await;
        seller.put("/v1/warehouses/sty", warehouse([json!({})])).await.ok();
        Self { admin: admin.clone(), seller, statuses: Arc::default() }
    }

    /// Gives `sty` the SKUs `S0` and on, with the admin's key.
    pub(crate) async fn stock(&self, cells: usize) {
        import(&self.admin, cells).patience(Duration::from_secs(300)).await.ok();
    }

    pub(crate) async fn send(&self, request: &Request) {
        // A node may hang up on a body that it has refused.
        if let Ok(status) = request.status().await {
            self.note(status);
        }
    }

    pub(crate) fn note(&self, status: u16) {
        *self.statuses.lock().entry(status).or_default() += 1;
    }

    /// Sends on so many connections for ever, at the key's rate, and heeds no `Retry-After`.
    pub(crate) async fn flood(&self, connections: u32, request: impl Fn(u32) -> Arc<Request>) {
        self.repeat(connections, Duration::from_secs(1) * connections / REQUESTS_A_SECOND, request).await;
    }

    /// Each connection sends at most once in `pause`. `request` is given a number that is new each time.
    pub(crate) async fn repeat(&self, connections: u32, pause: Duration, request: impl Fn(u32) -> Arc<Request>) {
        let connection = async |first: u32| {
            let mut due = Instant::now() + pause * first / connections;
            for number in (first..).step_by(connections as usize) {
                sleep_until(due).await;
                due = Instant::now() + pause;
                self.send(&request(number)).await;
            }
        };
        join_all((0..connections).map(connection)).await;
    }

    /// Opens connections that send a request's head and the start of a body, and then neither send nor read.
    pub(crate) async fn stall(&self, api: &Api, connections: usize, line: &str, headers: &str, body: &[u8]) {
        let mut open = Vec::new();
        for _ in 0..connections {
            let socket = TcpSocket::new_v4().unwrap();
            socket.set_recv_buffer_size(4_096).unwrap();
            let mut stream = socket.connect(api.url.trim_start_matches("http://").parse().unwrap()).await.unwrap();
            let head = format!("{line} HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer {}\r\n{headers}\r\n", api.key);
            stream.write_all(head.as_bytes()).await.unwrap();
            stream.write_all(body).await.unwrap();
            open.push(stream);
        }
        pending().await
    }

    pub(crate) fn answers(&self) -> String {
        self.statuses.lock().iter().map(|(status, count)| format!("{count} × {status}")).collect::<Vec<_>>().join(", ")
    }

    /// A case that was not answered as it expects has not done what it says.
    pub(crate) fn unexpected(&self, expected: &[u16]) -> Option<String> {
        let statuses = self.statuses.lock();
        let seen = statuses.keys().filter(|status| !TURNED_AWAY.contains(status));
        (!seen.eq(expected)).then(|| format!("it should have been answered {expected:?}"))
    }
}

pub(crate) fn import(api: &Api, cells: usize) -> Request {
    let rows: String = (0..cells).map(|number| format!("S{number},{}\n", 1 + number % 9)).collect();
    api.request("POST", "/v1/stock/imports?warehouse=sty&counted_at=now").bytes(format!("sku,on_hand\n{rows}"))
}
