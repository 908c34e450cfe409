//! All that a partition holds in Redis. A scan is no snapshot: each row is as it was at some moment of the scan.

use std::collections::HashMap;

use jiff::Timestamp;
use stockroute_journal::Debts;
use stockroute_model::{Counter, Levels, Marker, OperationId};
use stockroute_reservation::{Partition, RecordKey, Status, current::Stored};

use super::{Error, Maintenance};

pub(super) struct Scan {
    /// Levels that cannot be read have version 0.
    pub(super) counters: HashMap<Counter, Levels>,
    /// None for a record that cannot be read.
    pub(super) records: HashMap<RecordKey, Option<Stored>>,
}

impl Maintenance {
    pub(super) async fn scan(&self, partition: &Partition, status: &Status) -> Result<Scan, Error> {
        Ok(Scan {
            counters: self.scan_all(partition, "counters", async |at| partition.scan_counters(at).await).await?,
            records: self.scan_all(partition, "records", async |at| partition.scan_stored(at, status).await).await?,
        })
    }

    pub(super) async fn debts(&self, partition: &Partition) -> Result<HashMap<Counter, Debts>, Error> {
        self.scan_all(partition, "debts", async |at| partition.scan_debts(at).await).await
    }

    pub(super) async fn deadlines(&self, partition: &Partition) -> Result<HashMap<RecordKey, Timestamp>, Error> {
        self.scan_all(partition, "deadlines", async |at| partition.scan_deadlines(at).await).await
    }

    pub(super) async fn markers(&self, partition: &Partition) -> Result<HashMap<OperationId, Marker>, Error> {
        let page = async |at| {
            let (markers, next) = partition.scan_markers(at).await?;
            Ok((markers.into_iter().map(|marker| (marker.operation, marker)).collect(), next))
        };
        self.scan_all(partition, "markers", page).await
    }

    async fn scan_all<K: Eq + std::hash::Hash, V>(
        &self,
        partition: &Partition,
        what: &str,
        page: impl AsyncFn(u64) -> Result<(Vec<(K, V)>, Option<u64>), stockroute_reservation::Error>,
    ) -> Result<HashMap<K, V>, Error> {
        let stage = format!("Reading the {what} of partition {}", partition.number);
        let (mut all, mut cursor) = (HashMap::new(), Some(0));
        while let Some(at) = cursor {
            let rows;
            (rows, cursor) = page(at).await?;
            all.extend(rows);
            (self.progress)(&stage, all.len() as u64);
        }
        Ok(all)
    }
}
