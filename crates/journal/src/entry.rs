//! One entry of a journal, with its changes still packed.

use bytes::{Buf, Bytes};
use stockroute_model::{
    Counter, Levels, Movement, Position,
    current::{Change, Entry},
};

use crate::{Debts, Error, Packed, codec, derived::Body, error::corrupt, explicit};

/// The newest format of an entry, in which the script writes. In format 1 an entry lists its movements; in format 2 it
/// has the moves and the levels before them.
pub const FORMAT: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackedEntry {
    pub format: u32,
    pub position: Position,
    pub previous_link: i64,
    /// In microseconds, by Redis's clock.
    pub time: i64,
    pub body: Bytes,
}

/// A change's three parts. What `moves` holds depends on the format.
pub(crate) struct PackedChange<'a> {
    pub(crate) memo: &'a [u8],
    pub(crate) record: &'a [u8],
    pub(crate) moves: &'a [u8],
}

impl PackedEntry {
    /// An entry that no script made. Its movements follow from no moves, so it is in format 1.
    pub fn listing(entry: &Entry) -> Self {
        let Entry { position, previous_link, time, ref changes } = *entry;
        Self { format: 1, position, previous_link, time: time.as_microsecond(), body: explicit::pack(changes).into() }
    }

    /// The place that this entry follows.
    pub fn previous(&self) -> Position {
        Position { number: self.position.number.saturating_sub(1), link: self.previous_link }
    }

    pub fn unpack(&self) -> Result<Entry, Error> {
        self.unpack_with_debts().map(|(entry, _)| entry)
    }

    /// Also gives the debts that the entry changed, in order.
    pub fn unpack_with_debts(&self) -> Result<(Entry, Vec<(Counter, Debts)>), Error> {
        let (time, mut changes) = (codec::time(self.time)?, Vec::new());
        let debts = self.each_change(|PackedChange { mut memo, record, .. }, movements| {
            let (cause, marker) = (Packed::take(&mut memo)?, Packed::take(&mut memo)?);
            let record = (!record.is_empty()).then(|| crate::record::unpack(record)).transpose()?;
            changes.push(Change { marker, cause, record, movements });
            Ok(())
        })?;
        Ok((Entry { position: self.position, previous_link: self.previous_link, time, changes }, debts))
    }

    /// The levels that each movement left, in order.
    pub fn levels(&self) -> Result<Vec<(Counter, Levels)>, Error> {
        let mut levels = Vec::new();
        self.each_change(|_, movements| {
            levels.extend(movements.into_iter().map(|movement| (movement.counter, movement.after)));
            Ok(())
        })?;
        Ok(levels)
    }

    /// Returns the debts that the changes made.
    fn each_change(
        &self,
        mut visit: impl FnMut(PackedChange<'_>, Vec<Movement>) -> Result<(), Error>,
    ) -> Result<Vec<(Counter, Debts)>, Error> {
        let (mut rest, mut body) = match self.format {
            1 => (&self.body[..], None),
            2 => Body::open(&self.body, codec::time(self.time)?).map(|(body, changes)| (changes, Some(body)))?,
            0 => return Err(corrupt("an entry has no format")),
            newer => return Err(Error::Newer(newer)),
        };
        while !rest.is_empty() {
            let [memo, record, moves] = [rest.try_get_u32()?, rest.try_get_u32()?, rest.try_get_u32()?];
            let mut take = |length| codec::take(&mut rest, length as usize);
            let (parts, movements);
            if let Some(body) = &mut body {
                parts = PackedChange { memo: take(memo)?, moves: take(moves)?, record: take(record)? };
                movements = body.replay(parts.moves)?;
            } else {
                parts = PackedChange { memo: take(memo)?, record: take(record)?, moves: take(moves)? };
                movements = explicit::movements(parts.moves)?;
            }
            visit(parts, movements)?;
        }
        Ok(body.map_or_else(Vec::new, |body| body.debts))
    }
}
