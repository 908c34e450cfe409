//! Kits: an order keeps its components, and only a step that names a part takes a kit apart.

use super::{Audit, Rule};
use crate::{Event, Order, history::total};

impl Audit<'_> {
    pub(super) fn kits(&mut self, life: &[&Event]) {
        let (first, mut was_whole) = (&life[0].document, true);
        for Event { kind, document: order, .. } in life {
            let detail = format_args!("{} has the lines {:?}, and had {:?}", order.reference, order.lines, first.lines);
            self.require(order.lines == first.lines, Rule::Partial, detail);
            let (is_whole, may_name_a_part) =
                (has_whole_kits(order), kind == "cancelled" && self.cancels_a_part(order));
            let detail = format_args!("{} was {kind} with a kit in pieces: {order:?}", order.reference);
            self.require(is_whole || !was_whole || may_name_a_part, Rule::Partial, detail);
            was_whole = is_whole;
        }
    }

    fn cancels_a_part(&self, order: &Order) -> bool {
        let path = format!("/v1/reservations/{}/cancel", order.id);
        self.history.dock_calls.iter().any(|call| call.path == path && call.body["lines"].is_array())
    }
}

/// In what each shipment has still to send.
fn has_whole_kits(order: &Order) -> bool {
    let mut kits = order.lines.iter().enumerate().filter(|(_, line)| !line.components.is_empty());
    kits.all(|(number, kit)| {
        order.shipments.iter().all(|shipment| {
            let parts = shipment.lines.iter().filter(|line| line.line == number);
            kit.whole_kits(total(parts.map(|line| (&line.sku, line.unshipped())))).keys().all(|sku| *sku == kit.sku)
        })
    })
}
