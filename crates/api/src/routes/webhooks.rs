use stockroute_wire::{Delivery, NewWebhook, Page, PageQuery, ReplayRequest, Sink, WebhookEdit, WebhookReport};
use uuid::Uuid;

use super::Routes;
use crate::{
    access::{Access, OwnWebhooks},
    answer::{Reply, changed, created, deleted, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_webhooks, create_webhook))
        .routes(routes!(get_webhook, change_webhook, delete_webhook))
        .routes(routes!(list_webhook_deliveries))
        .routes(routes!(replay_webhook))
}

/// List webhooks
#[utoipa::path(
    get, path = "/v1/webhooks", tag = "Webhooks",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<WebhookReport>)),
)]
async fn list_webhooks(access: Access<OwnWebhooks>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.events.webhooks(access.actor(), &query).await?)
}

/// Make a webhook, whose secret is shown once
#[utoipa::path(
    post, path = "/v1/webhooks", tag = "Webhooks",
    request_body = NewWebhook,
    responses((status = 201, description = "Created", body = WebhookReport)),
)]
async fn create_webhook(access: Access<OwnWebhooks>, Json(request): Json<NewWebhook>) -> Reply {
    created(access.parts.events.create_webhook(&access.call, &request).await?)
}

/// Read a webhook
#[utoipa::path(
    get, path = "/v1/webhooks/{id}", tag = "Webhooks",
    params(("id" = Uuid, Path)),
    responses((status = 200, description = "OK", body = WebhookReport)),
)]
async fn get_webhook(access: Access<OwnWebhooks>, Path(id): Path<Uuid>) -> Reply {
    ok(access.parts.events.webhook(access.actor(), id).await?)
}

/// Change, disable or enable a webhook
#[utoipa::path(
    patch, path = "/v1/webhooks/{id}", tag = "Webhooks",
    params(("id" = Uuid, Path)),
    request_body = WebhookEdit,
    responses((status = 200, description = "OK", body = WebhookReport)),
)]
async fn change_webhook(access: Access<OwnWebhooks>, Path(id): Path<Uuid>, Json(change): Json<WebhookEdit>) -> Reply {
    ok(access.parts.events.change_webhook(access.actor(), id, &change).await?)
}

/// Delete a webhook
#[utoipa::path(
    delete, path = "/v1/webhooks/{id}", tag = "Webhooks",
    params(("id" = Uuid, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_webhook(access: Access<OwnWebhooks>, Path(id): Path<Uuid>) -> Reply {
    deleted(access.parts.events.delete_sink(access.actor(), &id.to_string()).await?)
}

/// List a webhook's latest attempts, newest first
#[utoipa::path(
    get, path = "/v1/webhooks/{id}/deliveries", tag = "Webhooks",
    params(("id" = Uuid, Path), PageQuery),
    responses((status = 200, description = "OK", body = Page<Delivery>)),
)]
async fn list_webhook_deliveries(
    access: Access<OwnWebhooks>,
    Path(id): Path<Uuid>,
    Query(query): Query<PageQuery>,
) -> Reply {
    ok(access.parts.events.deliveries(access.actor(), &id.to_string(), &query).await?)
}

/// Move a webhook's cursor, back or forward
#[utoipa::path(
    post, path = "/v1/webhooks/{id}/replay", tag = "Webhooks",
    params(("id" = Uuid, Path)),
    request_body = ReplayRequest,
    responses((status = 200, description = "OK", body = Sink)),
)]
async fn replay_webhook(
    access: Access<OwnWebhooks>,
    Path(id): Path<Uuid>,
    Json(request): Json<ReplayRequest>,
) -> Reply {
    changed(access.parts.events.replay_sink(&access.call, &id.to_string(), &request).await?)
}
