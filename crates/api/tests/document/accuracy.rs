//! What the derived schemas would get wrong.

use serde_json::{Value, json};
use stockroute_api::document;
use stockroute_model::{Label, SellerId, Service, Sku, Tag, WarehouseId, ZoneId};

use crate::shape::{entries, shapes};

fn operations(document: &Value) -> impl Iterator<Item = &Value> {
    entries(&document["paths"]).flat_map(|(_, item)| entries(item)).map(|(_, operation)| operation)
}

/// Every object within a value.
fn objects(value: &Value) -> Vec<&Value> {
    let inner = entries(value).map(|(_, inner)| inner).chain(value.as_array().into_iter().flatten());
    inner.flat_map(objects).chain(value.is_object().then_some(value)).collect()
}

#[test]
fn no_part_of_an_object_forbids_the_fields_of_another() {
    let document = document();
    for joined in objects(&document).into_iter().filter(|schema| schema["allOf"].is_array()) {
        assert!(shapes(&document, joined).iter().all(|shape| shape.get("additionalProperties").is_null()), "{joined}");
    }
    let stored = shapes(&document, &document["components"]["schemas"]["StoredWarehouse"]);
    assert_eq!(Vec::from_iter(stored[0].required()), ["address", "id", "location"]);
}

#[test]
fn a_parameter_or_a_body_may_be_absent_but_not_null() {
    let document = document();
    for operation in operations(&document) {
        let bodies = entries(&operation["requestBody"]["content"]).map(|(_, body)| body);
        for input in bodies.chain(operation["parameters"].as_array().into_iter().flatten()) {
            assert!(shapes(&document, &input["schema"]).iter().all(|shape| shape.kind != Some("null")), "{input}");
        }
    }
}

#[test]
fn every_body_has_a_schema() {
    let document = document();
    for body in objects(&document["paths"]) {
        assert!(entries(&body["content"]).all(|(_, media)| media["schema"].is_object()), "{body}");
    }
}

#[test]
fn a_stock_file_is_bytes_and_a_page_has_bounds() {
    let document = document();
    let file = &document["paths"]["/v1/stock/imports"]["post"]["requestBody"]["content"]["application/octet-stream"];
    assert_eq!(file["schema"], json!({"type": "string", "format": "binary"}));
    let limit = &document["components"]["schemas"]["Limit"];
    assert_eq!((&limit["minimum"], &limit["maximum"]), (&json!(1), &json!(1000)));
}

#[test]
fn a_name_has_the_lengths_that_its_parser_takes_and_a_pattern() {
    fn check<T: std::str::FromStr>(document: &Value, name: &str) {
        let schema = &document["components"]["schemas"][name];
        let [least, most] = ["minLength", "maxLength"].map(|bound| schema[bound].as_u64().expect(name) as usize);
        let parses = [least - 1, least, most, most + 1].map(|length| "a".repeat(length).parse::<T>().is_ok());
        assert!(parses == [false, true, true, false] && schema["pattern"].is_string(), "{name}: {schema}");
    }
    let document = &document();
    check::<Sku>(document, "Sku");
    check::<Tag>(document, "Tag");
    check::<Label>(document, "Label");
    check::<WarehouseId>(document, "WarehouseId");
    check::<ZoneId>(document, "ZoneId");
    check::<SellerId>(document, "SellerId");
    check::<Service>(document, "Service");
}
