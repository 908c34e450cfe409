//! An order becomes late by waiting, and stays so once it has left too late.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use jiff::Timestamp;
use serde_json::{from_value, json};
use stockroute_model::current::{Reservation, Step};

/// Promised for the 10th, with three days in transit.
fn sale() -> Reservation {
    let shipment = json!({"number": 1, "warehouse": "east", "service": "standard", "distance_km": 1.0, "cost": 5,
        "shipping_cost": 5, "transit_days": 3, "ships_on": "2027-01-07", "delivers_by": "2027-01-10",
        "lines": [{"line": 0, "sku": "A", "quantity": 1, "each": [0, 0]}]});
    let sale = json!({"id": "0194f2a0-0000-7abc-8000-000000000001", "status": "confirmed", "version": 1,
        "created_at": "2027-01-07T00:00:00Z", "promised_by": "2027-01-10",
        "order": {"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": 1}]},
        "destination": {"country": "US", "lat": 1.0, "lon": 1.0, "precision": "country"},
        "optimal": true, "lower_bound": 5, "shipments": [shipment], "shipments_made": 1});
    from_value(sale).unwrap()
}

#[test]
fn an_order_is_late_once_its_last_day_to_leave_has_ended_everywhere() {
    for (time, is_late) in [("2027-01-08T11:59:59Z", false), ("2027-01-08T12:00:00Z", true)] {
        let time: Timestamp = time.parse().unwrap();
        let after = |step| sale().step(step, time).unwrap().unwrap().reservation;
        let shipped = after(Step::Ship { shipment: 1, lines: None, tracking: None, occurred_at: None });
        assert_eq!([sale().is_late(time), shipped.is_late(Timestamp::MAX)], [is_late; 2]);
        assert!(!after(Step::Cancel { lines: None, force: false }).is_late(Timestamp::MAX));
    }
}
