//! Metrics, the log, and what a node does about its clients and its settings.

use serde_json::{Value, json};
use stockroute_testkit::{ADMIN_KEY, Node, PATIENCE, eventually};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::site::{Database, SPLIT, Site};
use crate::PROGRAM;

#[tokio::test]
async fn metrics_need_no_key_show_no_business_data_and_have_all_that_the_alerts_name() {
    let site = Site::open(Database::Sqlite, &[("webhook-allow", "127.0.0.0/8")]).await;
    site.post("/v1/webhooks", json!({"url": format!("{}/nowhere", site.url)})).await.ok();
    site.sell(SPLIT).await.ok();
    site.hold(&[("SECRET", 1)]).await.refused(409, "insufficient_stock");
    site.redis.run::<()>("FLUSHALL");
    let lines = [
        r#"stockroute_request_seconds_count{method="POST",route="/v1/reservations",status="201"} 1"#,
        r#"stockroute_request_seconds_count{method="PUT",route="/v1/warehouses/{id}",status="201"} 2"#,
        r#"stockroute_refusals_total{code="insufficient_stock"} 1"#,
        r#"stockroute_partition_open{partition="0"} 1"#,
        r#"stockroute_ledger_lag_bytes{partition="0"} 0"#,
        r#"stockroute_sinks_failing{kind="webhook"} 1"#,
        "stockroute_ledger_up 1",
        "stockroute_tables_lag_bytes 0",
        "stockroute_rebuilds_total 1",
    ];
    let text = eventually("the metrics show it all", async || {
        let text = site.with_key("").get("/metrics").await.text;
        lines.iter().all(|wanted| text.lines().any(|line| line == *wanted)).then_some(text)
    })
    .await;
    assert!(["east", "SECRET", "nowhere"].iter().all(|word| !text.contains(word)), "{text}");

    let alerts = include_str!("../../../../../packaging/alerts.yml");
    let words = alerts.split(|letter: char| !letter.is_ascii_lowercase() && letter != '_');
    let names: Vec<_> = words.filter(|word| word.starts_with("stockroute_")).collect();
    assert!(names.len() > 5 && names.iter().all(|name| text.lines().any(|line| line.starts_with(name))), "{names:?}");
}

#[tokio::test]
async fn the_log_has_each_request_by_its_id_and_no_secret_or_address() {
    let site =
        Site::open(Database::Postgres, &[("log-format", "json"), ("access-log", "true"), ("log", "debug")]).await;
    let checkout = site.as_role(json!({"role": "checkout"})).await;
    let order = json!({
        "destination": {"country": "GB", "postal_code": "SW1A 1AA"}, "customer": "lovelace",
        "lines": [{"sku": "A", "quantity": 1}],
    });
    let reply = checkout.post("/v1/reservations", order).header("x-request-id", "cart-17").await;
    assert_eq!(reply.headers["x-request-id"], "cart-17");
    let reply = checkout.get("/v1/availability?country=GB&postal_code=SW1A1AA").header("x-request-id", "a \"b\"").await;
    let minted = reply.headers["x-request-id"].to_str().unwrap();

    let log = site.node.log();
    let entries: Vec<Value> = log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let access = |id| entries.iter().find(|entry| entry["target"] == "access" && entry["span"]["id"] == id).unwrap();
    assert_eq!((&access("cart-17")["route"], &access("cart-17")["status"]), (&json!("/v1/reservations"), &json!(201)));
    assert_eq!(access(minted)["route"], "/v1/availability");
    assert!([ADMIN_KEY, &checkout.key, "SW1A", "lovelace", "\\\"b"].iter().all(|word| !log.contains(word)), "{log}");
}

#[tokio::test]
async fn a_client_that_never_finishes_its_request_is_dropped() {
    let node = Node::start(PROGRAM, &[("client-timeout-seconds", "1")]).await;
    for sent in ["", "GET /healthz HTTP/1.1\r\nhost: a"] {
        let mut client = TcpStream::connect(("127.0.0.1", node.port)).await.unwrap();
        client.write_all(sent.as_bytes()).await.unwrap();
        assert!(tokio::time::timeout(PATIENCE, client.read_to_end(&mut Vec::new())).await.is_ok());
    }
}

#[tokio::test]
async fn only_the_origins_that_are_named_may_call_from_a_browser() {
    let mut node = Node::start(PROGRAM, &[]).await;
    let allowed = async |node: &Node, origin: &str| {
        let ask = node.api.with_key("").request("OPTIONS", "/v1/availability").header("origin", origin);
        let ask = ask.header("access-control-request-method", "GET");
        let reply = ask.header("access-control-request-headers", "authorization").await;
        reply.headers.get("access-control-allow-origin").is_some_and(|given| given == origin)
    };
    assert!(!allowed(&node, "https://shop.example").await);
    node.set("cors-origin", "https://Shop.example/, http://localhost:3000");
    node.restart().await;
    assert!(allowed(&node, "https://shop.example").await && allowed(&node, "http://localhost:3000").await);
    assert!(!allowed(&node, "https://other.example").await);
}

#[tokio::test]
async fn a_bad_setting_is_named_at_the_start() {
    for (flag, value, named) in [
        ("listen", "everywhere", "--listen"),
        ("data-dir", "/dev/null/data", "--data-dir"),
        ("redis-url", "localhost", "--redis-url"),
        ("database-url", "mysql://db", "--database-url"),
        ("admin-key", "two words", "STOCKROUTE_ADMIN_KEY"),
        ("gazetteer", "absent.tsv", "--gazetteer"),
        ("demo", "maybe", "--demo"),
        ("partitions", "257", "--partitions"),
        ("idempotency-seconds", "0", "--idempotency-seconds"),
        ("idempotency-seconds", "864000", "--retention-days"),
        ("retention-days", "0", "--retention-days"),
        ("max-backlog-mib", "1G", "--max-backlog-mib"),
        ("max-waiting-orders", "-1", "--max-waiting-orders"),
        ("client-timeout-seconds", "0", "--client-timeout-seconds"),
        ("cors-origin", "*", "--cors-origin"),
        ("cors-origin", "https://*.shop.example", "--cors-origin"),
        ("log", "stockroute=loud", "STOCKROUTE_LOG"),
        ("log-format", "xml", "--log-format"),
        ("webhook-allow", "intranet", "--webhook-allow"),
        ("search-url", "products", "--search-url"),
    ] {
        let said = Node::new(PROGRAM, &[("retention-days", "2"), (flag, value)]).refusal().await;
        assert!(said.contains(named), "{flag}: {said}");
    }
}
