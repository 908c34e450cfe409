use stockroute_model::{Sku, WarehouseId};
use stockroute_wire::{BusyCell, Page, SpreadCell, SpreadRequest};

use super::Routes;
use crate::{
    access::{Access, Administer},
    answer::{Reply, deleted, ok, saved},
    input::{Json, Path},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_busiest_cells))
        .routes(routes!(list_spread_cells))
        .routes(routes!(spread_cell, gather_cell))
}

/// List the 20 cells that changed most in the last minute
#[utoipa::path(
    get, path = "/v1/stock/busiest", tag = "Stock",
    responses((status = 200, description = "OK", body = Page<BusyCell>)),
)]
async fn list_busiest_cells(access: Access<Administer>) -> Reply {
    ok(access.parts.spreading.busiest_cells().await?)
}

/// List the cells that are spread
#[utoipa::path(
    get, path = "/v1/stock/spreads", tag = "Stock",
    responses((status = 200, description = "OK", body = Page<SpreadCell>)),
)]
async fn list_spread_cells(access: Access<Administer>) -> Reply {
    ok(access.parts.spreading.spread_cells().await?)
}

/// Spread a hot cell over partitions, while it sells
#[utoipa::path(
    put, path = "/v1/warehouses/{id}/stock/{sku}/spread", tag = "Stock",
    params(("id" = WarehouseId, Path), ("sku" = Sku, Path)),
    request_body = SpreadRequest,
    responses(
        (status = 200, description = "Spread anew", body = SpreadCell),
        (status = 201, description = "Spread", body = SpreadCell),
    ),
)]
async fn spread_cell(
    access: Access<Administer>,
    Path((id, sku)): Path<(WarehouseId, Sku)>,
    Json(request): Json<SpreadRequest>,
) -> Reply {
    saved(access.parts.spreading.spread_cell(access.actor(), &id, &sku, &request).await?)
}

/// Gather a cell that was spread
#[utoipa::path(
    delete, path = "/v1/warehouses/{id}/stock/{sku}/spread", tag = "Stock",
    params(("id" = WarehouseId, Path), ("sku" = Sku, Path)),
    responses((status = 204, description = "Gathered")),
)]
async fn gather_cell(access: Access<Administer>, Path((id, sku)): Path<(WarehouseId, Sku)>) -> Reply {
    deleted(access.parts.spreading.gather_cell(access.actor(), &id, &sku).await?)
}
