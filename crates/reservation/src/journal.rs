//! Reading a partition's journal, and noting how much of it the ledger has.

use redis::Value;
use stockroute_journal::PackedEntry;
use stockroute_model::{Epoch, Position};

use crate::{Error, FORMAT, Partition, Status, hex, keys::Key, script::COMMIT, tail::Seen};

const MAX_PAGE_ENTRIES: u64 = 1_000;

impl Partition {
    /// A page of the entries that lead from a place towards the head in `status`, each known to be readable. It is
    /// empty if the journal does not go on from there.
    #[doc(hidden)]
    pub async fn page(&self, after: Position, status: &Status) -> Result<Vec<PackedEntry>, Error> {
        let mut page = self.mirror.remembered(after, status, self.page_bytes);
        if page.is_empty() {
            let mut at = after;
            let follows = |entry: &PackedEntry| entry.previous() == std::mem::replace(&mut at, entry.position);
            let read = self.read_journal(after.number, status).await?.into_iter().take_while(follows);
            page = read.map(|entry| Seen { entry, is_own: false }).collect();
        }
        // An entry that the log took and nobody could read would stop the tables for good.
        page.iter().filter(|seen| !seen.is_own).try_for_each(|seen| seen.entry.unpack().map(drop))?;
        Ok(page.into_iter().map(|seen| seen.entry).collect())
    }

    /// Notes that the ledger has the journal up to here. The status shows whether this journal has that entry.
    pub async fn note_committed(&self, epoch: Epoch, position: Position) -> Result<Status, Error> {
        Ok(self.call(&COMMIT, &(hex::encode(epoch.0), position.number, hex::encode(position.link))).await?.0)
    }

    pub(crate) async fn read_journal(&self, after: u64, status: &Status) -> Result<Vec<PackedEntry>, Error> {
        if after >= status.head.number {
            return Ok(Vec::new());
        }
        let waiting = status.head.number.saturating_sub(status.committed.number);
        let page = self.page_bytes;
        let count = (page * waiting.max(1) / status.backlog_bytes.max(page / 256)).clamp(1, MAX_PAGE_ENTRIES);
        let mut range = redis::cmd("XRANGE");
        range.arg(self.key(Key::Journal)).arg(after + 1).arg(status.head.number).arg("COUNT").arg(count);
        entries(self.redis.run(&range).await?)
    }
}

/// Reads the reply to `XRANGE`.
pub(crate) fn entries(reply: Value) -> Result<Vec<PackedEntry>, Error> {
    redis::from_redis_value::<Vec<Value>>(reply)?.into_iter().map(entry).collect()
}

fn entry(reply: Value) -> Result<PackedEntry, Error> {
    type Name = Value;
    // On Redis 7.2.0 to 7.2.4, format 1 may have a number with an exponent.
    type Fields = (Name, String, Name, f64, Name, String, Name, f64, Name, Vec<u8>);
    let (id, mut fields): (String, Vec<Value>) = redis::from_redis_value(reply)?;
    let rest = Value::Array(fields.split_off(fields.len().min(2)));
    let (_, format): (Name, u32) = redis::from_redis_value(Value::Array(fields))?;
    if format > FORMAT {
        return Err(Error::Newer(format));
    }
    let (_, link, _, _, _, previous, _, time, _, body): Fields = redis::from_redis_value(rest)?;
    let entry = || {
        let position = Position { number: id.strip_suffix("-0")?.parse().ok()?, link: hex::decode(&link)? };
        Some(PackedEntry {
            format,
            position,
            previous_link: hex::decode(&previous)?,
            time: time as i64,
            body: body.into(),
        })
    };
    entry().ok_or_else(|| Error::Corrupt(format!("journal entry {id}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_with_an_exponent_is_read() {
        let text = |text: &str| Value::BulkString(text.into());
        let link = "0000000000000001";
        let fields =
            ["format", "1", "link", link, "offset", "1e+8", "previous", link, "time", "1.7983502e+15", "changes", ""];
        let read = entry(Value::Array(vec![text("1-0"), Value::Array(fields.map(text).into())]));
        assert_eq!(read.unwrap().time, 1_798_350_200_000_000);
    }
}
