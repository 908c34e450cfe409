//! Whether the ledger can be read, and whether it can be written. One that is locked or read-only still answers reads,
//! so neither finding clears the other.

use std::time::Duration;

use parking_lot::Mutex;
use stockroute_ledger::{Ledger, Outage};
use tokio::time::{Instant, sleep};

use crate::Error;

/// An append that has taken this long is worth telling of, though it has not failed yet.
const STUCK_AFTER: Duration = Duration::from_secs(2);
const DIAGNOSE_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct LedgerHealth(Mutex<Findings>);

#[derive(Default)]
struct Findings {
    read_failure: Option<Error>,
    write_failure: Option<Error>,
    appending_since: Option<Instant>,
    /// The true cause of any of those, where they would give another.
    hidden_cause: Option<Outage>,
}

impl Findings {
    fn explain(&self, failure: Option<Error>) -> Result<(), Error> {
        failure.map_or(Ok(()), |failure| Err(self.hidden_cause.map_or(failure, Error::outage)))
    }
}

impl LedgerHealth {
    pub(super) fn note_read(&self, failure: Option<Error>) {
        self.0.lock().read_failure = failure;
    }

    pub(super) fn begin_append(&self) {
        self.0.lock().appending_since = Some(Instant::now());
    }

    pub(super) fn end_append(&self, failure: Option<&stockroute_ledger::Error>) {
        let told = failure.map(Error::of_ledger);
        let mut findings = self.0.lock();
        findings.appending_since = None;
        let before = std::mem::replace(&mut findings.write_failure, told.clone());
        drop(findings);
        match failure {
            _ if before.map(|error| error.to_string()) == told.map(|error| error.to_string()) => {}
            Some(error) => tracing::warn!(%error, "sales cannot be made, as the ledger cannot be written"),
            None => tracing::info!("the ledger can be written again"),
        }
    }

    /// While the ledger fails, asks the database for a cause that the failures do not state.
    pub(super) async fn keep_diagnosing(&self, ledger: &Ledger) {
        loop {
            sleep(DIAGNOSE_EVERY).await;
            let cause = if self.fault().is_some() { ledger.hidden_outage().await } else { None };
            let before = std::mem::replace(&mut self.0.lock().hidden_cause, cause);
            if let Some(cause) = cause.filter(|_| cause != before) {
                tracing::warn!("sales cannot be made, as the ledger's database {cause}");
            }
        }
    }

    pub(super) fn require_readable(&self) -> Result<(), Error> {
        let findings = self.0.lock();
        findings.explain(findings.read_failure.clone())
    }

    pub(super) fn require_writable(&self) -> Result<(), Error> {
        let findings = self.0.lock();
        findings.explain(findings.write_failure.clone().or_else(|| findings.read_failure.clone()))
    }

    /// Why sales fail, or are about to.
    pub(super) fn fault(&self) -> Option<Error> {
        self.require_writable().err().or_else(|| {
            let findings = self.0.lock();
            let stuck = findings.appending_since.filter(|since| since.elapsed() > STUCK_AFTER);
            let cause = "the ledger's database keeps a write waiting: it is locked, or out of reach";
            findings.explain(stuck.map(|_| Error::Unavailable(cause.into()))).err()
        })
    }
}
