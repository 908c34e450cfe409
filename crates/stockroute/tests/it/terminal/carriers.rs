//! From a carrier's spreadsheets to a priced plan, and a day at a pickup counter.

use serde_json::json;
use stockroute_testkit::order;

use super::open;
use crate::with;

#[tokio::test]
async fn a_card_and_a_chart_are_imported_and_two_pounds_cost_the_price_for_two() {
    let (_node, terminal) = open().await;
    let table = "Ground\nWeight (lb),Zone 2,Zone 10\nLetter,$9,$9\n1,$10.20,$20\n2,$11.05,$21\n3,$11.50,$22\n";
    let import = "cards import ground - --dim-divisor 139";
    let preview = ["ZONE 2 ZONE 10", "2 1105 2100", "row 3: left out", "would be created"];
    terminal.pipe(table, &format!("{import} --dry-run")).await.shows(0, &preview);
    terminal.pipe(table.replace("$21", "$19"), import).await.shows(2, &["row 5", "never fall"]);
    terminal.pipe(table, import).await.shows(0, &["is created"]);
    let chart = "Dest. ZIP,Ground\n100-149,002\n900-961,010\n";
    terminal.pipe(chart, "charts import east - --country US").await.shows(0, &["100-149 2", "is created"]);

    let carriers =
        json!({"carriers": {"acme": {"cutoff_time": "17:00", "cutoff_times": {"sat": "11:00"}}}}).to_string();
    terminal.pipe(&carriers, "apply -").await.shows(0, &["create carrier acme"]);
    terminal.pipe(&carriers, "apply -").await.shows(0, &["1 unchanged"]);
    let rates = "id,carrier,card,chart,transit_days\neast,acme,ground,east,2\n";
    terminal.pipe(rates, "apply -").await.shows(0, &["1 changed"]);
    terminal.pipe("sku,weight_lb,length_in,width_in,height_in\nA,1,2,2,2\n", "apply -").await.shows(0, &["1 created"]);
    let plan = "plan A=2 --country US --postal-code 10001 --strategy fastest";
    terminal.run(plan).await.shows(0, &["standard by acme, 2 lb", "for 1105"]);

    terminal
        .run("promises A NONE --country US --postal-code 10001")
        .await
        .shows(0, &["A standard", "promised of NONE"]);
    terminal.run("carriers").await.shows(0, &["acme every day every day 17:00, sat 11:00"]);
    terminal.run("cards").await.shows(0, &["ground 3 3 lb 139 2, 10"]);
    terminal.run("charts list").await.shows(0, &["east US 2 Ground"]);
    terminal.run("charts show east").await.shows(0, &["900-961 10"]);
    terminal.run("cards delete ground").await.shows(5, &["warehouse east"]);
    terminal.run("carriers delete acme").await.shows(5, &["warehouse east"]);
    terminal
        .pipe(r#"{"warehouses": {"east": {"address": {"country": "US"}}}}"#, "apply -")
        .await
        .shows(0, &["1 changed"]);
    terminal.run("carriers delete acme").await.shows(0, &["Deleted the carrier acme"]);
}

#[tokio::test]
async fn a_store_is_set_up_from_a_table_and_hands_an_order_over() {
    let (node, terminal) = open().await;
    let stores = "id,country,zip,ready_in_hours,keep_days,opening_hours,service\nsoho,US,10012,2,0,Mon-Sat 10:00-20:00; Sun 11:00-18:00,\n";
    terminal.pipe(stores, "apply -").await.shows(0, &["create warehouse soho"]);
    node.api.adjust("soho", &[("A", 1)]).await.ok();
    terminal.run("pickup A --quantity 2 --country US --postal-code 10012").await.shows(0, &["soho 0.0 out of stock"]);
    terminal.run("plan A=2 --collect A --pickup soho --country US").await.shows(0, &["soho pickup", "east standard"]);

    let lines = json!([{"sku": "A", "quantity": 1, "pickup": "soho"}, {"sku": "A", "quantity": 1}]);
    node.api
        .post("/v1/reservations", with(order(&[]), json!({"lines": lines, "confirm": true, "reference": "1001"})))
        .await
        .ok();
    terminal.run("ready 1001").await.shows(0, &["soho keeps 1 × A for the customer until"]);
    terminal.run("shipments --overdue").await.shows(0, &["1001 soho", "pickup", "overdue"]);
    terminal.run("ship 1001 -w soho").await.shows(0, &["soho A 1 1 0"]);
    terminal.run("shipments --pickup").await.shows(0, &["no confirmed shipments"]);
}
