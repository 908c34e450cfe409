//! From what a caller asks of a reservation to a step of its state machine.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use stockroute_model::{
    Counter, Invalid, Quota, Sku, Status, StepError, WarehouseId,
    current::{Amendment, Explanation, Reservation, Step},
};
use stockroute_routing::{Depot, Network};
use stockroute_wire::{
    ConfirmRequest, ExtendRequest, ReleaseRequest, ShipRequest,
    current::{
        AcceptRequest, AmendRequest, CancelRequest, EditRequest, MoveRequest, PauseRequest, ReadyRequest,
        RejectRequest, ReturnRequest,
    },
};
use uuid::Uuid;

use super::{Orders, editing, returns::take_back};
use crate::{Actor, Error, checks::not_in_future};

const MAX_TTL_SECONDS: u32 = 30 * 24 * 60 * 60;
/// For a store that has stopped offering pickup since an order was placed.
const DEFAULT_KEEP_DAYS: u16 = 7;
/// A till that was offline reports a sale, and that its units have left, some hours after both happened.
const LATEST_REPORT: SignedDuration = SignedDuration::from_hours(24);

/// A step, as it was asked for.
#[derive(Debug, Clone, Serialize)]
pub enum Intent {
    Confirm(ConfirmRequest),
    Release(ReleaseRequest),
    Extend(ExtendRequest),
    Amend(Box<AmendRequest>),
    Ship(Uuid, ShipRequest),
    Reject(Uuid, RejectRequest),
    /// A rejection on a warehouse's behalf, which may also move a hold. It takes an accepted shipment only if the last
    /// field forces it.
    Evacuate(Uuid, RejectRequest, #[serde(skip)] bool),
    Cancel(CancelRequest),
    Return(ReturnRequest),
    Edit(Box<EditRequest>),
    Move(Uuid, MoveRequest),
    Accept(Uuid, AcceptRequest),
    Pause(PauseRequest),
    Resume(PauseRequest),
    Ready(Uuid, ReadyRequest),
}

/// What an intent comes to for one reservation.
pub(super) struct Interpretation {
    pub(super) step: Step,
    /// The limits to count against, where they are not the reservation's own.
    pub(super) quotas: Option<Vec<Quota>>,
    pub(super) explanation: Option<Explanation>,
}

impl Intent {
    /// Refuses what is wrong whatever the reservation.
    pub(super) fn check(&self, now: Timestamp) -> Result<(), Invalid> {
        match self {
            Self::Extend(request) => hold_time(request.ttl_seconds).map(drop),
            Self::Ship(_, ShipRequest { occurred_at: Some(time), .. })
            | Self::Ready(_, ReadyRequest { occurred_at: Some(time), .. })
            | Self::Return(ReturnRequest { occurred_at: Some(time), .. }) => {
                not_in_future("occurred_at", *time, now).map(drop)
            }
            Self::Edit(request) => editing::check(request),
            _ => Ok(()),
        }
    }

    pub(super) fn is_dry_run(&self) -> bool {
        matches!(self, Self::Edit(request) if request.dry_run)
    }

    pub(super) fn expected_version(&self) -> Option<u32> {
        match self {
            Self::Confirm(ConfirmRequest { expected_version, .. })
            | Self::Release(ReleaseRequest { expected_version })
            | Self::Extend(ExtendRequest { expected_version, .. })
            | Self::Ship(_, ShipRequest { expected_version, .. })
            | Self::Reject(_, RejectRequest { expected_version, .. })
            | Self::Evacuate(_, RejectRequest { expected_version, .. }, _)
            | Self::Move(_, MoveRequest { expected_version, .. })
            | Self::Accept(_, AcceptRequest { expected_version })
            | Self::Ready(_, ReadyRequest { expected_version, .. })
            | Self::Pause(PauseRequest { expected_version, .. })
            | Self::Resume(PauseRequest { expected_version, .. })
            | Self::Cancel(CancelRequest { expected_version, .. })
            | Self::Return(ReturnRequest { expected_version, .. }) => *expected_version,
            Self::Amend(request) => request.expected_version,
            Self::Edit(request) => request.expected_version,
        }
    }
}

impl Orders {
    /// The step for an intent, planned where it needs a plan. None if there is nothing left to do.
    ///
    /// `is_short` says that an earlier attempt found the hold's units gone.
    pub(super) async fn interpret(
        &self,
        actor: &Actor,
        reservation: &Reservation,
        intent: &Intent,
        is_short: bool,
    ) -> Result<Option<Interpretation>, Error> {
        let settings = self.settings.current();
        let network = &settings.network;
        let (mut quotas, mut explanation) = (None, None);
        let is_selling = matches!(intent, Intent::Confirm(_)) && reservation.status == Status::Held;
        let shortages = if is_selling { self.planner.lost_units(reservation) } else { Vec::new() };
        let is_short = is_short || !shortages.is_empty();
        let step = match intent {
            Intent::Confirm(ConfirmRequest { reacquire: true, .. })
                if matches!(reservation.status, Status::Expired | Status::Released)
                    || (is_short && reservation.status == Status::Held) =>
            {
                // A hold that has ended has given up its place under the limits that it was made with.
                if reservation.status != Status::Held {
                    quotas = Some(self.limits.quotas(&reservation.order, reservation.customer.as_ref())?);
                }
                Step::Reacquire(self.planner.plan_again(reservation).await?.into())
            }
            Intent::Confirm(_) if !shortages.is_empty() => {
                let detail = "the hold has lost its supply; confirm with \"reacquire\": true to try for other units";
                return Err(Error::InsufficientStock { detail, shortages });
            }
            Intent::Confirm(_) => Step::Confirm,
            Intent::Release(_) => Step::Release,
            Intent::Extend(request) => Step::Extend(hold_time(request.ttl_seconds)?),
            Intent::Amend(request) => {
                reservation.expect_hold("amended")?;
                let ((order, basis), wait_until) =
                    (self.prepare(actor, request.inquiry(), Some(reservation))?, request.wait_until);
                let answer = self.planner.route(&order, &basis).await?;
                let quotas = self.limits.quotas(&order, reservation.customer.as_ref())?;
                explanation = answer.explanation;
                Step::Amend(Amendment { order, plan: answer.plan, quotas, wait_until }.into())
            }
            Intent::Ship(id, request) => Step::Ship {
                shipment: find_shipment(actor, network, reservation, *id)?,
                lines: request.lines.clone(),
                tracking: request.tracking.clone(),
                occurred_at: since_the_order(request.occurred_at, reservation)?,
            },
            Intent::Reject(id, request) | Intent::Evacuate(id, request, _) => {
                let _timed = actor.share.stopwatch();
                let number = find_shipment(actor, network, reservation, *id)?;
                if let (Intent::Evacuate(.., force), Ok(shipment)) = (intent, reservation.shipment(number)) {
                    reservation.expect_unaccepted(shipment, *force)?;
                }
                let may_be_held = matches!(intent, Intent::Evacuate(..));
                let Some(mut reroute) = self.planner.reroute(actor, reservation, number, request, may_be_held).await?
                else {
                    return Ok(None);
                };
                if request.shelf_empty {
                    let rest = self.unpromised(&reroute.rejection.warehouse, &reroute.missing).await?;
                    reroute.missing.extend(rest);
                }
                Step::Reroute(reroute.into())
            }
            Intent::Cancel(request) => Step::Cancel { lines: request.lines.clone(), force: request.force },
            Intent::Return(request) => {
                let occurred_at = since_the_order(request.occurred_at, reservation)?;
                Step::Return(take_back(actor, network, reservation, request, occurred_at)?.into())
            }
            Intent::Edit(request) => return Box::pin(self.interpret_edit(reservation, request)).await.map(Some),
            Intent::Move(id, request) => {
                let number = find_shipment(actor, network, reservation, *id)?;
                Step::Move(Box::pin(self.planner.relocate(reservation, number, request)).await?.into())
            }
            Intent::Accept(id, _) => Step::Accept(find_shipment(actor, network, reservation, *id)?),
            Intent::Ready(id, request) => {
                let shipment = find_shipment(actor, network, reservation, *id)?;
                let store = network.warehouse(&reservation.shipment(shipment)?.warehouse);
                let days = store.and_then(Depot::pickup).map_or(DEFAULT_KEEP_DAYS, |terms| terms.keep_days);
                let keep = SignedDuration::from_hours(24 * i64::from(days));
                Step::Ready { shipment, occurred_at: since_the_order(request.occurred_at, reservation)?, keep }
            }
            Intent::Pause(request) => Step::Pause(request.reason.clone()),
            Intent::Resume(request) => Step::Resume(request.reason.clone()),
        };
        Ok(Some(Interpretation { step, quotas, explanation }))
    }

    /// What the rejecting warehouse has of the missing SKUs that no order has. The write-off spares what is promised by
    /// the time that it lands.
    async fn unpromised(&self, warehouse: &WarehouseId, missing: &[(Sku, u32)]) -> Result<Vec<(Sku, u32)>, Error> {
        let skus: BTreeSet<_> = missing.iter().map(|(sku, _)| sku).collect();
        let cells: Vec<_> = skus.iter().map(|&sku| Counter::Cell(warehouse.clone(), sku.clone())).collect();
        Box::pin(self.spreading.make_room(cells.iter().collect())).await?;
        let reads: Vec<_> = cells.iter().map(|cell| self.matrix.of(warehouse.bucket()).levels(cell)).collect();
        let levels = try_join_all(reads).await?;
        Ok(skus.into_iter().cloned().zip(levels.iter().map(|(_, levels)| levels.unpromised())).collect())
    }
}

pub(super) fn hold_time(ttl_seconds: u32) -> Result<SignedDuration, Invalid> {
    match ttl_seconds {
        1..=MAX_TTL_SECONDS => Ok(SignedDuration::from_secs(ttl_seconds.into())),
        _ => Err(Invalid::field("ttl_seconds", format_args!("must be from 1 to {MAX_TTL_SECONDS}"))),
    }
}

/// A mistyped year would put the change before the cell's last count, where it changes nothing.
fn since_the_order(occurred_at: Option<Timestamp>, reservation: &Reservation) -> Result<Option<Timestamp>, Invalid> {
    let made = reservation.created_at;
    match occurred_at {
        Some(time) if made.duration_since(time) > LATEST_REPORT => Err(Invalid::field(
            "occurred_at",
            format_args!("{time} is over a day before the order was made, at {made:.0}"),
        )),
        _ => Ok(occurred_at),
    }
}

/// The number of a shipment of the actor's, even one that has been rejected or withdrawn whole.
fn find_shipment(actor: &Actor, network: &Network, reservation: &Reservation, id: Uuid) -> Result<u32, StepError> {
    let shipments = reservation.shipments.iter().map(|shipment| (shipment.number, &shipment.warehouse));
    let rejected = reservation.rejections.iter().map(|rejection| (rejection.shipment, &rejection.warehouse));
    let withdrawn = reservation.withdrawals.iter().map(|withdrawal| (withdrawal.shipment, &withdrawal.warehouse));
    let mut own =
        shipments.chain(rejected).chain(withdrawn).filter(|(_, warehouse)| actor.sees_shipments_of(network, warehouse));
    own.find(|(number, _)| reservation.id.shipment(*number) == id)
        .map(|(number, _)| number)
        .ok_or(StepError::NoSuchShipment)
}
