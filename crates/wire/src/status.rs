use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// The answer of `GET /v1/status`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct StatusReport {
    #[serde(flatten)]
    pub system: SystemStatus,
    #[serde(default)]
    pub tables: TablesStatus,
    /// All that is wrong on the node that answers, as `/readyz` names it.
    #[serde(default)]
    pub faults: Vec<String>,
}

/// How far the ledger's tables, which searches, history and events come from, are behind its log. Whatever is in the log
/// is durable. The figures are null when the database does not answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct TablesStatus {
    /// The age of the oldest change that the tables lack.
    pub lag_seconds: Option<f64>,
    pub lag_entries: Option<u64>,
    pub lag_bytes: Option<u64>,
    /// Set while the tables cannot be written, or are over ten seconds behind.
    pub fault: Option<String>,
}

/// The installation, as the node that answers sees it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SystemStatus {
    /// The node's version.
    pub version: String,
    pub installation: Uuid,
    pub time: Timestamp,
    pub ledger: LedgerStatus,
    /// The `backlog_bytes` at which a partition refuses holds.
    pub max_backlog_bytes: u64,
    pub partitions: Vec<PartitionStatus>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LedgerStatus {
    /// While it is down, holds are taken and sales are refused.
    pub up: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PartitionStatus {
    pub number: u16,
    pub condition: PartitionCondition,
    /// Why it takes no holds.
    pub fault: Option<String>,
    /// Journal entries that the ledger is not known to have. Null when Redis does not answer.
    pub backlog_entries: Option<u64>,
    pub backlog_bytes: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PartitionCondition {
    /// It takes holds.
    Open,
    /// It is being loaded from the ledger.
    Rebuilding,
    /// Redis and the ledger disagree, and only an operator can say which is right.
    Refused,
    Unavailable,
}

impl StatusReport {
    pub fn new(system: SystemStatus, tables: TablesStatus) -> Self {
        Self { system, tables, faults: Vec::new() }
    }
}
