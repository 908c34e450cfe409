//! A journal entry, and all that is done with the records in it.

use jiff::{SignedDuration, Timestamp};
use stockroute_journal::PackedEntry;
use stockroute_model::{
    Leg, LinePick, PlannedLine, Position, Rejection, Shipment, Status, StepError, UnitPrice, Verdict,
    current::{
        Amendment, Dates, Edit, Placement, Plan, PlannedShipment, Record, Relocation, Reroute, Reservation, Serving,
        Step, TakeBack, Wait,
    },
    supply::{Source, StockState},
};
use stockroute_wire as wire;

const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);
const PARTITIONS: u16 = 4;

/// The input is the changes of one entry in format 1.
pub(crate) fn journal(input: &[u8]) -> bool {
    let body = input.to_vec().into();
    check_entry(&PackedEntry { format: 1, position: Position::default(), previous_link: 0, time: 0, body })
}

/// The input is a page of the ledger's log, whose entries may be in any format.
pub(crate) fn page(input: &[u8]) -> bool {
    stockroute_journal::page::unpack(input).is_ok_and(|entries| entries.iter().all(check_entry))
}

fn check_entry(packed: &PackedEntry) -> bool {
    let Ok(entry) = packed.unpack() else { return false };
    assert!(packed.levels().is_ok(), "the log would take an entry that no copy of the levels can follow");
    for change in &entry.changes {
        for movement in &change.movements {
            let shown = wire::CellLevels::from(&movement.after);
            assert!(shown.available <= shown.on_hand && (shown.available == 0 || shown.short == 0));
        }
        let Some(record) = &change.record else { continue };
        check_stored(record);
        let _ = (record.due(NOW), record.claims(PARTITIONS));
        match record {
            Record::Leg(leg) => resolve(leg),
            Record::Home(home) => {
                let _ = (home.share(0, PARTITIONS), home.reservation.as_ref().map(take_steps));
            }
        }
    }
    true
}

/// The ledger can read back what the relay would write to it.
fn check_stored(record: &Record) {
    let document = serde_json::to_string(record).unwrap();
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Record>(&document).unwrap()).unwrap(), document);
}

fn resolve(leg: &Leg) {
    for verdict in [Verdict::Agreed, Verdict::Settle, Verdict::RollBack, Verdict::Free] {
        check_stored(&Record::Leg(leg.resolve(verdict).0.into()));
    }
}

fn take_steps(reservation: &Reservation) {
    show(reservation);
    let mut steps = vec![
        Step::Confirm,
        Step::Release,
        Step::Expire,
        Step::Lapse,
        Step::Extend(SignedDuration::from_hours(1)),
        Step::Cancel { lines: None, force: true },
        Step::Pause(None),
        Step::Resume(None),
    ];
    steps.extend(reservation.shipments.iter().take(2).flat_map(|shipment| shipment_steps(reservation, shipment)));
    for step in steps {
        let is_an_end = matches!(step, Step::Release | Step::Expire | Step::Lapse | Step::Cancel { lines: None, .. });
        let outcome = reservation.step(step, NOW);
        // Whatever is read can be ended, or its units would never come back. Versions do run out.
        let is_stuck = is_an_end && matches!(outcome, Err(StepError::Invalid(_)));
        assert!(!is_stuck || reservation.version == i32::MAX.cast_unsigned(), "{outcome:?}");
        let Ok(Some(transition)) = outcome else { continue };
        let next = &transition.reservation;
        assert!(next.version > reservation.version);
        assert!(matches!(next.status, Status::Held | Status::Confirmed) || next.claims().is_empty());
        show(next);
    }
}

/// No line has more done to it than was ordered, in the whole view or in a seller's.
fn show(reservation: &Reservation) {
    let first = reservation.shipments.first().map(|shipment| &shipment.warehouse);
    let part = wire::current::Reservation::part(reservation, NOW, |warehouse| Some(warehouse) == first);
    for line in part
        .into_iter()
        .chain([wire::current::Reservation::whole(reservation, NOW)])
        .flat_map(|shown| shown.lines)
        .map(|line| line.units)
    {
        assert!(line.shipped + line.cancelled <= line.quantity && line.returned <= line.shipped, "{line:?}");
    }
}

fn shipment_steps(reservation: &Reservation, shipment: &Shipment) -> Vec<Step> {
    let (number, warehouse) = (shipment.number, &shipment.warehouse);
    let pick = |line| LinePick { sku: None, line: Some(line), quantity: 1.try_into().unwrap() };
    let one: Vec<_> = shipment.lines.iter().take(1).map(|line| pick(line.line)).collect();
    let open = reservation.unshipped(number, None).unwrap_or_default();
    let plan = elsewhere(reservation, shipment, &open, 500);
    let rejection = Rejection { shipment: number, warehouse: warehouse.clone(), reason: None, lines: open };
    let placed = |plan| Placement { plan, joins: reservation.shipments.iter().map(|other| other.number).collect() };
    let reject = |plan: Option<Plan>| {
        let (rejection, placement) = (rejection.clone(), plan.map(placed));
        let missing = rejection.lines.iter().map(|line| (line.sku.clone(), line.quantity)).collect();
        Step::Reroute(Reroute { rejection, missing, unpin: true, placement }.into())
    };
    let edit = Edit { service: "other".parse().ok(), force: true, ..Edit::default() };
    let moved =
        Relocation { shipment: number, lines: rejection.lines.clone(), force: true, placement: placed(plan.clone()) };
    let (from, restock) = (vec![warehouse.clone()], Some(warehouse.clone()));
    let ship = |lines| Step::Ship { shipment: number, lines, tracking: "1Z".parse().ok(), occurred_at: None };
    let dates = Dates { ships_on: shipment.ships_on, delivers_by: None, capacity: Some(1) };
    vec![
        ship(None),
        ship(Some(one.clone())),
        reject(None),
        reject(Some(plan.clone())),
        reject(Some(elsewhere(reservation, shipment, &rejection.lines, i64::MAX.cast_unsigned()))),
        Step::Amend(
            Amendment {
                order: reservation.order.clone(),
                plan: plan.clone(),
                quotas: reservation.quotas.clone(),
                wait_until: None,
            }
            .into(),
        ),
        Step::Serve(
            Serving {
                shipment: number,
                units: shipment.lines.iter().map(|line| (line.sku.clone(), 1)).collect(),
                dates,
            }
            .into(),
        ),
        Step::Reschedule(
            Wait {
                shipment: number,
                source: Source::Backorder,
                expected_on: shipment.ships_on,
                is_lost: true,
                on_shelf: Vec::new(),
            },
            Some(dates),
        ),
        Step::Resupply(moved.clone().into()),
        Step::Edit((edit, Some(placed(plan.clone()))).into()),
        Step::Edit((Edit { remove: one.clone(), ..Edit::default() }, None).into()),
        Step::Move(moved.into()),
        Step::Accept(number),
        Step::Ready { shipment: number, occurred_at: None, keep: SignedDuration::MAX },
        Step::Overdue(number),
        Step::Reacquire(plan.into()),
        Step::Cancel { lines: Some(one.clone()), force: false },
        Step::Return(
            TakeBack { lines: one, from, restock, state: StockState::Damaged, reason: None, occurred_at: None }.into(),
        ),
    ]
}

/// A plan that sends the lines from the warehouse of the reservation's last shipment.
fn elsewhere(reservation: &Reservation, like: &Shipment, lines: &[PlannedLine], cost: u64) -> Plan {
    let warehouse = reservation.shipments.last().unwrap_or(like).warehouse.clone();
    let mut shipment = PlannedShipment::new(warehouse, like.service.clone(), 1.0, like.ships_on);
    (shipment.cost, shipment.shipping_cost, shipment.capacity) = (cost, cost, Some(1));
    shipment.lines = lines.iter().map(|line| PlannedLine { each: UnitPrice(1, 1), ..line.clone() }.into()).collect();
    Plan::new(vec![shipment], reservation.destination.clone()).unproven()
}
