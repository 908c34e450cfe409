use serde_json::{Value, json};
use stockroute_testkit::{Node, RedisServer, eventually};

use super::availability::warehouse;
use crate::{PROGRAM, shop};

#[tokio::test]
async fn the_report_has_each_subdivisions_availability_and_names_the_gaps() {
    let shop = shop().await;
    let exclude = json!([{"country": "US", "subdivisions": ["AK", "HI"]}, {"country": "US", "postal_codes": ["100*"]}]);
    let rates = json!([
        {"zone": {"include": [{"country": "US", "subdivisions": ["NV"]}]}, "transit_days": 1},
        {"zone": {"include": [{"country": "US"}], "exclude": exclude}, "transit_days": 4},
    ]);
    warehouse(&shop, "reno", "89502", json!({"rates": rates}), &[("A", 8)]).await;
    warehouse(&shop, "anywhere", "08817", json!({}), &[("B", 2)]).await;

    let report = shop.get("/v1/coverage?country=US&sku=A&sku=B").await.ok();
    let rows = report["items"].as_array().unwrap();
    let row = |code: &str| rows.iter().find(|row| row["sku"] == "A" && row["subdivision"] == code).unwrap();
    let brief = |code| ["name", "reach", "deliverable", "transit_days"].map(|field| row(code)[field].clone());
    let expected = json!([
        ["Nevada", "all", 8, 1],
        ["Texas", "all", 8, 4],
        ["New York", "part", 0, 4],
        ["Hawaii", "none", 0, null],
    ]);
    assert_eq!(json!(["NV", "TX", "NY", "HI"].map(brief)), expected);
    // The outlying islands have no postal codes, so nothing shows that they are outside 100*.
    assert_eq!(report["gaps"], json!([{"sku": "A", "unserved": ["AK", "HI"], "partly_served": ["NY", "UM"]}]));
    for row in rows {
        let query = ["sku", "subdivision"].map(|field| (field, row[field].as_str().unwrap()));
        let alone = shop.get("/v1/availability?country=US").query(&query).await.ok();
        for field in ["in_region", "deliverable", "partly_deliverable", "min_deliverable", "transit_days"] {
            assert_eq!(row[field], alone["items"][0][field], "{row}");
        }
    }

    assert_eq!(shop.get("/v1/coverage?country=GB&sku=A").await.ok()["items"][3]["name"], "Wales");
    let whole = shop.get("/v1/coverage?country=HK&sku=A").await.ok();
    assert_eq!((&whole["items"][0]["subdivision"], &whole["gaps"][0]["unserved"]), (&Value::Null, &json!(["HK"])));
}

#[tokio::test]
async fn a_subdivision_that_the_gazetteer_cannot_place_is_not_called_a_gap() {
    let shop = shop().await;
    // South Africa's postal codes have no provinces, and the Emirates have no postal codes.
    let (johannesburg, dubai) =
        (json!({"country": "ZA", "postal_code": "2000"}), json!({"country": "AE", "lat": 25.2, "lon": 55.3}));
    for (id, address, max_km, expected) in
        [("national", &johannesburg, 3_000, "all"), ("local", &johannesburg, 50, "part"), ("gulf", &dubai, 500, "part")]
    {
        warehouse(&shop, id, "", json!({"address": address, "rates": [{"max_km": max_km}]}), &[(id, 1)]).await;
        shop.post("/v1/plans", json!({"destination": address, "lines": [{"sku": id, "quantity": 1}]})).await.ok();
        for (country, expected) in [(address["country"].as_str().unwrap(), expected), ("QA", "none")] {
            let report = shop.get(&format!("/v1/coverage?country={country}&sku={id}")).await.ok();
            let mut reaches: Vec<_> = report["items"].as_array().unwrap().iter().map(|row| &row["reach"]).collect();
            reaches.dedup();
            assert_eq!(reaches, [expected], "{id} in {country}");
        }
    }
}

#[tokio::test]
async fn the_csv_report_keeps_text_from_a_spreadsheets_reach() {
    let shop = shop().await;
    warehouse(&shop, "reno", "89502", json!({"rates": [{"transit_days": 9}]}), &[("=SUM(1,2)", 8)]).await;
    let reply = shop.get("/v1/coverage?country=AD&format=csv").query(&[("sku", "=SUM(1,2)"), ("sku", "007")]).await;
    assert_eq!(reply.headers["content-type"], "text/csv; charset=utf-8");
    let lines: Vec<_> = reply.text.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    let header = "\u{feff}sku,country,subdivision,name,service,reach,in_region,deliverable,partly_deliverable,\
                  min_deliverable,transit_days";
    assert_eq!((lines.len(), lines[0]), (1 + 2 * 7, header));
    assert_eq!(lines[1], "\"'=SUM(1,2)\",AD,'02,Canillo,standard,all,0,8,0,8,9");
    assert_eq!(lines[8], "'007,AD,'02,Canillo,standard,none,0,0,0,0,");
}

#[tokio::test]
async fn without_redis_there_are_no_figures() {
    let redis = RedisServer::start(&[]);
    let node = Node::start(PROGRAM, &[("redis-url", &redis.url())]).await;
    warehouse(&node.api, "reno", "89502", json!({}), &[("A", 8)]).await;
    drop(redis);
    for path in ["/v1/availability?sku=A", "/v1/coverage?country=HK&sku=A"] {
        let refused = async || Some(node.api.get(path).await).filter(|reply| reply.status != 200);
        eventually("the copy is too old", refused).await.refused(503, "unavailable");
    }
}
