//! Addresses as customers type them, and zones and calendars as merchants write them.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop};

use crate::{shop, with};

/// Ships `standard` anywhere, `lower48` and `britain`.
async fn open() -> Shop {
    let shop = shop().await;
    let rate = |service, country, but: &[&str]| {
        let zone = json!({"include": [{"country": country}], "exclude": [{"country": country, "subdivisions": but}]});
        json!({"service": service, "zone": zone})
    };
    let rates = json!([{}, rate("lower48", "US", &["AK", "HI"]), rate("britain", "GB", &["NIR"])]);
    shop.put("/v1/warehouses/fern", json!({"address": {"country": "US"}, "rates": rates})).await.ok();
    shop.adjust("fern", &[("A", 20)]).await.ok();
    shop
}

fn order(service: &str, [country, postal_code, subdivision]: [&str; 3]) -> Value {
    let destination = json!({"country": country, "postal_code": postal_code, "subdivision": subdivision});
    json!({"service": service, "destination": destination, "lines": [{"sku": "A", "quantity": 1}]})
}

fn plan(shop: &Api, service: &str, address: [&str; 3]) -> Request {
    shop.post("/v1/plans", order(service, address))
}

#[tokio::test]
async fn an_address_that_can_be_placed_gets_a_plan() {
    let shop = open().await;
    for (service, address, subdivision, warning) in [
        ("britain", ["GB", "LS1 9ZZ", "West Yorkshire"], json!("ENG"), json!("unknown_subdivision")),
        ("standard", ["MX", "64000", "NL"], json!("NLE"), Value::Null),
        ("standard", ["IN", "500001", "TS"], json!("TG"), Value::Null),
        ("standard", ["AE", "", "Dubai"], json!("DU"), Value::Null),
        ("standard", ["JP", "100-0001", "東京都"], json!("13"), Value::Null),
        ("standard", ["ES", "39001", "Cantabria"], json!("CB"), Value::Null),
        ("standard", ["US", "", "Narnia"], Value::Null, json!("unknown_subdivision")),
        ("britain", ["GB", "CH1 9ZZ", ""], Value::Null, Value::Null),
        ("lower48", ["US", "10001", "NJ"], json!("NJ"), json!("subdivision_conflict")),
    ] {
        let plan = plan(&shop, service, address).await.ok();
        assert_eq!(
            [&plan["destination"]["subdivision"], &plan["warnings"][0]["code"]],
            [&subdivision, &warning],
            "{plan}"
        );
    }
    assert_eq!(plan(&shop, "standard", ["SA", "١٢٢١١", ""]).await.ok()["destination"]["postal_code"], "12211");

    let availability = shop.get("/v1/availability?sku=A&country=GB&subdivision=West+Yorkshire&postal_code=LS1+9ZZ");
    availability.await.ok();
    shop.get("/v1/availability?sku=A&country=GB&subdivision=West+Yorkshire").await.invalid("subdivision");
}

#[tokio::test]
async fn a_refusal_names_what_is_amiss_with_the_subdivision() {
    let shop = open().await;
    for (address, cause) in [
        (["US", "99501", "AL"], "the postal code 99501 is in AK (Alaska), but the subdivision is AL (Alabama)"),
        (["US", "", "Narnia"], "\"Narnia\" is no subdivision of US"),
    ] {
        for path in ["/v1/plans", "/v1/reservations"] {
            let refusal = shop.post(path, order("lower48", address)).await.refused(422, "unserviceable_destination");
            assert!(refusal["detail"].as_str().unwrap().contains(cause), "{refusal}");
        }
    }
}

#[tokio::test]
async fn every_answer_to_an_order_has_its_warning_and_the_order_lives_on() {
    let shop = open().await;
    let order = order("britain", ["GB", "LS1 9ZZ", "West Yorkshire"]);
    let hold = shop.post("/v1/reservations", order.clone()).await.ok();
    let amended = shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), order.clone()).await.ok();
    for answer in [&hold, &amended, &shop.post("/v1/quotes", order).await.ok()] {
        assert_eq!(answer["warnings"][0]["field"], "destination.subdivision", "{answer}");
    }
    shop.step(&hold, "release", json!({})).await.ok();
    assert_eq!(shop.step(&hold, "confirm", json!({"reacquire": true})).await.ok()["status"], "confirmed");
}

#[tokio::test]
async fn a_range_with_a_dash_a_cutoff_with_an_offset_and_a_date_in_another_form_are_refused() {
    let shop = shop().await;
    let warehouse = |more| with(json!({"address": {"country": "US"}, "rates": []}), more);
    for (country, rule) in [("GB", "HS1-9"), ("KE", "80100-80499")] {
        let zone =
            json!({"include": [{"country": country}], "exclude": [{"country": country, "postal_codes": [rule]}]});
        shop.put("/v1/zones/z", zone.clone()).await.invalid("LOW...HIGH");
        let inline = warehouse(json!({"rates": [{"zone": zone}]}));
        shop.put("/v1/warehouses/w", inline).await.invalid("rates[0].zone.exclude[0].postal_codes[0]");
    }
    for cutoff in ["14:00-05:00", "14:00+01", "14:00Z", "14:00[America/New_York]"] {
        shop.put("/v1/warehouses/w", warehouse(json!({"cutoff_time": cutoff}))).await.invalid("time_zone");
    }
    shop.put("/v1/warehouses/w", warehouse(json!({"holidays": ["25/12/2027"]}))).await.invalid("such as 2026-03-01");
}

#[tokio::test]
async fn a_zone_is_the_polygons_of_a_feature_collection_without_its_flat_islets() {
    let shop = shop().await;
    let square = json!([[[10, 50], [11, 50], [11, 51], [10, 51], [10, 50]]]);
    let islet = json!([[[12, 50], [12.02, 50], [12.04, 50], [12, 50]]]);
    let polygons = json!({"type": "MultiPolygon", "coordinates": [square, islet]});
    let features = json!([{"type": "Feature", "properties": {"name": "Marsh"}, "geometry": polygons}]);
    for geometry in [polygons, json!({"type": "FeatureCollection", "features": features})] {
        shop.put("/v1/zones/marsh", json!({"include": [{"geometry": geometry}]})).await.ok();
        shop.put("/v1/warehouses/w", json!({"address": {"country": "DE"}, "rates": [{"zone": "marsh"}]})).await.ok();
        shop.adjust("w", &[("A", 1)]).await.ok();
        let to = |lat, lon| {
            let destination = json!({"destination": {"country": "DE", "lat": lat, "lon": lon}});
            shop.post("/v1/plans", with(stockroute_testkit::order(&[("A", 1)]), destination))
        };
        to(50.5, 10.5).await.ok();
        to(50.0, 12.02).await.refused(422, "unserviceable_destination");
    }
}
