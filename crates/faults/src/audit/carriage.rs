//! Carriers and pickups: every version's prices are those of its contents, and an overdue pickup is told of once.

use super::{Audit, Rule, orders::Life};
use crate::{
    Order,
    catalogue::{CARRIERS, IMPATIENT_STORE, weight_kg},
    history::Shipment,
};

impl Audit<'_> {
    pub(super) fn carriage(&mut self, name: &str, life: &Life, last: &Order) {
        for shipment in life.events.iter().flat_map(|event| &event.document.shipments) {
            let is_right = price(shipment).is_none_or(|price| price == shipment.shipping_cost);
            self.require(is_right, Rule::Mispriced, format_args!("{name} has {shipment:?}, for {:?}", price(shipment)));
        }
        let is_overdue = |one: &&Shipment| one.warehouse == IMPATIENT_STORE && one.ready_at.is_some();
        let (overdue, told) = (
            last.shipments.iter().filter(is_overdue).count(),
            life.events.iter().filter(|event| event.kind == "overdue").count(),
        );
        let rule = if told < overdue { Rule::Missing } else { Rule::Doubled };
        self.require(
            told == overdue,
            rule,
            format_args!("{name} has {overdue} overdue pickups, and {told} were told of"),
        );
    }
}

/// None for a shipment that no carrier takes, and that is no pickup.
fn price(shipment: &Shipment) -> Option<i64> {
    let kept = || shipment.lines.iter().map(|line| (line, line.quantity - line.cancelled));
    if shipment.ready_by.is_some() || kept().all(|(_, units)| units == 0) {
        return Some(0);
    }
    let (_, fixed, [light, heavy], [low, high]) =
        CARRIERS.into_iter().find(|(id, ..)| Some(*id) == shipment.carrier.as_deref())?;
    let kg: i64 = kept().map(|(line, units)| weight_kg(&line.sku) * units).sum();
    let full_parcels = (kg - 1).max(0) / heavy;
    Some(fixed + full_parcels * high + if kg - full_parcels * heavy <= light { low } else { high })
}
