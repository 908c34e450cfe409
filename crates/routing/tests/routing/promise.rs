//! Shipping and delivery dates.

use serde_json::{Value, json};

use crate::world::{World, line, merged};

/// "ships_on delivers_by" for an order placed at `now`, two days in transit.
fn promise(calendar: &Value, now: &str, bookings: &[(&str, u32)]) -> String {
    let fields = merged(json!({"rates": [{"transit_days": 2}]}), calendar.clone());
    let mut world = World::new().warehouse("w", 1.0, fields, &[("A", 1)]);
    world.options.now = now.parse().unwrap();
    bookings.iter().for_each(|&(date, shipments)| world.stock.book(0, date.parse().unwrap(), shipments));
    let shipment = world.plan(json!({"lines": [line("A", 1)]})).unwrap().shipments.remove(0);
    format!("{} {}", shipment.ships_on.strftime("%a %m-%d"), shipment.delivers_by.unwrap().strftime("%a %m-%d"))
}

fn weekdays(more: Value) -> Value {
    merged(json!({"working_days": ["mon", "tue", "wednesday", "thu", "fri"], "cutoff_time": "14:00"}), more)
}

#[test]
fn dates_follow_the_cutoff_working_days_holidays_and_handling() {
    for (calendar, now, expected) in [
        (json!({}), "2027-03-06T23:59:59Z", "Sat 03-06 Mon 03-08"),
        (weekdays(json!({})), "2027-03-01T13:59:59Z", "Mon 03-01 Wed 03-03"),
        (weekdays(json!({})), "2027-03-01T14:00:00Z", "Tue 03-02 Thu 03-04"),
        (weekdays(json!({})), "2027-03-04T09:00:00Z", "Thu 03-04 Mon 03-08"),
        (weekdays(json!({})), "2027-03-05T15:00:00Z", "Mon 03-08 Wed 03-10"),
        (weekdays(json!({})), "2027-03-07T15:00:00Z", "Mon 03-08 Wed 03-10"),
        (weekdays(json!({"handling_days": 1})), "2027-03-05T09:00:00Z", "Mon 03-08 Wed 03-10"),
        (weekdays(json!({"handling_days": 1})), "2027-03-06T09:00:00Z", "Tue 03-09 Thu 03-11"),
        (weekdays(json!({"holidays": ["2027-03-03", "2027-03-01"]})), "2027-03-01T09:00:00Z", "Tue 03-02 Fri 03-05"),
        (json!({"time_zone": "Pacific/Auckland"}), "2027-03-01T12:00:00Z", "Tue 03-02 Thu 03-04"),
        (json!({"time_zone": "Pacific/Honolulu"}), "2027-03-01T09:00:00Z", "Sun 02-28 Tue 03-02"),
    ] {
        assert_eq!(promise(&calendar, now, &[]), expected, "{calendar} at {now}");
    }
}

#[test]
fn the_cutoff_keeps_to_the_local_clock_across_daylight_saving() {
    // In 2027 New York's clocks go forward at 02:00 on 14 March, and back at 02:00 on 7 November.
    for (cutoff, now, expected) in [
        ("14:00", "2027-03-13T18:30:00Z", "Sat 03-13 Mon 03-15"),
        ("14:00", "2027-03-14T18:30:00Z", "Mon 03-15 Wed 03-17"),
        ("14:00", "2027-11-06T18:30:00Z", "Sun 11-07 Tue 11-09"),
        ("14:00", "2027-11-07T18:30:00Z", "Sun 11-07 Tue 11-09"),
        // A cut-off that the clock skips has passed as soon as it jumps.
        ("02:30", "2027-03-14T06:59:59Z", "Sun 03-14 Tue 03-16"),
        ("02:30", "2027-03-14T07:00:00Z", "Mon 03-15 Wed 03-17"),
        // One that the clock shows twice does not open again.
        ("01:30", "2027-11-07T05:15:00Z", "Sun 11-07 Tue 11-09"),
        ("01:30", "2027-11-07T05:45:00Z", "Mon 11-08 Wed 11-10"),
        ("01:30", "2027-11-07T06:15:00Z", "Mon 11-08 Wed 11-10"),
    ] {
        let calendar = json!({"time_zone": "America/New_York", "cutoff_time": cutoff});
        assert_eq!(promise(&calendar, now, &[]), expected, "{cutoff} at {now}");
    }
}

#[test]
fn a_full_day_moves_the_promise_to_the_next_working_day() {
    let (limited, now) = (weekdays(json!({"daily_capacity": 2})), "2027-03-04T09:00:00Z");
    assert_eq!(promise(&limited, now, &[("2027-03-04", 1)]), "Thu 03-04 Mon 03-08");
    assert_eq!(promise(&limited, now, &[("2027-03-04", 2), ("2027-03-05", 3)]), "Mon 03-08 Wed 03-10");
    assert_eq!(promise(&weekdays(json!({})), now, &[("2027-03-04", 999)]), "Thu 03-04 Mon 03-08");
}

#[test]
fn fastest_and_deliver_by_see_a_full_day_and_distrust_a_rate_with_no_transit_time() {
    let mut world = World::new()
        .warehouse("silent", 0.5, json!({}), &[("A", 1), ("B", 1)])
        .warehouse(
            "busy",
            1.0,
            json!({"daily_capacity": 1, "rates": [{"transit_days": 1, "per_shipment": 9}]}),
            &[("A", 1)],
        )
        .warehouse("steady", 2.0, json!({"rates": [{"transit_days": 2, "per_shipment": 5}]}), &[("A", 1)]);
    let fastest = |sku| json!({"lines": [line(sku, 1)], "strategy": "fastest"});
    let tomorrow = json!({"lines": [line("A", 1)], "deliver_by": "2027-03-02"});
    world.check(&[(fastest("A"), "busy A×1"), (tomorrow.clone(), "busy A×1"), (fastest("B"), "silent B×1")]);
    assert_eq!(world.plan(fastest("A")).unwrap().shipments[0].capacity, Some(1));

    world.stock.book(1, "2027-03-01".parse().unwrap(), 1);
    world.check(&[(fastest("A"), "steady A×1"), (tomorrow, "no plan: deliver_by")]);
}
