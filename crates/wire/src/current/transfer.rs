use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_model::{InboundId, Label, Sku, WarehouseId, supply as model};
use utoipa::ToSchema;

use super::SupplyLine;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TransferRequest {
    pub from: WarehouseId,
    /// Another warehouse of the same owner.
    pub to: WarehouseId,
    pub expected_on: Date,
    #[schema(min_items = 1, max_items = 2000)]
    pub lines: Vec<SupplyLine>,
    pub note: Option<Label>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TransferShipRequest {
    /// With none, all that is unsent.
    pub lines: Option<Vec<SupplyLine>>,
    pub occurred_at: Option<Timestamp>,
    pub note: Option<Label>,
}

/// Units that one warehouse sends to another. There it is an inbound with the same id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Transfer {
    pub id: InboundId,
    pub from: WarehouseId,
    pub to: WarehouseId,
    pub status: TransferStatus,
    pub expected_on: Date,
    /// In the order of their SKUs.
    pub lines: Vec<TransferLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TransferStatus {
    /// Some units are still to be sent.
    Open,
    InTransit,
    Received,
    /// Its inbound was closed before all had come.
    Closed,
    /// Nothing was sent, and nothing will be.
    Cancelled,
}

/// `quantity` is `unsent`, `cancelled` and `shipped` together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TransferLine {
    pub sku: Sku,
    pub quantity: u32,
    pub unsent: u32,
    pub cancelled: u32,
    pub shipped: u32,
    pub in_transit: u32,
    pub received: u32,
    pub lost: u32,
}

impl Transfer {
    /// `inbound` is its far end, if that has been made yet.
    pub fn of(transfer: &model::Transfer, inbound: Option<&model::Inbound>) -> Self {
        let is_closed = inbound.is_some_and(|inbound| inbound.heading.is_closed);
        let line = |(sku, &model::TransferLine { quantity, shipped, unsent }): (&Sku, _)| {
            let received = inbound.map_or(0, |inbound| inbound.line(sku).received);
            let missing = shipped.saturating_sub(received);
            let (in_transit, lost) = if is_closed { (0, missing) } else { (missing, 0) };
            let cancelled = quantity.saturating_sub(shipped).saturating_sub(unsent);
            TransferLine { sku: sku.clone(), quantity, unsent, cancelled, shipped, in_transit, received, lost }
        };
        let lines: Vec<_> = transfer.lines.iter().map(line).collect();
        let any = |units: fn(&TransferLine) -> u32| lines.iter().any(|line| units(line) > 0);
        let statuses = [
            (any(|line| line.unsent), TransferStatus::Open),
            (any(|line| line.in_transit), TransferStatus::InTransit),
            (any(|line| line.lost), TransferStatus::Closed),
            (any(|line| line.shipped), TransferStatus::Received),
        ];
        Self {
            id: transfer.id.clone(),
            from: transfer.from.clone(),
            to: transfer.to.clone(),
            status: statuses
                .into_iter()
                .find(|(is_so, _)| *is_so)
                .map_or(TransferStatus::Cancelled, |(_, status)| status),
            expected_on: inbound.map_or(&transfer.heading, |inbound| &inbound.heading).expected_on,
            lines,
        }
    }
}
