//! A home or a leg as Redis keeps it: a version, its kind, the fields that every such record has, and then its
//! *optional parts*. Each part is a tag and a value, and one that is empty is left out.
//!
//! So a release can add a field without a new format for Redis. It adds a part, whose tag has the next version, and a
//! record's version is the highest among its parts. An older node reads every record that lacks the part, and stops
//! serving if it meets one that has it.

use bytes::Buf;
use stockroute_model::{
    Component, Leg, WarehouseId,
    current::{Home, Record, Reservation},
};

use crate::{Error, Packed, error::corrupt};

/// The lowest version that is written, and the highest that this release can read.
const BASE_VERSION: u8 = 2;
const NEWEST_VERSION: u8 = 2;

/// A record of version 1 has no version, and begins with one of these.
const HOME: u8 = b'h';
const LEG: u8 = b'l';

/// Names one of a home's optional parts.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tag {
    /// It is never used again for something else.
    number: u8,
    /// The version that brought the part.
    since: u8,
}

const LEGS: Tag = Tag { number: 6, since: 2 };
/// The `pickup` of each of the order's lines that has one, with the line's number.
const STORES: Tag = Tag { number: 20, since: 2 };
/// Likewise the `components` of each line that is a kit.
const KITS: Tag = Tag { number: 21, since: 2 };

/// Lists the parts that are fields of the reservation: each with its tag's number, and the version that brought it.
macro_rules! reservation_parts {
    ($($field:ident = $number:literal since $since:literal,)+) => {
        const _: () = assert!($($since <= NEWEST_VERSION)&&+);

        fn put_reservation_parts(reservation: &Reservation, parts: &mut PartWriter<'_>) {
            $(parts.put(Tag { number: $number, since: $since }, &reservation.$field);)+
        }

        fn take_reservation_part(number: u8, bytes: &mut &[u8], reservation: &mut Reservation) -> Result<(), Error> {
            match number {
                $($number => reservation.$field = Packed::take(bytes)?,)+
                _ => return Err(unknown_part(number)),
            }
            Ok(())
        }
    };
}

reservation_parts! {
    untracked = 1 since 2,
    unfilled = 2 since 2,
    rejections = 3 since 2,
    quotas = 4 since 2,
    draws = 5 since 2,
    promised_by = 7 since 2,
    keep_promise = 8 since 2,
    left_late = 9 since 2,
    replaces = 10 since 2,
    paused = 11 since 2,
    pause_reason = 12 since 2,
    acceptances = 13 since 2,
    withdrawals = 14 since 2,
    returns = 15 since 2,
    wait_until = 16 since 2,
    waits = 17 since 2,
    consignments = 18 since 2,
    pickups = 19 since 2,
    channel = 22 since 2,
    allotments = 23 since 2,
}

pub fn pack(record: &Record, out: &mut Vec<u8>) {
    match record {
        Record::Home(home) => {
            let version_at = out.len();
            out.extend([BASE_VERSION, HOME]);
            home.put(out);
            out[version_at] = put_parts(home, out);
        }
        Record::Leg(leg) => {
            out.extend([BASE_VERSION, LEG]);
            leg.put(out);
        }
    }
}

/// `bytes` must be one record and no more.
pub fn unpack(mut bytes: &[u8]) -> Result<Record, Error> {
    let (version, kind) = match bytes.try_get_u8()? {
        kind @ (HOME | LEG) => (1, kind),
        version @ BASE_VERSION..=NEWEST_VERSION => (version, bytes.try_get_u8()?),
        // Any other first byte is far more likely to be damage than a version.
        newer if newer > NEWEST_VERSION && newer < b' ' => return Err(Error::Newer(newer.into())),
        unknown => return Err(corrupt(format_args!("a record that begins with {unknown}"))),
    };
    let record = match kind {
        HOME => Record::Home(take_home(&mut bytes, version)?.into()),
        LEG => Record::Leg(Leg::take(&mut bytes)?.into()),
        _ => return Err(corrupt(format_args!("a record of the kind {kind}"))),
    };
    if !bytes.is_empty() {
        return Err(corrupt("a record goes on after its end"));
    }
    record.check().map(|()| record).map_err(corrupt)
}

/// Returns the version that a reader needs for them.
fn put_parts(home: &Home, out: &mut Vec<u8>) -> u8 {
    let mut parts = PartWriter { out, version: BASE_VERSION };
    if let Some(reservation) = &home.reservation {
        put_reservation_parts(reservation, &mut parts);
        let lines = reservation.order.lines.iter().enumerate();
        parts.put(
            STORES,
            &Vec::from_iter(lines.clone().filter_map(|(number, line)| Some((number, line.pickup.clone()?)))),
        );
        let kits = lines.filter(|(_, line)| line.is_kit());
        parts.put(KITS, &Vec::from_iter(kits.map(|(number, line)| (number, line.components.clone()))));
    }
    parts.put(LEGS, &home.legs);
    parts.version
}

struct PartWriter<'a> {
    out: &'a mut Vec<u8>,
    /// The highest among the parts so far.
    version: u8,
}

impl PartWriter<'_> {
    fn put<T: Packed + Default + PartialEq>(&mut self, tag: Tag, value: &T) {
        if *value != T::default() {
            self.version = self.version.max(tag.since);
            self.out.push(tag.number);
            value.put(self.out);
        }
    }
}

fn take_home(bytes: &mut &[u8], version: u8) -> Result<Home, Error> {
    let mut home = Home::take(bytes)?;
    if version == 1 {
        // It has each of the first six parts, empty or not, and no tags.
        let first = if home.reservation.is_some() { 1 } else { LEGS.number };
        (first..=LEGS.number).try_for_each(|number| take_part(number, bytes, &mut home))?;
    } else {
        while let Ok(number) = bytes.try_get_u8() {
            take_part(number, bytes, &mut home)?;
        }
    }
    Ok(home)
}

fn take_part(number: u8, bytes: &mut &[u8], home: &mut Home) -> Result<(), Error> {
    match &mut home.reservation {
        _ if number == LEGS.number => Packed::take(bytes).map(|legs| home.legs = legs),
        Some(reservation) if number == STORES.number => take_stores(bytes, reservation),
        Some(reservation) if number == KITS.number => take_kits(bytes, reservation),
        Some(reservation) => take_reservation_part(number, bytes, reservation),
        None => Err(unknown_part(number)),
    }
}

fn take_stores(bytes: &mut &[u8], reservation: &mut Reservation) -> Result<(), Error> {
    for (number, store) in Vec::<(usize, WarehouseId)>::take(bytes)? {
        let line = reservation.order.lines.get_mut(number);
        line.ok_or_else(|| corrupt("a record has a pickup for a line that its order lacks"))?.pickup = Some(store);
    }
    Ok(())
}

fn take_kits(bytes: &mut &[u8], reservation: &mut Reservation) -> Result<(), Error> {
    for (number, components) in Vec::<(usize, Vec<Component>)>::take(bytes)? {
        let line = reservation.order.lines.get_mut(number);
        line.ok_or_else(|| corrupt("a record has a kit for a line that its order lacks"))?.components = components;
    }
    Ok(())
}

fn unknown_part(number: u8) -> Error {
    corrupt(format_args!("a record has the unknown part {number}"))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    const ID: &str = "0194f2a0-0000-7abc-8000-000000000001";

    fn home(parts: &[(&str, Value)]) -> Record {
        let mut reservation = json!({
            "id": ID, "status": "held", "version": 1, "created_at": "2027-01-01T00:00:00Z",
            "order": {"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": 2}]},
            "destination": {"country": "US", "lat": 1.0, "lon": 1.0, "precision": "country"},
            "optimal": true, "lower_bound": 0, "shipments": [], "shipments_made": 0,
        });
        parts.iter().for_each(|(name, value)| reservation[*name] = value.clone());
        let legs = if parts.is_empty() { json!({}) } else { json!({"3": 7}) };
        from_value(json!({"home": {"id": ID, "reservation": reservation, "legs": legs}})).unwrap()
    }

    fn packed(record: &Record) -> Vec<u8> {
        let mut out = Vec::new();
        pack(record, &mut out);
        out
    }

    #[test]
    fn each_optional_part_is_read_back_and_takes_no_room_when_it_is_empty() {
        let line = json!({"line": 0, "sku": "A", "quantity": 1, "each": [0, 0]});
        let price = json!({"card": "post", "zone": "2", "amount": 1020});
        let weighing = json!({"price": price, "unit": "lb", "hundredths": 250, "parcels": 1});
        let cap = json!({"channel": "shop", "limit": "cap", "revision": 3});
        let kit = json!({"sku": "A", "quantity": 2, "components": [{"sku": "B", "quantity": 4}]});
        let parts = [
            (
                "untracked",
                json!([{"line": 0, "sku": "A", "quantity": 1, "each": [0, 0], "shipped": 0, "cancelled": 0}]),
            ),
            ("unfilled", json!([line])),
            ("rejections", json!([{"shipment": 1, "warehouse": "east", "lines": [line]}])),
            ("quotas", json!([{"id": ID, "sku": "A", "limit": 2, "lines": [0]}])),
            ("draws", json!([{"warehouse": "east", "sku": "A", "shard": 3}])),
            ("promised_by", json!("2027-01-05")),
            ("keep_promise", json!(true)),
            ("left_late", json!(true)),
            ("replaces", json!(ID)),
            ("paused", json!(true)),
            ("wait_until", json!("2027-02-01")),
            (
                "waits",
                json!([{"shipment": 1, "source": "PO-1", "expected_on": "2027-01-20", "is_lost": true, "on_shelf": [line]}]),
            ),
            ("channel", json!("shop")),
            ("allotments", json!([{"warehouse": "east", "sku": "A", "allocation": cap, "units": 2}])),
            ("order", json!({"destination": {"country": "US"}, "lines": [kit]})),
            ("pause_reason", json!("fraud check")),
            (
                "order",
                json!({"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": 2, "pickup": "soho"}]}),
            ),
            ("pickups", json!([{"shipment": 1, "ready_by": "2027-01-02T00:00:00Z", "is_reported": true}])),
            ("consignments", json!([{"shipment": 1, "carrier": "post", "weighing": weighing}])),
            ("acceptances", json!([{"shipment": 1, "at": "2027-01-02T00:00:00Z"}])),
            ("withdrawals", json!([{"shipment": 1, "warehouse": "east"}])),
            ("returns", json!([{"shipment": 1, "at": "2027-01-02T00:00:00Z", "reason": "too small", "lines": [line]}])),
        ];
        let plain = packed(&home(&[]));
        for some in parts.chunks(1).chain([&parts[..], &[]]) {
            let bytes = packed(&home(some));
            assert_eq!(unpack(&bytes), Ok(home(some)));
            assert!(bytes.starts_with(&plain));
        }
    }

    #[test]
    fn a_later_part_raises_the_version_only_of_the_records_that_have_it() {
        let later = Tag { number: 99, since: NEWEST_VERSION + 1 };
        let mut parts = PartWriter { out: &mut Vec::new(), version: BASE_VERSION };
        parts.put(later, &0_u32);
        assert_eq!(parts.version, BASE_VERSION);
        parts.put(later, &1_u32);
        parts.put(LEGS, &1_u32);
        assert_eq!(parts.version, later.since);
    }

    #[test]
    fn a_newer_record_is_told_from_a_damaged_one() {
        let plain = packed(&home(&[]));
        assert_eq!(unpack(&[&[NEWEST_VERSION + 1], &plain[1..], &[99, 0]].concat()), Err(Error::Newer(3)));
        assert_eq!(unpack(&[&plain[..], &[99, 0]].concat()), Err(corrupt("a record has the unknown part 99")));
        assert_eq!(unpack(b"rubbish"), Err(corrupt("a record that begins with 114")));
    }
}
