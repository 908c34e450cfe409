//! What must be true of a stored record for no step, sum or index to go wrong.
//!
//! It is checked wherever a record is decoded, and of every step's result, so nothing is written that cannot be read.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Delta, Invalid, Leg, Quantity, Shipment,
    current::{Record, Reservation},
};

/// The largest version and shipment number, which leaves a step room to count on.
const MAX_NUMBER: u32 = i32::MAX.cast_unsigned();

impl Record {
    pub fn check(&self) -> Result<(), Invalid> {
        match self {
            Self::Home(home) => home.reservation.as_ref().map_or(Ok(()), Reservation::check),
            Self::Leg(leg) => leg.check(),
        }
    }
}

impl Reservation {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        require(self.version.max(self.shipments_made) <= MAX_NUMBER, "has taken too many steps")?;
        let numbers = self.shipments.iter().map(|shipment| shipment.number);
        let is_numbered = numbers.clone().is_sorted_by(|a, b| a < b)
            && numbers.into_iter().all(|number| (1..=self.shipments_made).contains(&number));
        require(is_numbered, "has misnumbered shipments")?;

        let fits = |cost: fn(&Shipment) -> u64| {
            i64::try_from(self.shipments.iter().map(|shipment| u128::from(cost(shipment))).sum::<u128>()).is_ok()
        };
        require(fits(|one| one.cost) && fits(|one| one.shipping_cost), "may not cost more than 2^63 - 1")?;

        // JSON would hold these as null.
        let (given, place) = (&self.order.destination, &self.destination);
        let degrees = [place.lat, place.lon].into_iter().chain(given.lat).chain(given.lon);
        let is_finite = degrees.chain(self.shipments.iter().map(|shipment| shipment.distance_km)).all(f64::is_finite);
        require(is_finite, "has a coordinate or a distance that is not a number")?;
        self.check_lines()
    }

    fn check_lines(&self) -> Result<(), Invalid> {
        // For each part of each of the order's lines, the units not yet met, and the last shipment that it was met in.
        let (mut ordered, mut kits) = (Vec::with_capacity(self.order.lines.len()), BTreeMap::new());
        ordered.extend(self.order.lines.iter().map(|line| (line.quantity.get(), None)));
        for (number, line) in (0..).zip(&self.order.lines) {
            for part in &line.components {
                let units = Quantity::try_from(i64::from(part.quantity.get()) * i64::from(line.quantity.get()));
                let units = units.map_err(|_| unsound("has too many units of a kit's part"))?;
                require(
                    kits.insert((number, &part.sku), (units.get(), None)).is_none(),
                    "has a part twice in one kit",
                )?;
            }
        }
        let shipments = self.shipments.iter().map(|shipment| (shipment.number, &shipment.lines));
        for (number, lines) in shipments.chain([(0, &self.untracked)]) {
            for line in lines {
                let part = match self.order.lines.get(line.line as usize) {
                    Some(ordered) if ordered.is_kit() => kits.get_mut(&(line.line, &line.sku)),
                    _ => ordered.get_mut(line.line as usize),
                };
                let (left, last) = part.ok_or_else(|| unsound("has a line that its order lacks"))?;
                require(last.replace(number) != Some(number), "has a line twice in one shipment")?;
                *left = left.checked_sub(line.quantity).ok_or_else(|| unsound("has more units than were ordered"))?;
                let is_within = line.shipped.saturating_add(line.cancelled) <= line.quantity;
                require(is_within, "has shipped and cancelled more units than it has")?;
                require(line.returned <= line.shipped, "has taken back more units than it shipped")?;
            }
        }
        Ok(())
    }
}

impl Leg {
    fn check(&self) -> Result<(), Invalid> {
        let next = self.prepared.iter().flat_map(|prepared| &prepared.next.claims);
        let claims = self.share.claims.iter().chain(next).map(|(_, claim)| *claim);
        let shifts = self.prepared.iter().flat_map(|prepared| &prepared.shifts).map(|(_, shift)| shift.by);
        let mut figures =
            claims.chain(shifts).flat_map(|Delta { on_hand, held, committed }| [on_hand, held, committed]);
        require(figures.all(|units| units.unsigned_abs() <= u32::MAX.into()), "moves more units than any order has")
    }
}

/// `#[serde(remote = "Self")]` derives plain functions in place of the traits, which lets these add the check.
macro_rules! checked_when_read {
    ($($type:ty),+) => {
        $(impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read = Self::deserialize(deserializer)?;
                read.check().map(|()| read).map_err(D::Error::custom)
            }
        })+
    };
}

checked_when_read!(Reservation, Leg);

fn require(holds: bool, otherwise: &str) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(unsound(otherwise)) }
}

fn unsound(complaint: &str) -> Invalid {
    Invalid(format!("the reservation {complaint}"))
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use serde_json::{Value, from_value, json};

    use super::*;
    use crate::{
        Rejection, StepError,
        current::{Placement, Plan, Reroute, Step},
    };

    const ID: &str = "0194f2a0-0000-7abc-8000-000000000001";

    fn shipment(number: u32, warehouse: &str) -> Value {
        json!({"number": number, "warehouse": warehouse, "service": "standard", "distance_km": 1.0, "cost": 5,
               "shipping_cost": 5, "ships_on": "2027-01-01",
               "lines": [{"line": 0, "sku": "A", "quantity": 2, "each": [0, 0], "shipped": 1, "cancelled": 0}]})
    }

    fn sale() -> Value {
        json!({"id": ID, "status": "confirmed", "version": 2, "created_at": "2027-01-01T00:00:00Z",
               "order": {"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": 4}]},
               "destination": {"country": "US", "lat": 1.0, "lon": 1.0, "precision": "country"},
               "optimal": true, "lower_bound": 10, "shipments": [shipment(1, "east"), shipment(2, "west")],
               "shipments_made": 2})
    }

    #[test]
    fn an_unsound_document_is_not_read() {
        let line = &shipment(1, "east")["lines"][0];
        for (pointer, value, complaint) in [
            ("/version", json!(u32::MAX), "too many steps"),
            ("/shipments_made", json!(u32::MAX), "too many steps"),
            ("/shipments_made", json!(1), "misnumbered"),
            ("/shipments/1/number", json!(1), "misnumbered"),
            ("/shipments/0/cost", json!(u64::MAX), "cost"),
            ("/shipments/0/shipping_cost", json!(i64::MAX), "cost"),
            ("/shipments/0/lines/0/line", json!(1), "its order lacks"),
            ("/shipments/0/lines", json!([line, line]), "twice"),
            ("/shipments/0/lines/0/quantity", json!(3), "than were ordered"),
            ("/shipments/0/lines/0/cancelled", json!(2), "shipped and cancelled"),
            ("/shipments/0/lines/0/cancelled", json!(u32::MAX), "shipped and cancelled"),
        ] {
            let mut document = sale();
            *document.pointer_mut(pointer).unwrap() = value;
            let error = from_value::<Reservation>(document).unwrap_err().to_string();
            assert!(error.contains(complaint), "{pointer}: {error}");
        }
    }

    #[test]
    fn a_leg_is_read_up_to_the_units_of_the_largest_order() {
        for (held, is_read) in [(2_000_000_000, true), (i64::MAX, false), (i64::MIN, false)] {
            let claim = json!([{"cell": ["east", "A"]}, {"on_hand": 0, "held": held, "committed": 0}]);
            let leg = json!({"id": ID, "share": {"attempt": 1, "claims": [claim]}});
            assert_eq!(from_value::<Leg>(leg).is_ok(), is_read, "{held}");
        }
    }

    #[test]
    fn a_rejection_may_not_take_the_cost_past_the_limit() {
        let sold: Reservation = from_value(sale()).unwrap();
        let reroute = |cost: i64| {
            let mut planned = shipment(0, "north");
            (planned["cost"], planned["lines"][0]["quantity"]) = (cost.into(), 1.into());
            let plan = json!({"shipments": [planned], "cost": cost, "shipping_cost": 5, "optimal": true,
                              "lower_bound": 0, "unfilled": [], "destination": sale()["destination"]});
            let lines = sold.unshipped(1, None).unwrap();
            let rejection = Rejection { shipment: 1, warehouse: "east".parse().unwrap(), reason: None, lines };
            let placement = Some(Placement { plan: from_value::<Plan>(plan).unwrap(), joins: Vec::new() });
            let reroute = Reroute { rejection, missing: Vec::new(), unpin: false, placement };
            sold.step(Step::Reroute(reroute.into()), Timestamp::UNIX_EPOCH)
        };
        assert_eq!(reroute(i64::MAX - 10).unwrap().unwrap().reservation.cost(), i64::MAX.cast_unsigned());
        assert_eq!(reroute(i64::MAX - 9), Err(StepError::Invalid(unsound("may not cost more than 2^63 - 1"))));
    }
}
