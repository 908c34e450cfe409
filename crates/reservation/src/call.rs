//! One call of `lua/apply.lua`: a batch of writes as its arguments, and what its reply says of each.

use std::hash::Hash;

use bytes::{Buf, BufMut};
use foldhash::{HashMap, HashMapExt};
use redis::{RedisWrite, ToRedisArgs, Value};
use stockroute_journal::{Body, PackedEntry, Sums, codec};
use stockroute_model::{Counter, Levels, OperationId};

use crate::{
    Error, Fault, Outcome, RecordKey, Status, hex, journal,
    write::{Encoded, HEADER_BYTES, StoredMarker},
};

pub(crate) struct ApplyCall {
    writes: Vec<Encoded>,
    headers: Vec<u8>,
    sums: Sums,
    markers: Keys<OperationId>,
    records: Keys<RecordKey>,
    counters: Keys<Counter>,
    counter_keys: Vec<String>,
}

pub(crate) struct Reply {
    /// For each write in turn.
    pub(crate) outcomes: Vec<Result<Outcome, Error>>,
    /// What other nodes wrote before the call.
    pub(crate) earlier: Vec<PackedEntry>,
    /// The entry that the call made, and the levels that it left.
    pub(crate) own: Option<(PackedEntry, Vec<(Counter, Levels)>)>,
}

/// The keys of one kind that a batch names, each once.
struct Keys<K> {
    in_order: Vec<K>,
    slots: HashMap<K, u32>,
}

impl ApplyCall {
    pub(crate) fn of(mut writes: Vec<Encoded>) -> Self {
        let mut call = Self {
            writes: Vec::new(),
            headers: Vec::with_capacity(writes.len() * HEADER_BYTES),
            sums: Sums::default(),
            markers: Keys::with_room_for(writes.len()),
            records: Keys::with_room_for(writes.len()),
            counters: Keys::with_room_for(writes.iter().map(|write| write.moves.len()).sum()),
            counter_keys: Vec::new(),
        };
        for write in &mut writes {
            // Lua counts from 1, which leaves 0 for a write with no record or no marker.
            let record = write.record_key.map_or(0, |key| call.records.slot(&key) + 1);
            let marker = write.operation.map_or(0, |id| call.markers.slot(&id) + 1);
            write.put_header(&mut call.headers, record as u16, marker as u16);
            for one in &write.moves {
                let slot = call.counters.slot(&one.counter);
                write.change.put_move(slot, &one.action);
                call.sums.add(slot, &one.action);
            }
        }
        Self { counter_keys: call.counters.in_order.iter().map(codec::counter_key).collect(), writes, ..call }
    }

    /// `reply` is what follows the status.
    pub(crate) fn read_reply(self, status: &Status, reply: Vec<Value>) -> Result<Reply, Error> {
        type Setback = (usize, String, Vec<u8>);
        let (link_before, before, earlier, setbacks): (String, Vec<u8>, Value, Vec<Setback>) =
            redis::from_redis_value(Value::Array(reply))?;
        let mut setbacks = setbacks.into_iter().peekable();
        let mut body = Body::new(self.counters.in_order.iter().cloned(), &before, status.now)?;
        let (mut outcomes, mut changes) = (Vec::with_capacity(self.writes.len()), Vec::new());
        for (index, write) in self.writes.iter().enumerate() {
            if let Some((_, name, data)) = setbacks.next_if(|(at, ..)| *at == index) {
                outcomes.push(self.setback(&name, &data, status));
                continue;
            }
            let movements = body.replay_change(&write.change)?;
            outcomes.push(Ok(Outcome::Applied { position: status.head, movements }));
            if write.change.is_journaled() {
                changes.extend([write.change.bytes(), &write.record]);
            }
        }
        let own = (!changes.is_empty()).then(|| PackedEntry {
            format: stockroute_journal::FORMAT,
            position: status.head,
            previous_link: hex::decode(&link_before).unwrap_or_default(),
            time: status.now.as_microsecond(),
            body: Body::pack(&self.counter_keys, &before, &changes).into(),
        });
        // The writes were made, so an unreadable entry of another node must not fail them. It is reported when the
        // copy reads it from the journal.
        let earlier = journal::entries(earlier).unwrap_or_default();
        Ok(Reply { outcomes, earlier, own: own.map(|entry| (entry, body.into_levels())) })
    }

    /// The writes, for another call.
    pub(crate) fn into_writes(self) -> impl Iterator<Item = Encoded> {
        self.writes.into_iter().map(|mut write| {
            write.change.clear_moves();
            write
        })
    }

    fn setback(&self, name: &str, data: &[u8], status: &Status) -> Result<Outcome, Error> {
        match name {
            "repeated" => Ok(Outcome::Applied { position: status.head, movements: Vec::new() }),
            "replayed" => Ok(Outcome::Replayed(StoredMarker::decode(data)?.remembered(status))),
            "refused" => Ok(Outcome::Refused(self.faults(data)?)),
            "in_progress" => Ok(Outcome::InProgress),
            "conflict" => Ok(Outcome::Conflict),
            "outside_window" => Ok(Outcome::OutsideWindow),
            "backlog_full" => Err(Error::BacklogFull),
            "closed" => Err(Error::Closed),
            _ => Err(Error::Unknown(format!("the outcome {name:?}"))),
        }
    }

    fn faults(&self, mut bytes: &[u8]) -> Result<Vec<(Counter, Fault, Levels)>, Error> {
        let kinds = [Fault::Short, Fault::Overfull, Fault::CountConflict, Fault::BlindCount, Fault::StaleFlow];
        let mut faults = Vec::new();
        while !bytes.is_empty() {
            let counter = self.counters.in_order.get(bytes.try_get_u32()? as usize).ok_or_else(Error::cut_short)?;
            faults.push((counter.clone(), codec::variant(&mut bytes, kinds)?, codec::levels(&mut bytes)?));
        }
        Ok(faults)
    }
}

/// The script's arguments from the number of keys on.
impl ToRedisArgs for ApplyCall {
    fn write_redis_args<W: ?Sized + RedisWrite>(&self, out: &mut W) {
        let mut counts = Vec::new();
        counts.put_u16(self.markers.in_order.len() as u16);
        counts.put_u16(self.records.in_order.len() as u16);
        counts.put_u32(self.counter_keys.len() as u32);
        [&counts, &self.headers, &self.sums.pack()].into_iter().for_each(|argument| out.write_arg(argument));
        self.markers.in_order.iter().for_each(|id| out.write_arg(id.0.as_bytes()));
        self.records.in_order.iter().for_each(|key| out.write_arg(&key.encode()));
        self.counter_keys.iter().for_each(|key| out.write_arg(key.as_bytes()));
        for write in &self.writes {
            out.write_arg(write.change.bytes());
            out.write_arg(&write.record);
        }
    }
}

impl<K: Clone + Eq + Hash> Keys<K> {
    fn with_room_for(keys: usize) -> Self {
        Self { in_order: Vec::with_capacity(keys), slots: HashMap::with_capacity(keys) }
    }

    /// Its place among the keys, from 0.
    fn slot(&mut self, key: &K) -> u32 {
        *self.slots.entry(key.clone()).or_insert_with(|| {
            self.in_order.push(key.clone());
            self.in_order.len() as u32 - 1
        })
    }
}
