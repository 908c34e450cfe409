//! Crowds that want an inbound's units.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Signal, eventually};

use crate::{PROGRAM, shop, supply::*};

/// The ids of the 100 sales that 1,000 buyers make of an inbound of 100, oldest first.
async fn sell_out(nodes: [&Api; 2]) -> Vec<Value> {
    open_warehouse(nodes[0], "east", 100).await;
    expect(nodes[0], "east/PO-1", 5, &[("A", 100)]).await.ok();
    eventually("the other node has the warehouse", async || {
        (nodes[1].get(&inbound("east/PO-1")).await.status == 200).then_some(())
    })
    .await;
    let buy =
        async |buyer: usize| preorder(nodes[buyer % 2], &[("A", 1)]).key(&buyer.to_string()).until_answered().await;
    let replies: Vec<_> = stream::iter(0..1_000).map(buy).buffer_unordered(200).collect().await;
    let (won, lost): (Vec<_>, _) = replies.into_iter().partition(|reply| reply.status == 201);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "insufficient_stock"));
    let mut ids: Vec<_> = won.into_iter().map(|reply| reply.body["id"].clone()).collect();
    ids.sort_by_key(Value::to_string);
    assert_eq!(ids.len(), 100);
    ids
}

/// Runs work while a crowd keeps asking for shelf stock, and asserts that it gets none.
async fn beside_a_crowd(api: &Api, work: impl Future<Output = ()>) {
    let ask = async |_| _ = api.hold(&[("A", 1)]).until_answered().await.refused(409, "insufficient_stock");
    tokio::select! {
        () = stream::iter(0..).for_each_concurrent(16, ask) => unreachable!("the crowd never ends"),
        () = work => {}
    }
}

async fn the_oldest_sixty_are_served(api: &Api, ids: &[Value]) {
    settles(api, "east", "A", [60, 0, 60, 40, 40]).await;
    eventually("they are on the work list", async || (listed(api, "east", "").await.len() == 60).then_some(())).await;
    assert_eq!(
        (listed(api, "east", "").await, listed(api, "east", "waiting=true").await),
        (ids[..60].into(), ids[60..].into())
    );
}

#[tokio::test]
async fn a_thousand_buyers_get_exactly_a_hundred_and_the_oldest_are_served_ahead_of_a_crowd() {
    let shop = shop().await;
    let other = shop.second_node(PROGRAM).await;
    let ids = sell_out([&shop, &other.api]).await;
    beside_a_crowd(&other.api, async {
        for (node, units) in [(&*shop, 1), (&other.api, 19), (&*shop, 40)] {
            receive(node, "east/PO-1", &[("A", units)]).key(&units.to_string()).until_answered().await.ok();
        }
        the_oldest_sixty_are_served(&shop, &ids).await;
    })
    .await;
}

#[tokio::test]
async fn another_node_serves_the_oldest_if_the_first_is_killed_just_after_the_receipt() {
    let shop = shop().await;
    let mut doomed = shop.second_node(PROGRAM).await;
    let ids = sell_out([&shop, &doomed.api]).await;
    beside_a_crowd(&shop, async {
        let receipt = receive(&doomed.api, "east/PO-1", &[("A", 60)]).key("truck");
        let has_landed = async {
            while shop.get(&inbound("east/PO-1")).until_answered().await.ok()["lines"][0]["received"] != 60 {}
            doomed.stop(Signal::KILL);
        };
        _ = tokio::join!(receipt.try_send(), has_landed);
        the_oldest_sixty_are_served(&shop, &ids).await;
    })
    .await;
    assert!(receive(&shop, "east/PO-1", &[("A", 60)]).key("truck").until_answered().await.is_replay());
}

#[tokio::test]
async fn buyers_and_receipts_that_race_leave_every_sale_served_and_the_rest_on_sale() {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    expect(&shop, "east/PO-1", 5, &[("A", 200)]).await.ok();
    let buy = async |buyer: usize| _ = preorder(&shop, &[("A", 1)]).key(&buyer.to_string()).until_answered().await.ok();
    let unload = async |pallet: usize| {
        _ = receive(&shop, "east/PO-1", &[("A", 25)]).key(&pallet.to_string()).until_answered().await.ok()
    };
    tokio::join!(stream::iter(0..150).for_each_concurrent(10, buy), stream::iter(0..8).for_each_concurrent(2, unload));
    settles(&shop, "east", "A", [200, 0, 150, 0, 0]).await;
    assert_eq!(json!(shop.events("type=reservation.supply_lost&type=reservation.resupplied").await), json!([]));
}
