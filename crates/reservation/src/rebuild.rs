//! Emptying a partition and filling it again, and reading all that it holds.

use jiff::Timestamp;
use redis::ToRedisArgs;
use stockroute_model::{Counter, Due, Epoch, Levels, Marker, Position, Record};
use uuid::Uuid;

use crate::{
    Error, FORMAT, Partition, RecordKey, State, Status, Stored, codec,
    partition::Key,
    script::{GATE, LOAD, RESET},
    write::StoredMarker,
};

/// Keeps one call within what Lua can `unpack`, and short.
const LOAD_PAIRS: usize = 2_000;
const SCAN_COUNT: usize = 2_000;

/// Some rows, and the cursor for the rest if there are more.
type Page<T> = (Vec<T>, Option<u64>);

/// A partition that has been emptied and is closed until [`Loader::open`].
pub struct Loader<'a> {
    partition: &'a Partition,
    epoch: Epoch,
}

impl Partition {
    /// Destroys what the partition holds, unless its epoch is no longer the one in `seen`.
    pub async fn reset(
        &self,
        seen: &Status,
        installation: Uuid,
        epoch: Epoch,
        head: Position,
    ) -> Result<Loader<'_>, Error> {
        let expected = seen.epoch.map(|epoch| codec::to_hex(epoch.0)).unwrap_or_default();
        let identity = (FORMAT, installation.to_string(), codec::to_hex(epoch.0));
        let (status, _) = self.call(&RESET, &(expected, identity, head.number, codec::to_hex(head.link))).await?;
        let loader = Loader { partition: self, epoch };
        loader.expect(&status, State::Loading).map(|()| loader)
    }

    /// Stops writes, so that the journal can be drained before a rebuild.
    pub async fn close(&self, epoch: Epoch) -> Result<Status, Error> {
        self.gate(epoch, State::Open, State::Closed).await
    }

    /// Deletes a partition that the installation no longer has.
    pub async fn delete(&self) -> Result<(), Error> {
        self.redis.run(redis::cmd("UNLINK").arg(&self.keys)).await.map(drop)
    }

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

    /// A page of records, as [`Self::scan_counters`]. One that cannot be read has only its key.
    pub async fn scan_records(&self, cursor: u64, status: &Status) -> Result<Page<(RecordKey, Option<Stored>)>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Records, cursor).await?;
        let decode =
            |(key, bytes): &(Vec<u8>, Vec<u8>)| Some((RecordKey::decode(key)?, Stored::decode(bytes, status).ok()));
        Ok((fields.iter().filter_map(decode).collect(), next))
    }

    /// A page of the markers of completed operations, without their buckets, as [`Self::scan_counters`].
    pub async fn scan_markers(&self, cursor: u64) -> Result<Page<Marker>, Error> {
        let (fields, next) = self.scan("HSCAN", Key::Markers, cursor).await?;
        let decode = |(operation, bytes): &(Vec<u8>, Vec<u8>)| {
            let stored = StoredMarker::decode(bytes).ok().filter(|marker| marker.state != StoredMarker::CLAIMED)?;
            Some(Marker {
                operation: stockroute_model::OperationId(Uuid::from_slice(operation).ok()?),
                fingerprint: stored.fingerprint,
                expires_at: stored.expires_at,
                bucket: stored.reservation.map_or(stockroute_model::Bucket::new(self.number), |id| id.bucket()),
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

    async fn gate(&self, epoch: Epoch, from: State, to: State) -> Result<Status, Error> {
        Ok(self.call(&GATE, &(codec::to_hex(epoch.0), from.as_str(), to.as_str())).await?.0)
    }
}

impl Loader<'_> {
    pub async fn counters(&self, counters: &[(Counter, Levels)]) -> Result<(), Error> {
        let pairs = counters.iter().map(|(counter, levels)| (codec::counter_key(counter), codec::put_levels(levels)));
        self.load(Key::Counters, "HSET", pairs.collect()).await
    }

    /// Loads open records; the ledger answers for finished ones.
    pub async fn records(&self, records: &[Record]) -> Result<(), Error> {
        let now = self.partition.now();
        let (mut bodies, mut deadlines) = (Vec::new(), Vec::new());
        for record in records {
            let key = RecordKey::of(record).encode();
            if let Due::At(deadline) = record.due(now) {
                deadlines.push((deadline.as_microsecond(), key.clone()));
            }
            bodies.push((key, Stored::encode(record)));
        }
        self.load(Key::Records, "HSET", bodies).await?;
        self.load(Key::Deadlines, "ZADD", deadlines).await
    }

    pub async fn markers(&self, markers: &[Marker]) -> Result<(), Error> {
        let pairs = markers.iter().map(|marker| (marker.operation.0.as_bytes().to_vec(), StoredMarker::encode(marker)));
        self.load(Key::Markers, "HSET", pairs.collect()).await
    }

    pub async fn open(self) -> Result<(), Error> {
        self.expect(&self.partition.gate(self.epoch, State::Loading, State::Open).await?, State::Open)
    }

    async fn load(&self, key: Key, command: &str, pairs: Vec<impl ToRedisArgs>) -> Result<(), Error> {
        for page in pairs.chunks(LOAD_PAIRS) {
            let arguments = (codec::to_hex(self.epoch.0), key as usize + 1, command, page);
            self.expect(&self.partition.call(&LOAD, &arguments).await?.0, State::Loading)?;
        }
        Ok(())
    }

    fn expect(&self, status: &Status, state: State) -> Result<(), Error> {
        if status.epoch == Some(self.epoch) && status.state == state { Ok(()) } else { Err(Error::Closed) }
    }
}
