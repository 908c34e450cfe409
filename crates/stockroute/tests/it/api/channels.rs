//! Channels that sell from one shelf.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, eventually, order};

use crate::{PROGRAM, allocations::*, parcels, shop, supply::*, with};

async fn open(units: i64) -> Shop {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", units)]).await;
    open_channels(&shop).await;
    shop
}

fn sale() -> Value {
    json!({"confirm": true})
}

/// What availability shows a channel, once checkout has agreed with it.
async fn on_sale(api: &Api, channel: &str) -> u32 {
    let query = if channel.is_empty() { String::new() } else { format!("&channel={channel}") };
    let shown = api.get(&format!("/v1/availability?sku=A&country=US{query}")).await.ok();
    let units = shown["items"][0]["deliverable"].as_u64().unwrap() as u32;
    let promises = async |units: u32| {
        api.get(&format!("/v1/promises?sku=A&country=US&quantity={units}{query}")).await.ok()["items"] != json!([])
    };
    take(api, channel, units + 1, json!({})).await.refused(409, "insufficient_stock");
    assert!(!promises(units + 1).await);
    if units > 0 {
        assert!(promises(units).await);
        api.step(&take(api, channel, units, json!({})).await.ok(), "release", json!({})).await.ok();
    }
    units
}

async fn on_sale_to_each(api: &Api) -> [u32; 4] {
    [on_sale(api, "shop").await, on_sale(api, "market").await, on_sale(api, "outlet").await, on_sale(api, "").await]
}

#[tokio::test]
async fn crowds_on_three_channels_end_exactly_at_their_caps_and_protected_units() {
    let shop = open(100).await;
    // With B, an order has a leg in another partition.
    shop.warehouse("west", "89502", 100, &[("B", 500)]).await;
    allocate(&shop, "shop", json!({"protected": 25})).await.ok();
    allocate(&shop, "market", json!({"cap": 30})).await.ok();
    allocate(&shop, "outlet", json!({"protected": 10, "cap": 12})).await.ok();
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];

    assert_eq!(race(&nodes, ["market", "outlet"], 60, &[("B", 1)]).await, [30, 12]);
    assert_eq!(race(&nodes, ["market", "outlet", ""], 50, &[]).await, [0, 0, 33]);
    assert_eq!(race(&nodes, ["shop", "market", ""], 40, &[]).await, [25, 0, 0]);
    assert_eq!(left(&shop).await, "market cap 0; outlet protected 0; outlet cap 0; shop protected 0");

    // All at once, with nothing to spare.
    shop.adjust("east", &[("A", 67)]).await.ok();
    allocate(&shop, "shop", json!({"protected": 25, "cap": 25})).await.ok();
    allocate(&shop, "market", json!({"cap": 30})).await.ok();
    allocate(&shop, "outlet", json!({"protected": 12, "cap": 12})).await.ok();
    assert_eq!(race(&nodes, ["market", "shop", "outlet"], 80, &[]).await, [30, 25, 12]);
    assert_eq!(shop.cell("east", "A").await["available"], 0);
}

#[tokio::test]
async fn allocations_are_no_stock_and_availability_agrees_with_checkout() {
    let shop = open(7).await;
    allocate(&shop, "market", json!({"cap": 30})).await.ok();
    allocate(&shop, "shop", json!({"protected": 4})).await.ok();
    assert_eq!(on_sale_to_each(&shop).await, [7, 3, 3, 3]);
    let count = json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 100}]});
    let cell = &shop.post("/v1/warehouses/east/counts", count).await.ok()["items"][0];
    assert_eq!((&cell["available"], &cell["protected"]), (&json!(100), &json!(4)));
    assert_eq!(on_sale_to_each(&shop).await, [100, 30, 96, 96]);
    take(&shop, "shop", 3, sale()).await.ok();
    take(&shop, "market", 10, sale()).await.ok();
    assert_eq!(on_sale_to_each(&shop).await, [87, 20, 86, 86]);
}

#[tokio::test]
async fn a_channel_gets_back_what_is_released_cancelled_or_expired_and_not_what_is_shipped_or_returned() {
    let shop = open(20).await;
    let earlier = take(&shop, "shop", 2, sale()).await.ok();
    allocate(&shop, "shop", json!({"protected": 4, "cap": 6})).await.ok();
    let is_left = async |protected: u32, cap: u32| {
        assert_eq!(left(&shop).await, format!("shop protected {protected}; shop cap {cap}"));
        assert_eq!(shop.cell("east", "A").await["protected"].as_u64().unwrap_or(0), u64::from(protected));
    };
    shop.step(&earlier, "cancel", json!({})).await.ok();
    is_left(4, 6).await;

    let hold = take(&shop, "shop", 5, json!({})).await.ok();
    is_left(0, 1).await;
    shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), order(&[("A", 6)])).await.ok();
    shop.step(&hold, "release", json!({})).await.ok();
    is_left(4, 6).await;
    take(&shop, "shop", 1, json!({"ttl_seconds": 1})).await.ok();
    eventually("the hold expires", async || left(&shop).await.ends_with("cap 6").then_some(())).await;

    let hold = shop.step(&hold, "confirm", json!({"reacquire": true})).await.ok();
    shop.step(&hold, "edit", json!({"add": [{"sku": "A", "quantity": 1}]})).await.refused(409, "insufficient_stock");
    shop.step(&hold, "cancel", lines(&[("A", 3)])).await.ok();
    is_left(1, 3).await;
    shop.shipment_step(&hold, "east", "ship", lines(&[("A", 2)])).await.ok();
    shop.step(&hold, "returns", with(lines(&[("A", 1)]), json!({"warehouse": "east"}))).await.ok();
    is_left(1, 3).await;

    // A figure that is set again owes nothing to the orders before it.
    allocate(&shop, "shop", json!({"cap": 6})).await.ok();
    shop.step(&hold, "cancel", json!({})).await.ok();
    is_left(2, 6).await;
    allocate(&shop, "shop", json!({"protected": null, "cap": null})).await.ok();
    assert_eq!((left(&shop).await.as_str(), on_sale_to_each(&shop).await), ("", [19; 4]));
}

#[tokio::test]
async fn when_a_count_leaves_less_than_is_protected_the_unprotected_give_way_and_then_the_latecomer() {
    let shop = open(20).await;
    allocate(&shop, "shop", json!({"protected": 6})).await.ok();
    allocate(&shop, "outlet", json!({"protected": 4})).await.ok();
    let sold = take(&shop, "market", 2, sale()).await.ok();
    let count = json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 9}]});
    shop.post("/v1/warehouses/east/counts", count).await.ok();

    assert_eq!(on_sale_to_each(&shop).await, [6, 0, 4, 0]);
    assert_eq!(shop.reread(&sold).await.ok(), sold);
    take(&shop, "outlet", 4, sale()).await.ok();
    assert_eq!(on_sale_to_each(&shop).await, [3, 0, 0, 0]);
    // What comes next goes first to the channel that is still owed.
    shop.adjust("east", &[("A", 4)]).await.ok();
    assert_eq!(on_sale_to_each(&shop).await, [7, 1, 1, 1]);
}

#[tokio::test]
async fn a_channel_takes_only_from_its_warehouses_and_an_explanation_names_what_is_in_the_way() {
    let shop = open(5).await;
    shop.warehouse("west", "89502", 900, &[("A", 5)]).await;
    shop.put("/v1/channels/market", json!({"warehouses": ["west"]})).await.ok();
    allocate(&shop, "shop", json!({"protected": 5})).await.ok();
    allocate(&shop, "outlet", json!({"cap": 0})).await.ok();
    allocate(&shop, "market", json!({"protected": 1})).await.invalid("may not use east");
    for (channel, cause) in [
        (json!("market"), "the channel market"),
        (json!("outlet"), "the channel outlet has 0 left of its cap of 0 on A"),
        (Value::Null, "protected: 5 for the channel shop"),
    ] {
        let ask = |units| with(order(&[("A", units)]), json!({"channel": channel, "explain": true}));
        let plan = shop.post("/v1/plans", ask(1)).await.ok();
        assert_eq!(parcels(&plan), "west: 1 A");
        for answer in [plan, shop.post("/v1/reservations", ask(6)).await.refused(409, "insufficient_stock")] {
            let ruled_out = &answer["explanation"][0]["ruled_out"][0];
            assert!(ruled_out["detail"].as_str().unwrap_or_default().contains(cause), "{answer}");
        }
    }

    let sold = take(&shop, "market", 1, sale()).await.ok();
    assert_eq!(shop.shipment_step(&sold, "west", "reject", json!({})).await.status, 409);
    assert_eq!(shop.shipment_step(&sold, "west", "move", json!({"warehouse": "east"})).await.status, 409);
}

#[tokio::test]
async fn an_order_that_goes_to_another_warehouse_is_counted_there() {
    let shop = open(5).await;
    shop.warehouse("west", "89502", 50, &[("A", 5)]).await;
    allocate(&shop, "market", json!({"cap": 2})).await.ok();
    let sold = take(&shop, "market", 3, sale()).await.ok();
    let relocate = |order: &Value, from, to, units| {
        shop.shipment_step(order, from, "move", with(lines(&[("A", units)]), json!({"warehouse": to})))
    };
    relocate(&sold, "west", "east", 3).await.refused(409, "insufficient_stock");
    let moved = relocate(&sold, "west", "east", 2).await.ok();
    assert_eq!(left(&shop).await, "market cap 0");

    relocate(&moved, "east", "west", 1).await.ok();
    assert_eq!(left(&shop).await, "market cap 1");
}

#[tokio::test]
async fn a_cap_counts_the_units_that_wait_and_neither_backorders_nor_transfers_take_protected_units() {
    let shop = open(3).await;
    shop.warehouse("west", "89502", 900, &[]).await;
    allocate(&shop, "shop", json!({"protected": 3})).await.ok();
    allocate(&shop, "market", json!({"cap": 2})).await.ok();
    let backorders = json!({"lines": [{"sku": "A", "backorder_limit": 9}]});
    shop.request("PATCH", "/v1/warehouses/east/stock").json(&backorders).await.ok();
    let waiting = json!({"confirm": true, "wait_until": day(30)});
    take(&shop, "market", 3, waiting.clone()).await.refused(409, "insufficient_stock");
    let backorder = take(&shop, "market", 2, waiting).await.ok();
    assert_eq!((sources(&backorder).as_str(), on_sale(&shop, "shop").await), ("east backorder: 2 A", 3));
    let transfer = with(lines(&[("A", 1)]), json!({"from": "east", "to": "west", "expected_on": day(2)}));
    shop.post("/v1/transfers", transfer).await.refused(409, "insufficient_stock");

    shop.adjust("east", &[("A", 2)]).await.ok();
    becomes(&shop, &backorder, "east: 2 A").await;
    assert_eq!(left(&shop).await, "market cap 0; shop protected 3");
}

#[tokio::test]
async fn a_bound_key_sells_for_its_channel_and_sees_only_its_orders() {
    let shop = open(9).await;
    allocate(&shop, "market", json!({"cap": 2})).await.ok();
    shop.post("/v1/keys", json!({"name": "x", "role": "logistics", "channel": "market"})).await.invalid("channel");
    shop.post("/v1/keys", json!({"name": "x", "role": "checkout", "channel": "none"})).await.invalid("no channel none");
    let market = shop.as_role(json!({"role": "checkout", "channel": "market"})).await;
    let front = shop.as_role(json!({"role": "storefront", "channel": "market"})).await;
    assert_eq!(market.get("/v1/whoami").await.ok()["channel"], "market");
    assert_eq!(on_sale(&market, "").await, 2);
    assert_eq!(front.get("/v1/availability?sku=A").await.ok()["items"][0]["deliverable"], 2);
    take(&market, "shop", 1, sale()).await.refused(403, "forbidden");
    front.get("/v1/availability?sku=A&channel=shop").await.refused(403, "forbidden");

    let (own, other) = (market.sell(&[("A", 1)]).await.ok(), take(&shop, "shop", 1, sale()).await.ok());
    assert_eq!(own["channel"], "market");
    market.reread(&other).await.refused(404, "not_found");
    market.step(&other, "cancel", json!({})).await.refused(404, "not_found");
    market.get(&format!("/v1/reservations/{}/events", other["id"].as_str().unwrap())).await.refused(404, "not_found");
    let seen = market.all("/v1/reservations").await;
    assert!(seen.contains(&own) && seen.iter().all(|order| order["channel"] == "market"));
    assert_eq!(shop.all("/v1/reservations?channel=shop").await, [other]);
}

#[tokio::test]
async fn bad_allocations_change_nothing_and_a_channel_in_use_stays() {
    let shop = open(9).await;
    shop.put("/v1/channels/shop", json!({"warehouses": ["none"]})).await.invalid("none");
    take(&shop, "none", 1, sale()).await.invalid("no channel none");
    allocate(&shop, "none", json!({"cap": 1})).await.invalid("lines[0].channel");
    allocate(&shop, "shop", json!({})).await.invalid("lines[0].cap");
    allocate(&shop, "shop", json!({"cap": -1})).await.invalid("lines[0].cap");
    allocate(&shop, "shop", json!({"protected": 3, "cap": 2})).await.invalid("lines[0].protected");
    assert_eq!(left(&shop).await, "");

    let first = allocate(&shop, "shop", json!({"cap": 2})).key("1").await.ok();
    assert_eq!(first["items"][0]["available"], 2);
    take(&shop, "shop", 2, sale()).await.ok();
    assert!(allocate(&shop, "shop", json!({"cap": 2})).key("1").await.is_replay());
    assert_eq!(left(&shop).await, "shop cap 0");
    shop.request("DELETE", "/v1/channels/shop").await.refused(409, "invalid_state");
    allocate(&shop, "shop", json!({"cap": null})).await.ok();
    shop.request("DELETE", "/v1/channels/shop").await.ok();

    let told = shop.events("type=allocation.changed").await;
    let told =
        Vec::from_iter(told.iter().map(|event| ["channel", "limit", "units"].map(|field| &event["data"][field])));
    assert_eq!(json!(told), json!([["shop", "cap", 2], ["shop", "cap", null]]));
}

#[tokio::test]
async fn an_allocation_holds_at_once_on_a_cell_that_was_spread() {
    let shop = Shop::open(PROGRAM, &[("partitions", "4")]).await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    open_channels(&shop).await;
    shop.put("/v1/warehouses/east/stock/A/spread", json!({})).await.ok();
    shop.sell(&[("A", 1)]).await.ok();
    allocate(&shop, "shop", json!({"protected": 90})).await.ok();
    allocate(&shop, "market", json!({"cap": 4})).await.ok();
    assert_eq!(race(&[&shop], ["market"], 30, &[]).await, [4]);
    assert_eq!(race(&[&shop], [""], 30, &[]).await, [5]);
    assert_eq!(race(&[&shop], ["shop"], 100, &[]).await, [90]);
}

#[tokio::test]
async fn units_that_a_channel_waits_for_use_its_protection_and_a_paid_order_that_waits_gets_new_units_first() {
    let shop = open(4).await;
    allocate(&shop, "shop", json!({"protected": 4})).await.ok();
    let backorders = json!({"lines": [{"sku": "A", "backorder_limit": 9}]});
    shop.request("PATCH", "/v1/warehouses/east/stock").json(&backorders).await.ok();
    let waiting = json!({"confirm": true, "wait_until": day(30)});
    let hold = take(&shop, "shop", 4, json!({})).await.ok();
    let own = take(&shop, "shop", 2, waiting.clone()).await.ok();
    shop.step(&hold, "release", json!({})).await.ok();
    becomes(&shop, &own, "east: 2 A").await;
    assert_eq!((left(&shop).await.as_str(), on_sale_to_each(&shop).await), ("shop protected 2", [2, 0, 0, 0]));

    allocate(&shop, "shop", json!({"protected": 5})).await.ok();
    let others = take(&shop, "market", 1, waiting).await.ok();
    shop.adjust("east", &[("A", 2)]).await.ok();
    becomes(&shop, &others, "east: 1 A").await;
    assert_eq!(on_sale_to_each(&shop).await, [3, 0, 0, 0]);
}
