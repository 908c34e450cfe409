//! What the changelog does whichever the stores are: stopping, flags, the terminal and Kafka.

#[cfg(feature = "kafka")]
mod kafka;

use std::process::Stdio;

use axum::http::StatusCode;
use serde_json::Value;
use stockroute_testkit::{Node, Signal, eventually};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpSocket,
    process::Command,
};

use crate::{PROGRAM, receiver::Receiver};

#[tokio::test]
async fn followers_do_not_hold_up_a_stop_even_if_they_have_stalled() {
    let mut node = Node::start(PROGRAM, &[]).await;
    // Their events are more than the sockets' buffers hold.
    let skus: Vec<_> = (0..6_000).map(|number| format!("{number:0128}")).collect();
    node.api.warehouse("east", "08817", 100, &skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await;
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4_096).unwrap();
    let mut stalled = socket.connect(([127, 0, 0, 1], node.port).into()).await.unwrap();
    let headers = format!("Host: test\r\nAccept: text/event-stream\r\nAuthorization: Bearer {}", node.api.key);
    stalled.write_all(format!("GET /v1/events HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await.unwrap();
    stalled.read_u8().await.unwrap();
    let mut reading = node.api.get("/v1/events").follow().await;
    reading.take(12_000).await;

    assert!(node.stop(Signal::TERM).success());
    assert_eq!(reading.next().await, None);
    assert!(!node.log().contains("did not finish"), "{}", node.log());
}

#[tokio::test]
async fn the_terminal_lists_events_and_follows_them_through_a_restart() {
    let mut node = Node::start(PROGRAM, &[]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let command = |arguments: &[&str]| {
        let mut command = Command::from(node.command(arguments));
        command.env("STOCKROUTE_URL", &node.api.url).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    };
    let listed = command(&["events", "--type", "stock.changed"]).output().await.unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    assert!(listed.lines().count() == 1 && listed.contains("east/A  received, 5 available"), "{listed}");

    let mut tail = command(&["events", "--follow", "--json"]).spawn().unwrap();
    let (mut out, mut notes) =
        (BufReader::new(tail.stdout.take().unwrap()).lines(), BufReader::new(tail.stderr.take().unwrap()).lines());
    assert!(notes.next_line().await.unwrap().unwrap().starts_with("Following"));
    for on_hand in [6, 7] {
        node.api.adjust("east", &[("A", 1)]).until_answered().await.ok();
        let event: Value = serde_json::from_str(&out.next_line().await.unwrap().unwrap()).unwrap();
        assert_eq!(event["data"]["on_hand"], on_hand);
        node.stop(Signal::TERM);
        node.restart().await;
    }
}

#[tokio::test]
async fn the_terminal_shows_a_failing_sink_and_steers_it() {
    let index = Receiver::start().await;
    index.answer(|_| StatusCode::BAD_GATEWAY);
    let node = Node::start(PROGRAM, &[("search-url", &index.url("/products"))]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let sinks = async |arguments: &[&str]| {
        let mut command = Command::from(node.command(&[&["sinks"], arguments].concat()));
        let output = command.env("STOCKROUTE_URL", &node.api.url).output().await.unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    eventually("the failure is listed", async || sinks(&["list"]).await.1.contains("502").then_some(())).await;
    assert_eq!(sinks(&["replay", "kafka", "--after", "start"]).await.0, 4);
    let (_, moved) = sinks(&["replay", "search", "--after", "now", "--json"]).await;
    assert_eq!(serde_json::from_str::<Value>(&moved).unwrap()["lag"], 0);
    assert_eq!(sinks(&["resync"]).await.0, 0);
}

#[tokio::test]
async fn a_sink_is_deleted_only_once_no_node_serves_it_and_then_leaves_the_metrics() {
    let index = Receiver::start().await;
    index.answer(|_| StatusCode::BAD_GATEWAY);
    let mut node = Node::start(PROGRAM, &[("search-url", &index.url("/products"))]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let api = node.api.clone();
    let metrics = async || api.get("/metrics").await.text;
    let is_alerting = async || metrics().await.contains(r#"stockroute_sinks_failing{kind="search"} 1"#);
    eventually("the sink fails", async || is_alerting().await.then_some(())).await;
    api.request("DELETE", "/v1/sinks/search").await.refused(409, "invalid_state");

    node.stop(Signal::TERM);
    node.unset("search-url");
    node.restart().await;
    assert!(is_alerting().await);
    let mut delete = Command::from(node.command(&["sinks", "delete", "search"]));
    let deleted = delete.env("STOCKROUTE_URL", &api.url).output().await.unwrap();
    assert_eq!(String::from_utf8(deleted.stdout).unwrap(), "Deleted the sink search.\n");
    assert!(!metrics().await.contains(r#"kind="search""#));
    api.request("DELETE", "/v1/sinks/search").await.refused(404, "not_found");
}

#[tokio::test]
async fn a_node_with_its_flags_brings_back_a_sink_that_was_deleted_between_two_holders() {
    let index = Receiver::start().await;
    let node = Node::start(PROGRAM, &[("search-url", &index.url("/products"))]).await;
    let mut sqlite = Command::new("sqlite3");
    sqlite.args(["-cmd", ".timeout 30000"]).arg(node.data_dir().join("ledger.db"));
    assert_eq!(sqlite.arg("DELETE FROM sinks RETURNING name").output().await.unwrap().stdout, b"search\n");
    eventually("the sink is back", async || node.api.all("/v1/sinks").await.pop()).await;
}

#[tokio::test]
async fn a_sinks_bad_setting_stops_the_start_and_is_named() {
    let unused = Receiver::start().await;
    let brokers = format!("127.0.0.1:{}", unused.port);
    let kafka = if cfg!(feature = "kafka") { "a topic must be" } else { "--features kafka" };
    for (settings, named) in [
        (&[("webhook-allow", "intranet")][..], "--webhook-allow"),
        (&[("search-url", &*unused.url("/"))], "ends with the index"),
        (&[("kafka-brokers", &brokers), ("kafka-topic", "no spaces")], kafka),
    ] {
        let said = Node::new(PROGRAM, settings).refusal().await;
        assert!(said.contains(named), "{said}");
    }
}
