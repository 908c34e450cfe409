//! Carriers, rate cards and zone charts, from setting them up to the last step of an order.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, Signal, eventually, order};

use crate::{PROGRAM, shop, supply::*, with};

const POUND_KG: f64 = 0.453_592_37;

fn ground() -> Value {
    json!({"unit": "lb", "breaks": [1.0, 2.0, 3.0], "dim_divisor": 139.0, "prices": {"2": [1020, 1105, 1150], "3": [1065, 1190, 1240]}})
}

fn by_ground(zone: &str) -> Value {
    json!({"carrier": "acme", "card": "ground", "card_zone": zone, "transit_days": 1, "excluded_tags": ["hazmat"]})
}

fn warehouse(rates: Value) -> Value {
    json!({"address": {"country": "US", "postal_code": "08817"}, "rates": rates})
}

/// `east` and `west` ship by the card. A and B weigh a pound, and H is hazardous.
async fn open() -> Shop {
    let shop = shop().await;
    assert_eq!(shop.put("/v1/rate-cards/ground", ground()).await.status, 201);
    let products = json!([{"sku": "A", "weight_kg": POUND_KG}, {"sku": "B", "weight_kg": POUND_KG}, {"sku": "H", "tags": ["hazmat"]}]);
    shop.post("/v1/products", json!({"products": products})).await.ok();
    let freight = json!({"carrier": "freight", "per_shipment": 5_000});
    shop.put("/v1/warehouses/east", warehouse(json!([by_ground("2"), freight]))).await.ok();
    shop.put("/v1/warehouses/west", warehouse(json!([by_ground("3")]))).await.ok();
    shop.adjust("east", &[("A", 20), ("H", 5)]).await.ok();
    shop.adjust("west", &[("A", 20)]).await.ok();
    shop
}

/// Such as `east acme 2 lb in 1: 1105`.
fn consignments(plan: &Value) -> String {
    let one = |shipment: &Value| {
        let [warehouse, carrier, unit] =
            ["warehouse", "carrier", "weight_unit"].map(|field| shipment[field].as_str().unwrap_or("-"));
        let weight =
            shipment["billable_weight"].as_f64().map(|weight| format!(" {weight} {unit} in {}", shipment["parcels"]));
        format!("{warehouse} {carrier}{}: {}", weight.unwrap_or_default(), shipment["cost"])
    };
    Vec::from_iter(plan["shipments"].as_array().unwrap().iter().map(one)).join("; ")
}

async fn import(api: &Api, path: &str, file: &str) -> stockroute_testkit::Reply {
    api.request("POST", &format!("/v1/{path}")).bytes(file).await
}

#[tokio::test]
async fn two_products_of_a_pound_cost_the_price_for_two_pounds() {
    let shop = open().await;
    assert_eq!(consignments(&shop.post("/v1/plans", order(&[("A", 2)])).await.ok()), "east acme 2 lb in 1: 1105");
    let hold = shop.hold(&[("A", 7)]).await.ok();
    assert_eq!(consignments(&shop.reread(&hold).await.ok()), "east acme 7 lb in 3: 3320");
    assert_eq!(consignments(&shop.hold(&[("A", 1), ("H", 1)]).await.ok()), "east freight: 5000");

    let too_heavy = json!({"sku": "A", "weight_kg": 0.1, "length_cm": 30.0, "width_cm": 30.0, "height_cm": 30.0});
    shop.post("/v1/products", json!({"products": [too_heavy]})).await.ok();
    assert_eq!(shop.get("/v1/products/A").await.ok()["height_cm"], 30.0);
    let refusal = shop.hold(&[("A", 15)]).await.refused(409, "insufficient_stock");
    assert!(
        refusal["detail"].as_str().unwrap().contains("11.85 lb by its size, and the rate card ground ends at 3 lb"),
        "{refusal}"
    );
}

#[tokio::test]
async fn every_step_that_changes_a_shipments_contents_has_it_weighed_again() {
    let shop = open().await;
    let sale = shop.sell(&[("A", 4)]).await.ok();
    assert_eq!(consignments(&sale), "east acme 4 lb in 2: 2170");
    let step = async |step: &str, body: Value| consignments(&shop.step(&sale, step, body).await.ok());
    assert_eq!(step("cancel", lines(&[("A", 1)])).await, "east acme 3 lb in 1: 1150");
    let moved = shop.shipment_step(&sale, "east", "reject", lines(&[("A", 1)])).await.ok();
    assert_eq!(consignments(&moved), "east acme 2 lb in 1: 1105; west acme 1 lb in 1: 1065");
    let moved =
        shop.shipment_step(&sale, "east", "move", with(lines(&[("A", 1)]), json!({"warehouse": "west"}))).await.ok();
    assert_eq!(consignments(&moved), "east acme 1 lb in 1: 1020; west acme 2 lb in 1: 1190");

    // A pound more costs 50 in the west's parcel, and 85 in the east's.
    let add = |sku: &str| json!({"add": [{"sku": sku, "quantity": 1}]});
    assert_eq!(step("edit", add("A")).await, "east acme 1 lb in 1: 1020; west acme 3 lb in 1: 1240");
    assert_eq!(
        step("edit", add("H")).await,
        "east acme 1 lb in 1: 1020; west acme 3 lb in 1: 1240; east freight: 5000"
    );
    assert_eq!(step("cancel", json!({})).await, "east acme 0 lb in 0: 0; west acme 0 lb in 0: 0; east freight: 0");
}

#[tokio::test]
async fn an_edit_that_adds_what_it_removes_leaves_the_price() {
    let shop = open().await;
    shop.adjust("east", &[("B", 5)]).await.ok();
    let sale = shop.sell(&[("A", 1), ("B", 1)]).await.ok();
    let one = json!([{"sku": "B", "quantity": 1}]);
    let edited = shop.step(&sale, "edit", json!({"remove": one, "add": one})).await.ok();
    assert_eq!(consignments(&edited), "east acme 2 lb in 1: 1105");
}

#[tokio::test]
async fn a_node_that_has_yet_to_hear_of_a_card_weighs_by_it() {
    let shop = open().await;
    let other = shop.second_node(PROGRAM).await;
    // It reads the settings four times a second, so it is behind in most of these rounds.
    for card in ["one", "two", "three", "four", "five"] {
        shop.put(&format!("/v1/rate-cards/{card}"), ground()).await.ok();
        shop.put("/v1/warehouses/east", warehouse(json!([with(by_ground("2"), json!({"card": card}))]))).await.ok();
        let sale = shop.sell(&[("A", 3)]).await.ok();
        let cancelled = other.api.step(&sale, "cancel", lines(&[("A", 1)])).await.ok();
        assert_eq!(consignments(&cancelled), "east acme 2 lb in 1: 1105", "card {card}");
    }
}

#[tokio::test]
async fn a_waiting_shipment_keeps_its_carriers_days_and_is_weighed_as_it_is_served() {
    let shop = open().await;
    shop.put("/v1/carriers/acme", json!({"collection_days": ["wed"], "delivery_days": ["fri"]})).await.ok();
    expect(&shop, "east/PO-1", 3, &[("B", 3)]).await.ok();
    let sale = preorder(&shop, &[("B", 3)]).await.ok();
    assert_eq!(consignments(&sale), "east acme 3 lb in 1: 1150");
    receive(&shop, "east/PO-1", &[("B", 1)]).await.ok();
    let served = becomes(&shop, &sale, "east PO-1: 2 B; east: 1 B").await;
    assert_eq!(consignments(&served), "east acme 2 lb in 1: 1105; east acme 1 lb in 1: 1020");
    for shipment in served["shipments"].as_array().unwrap() {
        let weekday = |field: &str| {
            shipment[field].as_str().unwrap().parse::<jiff::civil::Date>().unwrap().strftime("%a").to_string()
        };
        assert_eq!([weekday("ships_on"), weekday("delivers_by")], ["Wed", "Fri"]);
    }
    receive(&shop, "east/PO-1", &[("B", 1)]).await.ok();
    let served = becomes(&shop, &sale, "east PO-1: 1 B; east: 2 B").await;
    assert_eq!(consignments(&served), "east acme 1 lb in 1: 1020; east acme 2 lb in 1: 1105");
}

#[tokio::test]
async fn added_units_join_a_shipment_of_any_carrier_and_only_where_that_is_cheapest() {
    let shop = open().await;
    let add = |sale: &Value, sku: &str, units: u32| {
        shop.step(sale, "edit", json!({"add": [{"sku": sku, "quantity": units}]}))
    };
    let sale = shop.sell(&[("A", 1)]).await.ok();
    for _ in 0..3 {
        assert_eq!(consignments(&add(&sale, "H", 1).await.ok()), "east acme 1 lb in 1: 1020; east freight: 5000");
    }
    let sale = shop.sell(&[("A", 1)]).await.ok();
    assert_eq!(consignments(&add(&sale, "A", 15).await.ok()), "east acme 1 lb in 1: 1020; east freight: 5000");

    let in_one = with(order(&[("A", 1)]), json!({"confirm": true, "max_shipments": 1}));
    let sale = shop.post("/v1/reservations", in_one).await.ok();
    assert_eq!(add(&sale, "H", 1).await.refused(409, "no_plan")["constraint"], "max_shipments");
    add(&sale, "H", 9).await.refused(409, "insufficient_stock");
}

#[tokio::test]
async fn a_shipment_that_takes_on_units_follows_its_rate_to_another_card() {
    let shop = open().await;
    let sale = shop.sell(&[("A", 1)]).await.ok();
    shop.put("/v1/rate-cards/heavy", json!({"unit": "lb", "breaks": [10], "prices": {"2": [1300]}})).await.ok();
    shop.put("/v1/warehouses/east", warehouse(json!([with(by_ground("2"), json!({"card": "heavy"}))]))).await.ok();
    let edited = shop.step(&sale, "edit", json!({"add": [{"sku": "A", "quantity": 6}]})).await.ok();
    assert_eq!(consignments(&edited), "east acme 7 lb in 1: 1300");
}

#[tokio::test]
async fn a_carrier_that_is_named_is_warned_of_until_it_is_put_and_then_cannot_be_deleted() {
    let shop = open().await;
    let warnings = async || shop.get("/v1/warehouses/west").await.ok()["warnings"].clone();
    let warning = &warnings().await[0];
    assert_eq!([&warning["code"], &warning["field"]], ["unknown_carrier", "rates[0].carrier"]);
    shop.put("/v1/carriers/acme", json!({})).await.ok();
    assert_eq!(warnings().await, Value::Null);
    shop.request("DELETE", "/v1/carriers/acme").await.refused(409, "invalid_state");
}

#[tokio::test]
async fn a_card_that_is_wrong_or_in_use_is_refused_and_stays_as_it_was() {
    let shop = open().await;
    let put = |more: Value| shop.put("/v1/rate-cards/ground", with(ground(), more));
    put(json!({"prices": {"2": [1020, 1000, 1150], "3": [1, 2, 3]}})).await.invalid("prices must never fall");
    put(json!({"prices": {"2": [1020, 1105, 1150]}})).await.invalid("the warehouse west, at rates[0].card_zone");
    put(json!({"breaks": [1, "NaN", 3]})).await.invalid("breaks[1]");
    shop.request("PUT", "/v1/rate-cards/ground").bytes(r#"{"unit": "kg", "breaks": [NaN]}"#).await.invalid("breaks[0]");
    shop.put("/v1/warehouses/north", warehouse(json!([by_ground("9")]))).await.invalid("has no zone 9; it has 2, 3");
    shop.request("DELETE", "/v1/rate-cards/ground").await.refused(409, "invalid_state");
    let stored = shop.get("/v1/rate-cards/ground").await.ok();
    assert_eq!(stored, with(ground(), json!({"id": "ground"})));
    assert_eq!(shop.put("/v1/rate-cards/ground", stored).await.status, 200);
    shop.put("/v1/carriers/acme", json!({"collection_days": []})).await.invalid("collection_days");
    shop.put("/v1/carriers/acme", json!({"cutoff_times": {"sat": "11:00+01:00"}})).await.invalid("no offset");
}

#[tokio::test]
async fn a_table_and_a_chart_are_previewed_imported_and_planned_by() {
    let shop = open().await;
    let table = "Ground 2027;;\nWeight (lb);Zone 2;Zone 3\n1;5,00 €;6,00 €\n2;7,00 €;8,00 €\n";
    let preview = import(&shop, "rate-cards/ground/imports?dry_run=true", table).await.ok();
    assert_eq!((&preview["outcome"], &preview["card"]["dim_divisor"]), (&json!("changed"), &json!(139.0)));
    assert_eq!(preview["card"]["prices"], json!({"2": [500, 700], "3": [600, 800]}));
    assert_eq!(shop.all("/v1/rate-cards").await[0]["prices"], ground()["prices"]);
    for outcome in ["changed", "unchanged"] {
        assert_eq!(import(&shop, "rate-cards/ground/imports", table).await.ok()["outcome"], outcome);
    }
    import(&shop, "rate-cards/ground/imports?dry_run=true", "lb,2\n1,5\n").await.invalid("has no zone 3");
    import(&shop, "rate-cards/ground/imports", "kg,2,3\n1,5,5\n").await.invalid("dim_divisor: the card's is for lb");

    let chart = "Dest. ZIP,Ground\n004-005,002\n6,-\n100-149,003\n";
    import(&shop, "zone-charts/east/imports", chart).await.invalid("country");
    let report = import(&shop, "zone-charts/east/imports?country=US", chart).await.ok();
    assert_eq!(
        (&report["chart"]["rows"][1], &report["notes"][0]["row"]),
        (&json!({"from": "006", "to": "006", "zones": [null]}), &json!(3))
    );
    let rates = json!([{"carrier": "acme", "card": "ground", "chart": "east"}]);
    let stored = shop.put("/v1/warehouses/east", warehouse(rates)).await.ok();
    assert_eq!(stored["rates"][0]["chart"], "east");
    shop.put("/v1/warehouses/west", warehouse(json!([]))).await.ok();
    assert_eq!(consignments(&shop.hold(&[("A", 2)]).await.ok()), "east acme 2 lb in 1: 800");
    let deliverable = async || {
        shop.get("/v1/availability?sku=A&country=US&postal_code=10001").await.ok()["items"][0]["deliverable"].clone()
    };
    assert_eq!(deliverable().await, 18);
    import(&shop, "zone-charts/east/imports", &chart.replace("003", "9"))
        .await
        .invalid("gives a zone that has no price");
    import(&shop, "zone-charts/east/imports", &chart.replace("003", "-")).await.ok();
    assert_eq!(deliverable().await, 0);
    assert_eq!(
        shop.all("/v1/zone-charts").await,
        [json!({"id": "east", "country": "US", "services": ["Ground"], "row_count": 3})]
    );
}

#[tokio::test]
async fn a_node_follows_a_card_and_its_rates_that_changed_while_it_was_not_looking() {
    let shop = open().await;
    let mut other = shop.second_node(PROGRAM).await;
    other.process().signal(Signal::STOP);
    let with_zones = |prices: Value| shop.put("/v1/rate-cards/ground", with(ground(), json!({"prices": prices})));
    with_zones(with(ground()["prices"].clone(), json!({"9": [7, 8, 9]}))).await.ok();
    for id in ["east", "west"] {
        shop.put(&format!("/v1/warehouses/{id}"), warehouse(json!([by_ground("9")]))).await.ok();
    }
    with_zones(json!({"9": [7, 8, 9]})).await.ok();
    other.process().signal(Signal::CONT);
    let is_followed = async || (other.api.post("/v1/plans", order(&[("A", 2)])).await.body["cost"] == 8).then_some(());
    eventually("the other node has the new zone", is_followed).await;
    assert_eq!(other.api.get("/v1/rate-cards/ground").await.ok()["prices"], json!({"9": [7, 8, 9]}));
}
