//! What needs no key.

use std::sync::LazyLock;

use axum::{extract::State, http::header, response::IntoResponse};
use stockroute_wire::{Code, Health, HealthStatus};

use super::Routes;
use crate::{
    App,
    answer::{Refusal, Reply, ok},
    metrics::CONTENT_TYPE,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(utoipa_axum::routes!(live))
        .routes(utoipa_axum::routes!(ready))
        .routes(utoipa_axum::routes!(metrics))
        .routes(utoipa_axum::routes!(openapi))
}

/// Whether the process lives
#[utoipa::path(get, path = "/healthz", tag = "System", responses((status = 200, description = "OK", body = Health)))]
async fn live() -> Reply {
    ok(Health { status: HealthStatus::Ok, faults: Vec::new() })
}

/// Whether this node can take orders
#[utoipa::path(get, path = "/readyz", tag = "System", responses((status = 200, description = "OK", body = Health)))]
async fn ready(State(app): State<App>) -> Reply {
    ok(app.health().await.map_err(|cause| Refusal::new(Code::Unavailable, cause))?)
}

/// This node's metrics, for Prometheus
#[utoipa::path(
    get, path = "/metrics", tag = "System",
    responses((status = 200, description = "OK", body = String, content_type = "application/openmetrics-text")),
)]
async fn metrics(State(app): State<App>) -> Reply {
    let text = app.metrics().render(&app.vitals().await).map_err(|cause| Refusal::new(Code::Internal, cause))?;
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE)], text).into_response())
}

/// This document
#[utoipa::path(get, path = "/openapi.json", tag = "System", responses((status = 200, description = "OK", body = Object)))]
async fn openapi() -> Reply {
    static DOCUMENT: LazyLock<serde_json::Value> = LazyLock::new(crate::document);
    ok(&*DOCUMENT)
}
