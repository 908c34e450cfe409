//! What needs no key.

use std::sync::LazyLock;

use axum::extract::State;
use stockroute_wire::{Code, Health, HealthStatus};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    App,
    answer::{Refusal, Reply, ok},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(live)).routes(routes!(ready)).routes(routes!(openapi))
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

/// This document
#[utoipa::path(get, path = "/openapi.json", tag = "System", responses((status = 200, description = "OK", body = Object)))]
async fn openapi() -> Reply {
    static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(crate::document);
    ok(&*DOCUMENT)
}
