//! What only programs that were written against a release still call. Each type converts to the one in
//! [`crate::current`], which does the work.

use jiff::Timestamp;
use stockroute_journal::PackedEntry;
use stockroute_model::{Cause, Change, Due, Entry, Epoch, Move, OperationId, Position, Record, Window};
use tokio::time::Instant;

use crate::{Error, Loader, Mark, Outcome, Partition, RecordKey, Stamp, Status, current, scan::Page};

/// Checks a marker, a record and every guard, and then changes all of them or none.
#[derive(Debug, Clone)]
pub struct Write {
    /// The epoch in which the things that it depends on were read.
    pub epoch: Epoch,
    /// Redis refuses it after this, so that a delayed write cannot land after its caller gave up.
    pub deadline: Instant,
    /// Whoever reads the result must wait for the ledger.
    pub durable: bool,
    /// It gives stock back, so it runs even when Redis or the backlog is full.
    pub frees: bool,
    pub window: Window,
    pub mark: Option<Mark>,
    pub put: Option<Put>,
    pub moves: Vec<Move>,
    /// With none, the write is not journaled: it may only claim a marker or reschedule a record.
    pub cause: Option<Cause>,
}

/// Replaces a record if it is still the one that was read.
#[derive(Debug, Clone)]
pub struct Put {
    pub record: Record,
    pub expected: Stamp,
    pub stamp: Stamp,
    pub due: Due,
}

/// What one atomic read found.
#[derive(Debug, Clone)]
pub struct Read {
    pub epoch: Epoch,
    pub status: Status,
    pub record: Option<Stored>,
    /// [`Outcome::Replayed`] or [`Outcome::InProgress`], if a write for the operation would meet that.
    pub marker: Option<Outcome>,
}

#[derive(Debug, Clone)]
pub struct Stored {
    pub record: Record,
    pub stamp: Stamp,
    /// What the ledger must have before this record is shown to anyone.
    pub pending: Option<Position>,
}

impl Write {
    /// A write that does nothing yet.
    pub fn new(epoch: Epoch, deadline: Instant) -> Self {
        let current::Write { durable, frees, window, mark, moves, cause, .. } = current::Write::new(epoch, deadline);
        Self { epoch, deadline, durable, frees, window, mark, put: None, moves, cause }
    }
}

impl Put {
    pub fn new(record: Record, expected: Stamp, now: Timestamp) -> Self {
        Self { due: record.due(now), record, expected, stamp: Stamp::fresh() }
    }
}

impl From<current::Stored> for Stored {
    fn from(current::Stored { record, stamp, pending }: current::Stored) -> Self {
        Self { record: record.into(), stamp, pending }
    }
}

impl RecordKey {
    pub fn of(record: &Record) -> Self {
        Self::from(&record.clone().into())
    }
}

/// Decodes the changes of one entry in format 1.
#[doc(hidden)]
pub fn unpack_changes(packed: &[u8]) -> Result<Vec<Change>, Error> {
    let body = packed.to_vec().into();
    let entry = PackedEntry { format: 1, position: Position::default(), previous_link: 0, time: 0, body };
    Ok(Entry::from(entry.unpack()?).changes)
}

impl Partition {
    /// When Redis does not answer, this returns only once the write can no longer land.
    pub async fn write(&self, write: &Write) -> Result<Outcome, Error> {
        let Write { epoch, deadline, durable, frees, window, mark, put, moves, cause } = write.clone();
        let put = put.map(|Put { record, expected, stamp, due }| current::Put {
            record: record.into(),
            expected,
            stamp,
            due,
        });
        self.apply(&current::Write { epoch, deadline, durable, frees, window, mark, put, moves, cause }).await
    }

    pub async fn read(&self, key: Option<RecordKey>, operation: Option<OperationId>) -> Result<Read, Error> {
        let current::Read { epoch, status, record, marker } = self.look_up(key, operation).await?;
        Ok(Read { epoch, status, record: record.map(Stored::from), marker })
    }

    /// A page of records, as [`Self::scan_counters`]. One that cannot be read has only its key.
    pub async fn scan_records(&self, cursor: u64, status: &Status) -> Result<Page<(RecordKey, Option<Stored>)>, Error> {
        let (records, next) = self.scan_stored(cursor, status).await?;
        Ok((records.into_iter().map(|(key, stored)| (key, stored.map(Stored::from))).collect(), next))
    }

    /// A page of the entries after a number, up to the head in `status`. Trimmed entries are simply missing.
    pub async fn journal(&self, after: u64, status: &Status) -> Result<Vec<Entry>, Error> {
        self.read_journal(after, status).await?.iter().map(|entry| Ok(entry.unpack()?.into())).collect()
    }

    /// A round of housekeeping. Returns the records that are due, and whether another round has work.
    ///
    /// It takes the ledger's tables to have all that has been noted as committed, as `Ledger::commit` leaves them.
    pub async fn sweep(&self) -> Result<(Vec<RecordKey>, bool), Error> {
        self.sweep_up_to(self.epoch()?, u64::MAX).await
    }
}

impl Loader<'_> {
    /// Loads open records; the ledger answers for finished ones.
    pub async fn records(&self, records: &[Record]) -> Result<(), Error> {
        self.load_records(&records.iter().cloned().map(Into::into).collect::<Vec<_>>()).await
    }
}
