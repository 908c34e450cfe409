use stockroute_wire::{
    Page,
    current::{PlanAnswer, PlanRequest, Quote},
};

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
    match orders.plan(access.actor(), &request).await {
        Ok(plan) => ok(orders.warned(plan, &request.destination)),
        Err(error) => Err(orders.problem(access.actor(), error, || request.inquiry()).await.into()),
    }
}

/// Quote a cart by every service that reaches its destination, cheapest first
#[utoipa::path(
    post, path = "/v1/quotes", tag = "Plans",
    request_body = PlanRequest,
    responses((status = 200, description = "OK", body = Page<Quote>)),
)]
async fn quote(access: Access<Sell>, Json(request): Json<PlanRequest>) -> Reply {
    let orders = &access.parts.orders;
    match orders.quotes(access.actor(), &request).await {
        Ok(quotes) => ok(orders.warned(quotes, &request.destination)),
        Err(error) => Err(orders.problem(access.actor(), error, || request.inquiry()).await.into()),
    }
}
