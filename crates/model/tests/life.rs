//! Random sequences of steps, applied to plain counters.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::collections::{BTreeMap, HashMap};

use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{from_value, json};
use stockroute_model::{
    Bucket, Counter, EventKind, LinePick, Order, Plan, PlannedLine, Rejection, Reroute, Reservation, ReservationId,
    Status, Step, Terms, Transition, WarehouseId,
};

const WAREHOUSES: [&str; 3] = ["north", "east", "south"];
const SKUS: [&str; 2] = ["A", "B"];
const NOW: Timestamp = Timestamp::UNIX_EPOCH;
const TTL: SignedDuration = SignedDuration::from_secs(60);

#[derive(Default)]
struct World {
    /// `on_hand` as a change from the start, `held` and `committed`.
    counters: BTreeMap<Counter, [i64; 3]>,
    reservations: Vec<Reservation>,
    /// Units that rejections wrote off, less those that returns put back.
    gone_otherwise: i64,
}

#[test]
fn counters_equal_the_sums_over_open_reservations_and_units_are_conserved() {
    let mut events = HashMap::<EventKind, u32>::new();
    for seed in 0..150 {
        let (mut random, mut world) = (StdRng::seed_from_u64(seed), World::default());
        for _ in 0..80 {
            if let Some(event) = world.act(&mut random) {
                *events.entry(event).or_default() += 1;
                world.check(seed);
            }
        }
    }
    assert!(EventKind::ALL.iter().all(|event| events.get(event) >= Some(&20)), "{events:?}");
}

impl World {
    fn act(&mut self, random: &mut StdRng) -> Option<EventKind> {
        let index = random.random_range(self.reservations.len().saturating_sub(3)..=self.reservations.len());
        let Some(current) = self.reservations.get(index).filter(|_| random.random_ratio(19, 20)) else {
            let (order, plan) = order_and_plan(random);
            let hold_for = random.random_bool(0.6).then_some(TTL);
            let terms = Terms { hold_for, reference: None, customer: None, quotas: Vec::new() };
            let id = ReservationId::new(NOW, Bucket::new(0), random.random());
            let transition = Reservation::create(id, order, plan, terms, NOW);
            self.reservations.push(transition.reservation.clone());
            return self.apply(self.reservations.len() - 1, transition);
        };
        let (step, gone) = any_step(current, random)?;
        let transition = current.step(step, NOW).ok()??;
        assert_eq!(transition.reservation.version, current.version + 1);
        self.gone_otherwise += gone;
        self.apply(index, transition)
    }

    fn apply(&mut self, index: usize, transition: Transition) -> Option<EventKind> {
        for (counter, shift) in transition.shifts {
            let levels = self.counters.entry(counter).or_default();
            *levels = [levels[0] + shift.by.on_hand, levels[1] + shift.by.held, levels[2] + shift.by.committed];
        }
        self.reservations[index] = transition.reservation;
        Some(transition.event)
    }

    fn check(&self, seed: u64) {
        let (mut expected, mut shipped) = (BTreeMap::<Counter, [i64; 3]>::new(), 0);
        for reservation in &self.reservations {
            let column =
                [(Status::Held, 1), (Status::Confirmed, 2)].into_iter().find(|pair| pair.0 == reservation.status);
            let mut unplaced: Vec<_> = reservation.order.lines.iter().map(|line| line.quantity.get()).collect();
            for shipment in &reservation.shipments {
                let (mut waiting, mut sent) = (0, 0);
                for line in &shipment.lines {
                    assert!(line.returned <= line.shipped, "seed {seed}");
                    let open = i64::from(line.quantity - line.shipped - line.cancelled);
                    unplaced[line.line as usize] -= line.quantity;
                    (waiting, sent) = (waiting + open, sent + i64::from(line.shipped));
                    if let Some((_, column)) = column {
                        expected.entry(Counter::Cell(shipment.warehouse.clone(), line.sku.clone())).or_default()
                            [column] += open;
                    }
                }
                let day = expected.entry(Counter::Capacity(shipment.warehouse.clone(), shipment.ships_on)).or_default();
                match column {
                    _ if sent > 0 => day[0] += 1,
                    Some((_, column)) if waiting > 0 => day[column] += 1,
                    _ => {}
                }
                assert!(
                    waiting == 0 || !matches!(reservation.status, Status::Fulfilled | Status::Cancelled),
                    "seed {seed}"
                );
                shipped += sent;
            }
            assert!(unplaced.iter().all(|units| *units == 0), "seed {seed}");
        }

        let (mut found, mut shelves) = (self.counters.clone(), 0);
        for (_, levels) in found.iter_mut().filter(|(counter, _)| matches!(counter, Counter::Cell(..))) {
            shelves += std::mem::take(&mut levels[0]);
        }
        assert_eq!(shelves + shipped + self.gone_otherwise, 0, "seed {seed}");
        [&mut found, &mut expected].into_iter().for_each(|sums| sums.retain(|_, levels| *levels != [0; 3]));
        assert_eq!(found, expected, "seed {seed}");
    }
}

/// A step that may or may not be allowed, and the units that it would take off the shelves other than by shipping.
fn any_step(current: &Reservation, random: &mut StdRng) -> Option<(Step, i64)> {
    let shipment = current.shipments.choose(random)?;
    let quantity = random.random_range(1..=2);
    let pick =
        LinePick { sku: None, line: Some(shipment.lines.choose(random)?.line), quantity: quantity.try_into().ok()? };
    let some = random.random_bool(0.7).then(|| vec![pick.clone()]);
    let step = match random.random_range(0..14) {
        0 | 1 => Step::Confirm,
        2 => [Step::Release, Step::Expire, Step::Lapse].choose(random)?.clone(),
        3 => Step::Extend(TTL),
        4 => {
            let (order, plan) = order_and_plan(random);
            Step::Amend((order, plan, Vec::new()).into())
        }
        5 => Step::Reacquire(plan(&whole(&current.order), &WAREHOUSES, random).into()),
        6..=8 => Step::Ship { shipment: shipment.number, lines: some, tracking: None, occurred_at: None },
        9 => Step::Cancel(some),
        10 | 11 => {
            let restock: Option<WarehouseId> = random.random_bool(0.5).then(|| WAREHOUSES[0].parse().unwrap());
            let (from, gone) =
                (WAREHOUSES.map(|id| id.parse().unwrap()).into(), restock.as_ref().map_or(0, |_| -quantity));
            return Some((Step::Return { lines: vec![pick], from, restock, occurred_at: None }, gone));
        }
        _ => {
            let lines = current.unshipped(shipment.number, some.as_deref()).ok().filter(|lines| !lines.is_empty())?;
            let others: Vec<_> = WAREHOUSES.into_iter().filter(|id| *id != shipment.warehouse.as_str()).collect();
            let placed =
                if current.status == Status::Held { lines.len() } else { random.random_range(0..=lines.len()) };
            let (plan, out_of_stock) = (Some(plan(&lines[..placed], &others, random)), random.random_bool(0.5));
            let gone = lines.iter().filter(|_| out_of_stock).map(|line| i64::from(line.quantity)).sum();
            let rejection =
                Rejection { shipment: shipment.number, warehouse: shipment.warehouse.clone(), reason: None, lines };
            return Some((Step::Reroute(Reroute { rejection, out_of_stock, plan }.into()), gone));
        }
    };
    Some((step, 0))
}

fn order_and_plan(random: &mut StdRng) -> (Order, Plan) {
    let count = random.random_range(1..=3);
    let lines: Vec<_> =
        (0..count).map(|_| json!({"sku": SKUS.choose(random), "quantity": random.random_range(1..=5)})).collect();
    let order = from_value(json!({"destination": {"country": "US"}, "lines": lines})).unwrap();
    let plan = plan(&whole(&order), &WAREHOUSES, random);
    (order, plan)
}

fn whole(order: &Order) -> Vec<PlannedLine> {
    (0..)
        .zip(&order.lines)
        .map(|(index, line)| PlannedLine::new(index, line.sku.clone(), line.quantity.get()))
        .collect()
}

/// Deals the units out among warehouses at random.
fn plan(lines: &[PlannedLine], warehouses: &[&str], random: &mut StdRng) -> Plan {
    let mut dealt = BTreeMap::<&str, BTreeMap<u32, PlannedLine>>::new();
    for line in lines.iter().flat_map(|line| std::iter::repeat_n(line, line.quantity as usize)) {
        let parcel = dealt.entry(warehouses.choose(random).unwrap()).or_default();
        parcel.entry(line.line).or_insert(PlannedLine { quantity: 0, ..line.clone() }).quantity += 1;
    }
    let shipment = |(warehouse, lines): (&str, BTreeMap<u32, PlannedLine>)| {
        json!({"warehouse": warehouse, "service": "standard", "distance_km": 1, "cost": 0, "shipping_cost": 0,
               "ships_on": "2027-01-04", "lines": lines.into_values().collect::<Vec<_>>()})
    };
    let mut plan: Plan = from_value(json!({
        "shipments": dealt.into_iter().map(shipment).collect::<Vec<_>>(),
        "cost": 0, "shipping_cost": 0, "optimal": true, "lower_bound": 0, "unfilled": [],
        "destination": {"country": "US", "lat": 0, "lon": 0, "precision": "country"},
    }))
    .unwrap();
    plan.shipments.iter_mut().for_each(|shipment| shipment.capacity = Some(u32::MAX));
    plan
}
