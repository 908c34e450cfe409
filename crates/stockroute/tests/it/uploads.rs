//! Uploads that are refused early, or that stall.

use std::time::Duration;

use serde_json::json;
use stockroute_testkit::{ADMIN_KEY, Node};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::PROGRAM;

const MIB: usize = 1 << 20;

/// The status line of the answer to a file of `declared` MiB, of which `sent` are written first.
async fn answer(node: &Node, key: &str, declared: usize, sent: usize) -> String {
    let mut connection = TcpStream::connect(("127.0.0.1", node.port)).await.unwrap();
    let headers = format!("Host: shop\r\nAuthorization: Bearer {key}\r\nContent-Length: {}", declared * MIB);
    connection.write_all(format!("POST /v1/stock/imports HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await.unwrap();
    let part = vec![b'x'; MIB];
    for _ in 0..sent {
        connection.write_all(&part).await.expect("the service reads what it has refused");
    }
    BufReader::new(connection).lines().next_line().await.unwrap().unwrap()
}

/// An import whose file never comes.
async fn stall(node: &Node, key: &str) -> BufReader<TcpStream> {
    let mut connection = BufReader::new(TcpStream::connect(("127.0.0.1", node.port)).await.unwrap());
    let headers = format!("Host: shop\r\nAuthorization: Bearer {key}\r\nExpect: 100-continue");
    let request = format!("POST /v1/stock/imports HTTP/1.1\r\n{headers}\r\nContent-Length: 9\r\n\r\n");
    connection.write_all(request.as_bytes()).await.unwrap();
    connection
}

/// An import is asked for its body once it has its turn.
async fn get_turn(connection: &mut BufReader<TcpStream>) {
    assert!(connection.lines().next_line().await.unwrap().unwrap().contains(" 100 "));
}

#[tokio::test]
async fn an_early_refusal_reaches_a_client_that_is_still_sending() {
    let node = Node::start(PROGRAM, &[]).await;
    assert!(answer(&node, ADMIN_KEY, 257, 257).await.contains(" 413 "));
    assert!(answer(&node, "revoked", 64, 64).await.contains(" 401 "));
}

#[tokio::test]
async fn a_file_past_the_limit_is_refused_unsent_and_without_a_turn() {
    let node = Node::start(PROGRAM, &[]).await;
    let mut others = Vec::new();
    for _ in 0..2 {
        let mut connection = stall(&node, ADMIN_KEY).await;
        get_turn(&mut connection).await;
        others.push(connection);
    }
    assert!(answer(&node, ADMIN_KEY, 257, 0).await.contains(" 413 "));
}

#[tokio::test]
async fn one_sellers_stalled_uploads_keep_no_other_waiting() {
    let node = Node::start(PROGRAM, &[]).await;
    let seller = async |name: &str| node.api.as_role(json!({"role": "seller", "seller": name})).await;
    let (slow, also_slow, rival) = (seller("acme").await, seller("acme").await, seller("rival").await);
    let mut first = stall(&node, &slow.key).await;
    get_turn(&mut first).await;
    let mut second = stall(&node, &also_slow.key).await;
    assert!(tokio::time::timeout(Duration::from_millis(200), get_turn(&mut second)).await.is_err());

    rival.put("/v1/warehouses/r", json!({"address": {"country": "US"}, "rates": [{}]})).await.ok();
    let import = rival.request("POST", "/v1/stock/imports?warehouse=r&counted_at=now").bytes("sku,qty\nA,1\n");
    assert_eq!(import.await.ok()["applied"], 1);
    drop(first);
    get_turn(&mut second).await;
}
