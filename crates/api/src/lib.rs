//! The HTTP API: routes, roles and the OpenAPI document.
//!
//! A handler extracts, calls one use case and answers. It can reach the service only through an
//! [`Access`](access::Access), which names the roles that may, so no route can forget to check.

// Proving that a handler is `Send` walks every future down to the Redis driver's.
#![recursion_limit = "256"]

mod access;
mod answer;
mod attendant;
mod body;
mod caching;
mod conditions;
mod console;
mod fairness;
mod input;
mod linger;
mod listener;
mod metrics;
mod openapi;
mod progress;
mod routes;
mod turns;

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{HeaderName, HeaderValue, header},
    middleware,
};
use stockroute_fulfillment::Service;
use stockroute_wire::Code;
use tower_http::{
    catch_panic::CatchPanicLayer,
    cors::{AllowHeaders, AllowMethods, CorsLayer},
};

#[doc(hidden)]
pub use self::listener::serve;
pub use self::{access::App, openapi::document};
use crate::answer::{Refusal, internal_error};

/// Scripts on pages of the `cors_origins` may call it, and no others.
pub fn router(service: Arc<Service>, cors_origins: &[HeaderValue]) -> Router {
    let app = App::new(service.parts().clone());
    let router = Router::from(routes::all())
        .merge(console::routes())
        .fallback(async || Refusal::new(Code::NotFound, "there is no such route; /openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Refusal::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .layer((
            middleware::from_fn_with_state(app.clone(), attendant::attend),
            CatchPanicLayer::custom(|_| internal_error()),
        ))
        .with_state(app);
    if cors_origins.is_empty() { router } else { router.layer(cors(cors_origins)) }
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let replayed = HeaderName::from_static("idempotent-replayed");
    CorsLayer::new()
        .allow_origin(origins.to_vec())
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::ETAG, header::RETRY_AFTER, replayed, attendant::REQUEST_ID])
        .max_age(Duration::from_secs(3_600))
}
