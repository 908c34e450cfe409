//! The OpenAPI document. Handlers declare what is particular to them; what all share is added here.

use stockroute_model::{Label, ShipmentStatus, Status};
use stockroute_wire::{Cursor, Limit, Problem};
use utoipa::{
    OpenApi,
    openapi::{
        Content, ObjectBuilder, Ref, ResponseBuilder, Type,
        path::{ParameterBuilder, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
    },
};

/// The schemas are those that only parameters and refusals refer to.
#[derive(OpenApi)]
#[openapi(
    info(title = "Stockroute", description = "Plans, holds and sells orders across warehouses."),
    components(schemas(Problem, Cursor, Limit, Label, Status, ShipmentStatus))
)]
struct Base;

/// `POST`s that change nothing, and so take no idempotency key.
const QUOTES: [&str; 2] = ["/v1/plans", "/v1/quotes"];

pub fn document() -> utoipa::openapi::OpenApi {
    let mut document = Base::openapi().merge_from(crate::routes::all().into_openapi());
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("key", bearer);

    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refusal = ResponseBuilder::new().description("A refusal").content("application/problem+json", problem).build();
    let idempotency_key = ParameterBuilder::new()
        .name("Idempotency-Key")
        .parameter_in(ParameterIn::Header)
        .description(Some("The same key and request again gives the same answer, and changes nothing."))
        .schema(Some(ObjectBuilder::new().schema_type(Type::String).min_length(Some(1)).max_length(Some(255))))
        .build();

    for (path, item) in &mut document.paths.paths {
        if let Some(post) = item.post.as_mut().filter(|_| !QUOTES.contains(&path.as_str())) {
            post.parameters.get_or_insert_default().push(idempotency_key.clone().into());
        }
        for operation in
            [&mut item.get, &mut item.put, &mut item.post, &mut item.patch, &mut item.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            if path.starts_with("/v1/") {
                operation.security = Some(vec![SecurityRequirement::new("key", [""; 0])]);
            }
        }
    }
    document
}
