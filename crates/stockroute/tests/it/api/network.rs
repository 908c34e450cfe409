use serde_json::{Value, json};
use stockroute_testkit::{eventually, order};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{PROGRAM, parcels, shop, with};

fn in_reno(fields: Value) -> Value {
    with(json!({"address": {"country": "US", "postal_code": "89502"}}), fields)
}

#[tokio::test]
async fn zones_and_rates_decide_who_ships_and_explain_says_why() {
    let shop = shop().await;
    let zone = json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["HI"]}]});
    assert_eq!(shop.put("/v1/zones/mainland", zone.clone()).await.status, 201);
    assert_eq!(shop.put("/v1/zones/mainland", zone).await.status, 200);
    let rate =
        json!({"zone": "mainland", "excluded_tags": ["hazmat"], "per_shipment": 500, "per_unit": 10, "per_kg": 100});
    let stored = shop.put("/v1/warehouses/reno", in_reno(json!({"rates": [rate]}))).await.ok();
    assert_eq!(stored["location"]["subdivision"], "NV");
    shop.adjust("reno", &[("A", 5), ("GAS", 5)]).await.ok();
    let products = json!([{"sku": "A", "weight_kg": 0.5}, {"sku": "GAS", "tags": ["hazmat"]}]);
    shop.post("/v1/products", json!({"products": products})).await.ok();
    shop.request("PATCH", "/v1/warehouses/reno/stock")
        .json(&json!({"lines": [{"sku": "A", "unit_cost": 7}]}))
        .await
        .ok();

    let plan = shop.post("/v1/plans", order(&[("A", 2)])).await.ok();
    assert_eq!((&plan["cost"], &plan["shipping_cost"]), (&json!(634), &json!(620)));
    let to_hawaii = with(order(&[("A", 1)]), json!({"destination": {"country": "US", "postal_code": "96813"}}));
    shop.post("/v1/plans", to_hawaii).await.refused(422, "unserviceable_destination");
    let gas = with(order(&[("GAS", 1)]), json!({"explain": true}));
    let refusal = shop.post("/v1/reservations", gas).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["explanation"][0]["ruled_out"][0]["warehouse"], "reno");
}

#[tokio::test]
async fn an_id_that_clients_drop_from_a_url_is_refused() {
    let shop = shop().await;
    for (list, body) in [("warehouses", in_reno(json!({}))), ("zones", json!({"include": [{"country": "US"}]}))] {
        for (id, status) in [(".", 422), ("..", 422), ("%2E%2E", 422), ("...", 201)] {
            let (body, key) = (body.to_string(), &shop.key);
            let headers = format!("Host: test\r\nAuthorization: Bearer {key}\r\nContent-Length: {}", body.len());
            let request = format!("PUT /v1/{list}/{id} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n{body}");
            let (mut client, mut answer) =
                (TcpStream::connect(("127.0.0.1", shop.node.port)).await.unwrap(), String::new());
            client.write_all(request.as_bytes()).await.unwrap();
            client.read_to_string(&mut answer).await.unwrap();
            assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{list}/{id}: {answer}");
        }
    }
}

#[tokio::test]
async fn a_bad_network_is_refused_by_name() {
    let shop = shop().await;
    let cases = [
        (json!({"rates": [{"zone": "moon"}]}), "moon"),
        (json!({"rates": [{"per_km": -1}]}), "per_km"),
        (json!({"rates": [{"per_shipment": 1.5}]}), "per_shipment"),
        (json!({"seller": "acme"}), "rates"),
        (json!({"address": {"country": "US", "lat": 91, "lon": 0}}), "lat"),
        (json!({"time_zone": "Mars/Olympus"}), "time_zone"),
    ];
    for (fields, named) in cases {
        shop.put("/v1/warehouses/reno", in_reno(fields)).await.invalid(named);
    }
    shop.put("/v1/warehouses/no%20spaces", in_reno(json!({}))).await.invalid("id");
    let reversed = json!({"include": [{"country": "US", "postal_codes": ["10299...10001"]}]});
    shop.put("/v1/zones/z", reversed).await.invalid("10299...10001");
    let products = json!({"products": [{"sku": "A"}, {"sku": "B", "weight_kg": -1}]});
    shop.post("/v1/products", products).await.invalid("products[1].weight_kg");
    for list in ["warehouses", "zones", "products"] {
        assert_eq!(shop.all(&format!("/v1/{list}")).await.len(), 0);
    }
}

#[tokio::test]
async fn a_thing_is_deleted_only_when_nothing_depends_on_it() {
    let shop = shop().await;
    let delete = |path| shop.request("DELETE", path);
    shop.put("/v1/zones/us", json!({"include": [{"country": "US"}]})).await.ok();
    shop.put("/v1/warehouses/reno", in_reno(json!({"rates": [{"zone": "us"}]}))).await.ok();
    shop.post("/v1/products", json!({"products": [{"sku": "a/b"}]})).await.ok();
    shop.adjust("reno", &[("A", 1)]).await.ok();
    delete("/v1/zones/us").await.refused(409, "invalid_state");
    delete("/v1/warehouses/reno").await.refused(409, "invalid_state");

    shop.adjust("reno", &[("A", -1)]).await.ok();
    for path in ["/v1/warehouses/reno", "/v1/zones/us", "/v1/products/a%2Fb"] {
        shop.get(path).await.ok();
        assert_eq!(delete(path).await.status, 204);
        shop.get(path).await.refused(404, "not_found");
    }
    let other = shop.second_node(PROGRAM).await;
    for list in ["warehouses", "zones", "products"] {
        assert_eq!(other.api.all(&format!("/v1/{list}")).await.len(), 0);
    }
}

#[tokio::test]
async fn a_change_holds_at_once_on_its_node_and_soon_on_the_others() {
    let shop = shop().await;
    let other = shop.second_node(PROGRAM).await;
    shop.warehouse("east", "08817", 100, &[]).await;
    other.api.warehouse("west", "89502", 200, &[("A", 5)]).await;
    // A plan is sure to see only its own node's newest changes of stock.
    other.api.adjust("east", &[("A", 5)]).await.ok();
    let plan = async |api: &stockroute_testkit::Api| parcels(&api.post("/v1/plans", order(&[("A", 1)])).await.ok());
    assert_eq!(plan(&other.api).await, "east: 1 A");

    other.api.put("/v1/warehouses/east", in_reno(json!({"active": false}))).await.ok();
    assert_eq!(plan(&other.api).await, "west: 1 A");
    eventually("the first node follows", async || (plan(&shop).await == "west: 1 A").then_some(())).await;
    assert_eq!(shop.all("/v1/warehouses?limit=1").await.len(), 2);
}

#[tokio::test]
async fn a_resource_can_be_put_back_as_it_was_read() {
    let shop = shop().await;
    let zone = shop.put("/v1/zones/us", json!({"include": [{"country": "US"}]})).await.ok();
    assert_eq!(shop.put("/v1/zones/us", zone.clone()).await.ok(), zone);
    shop.put("/v1/zones/other", zone).await.invalid("id: must be other");

    let read = shop.put("/v1/warehouses/reno", in_reno(json!({"rates": [{"zone": "us"}]}))).await.ok();
    let closed = with(read, json!({"active": false}));
    assert_eq!(shop.put("/v1/warehouses/reno", closed.clone()).await.ok(), closed);
    let moved = with(closed.clone(), json!({"address": {"country": "US", "postal_code": "10001"}}));
    assert_eq!(shop.put("/v1/warehouses/reno", moved).await.ok()["location"]["subdivision"], "NY");
    shop.put("/v1/warehouses/reno", with(closed, json!({"colour": "red"}))).await.invalid("colour");
}
