//! The HTTP API: routes, roles and the OpenAPI document.
//!
//! A handler extracts, calls one use case and answers. It can reach the service only through an
//! [`Access`](access::Access), which names the roles that may, so no route can forget to check.

mod access;
mod answer;
mod caching;
mod console;
mod imports;
mod input;
mod linger;
mod openapi;
mod routes;
mod wording;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, Method, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use stockroute_fulfillment::Service;
use stockroute_wire::Code;
use tower_http::{catch_panic::CatchPanicLayer, set_header::SetResponseHeaderLayer};

pub use self::{access::App, openapi::document};
use crate::answer::Refusal;

pub fn router(service: Arc<Service>) -> Router {
    let nosniff =
        SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Router::from(routes::all())
        .merge(console::routes())
        .fallback(async || Refusal::new(Code::NotFound, "there is no such route; /openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Refusal::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .layer(CatchPanicLayer::custom(|_| internal_error()))
        .layer(middleware::from_fn(finish_changes))
        .layer(middleware::map_request(linger::read_to_end))
        .layer(nosniff)
        .with_state(App::new(service))
}

/// A change runs to its end even if the client hangs up, so that it leaves nothing for a sweeper.
async fn finish_changes(request: Request, next: Next) -> Response {
    if request.method() == Method::GET {
        return next.run(request).await;
    }
    tokio::spawn(next.run(request)).await.unwrap_or_else(|_| internal_error())
}

fn internal_error() -> Response {
    Refusal::new(Code::Internal, "the request met a fault in the service; its log has the cause").into_response()
}
