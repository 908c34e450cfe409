use std::{
    io::Write,
    process::{Command, Stdio},
};

use axum::http::StatusCode;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, Signal, eventually};

use crate::{PROGRAM, receiver::Receiver, with};

/// A shop that may reach the receivers, with five of A in `east`.
async fn open(settings: &[(&str, &str)]) -> (Shop, Receiver) {
    let shop = Shop::open(PROGRAM, &[&[("webhook-allow", "127.0.0.1/32")], settings].concat()).await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    (shop, Receiver::start().await)
}

/// The path of a new webhook for `stock.changed`.
async fn subscribe(api: &Api, url: String) -> String {
    let made = api.post("/v1/webhooks", json!({"url": url, "types": ["stock.changed"]})).await.ok();
    format!("/v1/webhooks/{}", made["id"].as_str().unwrap())
}

async fn until(api: &Api, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the webhook is as expected", async || Some(api.get(path).await.ok()).filter(&holds)).await
}

fn on_hand(events: &[Value]) -> Vec<u64> {
    events.iter().map(|event| event["data"]["on_hand"].as_u64().unwrap()).collect()
}

fn hmac_by_openssl(secret: &str, message: &str) -> String {
    let key = hex::encode(BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap());
    let mut command = Command::new("openssl");
    command.args(["dgst", "-sha256", "-binary", "-mac", "HMAC", "-macopt", &format!("hexkey:{key}")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(message.as_bytes()).unwrap();
    BASE64_STANDARD.encode(child.wait_with_output().unwrap().stdout)
}

#[tokio::test]
async fn a_webhook_gets_the_feed_signed_and_again_on_replay() {
    let (shop, receiver) = open(&[]).await;
    let request = json!({"url": format!("http://localhost:{}/hook", receiver.port)});
    let made = shop.post("/v1/webhooks", request.clone()).key("once").await.ok();
    assert_eq!(shop.post("/v1/webhooks", request).key("once").await.ok(), made);
    let (path, secret) = (format!("/v1/webhooks/{}", made["id"].as_str().unwrap()), made["secret"].as_str().unwrap());
    assert_eq!(shop.all("/v1/webhooks").await.len(), 1);
    for route in ["/v1/webhooks", "/v1/sinks", &path] {
        assert!(!shop.get(route).await.text.contains(secret));
    }

    shop.sell(&[("A", 5)]).await.ok();
    let all = shop.events("").await;
    assert_eq!(receiver.events(3).await, all[2..]);
    for (request, event) in receiver.received().iter().zip(&all[2..]) {
        let [id, time, signature] =
            ["id", "timestamp", "signature"].map(|name| request.headers[&format!("webhook-{name}")].to_str().unwrap());
        assert_eq!(event["id"], id);
        assert_eq!(signature, format!("v1,{}", hmac_by_openssl(secret, &format!("{id}.{time}.{}", request.body))));
    }
    until(&shop, &path, |webhook| webhook["lag"] == 0).await;
    shop.post(&format!("{path}/replay"), json!({"after": "start"})).await.ok();
    assert_eq!(receiver.events(8).await[3..], all);

    shop.request("DELETE", &path).await.ok();
    shop.get(&format!("{path}/deliveries")).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_failing_webhook_keeps_its_order_and_holds_up_no_other() {
    let ((shop, failing), healthy) = (open(&[]).await, Receiver::start().await);
    let elsewhere = failing.url("/elsewhere");
    failing.answer(move |_| (StatusCode::TEMPORARY_REDIRECT, [("location", elsewhere.clone())]));
    let path = subscribe(&shop, failing.url("/hook")).await;
    subscribe(&shop, healthy.url("/hook")).await;
    for _ in 0..3 {
        shop.adjust("east", &[("A", 1)]).await.ok();
    }
    assert_eq!(on_hand(&healthy.events(3).await), [6, 7, 8]);
    let stuck = until(&shop, &path, |webhook| webhook["failure"]["attempts"].as_u64() >= Some(2)).await;
    assert_eq!(stuck["lag"], 3);

    failing.answer(|_| StatusCode::NO_CONTENT);
    assert_eq!(on_hand(&failing.events(3).await), [6, 7, 8]);
    assert!(failing.received().iter().all(|request| request.path == "/hook"));
    assert_eq!(until(&shop, &path, |webhook| webhook["lag"] == 0).await["failure"], Value::Null);
    let log = shop.all(&format!("{path}/deliveries?limit=2")).await;
    assert_eq!(log.len(), failing.received().len());
    assert_eq!((&log[2]["status"], &log[3]["status"], &log[2]["event"]), (&json!(204), &json!(307), &log[3]["event"]));
}

#[tokio::test]
async fn a_webhook_is_disabled_by_lasting_failure_or_410_and_loses_nothing() {
    let (shop, receiver) = open(&[("webhook-patience-seconds", "1")]).await;
    let path = subscribe(&shop, receiver.url("/")).await;
    for (round, status) in [StatusCode::INTERNAL_SERVER_ERROR, StatusCode::GONE].into_iter().enumerate() {
        receiver.answer(move |_| status);
        shop.adjust("east", &[("A", 1)]).await.ok();
        let disabled = until(&shop, &path, |webhook| webhook["enabled"] == false).await;
        assert_eq!(disabled["failure"]["attempts"] == 1, status == StatusCode::GONE, "{disabled}");
        receiver.answer(|_| StatusCode::OK);
        shop.request("PATCH", &path).json(&json!({"enabled": true})).await.ok();
        receiver.events(round + 1).await;
    }
    assert_eq!(on_hand(&receiver.events(2).await), [6, 7]);
}

#[tokio::test]
async fn a_sellers_webhook_is_its_own_and_gets_only_its_events() {
    let (shop, receiver) = open(&[]).await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    let rival = shop.as_role(json!({"role": "seller", "seller": "rival"})).await;
    let path = subscribe(&acme, receiver.url("/")).await;
    rival.warehouse("rival-1", "30336", 100, &[("SECRET", 1)]).await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    acme.warehouse("acme-1", "30336", 100, &[("MUG", 1)]).await;
    assert_eq!(receiver.events(1).await[0]["subject"], "acme-1/MUG");

    let request = |fields| with(json!({"url": receiver.url("/"), "types": ["stock.short"]}), fields);
    let platforms = shop.post("/v1/webhooks", request(json!({}))).await.ok();
    for path in [path.clone(), format!("/v1/webhooks/{}", platforms["id"].as_str().unwrap())] {
        for (method, tail) in [("GET", ""), ("PATCH", ""), ("DELETE", ""), ("GET", "/deliveries")] {
            rival.request(method, &format!("{path}{tail}")).await.refused(404, "not_found");
        }
        rival.post(&format!("{path}/replay"), json!({"after": "start"})).await.refused(404, "not_found");
    }
    assert_eq!((rival.all("/v1/webhooks").await.len(), shop.all("/v1/webhooks?limit=1").await.len()), (0, 2));
    rival.post("/v1/webhooks", request(json!({"seller": "acme"}))).await.refused(403, "forbidden");
    rival.post("/v1/webhooks", request(json!({"warehouses": ["acme-1"]}))).await.refused(404, "not_found");
    for _ in 0..16 {
        rival.post("/v1/webhooks", request(json!({}))).await.ok();
    }
    rival.post("/v1/webhooks", request(json!({}))).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn a_private_address_is_not_reached_unless_the_operator_allows_it() {
    let (mut shop, receiver) = open(&[]).await;
    let once_allowed = subscribe(&shop, receiver.url("/")).await;
    shop.node.unset("webhook-allow");
    shop.node.stop(Signal::TERM);
    shop.node.restart().await;
    shop.post("/v1/webhooks", json!({"url": receiver.url("/")})).await.invalid("--webhook-allow");
    shop.request("PATCH", &once_allowed).json(&json!({"url": receiver.url("/")})).await.invalid("url");
    let named = subscribe(&shop, format!("http://localhost:{}/", receiver.port)).await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    for path in [once_allowed, named] {
        let failed = until(&shop, &path, |webhook| !webhook["failure"].is_null()).await;
        assert!(failed["failure"]["error"].as_str().unwrap().contains("not a public address"), "{failed}");
    }
    assert!(receiver.received().is_empty());
}

#[tokio::test]
async fn one_node_delivers_at_a_time_and_another_takes_over() {
    let (mut shop, receiver) = open(&[]).await;
    subscribe(&shop, receiver.url("/")).await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    receiver.events(1).await;
    let mut other = shop.second_node(PROGRAM).await;
    other.api.adjust("east", &[("A", 1)]).await.ok();
    receiver.events(2).await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    assert_eq!(on_hand(&receiver.events(3).await), [6, 7, 8]);

    let has = async |units| on_hand(&receiver.events(0).await).contains(&units).then_some(());
    shop.node.stop(Signal::TERM);
    other.api.adjust("east", &[("A", 1)]).await.ok();
    eventually("the other node has been handed the webhook", async || has(9).await).await;
    other.stop(Signal::KILL);
    shop.node.restart().await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    eventually("the dead node's webhook is taken over", async || has(10).await).await;
    let mut seen = std::collections::HashSet::new();
    let firsts: Vec<_> = on_hand(&receiver.events(5).await).into_iter().filter(|units| seen.insert(*units)).collect();
    assert_eq!(firsts, [6, 7, 8, 9, 10]);
}

#[tokio::test]
async fn a_webhook_may_ask_for_the_content_type_of_cloudevents() {
    const STRUCTURED: &str = "application/cloudevents+json";
    let (shop, receiver) = open(&[]).await;
    let request = json!({"url": receiver.url("/"), "types": ["stock.changed"], "content_type": STRUCTURED});
    let made = shop.post("/v1/webhooks", request).await.ok();
    assert_eq!(made["content_type"], STRUCTURED);
    shop.adjust("east", &[("A", 1)]).await.ok();
    receiver.events(1).await;
    assert_eq!(receiver.received()[0].headers["content-type"], STRUCTURED);

    let edit = |change| shop.request("PATCH", &format!("/v1/webhooks/{}", made["id"].as_str().unwrap())).json(&change);
    assert_eq!(edit(json!({"enabled": true})).await.ok()["content_type"], STRUCTURED);
    edit(json!({"content_type": "text/xml"})).await.invalid("content_type");
    assert_eq!(edit(json!({"content_type": "application/json"})).await.ok()["content_type"], "application/json");
}
