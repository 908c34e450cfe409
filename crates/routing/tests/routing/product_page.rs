//! A carrier's own days, and what a product page is promised.

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};
use stockroute_routing::{Promise, Refusal};

use crate::world::{World, line, merged, order};

const WEEK: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// Each with a day in 2027 on which its clocks change, or in the last two do not. Havana's change at midnight, and Lord
/// Howe's by half an hour.
const TIME_ZONES: [(&str, &str); 9] = [
    ("America/New_York", "2027-03-14"),
    ("America/New_York", "2027-11-07"),
    ("Europe/London", "2027-03-28"),
    ("America/Havana", "2027-03-14"),
    ("America/Havana", "2027-11-07"),
    ("America/Santiago", "2027-04-04"),
    ("Australia/Lord_Howe", "2027-10-03"),
    ("Pacific/Kiritimati", "2027-12-31"),
    ("Asia/Kathmandu", "2027-02-28"),
];
const CUTOFFS: [&str; 7] = ["00:00", "00:30", "01:30", "02:15", "11:00", "16:45", "23:30"];

fn promise(world: &World, quantity: u32) -> Option<Promise> {
    let order = order(json!({"lines": [line("A", quantity)]}));
    world.network.promises(&order, &world.stock, world.options.now).unwrap().remove(0)
}

#[test]
fn a_store_that_is_open_on_sunday_promises_no_sunday_collection() {
    let carrier = json!({
        "collection_days": ["mon", "tue", "wed", "thu", "fri", "sat"], "delivery_days": ["tue", "wed", "thu", "fri"],
        "cutoff_time": "17:00", "cutoff_times": {"sat": "11:00"}, "holidays": ["2027-03-10"],
    });
    let rates = json!([{"carrier": "post", "transit_days": 1}]);
    let fields = json!({"time_zone": "America/Chicago", "cutoff_time": "18:00", "rates": rates});
    let mut world = World::new().carrier("post", carrier).warehouse("store", 1.0, fields, &[("A", 1)]);
    for (now, order_by, ships_on, delivers_by) in [
        ("03-01T16:59", "03-01T17:00", "03-01", "03-02"),
        ("03-01T17:00", "03-02T17:00", "03-02", "03-03"),
        // What leaves on Friday, Saturday or Monday arrives on Tuesday.
        ("03-05T09:00", "03-08T17:00", "03-05", "03-09"),
        ("03-06T10:59", "03-08T17:00", "03-06", "03-09"),
        ("03-06T11:00", "03-08T17:00", "03-08", "03-09"),
        ("03-07T09:00", "03-08T17:00", "03-08", "03-09"),
        ("03-09T09:00", "03-09T17:00", "03-09", "03-11"),
        ("03-09T17:30", "03-11T17:00", "03-11", "03-12"),
    ] {
        let [now, order_by] = [now, order_by].map(|time| format!("2027-{time}-06:00").parse::<Timestamp>().unwrap());
        let [ships_on, delivers_by] = [ships_on, delivers_by].map(|day| format!("2027-{day}").parse::<Date>().unwrap());
        world.options.now = now;
        let promise = promise(&world, 1).unwrap();
        assert_eq!(
            (promise.order_by, promise.ships_on, promise.delivers_by),
            (order_by, ships_on, Some(delivers_by)),
            "{now}"
        );
    }
}

#[test]
fn a_carrier_that_never_comes_on_a_working_day_is_no_way_to_ship() {
    let fields = json!({"working_days": ["sat", "sun"], "rates": [{"carrier": "post", "transit_days": 1}]});
    let world =
        World::new().carrier("post", json!({"collection_days": ["mon"]})).warehouse("stall", 1.0, fields, &[("A", 1)]);
    assert_eq!(promise(&world, 1), None);
    assert!(matches!(world.best_plan(json!({"lines": [line("A", 1)]})), Err(Refusal::Unserviceable { .. })));
}

#[test]
fn what_is_promised_is_what_checkout_does_until_the_very_moment_given() {
    let mut promised = 0;
    for seed in 0..3_000 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut world, quantity) = (drawn_world(rng), rng.random_range(1..=3));
        let (now, found) = (world.options.now, promise(&world, quantity));
        let mut plan_at = |time: Timestamp, more: Value| {
            world.options.now = time;
            world.best_plan(merged(json!({"lines": [line("A", quantity)]}), more)).map(|plan| plan.shipments)
        };
        let fastest = plan_at(now, json!({"strategy": "fastest"}));
        let Some(Promise { order_by, ships_on, delivers_by, .. }) = found else {
            assert!(fastest.is_err(), "seed {seed}");
            continue;
        };
        let arrivals: Option<Vec<_>> = fastest.unwrap().iter().map(|one| one.delivers_by).collect();
        assert_eq!(arrivals.and_then(|days| days.into_iter().max()), delivers_by, "seed {seed}");
        let terms = json!({"deliver_by": delivers_by});
        assert_eq!(
            plan_at(now, terms.clone()).unwrap().iter().map(|one| one.ships_on).max(),
            Some(ships_on),
            "seed {seed}"
        );
        assert!(order_by > now, "seed {seed}");
        if delivers_by.is_some() {
            let (last, between) = (order_by - 1.nanosecond(), now + order_by.duration_since(now).mul_f64(rng.random()));
            assert!(
                plan_at(last, terms.clone()).is_ok() && plan_at(between.min(last), terms.clone()).is_ok(),
                "seed {seed}"
            );
            assert!(
                matches!(plan_at(order_by, terms), Err(Refusal::NoPlan { constraint: "deliver_by", .. })),
                "seed {seed}"
            );
            promised += 1;
        }
    }
    assert!(promised > 2_000, "{promised}");
}

/// A few warehouses and carriers, within days of a change of the clocks.
fn drawn_world(rng: &mut Xoshiro256PlusPlus) -> World {
    let (time_zone, change) = TIME_ZONES[rng.random_range(0..TIME_ZONES.len())];
    let change: Date = change.parse().unwrap();
    let days = |rng: &mut Xoshiro256PlusPlus| {
        let some: Vec<_> = WEEK.into_iter().filter(|_| rng.random_bool(0.75)).collect();
        Some(some).filter(|days| !days.is_empty() && rng.random_bool(0.7))
    };
    let dates = |rng: &mut Xoshiro256PlusPlus| {
        Vec::from_iter((-3..9).filter(|_| rng.random_bool(0.15)).map(|n| change + n.days()))
    };
    let cutoff = |rng: &mut Xoshiro256PlusPlus| CUTOFFS.get(rng.random_range(0..9));

    let mut world = World::new().product(json!({"sku": "A", "tags": ["hazmat"]}));
    let midnight: Timestamp = format!("{change}T00:00Z").parse().unwrap();
    world.options.now = midnight + SignedDuration::from_mins(15 * rng.random_range(-288..96));
    for id in ["post", "freight"] {
        let special = json!({WEEK[rng.random_range(4..7)]: CUTOFFS[rng.random_range(0..7)]});
        let carrier = json!({"collection_days": days(rng), "delivery_days": days(rng), "holidays": dates(rng),
                             "cutoff_time": cutoff(rng), "cutoff_times": special});
        world = world.carrier(id, carrier);
    }
    for slot in 0..rng.random_range(1..=4) {
        let mut rates = Vec::new();
        for carrier in
            [Some("post"), Some("freight"), None].into_iter().skip(rng.random_range(0..3)).take(rng.random_range(1..=3))
        {
            rates.push(json!({"carrier": carrier, "per_shipment": rng.random_range(1..9),
                "transit_days": rng.random_bool(0.95).then(|| rng.random_range(0..4)),
                "excluded_tags": if rng.random_bool(0.1) { vec!["hazmat"] } else { vec![] }}));
        }
        let fields = json!({
            "time_zone": if rng.random_bool(0.8) { time_zone } else { TIME_ZONES[rng.random_range(0..9)].0 },
            "working_days": days(rng), "holidays": dates(rng), "cutoff_time": cutoff(rng), "rates": rates,
            "handling_days": rng.random_range(-2..=2).max(0), "daily_capacity": rng.random_bool(0.5).then_some(2),
        });
        world = world.warehouse(&format!("w{slot}"), f64::from(slot), fields, &[("A", rng.random_range(1..=3))]);
        (-4..9).for_each(|n| world.stock.book(slot, change + n.days(), rng.random_range(0..=2)));
    }
    world
}
