use axum::extract::{Request, State};
use stockroute_fulfillment::entity_tag;
use stockroute_model::{InboundId, WarehouseId};
use stockroute_wire::{
    Page,
    current::{
        CloseRequest, Inbound, InboundImportOptions, InboundImportReport, InboundRequest, InboundsQuery, ReceiveRequest,
    },
};

use super::Routes;
use crate::{
    App,
    access::{Access, ChangeStock, ReadStock},
    answer::{Reply, changed, deleted, ok, saved},
    body,
    conditions::{OnlyIf, tagged},
    input::{Json, Path, Query, Resource},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_inbounds))
        .routes(routes!(get_inbound, put_inbound, delete_inbound))
        .routes(routes!(receive_inbound))
        .routes(routes!(close_inbound))
        .routes(routes!(import_inbounds))
}

/// List a warehouse's inbounds
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/inbounds", tag = "Supply",
    params(("id" = WarehouseId, Path), InboundsQuery),
    responses((status = 200, description = "OK", body = Page<Inbound>)),
)]
async fn list_inbounds(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<InboundsQuery>,
) -> Reply {
    ok(access.parts.inbounds.inbounds(access.actor(), &id, &query).await?)
}

/// Read an inbound
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/inbounds/{inbound}", tag = "Supply",
    params(("id" = WarehouseId, Path), ("inbound" = InboundId, Path)),
    responses((status = 200, description = "OK", body = Inbound)),
)]
async fn get_inbound(access: Access<ReadStock>, Path((warehouse, id)): Path<(WarehouseId, InboundId)>) -> Reply {
    let inbound = access.parts.inbounds.inbound(access.actor(), &warehouse, &id).await?;
    tagged(entity_tag(&inbound.as_put()), ok(inbound))
}

/// Expect units, or change what is expected and when
#[utoipa::path(
    put, path = "/v1/warehouses/{id}/inbounds/{inbound}", tag = "Supply",
    params(("id" = WarehouseId, Path), ("inbound" = InboundId, Path)),
    request_body = InboundRequest,
    responses(
        (status = 200, description = "Replaced", body = Inbound),
        (status = 201, description = "Created", body = Inbound),
    ),
)]
async fn put_inbound(
    access: Access<ChangeStock>,
    Path((warehouse, id)): Path<(WarehouseId, InboundId)>,
    OnlyIf(only_if): OnlyIf,
    Json(body): Json<Resource>,
) -> Reply {
    let body = body.without_in_each("lines", &["received", "outstanding", "promised", "short", "lost"]);
    let request = body.parse(id.as_str(), &["warehouse", "from", "status", "version"])?;
    let stored = access.parts.inbounds.put(access.actor(), &warehouse, &id, &request, &only_if).await?;
    tagged(entity_tag(&stored.value.as_put()), saved(stored))
}

/// Forget an inbound that is finished
#[utoipa::path(
    delete, path = "/v1/warehouses/{id}/inbounds/{inbound}", tag = "Supply",
    params(("id" = WarehouseId, Path), ("inbound" = InboundId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_inbound(access: Access<ChangeStock>, Path((warehouse, id)): Path<(WarehouseId, InboundId)>) -> Reply {
    deleted(access.parts.inbounds.delete(access.actor(), &warehouse, &id).await?)
}

/// Shelve units that have come, and serve the orders that wait for them
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/inbounds/{inbound}/receive", tag = "Supply",
    params(("id" = WarehouseId, Path), ("inbound" = InboundId, Path)),
    request_body = Option<ReceiveRequest>,
    responses((status = 200, description = "OK", body = Inbound)),
)]
async fn receive_inbound(
    access: Access<ChangeStock>,
    Path((warehouse, id)): Path<(WarehouseId, InboundId)>,
    Json(request): Json<ReceiveRequest>,
) -> Reply {
    changed(access.parts.inbounds.receive(&access.call, &warehouse, &id, &request).await?)
}

/// Say that no more will come
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/inbounds/{inbound}/close", tag = "Supply",
    params(("id" = WarehouseId, Path), ("inbound" = InboundId, Path)),
    request_body = Option<CloseRequest>,
    responses((status = 200, description = "OK", body = Inbound)),
)]
async fn close_inbound(
    access: Access<ChangeStock>,
    Path((warehouse, id)): Path<(WarehouseId, InboundId)>,
    Json(request): Json<CloseRequest>,
) -> Reply {
    changed(access.parts.inbounds.close(&access.call, &warehouse, &id, &request).await?)
}

/// Put inbounds from a CSV, TSV or xlsx file
#[utoipa::path(
    post, path = "/v1/inbounds/imports", tag = "Supply",
    params(InboundImportOptions),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((status = 200, description = "OK", body = InboundImportReport)),
)]
async fn import_inbounds(
    access: Access<ChangeStock>,
    State(app): State<App>,
    Query(query): Query<InboundImportOptions>,
    request: Request,
) -> Reply {
    let (file, _turn) = body::file(request, app.imports(), access.actor()).await?;
    ok(access.parts.inbounds.import(access.actor(), &query, file).await?)
}
