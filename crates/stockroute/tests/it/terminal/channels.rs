//! Kits and channels, from a file to a shipped order.

use serde_json::json;
use stockroute_testkit::order;

use super::open;
use crate::with;

#[tokio::test]
async fn a_kit_comes_from_a_table_and_its_short_part_is_named() {
    let (node, terminal) = open().await;
    node.api.adjust("east", &[("LEG", 9), ("TOP", 1)]).await.ok();
    terminal.pipe("sku,components\nTABLE,LEG; TOP=1\n", "apply -").await.shows(2, &["Row 2", "`LEG=4; TOP=1`"]);
    let table = "sku,components\nTABLE,LEG=4; TOP=1\n";
    terminal.pipe(table, "apply -").await.shows(0, &["1 created"]);
    terminal.pipe(table, "apply -").await.shows(0, &["1 unchanged"]);
    terminal.run("plan TABLE --country US").await.shows(0, &["4 × LEG of TABLE", "ships 4 × LEG, 1 × TOP"]);
    terminal.run("plan TABLE=2 --country US").await.shows(5, &["TABLE 2 1", "TOP"]);

    let sale = with(order(&[("TABLE", 1)]), json!({"confirm": true, "reference": "1001"}));
    node.api.post("/v1/reservations", sale).await.ok();
    terminal.run("ship 1001 TABLE=1").await.shows(0, &["east LEG 4 4 0 of TABLE"]);
    terminal.run("orders return 1001 LEG=1").await.shows(0, &["Returned: 1 × LEG of TABLE"]);
}

#[tokio::test]
async fn a_channel_is_made_capped_and_deleted() {
    let (node, terminal) = open().await;
    node.api.adjust("east", &[("MUG", 9)]).await.ok();
    let file = |warehouse: &str| json!({"channels": {"shop": {"warehouses": [warehouse]}}}).to_string();
    terminal.pipe(file("none"), "apply -").await.shows(2, &["names the warehouse none"]);
    terminal.pipe(file("east"), "apply -").await.shows(0, &["create channel shop"]);
    terminal.pipe(file("east"), "apply -").await.shows(0, &["1 unchanged"]);
    terminal.run("channels put market --name Market").await.shows(0, &["market Market all"]);

    terminal.run("allocations set MUG --channel shop").await.shows(2, &["--cap"]);
    terminal.run("allocations set MUG --channel shop --protected 4").await.shows(0, &["east MUG shop 4 of 4 9"]);
    terminal.run("allocations set MUG --channel market --cap 3").await.shows(0, &["east MUG market 3 of 3 3"]);
    let sale = with(order(&[("MUG", 2)]), json!({"confirm": true, "reference": "1001", "channel": "market"}));
    node.api.post("/v1/reservations", sale).await.ok();
    terminal.run("allocations list --channel market").await.shows(0, &["market 1 of 3 1"]);
    terminal.run("availability MUG --channel market").await.shows(0, &["MUG 1 1"]);
    terminal.run("plan MUG=2 --country US --channel market").await.shows(5, &["has 1 left of its cap of 3"]);
    terminal.run("stock list MUG").await.shows(0, &["4 protected"]);
    terminal.run("orders list --channel market").await.shows(0, &["1001"]);
    terminal.run("orders show 1001").await.shows(0, &["1001 through market"]);
    terminal.run("events --type allocation.changed").await.shows(0, &["MUG for market, cap: 3"]);
    terminal.run("keys create till --role checkout --channel shop").await.shows(0, &["checkout key"]);
    terminal.run("keys list").await.shows(0, &["the channel shop"]);

    terminal.run("channels delete market").await.shows(5, &["east"]);
    terminal.run("allocations set MUG --channel market --cap none").await.shows(0, &["east MUG market 3"]);
    terminal.run("channels delete market").await.shows(0, &["Deleted market"]);
    terminal.run("channels list").await.shows(0, &["shop east"]);
}
