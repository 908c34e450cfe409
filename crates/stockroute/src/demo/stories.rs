//! The demo's orders of today, which between them are in every state.

use anyhow::{Context, Result, bail};
use jiff::{Timestamp, ToSpan, tz::Offset};
use serde::Deserialize;
use stockroute_fulfillment::{Call, Error, Parts, current::Intent};
use stockroute_wire::{
    ShipRequest,
    current::{
        AdjustmentRequest, CancelRequest, CloseRequest, PauseRequest, RejectRequest, Reservation, ReservationRequest,
        ReturnRequest,
    },
};

const STORIES: &str = include_str!("../../fixtures/demo/stories.json");
const PATIENCE_DAYS: i64 = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    order: ReservationRequest,
    #[serde(default)]
    may_wait: bool,
    #[serde(default)]
    then: Vec<Happening>,
}

/// What befalls an order, or its first shipment.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Happening {
    Release,
    Accept,
    Ready,
    Ship(ShipRequest),
    Reject(RejectRequest),
    Cancel(CancelRequest),
    Pause(PauseRequest),
    Return(ReturnRequest),
    /// In the shipment's warehouse.
    Adjust(AdjustmentRequest),
    /// The one that the shipment waits for.
    CloseInbound,
}

pub(super) async fn load(parts: &Parts, call: &Call) -> Result<()> {
    let last_day = Offset::UTC.to_datetime(Timestamp::now()).date().checked_add(PATIENCE_DAYS.days())?;
    for Story { mut order, may_wait, then } in serde_json::from_str::<Vec<Story>>(STORIES)? {
        order.wait_until = may_wait.then_some(last_day);
        let order = match parts.orders.reserve(call, &order).await {
            // The report on shortages counts it.
            Err(Error::Unplannable { .. }) if order.reference.is_none() => continue,
            reserved => reserved?.value,
        };
        for happening in then {
            befall(parts, call, &order, happening).await?;
        }
    }
    Ok(())
}

async fn befall(parts: &Parts, call: &Call, order: &Reservation, happening: Happening) -> Result<()> {
    let [shipment, ..] = &order.shipments[..] else { bail!("an order has no shipment") };
    let intent = match happening {
        Happening::Release => Intent::Release(Default::default()),
        Happening::Accept => Intent::Accept(shipment.id, Default::default()),
        Happening::Ready => Intent::Ready(shipment.id, Default::default()),
        Happening::Ship(request) => Intent::Ship(shipment.id, request),
        Happening::Reject(request) => Intent::Reject(shipment.id, request),
        Happening::Cancel(request) => Intent::Cancel(request),
        Happening::Pause(request) => Intent::Pause(request),
        Happening::Return(request) => Intent::Return(request),
        Happening::Adjust(request) => {
            return Ok(parts.stock.adjust(call, &shipment.warehouse, &request).await.map(drop)?);
        }
        Happening::CloseInbound => {
            let inbound = shipment.awaits.as_ref().context("an order waits for nothing")?.as_str().parse()?;
            return Ok(parts
                .inbounds
                .close(call, &shipment.warehouse, &inbound, &CloseRequest::default())
                .await
                .map(drop)?);
        }
    };
    super::step(parts, call, order, intent).await
}
