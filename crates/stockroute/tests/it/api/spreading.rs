use std::collections::HashSet;

use futures_util::{StreamExt, future::join_all, stream};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, eventually};

use crate::{PROGRAM, parcels, shop};

const SPREAD: &str = "/v1/warehouses/east/stock/A/spread";

async fn spread(api: &Api, shards: u16) -> Vec<u64> {
    let cell = api.put(SPREAD, json!({"shards": shards})).until_answered().await.ok();
    cell["allowances"].as_array().unwrap().iter().map(|shard| shard["available"].as_u64().unwrap()).collect()
}

async fn available(api: &Api) -> Value {
    api.post("/v1/plans", stockroute_testkit::order(&[("A", 1_000_000)])).await.body["shortages"][0]["available"]
        .clone()
}

#[tokio::test]
async fn an_order_of_three_is_filled_from_shards_of_two_and_one() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 3)]).await;
    assert_eq!(spread(&shop, 2).await, [2, 1]);
    assert_eq!((shop.levels("east", "A").await, available(&shop).await), ([3, 0, 0], json!(3)));

    assert_eq!(parcels(&shop.hold(&[("A", 3)]).await.ok()), "east: 3 A");
    assert_eq!(shop.levels("east", "A").await, [3, 3, 0]);
    shop.hold(&[("A", 1)]).await.refused(409, "insufficient_stock");
}

#[tokio::test]
async fn a_spread_cell_reads_and_changes_as_one() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    assert_eq!(spread(&shop, 4).await, [25; 4]);
    let (kept, sold) = (shop.hold(&[("A", 5)]).await.ok(), shop.hold(&[("A", 2)]).await.ok());
    let shards = shop.get("/v1/stock/spreads").await.ok()["items"][0]["allowances"].clone();
    assert_eq!(shards.as_array().unwrap().iter().map(|shard| shard["held"].as_u64().unwrap()).sum::<u64>(), 7);
    // Reading the history waits for both holds. A sale would not wait for one in another partition.
    assert_eq!(shop.all("/v1/warehouses/east/movements").await.len(), 3);
    shop.step(&sold, "confirm", json!({})).await.ok();
    assert_eq!(shop.levels("east", "A").await, [100, 5, 2]);

    assert_eq!(shop.adjust("east", &[("A", 10)]).await.ok()["items"][0]["available"], 103);
    shop.adjust("east", &[("A", -104)]).await.refused(409, "insufficient_stock");
    assert_eq!(shop.adjust("east", &[("A", -60)]).await.ok()["items"][0]["available"], 43);
    spread(&shop, 4).await;
    let count = json!({"lines": [{"sku": "A", "on_hand": 8, "expected_on_hand": 50}]});
    assert_eq!(shop.post("/v1/warehouses/east/counts", count).await.ok()["items"][0]["available"], 1);
    shop.hold(&[("A", 2)]).await.refused(409, "insufficient_stock");

    assert_eq!(shop.request("DELETE", SPREAD).await.status, 204);
    shop.step(&kept, "release", json!({})).await.ok();
    shop.sell(&[("A", 6)]).await.ok();
    assert_eq!(shop.levels("east", "A").await, [8, 0, 8]);

    let history = shop.all("/v1/warehouses/east/movements").await;
    let reasons: Vec<_> = history.iter().map(|line| line["reason"].as_str().unwrap()).collect();
    let expected =
        ["received", "held", "held", "confirmed", "received", "received", "counted", "released", "confirmed"];
    assert_eq!(reasons, expected);
    assert!(history.iter().zip(1..).all(|(line, version)| line["version"] == version));
}

#[tokio::test]
async fn a_crowd_buys_exactly_what_there_is_while_the_cell_is_spread_and_gathered() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 200), ("B", 1)]).await;
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    spread(&shop, 8).await;
    let attempt = async |number: usize| {
        let api = nodes[number % 2];
        if number == 60 {
            assert_eq!(api.request("DELETE", SPREAD).until_answered().await.status, 204);
            spread(&other.api, 5).await;
        }
        api.hold(&[("A", 1)]).key(&number.to_string()).until_answered().await
    };
    let replies: Vec<_> = stream::iter(0..600).map(attempt).buffer_unordered(40).collect().await;
    let (won, lost): (Vec<_>, _) = replies.into_iter().partition(|reply| reply.status == 201);
    assert_eq!(won.len(), 200);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "insufficient_stock"));
    assert_eq!(shop.levels("east", "A").await, [200, 200, 0]);

    // A unit that comes back through one node is on sale at once through the other.
    shop.step(&won[0].body, "release", json!({})).await.ok();
    other.api.sell(&[("A", 1)]).await.ok();
    eventually("it is sold out", async || (available(&shop).await == 0).then_some(())).await;

    let busiest = shop.get("/v1/stock/busiest").await.ok();
    assert_eq!(
        busiest["items"][0],
        json!({"warehouse": "east", "sku": "A", "changes": 203, "available": 0, "shards": 5})
    );
    assert_eq!(busiest["items"][1]["sku"], "B");
}

#[tokio::test]
async fn confirms_that_race_releases_in_shards_leave_each_unit_sold_or_free() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 40)]).await;
    spread(&shop, 8).await;
    let race = async |_| {
        let hold = shop.hold(&[("A", 1)]).until_answered().await.ok();
        let step = async |step| shop.step(&hold, step, json!({})).until_answered().await.status;
        tokio::join!(step("confirm"), step("release")).0 == 200
    };
    let sold = stream::iter(0..40).then(race).filter(|is_sold| std::future::ready(*is_sold)).count().await as u64;
    assert_eq!(shop.request("DELETE", SPREAD).await.status, 204);
    eventually("every loser is freed", async || (shop.levels("east", "A").await == [40, 0, sold]).then_some(())).await;

    // A sale that was prepared and lost shows nowhere.
    let history = shop.all("/v1/warehouses/east/movements").await;
    assert_eq!(history.len(), 1 + 2 * 40);
    assert!(history.iter().all(|line| line["short"] == 0 && line["change"]["committed"] != -1));
    // Whichever partitions an order touches, its own movements are in order.
    let mut orders = HashSet::new();
    for line in &history[1..] {
        assert_eq!(orders.insert(line["reservation"].as_str().unwrap()), line["reason"] == "held", "{line}");
    }
}

#[tokio::test]
async fn all_that_is_free_can_be_removed_while_holds_in_shards_are_confirmed() {
    let shop = Shop::open(PROGRAM, &[("partitions", "8")]).await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    spread(&shop, 8).await;
    let holds = join_all((0..30).map(async |_| shop.hold(&[("A", 1)]).await.ok())).await;
    let confirm = async |hold| _ = shop.step(hold, "confirm", json!({})).await.ok();
    let confirms = stream::iter(&holds).for_each_concurrent(6, confirm);
    tokio::join!(confirms, shop.adjust("east", &[("A", -70)])).1.ok();
    assert_eq!(shop.levels("east", "A").await, [30, 0, 30]);
    shop.adjust("east", &[("A", -1)]).await.refused(409, "insufficient_stock");
}

#[tokio::test]
async fn the_last_unit_is_sold_to_its_next_holder_when_a_confirm_loses_to_a_release() {
    let shop = Shop::open(PROGRAM, &[("partitions", "8")]).await;
    let skus: Vec<_> = (0..80).map(|number| format!("LAST-{number}")).collect();
    shop.warehouse("east", "08817", 100, &skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await;
    let race = async |sku: &String| {
        shop.put(&format!("/v1/warehouses/east/stock/{sku}/spread"), json!({"shards": 1})).await.ok();
        let first = shop.hold(&[(sku, 1)]).await.ok();
        let resell = async {
            shop.step(&first, "release", json!({})).await;
            let next = shop.hold(&[(sku, 1)]).await;
            if next.status == 201 {
                shop.step(&next.body, "confirm", json!({})).await.ok();
            }
            next.status == 201
        };
        tokio::join!(shop.step(&first, "confirm", json!({})), resell).1
    };
    let resold: Vec<_> = stream::iter(&skus).map(race).buffer_unordered(4).collect().await;
    assert!(resold.contains(&true));
}

#[tokio::test]
async fn a_hold_in_a_shard_is_not_sold_once_its_units_have_gone() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 4)]).await;
    spread(&shop, 2).await;
    let hold = shop.hold(&[("A", 2)]).await.ok();
    let loss = json!({"force": true, "lines": [{"sku": "A", "delta": -3}]});
    shop.post("/v1/warehouses/east/adjustments", loss).await.ok();
    for confirm in [json!({}), json!({"reacquire": true})] {
        shop.step(&hold, "confirm", confirm).await.refused(409, "insufficient_stock");
    }
}

#[tokio::test]
async fn a_threshold_does_not_judge_the_holds_that_shards_took_before_it() {
    let shop = Shop::open(PROGRAM, &[("partitions", "8")]).await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    spread(&shop, 8).await;
    for available in (90..100).rev() {
        shop.hold(&[("A", 1)]).await.ok();
        let lines = json!({"lines": [{"sku": "A", "low_stock_threshold": available + 1}]});
        shop.request("PATCH", "/v1/warehouses/east/thresholds").json(&lines).await.ok();
    }
    assert_eq!(json!(shop.events("type=stock.low").await), json!([]));
}

#[tokio::test]
async fn a_deleted_warehouses_cell_can_still_be_gathered() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 4)]).await;
    spread(&shop, 2).await;
    shop.adjust("east", &[("A", -4)]).await.ok();
    shop.request("DELETE", "/v1/warehouses/east").await.ok();
    assert_eq!(shop.request("DELETE", SPREAD).await.status, 204);
    assert_eq!(shop.get("/v1/stock/spreads").await.ok()["items"], json!([]));
    shop.request("DELETE", SPREAD).await.refused(404, "not_found");
}

#[tokio::test]
async fn only_a_cell_that_exists_is_spread() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("a/b c", 4)]).await;
    shop.put(SPREAD, json!({})).await.refused(404, "not_found");
    let odd = "/v1/warehouses/east/stock/a%2Fb%20c/spread";
    shop.put(odd, json!({"shards": 0})).await.invalid("shards");
    shop.put(odd, json!({"shards": 257})).await.invalid("shards");
    assert_eq!([shop.put(odd, json!({})).await.status, shop.put(odd, json!({})).await.status], [201, 200]);
}

#[tokio::test]
async fn no_sale_in_a_spread_cells_history_is_made_from_too_little() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    let shrink = json!({"reason": "lost", "force": true, "lines": [{"sku": "A", "delta": -100}]});
    for round in 0..5 {
        shop.adjust("east", &[("A", 24)]).await.ok();
        spread(&shop, 2).await;
        let holds = join_all((0..12).map(async |_| shop.hold(&[("A", 1)]).await.ok())).await;
        let confirm = async |(index, hold)| {
            shop.step(hold, "confirm", json!({})).key(&format!("{round}-{index}")).until_answered().await
        };
        let removal = shop.post("/v1/warehouses/east/adjustments", shrink.clone()).key(&format!("shrink-{round}"));
        let (answers, _) = tokio::join!(join_all(holds.iter().enumerate().map(confirm)), removal.until_answered());
        for (hold, answer) in holds.iter().zip(answers) {
            shop.step(hold, if answer.status == 200 { "cancel" } else { "release" }, json!({})).await.ok();
        }
    }
    let history = shop.all("/v1/warehouses/east/movements").await;
    let sales: Vec<_> = history.iter().filter(|line| line["reason"] == "confirmed").collect();
    assert!(!sales.is_empty());
    for sale in sales {
        assert!(sale["on_hand"].as_u64().unwrap() >= sale["committed"].as_u64().unwrap(), "{sale}");
    }
}
