//! `/v1/promises`, against what checkout then does.

use jiff::{Timestamp, ToSpan, civil::Date};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use stockroute_testkit::order;

use crate::{
    shop,
    supply::{day, open_warehouse},
    with,
};

const HERE: &str = "/v1/promises?country=US&postal_code=10001";
const WEEK: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const TIME_ZONES: [&str; 4] = ["America/Los_Angeles", "Europe/Berlin", "Asia/Kathmandu", "Pacific/Auckland"];

#[tokio::test]
async fn each_sku_has_a_promise_for_each_service_that_can_fill_it_and_the_answer_can_be_cached() {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    let rates = json!([{"service": "express", "transit_days": 1}, {"service": "slow"}]);
    shop.put("/v1/warehouses/west", json!({"address": {"country": "US"}, "rates": rates})).await.ok();
    shop.adjust("east", &[("A", 5), ("B", 5)]).await.ok();
    shop.adjust("west", &[("A", 2), ("B", 1)]).await.ok();
    let front = shop.as_role(json!({"role": "storefront"})).await;
    let path = format!("{HERE}&sku=B&sku=A&sku=NONE&quantity=2");
    let reply = front.get(&path).await;
    let tag = reply.headers["etag"].to_str().unwrap().to_owned();
    let item = |sku: &str, service: &str, delivers_by: Option<String>| json!({"sku": sku, "service": service, "order_by": format!("{}T00:00:00Z", day(1)), "ships_on": day(0), "delivers_by": delivers_by});
    let expected = [
        item("B", "standard", Some(day(2))),
        item("A", "express", Some(day(1))),
        item("A", "standard", Some(day(2))),
        item("A", "slow", None),
    ];
    assert_eq!(reply.ok()["items"], json!(expected));
    assert_eq!(front.get(&path).header("If-None-Match", &tag).await.status, 304);
    shop.adjust("west", &[("A", -1)]).await.ok();
    assert_eq!(front.get(&path).header("If-None-Match", &tag).await.ok()["items"].as_array().unwrap().len(), 2);

    shop.post("/v1/products", json!({"products": [{"sku": "B", "customer_limit": 1}]})).await.ok();
    assert_eq!(front.get(&format!("{HERE}&sku=B&quantity=2")).await.ok()["items"], json!([]));

    front.get(HERE).await.invalid("sku");
    front.get(&format!("{HERE}&sku=A&quantity=0")).await.invalid("quantity");
    front
        .get(&(0..101).fold(HERE.to_owned(), |path, sku| format!("{path}&sku={sku}")))
        .await
        .invalid("the limit is 100");
    let seller = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    assert_eq!(seller.get(&format!("{HERE}&sku=A&seller=*")).await.ok()["items"], json!([]));
}

/// The routing crate's test of the same name also moves the clock.
#[tokio::test]
async fn what_is_promised_is_what_checkout_does_as_days_fill_up() {
    let (shop, random) = (shop().await, &mut StdRng::seed_from_u64(7));
    let mut kept = 0;
    for _ in 0..12 {
        let mut calendar = || {
            let days: Vec<_> = WEEK.into_iter().filter(|&day| day == "wed" || random.random_bool(0.7)).collect();
            let holidays: Vec<_> = (0..6).filter(|_| random.random_bool(0.2)).map(day).collect();
            (days, holidays, format!("{:02}:30", random.random_range(0..24)), random.random_range(0..4))
        };
        let ((days, holidays, cutoff, _), (delivery_days, ..)) = (calendar(), calendar());
        let carrier = json!({"collection_days": days, "delivery_days": delivery_days, "holidays": holidays, "cutoff_time": cutoff});
        shop.put("/v1/carriers/post", carrier).await.ok();
        for id in ["east", "west"] {
            let (days, holidays, cutoff, roll) = calendar();
            let warehouse = json!({"address": {"country": "US"}, "time_zone": TIME_ZONES[roll], "working_days": days,
                "holidays": holidays, "cutoff_time": cutoff, "handling_days": roll % 2, "daily_capacity": 2,
                "rates": [{"carrier": "post", "transit_days": roll}, {"transit_days": 3, "per_shipment": 1}]});
            shop.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
            shop.adjust(id, &[("A", 4)]).await.ok();
        }
        for _ in 0..4 {
            let promise = shop.get(&format!("{HERE}&sku=A&quantity=2")).await.ok()["items"][0].clone();
            if promise["order_by"].as_str().unwrap().parse::<Timestamp>().unwrap() < Timestamp::now() + 1.minute() {
                continue;
            }
            let by = |day: &Value| with(order(&[("A", 2)]), json!({"deliver_by": day}));
            let earlier = promise["delivers_by"].as_str().unwrap().parse::<Date>().unwrap() - 1.day();
            shop.post("/v1/plans", by(&json!(earlier))).await.refused(409, "no_plan");
            let hold = shop.post("/v1/reservations", by(&promise["delivers_by"])).await.ok();
            for field in ["ships_on", "delivers_by"] {
                let last = hold["shipments"].as_array().unwrap().iter().map(|one| one[field].as_str()).max().unwrap();
                assert_eq!(last, promise[field].as_str(), "{promise} {hold}");
            }
            kept += 1;
        }
    }
    assert!(kept > 24, "{kept}");
}
