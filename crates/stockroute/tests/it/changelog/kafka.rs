use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use stockroute_testkit::{Api, Node, Shop, Signal, eventually, kafka::Kafka};

use crate::PROGRAM;

const TOPIC: &str = "inventory.events";
const SKUS: [&str; 4] = ["A", "B", "C", "D"];

async fn trade(api: &Api) {
    for pair in SKUS.windows(2) {
        let held = api.hold(&[(pair[0], 3), (pair[1], 2)]).await.ok();
        api.step(&held, "confirm", json!({})).await.ok();
        api.shipment_step(&held, held["shipments"][0]["warehouse"].as_str().unwrap(), "ship", json!({})).await.ok();
        api.hold(&[(pair[0], 1)]).await.ok();
        api.adjust("west", &[(pair[1], 4)]).await.ok();
    }
}

#[tokio::test]
async fn a_consumer_rebuilds_the_levels_through_a_broker_outage_and_a_killed_node() {
    let kafka = Kafka::start(TOPIC);
    let mut shop = Shop::open(PROGRAM, &[("kafka-brokers", &kafka.brokers())]).await;
    shop.warehouse("east", "08817", 100, &SKUS.map(|sku| (sku, 12))).await;
    shop.warehouse("west", "89502", 200, &SKUS.map(|sku| (sku, 50))).await;
    let consumer = kafka.consumer();
    let mut records = vec![consumer.next().await];
    trade(&shop).await;

    kafka.cluster.broker_down(-1).unwrap();
    trade(&shop).await;
    let failing = async || Some(shop.get("/v1/sinks/kafka").await.ok()).filter(|sink| !sink["failure"].is_null());
    assert!(eventually("the outage shows", failing).await["lag"].as_u64() > Some(0));
    // With one broker still down, the batch is written in part and the cursor cannot pass it.
    (1..=2).for_each(|broker| kafka.cluster.broker_up(broker).unwrap());
    trade(&shop).await;
    shop.node.stop(Signal::KILL);
    kafka.cluster.broker_up(3).unwrap();
    shop.node.restart().await;
    trade(&shop).await;

    let feed = shop.events("").await;
    let mut missing: HashMap<_, _> = feed.iter().map(|event| (event["id"].clone(), event)).collect();
    missing.remove(&records[0].value["id"]);
    while !missing.is_empty() {
        let record = consumer.next().await;
        assert!(missing.remove(&record.value["id"]).is_none_or(|event| *event == record.value));
        records.push(record);
    }

    let (mut seen, mut partitions) = (HashSet::new(), HashMap::new());
    let (mut levels, mut versions) = (HashMap::<_, [i64; 3]>::new(), HashMap::new());
    for record in records.iter().filter(|record| seen.insert(&record.value["id"])) {
        let (subject, data) = (record.value["subject"].as_str().unwrap(), &record.value["data"]);
        assert_eq!(record.content_type, "application/cloudevents+json");
        assert_eq!(data.get("sku").unwrap_or(&data["id"]), &record.key);
        assert_eq!(*partitions.entry(&record.key).or_insert(record.partition), record.partition);
        let is_change = record.value["type"] == "stock.changed";
        if is_change || data.get("sku").is_none() {
            let version = versions.entry(subject).or_insert(0);
            *version += 1;
            assert_eq!(data["version"], *version, "{subject}");
        }
        for (level, name) in ["on_hand", "held", "committed"].iter().enumerate().filter(|_| is_change) {
            levels.entry(subject).or_default()[level] += data["change"][name].as_i64().unwrap();
        }
    }
    assert_eq!((seen.len(), levels.len()), (feed.len(), 8));
    for (cell, rebuilt) in levels {
        let (warehouse, sku) = cell.split_once('/').unwrap();
        assert_eq!(rebuilt.map(|units| units as u64), shop.levels(warehouse, sku).await, "{cell}");
    }
}

#[tokio::test]
async fn an_order_too_large_for_a_message_is_sent_as_a_reference() {
    let kafka = Kafka::start(TOPIC);
    let shop = Shop::open(PROGRAM, &[("kafka-brokers", &kafka.brokers())]).await;
    let skus: Vec<_> = (0..1_000).map(|number| format!("{number}{}", "\u{1f4e6}".repeat(120))).collect();
    shop.warehouse("east", "08817", 100, &skus.iter().map(|sku| (sku.as_str(), 2)).collect::<Vec<_>>()).await;
    let request = shop.hold(&skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).key("large");
    let id = request.until_answered().await.ok()["id"].as_str().unwrap().to_owned();
    let consumer = kafka.consumer();
    let event = loop {
        match consumer.next().await {
            record if record.key == id => break record.value,
            _ => {}
        }
    };
    assert_eq!((&event["dataref"], &event["data"]), (&json!(format!("/v1/reservations/{id}")), &Value::Null));
}

#[tokio::test]
async fn settings_reach_the_client_and_a_bad_one_is_named_without_its_value() {
    let (kafka, file) = (Kafka::start(TOPIC), tempfile::NamedTempFile::new().unwrap());
    let settings = [("kafka-brokers", &*kafka.brokers()), ("kafka-config", file.path().to_str().unwrap())];
    let mut node = Node::new(PROGRAM, &settings);
    for (text, named) in [
        ("sasl.pasword=hunter2", "sasl.pasword"),
        ("# A comment\n\nhunter2", "line 3"),
        ("enable.idempotence=false", "order of events"),
        ("compression.type=zstd", "zstd"),
        ("sasl.oauthbearer.method=oidc", "sasl.oauthbearer.method"),
        ("security.protocol=SSL\nssl.ca.location=absent.pem", "ssl.ca.location"),
    ] {
        std::fs::write(&file, text).unwrap();
        let said = node.refusal().await;
        assert!(said.contains(named) && !said.contains("hunter2"), "{said}");
    }
    let scram = "\u{feff}security.protocol = SASL_SSL\r\nsasl.mechanism=SCRAM-SHA-512\r\nsasl.username=a\r\nsasl.password=b=\r\n";
    std::fs::write(&file, scram).unwrap();
    node.restart().await;
}
