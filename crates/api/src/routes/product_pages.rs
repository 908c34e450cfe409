use axum::http::HeaderMap;
use stockroute_wire::{
    Page,
    current::{PickupQuery, PickupStore, Promise, PromisesQuery},
};

use super::Routes;
use crate::{
    access::{Access, ReadAvailability},
    answer::Reply,
    caching::tagged_json,
    input::Query,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_promises)).routes(routes!(list_pickup_stores))
}

/// See by when SKUs must be ordered, and when they then arrive
#[utoipa::path(
    get, path = "/v1/promises", tag = "Availability",
    params(PromisesQuery),
    responses(
        (status = 200, description = "OK", body = Page<Promise>),
        (status = 304, description = "The answer is still that of the ETag in If-None-Match"),
    ),
)]
async fn list_promises(
    access: Access<ReadAvailability>,
    headers: HeaderMap,
    Query(query): Query<PromisesQuery>,
) -> Reply {
    Ok(tagged_json(&headers, &access.parts.product_pages.promises(access.actor(), query).await?))
}

/// List the stores that offer pickup, nearest first
#[utoipa::path(
    get, path = "/v1/pickup", tag = "Availability",
    params(PickupQuery),
    responses(
        (status = 200, description = "OK", body = Page<PickupStore>),
        (status = 304, description = "The answer is still that of the ETag in If-None-Match"),
    ),
)]
async fn list_pickup_stores(
    access: Access<ReadAvailability>,
    headers: HeaderMap,
    Query(query): Query<PickupQuery>,
) -> Reply {
    Ok(tagged_json(&headers, &access.parts.product_pages.stores(access.actor(), query).await?))
}
