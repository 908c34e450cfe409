//! Clients of every release keep working. `released/` has each release's document, which never changes.

use serde_json::{Value, json};

use crate::breaks::breaks;

fn baseline() -> Value {
    serde_json::from_str(include_str!("released/1.json")).unwrap()
}

/// The breaks in a baseline that has this at the pointer, or with null, nothing there.
fn after(pointer: &str, value: Value) -> Vec<String> {
    let (old, mut new) = (baseline(), baseline());
    let pointer = pointer.replace('#', "/components/schemas/");
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    match (new.pointer_mut(parent).expect(parent), name.replace("~1", "/")) {
        (Value::Array(list), _) => list.push(value),
        (Value::Object(object), name) if value.is_null() => drop(object.remove(&name)),
        (object, name) => object[name] = value,
    }
    assert!(old != new, "{pointer} is unchanged");
    breaks(&old, &new)
}

#[test]
fn no_client_of_a_release_is_broken() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/document/released")).unwrap() {
        let path = file.unwrap().path();
        let released = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let found = breaks(&released, &stockroute_api::document());
        assert!(found.is_empty(), "these changes break clients of {}:\n{}", path.display(), found.join("\n"));
    }
}

#[test]
fn a_breaking_change_is_found_and_named() {
    let tenant = json!({"name": "tenant", "in": "query", "required": true, "schema": {"type": "string"}});
    let cases = [
        ("/paths/~1v1~1plans", Value::Null, "post /v1/plans: is gone"),
        ("/paths/~1v1~1keys~1{id}/delete", Value::Null, "delete /v1/keys/{id}: is gone"),
        ("/paths/~1v1~1plans/post/operationId", json!("other"), "post /v1/plans: operationId"),
        ("/paths/~1healthz/get/security", json!([{"key": []}]), "get /healthz: security"),
        ("/paths/~1v1~1keys/post/responses/201", Value::Null, "post /v1/keys 201: is gone"),
        ("/paths/~1v1~1coverage/get/responses/200/content/text~1csv", Value::Null, "200: text/csv is gone"),
        ("/paths/~1v1~1keys/get/parameters", Value::Null, "get /v1/keys query.limit: is gone"),
        ("/paths/~1v1~1keys/get/parameters/-", tenant, "get /v1/keys query.tenant: is now required"),
        ("/paths/~1v1~1warehouses~1{id}~1reroute/post/requestBody/required", json!(true), "body: is now required"),
        // Requests.
        ("#OrderLine/properties/split", Value::Null, "post /v1/plans body.lines[].split: is gone"),
        ("#Address/required/-", json!("postal_code"), "body.destination.postal_code: is now required"),
        ("#Strategy/enum", json!(["cheapest"]), "post /v1/plans body.strategy: enum was"),
        ("#Center/properties/lat/type", json!("integer"), "body.include[].center.lat: may no longer be number"),
        ("#Address/properties/lat/type", json!("number"), "body.destination.lat: may no longer be null"),
        ("#ZoneRef/oneOf", json!([{"type": "string"}]), "body.rates[].zone: may no longer be object"),
        ("#Quantity/maximum", json!(999), "body.lines[].quantity: maximum was 1000000, and is 999"),
        ("#Sku/pattern", json!("^[A-Z]+$"), r#"body.lines[].sku: pattern was "^"#),
        ("#Cursor/pattern", json!("^a$"), "query.after: pattern was null"),
        ("#ConfirmRequest/properties/reacquire/default", json!(true), "body.reacquire: its default has changed"),
        // Answers.
        ("#Reservation/properties/expires_at", Value::Null, "post /v1/reservations 201.expires_at: is gone"),
        ("#CellLevels/properties/held", Value::Null, "stock 200.items[].held: is gone"),
        ("#Shortage/properties/sku", Value::Null, "default.shortages[].sku: is gone"),
        ("#Plan/required", json!(["shipments"]), "post /v1/plans 200.cost: is no longer required"),
        ("#Plan/properties/cost/type", json!(["integer", "null"]), "post /v1/plans 200.cost: may now be null"),
        ("#Plan/properties/cost/type", json!("number"), "post /v1/plans 200.cost: may now be number"),
        ("#EventType/enum/-", json!("reservation.edited"), "get /v1/events 200.items[].type: enum was"),
        ("#Status/enum/-", json!("paused"), "post /v1/reservations 201.status: enum was"),
    ];
    for (pointer, value, named) in cases {
        let found = after(pointer, value);
        assert!(found.iter().any(|one| one.contains(named)), "{pointer}: {found:#?}");
    }
}

#[test]
fn a_change_that_old_clients_do_not_notice_passes() {
    let cases = [
        ("/paths/~1v1~1new", json!({"get": {"responses": {}}})),
        ("/paths/~1v1~1keys/get/parameters/-", json!({"name": "role", "in": "query", "schema": {"type": "string"}})),
        ("#Address/properties/city", json!({"type": "string"})),
        ("#Plan/properties/weight_kg", json!({"type": "number"})),
        ("#Plan/description", json!("Reworded.")),
        ("#Reservation/required/-", json!("expires_at")),
        ("#AdjustmentLine/properties/delta/maximum", json!(2_000_000)),
        ("#Otherwise/enum/-", json!("wait")),
        ("#OrderLine/required", json!(["sku"])),
        ("#OrderLine/properties/seller", json!({"oneOf": [{"type": "null"}, {"type": "string"}]})),
    ];
    for (pointer, value) in cases {
        assert_eq!(after(pointer, value), [""; 0], "{pointer}");
    }
}
