//! Which carrier takes a shipment, and what its rate card makes of the weight.

use serde::{Deserialize, Serialize};

use super::{Reservation, Shipment};
use crate::{
    CarrierId, Invalid, Sku, WeightUnit,
    current::{CardPrice, PlannedShipment},
};

/// Only a shipment with a carrier or a card has one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consignment {
    pub shipment: u32,
    pub carrier: Option<CarrierId>,
    pub weighing: Option<Weighing>,
}

/// A shipment as a rate card sees it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weighing {
    pub price: CardPrice,
    pub unit: WeightUnit,
    /// Its billable weight, in hundredths of the unit.
    pub hundredths: u64,
    pub parcels: u64,
}

impl Weighing {
    pub fn billable_weight(&self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl PlannedShipment {
    #[doc(hidden)]
    pub fn weighing(&self) -> Option<Weighing> {
        let hundredths = (self.billable_weight? * 100.0).round() as u64;
        Some(Weighing { price: self.card_price.clone()?, unit: self.weight_unit?, hundredths, parcels: self.parcels? })
    }

    /// Its costs must include the card's price already.
    #[doc(hidden)]
    pub fn set_weighing(&mut self, weighing: Weighing) {
        (self.billable_weight, self.weight_unit) = (Some(weighing.billable_weight()), Some(weighing.unit));
        (self.parcels, self.card_price) = (Some(weighing.parcels), Some(weighing.price));
    }
}

impl Shipment {
    /// The units that it has sent or will send.
    #[doc(hidden)]
    pub fn contents(&self) -> impl Iterator<Item = (&Sku, u32)> {
        let kept = self.lines.iter().map(|line| (&line.sku, line.quantity.saturating_sub(line.cancelled)));
        kept.filter(|(_, units)| *units > 0)
    }
}

impl Reservation {
    pub fn carrier_of(&self, shipment: u32) -> Option<&CarrierId> {
        self.consignment_of(shipment)?.carrier.as_ref()
    }

    pub fn weighing_of(&self, shipment: u32) -> Option<&Weighing> {
        self.consignment_of(shipment)?.weighing.as_ref()
    }

    /// Prices again each shipment whose contents a step has changed. Steps cannot, as they know no cards or products.
    /// One that `weigh` cannot price keeps the price that it has.
    pub fn reweigh(
        &mut self,
        before: &Self,
        weigh: impl Fn(&Shipment, &CardPrice) -> Option<Weighing>,
    ) -> Result<(), Invalid> {
        let mut is_repriced = false;
        for consignment in &mut self.consignments {
            let is_it = |shipment: &Shipment| shipment.number == consignment.shipment;
            let shipment = self.shipments.iter_mut().find(|shipment| is_it(shipment));
            let Some((shipment, weighing)) = shipment.zip(consignment.weighing.as_mut()) else { continue };
            let old = before.shipments.iter().find(|old| is_it(old));
            // Units that join it add their price, even where the same step has taken as many out.
            let is_priced_as_before = before.weighing_of(shipment.number) == Some(weighing);
            if is_priced_as_before && old.is_some_and(|old| old.contents().eq(shipment.contents())) {
                continue;
            }
            let was = weighing.price.amount;
            if shipment.contents().next().is_none() {
                (weighing.hundredths, weighing.parcels, weighing.price.amount) = (0, 0, 0);
            } else if let Some(next) = weigh(shipment, &weighing.price) {
                for cost in [&mut shipment.cost, &mut shipment.shipping_cost] {
                    *cost = cost.saturating_sub(was).saturating_add(next.price.amount);
                }
                is_repriced |= next.price.amount != was;
                *weighing = next;
            }
        }
        if is_repriced {
            self.check()?;
            self.withdraw_proof();
        }
        Ok(())
    }

    /// Notes how a new shipment travels. For one that takes on more units, the planned price is what they add.
    pub(super) fn consign(&mut self, shipment: u32, planned: &PlannedShipment) {
        let weighing = planned.weighing();
        match self.consignments.iter_mut().find(|consignment| consignment.shipment == shipment) {
            Some(consignment) => {
                // Its rate may have another card by now, and the plan went by that.
                let Some(mut added) = weighing else { return };
                let paid = consignment.weighing.as_ref().map_or(0, |own| own.price.amount);
                added.price.amount = added.price.amount.saturating_add(paid);
                consignment.weighing = Some(added);
            }
            None if planned.carrier.is_none() && weighing.is_none() => {}
            None => self.consignments.push(Consignment { shipment, carrier: planned.carrier.clone(), weighing }),
        }
    }

    fn consignment_of(&self, shipment: u32) -> Option<&Consignment> {
        self.consignments.iter().find(|consignment| consignment.shipment == shipment)
    }
}
