//! Writing an installation into `tests/stored`.

use std::{fs, process::Command};

use jiff::Timestamp;
use serde_json::{Map, Value, json};
use stockroute_reservation::FORMAT;
use stockroute_testkit::{Postgres, eventually, order};

use super::{UNRELAYED, adas_order, copy, site, stored};
use crate::{
    operations::site::{Database, Site, succeed},
    supply::{lines, receive},
    with,
};

/// No order that waits for this day is ever dated anew.
const FAR_OFF: &str = "2199-01-01";

#[tokio::test]
#[ignore = "it writes the files that the other tests read, once for each format"]
async fn store_an_installation() {
    for database in [Database::Sqlite, Database::Postgres] {
        let (folder, mut site) = (stored(FORMAT, database), site(database));
        assert!(!folder.exists(), "format {FORMAT} is stored already");
        site.node.set("partitions", "3");
        site.node.set("webhook-allow", "127.0.0.0/8");
        let mut site = site.stocked().await;
        let kept = fill(&site).await;
        let redis_url = match database {
            Database::Sqlite => format!("unix://{}", site.node.data_dir().join("redis.sock").display()),
            Database::Postgres => site.redis.url(),
        };
        site.catch_up().await;
        make_keys_last(&site, &redis_url);

        site.break_tables();
        sell(&site, "logged", json!({"lines": [{"sku": "CUP", "quantity": 1, "warehouse": "spare"}]})).await;
        let freeze = site.freeze_ledger();
        let hold = with(order(&[("A", 1), ("B", 1)]), json!({"ttl_seconds": 2, "reference": "unrelayed"}));
        for _ in 0..UNRELAYED {
            site.post("/v1/reservations", hold.clone()).await.ok();
        }
        site.kill_before_thaw(freeze);
        site.mend_ledger();

        fs::create_dir_all(&folder).unwrap();
        let sql = if database == Database::Sqlite {
            let is_gone = async || redis::Client::open(&*redis_url).unwrap().get_connection().err();
            eventually("the private Redis has ended", is_gone).await;
            copy(&site.node.data_dir().join("redis"), &folder);
            site.sql(".dump")
        } else {
            fs::write(folder.join("dump.rdb"), site.redis.snapshot()).unwrap();
            succeed(Command::new(Postgres::program("pg_dump")).args(["--no-owner", "--inserts", &site.ledger]))
        };
        let statements = sql.lines().filter(|line| !line.is_empty() && !line.starts_with(['-', '\\']));
        fs::write(folder.join("ledger.sql"), statements.flat_map(|line| [line, "\n"]).collect::<String>()).unwrap();
        fs::write(folder.join("answers.json"), format!("{kept}\n")).unwrap();
    }
}

/// Makes one of everything that is stored. Returns a seller's key, and the answers that must stay the same.
async fn fill(site: &Site) -> Value {
    let (key, mut paths) = fill_checkout(site).await;
    paths.extend(fill_shipping(site).await);
    paths.extend(fill_supply(site).await);
    paths.extend(fill_paid_orders(site).await);

    let mut answers = Map::new();
    for path in paths {
        let mut answer = site.get(&path).await.ok();
        drop_passing_fields(&mut answer);
        answers.insert(path, answer);
    }
    json!({"key": key, "answers": answers})
}

/// Takes out what changes with time alone.
fn drop_passing_fields(answer: &mut Value) {
    match answer {
        Value::Object(fields) => {
            fields.retain(|field, _| !["next", "cursor", "lag", "late"].contains(&field.as_str()));
            fields.values_mut().for_each(drop_passing_fields);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_passing_fields),
        _ => {}
    }
}

/// Returns a seller's key. Like those below, it also returns the paths at which its work shows.
async fn fill_checkout(site: &Site) -> (String, Vec<String>) {
    site.put(
        "/v1/zones/us",
        json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "postal_codes": ["995*"]}]}),
    )
    .await
    .ok();
    let rates = json!([{"zone": "us", "transit_days": 2, "per_shipment": 700, "per_km": 0.1}]);
    let address = json!({"country": "US", "postal_code": "30303"});
    let south = json!({"address": address, "rates": rates, "daily_capacity": 5, "cutoff_time": "14:00", "time_zone": "America/New_York"});
    site.put("/v1/warehouses/south", south).await.ok();
    let products = json!([{"sku": "A", "customer_limit": 2, "weight_kg": 0.4, "tags": ["fragile"]}, {"sku": "CARD", "tracked": false}]);
    site.post("/v1/products", json!({"products": products})).await.ok();
    let count = json!({"counted_at": "now", "lines": [{"sku": "B", "on_hand": 1}, {"sku": "찻잔", "on_hand": 9}]});
    site.post("/v1/warehouses/south/counts", count).await.ok();
    let patch = |path, line| site.request("PATCH", path).json(&json!({"lines": [line]}));
    patch("/v1/warehouses/south/stock", json!({"sku": "찻잔", "safety_stock": 1, "unit_cost": 250})).await.ok();
    patch("/v1/warehouses/south/thresholds", json!({"sku": "찻잔", "low_stock_threshold": 7})).await.ok();
    site.put("/v1/warehouses/east/stock/A/spread", json!({})).await.ok();
    let webhook = site.post("/v1/webhooks", json!({"url": site.url, "types": ["stock.short"]})).await.ok();
    let webhook = format!("/v1/webhooks/{}", webhook["id"].as_str().unwrap());
    site.request("PATCH", &webhook).json(&json!({"enabled": false})).await.ok();
    let key = site.as_role(json!({"role": "seller", "seller": "kiln"})).await.key;

    let eventful = site.sell(&[("B", 1), ("찻잔", 3), ("CARD", 1)]).await.ok();
    let reject = json!({"lines": [{"sku": "B", "quantity": 1}], "reason": "broken", "out_of_stock": true});
    let pinned = json!({"lines": [{"sku": "B", "quantity": 1, "warehouse": "west"}], "confirm": true});
    let shipped = site.post("/v1/reservations", with(order(&[]), pinned)).await.ok();
    site.shipment_step(&shipped, "west", "ship", json!({"tracking": "1Z999"})).await.ok();
    site.shipment_step(&eventful, "south", "reject", reject).await.ok();
    site.step(&eventful, "cancel", json!({"lines": [{"sku": "B", "quantity": 1}]})).await.ok();
    site.shipment_step(&eventful, "south", "ship", json!({"lines": [{"sku": "찻잔", "quantity": 1}]})).await.ok();
    let sale = adas_order(site).await.ok();

    let mut paths = ["zones", "warehouses", "products", "keys", "warehouses/south/stock", "warehouses/south/movements"]
        .map(|path| format!("/v1/{path}"))
        .to_vec();
    paths.extend([eventful, shipped, sale].iter().map(path_of));
    paths.extend(["/v1/events?warehouse=south", "/v1/warehouses/south/thresholds"].map(String::from));
    paths.push(webhook);
    (key, paths)
}

/// Carriers, pickup, kits, channels and a seller's terms.
async fn fill_shipping(site: &Site) -> Vec<String> {
    site.put("/v1/carriers/heron", json!({"name": "Heron", "cutoff_time": "16:00"})).await.ok();
    let card = "Weight (lb),Zone 2,Zone 3\n1,$1.20,$1.65\n2,$2.05,$2.90\n";
    site.request("POST", "/v1/rate-cards/heron/imports").bytes(card).await.ok();
    site.request("POST", "/v1/zone-charts/heron/imports?country=US")
        .bytes("Dest. ZIP,Ground\n004-999,002\n")
        .await
        .ok();
    let rates = json!([{"carrier": "heron", "card": "heron", "chart": "heron", "transit_days": 2}]);
    let address = json!({"country": "US", "postal_code": "10012"});
    let soho = json!({"address": address, "rates": rates, "pickup": {"ready_in_hours": 2, "keep_days": 7}});
    site.put("/v1/warehouses/soho", soho).await.ok();
    site.adjust("soho", &[("BOOK", 9)]).await.ok();
    site.warehouse("north", "55401", 100, &[("TOP", 20), ("LEG", 90), ("GONE", 0)]).await;
    let table = json!({"sku": "TABLE", "components": lines(&[("TOP", 1), ("LEG", 4)])["lines"]});
    site.post("/v1/products", json!({"products": [{"sku": "BOOK", "weight_kg": 0.45}, table]})).await.ok();
    site.put("/v1/channels/market", json!({"warehouses": ["north"]})).await.ok();
    let allocation = json!({"lines": [{"sku": "TOP", "channel": "market", "cap": 5, "protected": 2}]});
    site.request("PATCH", "/v1/warehouses/north/allocations").json(&allocation).await.ok();
    site.as_role(json!({"role": "checkout", "channel": "market"})).await;
    site.as_role(json!({"role": "warehouse", "warehouses": ["north"], "takes_returns": true})).await;
    site.request("PATCH", "/v1/sellers/kiln").json(&json!({"quotas": {"cells": 77}})).await.ok();

    let weighed = sell(site, "weighed", lines(&[("BOOK", 2)])).await;
    let kit = sell(site, "kit", with(lines(&[("TABLE", 1)]), json!({"channel": "market"}))).await;
    let collected = sell(site, "collected", json!({"lines": [{"sku": "BOOK", "quantity": 1, "pickup": "soho"}]})).await;
    for step in ["ready", "ship"] {
        site.shipment_step(&collected, "soho", step, json!({})).await.ok();
    }
    let lists = ["carriers", "rate-cards/heron", "zone-charts/heron", "channels", "warehouses/north/allocations"];
    lists.iter().map(|path| format!("/v1/{path}")).chain([weighed, kit, collected].iter().map(path_of)).collect()
}

/// Every pool, orders that wait, a count that is net of orders and a deleted cell.
async fn fill_supply(site: &Site) -> Vec<String> {
    let due = json!({"expected_on": FAR_OFF});
    site.put("/v1/warehouses/north/inbounds/PO-1", with(lines(&[("NEW", 5)]), due.clone())).await.ok();
    let whole = json!({"lines": [{"sku": "NEW", "quantity": 3, "split": false}], "wait_until": FAR_OFF});
    let preordered = sell(site, "preordered", whole).await;
    receive(site, "north/PO-1", &[("NEW", 2)]).await.ok();
    let backorders = json!({"lines": [{"sku": "LATER", "backorder_limit": 4}]});
    site.request("PATCH", "/v1/warehouses/north/stock").json(&backorders).await.ok();
    sell(site, "backordered", with(lines(&[("LATER", 1)]), json!({"wait_until": FAR_OFF}))).await;

    let damage = with(lines(&[("LEG", 3)]), json!({"from": "sellable", "to": "damaged"}));
    site.post("/v1/warehouses/north/moves", damage).await.ok();
    let transfer = with(with(lines(&[("LEG", 9)]), due), json!({"from": "north", "to": "soho"}));
    let transfer = format!("/v1/transfers/{}", site.post("/v1/transfers", transfer).await.ok()["id"].as_str().unwrap());
    site.post(&format!("{transfer}/ship"), lines(&[("LEG", 4)])).await.ok();
    let net = json!({"counted_at": "now", "basis": "available", "orders_through": Timestamp::now(), "lines": [{"sku": "TOP", "on_hand": 18}]});
    site.post("/v1/warehouses/north/counts", net).await.ok();
    site.post("/v1/warehouses/north/deletions", json!({"skus": ["GONE"]})).await.ok();

    let lists = ["north/stock", "north/inbounds", "soho/inbounds"].map(|path| format!("/v1/warehouses/{path}"));
    lists.into_iter().chain([transfer, path_of(&preordered)]).collect()
}

/// An order with each step that follows a payment.
async fn fill_paid_orders(site: &Site) -> Vec<String> {
    site.warehouse("spare", "60601", 900, &[("CUP", 9)]).await;
    site.adjust("north", &[("CUP", 9)]).await.ok();
    let sale = sell(site, "paid", lines(&[("CUP", 2)])).await;
    site.step(&sale, "edit", json!({"add": [{"sku": "CUP", "quantity": 1}]})).await.ok();
    let moved = site.shipment_step(&sale, "north", "move", json!({"warehouse": "spare"})).await.ok();
    site.shipment_step(&moved, "spare", "accept", json!({})).await.ok();
    let one = json!({"lines": [{"line": 0, "quantity": 1}]});
    site.shipment_step(&moved, "spare", "ship", one.clone()).await.ok();
    site.step(&sale, "returns", with(one, json!({"reason": "chipped", "warehouse": "spare", "state": "damaged"})))
        .await
        .ok();
    site.step(&sale, "pause", json!({"reason": "fraud check"})).await.ok();
    vec![path_of(&sale), format!("{}/events", path_of(&sale))]
}

async fn sell(site: &Site, reference: &str, terms: Value) -> Value {
    let sale = with(order(&[]), json!({"confirm": true, "reference": reference}));
    site.post("/v1/reservations", with(sale, terms)).await.ok()
}

fn path_of(reservation: &Value) -> String {
    format!("/v1/reservations/{}", reservation["id"].as_str().unwrap())
}

/// No setting keeps an idempotency key for as long as these files must last.
fn make_keys_last(site: &Site, redis_url: &str) {
    const UNTIL_2100: &str = "for _, id in ipairs(redis.call('HKEYS', KEYS[1])) do \
        local marker = redis.call('HGET', KEYS[1], id) \
        redis.call('HSET', KEYS[1], id, marker:sub(1, 9) .. struct.pack('>I4', 4102444801) .. marker:sub(14)) end";
    let mut redis = redis::Client::open(redis_url).unwrap().get_connection().unwrap();
    for key in redis::cmd("KEYS").arg("*:markers").query::<Vec<String>>(&mut redis).unwrap() {
        redis::cmd("EVAL").arg((UNTIL_2100, 1, key)).exec(&mut redis).unwrap();
    }
    site.sql("UPDATE operations SET expires_at = '2100-01-01T00:00:00.000000Z'");
}
