//! The limit on imports at once: two for the shop's own keys, and one for each seller.

use std::time::{Duration, Instant};

use serde_json::json;
use stockroute_testkit::Api;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{
    Trial,
    capped::Capped,
    files::{IMPORT, import},
};

pub(crate) const WHAT: &str = "Imports at once";

pub(crate) async fn try_turns(mut node: Capped) -> Trial {
    let mut trial = Trial { what: format!("{WHAT}: 2"), ..Trial::default() };
    node.revive().await;
    let admin = node.api();
    admin.put("/v1/warehouses/w", json!({"seller": "acme", "address": {"country": "US"}, "rates": []})).await.ok();
    let seller = admin.as_role(json!({"role": "seller", "seller": "acme"})).await;
    let count =
        |api, units| import(api, format!("sku,qty\nA,{units}\n")).patience(Duration::from_secs(90)).into_future();

    let _first = begin_upload(&seller).await;
    let sellers_second = tokio::spawn(count(&seller, 2));
    let began = Instant::now();
    count(&admin, 1).await.ok();
    trial.accepted = began.elapsed();
    // Had the seller's second been given a turn, it would be done by now.
    tokio::time::sleep(Duration::from_secs(2)).await;
    let _shops_own = [begin_upload(&admin).await, begin_upload(&admin).await];
    let (third, waited) = node.watch(&mut trial, count(&admin, 3)).await;
    trial.refused = waited;
    for reply in [third, sellers_second.await.unwrap()] {
        if reply.status != 503 || reply.body["code"] != "unavailable" || !reply.headers.contains_key("retry-after") {
            trial.faults.push(format!("one too many got {} {}", reply.status, reply.text));
        }
    }
    if admin.levels("w", "A").await != [1, 0, 0] {
        trial.faults.push("a refusal changed something".into());
    }
    trial
}

/// Takes a turn and keeps it: the node asks for a file only when its turn has come.
async fn begin_upload(api: &Api) -> TcpStream {
    let mut stream = TcpStream::connect(api.url.trim_start_matches("http://")).await.unwrap();
    let headers =
        format!("Host: node\r\nAuthorization: Bearer {}\r\nContent-Length: 9\r\nExpect: 100-continue", api.key);
    stream.write_all(format!("POST {IMPORT} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await.unwrap();
    let mut answer = [0; 12];
    stream.read_exact(&mut answer).await.unwrap();
    assert_eq!(&answer, b"HTTP/1.1 100");
    stream
}
