//! Pages are bounded in bytes and searches in rows, and both go on with `next` until nothing is left out.

use serde_json::{Value, json};
use stockroute_testkit::{Api, order};

use crate::{shop, with};

const MIB: usize = 1 << 20;

/// Every item of a list, of which no page may be much over the bound, and the first must have been cut short by it.
async fn in_bounded_pages(api: &Api, path: &str) -> Vec<Value> {
    let (mut items, mut after, mut pages) = (Vec::new(), String::new(), 0);
    loop {
        let reply = api.get(&format!("{path}{after}")).await;
        assert!(reply.text.len() < 7 * MIB, "{path} gave {} bytes", reply.text.len());
        let page = reply.ok();
        items.extend(page["items"].as_array().unwrap().iter().cloned());
        pages += 1;
        match page["next"].as_str().filter(|_| page["more"] != false) {
            Some(next) => after = format!("&after={next}"),
            None => break,
        }
    }
    assert!(pages > 1, "{path} fits in one page, which shows nothing");
    items
}

#[tokio::test]
async fn lists_of_large_orders_are_cut_by_their_bytes() {
    let shop = shop().await;
    let skus: Vec<_> = (0..2_000).map(|number| format!("{number:0128}")).collect();
    shop.warehouse("east", "08817", 100, &skus.iter().map(|sku| (sku.as_str(), 100)).collect::<Vec<_>>()).await;
    let lines: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 1)).collect();
    let sale = shop.sell(&lines).await.ok();
    for line in 0..13 {
        shop.shipment_step(&sale, "east", "ship", json!({"lines": [{"line": line, "quantity": 1}]})).download().await;
    }
    let timeline =
        in_bounded_pages(&shop, &format!("/v1/reservations/{}/events?limit=1000", sale["id"].as_str().unwrap())).await;
    assert!(timeline.iter().map(|entry| entry["reservation"]["version"].as_u64().unwrap()).eq(1..=14));
    let events = in_bounded_pages(&shop, "/v1/events?limit=1000&type=reservation.shipped").await;
    assert!(events.iter().map(|event| event["data"]["version"].as_u64().unwrap()).eq(2..=14));

    for _ in 0..7 {
        shop.sell(&lines).download().await;
    }
    for list in ["/v1/reservations?limit=1000", "/v1/warehouses/east/shipments?limit=1000"] {
        assert_eq!(in_bounded_pages(&shop, list).await.len(), 8);
    }
}

#[tokio::test]
async fn a_list_of_large_warehouses_is_cut_by_its_bytes() {
    let shop = shop().await;
    let tags: Vec<_> = (0..64).map(|tag| format!("{tag:032}")).collect();
    let warehouse = json!({"address": {"country": "US"}, "rates": vec![json!({"excluded_tags": tags}); 600]});
    for number in 0..6 {
        shop.put(&format!("/v1/warehouses/w{number}"), warehouse.clone()).download().await;
    }
    assert_eq!(in_bounded_pages(&shop, "/v1/warehouses?limit=1000").await.len(), 6);
}

#[tokio::test]
async fn a_search_ignores_case_in_any_alphabet_and_finds_all_past_its_strides() {
    let shop = shop().await;
    let filler: Vec<_> = (0..6_000).map(|number| format!("M{number:04}")).collect();
    shop.warehouse("east", "08817", 100, &filler.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await;
    shop.adjust(
        "east",
        &["A-mug", "Z-MUG", "ЧАШКА-1", "чашка-2", "ΟΔΟΣ", "Straße", "İZMİR", "ılık", "100%"].map(|sku| (sku, 1)),
    )
    .await
    .ok();
    for (search, expected) in [
        ("Mug", vec!["A-mug", "Z-MUG"]),
        ("Чашка", vec!["ЧАШКА-1", "чашка-2"]),
        ("οδος", vec!["ΟΔΟΣ"]),
        ("STRASSE", vec!["Straße"]),
        ("izmir", vec!["İZMİR"]),
        ("ILIK", vec!["ılık"]),
        ("%25", vec!["100%"]),
        ("m500", filler[5_000..5_010].iter().map(String::as_str).collect()),
        ("zzz", vec![]),
    ] {
        let found = shop.all(&format!("/v1/warehouses/east/stock?limit=1&search={search}")).await;
        assert_eq!(found.iter().map(|cell| &cell["sku"]).collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn the_history_of_several_skus_is_whole_in_either_order_however_small_each_ones_share() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    for round in 1..=30 {
        shop.adjust("east", &[("A", 1), (if round % 7 == 0 { "B" } else { "C" }, 1)]).await.ok();
    }
    let mut expected = shop.all("/v1/warehouses/east/movements").await;
    expected.retain(|movement| movement["sku"] != "C");
    let absent: String = (0..4_998).map(|number| format!("&sku={number}")).collect();
    for newest_first in [false, true] {
        for rest in ["&limit=3", &absent] {
            let path = format!("/v1/warehouses/east/movements?sku=A&sku=B&newest_first={newest_first}{rest}");
            assert_eq!(shop.all(&path).await, expected);
        }
        expected.reverse();
    }
}

#[tokio::test]
async fn reservations_are_found_by_a_sku_with_each_other_filter() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9), ("B", 9)]).await;
    for (sku, customer, confirm) in [("A", "1", false), ("B", "2", true), ("A", "3", true), ("A", "2", true)] {
        shop.post("/v1/reservations", with(order(&[(sku, 1)]), json!({"customer": customer, "confirm": confirm})))
            .await
            .ok();
    }
    for (query, expected) in
        [("", "132"), ("&newest_first=true", "231"), ("&status=confirmed", "32"), ("&customer=2", "2")]
    {
        let found = shop.all(&format!("/v1/reservations?limit=1&sku=A{query}")).await;
        assert_eq!(found.iter().map(|one| one["customer"].as_str().unwrap()).collect::<String>(), expected);
    }
}
