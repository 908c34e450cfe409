//! Counters' keys, levels and times, in the forms that `lua/include/moves.lua` reads and writes.

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_model::{Counter, Levels, WarehouseId};

use crate::{Error, error::corrupt};

/// The size of packed [`Levels`].
pub const LEVELS_BYTES: usize = 41;

pub fn time(microseconds: i64) -> Result<Timestamp, Error> {
    Timestamp::from_microsecond(microseconds).map_err(corrupt)
}

/// Zero stands for none, so any time up to 1970 is sent as its first microsecond.
pub fn microseconds(time: Option<Timestamp>) -> i64 {
    time.map_or(0, |time| time.as_microsecond().max(1))
}

pub(crate) fn optional_time(bytes: &mut &[u8]) -> Result<Option<Timestamp>, Error> {
    Some(bytes.try_get_int(7)?).filter(|at| *at != 0).map(time).transpose()
}

pub fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..length).ok_or_else(|| corrupt("a value ends too soon"))
}

/// One of a few things, by its place among them.
pub fn variant<T: Copy, const N: usize>(bytes: &mut &[u8], variants: [T; N]) -> Result<T, Error> {
    let index = bytes.try_get_u8()?;
    variants.get(usize::from(index)).copied().ok_or_else(|| corrupt(format_args!("unknown code {index}")))
}

/// A warehouse id has no colon, so the rest is the SKU whatever it holds.
pub fn counter_key(counter: &Counter) -> String {
    match counter {
        Counter::Cell(warehouse, sku) => ["c:", warehouse.as_str(), ":", sku.as_str()].concat(),
        Counter::Capacity(warehouse, day) => format!("d:{warehouse}:{day}"),
        Counter::Purchases(id) => format!("p::{id}"),
        Counter::Shard(warehouse, sku, shard, part) => format!("{part}.{shard}:{warehouse}:{sku}"),
    }
}

pub fn counter(key: &[u8]) -> Result<Counter, Error> {
    let parse = || {
        let (kind, rest) = str::from_utf8(key).ok()?.split_once(':')?;
        let (warehouse, name) = rest.split_once(':')?;
        match kind {
            "c" => Some(Counter::Cell(WarehouseId::of_counter(warehouse).ok()?, name.parse().ok()?)),
            "d" => Some(Counter::Capacity(warehouse.parse().ok()?, name.parse().ok()?)),
            "p" => Some(Counter::Purchases(name.parse().ok()?)),
            _ => {
                let (part, shard) = kind.split_once('.')?;
                Some(Counter::Shard(
                    warehouse.parse().ok()?,
                    name.parse().ok()?,
                    shard.parse().ok()?,
                    part.parse().ok()?,
                ))
            }
        }
    };
    parse().ok_or_else(|| corrupt(format_args!("{:?} names no counter", String::from_utf8_lossy(key))))
}

pub fn put_levels(out: &mut Vec<u8>, levels: &Levels) {
    out.reserve(LEVELS_BYTES);
    for units in [levels.on_hand, levels.held, levels.committed, levels.safety_stock, levels.unit_cost] {
        out.put_u32(units);
    }
    out.put_uint(levels.version, 6);
    out.put_int(levels.flow, 6);
    out.put_u16(levels.backdated);
    out.put_int(microseconds(levels.counted_at), 7);
}

pub fn levels(bytes: &mut &[u8]) -> Result<Levels, Error> {
    Ok(Levels {
        on_hand: bytes.try_get_u32()?,
        held: bytes.try_get_u32()?,
        committed: bytes.try_get_u32()?,
        safety_stock: bytes.try_get_u32()?,
        unit_cost: bytes.try_get_u32()?,
        version: bytes.try_get_uint(6)?,
        flow: bytes.try_get_int(6)?,
        backdated: bytes.try_get_u16()?,
        counted_at: optional_time(bytes)?,
    })
}
