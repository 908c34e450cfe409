use std::time::Duration;

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request};

use crate::{shop, with};

fn count(shop: &Api, on_hand: u64, basis: Value) -> Request {
    let (line, request) = match basis.get("counted_at") {
        Some(_) => (json!({}), basis),
        None => (basis, json!({})),
    };
    let lines = json!({"lines": [with(json!({"sku": "A", "on_hand": on_hand}), line)]});
    shop.post("/v1/warehouses/east/counts", with(request, lines))
}

/// A time that is after all that has been answered, and before all that is sent later.
pub(super) async fn moment() -> Timestamp {
    tokio::time::sleep(Duration::from_millis(2)).await;
    let time = Timestamp::now();
    tokio::time::sleep(Duration::from_millis(2)).await;
    time
}

pub(super) async fn sell_and_ship(shop: &Api, units: u32) {
    let sale = shop.sell(&[("A", units)]).await.ok();
    shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
}

#[tokio::test]
async fn a_stale_screen_cannot_bring_a_sold_unit_back() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 3)]).await;
    let opened = moment().await;
    sell_and_ship(&shop, 1).await;

    count(&shop, 4, json!({})).await.invalid("expected_on_hand or counted_at");
    let conflict = count(&shop, 4, json!({"expected_on_hand": 3})).await.refused(409, "count_conflict");
    assert_eq!(conflict["cells"][0]["on_hand"], 2);
    assert_eq!(count(&shop, 4, json!({"counted_at": opened})).await.ok()["items"][0]["on_hand"], 3);
}

#[tokio::test]
async fn screens_racing_with_sales_lose_no_change() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    let add_one = async |_| {
        loop {
            let seen = shop.levels("east", "A").await[0];
            let reply = count(&shop, seen + 1, json!({"expected_on_hand": seen})).await;
            if reply.status == 200 {
                break;
            }
            reply.refused(409, "count_conflict");
        }
    };
    tokio::join!(join_all((0..8).map(add_one)), join_all((0..30).map(|_| sell_and_ship(&shop, 1))));
    assert_eq!(shop.levels("east", "A").await, [78, 0, 0]);
}

#[tokio::test]
async fn shipments_and_write_offs_since_a_count_apply_on_top_of_it() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 200)]).await;
    sell_and_ship(&shop, 5).await;
    let counted_at = moment().await;
    sell_and_ship(&shop, 2).await;
    shop.adjust("east", &[("A", -1)]).await.ok();
    shop.hold(&[("A", 4)]).await.ok();

    let write_off = async |_| shop.adjust("east", &[("A", -1)]).await.ok();
    let upload = async {
        sell_and_ship(&shop, 1).await;
        count(&shop, 150, json!({"counted_at": counted_at})).await.ok()
    };
    tokio::join!(join_all((0..30).map(|_| sell_and_ship(&shop, 1))), upload, join_all((0..10).map(write_off)));
    assert_eq!(shop.levels("east", "A").await, [150 - 2 - 1 - 1 - 30 - 10, 4, 0]);
}

#[tokio::test]
async fn a_receipt_that_a_count_includes_is_not_added_whenever_it_is_reported() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let receive = async |at: Timestamp| {
        let receipt = json!({"reason": "received", "occurred_at": at, "lines": [{"sku": "A", "delta": 5}]});
        shop.post("/v1/warehouses/east/adjustments", receipt).await.ok()["items"][0]["result"].clone()
    };
    let (arrived, counted_at) = (moment().await, moment().await);
    assert_eq!(receive(arrived).await, "applied");
    count(&shop, 20, json!({"counted_at": counted_at})).await.ok();
    assert_eq!(receive(arrived).await, "skipped");
    assert_eq!(shop.levels("east", "A").await, [20, 0, 0]);
    assert_eq!(receive(moment().await).await, "applied");
    // A sender's clock may be ahead, and the counts below must still take this as past.
    assert_eq!(receive(Timestamp::now() + SignedDuration::from_secs(50)).await, "applied");

    for round in 0..5 {
        let (arrived, counted_at) = (moment().await, moment().await);
        let staggered = async |number: u64| {
            tokio::time::sleep(Duration::from_millis(number * 2)).await;
            receive(arrived).await
        };
        let upload = count(&shop, 100 + round, json!({"counted_at": counted_at})).into_future();
        tokio::join!(join_all((0..12).map(staggered)), upload).1.ok();
        assert_eq!(shop.levels("east", "A").await, [100 + round, 0, 0]);
    }
}

#[tokio::test]
async fn a_shipment_that_a_count_includes_frees_its_promise_and_leaves_on_hand_alone() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    let left = moment().await;
    count(&shop, 8, json!({"counted_at": "now"})).await.ok();
    shop.shipment_step(&sale, "east", "ship", json!({"occurred_at": left})).await.ok();
    assert_eq!(shop.levels("east", "A").await, [8, 0, 0]);
}

#[tokio::test]
async fn an_older_count_is_skipped_and_an_equal_one_leaves_no_movement() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    let result = async |on_hand, basis| count(&shop, on_hand, basis).await.ok()["items"][0]["result"].clone();
    assert_eq!(result(7, json!({})).await, "applied");
    let (older, newer) = (moment().await, moment().await);
    assert_eq!(result(7, json!({"counted_at": newer})).await, "unchanged");
    assert_eq!(result(9, json!({"counted_at": newer})).await, "skipped");
    assert_eq!(result(9, json!({"counted_at": older})).await, "skipped");
    assert_eq!(shop.all("/v1/warehouses/east/movements").await.len(), 1);

    let ahead = |seconds| json!({"counted_at": Timestamp::now() + SignedDuration::from_secs(seconds)});
    count(&shop, 1, ahead(3600)).await.invalid("future");
    assert_eq!(result(1, ahead(5)).await, "applied");
}

#[tokio::test]
async fn a_count_below_what_is_promised_marks_the_cell_short_and_names_the_orders() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    sell_and_ship(&shop, 1).await;
    let (sale, hold) = (shop.sell(&[("A", 2)]).await.ok(), shop.hold(&[("A", 3)]).await.ok());
    let cell = &count(&shop, 1, json!({"counted_at": "now"})).await.ok()["items"][0];
    assert_eq!(
        (&cell["short"], &cell["available"], &cell["held"], &cell["committed"]),
        (&json!(4), &json!(0), &json!(3), &json!(2))
    );
    assert_eq!(cell["reservations"], json!([sale["id"], hold["id"]]));
}
