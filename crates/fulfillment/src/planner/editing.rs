//! Planning the units that an edit affects, with those that the order already has counted as its own.

use stockroute_model::{
    Invalid, Shipment,
    current::{Draft, Placement, Reservation},
};

use super::{
    Basis, Planner,
    replanning::{arriving_by, have_rejected, part_of},
};
use crate::Error;

impl Planner {
    /// None if no unit needs a warehouse.
    pub(crate) async fn place_draft(
        &self,
        before: &Reservation,
        draft: &Draft,
        unpin: bool,
    ) -> Result<Option<Placement>, Error> {
        let (next, first_added, mut units) = (&draft.reservation, before.order.lines.len(), draft.unplaced.clone());
        let network = &self.settings.current().network;
        units.retain(|part| {
            let line = &next.order.lines[part.line as usize];
            (part.line as usize) < first_added || network.is_tracked(&line.seller, &line.sku)
        });
        if units.is_empty() {
            return Ok(None);
        }
        let (mut order, numbers) = part_of(&next.order, &units, false)?;
        for (line, &index) in
            order.lines.iter_mut().zip(&numbers).filter(|(line, _)| !line.split && !unpin && line.pickup.is_none())
        {
            // The rest of a line that may not be split leaves from where its first units did.
            let has_sent = |one: &&Shipment| one.lines.iter().any(|sent| sent.line == index && sent.shipped > 0);
            line.warehouse =
                before.shipments.iter().find(has_sent).map(|one| one.warehouse.clone()).or(line.warehouse.take());
        }
        // A shipment that was sent in part and is now planned again gives its place to the new one.
        let sent = before.sendings().filter(|shipment| !shipment.is_open());
        let kept = sent.count() + next.sendings().filter(|shipment| shipment.is_open()).count();
        order.max_shipments = order.max_shipments.map(|most| most.saturating_sub(kept as u32));

        let mut own = before.claims();
        next.claims().into_iter().for_each(|(counter, kept)| *own.entry(counter).or_default() += -kept);
        let sends = |id: &&_| before.shipments.iter().any(|shipment| shipment.is_open() && shipment.warehouse == **id);
        let rejecting = have_rejected(before, units.iter().map(|part| &part.sku).collect());
        let (barred, keeps_waiting) =
            (rejecting.filter(|id| !sends(id)).cloned().collect(), next.wait_until == before.wait_until);
        let basis = Basis { own, barred, keeps_waiting, ..Basis::of(next) };

        let joinable = arriving_by(order.deliver_by, next.joinable());
        // At a short cell, the missing units may be a newer order's. This one does not give up its place for that.
        let placed = self.place(next, &order, &numbers, &joinable, Basis { keeps_missing: true, ..basis }).await;
        placed.map(Some).map_err(|error| match error {
            Error::Invalid(invalid) => named_as_sent(invalid, numbers.iter(), first_added).into(),
            other => other,
        })
    }
}

/// The planner names a line by its place among those that it was given.
fn named_as_sent<'a>(invalid: Invalid, planned: impl Iterator<Item = &'a u32>, first_added: usize) -> Invalid {
    let renamed = planned.enumerate().find_map(|(place, &line)| {
        let rest = invalid.0.strip_prefix(&format!("lines[{place}]"))?;
        Some(match (line as usize).checked_sub(first_added) {
            Some(added) => format!("add[{added}]{rest}"),
            None => format!("lines[{line}]{rest}"),
        })
    });
    renamed.map_or(invalid, Invalid)
}
