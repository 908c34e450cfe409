//! Units that move between warehouses.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop};

use crate::{shop, supply::*, with};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

fn transfer(api: &Api, from: &str, to: &str, units: &[(&str, u32)]) -> Request {
    api.post("/v1/transfers", with(lines(units), json!({"from": from, "to": to, "expected_on": day(3)})))
}

fn step(api: &Api, transfer: &Value, step: &str, body: Value) -> Request {
    api.post(&format!("/v1/transfers/{}/{step}", transfer["id"].as_str().unwrap()), body)
}

fn far_end(transfer: &Value) -> String {
    format!("{}/{}", transfer["to"].as_str().unwrap(), transfer["id"].as_str().unwrap())
}

#[tokio::test]
async fn a_transfer_is_committed_shipped_received_and_what_never_comes_is_lost() {
    let shop = open().await;
    shop.adjust("east", &[("A", 10)]).await.ok();
    let made = transfer(&shop, "east", "west", &[("A", 8)]).key("once").await.ok();
    assert_eq!(transfer(&shop, "east", "west", &[("A", 8)]).key("once").await.ok(), made);
    settles(&shop, "east", "A", [10, 0, 8, 0, 0]).await;
    settles(&shop, "west", "A", [0, 0, 0, 8, 0]).await;
    receive(&shop, &far_end(&made), &[]).await.refused(409, "invalid_state");
    // The source of a net figure has not taken off what is committed to a transfer.
    let net = json!({"counted_at": "now", "basis": "available", "lines": [{"sku": "A", "on_hand": 10}]});
    assert_eq!(shop.post("/v1/warehouses/east/counts", net).await.ok()["items"][0]["on_hand"], 10);

    step(&shop, &made, "ship", lines(&[("A", 9)])).await.invalid("8 unsent");
    assert_eq!(step(&shop, &made, "ship", lines(&[("A", 5)])).await.ok()["lines"][0]["in_transit"], 5);
    receive(&shop, &far_end(&made), &[("A", 6)]).await.refused(409, "invalid_state");
    expect(&shop, &far_end(&made), 4, &[("A", 9)]).await.refused(409, "invalid_state");
    expect(&shop, &far_end(&made), 4, &[("A", 8)]).await.ok();
    receive(&shop, &far_end(&made), &[("A", 4)]).await.ok();
    assert_eq!(close(&shop, &far_end(&made)).await.ok()["lines"][0]["lost"], 1);

    let ended = shop.get(&format!("/v1/transfers/{}", made["id"].as_str().unwrap())).await.ok();
    let line = json!({"sku": "A", "quantity": 8, "unsent": 0, "cancelled": 3, "shipped": 5, "in_transit": 0, "received": 4, "lost": 1});
    assert_eq!(
        (&ended["status"], &ended["expected_on"], &ended["lines"][0]),
        (&json!("closed"), &json!(day(4)), &line)
    );
    assert_eq!(shop.all("/v1/warehouses/east/transfers").await, [ended]);
    step(&shop, &made, "ship", json!({})).await.refused(409, "invalid_state");
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 0, 0], [4, 0, 0]]);
    assert_eq!(shop.events("type=transfer.changed").await.len(), 3);
    shop.request("DELETE", &inbound(&far_end(&made))).await.ok();
    step(&shop, &made, "cancel", json!({})).await.refused(404, "not_found");
}

#[tokio::test]
async fn an_order_that_waits_for_a_cancelled_transfer_gets_the_units_where_they_are() {
    let shop = open().await;
    shop.adjust("east", &[("A", 2)]).await.ok();
    let made = transfer(&shop, "east", "west", &[("A", 2)]).await.ok();
    shop.sell(&[("A", 1)]).await.refused(409, "insufficient_stock");
    let sale = preorder(&shop, &[("A", 2)]).await.ok();
    assert_eq!(sale["shipments"][0]["awaits"], made["id"]);
    assert_eq!(step(&shop, &made, "cancel", json!({})).await.ok()["status"], "cancelled");
    becomes(&shop, &sale, "east: 2 A").await;
    assert_eq!(shop.get(&inbound(&far_end(&made))).await.ok()["status"], "closed");
}

#[tokio::test]
async fn a_transfer_is_all_or_nothing_and_stays_within_one_owner() {
    let shop = open().await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    open_warehouse(&acme, "acme-1", 100).await;
    shop.adjust("east", &[("A", 2), ("B", 2)]).await.ok();
    let refusal = transfer(&shop, "east", "west", &[("A", 2), ("B", 3)]).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "B", "requested": 3, "available": 2}]));
    transfer(&shop, "east", "acme-1", &[("A", 1)]).await.invalid("to");
    transfer(&shop, "east", "east", &[("A", 1)]).await.invalid("to");
    transfer(&acme, "east", "west", &[("A", 1)]).await.refused(404, "not_found");
    assert_eq!((shop.levels("east", "A").await, shop.all("/v1/incoming").await), ([2, 0, 0], vec![]));

    let [east, west] = [
        shop.as_role(json!({"role": "warehouse", "warehouses": ["east"]})).await,
        shop.as_role(json!({"role": "warehouse", "warehouses": ["west"]})).await,
    ];
    let made = transfer(&east, "east", "west", &[("A", 2)]).await.ok();
    acme.get(&format!("/v1/transfers/{}", made["id"].as_str().unwrap())).await.refused(404, "not_found");
    step(&west, &made, "ship", json!({})).await.refused(404, "not_found");
    let broken = json!({"force": true, "lines": [{"sku": "A", "delta": -1}]});
    shop.post("/v1/warehouses/east/adjustments", broken).await.ok();
    step(&east, &made, "ship", json!({})).await.refused(409, "insufficient_stock");
    step(&east, &made, "ship", lines(&[("A", 1)])).await.ok();
    assert_eq!(receive(&west, &far_end(&made), &[]).await.ok()["lines"][0]["received"], 1);
}

#[tokio::test]
async fn a_transfer_keeps_its_owner_brings_no_more_than_it_shipped_and_goes_with_its_warehouse() {
    let shop = open().await;
    shop.adjust("east", &[("A", 5)]).await.ok();
    let made = transfer(&shop, "east", "west", &[("A", 5)]).await.ok();
    for end in ["/v1/warehouses/east", "/v1/warehouses/west"] {
        shop.put(end, with(shop.get(end).await.ok(), json!({"seller": "acme"}))).await.refused(409, "invalid_state");
    }
    step(&shop, &made, "ship", lines(&[("A", 2)])).await.ok();
    step(&shop, &made, "cancel", json!({})).await.ok();
    receive(&shop, &far_end(&made), &[("A", 5)]).await.refused(409, "invalid_state");
    receive(&shop, &far_end(&made), &[("A", 2)]).await.ok();

    shop.adjust("west", &[("A", -2)]).await.ok();
    shop.request("DELETE", "/v1/warehouses/west").await.ok();
    let is_gone = async || shop.all("/v1/warehouses/east/transfers").await.is_empty().then_some(());
    stockroute_testkit::eventually("the transfer is gone", is_gone).await;
    assert_eq!(shop.levels("east", "A").await, [3, 0, 0]);
}

/// Whatever is tried, and whether or not it is refused.
#[tokio::test]
async fn units_are_conserved_through_transfers_and_changes_of_state() {
    const WAREHOUSES: [&str; 3] = ["east", "west", "south"];
    const STATES: [&str; 4] = ["sellable", "damaged", "quality_control", "set_aside"];
    let shop = open().await;
    open_warehouse(&shop, "south", 500).await;
    for warehouse in WAREHOUSES {
        shop.adjust(warehouse, &[("A", 50)]).await.ok();
    }
    let (random, mut transfers, mut done) = (&mut StdRng::seed_from_u64(22), Vec::<Value>::new(), [0; 6]);
    for round in 0..240 {
        let (some, kind) =
            ([("A", random.random_range(1..6))], *[0, 0, 0, 1, 1, 2, 2, 3, 4, 5].choose(random).unwrap());
        let ([from, to], [was, becomes]) =
            ([(); 2].map(|()| *WAREHOUSES.choose(random).unwrap()), [(); 2].map(|()| *STATES.choose(random).unwrap()));
        let request = match (kind, transfers[transfers.len().saturating_sub(3)..].choose(random)) {
            (1, Some(one)) => step(&shop, one, "ship", if round % 2 == 0 { json!({}) } else { lines(&some) }),
            (2, Some(one)) => shop.post(
                &format!("{}/receive", inbound(&far_end(one))),
                json!({"state": if round % 3 == 0 { was } else { "sellable" }}),
            ),
            (3, Some(one)) if round % 2 == 0 => step(&shop, one, "cancel", json!({})),
            (3, Some(one)) => close(&shop, &far_end(one)),
            (4 | 5, _) => {
                let change = json!({"from": was, "to": becomes, "force": round % 4 == 0});
                shop.post(&format!("/v1/warehouses/{from}/moves"), with(lines(&some), change))
            }
            _ => transfer(&shop, from, to, &some),
        };
        let reply = request.key(&round.to_string()).until_answered().await;
        assert!(reply.status < 500, "{}", reply.text);
        done[kind] += usize::from(reply.status < 300);
        transfers.extend((reply.status == 201).then_some(reply.body));
        if round % 8 == 7 {
            let (mut units, number) = (0, |value: &Value| value.as_u64().unwrap_or(0));
            for warehouse in WAREHOUSES {
                let (cell, sent) =
                    (shop.cell(warehouse, "A").await, shop.all(&format!("/v1/warehouses/{warehouse}/transfers")).await);
                let sum = |field: &str| sent.iter().map(|one| number(&one["lines"][0][field])).sum::<u64>();
                units += number(&cell["on_hand"])
                    + STATES.iter().map(|state| number(&cell["unsellable"][state])).sum::<u64>();
                units += sum("in_transit") + sum("lost");
                assert_eq!(number(&cell["committed"]), sum("unsent"), "round {round}");
            }
            assert_eq!(units, 150, "round {round}");
        }
    }
    assert!(done.iter().all(|times| *times >= 4), "{done:?}");
}
