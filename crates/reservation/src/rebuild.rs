//! Emptying a partition and filling it again.

use std::collections::BTreeMap;

use redis::ToRedisArgs;
use stockroute_journal::{CounterState, Debts, codec};
use stockroute_model::{Counter, Due, Epoch, Levels, Marker, Position, current::Record};
use uuid::Uuid;

use crate::{
    Error, FORMAT, Partition, RecordKey, State, Status,
    current::Stored,
    hex,
    keys::Key,
    script::{GATE, LOAD, RESET},
    write::StoredMarker,
};

/// Keeps one call within what Lua can `unpack`, and short.
const LOAD_PAIRS: usize = 2_000;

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
        let expected = seen.epoch.map(|epoch| hex::encode(epoch.0)).unwrap_or_default();
        let identity = (FORMAT, installation.to_string(), hex::encode(epoch.0));
        let (status, _) = self.call(&RESET, &(expected, identity, head.number, hex::encode(head.link))).await?;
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

    async fn gate(&self, epoch: Epoch, from: State, to: State) -> Result<Status, Error> {
        Ok(self.call(&GATE, &(hex::encode(epoch.0), from.as_str(), to.as_str())).await?.0)
    }
}

impl Loader<'_> {
    pub async fn counters(&self, counters: &[(Counter, Levels)]) -> Result<(), Error> {
        self.counters_with(counters, &BTreeMap::new()).await
    }

    /// As [`Self::counters`], with the debts of those that have one.
    #[doc(hidden)]
    pub async fn counters_with(
        &self,
        counters: &[(Counter, Levels)],
        debts: &BTreeMap<Counter, Debts>,
    ) -> Result<(), Error> {
        let pair = |(counter, levels): &(Counter, Levels)| {
            let mut packed = Vec::new();
            match debts.get(counter) {
                Some(owing) => CounterState::restored(*levels, *owing, self.partition.now()).put(&mut packed),
                None => codec::put_levels(&mut packed, levels),
            }
            (codec::counter_key(counter), packed)
        };
        self.load(Key::Counters, "HSET", counters.iter().map(pair).collect()).await
    }

    /// Loads open records; the ledger answers for finished ones.
    #[doc(hidden)]
    pub async fn load_records(&self, records: &[Record]) -> Result<(), Error> {
        let now = self.partition.now();
        let (mut bodies, mut deadlines) = (Vec::new(), Vec::new());
        for record in records {
            let key = RecordKey::from(record).encode().to_vec();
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
            let arguments = (hex::encode(self.epoch.0), key as usize + 1, command, page);
            self.expect(&self.partition.call(&LOAD, &arguments).await?.0, State::Loading)?;
        }
        Ok(())
    }

    fn expect(&self, status: &Status, state: State) -> Result<(), Error> {
        if status.epoch == Some(self.epoch) && status.state == state { Ok(()) } else { Err(Error::Closed) }
    }
}
