//! Uploads that are refused early, or that stall.

use std::time::Duration;

use serde_json::json;
use stockroute_testkit::{ADMIN_KEY, Api, Node};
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
    announce(node, key, "/v1/stock/imports", 9).await
}

async fn announce(node: &Node, key: &str, path: &str, bytes: usize) -> BufReader<TcpStream> {
    let mut connection = BufReader::new(TcpStream::connect(("127.0.0.1", node.port)).await.unwrap());
    let headers = format!("Host: shop\r\nAuthorization: Bearer {key}\r\nExpect: 100-continue");
    let request = format!("POST {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {bytes}\r\n\r\n");
    connection.write_all(request.as_bytes()).await.unwrap();
    connection
}

/// A request is asked for its body once it has its turn.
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

/// Takes a turn for the largest JSON body, and never sends it.
async fn stall_json(node: &Node, key: &str) -> BufReader<TcpStream> {
    let mut connection = announce(node, key, "/v1/products", 8 * MIB).await;
    get_turn(&mut connection).await;
    connection
}

#[tokio::test]
async fn large_json_bodies_share_a_bound_that_small_ones_do_not_meet() {
    let node = Node::start(PROGRAM, &[]).await;
    let (api, seller) = (&node.api, node.api.as_role(json!({"role": "seller", "seller": "acme"})).await);
    let padded = |api: &Api, spaces: usize| {
        api.request("POST", "/v1/products").bytes(r#"{"products": [{"sku": "A"}]}"#.to_owned() + &" ".repeat(spaces))
    };
    let chunked = |spaces| padded(api, spaces).header("Transfer-Encoding", "chunked");

    let mut stalled = vec![stall_json(&node, &seller.key).await];
    let sellers_second = tokio::spawn(padded(&seller, MIB).into_future());
    padded(api, 8 * MIB - 100).await.ok();
    sellers_second.await.unwrap().refused(503, "unavailable");

    for _ in 0..4 {
        stalled.push(stall_json(&node, ADMIN_KEY).await);
    }
    padded(api, 100_000).await.ok();
    chunked(100_000).await.ok();
    let (declared, undeclared) = tokio::join!(padded(api, MIB), chunked(MIB));
    declared.refused(503, "unavailable");
    undeclared.refused(503, "unavailable");

    stalled.pop();
    chunked(MIB).await.ok();
}

#[tokio::test]
async fn sellers_take_no_shared_room_for_bytes_that_have_not_come() {
    let node = Node::start(PROGRAM, &[]).await;
    let seller = async |name: String| node.api.as_role(json!({"role": "seller", "seller": name})).await;
    let mut stalled = Vec::new();
    for number in 0..6 {
        let slow = seller(format!("slow-{number}")).await;
        let mut file = announce(&node, &slow.key, "/v1/stock/imports", 256 * MIB).await;
        get_turn(&mut file).await;
        stalled.extend([file, stall_json(&node, &slow.key).await]);
    }
    let rival = seller("rival".into()).await;
    rival.put("/v1/warehouses/r", json!({"address": {"country": "US"}, "rates": [{}]})).await.ok();
    for api in [&rival, &node.api] {
        let large = r#"{"products": [{"sku": "A"}]}"#.to_owned() + &" ".repeat(MIB);
        api.request("POST", "/v1/products").bytes(large).await.ok();
        api.request("POST", "/v1/stock/imports?warehouse=r&counted_at=now").bytes("sku,qty\nA,1\n").await.ok();
    }
}

#[tokio::test]
async fn a_sellers_large_file_that_stops_coming_keeps_out_no_small_one_and_loses_its_room() {
    let node = Node::start(PROGRAM, &[]).await;
    let seller = async |name: &str| node.api.as_role(json!({"role": "seller", "seller": name})).await;
    let (slow, rival) = (seller("slow").await, seller("rival").await);
    rival.put("/v1/warehouses/r", json!({"address": {"country": "US"}, "rates": [{}]})).await.ok();
    let (stalled, ()) = tokio::join!(answer(&node, &slow.key, 256, 65), async {
        for _ in 0..5 {
            tokio::time::sleep(Duration::from_secs(1)).await;
            rival.request("POST", "/v1/stock/imports?warehouse=r&counted_at=now").bytes("sku,qty\nA,1\n").await.ok();
        }
    });
    assert!(stalled.contains(" 400 "), "{stalled}");
}
