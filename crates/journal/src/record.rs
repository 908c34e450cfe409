//! A home or a leg as Redis keeps it: a version, its kind, the fields that every such record has, and then its
//! *optional parts*. Each part is a tag and a value, and one that is empty is left out.
//!
//! So a release can add a field without a new format for Redis. It adds a part, whose tag has the next version, and a
//! record's version is the highest among its parts. An older node reads every record that lacks the part, and stops
//! serving if it meets one that has it.

use bytes::Buf;
use stockroute_model::{Home, Leg, Record};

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

const UNTRACKED: Tag = Tag { number: 1, since: 2 };
const UNFILLED: Tag = Tag { number: 2, since: 2 };
const REJECTIONS: Tag = Tag { number: 3, since: 2 };
const QUOTAS: Tag = Tag { number: 4, since: 2 };
const DRAWS: Tag = Tag { number: 5, since: 2 };
const LEGS: Tag = Tag { number: 6, since: 2 };
const TAGS: [Tag; 6] = [UNTRACKED, UNFILLED, REJECTIONS, QUOTAS, DRAWS, LEGS];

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
        parts.put(UNTRACKED, &reservation.untracked);
        parts.put(UNFILLED, &reservation.unfilled);
        parts.put(REJECTIONS, &reservation.rejections);
        parts.put(QUOTAS, &reservation.quotas);
        parts.put(DRAWS, &reservation.draws);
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
        // It has each of these, empty or not, and no tags.
        let of_reservation = home.reservation.is_some().then_some([UNTRACKED, UNFILLED, REJECTIONS, QUOTAS, DRAWS]);
        for tag in of_reservation.into_iter().flatten().chain([LEGS]) {
            take_part(tag, bytes, &mut home)?;
        }
    } else {
        while let Ok(number) = bytes.try_get_u8() {
            let tag = TAGS.into_iter().find(|tag| tag.number == number);
            take_part(tag.ok_or_else(|| unknown_part(number))?, bytes, &mut home)?;
        }
    }
    Ok(home)
}

fn take_part(tag: Tag, bytes: &mut &[u8], home: &mut Home) -> Result<(), Error> {
    match (tag, &mut home.reservation) {
        (UNTRACKED, Some(reservation)) => reservation.untracked = Packed::take(bytes)?,
        (UNFILLED, Some(reservation)) => reservation.unfilled = Packed::take(bytes)?,
        (REJECTIONS, Some(reservation)) => reservation.rejections = Packed::take(bytes)?,
        (QUOTAS, Some(reservation)) => reservation.quotas = Packed::take(bytes)?,
        (DRAWS, Some(reservation)) => reservation.draws = Packed::take(bytes)?,
        (LEGS, _) => home.legs = Packed::take(bytes)?,
        _ => return Err(unknown_part(tag.number)),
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
        let parts = [
            (
                "untracked",
                json!([{"line": 0, "sku": "A", "quantity": 1, "each": [0, 0], "shipped": 0, "cancelled": 0}]),
            ),
            ("unfilled", json!([line])),
            ("rejections", json!([{"shipment": 1, "warehouse": "east", "lines": [line]}])),
            ("quotas", json!([{"id": ID, "sku": "A", "limit": 2, "lines": [0]}])),
            ("draws", json!([{"warehouse": "east", "sku": "A", "shard": 3}])),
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
        assert!(TAGS.iter().all(|tag| tag.since <= NEWEST_VERSION));
    }

    #[test]
    fn a_newer_record_is_told_from_a_damaged_one() {
        let plain = packed(&home(&[]));
        assert_eq!(unpack(&[&[NEWEST_VERSION + 1], &plain[1..], &[99, 0]].concat()), Err(Error::Newer(3)));
        assert_eq!(unpack(&[&plain[..], &[99, 0]].concat()), Err(corrupt("a record has the unknown part 99")));
        assert_eq!(unpack(b"rubbish"), Err(corrupt("a record that begins with 114")));
    }
}
