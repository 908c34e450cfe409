use stockroute_wire::{
    Page,
    current::{PlanAnswer, PlanRequest, Quote},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    access::{Access, Sell},
    answer::{Reply, ok},
    input::Json,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(plan)).routes(routes!(quote))
}

/// Plan an order, and hold nothing
#[utoipa::path(
    post, path = "/v1/plans", tag = "Plans",
    request_body = PlanRequest,
    responses((status = 200, description = "OK", body = PlanAnswer)),
)]
async fn plan(access: Access<Sell>, Json(request): Json<PlanRequest>) -> Reply {
    let orders = &access.parts.orders;
    let plan = orders.plan(&request).await.map_err(|error| orders.problem(error, || request.order()))?;
    ok(orders.warned(plan, &request.destination))
}

/// Quote a cart by every service that reaches its destination, cheapest first
#[utoipa::path(
    post, path = "/v1/quotes", tag = "Plans",
    request_body = PlanRequest,
    responses((status = 200, description = "OK", body = Page<Quote>)),
)]
async fn quote(access: Access<Sell>, Json(request): Json<PlanRequest>) -> Reply {
    let orders = &access.parts.orders;
    let quotes = orders.quotes(&request).await.map_err(|error| orders.problem(error, || request.order()))?;
    ok(orders.warned(quotes, &request.destination))
}
