use stockroute_model::Label;
use stockroute_wire::{Delivery, Page, PageQuery, ReplayRequest, Sink};

use super::Routes;
use crate::{
    access::{Access, Administer},
    answer::{Reply, changed, deleted, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_sinks))
        .routes(routes!(get_sink, delete_sink))
        .routes(routes!(list_sink_deliveries))
        .routes(routes!(replay_sink))
        .routes(routes!(resync_sink))
}

/// List every sink, with its lag and any failure
#[utoipa::path(
    get, path = "/v1/sinks", tag = "Sinks",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<Sink>)),
)]
async fn list_sinks(access: Access<Administer>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.events.sinks(&query).await?)
}

/// Read a sink
#[utoipa::path(
    get, path = "/v1/sinks/{id}", tag = "Sinks",
    params(("id" = String, Path)),
    responses((status = 200, description = "OK", body = Sink)),
)]
async fn get_sink(access: Access<Administer>, Path(id): Path<Label>) -> Reply {
    ok(access.parts.events.sink(access.actor(), id.as_str()).await?)
}

/// Delete a webhook, or a Kafka or search sink that no node serves
#[utoipa::path(
    delete, path = "/v1/sinks/{id}", tag = "Sinks",
    params(("id" = String, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_sink(access: Access<Administer>, Path(id): Path<Label>) -> Reply {
    deleted(access.parts.events.delete_sink(access.actor(), id.as_str()).await?)
}

/// List a sink's log, newest first
#[utoipa::path(
    get, path = "/v1/sinks/{id}/deliveries", tag = "Sinks",
    params(("id" = String, Path), PageQuery),
    responses((status = 200, description = "OK", body = Page<Delivery>)),
)]
async fn list_sink_deliveries(
    access: Access<Administer>,
    Path(id): Path<Label>,
    Query(query): Query<PageQuery>,
) -> Reply {
    ok(access.parts.events.deliveries(access.actor(), id.as_str(), &query).await?)
}

/// Move a sink's cursor, back or forward
#[utoipa::path(
    post, path = "/v1/sinks/{id}/replay", tag = "Sinks",
    params(("id" = String, Path)),
    request_body = ReplayRequest,
    responses((status = 200, description = "OK", body = Sink)),
)]
async fn replay_sink(access: Access<Administer>, Path(id): Path<Label>, Json(request): Json<ReplayRequest>) -> Reply {
    changed(access.parts.events.replay_sink(&access.call, id.as_str(), &request).await?)
}

/// Write every SKU to the search index again
#[utoipa::path(
    post, path = "/v1/sinks/{id}/resync", tag = "Sinks",
    params(("id" = String, Path)),
    responses((status = 200, description = "OK", body = Sink)),
)]
async fn resync_sink(access: Access<Administer>, Path(id): Path<Label>) -> Reply {
    changed(access.parts.events.resync(&access.call, id.as_str()).await?)
}
