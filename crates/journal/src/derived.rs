//! The body of an entry in format 2, from which the movements are worked out.
//!
//! It begins with the length of its counters' keys, those keys with a line feed between them, and each counter's state
//! before the entry. Each change is then three lengths (memo, record, moves), its memo, its moves and its record.

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_model::{Action, Cause, Counter, Levels, Marker, Movement};

use crate::{
    CounterState, Debts, Error, Packed, codec,
    error::corrupt,
    guards,
    moves::{self, MOVE_BYTES},
};

const LENGTHS_BYTES: usize = 12;

/// An entry's counters, as far as its moves have been replayed.
pub struct Body {
    counters: Vec<(Counter, CounterState)>,
    /// The debts that a move has changed, as that move left them.
    pub(crate) debts: Vec<(Counter, Debts)>,
    time: Timestamp,
}

/// Packs a change, all but its record.
pub struct ChangeWriter(Vec<u8>);

impl Body {
    /// From the counters in the order of their slots, and their packed states before the entry.
    pub fn new(counters: impl Iterator<Item = Counter>, mut levels: &[u8], time: Timestamp) -> Result<Self, Error> {
        let counters = counters.map(|counter| Ok((counter, CounterState::take(&mut levels)?)));
        Ok(Self { counters: counters.collect::<Result<_, Error>>()?, debts: Vec::new(), time })
    }

    /// The bytes that `lua/apply.lua` makes of the same parts.
    pub fn pack(keys: &[String], levels: &[u8], changes: &[&[u8]]) -> Vec<u8> {
        let keys = keys.join("\n");
        let length = (keys.len() as u32).to_be_bytes();
        [&[&length, keys.as_bytes(), levels], changes].concat().concat()
    }

    /// The movements of one change that [`ChangeWriter`] packed.
    pub fn replay_change(&mut self, change: &ChangeWriter) -> Result<Vec<Movement>, Error> {
        self.replay(change.moves())
    }

    /// The levels that the moves so far have left, of the counters that exist. A cell that does not has version 0.
    pub fn into_levels(self) -> Vec<(Counter, Levels)> {
        let all = self.counters.into_iter().map(|(counter, state)| (counter, state.levels));
        all.filter(|(counter, levels)| levels.version > 0 || matches!(counter, Counter::Cell(..))).collect()
    }

    /// Reads the counters, and gives the changes that follow them.
    pub(crate) fn open(mut bytes: &[u8], time: Timestamp) -> Result<(Self, &[u8]), Error> {
        let length = bytes.try_get_u32()?;
        let keys = codec::take(&mut bytes, length as usize)?.split(|byte| *byte == b'\n').filter(|_| length > 0);
        let counters = keys.map(|key| Ok((codec::counter(key)?, CounterState::take(&mut bytes)?)));
        Ok((Self { counters: counters.collect::<Result<_, Error>>()?, debts: Vec::new(), time }, bytes))
    }

    pub(crate) fn replay(&mut self, mut packed: &[u8]) -> Result<Vec<Movement>, Error> {
        let (mut movements, mut carry) = (Vec::with_capacity(packed.len() / MOVE_BYTES), guards::Carry::default());
        while !packed.is_empty() {
            let (slot, action) = moves::take(&mut packed)?;
            let (counter, state) = self.counters.get_mut(slot as usize).ok_or_else(|| corrupt("a stray move"))?;
            let owing = state.debts;
            let movement = guards::apply(counter, state, &action, &mut carry, self.time)
                .map_err(|refusal| corrupt(format_args!("a move that its guard refuses as {refusal:?}")))?;
            self.debts.extend((state.debts != owing).then(|| (counter.clone(), state.debts)));
            movements.push(movement);
        }
        Ok(movements)
    }
}

impl ChangeWriter {
    /// With no cause, the change has no memo, and is not journaled.
    pub fn new(cause: Option<&Cause>, marker: Option<Marker>, record_bytes: usize, moves: usize) -> Self {
        let mut out = Vec::with_capacity(160 + moves * MOVE_BYTES);
        out.put_bytes(0, LENGTHS_BYTES);
        if let Some(cause) = cause {
            cause.put(&mut out);
            marker.put(&mut out);
        }
        let lengths = [out.len() - LENGTHS_BYTES, record_bytes, moves * MOVE_BYTES];
        out[..LENGTHS_BYTES].copy_from_slice(lengths.map(|length| (length as u32).to_be_bytes()).as_flattened());
        Self(out)
    }

    /// Call it once for each of the moves that [`Self::new`] was told of.
    pub fn put_move(&mut self, slot: u32, action: &Action) {
        moves::put(&mut self.0, slot, action);
    }

    /// Takes the moves out, so that they can be put again with other slots.
    pub fn clear_moves(&mut self) {
        self.0.truncate(LENGTHS_BYTES + self.memo_bytes());
    }

    pub fn is_journaled(&self) -> bool {
        self.memo_bytes() > 0
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn moves(&self) -> &[u8] {
        &self.0[LENGTHS_BYTES + self.memo_bytes()..]
    }

    fn memo_bytes(&self) -> usize {
        self.0.as_slice().get_u32() as usize
    }
}
