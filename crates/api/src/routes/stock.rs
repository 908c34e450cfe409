use stockroute_model::WarehouseId;
use stockroute_wire::{
    DeletionRequest, Movement, MovementsQuery, NewCounts, Page, StockQuery,
    current::{AdjustmentRequest, Cell, CellSettingsRequest, Cells, StateChange, SupplyEvent},
};

use super::Routes;
use crate::{
    access::{Access, ChangeStock, ReadStock},
    answer::{Reply, changed, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_stock, configure_stock))
        .routes(routes!(adjust))
        .routes(routes!(count))
        .routes(routes!(delete_cells))
        .routes(routes!(list_movements))
        .routes(routes!(change_state, list_unsellable_movements))
}

/// List a warehouse's cells
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/stock", tag = "Stock",
    params(("id" = WarehouseId, Path), StockQuery),
    responses((status = 200, description = "OK", body = Page<Cell>)),
)]
async fn list_stock(access: Access<ReadStock>, Path(id): Path<WarehouseId>, Query(query): Query<StockQuery>) -> Reply {
    ok(access.parts.stock_lists.cells(access.actor(), &id, query).await?)
}

/// Change cells' settings, never their quantities
#[utoipa::path(
    patch, path = "/v1/warehouses/{id}/stock", tag = "Stock",
    params(("id" = WarehouseId, Path)),
    request_body = CellSettingsRequest,
    responses((status = 200, description = "OK", body = Cells)),
)]
async fn configure_stock(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<CellSettingsRequest>,
) -> Reply {
    changed(access.parts.stock.configure_cells(&access.call, &id, &request).await?)
}

/// Add or remove units, all lines or none
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/adjustments", tag = "Stock",
    params(("id" = WarehouseId, Path)),
    request_body = AdjustmentRequest,
    responses((status = 200, description = "OK", body = Cells)),
)]
async fn adjust(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<AdjustmentRequest>,
) -> Reply {
    changed(access.parts.stock.adjust(&access.call, &id, &request).await?)
}

/// Record absolute figures, with what they were based on
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/counts", tag = "Stock",
    params(("id" = WarehouseId, Path)),
    request_body = NewCounts,
    responses((status = 200, description = "OK", body = Cells)),
)]
async fn count(access: Access<ChangeStock>, Path(id): Path<WarehouseId>, Json(request): Json<NewCounts>) -> Reply {
    changed(access.parts.stock.count(&access.call, &id, &request).await?)
}

/// Delete empty cells, all or none; their history stays
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/deletions", tag = "Stock",
    params(("id" = WarehouseId, Path)),
    request_body = DeletionRequest,
    responses((status = 200, description = "OK", body = Cells)),
)]
async fn delete_cells(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<DeletionRequest>,
) -> Reply {
    changed(access.parts.stock.delete_cells(&access.call, &id, &request).await?)
}

/// List a warehouse's history
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/movements", tag = "Stock",
    params(("id" = WarehouseId, Path), MovementsQuery),
    responses((status = 200, description = "OK", body = Page<Movement>)),
)]
async fn list_movements(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<MovementsQuery>,
) -> Reply {
    ok(access.parts.stock_lists.movements(access.actor(), &id, query).await?)
}

/// Move units between states, such as from sellable to damaged, all lines or none
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/moves", tag = "Stock",
    params(("id" = WarehouseId, Path)),
    request_body = StateChange,
    responses((status = 200, description = "OK", body = Cells)),
)]
async fn change_state(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<StateChange>,
) -> Reply {
    changed(access.parts.stock.change_state(&access.call, &id, &request).await?)
}

/// List the history of a warehouse's unsellable units
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/moves", tag = "Stock",
    params(("id" = WarehouseId, Path), MovementsQuery),
    responses((status = 200, description = "OK", body = Page<SupplyEvent>)),
)]
async fn list_unsellable_movements(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<MovementsQuery>,
) -> Reply {
    ok(access.parts.stock_lists.unsellable_movements(access.actor(), &id, query).await?)
}
