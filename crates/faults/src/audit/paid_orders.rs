//! Edits, moves, acceptances and pauses: each did what was asked, none was ignored, and a race had one winner.

use std::collections::BTreeMap;

use super::{Audit, Rule, orders::Life};
use crate::{
    Call, Kind, Order,
    history::{Line, Units, total},
};

impl Life<'_> {
    /// The call of a kind that could have made the version after this one.
    pub(super) fn step_from(&self, before: &Order, kind: Kind) -> Option<&Call> {
        let could = |call: &&Call| call.kind == kind && call.may_have_acted();
        self.calls.iter().copied().filter(could).find(|call| call.body["expected_version"] == before.version)
    }
}

impl Audit<'_> {
    pub(super) fn paid_steps(&mut self, name: &str, life: &Life) {
        let mut winners = BTreeMap::<_, usize>::new();
        for call in life.calls.iter().filter(|call| call.is_raced) {
            *winners.entry(call.body["expected_version"].as_u64()).or_default() += usize::from(call.is_done());
        }
        for (version, count) in winners {
            self.require(
                count == 1,
                Rule::WrongAnswer,
                format_args!("{count} steps won a race for {name} at {version:?}"),
            );
        }
        for pair in life.events.windows(2) {
            let (before, kind, after) = (&pair[0].document, pair[1].kind.as_str(), &pair[1].document);
            let stays_paused = before.paused && after.status == "confirmed";
            let is_right = match kind {
                "paused" => after.paused,
                "resumed" => !after.paused,
                _ if after.paused != stays_paused => false,
                "shipped" => !before.paused,
                "accepted" => !before.paused && accepted(after) == accepted(before) + 1,
                "edited" => life.step_from(before, Kind::Edit).is_some_and(|edit| is_edited(edit, before, after)),
                "moved" => life.step_from(before, Kind::Move).is_some_and(|asked| is_moved(asked, before, after)),
                _ => true,
            };
            self.require(is_right, Rule::Partial, format_args!("{name} was {kind} from {before:?} to {after:?}"));
        }
    }
}

fn accepted(order: &Order) -> usize {
    order.shipments.iter().filter(|shipment| shipment.accepted_at.is_some()).count()
}

fn is_edited(edit: &Call, before: &Order, after: &Order) -> bool {
    let asked = edit.body["destination"]["postal_code"].as_str().or(before.destination.postal_code.as_deref());
    after.destination.postal_code.as_deref() == asked
        && gained(&before.units(|line| line.cancelled), &after.units(|line| line.cancelled)) == edit.removed()
        && before.units(|line| line.shipped) == after.units(|line| line.shipped)
}

fn is_moved(asked: &Call, before: &Order, after: &Order) -> bool {
    let at_target = |order: &Order| {
        let there = order.shipments.iter().filter(|shipment| Some(&shipment.warehouse) == asked.warehouse.as_ref());
        total(there.flat_map(|shipment| &shipment.lines).map(|line| (&line.sku, line.unshipped())))
    };
    gained(&at_target(before), &at_target(after)) == asked.units
        && before.units(Line::unshipped) == after.units(Line::unshipped)
}

fn gained(before: &Units, after: &Units) -> Units {
    total(before.iter().map(|(sku, units)| (sku, -units)).chain(after.iter().map(|(sku, units)| (sku, *units))))
}
