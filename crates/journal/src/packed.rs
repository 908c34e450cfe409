//! Records and memos as Redis keeps them: each field in turn, in `postcard`'s encoding and with no names.
//!
//! That is a quarter of the size of their JSON. The lists of fields below are the format, so they never change: a new
//! field is stored as one of a record's optional parts, which `record.rs` lists.
//!
//! `serde`'s derives cannot do this work. The types leave empty fields out of their JSON, which `postcard` could not read
//! back, and a second set of types would be longer than these lists.

use std::collections::BTreeMap;

use jiff::{Timestamp, civil::Date};
use stockroute_geography::{Address, Country, Place, Precision};
use stockroute_model::{
    Attempt, Bucket, CardId, CardZone, CarrierId, Cause, ChannelId, Component, Counter, Delta, Draw, EventKind, Label,
    Leg, Marker, OperationId, PlannedLine, Prepared, Quantity, Quota, Rejection, ReservationId, SellerScope, Service,
    Share, Shift, Shipment, ShipmentLine, Sku, Status, Strategy, UnitPrice, WarehouseId, WeightUnit,
    current::{
        Acceptance, Allotment, CardPrice, Consignment, Home, Order, OrderLine, Pickup, Reservation, Return, Wait,
        Weighing, Withdrawal,
    },
    supply::{Source, StockState},
};

use crate::{Error, error::corrupt};

pub trait Packed: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(bytes: &mut &[u8]) -> Result<Self, Error>;
}

/// For types whose `serde` form leaves no field out, which `postcard` could not tell.
macro_rules! as_serialized {
    ($($type:ty),+ $(,)?) => {
        $(impl Packed for $type {
            fn put(&self, out: &mut Vec<u8>) {
                // Writing to a vector cannot fail.
                let _ = postcard::to_io(self, out);
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                let value;
                (value, *bytes) = postcard::take_from_bytes(bytes).map_err(corrupt)?;
                Ok(value)
            }
        })+
    };
}

/// The fields after `..` are not stored here, and are read as empty.
macro_rules! by_fields {
    ($($type:ident { $($field:ident),+ $(,)? $(.. $($part:ident),+)? })+) => {
        $(impl Packed for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                Ok(Self { $($field: Packed::take(bytes)?,)+ $($($part: Default::default(),)+)? })
            }
        })+
    };
}

/// As `by_fields`, for a type that other crates can make only with `new`, which takes its first fields.
macro_rules! by_new {
    ($($type:ident($($first:ident),+) { $($field:ident),+ })+) => {
        $(impl Packed for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$first.put(out);)+
                $(self.$field.put(out);)+
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                $(let $first = Packed::take(bytes)?;)+
                let mut value = Self::new($($first),+);
                $(value.$field = Packed::take(bytes)?;)+
                Ok(value)
            }
        })+
    };
}

macro_rules! converted {
    ($($type:ty as $stored:ty: $to:expr, $from:expr;)+) => {
        $(impl Packed for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let to: fn(&Self) -> $stored = $to;
                to(self).put(out);
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                let from: fn($stored) -> Result<Self, _> = $from;
                from(Packed::take(bytes)?).map_err(corrupt)
            }
        })+
    };
}

as_serialized!(bool, u16, u32, u64, usize, i64, f64, (i64, i32), (i16, i8, i8), String, BTreeMap<u16, Attempt>);
as_serialized!(Attempt, Bucket, OperationId, ReservationId, Label, Service, Sku, WarehouseId, Country, UnitPrice);
as_serialized!(EventKind, Precision, SellerScope, Status, Strategy, Draw, Quota, (Counter, Delta), (Counter, Shift));
as_serialized!(Source, StockState, CardId, CardZone, CarrierId, WeightUnit, (usize, WarehouseId));
as_serialized!(ChannelId, Allotment, (Sku, i64));

converted! {
    Timestamp as (i64, i32): |time| (time.as_second(), time.subsec_nanosecond()), |(second, nanos)| Self::new(second, nanos);
    Date as (i16, i8, i8): |day| (day.year(), day.month(), day.day()), |(year, month, day)| Self::new(year, month, day);
    Quantity as i64: |quantity| quantity.get().into(), Self::try_from;
    Component as (Sku, i64): |part| (part.sku.clone(), part.quantity.get().into()),
        |(sku, units)| Quantity::try_from(units).map(|units| Self::new(sku, units));
}

by_new! {
    Order(destination, lines) {
        service, strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial, provisional
    }
    OrderLine(sku, quantity) { seller, split, warehouse }
}

by_fields! {
    Home { id, reservation, .. legs }
    Reservation {
        id, status, version, reference, customer, created_at, expires_at, order, destination, optimal, lower_bound,
        shipments, shipments_made, .. untracked, unfilled, rejections, quotas, draws, promised_by, keep_promise,
        left_late, replaces, paused, pause_reason, acceptances, withdrawals, returns, wait_until, waits, consignments,
        pickups, channel, allotments
    }
    Address { country, postal_code, subdivision, lat, lon }
    Place { country, postal_code, subdivision, lat, lon, precision }
    Shipment {
        number, warehouse, service, distance_km, cost, shipping_cost, transit_days, ships_on, delivers_by, capacity,
        tracking, lines,
    }
    ShipmentLine { line, sku, quantity, each, shipped, cancelled, returned }
    PlannedLine { line, sku, quantity, each }
    Rejection { shipment, warehouse, reason, lines }
    Acceptance { shipment, at }
    Withdrawal { shipment, warehouse }
    Return { shipment, at, restocked_in, state, reason, lines }
    Wait { shipment, source, expected_on, is_lost, on_shelf }
    Consignment { shipment, carrier, weighing }
    Weighing { price, unit, hundredths, parcels }
    CardPrice { card, zone, amount }
    Pickup { shipment, ready_by, ready_at, collect_by, is_reported }
    Leg { id, share, prepared }
    Share { attempt, claims, expires_at }
    Prepared { next, event, actor, deadline, shifts }
    Cause { actor, reason, note, event }
    Marker { operation, fingerprint, expires_at, bucket, reservation }
}

impl<T: Packed> Packed for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        bool::take(bytes)?.then(|| T::take(bytes)).transpose()
    }
}

impl<T: Packed> Packed for (usize, Vec<T>) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        Ok((Packed::take(bytes)?, Packed::take(bytes)?))
    }
}

impl<T: Packed> Packed for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        (0..usize::take(bytes)?).map(|_| T::take(bytes)).collect()
    }
}
