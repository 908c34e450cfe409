//! What a run exercised, and what the auditor found.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    time::Duration,
};

use crate::{Books, Call, Fault, History, Kind, Order, Outcome, Rule, Violation};

/// One cause tends to break many checks.
const SHOWN_A_RULE: usize = 8;

pub struct Report {
    pub violations: Vec<Violation>,
    /// How many calls of each kind succeeded, and how many were refused.
    pub operations: BTreeMap<Kind, (usize, usize)>,
    /// For each kind of fault, the times until both nodes served again, shortest first.
    pub recoveries: BTreeMap<Fault, Vec<Duration>>,
    seed: u64,
    took: Duration,
    tallies: Vec<(&'static str, usize)>,
}

impl Report {
    pub(crate) fn new(seed: u64, took: Duration, history: &History, books: &Books, violations: Vec<Violation>) -> Self {
        let (mut operations, mut recoveries) = (BTreeMap::<_, (_, _)>::new(), BTreeMap::<_, Vec<_>>::new());
        for call in &history.calls {
            let (done, refused) = operations.entry(call.kind).or_default();
            *(if call.is_done() { done } else { refused }) += 1;
        }
        history.faults.iter().for_each(|(fault, time)| recoveries.entry(*fault).or_default().push(*time));
        recoveries.values_mut().for_each(|times| times.sort());

        let calls = |wanted: &dyn Fn(&Call) -> bool| history.calls.iter().filter(|call| wanted(call)).count();
        let kept: HashSet<_> = books.orders.iter().map(|order| &order.id).collect();
        let is_lost = |call: &Call| call.kind == Kind::Hold && call.order().is_some_and(|it| !kept.contains(&it.id));
        let is_limited =
            |call: &Call| matches!(&call.outcome, Outcome::Refused { code, .. } if code == "customer_limit");
        let longest_beside_a_freeze = history.sales_beside_a_freeze.iter().max().copied().unwrap_or_default();
        let at_the_docks = |kind| history.dock_calls.iter().filter(|call| call.kind == kind && call.is_done()).count();
        let dock_steps = |kind: &str| books.docks.events.iter().filter(|event| event.kind == kind).count();
        let has_kits = |order: &&Order| order.lines.iter().any(|line| !line.components.is_empty());
        let tallies = vec![
            ("faults", history.faults.len()),
            ("operations", history.calls.len()),
            ("sent more than once", calls(&|call| call.tries > 1)),
            ("answered by a replay", calls(&|call| matches!(call.outcome, Outcome::Done { is_replay: true, .. }))),
            ("refused with a copy unanswered", calls(&|call| !call.is_done() && call.may_have_acted())),
            ("reservations", books.orders.len()),
            ("split over warehouses", books.orders.iter().filter(|order| order.shipments.len() > 1).count()),
            ("sold", books.events.iter().filter(|event| event.kind == "confirmed").count()),
            ("holds expired", books.events.iter().filter(|event| event.kind == "expired").count()),
            ("refused by a customer's limit", calls(&is_limited)),
            ("freezes of a node that were timed", history.sales_beside_a_freeze.len()),
            ("ms at most for a sale beside one", longest_beside_a_freeze.as_millis() as usize),
            ("holds lost with Redis", calls(&is_lost)),
            ("calls at the docks", history.dock_calls.len()),
            ("receipts", at_the_docks(Kind::Receive)),
            ("transfers", at_the_docks(Kind::Transfer)),
            ("changes of state", at_the_docks(Kind::ChangeState)),
            ("waiting shipments served", dock_steps("served")),
            ("sent another way", dock_steps("resupplied")),
            ("orders with kits", books.docks.orders.iter().filter(has_kits).count()),
            ("orders through a channel", books.docks.orders.iter().filter(|order| order.channel.is_some()).count()),
            ("allocations set", at_the_docks(Kind::Allocate)),
            ("movements", books.movements.len()),
            ("violations", violations.len()),
        ];
        Self { violations, operations, recoveries, seed, took, tallies }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:<20}{:>8}{:>9}", "Operation", "done", "refused")?;
        for (kind, (done, refused)) in &self.operations {
            writeln!(f, "{:<20}{done:>8}{refused:>9}", format!("{kind:?}"))?;
        }
        writeln!(f, "\n{:<20}{:>8}   seconds until both nodes serve: median, longest", "Fault", "times")?;
        for (fault, times) in &self.recoveries {
            let [median, longest] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64());
            writeln!(f, "{:<20}{:>8}{median:>9.2}{longest:>9.2}", format!("{fault:?}"), times.len())?;
        }
        writeln!(f, "\nSeed {}, {} seconds", self.seed, self.took.as_secs())?;
        for (name, count) in &self.tallies {
            writeln!(f, "{count:>9} {name}")?;
        }
        let mut by_rule = BTreeMap::<Rule, Vec<_>>::new();
        self.violations.iter().for_each(|one| by_rule.entry(one.rule).or_default().push(&one.detail));
        for (rule, details) in by_rule {
            writeln!(f, "\n{rule:?}: {}", details.len())?;
            details.iter().take(SHOWN_A_RULE).try_for_each(|detail| writeln!(f, "  {detail}"))?;
        }
        Ok(())
    }
}
