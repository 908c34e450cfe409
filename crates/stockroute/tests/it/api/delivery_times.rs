use jiff::civil::Date;
use serde_json::{Value, json};
use stockroute_testkit::{Api, order};

use crate::{shop, supply, with};

/// Those of the fastest plan for one unit to New York, and those that its state is told. Asked again if midnight passes.
async fn planned_and_told(api: &Api) -> (Value, Value) {
    loop {
        let today = supply::day(0);
        let plan = api.post("/v1/plans", with(order(&[("A", 1)]), json!({"strategy": "fastest"}))).await.ok();
        let told = api.get("/v1/delivery-times?sku=A&country=US&subdivision=NY").await.ok();
        if today == supply::day(0) {
            let arrives: Date = plan["shipments"][0]["delivers_by"].as_str().unwrap().parse().unwrap();
            return (json!((arrives - today.parse::<Date>().unwrap()).get_days()), told["items"][0]["days"].clone());
        }
    }
}

#[tokio::test]
async fn the_days_are_those_that_a_plan_promises() {
    let shop = shop().await;
    shop.put("/v1/carriers/weekly", json!({"collection_days": ["tuesday"], "delivery_days": ["friday"]})).await.ok();
    let put = |more| {
        let plain = json!({"address": {"country": "US", "postal_code": "08817"}, "rates": [{"transit_days": 1}]});
        shop.put("/v1/warehouses/east", with(plain, more))
    };
    put(json!({"handling_days": 3})).await.ok();
    shop.adjust("east", &[("A", 9)]).await.ok();
    assert_eq!(planned_and_told(&shop).await, (json!(4), json!(4)));

    for more in [
        json!({"working_days": ["monday", "thursday"], "handling_days": 1}),
        json!({"rates": [{"transit_days": 1, "carrier": "weekly"}, {"transit_days": 6}]}),
        json!({"daily_capacity": 1}),
    ] {
        put(more.clone()).await.ok();
        shop.sell(&[("A", 1)]).await.ok();
        let (planned, told) = planned_and_told(&shop).await;
        assert_eq!(planned, told, "{more}");
    }
}

#[tokio::test]
async fn each_subdivision_waits_for_its_quickest_warehouse_that_has_units() {
    let shop = shop().await;
    for (id, states, days, units) in
        [("slow", ["NY", "CA"], 5, 1), ("quick", ["NY", "NJ"], 2, 1), ("bare", ["NY", "TX"], 1, 0)]
    {
        let rates = json!([{"zone": {"include": [{"country": "US", "subdivisions": states}]}, "transit_days": days}]);
        shop.put(&format!("/v1/warehouses/{id}"), json!({"address": {"country": "US"}, "rates": rates})).await.ok();
        let count = json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": units}]});
        shop.post(&format!("/v1/warehouses/{id}/counts"), count).await.ok();
    }
    let times = shop.get("/v1/delivery-times?sku=A&country=US&by_subdivision=true").await.ok();
    let served = times["items"].as_array().unwrap().iter().filter(|item| !item["days"].is_null());
    let served = Vec::from_iter(served.map(|item| json!([item["subdivision"], item["days"]])));
    assert_eq!(json!(served), json!([["CA", 5], ["NJ", 2], ["NY", 2]]));
    let whole = shop.get("/v1/delivery-times?sku=A&sku=B&country=US").await.ok();
    assert_eq!([&whole["items"][0]["days"], &whole["items"][1]["days"]], [&json!(5), &Value::Null]);

    for query in ["sku=A&sku=B&country=US", "sku=A", "sku=A&country=US&subdivision=NY"] {
        shop.get(&format!("/v1/delivery-times?{query}&by_subdivision=true")).await.invalid("by_subdivision");
    }
    shop.get("/v1/delivery-times?country=US").await.invalid("sku");
}
