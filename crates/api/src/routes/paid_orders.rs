use stockroute_fulfillment::current::Intent;
use stockroute_model::ReservationId;
use stockroute_wire::current::{AcceptRequest, EditRequest, MoveRequest, PauseRequest, ReadyRequest, Reservation};
use uuid::Uuid;

use super::Routes;
use crate::{
    access::{Access, Fulfil, Sell},
    answer::{Reply, changed},
    input::{Json, Path},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(edit))
        .routes(routes!(move_shipment))
        .routes(routes!(accept))
        .routes(routes!(make_ready))
        .routes(routes!(pause))
        .routes(routes!(resume))
}

/// Change a paid order's address, service, date or lines
#[utoipa::path(
    post, path = "/v1/reservations/{id}/edit", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = EditRequest,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn edit(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<EditRequest>) -> Reply {
    let (orders, destination) = (&access.parts.orders, request.destination.clone());
    let edited = orders.step(&access.call, id, &Intent::Edit(request.into())).await?;
    match destination {
        Some(destination) => changed(edited.map(|reservation| orders.warned(reservation, &destination))),
        None => changed(edited),
    }
}

/// Send a shipment's unshipped units from another warehouse
#[utoipa::path(
    post, path = "/v1/reservations/{id}/shipments/{shipment}/move", tag = "Reservations",
    params(("id" = ReservationId, Path), ("shipment" = Uuid, Path)),
    request_body = MoveRequest,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn move_shipment(
    access: Access<Sell>,
    Path((id, shipment)): Path<(ReservationId, Uuid)>,
    Json(request): Json<MoveRequest>,
) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Move(shipment, request)).await?)
}

/// Record that a warehouse has begun to pick a shipment
#[utoipa::path(
    post, path = "/v1/reservations/{id}/shipments/{shipment}/accept", tag = "Reservations",
    params(("id" = ReservationId, Path), ("shipment" = Uuid, Path)),
    request_body = Option<AcceptRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn accept(
    access: Access<Fulfil>,
    Path((id, shipment)): Path<(ReservationId, Uuid)>,
    Json(request): Json<AcceptRequest>,
) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Accept(shipment, request)).await?)
}

/// Record that a pickup is ready to be collected
#[utoipa::path(
    post, path = "/v1/reservations/{id}/shipments/{shipment}/ready", tag = "Reservations",
    params(("id" = ReservationId, Path), ("shipment" = Uuid, Path)),
    request_body = Option<ReadyRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn make_ready(
    access: Access<Fulfil>,
    Path((id, shipment)): Path<(ReservationId, Uuid)>,
    Json(request): Json<ReadyRequest>,
) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Ready(shipment, request)).await?)
}

/// Keep a paid order's units, and stop it from being shipped
#[utoipa::path(
    post, path = "/v1/reservations/{id}/pause", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = Option<PauseRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn pause(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<PauseRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Pause(request)).await?)
}

/// Put a paused order back on the work lists
#[utoipa::path(
    post, path = "/v1/reservations/{id}/resume", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = Option<PauseRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn resume(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<PauseRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Resume(request)).await?)
}
