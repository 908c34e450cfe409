//! Each order's events against its client's calls: every acknowledged step once, and no other.

use std::collections::{BTreeMap, HashSet};

use super::{Audit, Rule};
use crate::{
    Call, Event, Kind, Order,
    history::{Units, total},
};

/// The calls that make each kind of event.
const STEPS: [(&[Kind], &[&str]); 13] = [
    (&[Kind::Sell, Kind::Confirm, Kind::Reacquire], &["confirmed"]),
    (&[Kind::Extend], &["extended"]),
    (&[Kind::Amend], &["amended"]),
    (&[Kind::Ship], &["shipped"]),
    (&[Kind::Reject, Kind::Cancel], &["rerouted", "cancelled"]),
    (&[Kind::Return], &["returned"]),
    (&[Kind::Edit], &["edited"]),
    (&[Kind::Move], &["moved"]),
    (&[Kind::Accept], &["accepted"]),
    (&[Kind::Ready], &["ready"]),
    (&[Kind::Pause], &["paused"]),
    (&[Kind::Resume], &["resumed"]),
    (&[Kind::Import], &["imported"]),
];

#[derive(Default)]
pub(super) struct Life<'a> {
    pub(super) calls: Vec<&'a Call>,
    pub(super) events: Vec<&'a Event>,
    rows: Vec<&'a Order>,
}

impl Audit<'_> {
    pub(super) fn orders(&mut self) {
        let mut lives = BTreeMap::<&str, Life>::new();
        for call in self.history.calls.iter().filter(|call| !call.is_repeat) {
            call.reference.iter().for_each(|reference| lives.entry(reference).or_default().calls.push(call));
        }
        for event in &self.books.events {
            lives.entry(&event.document.reference).or_default().events.push(event);
        }
        for order in &self.books.orders {
            lives.entry(&order.reference).or_default().rows.push(order);
        }
        for (name, life) in &lives {
            let ids: HashSet<_> = life.events.iter().map(|event| &event.document.id).collect();
            self.require(ids.len() <= 1, Rule::Doubled, format_args!("{name} became the reservations {ids:?}"));
            let last = life.events.last().map(|event| &event.document);
            let is_current = life.rows == last.as_slice();
            self.require(is_current, Rule::Disagreement, format_args!("the row of {name} is not its last event"));
            self.steps(name, life);
            if let (1, Some(last)) = (ids.len(), last) {
                self.versions(name, life);
                self.progress(name, life, last);
                self.paid_steps(name, life);
                self.carriage(name, life, last);
            }
        }
    }

    fn steps(&mut self, name: &str, life: &Life) {
        let mut count = |kinds: &[Kind], events: &[&str], is_durable: bool| {
            let calls: Vec<_> = life.calls.iter().filter(|call| kinds.contains(&call.kind)).collect();
            let done = calls.iter().filter(|call| call.is_done() && is_durable).count();
            let possible = calls.iter().filter(|call| call.may_have_acted()).count();
            let kept = life.events.iter().filter(|event| events.contains(&event.kind.as_str())).count();
            let rule = match kept {
                _ if kept < done => Rule::Missing,
                _ if kept <= calls.len() => Rule::RefusedButApplied,
                _ => Rule::Doubled,
            };
            let detail = format_args!("{name} has {kept} events {events:?}, for {done} to {possible} calls");
            self.require((done..=possible).contains(&kept), rule, detail);
        };
        STEPS.iter().for_each(|(kinds, events)| count(kinds, events, true));
        count(&[Kind::Hold], &["held"], false);
        count(&[Kind::Release], &["released"], false);
    }

    /// Each version follows the one before, has all the order's units, and keeps to the hold's deadline.
    fn versions(&mut self, name: &str, life: &Life) {
        let mut before: Option<&Order> = None;
        for (number, Event { kind, recorded_at, document: order, .. }) in (1..).zip(life.events.iter().copied()) {
            let rule = if order.version > number { Rule::Missing } else { Rule::Doubled };
            self.require(order.version == number, rule, format_args!("event {number} of {name} is {order:?}"));

            let units = order.units(|line| line.quantity);
            let was_asked =
                |kinds: &[Kind]| life.calls.iter().any(|call| kinds.contains(&call.kind) && call.units == units);
            let is_whole = match before {
                None => was_asked(&[Kind::Hold, Kind::Sell, Kind::Import]),
                Some(_) if kind == "amended" => was_asked(&[Kind::Amend]),
                Some(before) if kind == "edited" => life.step_from(before, Kind::Edit).is_some_and(|edit| {
                    total(
                        before.units(|line| line.quantity).iter().chain(&edit.units).map(|(sku, units)| (sku, *units)),
                    ) == units
                }),
                Some(before) => before.units(|line| line.quantity) == units,
            };
            self.require(is_whole, Rule::Partial, format_args!("version {number} of {name} has {units:?}"));

            if let Some(deadline) = before.filter(|order| order.status == "held").and_then(|order| order.expires_at) {
                // A hold is ended early if Redis lost a part of it, or lost its release and kept what that freed.
                let is_fast = |call: &Call| match call.kind {
                    Kind::Hold => number == 2,
                    Kind::Release => call.sent <= *recorded_at,
                    _ => false,
                };
                let may_lapse = life.calls.iter().any(|call| is_fast(call) && self.history.may_have_lost(call));
                let is_timely =
                    if kind == "expired" { *recorded_at >= deadline || may_lapse } else { *recorded_at < deadline };
                let detail = format_args!("{name} was {kind} at {recorded_at}, and held until {deadline}");
                self.require(is_timely, Rule::Deadline, detail);
            }
            before = Some(order);
        }
    }

    /// The units shipped, returned, cancelled and rejected are those that the client was told.
    fn progress(&mut self, name: &str, life: &Life, last: &Order) {
        let is_overdue = last.status == "held" && last.expires_at.is_none_or(|end| end < self.books.read_at);
        self.require(!is_overdue, Rule::Deadline, format_args!("{name} is still held: {last:?}"));

        let asked = |wanted: &dyn Fn(&Call) -> bool| {
            let calls = life.calls.iter().filter(|call| call.is_done() && wanted(call));
            total(calls.flat_map(|call| &call.units).map(|(sku, units)| (sku, *units)))
        };
        let (shipped, returned) = (asked(&|call| call.kind == Kind::Ship), asked(&|call| call.kind == Kind::Return));
        // An edit that was refused may have landed all the same, and then its client has cancelled all that was left.
        let edits = || life.calls.iter().filter(|call| call.kind == Kind::Edit && call.may_have_acted());
        let removed: Vec<_> = edits().filter(|call| call.is_done()).map(|call| call.removed()).collect();
        let in_doubt = edits().filter(|call| !call.is_done()).map(|call| &call.units);
        let sum = |parts: Vec<&Units>| total(parts.into_iter().flatten().map(|(sku, units)| (sku, *units)));
        let cancelled = sum(removed.iter().chain([&asked(&|call| call.kind == Kind::Cancel)]).collect());
        let rejected = asked(&|call| call.body["otherwise"] == "cancel");
        let or_rejected = sum(in_doubt.chain([&cancelled, &rejected]).collect());
        for (what, kept, least, most) in [
            ("shipped", last.units(|line| line.shipped), &shipped, &shipped),
            ("returned", last.units(|line| line.returned), &returned, &returned),
            ("cancelled", last.units(|line| line.cancelled), &cancelled, &or_rejected),
        ] {
            self.require(covers(&kept, least), Rule::Missing, format_args!("{name} {what} {kept:?}, not {least:?}"));
            self.require(covers(most, &kept), Rule::Doubled, format_args!("{name} {what} {kept:?}, not {most:?}"));
        }
        for call in life.calls.iter().filter(|call| call.kind == Kind::Reject) {
            self.times(call, last.rejections.iter().filter(|one| one.reason == call.key).count(), call.is_done());
        }
    }

    /// A change that is known by its key is in the ledger once if it was acknowledged, and not if it was refused.
    pub(super) fn times(&mut self, call: &Call, kept: usize, is_acknowledged: bool) {
        let rule = match kept {
            0 if is_acknowledged => Rule::Missing,
            1 if !is_acknowledged && (call.is_done() || !call.may_have_acted()) => Rule::RefusedButApplied,
            0 | 1 => return,
            _ => Rule::Doubled,
        };
        let Call { kind, key, outcome, .. } = call;
        self.require(false, rule, format_args!("{kind:?} {key} is in the ledger {kept} times after {outcome:?}"));
    }
}

fn covers(whole: &Units, part: &Units) -> bool {
    part.iter().all(|(sku, units)| whole.get(sku) >= Some(units))
}
