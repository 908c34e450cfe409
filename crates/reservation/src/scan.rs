//! Reading all that a partition holds, a page at a time.

use jiff::Timestamp;
use stockroute_journal::{CounterState, Debts, codec};
use stockroute_model::{Bucket, Counter, Levels, Marker, OperationId};
use uuid::Uuid;

use crate::{Error, Partition, RecordKey, Status, current::Stored, keys::Key, write::StoredMarker};

const SCAN_COUNT: usize = 2_000;

/// Some rows, and the cursor for the rest if there are more.
pub(crate) type Page<T> = (Vec<T>, Option<u64>);

impl Partition {
    /// A page of counters from a cursor, which starts at 0, with the next cursor if there is more.
    ///
    /// A counter whose levels cannot be read has the default levels, as if it were missing.
    pub async fn scan_counters(&self, cursor: u64) -> Result<Page<(Counter, Levels)>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Counters, cursor).await?;
        let decode = |(key, levels): &(Vec<u8>, Vec<u8>)| {
            Some((codec::counter(key).ok()?, codec::levels(&mut levels.as_slice()).unwrap_or_default()))
        };
        Ok((fields.iter().filter_map(decode).collect(), next))
    }

    /// A page of the counters that have debts, as [`Self::scan_counters`].
    #[doc(hidden)]
    pub async fn scan_debts(&self, cursor: u64) -> Result<Page<(Counter, Debts)>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Counters, cursor).await?;
        let decode = |(key, state): &(Vec<u8>, Vec<u8>)| {
            let state = CounterState::stored(state).ok().filter(|state| state.debts != Debts::default())?;
            Some((codec::counter(key).ok()?, state.debts))
        };
        Ok((fields.iter().filter_map(decode).collect(), next))
    }

    /// A page of records, as [`Self::scan_counters`]. One that cannot be read has only its key.
    #[doc(hidden)]
    pub async fn scan_stored(&self, cursor: u64, status: &Status) -> Result<Page<(RecordKey, Option<Stored>)>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Records, cursor).await?;
        let decode = |(key, bytes): &(Vec<u8>, Vec<u8>)| match Stored::decode(bytes, status) {
            // A repair would take it for damage, and replace it.
            Err(newer @ Error::Newer(_)) => Some(Err(newer)),
            stored => Some(Ok((RecordKey::decode(key)?, stored.ok()))),
        };
        Ok((fields.iter().filter_map(decode).collect::<Result<_, _>>()?, next))
    }

    /// A page of the markers of completed operations, without their buckets, as [`Self::scan_counters`].
    pub async fn scan_markers(&self, cursor: u64) -> Result<Page<Marker>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Markers, cursor).await?;
        let decode = |(operation, bytes): &(Vec<u8>, Vec<u8>)| {
            let stored = StoredMarker::decode(bytes).ok().filter(|marker| marker.state != StoredMarker::CLAIMED)?;
            Some(Marker {
                operation: OperationId(Uuid::from_slice(operation).ok()?),
                fingerprint: stored.fingerprint,
                expires_at: stored.expires_at,
                bucket: stored.reservation.map_or(Bucket::new(self.number), |id| id.bucket()),
                reservation: stored.reservation,
            })
        };
        Ok((fields.iter().filter_map(decode).collect(), next))
    }

    /// A page of the records that have a deadline, as [`Self::scan_counters`].
    pub async fn scan_deadlines(&self, cursor: u64) -> Result<Page<(RecordKey, Timestamp)>, Error> {
        let (fields, next) = self.scan("ZSCAN", Key::Deadlines, cursor).await?;
        let decode = |(key, score): &(Vec<u8>, Vec<u8>)| {
            let microseconds: f64 = str::from_utf8(score).ok()?.parse().ok()?;
            Some((RecordKey::decode(key)?, codec::time(microseconds as i64).ok()?))
        };
        Ok((fields.iter().filter_map(decode).collect(), next))
    }

    async fn scan(&self, command: &str, key: Key, cursor: u64) -> Result<Page<(Vec<u8>, Vec<u8>)>, Error> {
        let scan = redis::cmd(command).arg(self.key(key)).arg(cursor).arg("COUNT").arg(SCAN_COUNT).take();
        let (next, fields): (u64, _) = redis::from_redis_value(self.redis.run(&scan).await?)?;
        Ok((fields, Some(next).filter(|next| *next != 0)))
    }
}
