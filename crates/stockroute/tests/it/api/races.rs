use std::time::Duration;

use futures_util::{StreamExt, future::join_all, stream};
use serde_json::json;
use stockroute_testkit::{eventually, order};

use crate::{PROGRAM, shop, with};

#[tokio::test]
async fn a_thousand_buyers_racing_for_a_hundred_units_get_exactly_a_hundred() {
    let shop = shop().await;
    let stock = [("north", 10), ("east", 25), ("south", 30), ("west", 35)];
    for (cost, (id, units)) in (100..).zip(stock) {
        shop.warehouse(id, "08817", cost, &[("A", units)]).await;
    }
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    let buy = async |buyer: usize| nodes[buyer % 2].hold(&[("A", 1)]).key(&buyer.to_string()).until_answered().await;
    let replies: Vec<_> = stream::iter(0..1000).map(buy).buffer_unordered(200).collect().await;

    let (won, lost): (Vec<_>, _) = replies.into_iter().partition(|reply| reply.status == 201);
    assert_eq!(won.len(), 100);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "insufficient_stock"));
    for (id, units) in stock {
        assert_eq!(shop.levels(id, "A").await, [units as u64, units as u64, 0]);
    }
}

#[tokio::test]
async fn split_orders_racing_on_two_nodes_are_each_all_or_nothing() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 40)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 10)]).await;
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    let buy = async |buyer: usize| {
        nodes[buyer % 2].sell(&[("A", 1), ("B", 1)]).key(&buyer.to_string()).until_answered().await
    };
    let replies = join_all((0..40).map(buy)).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 10);
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "B").await], [[40, 0, 10], [10, 0, 10]]);
}

#[tokio::test]
async fn confirm_racing_expiry_has_one_winner() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 60)]).await;
    let race = async |number: u64| {
        // Most land around the deadline; the first is surely before it and the last surely after.
        let (ttl, wait) = match number {
            0 => (600, 0),
            59 => (2, 2100),
            _ => (2, 1700 + number * 6),
        };
        let hold = shop.post("/v1/reservations", with(order(&[("A", 1)]), json!({"ttl_seconds": ttl}))).await.ok();
        tokio::time::sleep(Duration::from_millis(wait)).await;
        let reply = shop.step(&hold, "confirm", json!({})).until_answered().await;
        let is_sold = reply.status == 200;
        if !is_sold {
            reply.refused(409, "reservation_expired");
        }
        assert_eq!(shop.reread(&hold).await.ok()["status"], if is_sold { "confirmed" } else { "expired" });
        is_sold
    };
    let sold = join_all((0..60).map(race)).await.into_iter().filter(|is_sold| *is_sold).count() as u64;
    assert!((1..60).contains(&sold), "{sold}");
    eventually("every loser is freed", async || (shop.levels("east", "A").await == [60, 0, sold]).then_some(())).await;
}

#[tokio::test]
async fn confirm_racing_release_has_one_winner() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 30)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 30)]).await;
    let race = async |_| {
        let hold = shop.hold(&[("A", 1), ("B", 1)]).await.ok();
        let step = async |step| shop.step(&hold, step, json!({})).until_answered().await.status;
        let statuses = tokio::join!(step("confirm"), step("release"));
        assert!(matches!(statuses, (200, 409) | (409, 200)), "{statuses:?}");
        statuses.0 == 200
    };
    let sold = join_all((0..30).map(race)).await.into_iter().filter(|is_sold| *is_sold).count() as u64;
    for (warehouse, sku) in [("east", "A"), ("west", "B")] {
        eventually("every loser is freed", async || (shop.levels(warehouse, sku).await == [30, 0, sold]).then_some(()))
            .await;
    }
}

#[tokio::test]
async fn units_that_arrive_through_one_node_are_on_sale_at_once_through_another() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    let other = shop.second_node(PROGRAM).await;
    for _ in 0..10 {
        shop.adjust("east", &[("A", 1)]).await.ok();
        other.api.hold(&[("A", 1)]).await.ok();
    }
}
