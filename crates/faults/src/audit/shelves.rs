//! Each cell's movements: never oversold at any point, and `on_hand` just what the clients made it.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::RangeInclusive,
};

use super::{Audit, Rule};
use crate::{Call, Kind, Levels, Movement, Outcome, books::Place, catalogue::COUNTED_SKUS};

impl Audit<'_> {
    pub(super) fn shelves(&mut self) {
        let (mut by_cell, mut by_note) = (BTreeMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for movement in &self.books.movements {
            by_cell.entry(movement.place()).or_default().push(movement);
            if movement.reservation_id.is_none() {
                by_note.entry(movement.note.as_deref()).or_default().push(movement);
            }
        }
        for (place, row) in &self.books.cells {
            self.replay(place, *row, by_cell.get(place).map_or(&[], Vec::as_slice));
        }

        let rejections = self.books.orders.iter().flat_map(|order| &order.rejections);
        let mut traced: HashSet<_> = rejections.map(|rejection| &rejection.reason).collect();
        let calls = || self.history.calls.iter().filter(|call| !call.is_repeat);
        for call in calls().filter(|call| matches!(call.kind, Kind::Adjust | Kind::Count)) {
            let movements = by_note.remove(&Some(&call.key)).unwrap_or_default();
            traced.extend(movements.first().map(|_| &call.key));
            self.stock_change(call, &movements, &by_cell);
        }
        self.require(by_note.is_empty(), Rule::Doubled, format_args!("nobody asked for {by_note:?}"));
        self.conservation(
            calls().filter(|call| call.is_done() || (call.may_have_acted() && traced.contains(&call.key))),
        );
    }

    pub(super) fn replay(&mut self, place: &Place, row: Levels, movements: &[&Movement]) {
        let mut levels = Levels::default();
        for (version, movement) in (1..).zip(movements) {
            let expected = Levels {
                on_hand: levels.on_hand + movement.on_hand_change,
                held: levels.held + movement.held_change,
                committed: levels.committed + movement.committed_change,
            };
            if (version, expected) != (movement.version, movement.after) {
                let detail = format_args!("movement {version} of {place:?} does not follow {levels:?}: {movement:?}");
                return self.require(false, Rule::Drift, detail);
            }
            levels = movement.after;
            // A count or a forced removal may leave a cell short, but then nothing more may be taken from it.
            let may_be_short =
                COUNTED_SKUS.contains(&place.1.as_str()) && movement.held_change + movement.committed_change <= 0;
            let is_covered = (may_be_short || levels.held + levels.committed <= levels.on_hand)
                && (movement.committed_change <= 0 || levels.committed <= levels.on_hand);
            self.require(is_covered, Rule::Oversold, format_args!("{movement:?}"));
        }
        self.require(row == levels, Rule::Drift, format_args!("{place:?} is {row:?}; its movements give {levels:?}"));
    }

    fn stock_change(&mut self, call: &Call, movements: &[&Movement], by_cell: &BTreeMap<Place, Vec<&Movement>>) {
        let is_plain = call.kind == Kind::Adjust && call.body["force"] == false;
        for (sku, &asked) in &call.units {
            let place = (call.warehouse.clone().unwrap_or_default(), sku.clone());
            let own: Vec<_> = movements.iter().filter(|movement| movement.place() == place).collect();
            let is_applied =
                matches!(&call.outcome, Outcome::Done { applied, .. } if is_plain || applied.contains(sku));
            self.times(call, own.len(), is_applied);

            let Some(movement) = own.first() else { continue };
            let before = movement.after.on_hand - movement.on_hand_change;
            let found = movement.after.on_hand;
            let is_right = match (call.kind, call.body["lines"][0]["expected_on_hand"].as_i64()) {
                (Kind::Adjust, _) => found == if is_plain { before + asked } else { (before + asked).max(0) },
                (_, Some(expected)) => before == expected && found == asked,
                (_, None) => {
                    let earlier = by_cell[&place].iter().filter(|other| other.version < movement.version);
                    let earlier: Vec<_> = earlier.copied().filter(|other| other.reason != "counted").collect();
                    let counted = earlier.iter().rposition(|other| other.occurred_at <= movement.occurred_at);
                    let (until, since) = earlier.split_at(counted.map_or(0, |last| last + 1));
                    let shelf = |added| since.iter().fold(asked + added, |shelf, other| after(shelf, other)).max(0);
                    self.added_back(call, movement, until, since).any(|added| shelf(added) == found)
                }
            };
            let detail = format_args!("{} asked for {}, and made {movement:?}", call.key, call.body);
            self.require(is_right, Rule::Drift, detail);
        }
    }

    /// The units that a count may have added to its figure, given its cell's movements until it was taken and since. A
    /// net count adds those of every sale that was answered before it was sent, and may add those of steps under way.
    fn added_back(
        &self,
        call: &Call,
        count: &Movement,
        until: &[&Movement],
        since: &[&Movement],
    ) -> RangeInclusive<i64> {
        if call.body["basis"] != "available" {
            return 0..=0;
        }
        let answered = self.history.calls.iter().filter(|other| other.answered < call.sent);
        let sure = answered.filter_map(|other| match &other.outcome {
            Outcome::Done { order: Some(order), .. } if order.status == "confirmed" => Some(&order.id),
            _ => None,
        });
        let sales = self.books.events.iter().filter(|event| event.kind == "confirmed");
        let sold = sales.filter(|event| event.recorded_at <= count.occurred_at).map(|event| &event.document.id);
        let committed = |orders: &HashSet<&String>, movements: &[&Movement]| -> i64 {
            let is_theirs = |one: &&&Movement| one.reservation_id.as_ref().is_some_and(|id| orders.contains(id));
            movements.iter().filter(is_theirs).map(|one| one.committed_change).sum()
        };
        // An order whose next movement is a rollback was in the middle of a step that never happened.
        let mut seen = HashSet::new();
        let next = since.iter().copied().filter(|one| seen.insert(&one.reservation_id));
        let rollbacks: Vec<_> = next.filter(|one| one.reason == "rolled_back").collect();
        let (sure, sold) = (sure.collect(), sold.collect());
        committed(&sure, until) + committed(&sure, &rollbacks)..=committed(&sold, until)
    }

    /// Works out the shelves that are never counted from the calls alone.
    fn conservation<'a>(&mut self, calls: impl Iterator<Item = &'a Call>) {
        let mut shelves = BTreeMap::<Place, i64>::new();
        for call in calls {
            let sign = match call.kind {
                Kind::Adjust => 1,
                Kind::Return if call.body["restock"] == true => 1,
                Kind::Ship => -1,
                Kind::Reject if call.body["out_of_stock"] == true => -1,
                _ => continue,
            };
            for (sku, units) in call.units.iter().filter(|(sku, _)| !COUNTED_SKUS.contains(&sku.as_str())) {
                *shelves.entry((call.warehouse.clone().unwrap_or_default(), sku.clone())).or_default() += sign * units;
            }
        }
        for (place, units) in shelves {
            let kept = self.books.cells.get(&place).map(|cell| cell.on_hand);
            self.require(kept == Some(units), Rule::Drift, format_args!("{place:?} has {kept:?} on hand, not {units}"));
        }
    }
}

/// A shelf after a movement. Units that are rejected as missing leave it only if it has more than the other orders need.
fn after(shelf: i64, movement: &Movement) -> i64 {
    let is_write_off =
        movement.reservation_id.is_some() && matches!(movement.reason.as_str(), "rerouted" | "cancelled");
    let least = if is_write_off { shelf.min(movement.after.held + movement.after.committed) } else { i64::MIN };
    (shelf + movement.flow).max(least)
}
