//! Counters, moves and movements in the packed forms that `lua/include/moves.lua` reads and writes.

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_model::{Action, Counter, Delta, Effect, Guard, Levels, Money, Move, Movement, Units};

use crate::{Error, Fault};

pub(crate) fn to_hex(bits: i64) -> String {
    format!("{bits:016x}")
}

pub(crate) fn from_hex(text: &str) -> Option<i64> {
    u64::from_str_radix(text, 16).ok().map(u64::cast_signed)
}

pub(crate) fn time(microseconds: i64) -> Result<Timestamp, Error> {
    Timestamp::from_microsecond(microseconds).map_err(|error| Error::Corrupt(error.to_string()))
}

/// Zero stands for none, so any time up to 1970 is sent as its first microsecond.
pub(crate) fn microseconds(time: Option<Timestamp>) -> i64 {
    time.map_or(0, |time| time.as_microsecond().max(1))
}

pub(crate) fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..length).ok_or_else(|| Error::Corrupt("a value ends too soon".into()))
}

/// A warehouse id has no colon, so the rest is the SKU whatever it holds.
pub(crate) fn counter_key(counter: &Counter) -> String {
    match counter {
        Counter::Cell(warehouse, sku) => ["c:", warehouse.as_str(), ":", sku.as_str()].concat(),
        Counter::Capacity(warehouse, day) => format!("d:{warehouse}:{day}"),
        Counter::Purchases(id) => format!("p::{id}"),
        Counter::Shard(warehouse, sku, shard, part) => format!("{part}.{shard}:{warehouse}:{sku}"),
    }
}

pub(crate) fn counter(key: &[u8]) -> Result<Counter, Error> {
    let parse = || {
        let (kind, rest) = str::from_utf8(key).ok()?.split_once(':')?;
        let (warehouse, name) = rest.split_once(':')?;
        match kind {
            "c" => Some(Counter::Cell(warehouse.parse().ok()?, name.parse().ok()?)),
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
    parse().ok_or_else(|| Error::Corrupt(format!("{:?} names no counter", String::from_utf8_lossy(key))))
}

pub(crate) fn put_levels(levels: &Levels) -> Vec<u8> {
    let mut out = Vec::with_capacity(41);
    for units in [levels.on_hand, levels.held, levels.committed, levels.safety_stock, levels.unit_cost] {
        out.put_u32(units);
    }
    out.put_uint(levels.version, 6);
    out.put_int(levels.flow, 6);
    out.put_u16(levels.backdated);
    out.put_int(microseconds(levels.counted_at), 7);
    out
}

pub(crate) fn levels(bytes: &mut &[u8]) -> Result<Levels, Error> {
    Ok(Levels {
        on_hand: bytes.try_get_u32()?,
        held: bytes.try_get_u32()?,
        committed: bytes.try_get_u32()?,
        safety_stock: bytes.try_get_u32()?,
        unit_cost: bytes.try_get_u32()?,
        version: bytes.try_get_uint(6)?,
        flow: bytes.try_get_int(6)?,
        backdated: bytes.try_get_u16()?,
        counted_at: Some(bytes.try_get_int(7)?).filter(|at| *at != 0).map(time).transpose()?,
    })
}

pub(crate) fn put_moves(moves: &[Move]) -> Vec<u8> {
    const NOT_GIVEN: i64 = -1;
    let given = |figure: Option<u32>| figure.map_or(NOT_GIVEN, i64::from);
    let mut out = Vec::with_capacity(moves.len() * 72);
    for Move { counter, action } in moves {
        let (action, guard, arguments) = match action {
            Action::Shift(shift) => {
                let (guard, limit) = match shift.guard {
                    Guard::None => (0, 0),
                    Guard::Stock | Guard::Takeover => (1, 0),
                    Guard::Credit(units) => (1, units.into()),
                    Guard::Unpromised => (2, 0),
                    Guard::Forced => (3, 0),
                    Guard::Limit(limit) => (4, limit.into()),
                    Guard::Flow(flow) => (5, flow),
                };
                let Delta { on_hand, held, committed } = shift.by;
                (0, guard, [on_hand, held, committed, limit, microseconds(shift.occurred_at)])
            }
            Action::Count(count) => {
                let (flow, backdated) = count.as_of.map_or((0, 0), |as_of| (as_of.flow, as_of.backdated.into()));
                let expected = given(count.expected_on_hand.map(Units::get));
                let counted_at = microseconds(count.as_of.map(|as_of| as_of.time));
                (1, 0, [count.on_hand.get().into(), expected, flow, backdated, counted_at])
            }
            Action::Configure { safety_stock, unit_cost } => {
                (2, 0, [given(safety_stock.map(Units::get)), given(unit_cost.map(Money::get)), 0, 0, 0])
            }
            Action::Drain => (3, 0, [0; 5]),
        };
        let key = counter_key(counter);
        out.put_u16(key.len() as u16);
        out.put_slice(key.as_bytes());
        out.put_slice(&[action, guard]);
        arguments.into_iter().for_each(|argument| out.put_f64(argument as f64));
    }
    out
}

pub(crate) fn movements(bytes: &[u8]) -> Result<Vec<Movement>, Error> {
    each_counter(bytes, |counter, bytes| {
        Ok(Movement {
            counter,
            effect: variant(bytes, [Effect::Applied, Effect::Unchanged, Effect::Skipped])?,
            by: Delta { on_hand: bytes.try_get_i64()?, held: bytes.try_get_i64()?, committed: bytes.try_get_i64()? },
            flow: bytes.try_get_i64()?,
            occurred_at: time(bytes.try_get_int(7)?)?,
            after: levels(bytes)?,
        })
    })
}

pub(crate) fn faults(bytes: &[u8]) -> Result<Vec<(Counter, Fault, Levels)>, Error> {
    let kinds = [Fault::Short, Fault::Overfull, Fault::CountConflict, Fault::BlindCount, Fault::StaleFlow];
    each_counter(bytes, |counter, bytes| Ok((counter, variant(bytes, kinds)?, levels(bytes)?)))
}

fn each_counter<T>(mut bytes: &[u8], rest: impl Fn(Counter, &mut &[u8]) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    while !bytes.is_empty() {
        let length = bytes.try_get_u16()?;
        items.push(rest(counter(take(&mut bytes, length.into())?)?, &mut bytes)?);
    }
    Ok(items)
}

fn variant<T: Copy, const N: usize>(bytes: &mut &[u8], variants: [T; N]) -> Result<T, Error> {
    let index = bytes.try_get_u8()?;
    variants.get(usize::from(index)).copied().ok_or_else(|| Error::Corrupt(format!("unknown code {index}")))
}
