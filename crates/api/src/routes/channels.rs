use stockroute_fulfillment::entity_tag;
use stockroute_model::{Channel, ChannelId, WarehouseId};
use stockroute_wire::{
    Page, PageQuery,
    current::{Allocation, Allocations, AllocationsQuery, AllocationsRequest, StoredChannel},
};

use super::Routes;
use crate::{
    access::{Access, Administer, ChangeStock, ReadNetwork, ReadStock},
    answer::{Reply, changed, deleted, ok, saved},
    conditions::{OnlyIf, tagged},
    input::{Json, Path, Query, Resource},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_channels))
        .routes(routes!(get_channel, put_channel, delete_channel))
        .routes(routes!(list_allocations, set_allocations))
}

/// List channels
#[utoipa::path(
    get, path = "/v1/channels", tag = "Channels", params(PageQuery),
    responses((status = 200, description = "OK", body = Page<StoredChannel>)),
)]
async fn list_channels(access: Access<ReadNetwork>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.settings.channels(access.actor(), &query)?)
}

/// Read a channel
#[utoipa::path(
    get, path = "/v1/channels/{id}", tag = "Channels", params(("id" = ChannelId, Path)),
    responses((status = 200, description = "OK", body = StoredChannel)),
)]
async fn get_channel(access: Access<ReadNetwork>, Path(id): Path<ChannelId>) -> Reply {
    let stored = access.parts.settings.channel(access.actor(), &id)?;
    tagged(entity_tag(&stored.channel), ok(stored))
}

/// Create or replace a channel
#[utoipa::path(
    put, path = "/v1/channels/{id}", tag = "Channels", params(("id" = ChannelId, Path)), request_body = Channel,
    responses(
        (status = 200, description = "Replaced", body = StoredChannel),
        (status = 201, description = "Created", body = StoredChannel),
    ),
)]
async fn put_channel(
    access: Access<Administer>,
    Path(id): Path<ChannelId>,
    OnlyIf(only_if): OnlyIf,
    Json(body): Json<Resource>,
) -> Reply {
    let channel: Channel = body.parse(id.as_str(), &[])?;
    tagged(entity_tag(&channel), saved(access.parts.settings.put_channel(id, channel, only_if).await?))
}

/// Delete a channel that has no allocation, and that no key is bound to
#[utoipa::path(
    delete, path = "/v1/channels/{id}", tag = "Channels", params(("id" = ChannelId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_channel(access: Access<Administer>, Path(id): Path<ChannelId>) -> Reply {
    deleted(access.parts.settings.delete_channel(id).await?)
}

/// List what each channel may take of a warehouse's cells
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/allocations", tag = "Channels", params(("id" = WarehouseId, Path), AllocationsQuery),
    responses((status = 200, description = "OK", body = Page<Allocation>)),
)]
async fn list_allocations(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<AllocationsQuery>,
) -> Reply {
    ok(access.parts.allocations.list(access.actor(), &id, query).await?)
}

/// Protect units for channels or cap what they take, all lines or none
#[utoipa::path(
    patch, path = "/v1/warehouses/{id}/allocations", tag = "Channels", params(("id" = WarehouseId, Path)),
    request_body = AllocationsRequest, responses((status = 200, description = "OK", body = Allocations)),
)]
async fn set_allocations(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<AllocationsRequest>,
) -> Reply {
    changed(access.parts.allocations.set(&access.call, &id, &request).await?)
}
