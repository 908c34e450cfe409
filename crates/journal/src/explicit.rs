//! The body of an entry in format 1. Each change is three lengths, then its memo, its record and its movements.

use bytes::{Buf, BufMut};
use stockroute_model::{Delta, Effect, Movement, current::Change};

use crate::{Error, Packed, codec};

const EFFECTS: [Effect; 3] = [Effect::Applied, Effect::Unchanged, Effect::Skipped];

pub(crate) fn pack(changes: &[Change]) -> Vec<u8> {
    let mut out = Vec::new();
    for change in changes {
        let [mut memo, mut record, mut movements] = [const { Vec::new() }; 3];
        change.cause.put(&mut memo);
        change.marker.put(&mut memo);
        change.record.iter().for_each(|kept| crate::record::pack(kept, &mut record));
        change.movements.iter().for_each(|movement| put(&mut movements, movement));
        let parts = [memo, record, movements];
        parts.iter().for_each(|part| out.put_u32(part.len() as u32));
        out.extend(parts.concat());
    }
    out
}

pub(crate) fn movements(mut bytes: &[u8]) -> Result<Vec<Movement>, Error> {
    let (bytes, mut movements) = (&mut bytes, Vec::new());
    while !bytes.is_empty() {
        let key_length = bytes.try_get_u16()?;
        movements.push(Movement {
            counter: codec::counter(codec::take(bytes, key_length.into())?)?,
            effect: codec::variant(bytes, EFFECTS)?,
            by: Delta { on_hand: bytes.try_get_i64()?, held: bytes.try_get_i64()?, committed: bytes.try_get_i64()? },
            flow: bytes.try_get_i64()?,
            occurred_at: codec::time(bytes.try_get_int(7)?)?,
            after: codec::levels(bytes)?,
        });
    }
    Ok(movements)
}

fn put(out: &mut Vec<u8>, Movement { counter, effect, by, flow, occurred_at, after }: &Movement) {
    let key = codec::counter_key(counter);
    out.put_u16(key.len() as u16);
    out.put_slice(key.as_bytes());
    out.put_u8(EFFECTS.iter().position(|known| known == effect).unwrap_or_default() as u8);
    [by.on_hand, by.held, by.committed, *flow].into_iter().for_each(|figure| out.put_i64(figure));
    out.put_int(occurred_at.as_microsecond(), 7);
    codec::put_levels(out, after);
}
