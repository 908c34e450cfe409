//! Simulations, against a live service and from files as people save them.

use std::{fmt::Write, fs};

use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use stockroute_testkit::Node;
use tempfile::TempDir;

use super::{Ran, Terminal};
use crate::{
    PROGRAM,
    supply::{day, expect},
};

/// A folder of files, which `@NAME` stands for in a command.
struct Desk {
    folder: TempDir,
    terminal: Terminal,
}

impl Desk {
    fn new(url: &str, key: &str) -> Self {
        Self { folder: TempDir::new().unwrap(), terminal: Terminal { url: url.into(), key: key.into() } }
    }

    /// `near` is quick and `far` is cheap. Each has two `A`.
    fn with_two_warehouses() -> Self {
        let desk = Self::new("", "");
        desk.put("network.csv", "id,country,zip,per_shipment,transit_days\nnear,US,07102,900,1\nfar,US,89502,500,4\n");
        desk.put("stock.csv", "warehouse,sku,qty\nnear,A,2\nfar,A,2\n");
        desk
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn get(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    async fn run(&self, line: &str) -> Ran {
        self.terminal.run(&line.replace('@', &format!("{}/", self.folder.path().display()))).await
    }

    async fn simulate(&self, flags: &str) -> Ran {
        self.run(format!("simulate --network @network.csv --stock @stock.csv --orders @orders.csv {flags}").trim())
            .await
    }

    fn plans(&self) -> Vec<Value> {
        self.get("plans.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// What a plan and a reservation both say of their shipments.
fn shipments(order: &Value) -> Value {
    let shown = |one: &Value| {
        let fields =
            ["warehouse", "carrier", "awaits", "ships_on", "delivers_by", "cost", "ready_by"].map(|field| &one[field]);
        let lines =
            one["lines"].as_array().unwrap().iter().map(|line| [&line["line"], &line["sku"], &line["quantity"]]);
        json!([fields[..6], fields[6].is_null(), lines.collect::<Vec<_>>()])
    };
    order["shipments"].as_array().unwrap().iter().map(shown).collect()
}

#[tokio::test]
async fn on_orders_that_run_stock_out_its_plans_equal_those_of_a_live_service() {
    let node = Node::start(PROGRAM, &[("demo", "true")]).await;
    let (api, desk, random) = (&node.api, Desk::new(&node.api.url, &node.api.key), &mut StdRng::seed_from_u64(25));
    desk.put("limits.csv", "id,daily_capacity\nedison,9\nreno,4\ndallas,6\n");
    desk.put("products.csv", "sku,weight_kg,customer_limit,components\nP,0.4,,\nQ,1.1,,\nR,2.5,6,\nKIT,,,P=2; Q=1\n");
    desk.run("apply @limits.csv").await.shows(0, &[]);
    desk.run("apply @products.csv").await.shows(0, &[]);
    api.put("/v1/channels/west", json!({"warehouses": ["reno", "kent"]})).await.ok();
    for id in ["edison", "reno", "dallas", "kent", "soho"] {
        api.adjust(id, &["P", "Q", "R"].map(|sku| (sku, random.random_range(20..70)))).await.ok();
        let settings = json!({"lines": [{"sku": "P", "safety_stock": 3, "unit_cost": random.random_range(0..90)}]});
        api.request("PATCH", &format!("/v1/warehouses/{id}/stock")).json(&settings).await.ok();
    }
    // What an earlier order has is not for sale.
    api.put("/v1/channels/earlier", json!({"warehouses": ["kent"]})).await.ok();
    api.post("/v1/reservations", crate::with(stockroute_testkit::order(&[("P", 5)]), json!({"channel": "earlier"})))
        .await
        .ok();
    expect(api, "reno/PO-9", 6, &[("P", 30), ("Q", 10)]).await.ok();
    desk.put(
        "inbounds.csv",
        format!("inbound,warehouse,sku,quantity,expected_on\nPO-9,reno,P,30,{0}\nPO-9,reno,Q,10,{0}\n", day(6)),
    );
    desk.run("export --network -o @network.json").await.shows(0, &[]);
    desk.run("export -o @stock.csv").await.shows(0, &[]);
    desk.run("apply @network.json --dry-run").await.shows(0, &["0 to create, 0 to change"]);

    let (mut file, mut answers) = (
        String::from("reference,sku,quantity,pickup,country,postal_code,channel,customer,wait_until,placed_at\n"),
        Vec::new(),
    );
    for number in 0..260 {
        let postal_code = *["02134", "10001", "30303", "60601", "94103", "99501"].choose(random).unwrap();
        let [channel, pickup] = ["west", "soho"].map(|id| random.random_ratio(1, 8).then_some(id));
        let (customer, wait_until) =
            (format!("c{}", random.random_range(0..12)), random.random_ratio(1, 3).then(|| day(9)));
        let skus = Vec::from_iter(["P", "Q", "R", "KIT"].sample(random, 3).skip(random.random_range(0..3)));
        let lines = Vec::from_iter(skus.into_iter().map(|sku| (sku, random.random_range(1..=3))));
        let as_json = lines.iter().map(|(sku, units)| json!({"sku": sku, "quantity": units, "pickup": pickup}));
        let order = json!({"confirm": true, "destination": {"country": "US", "postal_code": postal_code}, "channel": channel,
                           "customer": customer, "wait_until": wait_until, "lines": as_json.collect::<Vec<_>>()});
        let (time, texts) = (Timestamp::now(), [pickup, channel, wait_until.as_deref()].map(Option::unwrap_or_default));
        for (sku, units) in lines {
            writeln!(
                file,
                "{number},{sku},{units},{},US,{postal_code},{},{customer},{},{time}",
                texts[0], texts[1], texts[2]
            )
            .unwrap();
        }
        answers.push(api.post("/v1/reservations", order).await.body);
    }
    desk.put("orders.csv", file);

    let command =
        "simulate --network @network.json --stock @stock.csv --orders @orders.csv --inbounds @inbounds.csv --json";
    let outcome = desk.run(&format!("{command} --plans @plans.jsonl")).await.json(0);
    let plans = desk.plans();
    assert_eq!(plans.len(), answers.len());
    for (simulated, live) in plans.iter().zip(&answers) {
        match live["code"].as_str() {
            Some(code) => assert_eq!(simulated["refusal"]["code"], code, "{simulated} {live}"),
            None => assert_eq!(simulated.get("plan").map(shipments), Some(shipments(live)), "{simulated} {live}"),
        }
    }
    let first_sale = answers.iter().find_map(|answer| answer["created_at"].as_str()).unwrap();
    let totals = &api.get(&format!("/v1/reports/fulfillment?from={first_sale}")).await.ok()["totals"];
    for (simulated, live) in
        [("filled", "orders"), ("shipments", "shipments"), ("split_orders", "split_orders"), ("cost", "cost")]
    {
        assert_eq!(outcome[simulated], totals[live]);
    }
    let all = json!(plans).to_string();
    let met = [
        "insufficient_stock",
        "customer_limit",
        "\"awaits\":\"PO-9\"",
        "\"kit\":\"KIT\"",
        "\"pickup\":true",
        "larkpost",
        &day(4),
    ];
    assert!(met.iter().all(|text| all.contains(text)), "{outcome}");
}

#[tokio::test]
async fn scenarios_stand_side_by_side() {
    let desk = Desk::with_two_warehouses();
    desk.put("orders.csv", "reference,sku,quantity,country,zip,warehouse\n1,A,1,US,10001,near\n2,A,1,US,10001,far\n");
    desk.put("third.csv", "id,country,zip,per_shipment,transit_days\nthird,US,19103,100,2\n");
    desk.put("more.csv", "warehouse,sku,qty\nthird,A,1\n");
    let flags = "--strategy nearest,cheapest --as-shipped --close far --change @third.csv --other-network @third.csv --stock @more.csv";
    desk.simulate(flags).await.shows(
        0,
        &[
            "as shipped 2 100.0% 2 0.0% 2.5 1400 700.0\n",
            "nearest 2 100.0% 2 0.0% 1.0 1800 900.0 +28.6%",
            "cheapest 2 100.0% 2 0.0% 4.0 1000 500.0 -28.6%",
            "cheapest with third.csv 2 100.0% 2 0.0% 3.0 600",
            "cheapest in third.csv 2 50.0% 1",
            "cheapest without far 2 100.0% 2 0.0% 1.0 1800",
            "Refused with cheapest in third.csv: 1 for insufficient stock.",
        ],
    );
    desk.simulate("--close mars").await.shows(2, &["no warehouse mars"]);
}

#[tokio::test]
async fn orders_are_sold_in_their_order_of_time_and_receipts_come_on_their_day() {
    let desk = Desk::with_two_warehouses();
    let rows =
        "c,A,3,US,2026-03-05 09:00\nb,A,2,US,2026-03-04 18:00\nundated,A,1,US,\na,A,2,US,2026-03-01 09:00\nb,A,1,,\n";
    desk.put("orders.csv", format!("reference,sku,quantity,country,placed_at\n{rows}"));
    desk.put("receipts.csv", "po,sku,quantity,eta\nPO-1,A,4,2026-03-05\n");
    let sold = async |flags: &str| {
        desk.simulate(format!("--receipts @receipts.csv -w near --plans @plans.jsonl {flags}").trim())
            .await
            .shows(0, &[]);
        let shown = |one: &Value| {
            format!("{}{}", one["reference"].as_str().unwrap(), if one["plan"].is_null() { "!" } else { "" })
        };
        desk.plans().iter().map(shown).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(sold("").await, "a b! c undated");
    assert_eq!(sold("--wait-days 1").await, "a b c undated!");
    // There it is still the 4th, but at the warehouse the 5th has begun.
    assert_eq!(sold("--time-zone America/Los_Angeles").await, "a b c undated!");
    let partly = desk.simulate("--allow-partial --json").await.json(0);
    assert_eq!(
        json!([partly["filled"], partly["partly_filled"], partly["refused"]]),
        json!([1, 1, {"insufficient_stock": 2}])
    );
}

#[tokio::test]
async fn rows_in_error_are_named_and_users_text_stays_text_in_the_page() {
    let desk = Desk::with_two_warehouses();
    desk.put("orders.csv", "reference,sku,quantity,country,zip\n1,A,1,US,7102\n2,A,lots,US,10001\n3,<script>alert(1)</script>,1,US,10001\n");
    desk.put("<i>.json", "{}");
    desk.simulate("--change @<i>.json --html @page.html")
        .await
        .shows(7, &["orders.csv, row 3: quantity", "cheapest 2 50.0%"]);
    let page = desk.get("page.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("cheapest with &lt;i&gt;.json"), "{page}");
    assert!(!["<script", "<i>", "http:", "https:", "NaN"].iter().any(|text| page.contains(text)));
    assert!(page.contains("<circle") && page.contains(r#"<path id="land" d="M"#));

    desk.put("orders.csv", "reference,sku,quantity,country\n");
    assert_eq!(desk.simulate("--html @page.html --json").await.json(0)["orders"], 0);
    assert!(!desk.get("page.html").contains("NaN"));
    desk.simulate("--as-shipped").await.shows(2, &["needs a column `warehouse`"]);
    desk.simulate("--html @none/page.html").await.shows(1, &["page.html"]);
    desk.put("network.csv", r#"{"warehouses": {"near": {"address": {"country": "US"}, "time_zone": "Mars"}}}"#);
    desk.simulate("").await.shows(2, &["warehouse near: time_zone"]);
}

#[tokio::test]
async fn an_export_keeps_its_safety_stock_and_a_former_warehouse_costs_no_order() {
    let desk = Desk::with_two_warehouses();
    desk.put(
        "stock.csv",
        "warehouse,sku,on_hand,held,committed,available,safety_stock,as_of\nnear,A,3,1,2,0,5,2026-01-01T00:00:00Z\n",
    );
    desk.put("receipts.csv", "po,sku,quantity,eta,warehouse\nPO-1,A,10,2026-01-02,near\n");
    desk.put("orders.csv", "reference,sku,quantity,country,warehouse\n1,A,6,US,former\n2,A,5,US,former\n");
    assert_eq!(desk.simulate("--receipts @receipts.csv --json").await.json(0)["warehouses"]["near"]["units"], 5);
    desk.simulate("--as-shipped").await.shows(7, &["`former` is not the id or name of any warehouse"]);
}

#[tokio::test]
async fn a_warehouse_with_no_rates_or_no_stock_is_warned_of_and_no_input_is_overwritten() {
    let desk = Desk::with_two_warehouses();
    desk.put("orders.csv", "reference,sku,quantity,country\n1,A,1,US\n");
    desk.put("new.csv", "id,country\nnew,US\n");
    desk.simulate("--change @new.csv").await.shows(0, &["gives new no rates", "no file gives new any stock"]);
    desk.simulate("--plans @./orders.csv").await.shows(2, &["it is read too"]);
    assert!(desk.get("orders.csv").starts_with("reference"));
}
