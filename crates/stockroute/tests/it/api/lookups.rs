//! What a form asks while it is being filled in.

use serde_json::json;
use stockroute_testkit::Api;

use crate::shop;

#[tokio::test]
async fn an_address_that_may_be_misplaced_gets_a_warning() {
    let shop = shop().await;
    for (address, expected) in [
        ("country=US&postal_code=89502&subdivision=NV&lat=39.5&lon=-119.8", ""),
        ("country=GB&postal_code=SW1A 1AA", ""),
        ("country=US&subdivision=TX&lat=31.8&lon=-106.4", ""),
        ("country=US&postal_code=00000", "unknown_postal_code"),
        ("country=US&postal_code=89502&subdivision=NY", "subdivision_conflict"),
        ("country=US&subdivision=Narnia", "unknown_subdivision"),
        ("country=US&postal_code=89502&lat=39.5&lon=119.8", "distant_coordinates"),
        ("country=US&postal_code=10001&lat=39.5&lon=-119.8", "distant_coordinates"),
        ("country=US&subdivision=NV&lat=39.5&lon=119.8", "distant_coordinates"),
        ("country=US&lat=39.5&lon=119.8", "distant_coordinates"),
    ] {
        let place = shop.get(&format!("/v1/places?{address}")).await.ok();
        let codes =
            Vec::from_iter(place["warnings"].as_array().unwrap().iter().map(|one| one["code"].as_str().unwrap()));
        assert_eq!(codes.join(" "), expected, "{address}");
    }
    assert_eq!(shop.get("/v1/places?country=US&postal_code=89502").await.ok()["subdivision"], "NV");
    for coordinates in ["lat=91&lon=0", "lat=NaN&lon=0", "lon=1"] {
        shop.get(&format!("/v1/places?country=US&{coordinates}")).await.invalid("lat");
    }
}

#[tokio::test]
async fn a_zone_is_previewed_as_it_will_be_drawn_and_is_not_stored() {
    let shop = shop().await;
    let zone = json!({"include": [{"country": "US", "subdivisions": ["RI"]}]});
    let preview = shop.post("/v1/zone-previews", zone.clone()).await.ok();
    assert!(shop.all("/v1/zones").await.is_empty());
    shop.put("/v1/zones/z", zone).await.ok();
    assert_eq!(preview, shop.get("/v1/zones/z/footprint").await.ok());
    shop.post("/v1/zone-previews", json!({"include": [{"country": "US", "subdivisions": ["XX"]}]})).await.invalid("XX");
}

#[tokio::test]
async fn skus_are_found_in_any_case_with_the_best_match_first_and_only_by_who_may_see_them() {
    let shop = shop().await;
    shop.warehouse(
        "east",
        "08817",
        100,
        &[("A-TASSE-Ü", 1), ("Tasse-Ü", 1), ("Tasse-Ü-2", 1), ("tasse-ü", 1), ("MUG", 1)],
    )
    .await;
    shop.put("/v1/warehouses/kiln", json!({"seller": "kiln", "address": {"country": "US"}, "rates": []})).await.ok();
    shop.adjust("kiln", &[("TASSE-KILN", 1)]).await.ok();
    let records =
        json!([{"sku": "TASSE-CARD", "tracked": false}, {"sku": "TASSE-SET", "seller": "kiln"}, {"sku": "MUG"}]);
    shop.post("/v1/products", json!({"products": records})).await.ok();

    let find = async |api: &Api, query: &str| api.get(&format!("/v1/skus?{query}")).await.ok()["items"].clone();
    assert_eq!(find(&shop, "search=tasse-ü").await, json!(["tasse-ü", "Tasse-Ü", "Tasse-Ü-2", "A-TASSE-Ü"]));
    assert_eq!(find(&shop, "search=tasse&limit=3").await, json!(["TASSE-CARD", "TASSE-KILN", "TASSE-SET"]));
    assert_eq!(find(&shop, "search=mug").await, json!(["MUG"]));
    let seller = shop.as_role(json!({"role": "seller", "seller": "kiln"})).await;
    assert_eq!(find(&seller, "").await, json!(["TASSE-KILN", "TASSE-SET"]));
    let studio = shop.as_role(json!({"role": "warehouse", "warehouses": ["kiln"]})).await;
    assert_eq!(find(&studio, "").await, json!(["TASSE-KILN"]));
}

#[tokio::test]
async fn a_files_columns_are_listed_even_if_none_is_known() {
    let shop = shop().await;
    let columns = |file: &str| shop.request("POST", "/v1/stock/imports/columns").bytes(file);
    assert_eq!(columns("Stocktake\nWare;Stück\nA;1\n").await.ok()["titles"], json!(["Ware", "Stück"]));
    assert_eq!(columns("Made on,Monday\nsku,qty,bin\nA,1,2\n").await.ok()["titles"], json!(["sku", "qty", "bin"]));
    columns("").await.invalid("empty");
}

#[tokio::test]
async fn a_preview_names_the_skus_of_bad_rows_and_the_cells_that_become_short() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9), ("B", 9)]).await;
    shop.sell(&[("A", 5), ("B", 5)]).await.ok();
    let file = "warehouse,sku,qty\neast,A,2\neast,B,5\neast,C,many\nwest,D,1\neast,E,1\neast,E,2\n";
    let report = shop.request("POST", "/v1/stock/imports?counted_at=now&dry_run=true").bytes(file).await.ok();
    assert_eq!(report["short"], json!([{"warehouse": "east", "sku": "A", "short": 3}]));
    let named = [(4, "C"), (5, "D"), (6, "E"), (7, "E")].map(|(row, sku)| json!({"row": row, "sku": sku}));
    assert_eq!(report["error_skus"], json!(named));
}
