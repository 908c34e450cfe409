//! Products that ship as their parts.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop, order};

use crate::{PROGRAM, allocations::open_channels, parcels, shop, supply::*, with};

fn define(api: &Api, sku: &str, parts: &[(&str, u32)]) -> Request {
    api.post("/v1/products", json!({"products": [{"sku": sku, "components": lines(parts)["lines"]}]}))
}

/// A `TABLE` is four `LEG` and a `TOP`, and a `STOOL` three `LEG` and a `SEAT`. `east` is the cheaper warehouse.
async fn open(east: &[(&str, i64)], west: &[(&str, i64)]) -> Shop {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, east).await;
    shop.warehouse("west", "89502", 900, west).await;
    define(&shop, "TABLE", &[("LEG", 4), ("TOP", 1)]).await.ok();
    define(&shop, "STOOL", &[("LEG", 3), ("SEAT", 1)]).await.ok();
    shop
}

/// `on_hand`, `held` and `committed` of its legs, and then of its tops.
async fn table_parts(api: &Api, warehouse: &str) -> [[u64; 3]; 2] {
    [api.levels(warehouse, "LEG").await, api.levels(warehouse, "TOP").await]
}

/// The `shipped`, `cancelled` and `returned` of an order's first line.
fn progress(order: &Value) -> [u64; 3] {
    ["shipped", "cancelled", "returned"].map(|field| order["lines"][0][field].as_u64().unwrap())
}

#[tokio::test]
async fn each_kit_comes_whole_from_one_warehouse_and_availability_agrees() {
    let shop = open(&[("LEG", 11), ("TOP", 1)], &[("LEG", 7), ("TOP", 5)]).await;
    let shown = shop.get("/v1/availability?sku=TABLE&country=US").await.ok();
    assert_eq!(shown["items"][0]["deliverable"], 2);
    assert!(shop.all("/v1/availability").await.iter().any(|item| item["sku"] == "TABLE" && item["deliverable"] == 2));
    let promises = async |kits| shop.get(&format!("/v1/promises?sku=TABLE&country=US&quantity={kits}")).await.ok();
    assert!(promises(2).await["items"] != json!([]) && promises(3).await["items"] == json!([]));

    let three = |more| shop.post("/v1/reservations", with(order(&[("TABLE", 3)]), more));
    let refusal = three(json!({"explain": true})).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "TABLE", "requested": 3, "available": 2}]));
    let causes = refusal["explanation"][0].to_string();
    assert!(causes.contains("TOP") && causes.contains("LEG"), "{causes}");

    let hold = three(json!({"allow_partial": true})).await.ok();
    assert_eq!(parcels(&hold), "east: 4 LEG, 1 TOP; west: 4 LEG, 1 TOP");
    assert_eq!(hold["unfilled"], json!([{"line": 0, "sku": "TABLE", "quantity": 1}]));
    let part = &hold["shipments"][0]["lines"][1];
    assert_eq!((&part["line"], &part["kit"]), (&json!(0), &json!("TABLE")));
    assert_eq!(shop.get("/v1/availability?sku=TABLE").await.ok()["items"][0]["deliverable"], 0);
    shop.step(&hold, "release", json!({})).await.ok();
    assert_eq!(table_parts(&shop, "west").await, [[7, 0, 0], [5, 0, 0]]);
}

#[tokio::test]
async fn crowds_racing_for_two_kits_never_take_more_of_their_shared_part_than_there_is() {
    let stock = [("LEG", 100), ("TOP", 50), ("SEAT", 50)];
    let shop = open(&stock, &stock).await;
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    let buy = async |buyer: usize| {
        let kit = ["TABLE", "STOOL"][buyer / 2 % 2];
        nodes[buyer % 2].hold(&[(kit, 1)]).key(&buyer.to_string()).until_answered().await
    };
    let replies: Vec<_> = stream::iter(0..300).map(buy).buffer_unordered(100).collect().await;
    let (won, lost): (Vec<_>, _) = replies.into_iter().partition(|reply| reply.status == 201);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "insufficient_stock"));

    let won: Vec<_> = won.into_iter().map(|reply| parcels(&reply.ok())).collect();
    let mut whole = 0;
    for id in ["east", "west"] {
        let count = |parts: &str| won.iter().filter(|one| **one == format!("{id}: {parts}")).count() as u64;
        let (tables, stools) = (count("4 LEG, 1 TOP"), count("3 LEG, 1 SEAT"));
        let legs = 4 * tables + 3 * stools;
        assert!((97..=100).contains(&legs), "{legs}");
        assert_eq!(table_parts(&shop, id).await, [[100, legs, 0], [50, tables, 0]]);
        assert_eq!(shop.levels(id, "SEAT").await, [50, stools, 0]);
        whole += tables + stools;
    }
    assert_eq!(whole, won.len() as u64);
}

#[tokio::test]
async fn a_whole_kit_or_one_part_is_cancelled_shipped_and_returned() {
    let shop = open(&[("LEG", 20), ("TOP", 5)], &[]).await;
    let sale = shop.sell(&[("TABLE", 4)]).await.ok();
    let back = |units| shop.step(&sale, "returns", with(lines(units), json!({"warehouse": "east"})));

    assert_eq!(progress(&shop.step(&sale, "cancel", lines(&[("TABLE", 1)])).await.ok()), [0, 1, 0]);
    assert_eq!(table_parts(&shop, "east").await, [[20, 0, 12], [5, 0, 3]]);
    assert_eq!(progress(&shop.step(&sale, "cancel", lines(&[("LEG", 1)])).await.ok()), [0, 1, 0]);
    assert_eq!(table_parts(&shop, "east").await, [[20, 0, 11], [5, 0, 3]]);
    shop.step(&sale, "cancel", lines(&[("TABLE", 3)])).await.invalid("name its parts");

    let shipped = shop.shipment_step(&sale, "east", "ship", lines(&[("TABLE", 1)])).await.ok();
    assert_eq!((progress(&shipped), table_parts(&shop, "east").await), ([1, 1, 0], [[16, 0, 7], [4, 0, 2]]));
    let shipped = shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    assert_eq!((progress(&shipped), &shipped["status"]), ([3, 1, 0], &json!("fulfilled")));

    assert_eq!(progress(&back(&[("TOP", 1)]).await.ok()), [3, 1, 0]);
    assert_eq!(table_parts(&shop, "east").await, [[9, 0, 0], [3, 0, 0]]);
    assert_eq!(progress(&back(&[("TABLE", 2)]).await.ok()), [3, 1, 2]);
    back(&[("TABLE", 1)]).await.invalid("name its parts");
    assert_eq!(table_parts(&shop, "east").await, [[17, 0, 0], [5, 0, 0]]);
}

#[tokio::test]
async fn a_kit_stays_whole_when_it_or_one_part_is_rejected_or_moved() {
    let shop = open(&[("LEG", 20), ("TOP", 5)], &[("LEG", 12), ("TOP", 3)]).await;
    let sale = shop.sell(&[("TABLE", 4), ("LEG", 2)]).await.ok();
    let reject = |body| shop.shipment_step(&sale, "east", "reject", body);

    let rejected = reject(lines(&[("TABLE", 1)])).await.ok();
    assert_eq!(sources(&rejected), "east: 12 LEG, 3 TOP, 2 LEG; west: 4 LEG, 1 TOP");
    // Only the missing top is written off. Its legs go back on sale.
    let rejected = reject(with(lines(&[("TOP", 1)]), json!({"out_of_stock": true}))).await.ok();
    assert_eq!(sources(&rejected), "east: 8 LEG, 2 TOP, 2 LEG; west: 8 LEG, 2 TOP");
    assert_eq!(table_parts(&shop, "east").await, [[20, 0, 10], [4, 0, 2]]);

    let one_top = with(lines(&[("TOP", 1)]), json!({"warehouse": "west"}));
    let moved = shop.shipment_step(&sale, "east", "move", one_top).await.ok();
    assert_eq!(sources(&moved), "east: 4 LEG, 1 TOP, 2 LEG; west: 12 LEG, 3 TOP");
    reject(lines(&[("TOP", 1)])).await.refused(409, "insufficient_stock");
    let cancelled = reject(with(lines(&[("TOP", 1)]), json!({"otherwise": "cancel"}))).await.ok();
    assert_eq!(progress(&cancelled), [0, 1, 0]);
    assert_eq!(table_parts(&shop, "east").await, [[20, 0, 2], [4, 0, 0]]);
    assert_eq!(table_parts(&shop, "west").await, [[12, 0, 12], [3, 0, 3]]);
}

#[tokio::test]
async fn an_order_keeps_the_components_that_it_was_sold_with() {
    let stock = [("LEG", 30), ("TOP", 9), ("GLASS", 9)];
    let shop = open(&stock, &stock).await;
    let (sale, hold) = (shop.sell(&[("TABLE", 2)]).await.ok(), shop.hold(&[("TABLE", 1)]).await.ok());
    define(&shop, "TABLE", &[("LEG", 3), ("GLASS", 1)]).await.ok();
    assert_eq!([shop.reread(&sale).await.ok(), shop.reread(&hold).await.ok()], [sale.clone(), hold.clone()]);
    assert_eq!(sources(&shop.step(&hold, "confirm", json!({})).await.ok()), "east: 4 LEG, 1 TOP");

    let rejected = shop.shipment_step(&sale, "east", "reject", json!({})).await.ok();
    assert_eq!(sources(&rejected), "west: 8 LEG, 2 TOP");
    let edited = shop.step(&sale, "edit", json!({"add": [{"sku": "TABLE", "quantity": 1}]})).await.ok();
    assert_eq!(sources(&edited), "west: 8 LEG, 2 TOP, 1 GLASS, 3 LEG");
    shop.request("DELETE", "/v1/products/TABLE").await.ok();
    shop.step(&sale, "cancel", json!({"lines": [{"line": 0, "quantity": 1}]})).await.ok();
    assert_eq!(table_parts(&shop, "west").await, [[30, 0, 7], [9, 0, 1]]);
}

#[tokio::test]
async fn a_kit_waits_for_one_part_with_the_others_held_and_is_served_whole() {
    let shop = open(&[("LEG", 12), ("TOP", 1)], &[]).await;
    expect(&shop, "east/PO-1", 5, &[("TOP", 5)]).await.ok();
    let shown = shop.get(&format!("/v1/availability?sku=TABLE&wait_until={}", day(5))).await.ok();
    assert_eq!(shown["items"][0]["deliverable"], 3);
    for kits in [4, 9] {
        let refusal = preorder(&shop, &[("TABLE", kits)]).await.refused(409, "insufficient_stock");
        assert_eq!(refusal["shortages"], json!([{"sku": "TABLE", "requested": kits, "available": 3}]));
    }
    let sale = preorder(&shop, &[("TABLE", 3)]).await.ok();
    assert_eq!(sources(&sale), "east PO-1: 8 LEG, 2 TOP; east: 4 LEG, 1 TOP");
    shop.sell(&[("LEG", 1)]).await.refused(409, "insufficient_stock");

    receive(&shop, "east/PO-1", &[("TOP", 1)]).await.ok();
    becomes(&shop, &sale, "east PO-1: 4 LEG, 1 TOP; east: 8 LEG, 2 TOP").await;
    let cancelled = shop.step(&sale, "cancel", lines(&[("TABLE", 1)])).await.ok();
    assert_eq!(sources(&cancelled), "east: 8 LEG, 2 TOP");
    settles(&shop, "east", "LEG", [12, 0, 8, 0, 0]).await;
    settles(&shop, "east", "TOP", [2, 0, 2, 4, 0]).await;
}

#[tokio::test]
async fn a_kit_whose_part_will_not_come_goes_whole_to_another_warehouse() {
    let shop = open(&[("LEG", 4)], &[]).await;
    expect(&shop, "east/PO-1", 5, &[("TOP", 1)]).await.ok();
    let sale = preorder(&shop, &[("TABLE", 1)]).await.ok();
    shop.adjust("west", &[("LEG", 4), ("TOP", 1)]).await.ok();
    close(&shop, "east/PO-1").await.ok();
    becomes(&shop, &sale, "west: 4 LEG, 1 TOP").await;
    settles(&shop, "east", "LEG", [4, 0, 0, 0, 0]).await;
}

#[tokio::test]
async fn a_kit_is_picked_up() {
    let shop = open(&[], &[]).await;
    let store =
        json!({"address": {"country": "US", "postal_code": "10012"}, "pickup": {"ready_in_hours": 2, "keep_days": 7}});
    shop.put("/v1/warehouses/soho", store).await.ok();
    shop.adjust("soho", &[("LEG", 7), ("TOP", 2)]).await.ok();
    let in_stock = async |kits: u32| {
        let near = format!("/v1/pickup?sku=TABLE&quantity={kits}&country=US&postal_code=10012");
        shop.get(&near).await.ok()["items"][0]["in_stock"] == true
    };
    assert!(in_stock(1).await && !in_stock(2).await);
    let collect = |legs: u32| {
        let lines =
            [("TABLE", 1), ("LEG", legs)].map(|(sku, units)| json!({"sku": sku, "quantity": units, "pickup": "soho"}));
        shop.post("/v1/reservations", with(order(&[]), json!({"lines": lines, "confirm": true})))
    };
    collect(4).await.refused(409, "insufficient_stock");
    let sale = collect(3).await.ok();
    shop.shipment_step(&sale, "soho", "ready", json!({})).await.ok();
    shop.shipment_step(&sale, "soho", "ship", json!({})).await.ok();
    assert_eq!(table_parts(&shop, "soho").await, [[0, 0, 0], [1, 0, 0]]);
}

#[tokio::test]
async fn a_seller_makes_a_kit_of_its_own_products() {
    let shop = open(&[("CUP", 9), ("POT", 9)], &[]).await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    acme.warehouse("acme-1", "30336", 100, &[("CUP", 5), ("POT", 5)]).await;
    define(&acme, "TEA-SET", &[("CUP", 2), ("POT", 1)]).await.ok();
    assert_eq!(acme.get("/v1/availability?sku=TEA-SET").await.ok()["items"][0]["deliverable"], 2);
    shop.sell(&[("TEA-SET", 1)]).await.refused(409, "insufficient_stock");

    let line = json!({"lines": [{"sku": "TEA-SET", "quantity": 2, "seller": "acme"}], "confirm": true});
    let sale = shop.post("/v1/reservations", with(order(&[]), line)).await.ok();
    let shipped = acme.shipment_step(&sale, "acme-1", "ship", lines(&[("TEA-SET", 1)])).await.ok();
    assert_eq!((sources(&shipped).as_str(), progress(&shipped)), ("acme-1: 2 CUP, 1 POT", [1, 0, 0]));
}

#[tokio::test]
async fn a_kit_counts_against_its_parts_allocations_and_customer_limits() {
    let shop = open(&[("LEG", 40), ("TOP", 10)], &[]).await;
    open_channels(&shop).await;
    let cap = json!({"lines": [{"sku": "LEG", "channel": "market", "cap": 9}]});
    shop.request("PATCH", "/v1/warehouses/east/allocations").json(&cap).await.ok();
    shop.post("/v1/products", json!({"products": [{"sku": "TOP", "customer_limit": 3}]})).await.ok();
    let buy = |kits, more| {
        shop.post("/v1/reservations", with(with(order(&[("TABLE", kits)]), json!({"customer": "ada"})), more))
    };
    assert_eq!(shop.get("/v1/availability?sku=TABLE&channel=market").await.ok()["items"][0]["deliverable"], 2);
    let refusal = buy(3, json!({"channel": "market", "explain": true})).await.refused(409, "insufficient_stock");
    assert!(refusal["explanation"].to_string().contains("cap of 9 on LEG"), "{refusal}");
    buy(2, json!({"channel": "market"})).await.ok();
    buy(2, json!({})).await.refused(409, "customer_limit");
}

#[tokio::test]
async fn a_kit_holds_no_kit_and_has_no_stock_of_its_own() {
    let shop = open(&[("LEG", 4), ("TOP", 1)], &[]).await;
    define(&shop, "ROOM", &[("TABLE", 1)]).await.invalid("components[0].sku");
    define(&shop, "LEG", &[("WOOD", 1)]).await.invalid("part of the kit");
    define(&shop, "PAIR", &[("LEG", 1), ("LEG", 1)]).await.invalid("stands twice");
    define(&shop, "PAIR", &[("LEG", 0)]).await.invalid("components[0].quantity");
    shop.adjust("east", &[("TABLE", 1)]).await.invalid("kit");
    expect(&shop, "east/PO-1", 5, &[("TABLE", 1)]).await.invalid("kit");
    let own = json!({"lines": [{"sku": "TABLE", "quantity": 1, "components": [{"sku": "LEG", "quantity": 1}]}]});
    shop.post("/v1/reservations", with(order(&[]), own)).await.invalid("components");
    shop.hold(&[("TABLE", 1_000_000)]).await.invalid("lines[0].quantity");

    let file = "warehouse,sku,qty\neast,TABLE,7\neast,LEG,8\n";
    let report = shop.request("POST", "/v1/stock/imports?counted_at=now").bytes(file).await.ok();
    assert!(report.to_string().contains("kit"), "{report}");
    assert_eq!(shop.all("/v1/warehouses/east/stock").await.len(), 2);
    assert_eq!(shop.levels("east", "LEG").await, [8, 0, 0]);
}

#[tokio::test]
async fn open_orders_are_imported_with_their_kits_and_channels() {
    let shop = open(&[("LEG", 9), ("TOP", 2)], &[]).await;
    open_channels(&shop).await;
    let file = "reference,sku,quantity,warehouse,country,channel\n1001,TABLE,2,east,US,market\n";
    let report = shop.request("POST", "/v1/reservations/imports").bytes(file).await.ok();
    assert_eq!(report["imported"], 1, "{report}");
    let sale = shop.all("/v1/reservations?channel=market&sku=TABLE").await.remove(0);
    assert_eq!(sources(&sale), "east: 8 LEG, 2 TOP");
}

#[tokio::test]
async fn an_order_is_found_by_its_kit_and_by_its_parts_for_as_long_as_it_has_them() {
    let shop = open(&[("LEG", 9), ("TOP", 2), ("SEAT", 2)], &[]).await;
    let hold = shop.hold(&[("TABLE", 1)]).await.ok();
    let finds = async |sku: &str| !shop.all(&format!("/v1/reservations?sku={sku}")).await.is_empty();
    assert_eq!([finds("TABLE").await, finds("LEG").await, finds("STOOL").await], [true, true, false]);
    shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), order(&[("STOOL", 1)])).await.ok();
    assert_eq!([finds("TABLE").await, finds("LEG").await, finds("STOOL").await], [false, true, true]);
}

#[tokio::test]
async fn a_step_on_a_whole_kit_takes_one_that_is_whole_and_not_the_parts_of_two() {
    let stock = [("LEG", 4), ("TOP", 1)];
    let shop = open(&stock, &stock).await;
    let sale = shop.sell(&[("TABLE", 2)]).await.ok();
    shop.shipment_step(&sale, "west", "ship", lines(&[("TOP", 1)])).await.ok();
    assert_eq!(sources(&shop.step(&sale, "cancel", lines(&[("TABLE", 1)])).await.ok()), "west: 4 LEG");
}

#[tokio::test]
async fn only_the_missing_part_is_written_off_also_of_a_kit_that_waits() {
    let shop = open(&[("LEG", 20), ("TOP", 1)], &[]).await;
    let reject = async |sale: Value, sku, why: &str| {
        let body = with(lines(&[(sku, 1)]), json!({why: true, "otherwise": "cancel"}));
        shop.shipment_step(&sale, "east", "reject", body).await.ok();
    };
    reject(shop.sell(&[("TABLE", 1)]).await.ok(), "LEG", "shelf_empty").await;
    assert_eq!(table_parts(&shop, "east").await, [[0, 0, 0], [1, 0, 0]]);
    expect(&shop, "east/PO-1", 5, &[("LEG", 4)]).await.ok();
    reject(preorder(&shop, &[("TABLE", 1)]).await.ok(), "TOP", "out_of_stock").await;
    assert_eq!(table_parts(&shop, "east").await, [[0, 0, 0], [0, 0, 0]]);
}

#[tokio::test]
async fn a_waiting_kit_is_rerouted_when_the_part_that_it_has_is_short() {
    let shop = open(&[("TOP", 1)], &[]).await;
    expect(&shop, "east/PO-1", 5, &[("LEG", 4)]).await.ok();
    let sale = preorder(&shop, &[("TABLE", 1)]).await.ok();
    shop.adjust("west", &[("LEG", 4), ("TOP", 1)]).await.ok();
    shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "TOP", "on_hand": 0}]}))
        .await
        .ok();
    shop.post("/v1/warehouses/east/reroute", json!({})).await.ok();
    assert_eq!(sources(&shop.reread(&sale).await.ok()), "west: 4 LEG, 1 TOP");
}

#[tokio::test]
async fn a_part_that_comes_before_the_rest_of_its_kit_is_kept_for_it_until_the_order_ends() {
    let shop = open(&[], &[]).await;
    expect(&shop, "east/PO-1", 5, &[("LEG", 4), ("TOP", 1)]).await.ok();
    let sale = preorder(&shop, &[("TABLE", 1)]).await.ok();
    receive(&shop, "east/PO-1", &[("TOP", 1)]).await.ok();
    close(&shop, "east/PO-1").await.ok();
    becomes(&shop, &sale, "east PO-1!: 4 LEG, 1 TOP").await;
    settles(&shop, "east", "TOP", [1, 1, 0, 0, 1]).await;
    shop.step(&sale, "cancel", json!({})).await.ok();
    settles(&shop, "east", "TOP", [1, 0, 0, 0, 0]).await;
}
