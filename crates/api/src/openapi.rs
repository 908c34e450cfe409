//! The OpenAPI document. Handlers declare what is particular to them; what all share is added here.

use serde_json::{Value, json};
use stockroute_model::{Label, Role, ShipmentStatus, Status};
use stockroute_wire::{Cursor, Limit, Problem, WantedType, Warning};
use utoipa::{
    OpenApi,
    openapi::{
        Content, ObjectBuilder, Ref, ResponseBuilder, Type,
        path::{Operation, Parameter, ParameterBuilder, ParameterIn, PathItem, Paths},
        security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
    },
};

/// The schemas are those that only parameters, refusals and warnings refer to.
#[derive(OpenApi)]
#[openapi(
    info(title = "Stockroute", description = "Plans, holds and sells orders across warehouses."),
    components(schemas(Problem, Cursor, Limit, Label, Status, ShipmentStatus, WantedType, Warning))
)]
struct Base;

/// `POST`s that change nothing, and so take no idempotency key.
const QUESTIONS: [&str; 4] = ["/v1/plans", "/v1/quotes", "/v1/zone-previews", "/v1/stock/imports/columns"];
/// `PUT`s that replace no resource with an `ETag`.
const UNTAGGED: [&str; 2] = ["/v1/reservations/{id}", "/v1/warehouses/{id}/stock/{sku}/spread"];
/// The answers that are sent as [`Warned`](stockroute_wire::Warned).
const WARNED: [&str; 5] = ["PlanAnswer", "Page_Quote", "Reservation", "StoredZone", "StoredWarehouse"];
/// Values that are in an answer only if a request has named them, so that no released client meets one.
const ON_REQUEST: [&str; 3] = ["NewEventType", "EveryEventType", "SupplyEvent"];

pub fn document() -> Value {
    let mut document = json!(derived());
    WARNED.into_iter().for_each(|name| add_warnings(&mut document["components"]["schemas"][name]));
    ON_REQUEST.into_iter().for_each(|name| document["components"]["schemas"][name]["x-on-request"] = true.into());
    let named = document.clone();
    correct(&mut document, &named);
    document
}

fn derived() -> utoipa::openapi::OpenApi {
    let mut document = Base::openapi().merge_from(crate::routes::all().into_openapi());
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("key", bearer);

    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refusal = ResponseBuilder::new().description("A refusal").content("application/problem+json", problem).build();
    let idempotency_key =
        header("Idempotency-Key", "The same key and request again gives the same answer, and changes nothing.");
    let conditions = [
        header("If-Match", "The `ETag` that it was read with. If it has changed since, the answer is 412."),
        header("If-None-Match", "With `*`, it is only created. If there is another with its id, the answer is 412."),
    ];

    for (path, item) in &mut document.paths.paths {
        if let Some(post) = item.post.as_mut().filter(|_| !QUESTIONS.contains(&path.as_str())) {
            post.parameters.get_or_insert_default().push(idempotency_key.clone().into());
        }
        if let Some(put) = item.put.as_mut().filter(|_| !UNTAGGED.contains(&path.as_str())) {
            put.parameters.get_or_insert_default().extend(conditions.clone().map(Into::into));
        }
        for operation in operations(item) {
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            if path.starts_with("/v1/") {
                operation.security = Some(vec![SecurityRequirement::new("key", [""; 0])]);
            }
        }
    }
    document
}

/// Lists who may call a handler in its operation's `x-roles`.
pub(crate) fn name_roles(paths: &mut Paths, handler: &str, roles: &[Role]) {
    let all = paths.paths.values_mut().flat_map(operations);
    for operation in all.filter(|operation| operation.operation_id.as_deref() == Some(handler)) {
        operation.extensions.get_or_insert_default().insert("x-roles".into(), json!(roles));
    }
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    [&mut item.get, &mut item.put, &mut item.post, &mut item.patch, &mut item.delete].into_iter().flatten()
}

fn header(name: &str, description: &str) -> Parameter {
    let text = ObjectBuilder::new().schema_type(Type::String).min_length(Some(1)).max_length(Some(255));
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Header)
        .description(Some(description))
        .schema(Some(text))
        .build()
}

fn add_warnings(schema: &mut Value) {
    match schema.get_mut("allOf").and_then(Value::as_array_mut).and_then(|parts| parts.last_mut()) {
        Some(own_fields) => add_warnings(own_fields),
        None => {
            let items = Ref::from_schema_name("Warning");
            schema["properties"]["warnings"] =
                json!({"type": "array", "items": items, "description": "Left out if there are none."});
        }
    }
}

/// Mends, at any depth, what a derived schema says and the service does not do.
fn correct(value: &mut Value, document: &Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| correct(item, document)),
        Value::Object(fields) => {
            for (name, field) in fields {
                correct(field, document);
                match (name.as_str(), field) {
                    ("allOf", Value::Array(parts)) => parts.iter_mut().for_each(|part| open(part, document)),
                    ("parameters", Value::Array(parameters)) => parameters.iter_mut().for_each(forbid_null),
                    ("requestBody", body) => {
                        body.pointer_mut("/content/application~1json").into_iter().for_each(forbid_null);
                    }
                    // Without it, a generated client takes only text, and cannot send an xlsx file.
                    ("application/octet-stream", file) => file["schema"]["format"] = "binary".into(),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// A flattened type that denies unknown fields would deny those of the type around it.
fn open(part: &mut Value, document: &Value) {
    let named = part["$ref"].as_str().and_then(|name| document.pointer(name.strip_prefix('#')?));
    if let Some(mut fields) = named.and_then(Value::as_object).cloned()
        && fields.remove("additionalProperties").is_some()
    {
        *part = fields.into();
    }
}

/// An `Option` of a parameter or a body may be left out, but cannot be `null`.
fn forbid_null(input: &mut Value) {
    let Some(schema) = input.get_mut("schema") else { return };
    if let Some([kind, null]) = schema["type"].as_array().map(Vec::as_slice)
        && null == "null"
    {
        schema["type"] = kind.clone();
    } else if let Some([only, null]) = schema["oneOf"].as_array().map(Vec::as_slice)
        && null["type"] == "null"
    {
        *schema = only.clone();
    }
}
