use serde_json::{Value, json};
use stockroute_testkit::{Api, Reply, eventually, order};

use crate::{PROGRAM, shop, with};

const RENO: &str = "89502";
const EDISON: &str = "08817";
const LOS_ANGELES: &str = "90012";

pub(super) async fn warehouse(api: &Api, id: &str, postal_code: &str, fields: Value, stock: &[(&str, i64)]) {
    let address = json!({"address": {"country": "US", "postal_code": postal_code}});
    api.put(&format!("/v1/warehouses/{id}"), with(address, fields)).await.ok();
    if !stock.is_empty() {
        api.adjust(id, stock).await.ok();
    }
}

async fn item(api: &Api, query: &str) -> Value {
    api.get(&format!("/v1/availability?{query}")).until_answered().await.ok()["items"][0].clone()
}

/// Each row is a query and its `in_region`, `deliverable`, `partly_deliverable` and `min_deliverable`.
async fn check(api: &Api, rows: &[(&str, [u64; 4])]) {
    for (query, expected) in rows {
        let item = item(api, query).await;
        let found = ["in_region", "deliverable", "partly_deliverable", "min_deliverable"].map(|name| &item[name]);
        assert_eq!(json!(found), json!(expected), "{query}");
    }
}

fn skus(items: &[Value]) -> Vec<&str> {
    items.iter().map(|item| item["sku"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_zone_that_excludes_part_of_a_country_reaches_part_of_it() {
    let shop = shop().await;
    let mainland =
        json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["AK", "HI"]}]});
    shop.put("/v1/zones/mainland", mainland).await.ok();
    let rates = json!({"rates": [{"zone": "mainland", "transit_days": 1}]});
    warehouse(&shop, "la", LOS_ANGELES, rates, &[("A", 40)]).await;
    warehouse(&shop, "nj", EDISON, json!({"rates": [{"transit_days": 4}]}), &[("A", 5)]).await;

    let expected = json!({
        "sku": "A", "tracked": true, "in_region": 40, "deliverable": 45, "partly_deliverable": 0,
        "min_deliverable": 45, "transit_days": 1,
        "warehouses": [
            {"warehouse": "la", "available": 40, "in_region": true, "reach": "all", "transit_days": 1},
            {"warehouse": "nj", "available": 5, "in_region": false, "reach": "all", "transit_days": 4},
        ],
    });
    assert_eq!(item(&shop, "sku=A&country=us&subdivision=US-CA").await, expected);
    let rows = [
        ("sku=A&country=US", [45, 5, 40, 5]),
        ("sku=A&country=US&subdivision=&postal_code=", [45, 5, 40, 5]),
        ("sku=A&country=US&subdivision=HI", [0, 5, 0, 5]),
        ("sku=A&country=US&postal_code=90012", [40, 45, 0, 45]),
        ("sku=A&country=US&postal_code=99501", [0, 5, 0, 5]),
        ("sku=A&zone=mainland", [45, 45, 0, 45]),
        ("sku=A&country=FR", [0, 5, 0, 5]),
        ("sku=A&country=US&service=express", [45, 0, 0, 0]),
        ("sku=A", [45, 5, 40, 5]),
    ];
    check(&shop, &rows).await;
    assert_eq!(item(&shop, "sku=A&country=US").await["transit_days"], 4);
}

#[tokio::test]
async fn two_warehouses_that_each_serve_half_a_country_serve_all_of_it_together() {
    let shop = shop().await;
    let half = |codes, days| json!({"rates": [{"zone": {"include": [{"country": "US", "postal_codes": [codes]}]}, "transit_days": days}]});
    warehouse(&shop, "east", EDISON, half("00000...49999", 2), &[("A", 7), ("B", 1)]).await;
    warehouse(&shop, "west", RENO, half("50000...99999", 3), &[("A", 4)]).await;
    let rows = [
        ("sku=A&country=US", [11, 0, 11, 4]),
        ("sku=B&country=US", [1, 0, 1, 0]),
        ("sku=A&country=US&subdivision=NJ", [7, 7, 0, 7]),
    ];
    check(&shop, &rows).await;
    assert_eq!(item(&shop, "sku=A&country=US").await["transit_days"], 3);
}

#[tokio::test]
async fn a_polygon_that_cuts_a_subdivision_reaches_part_of_it_just_as_checkout_does() {
    let shop = shop().await;
    let ring = [[-125, 32], [-113, 32], [-113, 36], [-125, 36], [-125, 32]];
    let south = json!({"include": [{"geometry": {"type": "Polygon", "coordinates": [ring]}}]});
    warehouse(&shop, "la", LOS_ANGELES, json!({"rates": [{"zone": south}]}), &[("A", 9)]).await;
    check(&shop, &[("sku=A&country=US&subdivision=CA", [9, 0, 9, 0]), ("sku=A&country=US&subdivision=OR", [0; 4])])
        .await;
    for (postal_code, units, status) in [("92101", 9, 200), ("94103", 0, 422)] {
        assert_eq!(item(&shop, &format!("sku=A&country=US&postal_code={postal_code}")).await["deliverable"], units);
        let destination = json!({"destination": {"country": "US", "postal_code": postal_code}});
        assert_eq!(shop.post("/v1/plans", with(order(&[("A", 9)]), destination)).await.status, status);
    }
}

#[tokio::test]
async fn the_first_rate_that_fits_decides_whether_a_product_travels() {
    let shop = shop().await;
    let islands = json!({"include": [{"country": "US", "subdivisions": ["HI"]}]});
    let rates = json!([{"zone": islands, "excluded_tags": ["hazmat"], "transit_days": 6}, {"transit_days": 2}]);
    warehouse(&shop, "reno", RENO, json!({"rates": rates}), &[("ACID", 3), ("MUG", 3)]).await;
    warehouse(&shop, "acme-1", RENO, json!({"seller": "acme", "rates": rates}), &[("MUG", 20)]).await;
    check(&shop, &[("sku=ACID&country=US&subdivision=HI", [0, 3, 0, 3])]).await;

    let hazmat = json!([{"sku": "ACID", "tags": ["hazmat"]}, {"sku": "MUG", "seller": "acme", "tags": ["hazmat"]}]);
    shop.post("/v1/products", json!({"products": hazmat})).await.ok();
    let rows = [
        ("sku=ACID&country=US&subdivision=HI", [0; 4]),
        ("sku=ACID&country=US", [3, 0, 3, 0]),
        ("sku=MUG&country=US", [3, 3, 0, 3]),
        ("sku=MUG&country=US&seller=acme", [20, 0, 20, 0]),
        ("sku=MUG&country=US&seller=*", [23, 3, 20, 3]),
    ];
    check(&shop, &rows).await;
    assert_eq!(item(&shop, "sku=ACID&country=US").await["warehouses"][0]["transit_days"], 2);
    assert_eq!(item(&shop, "sku=MUG&country=US").await["warehouses"][0]["transit_days"], 6);
}

#[tokio::test]
async fn a_country_with_no_postal_codes_is_judged_by_its_subdivisions() {
    let shop = shop().await;
    for (id, area, units) in [("city", json!({"subdivisions": ["DU"]}), 5), ("national", json!({}), 2)] {
        let rates = json!([{"zone": {"include": [with(json!({"country": "AE"}), area)]}}]);
        let fields = json!({"address": {"country": "AE", "subdivision": "DU"}, "rates": rates});
        warehouse(&shop, id, "", fields, &[("A", units)]).await;
    }
    let rows = [
        ("sku=A&country=AE", [7, 2, 5, 2]),
        ("sku=A&country=AE&subdivision=DU", [7, 7, 0, 7]),
        ("sku=A&country=AE&subdivision=AZ", [0, 2, 0, 2]),
        ("sku=A&country=HK", [0; 4]),
    ];
    check(&shop, &rows).await;
}

#[tokio::test]
async fn figures_are_net_of_holds_sales_safety_stock_and_inactive_warehouses() {
    let shop = shop().await;
    warehouse(&shop, "reno", RENO, json!({}), &[("A", 20), ("B", 1)]).await;
    warehouse(&shop, "closed", RENO, json!({"active": false}), &[("A", 100)]).await;
    let hold = shop.hold(&[("A", 3)]).await.ok();
    shop.sell(&[("A", 2)]).await.ok();
    let floors = json!({"lines": [{"sku": "A", "safety_stock": 4}, {"sku": "B", "safety_stock": 9}]});
    shop.request("PATCH", "/v1/warehouses/reno/stock").json(&floors).await.ok();
    check(&shop, &[("sku=A&country=US", [11, 11, 0, 11]), ("sku=B&country=US", [0; 4]), ("sku=UNKNOWN", [0; 4])]).await;
    shop.step(&hold, "release", json!({})).await.ok();
    check(&shop, &[("sku=A&country=US", [14, 14, 0, 14])]).await;

    shop.post("/v1/products", json!({"products": [{"sku": "GIFT", "tracked": false}]})).await.ok();
    check(&shop, &[("sku=GIFT&country=US", [0, 1_000_000, 0, 1_000_000])]).await;
    assert_eq!(item(&shop, "sku=GIFT").await["tracked"], false);
}

#[tokio::test]
async fn a_change_to_a_zone_or_a_warehouse_shows_at_once_and_soon_on_other_nodes() {
    let shop = shop().await;
    let other = shop.second_node(PROGRAM).await;
    let query = "sku=A&country=US&subdivision=NV";
    let serve = async |state| {
        shop.put("/v1/zones/near", json!({"include": [{"country": "US", "subdivisions": [state]}]})).await.ok()
    };
    let expect = async |units: u64| {
        assert_eq!(item(&shop, query).await["deliverable"], units);
        let agrees = async || (item(&other.api, query).await["deliverable"] == units).then_some(());
        eventually("the other node agrees", agrees).await;
    };
    serve("NV").await;
    warehouse(&shop, "reno", RENO, json!({"rates": [{"zone": "near"}]}), &[("A", 5)]).await;
    expect(5).await;
    serve("UT").await;
    expect(0).await;
    warehouse(&shop, "reno", RENO, json!({}), &[]).await;
    expect(5).await;
}

#[tokio::test]
async fn each_key_sees_only_its_share() {
    let shop = shop().await;
    let of = |seller| json!({"seller": seller, "rates": [{}]});
    warehouse(&shop, "own", RENO, json!({}), &[("BOTH", 1), ("OURS", 1)]).await;
    warehouse(&shop, "acme-1", RENO, of("acme"), &[("BOTH", 10), ("ANVIL", 1)]).await;
    warehouse(&shop, "rival-1", RENO, of("rival"), &[("BOTH", 100), ("SECRET", 1)]).await;
    assert_eq!(skus(&shop.all("/v1/availability?limit=1").await), ["BOTH", "OURS"]);
    assert_eq!(skus(&shop.all("/v1/availability?limit=3&seller=*").await), ["ANVIL", "BOTH", "OURS", "SECRET"]);

    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    for seller in ["", "&seller=acme", "&seller=*"] {
        let items = acme.all(&format!("/v1/availability?limit=1{seller}")).await;
        assert_eq!((skus(&items), &items[1]["deliverable"]), (vec!["ANVIL", "BOTH"], &json!(10)));
        assert_eq!(items[1]["warehouses"].as_array().unwrap().len(), 1);
        let report = acme.get(&format!("/v1/coverage?country=HK&sku=BOTH{seller}")).await.ok();
        assert_eq!(report["items"][0]["deliverable"], 10);
    }
    assert_eq!(item(&acme, "sku=SECRET").await, with(item(&acme, "sku=NOTHING").await, json!({"sku": "SECRET"})));
    acme.get("/v1/availability?seller=rival").await.refused(403, "forbidden");
    acme.get("/v1/coverage?country=US&sku=BOTH&seller=rival").await.refused(403, "forbidden");

    let storefront = shop.as_role(json!({"role": "storefront"})).await;
    let totals = item(&storefront, "sku=BOTH&seller=*").await;
    assert_eq!((&totals["deliverable"], totals.get("warehouses")), (&json!(111), None));
}

#[tokio::test]
async fn pages_hold_every_sku_once_however_far_apart_a_sellers_are() {
    let shop = shop().await;
    let names: Vec<_> = (0..700).map(|number| format!("S{number:03}")).collect();
    let stock: Vec<_> = names.iter().map(|name| (name.as_str(), 1)).collect();
    warehouse(&shop, "all", RENO, json!({}), &stock).await;
    warehouse(&shop, "some", RENO, json!({}), &stock[200..300]).await;
    warehouse(&shop, "acme-1", RENO, json!({"seller": "acme", "rates": [{}]}), &[stock[256], stock[699]]).await;
    assert_eq!(skus(&shop.all("/v1/availability?limit=256").await), names);
    assert_eq!(skus(&shop.all("/v1/availability?seller=acme").await), ["S256", "S699"]);

    assert_eq!(skus(&shop.all("/v1/availability?sku=Z&sku=S001&sku=Z&sku=A&limit=2").await), ["Z", "S001", "A"]);
    let named: Vec<_> = names.iter().map(|name| ("sku", name.as_str())).collect();
    let page = shop.get("/v1/availability").query(&named).await.ok();
    assert_eq!(skus(page["items"].as_array().unwrap()), names);
}

#[tokio::test]
async fn the_etag_changes_with_the_figures_and_not_with_the_time() {
    let shop = shop().await;
    warehouse(&shop, "reno", RENO, json!({}), &[("A", 5), ("B", 5)]).await;
    let path = "/v1/availability?sku=A&country=US";
    let tag = |reply: &Reply| reply.headers["etag"].to_str().unwrap().to_owned();
    let first = shop.get(path).await;
    shop.hold(&[("B", 1)]).await.ok();
    let later = shop.get(path).await;
    assert_ne!(later.body["as_of"], first.body["as_of"]);
    assert_eq!(tag(&later), tag(&first));

    let same = shop.get(path).header("If-None-Match", &format!("\"other\", {}", tag(&first))).await;
    assert_eq!((same.status, same.text.as_str(), tag(&same)), (304, "", tag(&first)));
    for reply in [&first, &same] {
        assert_eq!(reply.headers["cache-control"], "private, max-age=1");
        assert!(reply.headers.get_all("vary").iter().any(|vary| vary == "Authorization"));
    }
    let storefront = shop.as_role(json!({"role": "storefront"})).await;
    assert_eq!(storefront.get(path).header("If-None-Match", &tag(&first)).await.status, 200);
    shop.with_key("wrong").get(path).header("If-None-Match", &tag(&first)).await.refused(401, "unauthenticated");
    shop.hold(&[("A", 1)]).await.ok();
    assert_eq!(shop.get(path).header("If-None-Match", &tag(&first)).await.ok()["items"][0]["deliverable"], 4);
}

#[tokio::test]
async fn a_bad_query_is_refused_by_its_field() {
    let shop = shop().await;
    for (query, named) in [
        ("availability?country=USA", "country"),
        ("availability?subdivision=CA", "country"),
        ("availability?country=US&subdivision=ZZ", "subdivision"),
        ("availability?country=US&postal_code=2134", "postal_code"),
        ("availability?zone=nowhere", "no zone nowhere"),
        ("availability?zone=us&country=US", "zone"),
        ("availability?seller=a%20b", "seller"),
        ("availability?sku=", "sku"),
        ("availability?skus=A", "skus"),
        ("availability?limit=0", "limit"),
        ("availability?after=junk", "after"),
        (&format!("availability?{}", "sku=A&".repeat(1001)), "the limit is 1000"),
        ("coverage?sku=A", "country"),
        ("coverage?country=US", "sku"),
        ("coverage?country=US&sku=A&format=pdf", "format"),
        (&format!("coverage?country=US&{}", "sku=A&".repeat(201)), "the limit is 200"),
    ] {
        shop.get(&format!("/v1/{query}")).await.invalid(named);
    }
}
