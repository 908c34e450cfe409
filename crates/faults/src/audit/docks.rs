//! The docks' stock: each change once, and no unit made or lost by a receipt, a transfer or a change of state.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Audit, Rule, answers::refusals};
use crate::{Call, Change, Kind, Levels, Outcome, books::Counters};

impl Audit<'_> {
    pub(super) fn docks(&mut self) {
        let docks = &self.books.docks;
        self.dock_answers();
        for (place, row) in docks.counters.iter().filter(|(place, _)| !place.0.contains('/')) {
            self.replay(place, *row, &docks.movements.iter().filter(|one| one.place() == *place).collect::<Vec<_>>());
        }
        self.compare(Rule::Disagreement, ("the docks' ledger", &docks.counters), ("Redis", &docks.in_redis));

        let mut by_note = HashMap::<_, Vec<_>>::new();
        docks.changes.iter().for_each(|change| by_note.entry(change.note.as_ref()).or_default().push(change));
        let mut units = Counters::new();
        for call in &self.history.dock_calls {
            let (asked, made) = (changes(call), by_note.remove(&Some(&call.key)).unwrap_or_default());
            for change in &asked {
                self.times(call, made.iter().filter(|one| **one == change).count(), call.is_done());
            }
            let is_whole = made.is_empty() || made.len() == asked.len();
            self.require(is_whole, Rule::Partial, format_args!("{} asked for {asked:?}, and made {made:?}", call.key));
            if call.is_done() || !made.is_empty() {
                for Change { place, sku, units: more, .. } in asked.into_iter().chain(other_totals(call)) {
                    units.entry((place, sku)).or_default().on_hand += more;
                }
            }
        }
        self.require(by_note.is_empty(), Rule::Doubled, format_args!("nobody asked the docks for {by_note:?}"));
        let is_counted = |name: &str| name.split('/').nth(1).is_none_or(|pool| COUNTED_POOLS.contains(&pool));
        let kept = docks.counters.iter().filter(|(place, _)| is_counted(&place.0));
        let kept = kept.map(|(place, row)| (place.clone(), Levels { on_hand: row.on_hand, ..Levels::default() }));
        self.compare(Rule::Drift, ("the docks' calls", &units), ("the ledger", &kept.collect()));
        self.transfers();
    }

    fn dock_answers(&mut self) {
        let docks = &self.books.docks;
        let documents = docks.events.iter().map(|event| &event.document);
        let versions: HashMap<_, _> = documents.map(|order| ((&order.id, order.version), order)).collect();
        let known: HashSet<_> = docks.orders.iter().map(|order| order.id.as_str()).collect();
        for call in &self.history.dock_calls {
            let Call { key, kind, .. } = call;
            match &call.outcome {
                Outcome::Unanswered => self.require(false, Rule::Stall, format_args!("{kind:?} {key} got no answer")),
                Outcome::Refused { status, code, detail, .. } => {
                    let is_lost = matches!(kind, Kind::Confirm | Kind::Release)
                        && !call.path.split('/').any(|part| known.contains(part));
                    let is_allowed = refusals(*kind).contains(&code.as_str()) || (code == "not_found" && is_lost);
                    self.require(is_allowed, Rule::WrongAnswer, format_args!("{kind:?} {key}: {status} {detail}"));
                }
                Outcome::Done { order: Some(shown), .. } => {
                    self.shown(call, shown, versions.get(&(&shown.id, shown.version)).copied(), shown);
                }
                Outcome::Done { .. } => {}
            }
        }
    }

    /// The far end of each transfer expects just what the sender has shipped or still means to.
    fn transfers(&mut self) {
        let (docks, mut sent) = (&self.books.docks, BTreeMap::new());
        for ((name, sku), row) in &docks.counters {
            if let [_, "shipped" | "unsent", id] = name.split('/').collect::<Vec<_>>()[..] {
                *sent.entry((id.to_owned(), sku.clone())).or_default() += row.on_hand;
            }
        }
        for line in sent.keys().chain(docks.in_transfers.keys()) {
            let [sent, expected] = [&sent, &docks.in_transfers].map(|end| end.get(line).copied().unwrap_or(0));
            let detail = format_args!("the transfer {line:?} sends {sent}, and its inbound expects {expected}");
            self.require(sent == expected, Rule::Drift, detail);
        }
    }
}

/// The pools whose `on_hand` follows from the calls alone.
const COUNTED_POOLS: [&str; 4] = ["damaged", "quality_control", "received", "shipped"];

/// What a call does to the units in its dock, in movements that carry its key as their note.
fn changes(call: &Call) -> Vec<Change> {
    let in_state = |field: &str| {
        let pool = call.body[field].as_str().filter(|state| *state != "sellable");
        pool.map(|pool| format!("/{pool}")).unwrap_or_default()
    };
    match call.kind {
        Kind::Receive => in_pool(call, &in_state("state"), 1),
        Kind::ShipTransfer => in_pool(call, "", -1),
        Kind::Adjust => in_pool(call, "", 1),
        Kind::ChangeState => [in_pool(call, &in_state("from"), -1), in_pool(call, &in_state("to"), 1)].concat(),
        _ => Vec::new(),
    }
}

/// What else it adds to: the line of an inbound or a transfer, or the shelf that an order leaves or returns to.
fn other_totals(call: &Call) -> Vec<Change> {
    let id = call.path.rsplit('/').nth(1).unwrap_or_default();
    match call.kind {
        Kind::Receive => in_pool(call, &format!("/received/{id}"), 1),
        Kind::ShipTransfer => in_pool(call, &format!("/shipped/{id}"), 1),
        Kind::Ship => in_pool(call, "", -1),
        Kind::Return => in_pool(call, "", 1),
        _ => Vec::new(),
    }
}

fn in_pool(call: &Call, pool: &str, sign: i64) -> Vec<Change> {
    let place = format!("{}{pool}", call.warehouse.as_deref().unwrap_or_default());
    let change = |(sku, units): (&String, &i64)| Change {
        place: place.clone(),
        sku: sku.clone(),
        units: sign * units,
        note: Some(call.key.clone()),
    };
    call.units.iter().map(change).collect()
}
