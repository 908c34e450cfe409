//! Short runs of the fault harness, and proof that its auditor can fail.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use stockroute_faults::{
    Books, Call, Event, Fault, History, Kind, Levels, Options, Order, Outcome, Rule, Trial, audit,
};

use crate::PROGRAM;

fn options(seed: u64, cluster: bool) -> Options {
    Options {
        program: PROGRAM.into(),
        upgrade_from: None,
        seed,
        cluster,
        partitions: cluster.then_some(6),
        faults: Fault::all(cluster).len(),
        operations: 300,
        dock_calls: 0,
        flash_sale: None,
        clients: 16,
        long_faults: false,
    }
}

async fn survives(options: Options) {
    let trial = Trial::run(&options).await;
    let report = trial.report(&trial.books().await);
    assert!(report.violations.is_empty(), "{report}");
    assert_eq!(report.recoveries.len(), Fault::all(options.cluster).len(), "{report}");
    assert!(report.operations[&Kind::Ship].0 > 0, "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_promise_survives_every_fault_on_one_redis() {
    survives(options(1, false)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn every_promise_survives_every_fault_on_a_cluster() {
    survives(options(2, true)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flash_sale_that_is_spread_over_a_cluster_sells_out_exactly_among_faults() {
    let trial = Trial::run(&Options { faults: 2, operations: 500, flash_sale: Some(30), ..options(4, true) }).await;
    let (mut history, books) = (trial.history.clone(), trial.books().await);
    let report = trial.report(&books);
    assert!(report.violations.is_empty(), "{report}");
    history.flash_sale = Some(31);
    assert_found(&history, &books, Rule::Undersold, "30 of 31");
}

type Plant = fn(&mut History, &mut Books);

/// Each fault, the rule that it breaks, and words of the check that must find it.
const PLANTED: &[(Rule, &str, Plant)] = &[
    (Rule::Mispriced, "carrier: Some", |_, books| {
        let shipments = books.events.iter_mut().flat_map(|event| &mut event.document.shipments);
        shipments.filter(|shipment| shipment.carrier.is_some()).for_each(|shipment| shipment.shipping_cost += 1);
    }),
    (Rule::Missing, "overdue pickups", |_, books| {
        for shipment in books.events.iter_mut().flat_map(|event| &mut event.document.shipments) {
            (shipment.warehouse, shipment.ready_at) = ("miami".into(), Some(Timestamp::UNIX_EPOCH));
        }
    }),
    (Rule::WrongAnswer, "the seller's", |history, _| history.seller.wrong.push("a 500".into())),
    (Rule::Drift, "the seller's movement", |history, _| history.seller.movements.push(("S1".into(), 0, 0))),
    (Rule::Disagreement, "the seller's cells in Redis", |_, books| {
        books.sellers_cells[1].insert(("stall".into(), "deleted".into()), Default::default());
    }),
    (Rule::Oversold, "were waited for", |_, books| {
        books.docks.movements.iter_mut().filter(|one| one.reason == "received").for_each(|one| one.held_change = 0);
    }),
    (Rule::Doubled, "Receive", |_, books| books.docks.changes.extend(books.docks.changes.clone())),
    (Rule::Missing, "Receive", |_, books| books.docks.changes.clear()),
    (Rule::Drift, "the docks' calls", |_, books| books.docks.counters.values_mut().for_each(|row| row.on_hand += 1)),
    (Rule::Drift, "the docks' orders", |_, books| books.docks.counters.values_mut().for_each(|row| row.held += 1)),
    (Rule::Drift, "its inbound expects", |_, books| _ = books.docks.in_transfers.insert(at("lost"), 1)),
    (Rule::Drift, "the cells owe", |_, books| _ = books.docks.owed.insert(at("dock-2"), 1)),
    (Rule::Disagreement, "the docks' ledger", |_, books| books.docks.in_redis.clear()),
    (Rule::Stall, "never handed over", |_, books| {
        books.docks.counters.insert(at("dock-1/arrived/PO"), Levels { on_hand: 1, ..Levels::default() });
    }),
    (Rule::Oversold, "orders count on", |_, books| {
        let mut order = books.docks.events.iter().find(|event| event.kind == "confirmed").unwrap().document.clone();
        order.shipments[0].awaits = Some("unheard-of".into());
        books.docks.orders.push(order);
    }),
    (Rule::Partial, "began with", |_, books| {
        books
            .docks
            .events
            .iter_mut()
            .filter(|event| event.kind != "held")
            .for_each(|one| one.document.shipments.clear());
    }),
    (Rule::Partial, "a kit in pieces", |_, books| {
        let shipments = books.docks.events.iter_mut().flat_map(|event| &mut event.document.shipments);
        shipments.for_each(|shipment| shipment.lines.retain(|line| line.sku != "TOP"));
    }),
    (Rule::Partial, "has the lines", |_, books| {
        let later = books.docks.events.iter_mut().filter(|event| event.document.version > 1);
        later.flat_map(|event| &mut event.document.lines).for_each(|line| line.components.reverse());
    }),
    (Rule::OverLimit, "of its cap", |_, books| {
        books.docks.orders.iter_mut().for_each(|order| order.channel = Some("market".into()))
    }),
    (Rule::OverLimit, "were protected", |_, books| {
        books.docks.orders.iter_mut().for_each(|order| order.channel = None)
    }),
    (Rule::Drift, "the report has", |_, books| books.reported["split_orders"] = 0.into()),
    (Rule::Drift, "left of", |_, books| books.docks.allocations.values_mut().for_each(|left| left[1] = Some(99))),
    (Rule::Missing, "was renewed", |_, books| _ = books.docks.renewals.pop()),
    (Rule::Oversold, "Movement", |_, books| {
        let cell = books.movements.iter_mut().filter(|one| one.warehouse == "dallas" && one.sku == "A");
        for (index, movement) in cell.enumerate() {
            movement.on_hand_change -= if index == 0 { 1_000 } else { 0 };
            movement.after.on_hand -= 1_000;
        }
    }),
    (Rule::Oversold, "capacity", |_, books| {
        let mut order = books.orders.iter().find(|order| order.status == "fulfilled").unwrap().clone();
        order.shipments.iter_mut().for_each(|shipment| shipment.warehouse = "reno".into());
        books.orders.extend(vec![order; 26]);
    }),
    // The loss of Redis excuses no purchase.
    (Rule::OverLimit, "greedy has", |history, books| {
        history.losses.push(Timestamp::MIN..Timestamp::MAX);
        books.events.iter_mut().for_each(|event| event.document.customer = Some("greedy".into()));
    }),
    (Rule::Drift, "customers have", |_, books| books.purchases.values_mut().for_each(|count| count.on_hand += 1)),
    (Rule::WrongAnswer, "409", |history, _| {
        let first = done(history, Kind::Hold);
        (first.body["customer"], first.units, first.tries) = ("modest".into(), [("E".into(), 1)].into(), 1);
        refuse(first, 409, "customer_limit");
        let Call { reference, key, .. } = first.clone();
        history.calls.retain(|call| call.reference != reference || call.key == key);
    }),
    (Rule::Stall, "frozen", |history, _| history.sales_beside_a_freeze.push(Duration::from_millis(1_001))),
    (Rule::Missing, "was shown", |history, books| forget(books, done(history, Kind::Sell))),
    (Rule::Missing, "was shown", |history, books| forget(books, done(history, Kind::Hold))),
    // The loss of Redis excuses no sale.
    (Rule::Missing, "was shown", |history, books| {
        history.losses.push(Timestamp::MIN..Timestamp::MAX);
        forget(books, done(history, Kind::Sell));
    }),
    (Rule::Missing, "0 times", |history, books| {
        let key = Some(done(history, Kind::Adjust).key.clone());
        books.movements.retain(|movement| movement.note != key);
    }),
    (Rule::Missing, "shipped {", |history, _| done(history, Kind::Ship).units.values_mut().for_each(|n| *n += 1)),
    (Rule::Doubled, "became the reservations", |_, books| {
        let mut twin = event(books, "held").clone();
        twin.document.id = "another".into();
        books.events.push(twin);
    }),
    (Rule::Doubled, "events [\"shipped\"]", |_, books| {
        let again = event(books, "shipped").clone();
        books.events.push(again);
    }),
    (Rule::Doubled, "2 times", |_, books| books.movements.push(books.movements[0].clone())),
    (Rule::Doubled, "was forgotten", |history, _| {
        let call = done(history, Kind::Sell);
        let outcome = Outcome::Done { order: call.order().cloned(), applied: Vec::new(), is_replay: false };
        let repeat = Call { is_repeat: true, outcome, ..call.clone() };
        history.calls.push(repeat);
    }),
    (Rule::RefusedButApplied, "confirmed", |history, _| refuse(done(history, Kind::Sell), 409, "insufficient_stock")),
    (Rule::RefusedButApplied, "Adjust", |history, _| refuse(done(history, Kind::Adjust), 409, "insufficient_stock")),
    (Rule::Partial, "version 1", |_, books| drop(event(books, "held").document.shipments.pop())),
    (Rule::Partial, "its movements", |_, books| {
        let taking = books.movements.iter().position(|movement| movement.held_change > 0);
        books.movements.remove(taking.unwrap());
    }),
    (Rule::Partial, "was edited from", |_, books| event(books, "edited").document.destination.postal_code = None),
    (Rule::Partial, "was moved from", |history, _| done(history, Kind::Move).warehouse = None),
    (Rule::Partial, "was shipped from", |_, books| books.events.iter_mut().for_each(|one| one.document.paused = true)),
    (Rule::Partial, "was accepted from", |_, books| {
        event(books, "accepted").document.shipments.iter_mut().for_each(|shipment| shipment.accepted_at = None);
    }),
    (Rule::WrongAnswer, "was not refused", |history, _| done(history, Kind::Cancel).is_forbidden = true),
    (Rule::WrongAnswer, "2 steps won", |history, _| {
        let edit = done(history, Kind::Edit);
        edit.is_raced = true;
        let rival = Call { kind: Kind::Accept, ..edit.clone() };
        history.calls.push(rival);
    }),
    (Rule::Doubled, "events [\"imported\"]", |_, books| {
        let again = event(books, "imported").clone();
        books.events.push(again);
    }),
    (Rule::Deadline, "still held", |_, books| books.read_at += SignedDuration::from_hours(2)),
    (Rule::Deadline, "was released", |_, books| event(books, "released").recorded_at = Timestamp::MAX),
    (Rule::Deadline, "was expired", |_, books| event(books, "expired").recorded_at = Timestamp::MIN),
    (Rule::Drift, "open reservations", |_, books| books.cells.values_mut().for_each(|cell| cell.held += 1)),
    (Rule::Drift, "the shipments", |_, books| books.capacity.values_mut().for_each(|day| day.committed += 1)),
    (Rule::Drift, "on hand, not", |_, books| books.cells.values_mut().for_each(|cell| cell.on_hand += 1)),
    (Rule::Drift, "and made", |history, _| {
        let counts = history.calls.iter_mut().filter(|call| call.kind == Kind::Count);
        counts.flat_map(|call| call.units.values_mut()).for_each(|units| *units += 100);
    }),
    (Rule::Disagreement, "offers", |_, books| _ = books.on_offer[1].insert("A".into(), 1_000)),
    (Rule::Disagreement, "the API None", |_, books| books.open_by_api[0] = None),
    (Rule::WrongAnswer, "500", |history, _| refuse(done(history, Kind::Hold), 500, "internal")),
    (Rule::Stall, "no answer", |history, _| done(history, Kind::Hold).outcome = Outcome::Unanswered),
];

#[tokio::test(flavor = "multi_thread")]
async fn the_auditor_finds_a_planted_fault_of_each_kind() {
    let trial = Trial::run(&Options { faults: 0, operations: 2_500, dock_calls: 1_500, ..options(3, false) }).await;
    let books = trial.books().await;
    let report = trial.report(&books);
    assert!(report.violations.is_empty(), "{report}");
    assert_eq!(report.operations.values().filter(|(done, _)| *done > 0).count(), 20, "a step is missing: {report}");

    for (rule, words, plant) in PLANTED {
        let (mut history, mut books) = (trial.history.clone(), books.clone());
        plant(&mut history, &mut books);
        assert_found(&history, &books, *rule, words);
    }

    // The same in the stores themselves: a delivery booked twice, a sale deleted, and a cell gone from Redis.
    let mut history = trial.history.clone();
    let delivery = history.calls.iter().rfind(|call| call.kind == Kind::Adjust).unwrap();
    trial.rig.nodes[0].api.post(&delivery.path, delivery.body.clone()).await.ok();
    let sale = &done(&mut history, Kind::Sell).order().unwrap().id;
    trial.rig.sql(&format!("DELETE FROM reservation_steps WHERE reservation_id = '{sale}'"));
    let counters: Vec<String> = trial.rig.redis[0].run("KEYS *:counters");
    let place = books.cells.iter().find(|(_, cell)| cell.on_hand > 0).unwrap().0;
    trial.rig.redis[0].run::<()>(&format!("HDEL {} c:{}:{}", counters[0], place.0, place.1));
    let books = trial.books().await;
    assert_found(&history, &books, Rule::Doubled, "2 times");
    assert_found(&history, &books, Rule::Missing, "was shown");
    assert_found(&history, &books, Rule::Disagreement, "by Redis");
}

#[track_caller]
fn assert_found(history: &History, books: &Books, rule: Rule, words: &str) {
    let found = audit(history, books);
    assert!(found.iter().any(|one| one.rule == rule && one.detail.contains(words)), "no {rule:?} {words}: {found:#?}");
}

fn at(place: &str) -> (String, String) {
    (place.into(), "P".into())
}

fn done(history: &mut History, kind: Kind) -> &mut Call {
    history.calls.iter_mut().find(|call| call.kind == kind && call.is_done()).unwrap()
}

fn event<'a>(books: &'a mut Books, kind: &str) -> &'a mut Event {
    books.events.iter_mut().find(|event| event.kind == kind).unwrap()
}

fn refuse(call: &mut Call, status: u16, code: &str) {
    call.outcome = Outcome::Refused { status, code: code.into(), detail: String::new(), has_stray: false };
}

/// Removes every trace of the reservation that a call made.
fn forget(books: &mut Books, call: &Call) {
    let Order { id, .. } = call.order().unwrap();
    books.orders.retain(|order| order.id != *id);
    books.events.retain(|event| event.document.id != *id);
    books.movements.retain(|movement| movement.reservation_id.as_ref() != Some(id));
}
