use axum::{
    http::{HeaderMap, header::ACCEPT},
    response::{
        IntoResponse, Sse,
        sse::{self, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use stockroute_fulfillment::Subscription;
use stockroute_model::WarehouseId;
use stockroute_wire::{
    After, Code, Page, Threshold, Thresholds, ThresholdsQuery,
    current::{EventPage, EventsQuery},
};

use super::Routes;
use crate::{
    access::{Access, ChangeStock, ReadEvents, ReadStock},
    answer::{Refusal, Reply, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_events)).routes(routes!(list_thresholds, set_thresholds))
}

/// List events, oldest first, or follow them
///
/// With `Accept: text/event-stream` the answer is server-sent events, and `Last-Event-ID` overrides `after`.
#[utoipa::path(
    get, path = "/v1/events", tag = "Events",
    params(EventsQuery),
    responses((status = 200, description = "OK", content((EventPage = "application/json"), (String = "text/event-stream")))),
)]
async fn list_events(access: Access<ReadEvents>, headers: HeaderMap, Query(mut query): Query<EventsQuery>) -> Reply {
    let text =
        |name: &str| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes())).unwrap_or_default();
    if !text(ACCEPT.as_str()).to_ascii_lowercase().contains("text/event-stream") {
        return ok(access.parts.events.events(&access.call.actor, &query).await?);
    }
    let resumed = text("last-event-id");
    if !resumed.is_empty() {
        query.after = Some(resumed.parse().map_err(|why| Refusal::malformed(format!("Last-Event-ID: {why}")))?);
    }
    let subscription = access.parts.events.follow_events(&access.call.actor, &query).await?;
    let subscription = subscription
        .ok_or_else(|| Refusal::new(Code::RateLimited, "this key follows too many feeds at once; close one"))?;

    // A client that loses its connection before the first event must not resume from a later "now".
    let opening = match query.after {
        Some(After::Now) => sse::Event::default().id(subscription.cursor().to_string()),
        _ => sse::Event::default().comment(""),
    };
    let events = stream::unfold(subscription, |mut subscription: Subscription| async {
        subscription.advance().await.map(|events| (stream::iter(events), subscription))
    });
    let frames = events.flatten().map(|event| sse::Event::default().id(event.id.to_string()).json_data(event));
    let body = Sse::new(stream::iter([Ok(opening)]).chain(frames)).keep_alive(KeepAlive::default());
    // Without this, nginx would hold events back until its buffer is full.
    Ok(([("x-accel-buffering", "no")], body).into_response())
}

/// List a warehouse's low-stock thresholds
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/thresholds", tag = "Events",
    params(("id" = WarehouseId, Path), ThresholdsQuery),
    responses((status = 200, description = "OK", body = Page<Threshold>)),
)]
async fn list_thresholds(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<ThresholdsQuery>,
) -> Reply {
    ok(access.parts.stock.thresholds(access.actor(), &id, &query).await?)
}

/// Set the levels below which cells are low
#[utoipa::path(
    patch, path = "/v1/warehouses/{id}/thresholds", tag = "Events",
    params(("id" = WarehouseId, Path)),
    request_body = Thresholds,
    responses((status = 200, description = "OK", body = Thresholds)),
)]
async fn set_thresholds(
    access: Access<ChangeStock>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<Thresholds>,
) -> Reply {
    ok(access.parts.stock.set_thresholds(access.actor(), &id, request).await?)
}
