//! Reading a partition's journal, and noting how much of it the ledger has.

use bytes::Buf;
use stockroute_model::{Change, Entry, Epoch, Movement, Position};

use crate::{Error, FORMAT, Partition, Status, codec, packed::Packed, partition::Key, script::COMMIT};

/// Some 300 orders. The rows of a larger commit outgrow the processor's caches, and sales wait for it.
const COMMIT_BYTES: u64 = 192 << 10;
const MAX_PAGE_ENTRIES: u64 = 1_000;

/// An entry whose changes are still packed.
pub(crate) struct RawEntry {
    pub(crate) position: Position,
    pub(crate) previous_link: i64,
    time: i64,
    changes: Vec<u8>,
}

impl Partition {
    /// A page of the entries after a number, up to the head in `status`. Trimmed entries are simply missing.
    pub async fn journal(&self, after: u64, status: &Status) -> Result<Vec<Entry>, Error> {
        self.raw_journal(after, status).await?.iter().map(RawEntry::decode).collect()
    }

    /// Notes that the ledger has the journal up to here. The status shows whether this journal has that entry.
    pub async fn note_committed(&self, epoch: Epoch, position: Position) -> Result<Status, Error> {
        Ok(self.call(&COMMIT, &(codec::to_hex(epoch.0), position.number, codec::to_hex(position.link))).await?.0)
    }

    pub(crate) async fn raw_journal(&self, after: u64, status: &Status) -> Result<Vec<RawEntry>, Error> {
        if after >= status.head.number {
            return Ok(Vec::new());
        }
        let waiting = status.head.number.saturating_sub(status.committed.number);
        let page = self.page_bytes;
        let count = (page * waiting.max(1) / status.backlog_bytes.max(page / 256)).clamp(1, MAX_PAGE_ENTRIES);
        let mut range = redis::cmd("XRANGE");
        range.arg(self.key(Key::Journal)).arg(after + 1).arg(status.head.number).arg("COUNT").arg(count);

        type Name = redis::Value;
        type Fields = (Name, String, Name, u64, Name, String, Name, i64, Name, Vec<u8>);
        let entries: Vec<redis::Value> = redis::from_redis_value(self.redis.run(&range).await?)?;
        let parse = |entry| {
            let (id, mut fields): (String, Vec<redis::Value>) = redis::from_redis_value(entry)?;
            let rest = redis::Value::Array(fields.split_off(fields.len().min(2)));
            let (_, format): (Name, u32) = redis::from_redis_value(redis::Value::Array(fields))?;
            if format > FORMAT {
                return Err(Error::Newer(format));
            }
            let (_, link, _, _, _, previous, _, time, _, changes): Fields = redis::from_redis_value(rest)?;
            let entry = || {
                let number = id.strip_suffix("-0")?.parse().ok()?;
                let position = Position { number, link: codec::from_hex(&link)? };
                Some(RawEntry { position, previous_link: codec::from_hex(&previous)?, time, changes })
            };
            entry().ok_or_else(|| Error::Corrupt(format!("journal entry {id}")))
        };
        entries.into_iter().map(parse).collect()
    }
}

/// The partitions share a commit, but one that is busy alone must still get a useful part of it.
pub(crate) fn page_bytes(partitions: u16) -> u64 {
    COMMIT_BYTES / u64::from(partitions.clamp(1, 4))
}

/// Decodes one entry's changes with no Redis, for the fuzzer.
#[doc(hidden)]
pub fn unpack_changes(packed: &[u8]) -> Result<Vec<Change>, Error> {
    let entry = RawEntry { position: Position::default(), previous_link: 0, time: 0, changes: packed.to_vec() };
    Ok(entry.decode()?.changes)
}

impl RawEntry {
    /// The place that this entry follows.
    pub(crate) fn previous(&self) -> Position {
        Position { number: self.position.number.saturating_sub(1), link: self.previous_link }
    }

    pub(crate) fn movements(&self) -> Result<Vec<Movement>, Error> {
        let mut movements = Vec::new();
        for [_, _, packed] in self.parts()? {
            movements.extend(codec::movements(packed)?);
        }
        Ok(movements)
    }

    fn decode(&self) -> Result<Entry, Error> {
        let change = |[mut memo, mut record, movements]: [&[u8]; 3]| {
            let (cause, marker) = (Packed::take(&mut memo)?, Packed::take(&mut memo)?);
            let record = (!record.is_empty()).then(|| Packed::take(&mut record)).transpose()?;
            Ok(Change { marker, cause, record, movements: codec::movements(movements)? })
        };
        Ok(Entry {
            position: self.position,
            previous_link: self.previous_link,
            time: codec::time(self.time)?,
            changes: self.parts()?.into_iter().map(change).collect::<Result<_, Error>>()?,
        })
    }

    /// Each change's memo, record and movements.
    fn parts(&self) -> Result<Vec<[&[u8]; 3]>, Error> {
        let (mut bytes, mut parts) = (self.changes.as_slice(), Vec::new());
        while !bytes.is_empty() {
            let [memo, record, movements] = [bytes.try_get_u32()?, bytes.try_get_u32()?, bytes.try_get_u32()?];
            let mut take = |length| codec::take(&mut bytes, length as usize);
            parts.push([take(memo)?, take(record)?, take(movements)?]);
        }
        Ok(parts)
    }
}
