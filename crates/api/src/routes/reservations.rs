use stockroute_fulfillment::{StepRefusal, current::Intent};
use stockroute_model::{ReservationId, WarehouseId};
use stockroute_wire::{
    Code, ConfirmRequest, ExtendRequest, Page, PageQuery, ReleaseRequest, RerouteReport, ShipRequest,
    current::{
        AmendRequest, CancelRequest, Inquiry, RejectRequest, RerouteRequest, Reservation, ReservationRequest,
        ReservationsQuery, ReturnRequest, ShipmentsQuery, TimelineEntry, WorkItem,
    },
};
use uuid::Uuid;

use super::Routes;
use crate::{
    access::{Access, Administer, FindOrders, Fulfil, ReadStock, Sell},
    answer::{Refusal, Reply, changed, created, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(reserve, list_reservations))
        .routes(routes!(get_reservation, amend))
        .routes(routes!(timeline))
        .routes(routes!(confirm))
        .routes(routes!(release))
        .routes(routes!(extend))
        .routes(routes!(ship))
        .routes(routes!(reject))
        .routes(routes!(cancel))
        .routes(routes!(take_back))
        .routes(routes!(list_shipments))
        .routes(routes!(reroute))
}

/// Plan an order, and hold or sell every shipment or none
#[utoipa::path(
    post, path = "/v1/reservations", tag = "Reservations",
    request_body = ReservationRequest,
    responses((status = 201, description = "Created", body = Reservation)),
)]
async fn reserve(access: Access<Sell>, Json(request): Json<ReservationRequest>) -> Reply {
    let orders = &access.parts.orders;
    match orders.reserve(&access.call, &request).await {
        Ok(made) => created(made.map(|reservation| orders.warned(reservation, &request.destination))),
        Err(error) => Err(Box::pin(orders.problem(access.actor(), error, || request.inquiry())).await.into()),
    }
}

/// Search reservations
///
/// A warehouse's key that takes returns may search, by `reference` alone.
#[utoipa::path(
    get, path = "/v1/reservations", tag = "Reservations",
    params(ReservationsQuery),
    responses((status = 200, description = "OK", body = Page<Reservation>)),
)]
async fn list_reservations(access: Access<FindOrders>, Query(query): Query<ReservationsQuery>) -> Reply {
    if access.actor().is_scoped() && !access.actor().shown().takes_returns {
        return Err(Refusal::new(Code::Forbidden, "a warehouse's key may search orders only if it has takes_returns"));
    }
    ok(access.parts.orders.reservations(access.actor(), query).await?)
}

/// Read a reservation
#[utoipa::path(
    get, path = "/v1/reservations/{id}", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn get_reservation(access: Access<Fulfil>, Path(id): Path<ReservationId>) -> Reply {
    ok(access.parts.orders.reservation(access.actor(), id).await?)
}

/// List a reservation's steps, oldest first
#[utoipa::path(
    get, path = "/v1/reservations/{id}/events", tag = "Reservations",
    params(("id" = ReservationId, Path), PageQuery),
    responses((status = 200, description = "OK", body = Page<TimelineEntry>)),
)]
async fn timeline(access: Access<Sell>, Path(id): Path<ReservationId>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.orders.timeline(access.actor(), id, &query).await?)
}

/// Replace a hold's order, counting its own units as available
#[utoipa::path(
    put, path = "/v1/reservations/{id}", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = AmendRequest,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn amend(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<AmendRequest>) -> Reply {
    if request.reservation.is_some_and(|named| named != id) {
        return Err(Refusal::new(Code::InvalidRequest, "reservation: must be the one in the path, or be left out"));
    }
    let (orders, inquiry) = (&access.parts.orders, Inquiry { reservation: Some(id), ..request.inquiry() });
    match orders.step(&access.call, id, &Intent::Amend(request.into())).await {
        Ok(amended) => changed(amended.map(|reservation| orders.warned(reservation, &inquiry.order.destination))),
        Err(StepRefusal::Other(error)) => Err(orders.problem(access.actor(), error, || inquiry).await.into()),
        Err(outdated) => Err(outdated.into()),
    }
}

/// Sell a hold
#[utoipa::path(
    post, path = "/v1/reservations/{id}/confirm", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = Option<ConfirmRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn confirm(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<ConfirmRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Confirm(request)).await?)
}

/// Give a hold back
#[utoipa::path(
    post, path = "/v1/reservations/{id}/release", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = Option<ReleaseRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn release(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<ReleaseRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Release(request)).await?)
}

/// Move a hold's deadline
#[utoipa::path(
    post, path = "/v1/reservations/{id}/extend", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = ExtendRequest,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn extend(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<ExtendRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Extend(request)).await?)
}

/// Send a shipment, in whole or in part
#[utoipa::path(
    post, path = "/v1/reservations/{id}/shipments/{shipment}/ship", tag = "Reservations",
    params(("id" = ReservationId, Path), ("shipment" = Uuid, Path)),
    request_body = Option<ShipRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn ship(
    access: Access<Fulfil>,
    Path((id, shipment)): Path<(ReservationId, Uuid)>,
    Json(request): Json<ShipRequest>,
) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Ship(shipment, request)).await?)
}

/// Route a shipment's unshipped units elsewhere
#[utoipa::path(
    post, path = "/v1/reservations/{id}/shipments/{shipment}/reject", tag = "Reservations",
    params(("id" = ReservationId, Path), ("shipment" = Uuid, Path)),
    request_body = Option<RejectRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn reject(
    access: Access<Fulfil>,
    Path((id, shipment)): Path<(ReservationId, Uuid)>,
    Json(request): Json<RejectRequest>,
) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Reject(shipment, request)).await?)
}

/// Free unshipped units of a confirmed order
#[utoipa::path(
    post, path = "/v1/reservations/{id}/cancel", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = Option<CancelRequest>,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn cancel(access: Access<Sell>, Path(id): Path<ReservationId>, Json(request): Json<CancelRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Cancel(request)).await?)
}

/// Take shipped units back
#[utoipa::path(
    post, path = "/v1/reservations/{id}/returns", tag = "Reservations",
    params(("id" = ReservationId, Path)),
    request_body = ReturnRequest,
    responses((status = 200, description = "OK", body = Reservation)),
)]
async fn take_back(access: Access<Fulfil>, Path(id): Path<ReservationId>, Json(request): Json<ReturnRequest>) -> Reply {
    changed(access.parts.orders.step(&access.call, id, &Intent::Return(request)).await?)
}

/// List a warehouse's shipments, oldest first
#[utoipa::path(
    get, path = "/v1/warehouses/{id}/shipments", tag = "Reservations",
    params(("id" = WarehouseId, Path), ShipmentsQuery),
    responses((status = 200, description = "OK", body = Page<WorkItem>)),
)]
async fn list_shipments(
    access: Access<ReadStock>,
    Path(id): Path<WarehouseId>,
    Query(query): Query<ShipmentsQuery>,
) -> Reply {
    ok(access.parts.orders.shipments(access.actor(), &id, query).await?)
}

/// Re-route all that is open at an inactive warehouse, or the excess at an active one's short cells
#[utoipa::path(
    post, path = "/v1/warehouses/{id}/reroute", tag = "Reservations",
    params(("id" = WarehouseId, Path)),
    request_body = Option<RerouteRequest>,
    responses((status = 200, description = "OK", body = RerouteReport)),
)]
async fn reroute(
    access: Access<Administer>,
    Path(id): Path<WarehouseId>,
    Json(request): Json<RerouteRequest>,
) -> Reply {
    changed(access.parts.orders.evacuate(&access.call, &id, &request).await?)
}
