use stockroute_model::{InboundId, WarehouseId};
use stockroute_wire::{
    Page, PageQuery,
    current::{CloseRequest, Transfer, TransferRequest, TransferShipRequest},
};

use super::Routes;
use crate::{
    access::{Access, ChangeStock, ReadStock},
    answer::{Reply, changed, created, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_transfer))
        .routes(routes!(list_transfers))
        .routes(routes!(get_transfer))
        .routes(routes!(ship_transfer))
        .routes(routes!(cancel_transfer))
}

/// Commit units to be sent to another warehouse, all lines or none
#[utoipa::path(
    post, path = "/v1/transfers", tag = "Supply",
    request_body = TransferRequest,
    responses((status = 201, description = "Created", body = Transfer)),
)]
async fn create_transfer(access: Access<ChangeStock>, Json(request): Json<TransferRequest>) -> Reply {
    created(access.parts.transfers.create(&access.call, &request).await?)
}

/// List the transfers that a warehouse sends
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/transfers", tag = "Supply",
    params(("id" = WarehouseId, Path), PageQuery),
    responses((status = 200, description = "OK", body = Page<Transfer>)),
)]
async fn list_transfers(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<PageQuery>,
) -> Reply {
    ok(access.parts.transfers.transfers(access.actor(), &id, &query).await?)
}

/// Read a transfer
#[utoipa::path(
    get, path = "/v1/transfers/{id}", tag = "Supply",
    params(("id" = InboundId, Path)),
    responses((status = 200, description = "OK", body = Transfer)),
)]
async fn get_transfer(access: Access<ReadStock>, Path(id): Path<InboundId>) -> Reply {
    ok(access.parts.transfers.transfer(access.actor(), &id).await?)
}

/// Take a transfer's units off the sender's shelf
#[utoipa::path(
    post, path = "/v1/transfers/{id}/ship", tag = "Supply",
    params(("id" = InboundId, Path)),
    request_body = Option<TransferShipRequest>,
    responses((status = 200, description = "OK", body = Transfer)),
)]
async fn ship_transfer(
    access: Access<ChangeStock>,
    Path(id): Path<InboundId>,
    Json(request): Json<TransferShipRequest>,
) -> Reply {
    changed(access.parts.transfers.ship(&access.call, &id, &request).await?)
}

/// Free the units that a transfer has not sent
#[utoipa::path(
    post, path = "/v1/transfers/{id}/cancel", tag = "Supply",
    params(("id" = InboundId, Path)),
    request_body = Option<CloseRequest>,
    responses((status = 200, description = "OK", body = Transfer)),
)]
async fn cancel_transfer(
    access: Access<ChangeStock>,
    Path(id): Path<InboundId>,
    Json(request): Json<CloseRequest>,
) -> Reply {
    changed(access.parts.transfers.cancel(&access.call, &id, &request).await?)
}
