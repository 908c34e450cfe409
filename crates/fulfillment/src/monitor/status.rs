//! What an operator sees of the stores. It answers even when they do not.

use futures_util::future::join_all;
use stockroute_reservation::Partition;
use stockroute_wire::{LedgerStatus, PartitionCondition, PartitionStatus, StatusReport, SystemStatus};
use tokio::time::timeout;

use super::{Monitor, PROBE_TIMEOUT};
use crate::Condition;

impl Monitor {
    /// As [`Self::status`], with how far the ledger's tables are behind, and all that is wrong.
    pub async fn status_report(&self) -> StatusReport {
        let (status, refusals) = tokio::join!(self.status(), self.probe_all());
        let mut report = StatusReport::new(status, self.durability.tables());
        report.faults = super::messages(self.faults(&refusals));
        report
    }

    pub async fn status(&self) -> SystemStatus {
        let partitions: Vec<_> = self.matrix.partitions().iter().map(|each| self.partition_status(each)).collect();
        SystemStatus {
            version: env!("CARGO_PKG_VERSION").into(),
            installation: self.installation,
            time: self.matrix.now(),
            ledger: LedgerStatus { up: self.durability.ledger_fault().is_none() },
            max_backlog_bytes: self.max_backlog_bytes,
            partitions: join_all(partitions).await,
        }
    }

    async fn partition_status(&self, partition: &Partition) -> PartitionStatus {
        let (probe, read) = tokio::join!(self.probe(partition), timeout(PROBE_TIMEOUT, partition.look_up(None, None)));
        let report = read.ok().and_then(Result::ok).map(|read| read.status);
        let condition = match (&probe, self.durability.condition(partition)) {
            (Ok(()), _) => PartitionCondition::Open,
            (Err(_), Condition::Rebuilding(_)) => PartitionCondition::Rebuilding,
            (Err(_), Condition::Refused(_)) => PartitionCondition::Refused,
            (Err(_), _) => PartitionCondition::Unavailable,
        };
        PartitionStatus {
            number: partition.number,
            condition,
            fault: probe.err().map(|fault| fault.to_string()),
            backlog_entries: report.map(|report| report.head.number.saturating_sub(report.committed.number)),
            backlog_bytes: report.map(|report| report.backlog_bytes),
        }
    }
}
