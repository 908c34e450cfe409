//! What keeps failing on this node.
//!
//! Background work tries again by itself, so nobody would see its errors. It shows each outcome to a [`Watch`], which
//! logs a failure, and has the node's health name one that lasts.

use std::{collections::BTreeMap, fmt::Display, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

/// A shorter failure is logged, and leaves the node's health as it is.
const LASTING: Duration = Duration::from_secs(5);
/// The same cause is logged again only after this long.
const LOG_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// A duty of the node that can fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Duty {
    Holds,
    Ledger,
    Tables,
    Settings,
    Rights,
    Levels,
    Expiry,
    Balancing,
    Pruning,
    Retention,
    Tidying,
    Waiting,
    Pickups,
    Reports,
    Tasks,
}

impl Duty {
    /// Each with its label in the metrics, and how a message about it begins.
    pub(crate) const ALL: [(Self, &str, &str); 15] = [
        (Self::Holds, "holds", "holds cannot be taken"),
        (Self::Ledger, "ledger", "sales cannot be made"),
        (Self::Tables, "tables", "the ledger's tables are behind"),
        (Self::Settings, "settings", "the settings in use are not those in the ledger"),
        (Self::Rights, "rights", "Redis refuses commands that this node needs"),
        (Self::Levels, "levels", "the node's copy of the levels cannot be kept fresh"),
        (Self::Expiry, "expiry", "holds that are due cannot be ended"),
        (Self::Balancing, "balancing", "spread cells cannot be balanced"),
        (Self::Pruning, "pruning", "old idempotency keys cannot be deleted"),
        (Self::Retention, "retention", "old history cannot be deleted"),
        (Self::Tidying, "tidying", "the cells of deleted warehouses cannot be deleted"),
        (Self::Waiting, "waiting", "orders that wait for supply cannot be served"),
        (Self::Pickups, "pickups", "pickups that are overdue cannot be reported"),
        (Self::Reports, "reports", "the figures of reports cannot be written"),
        (Self::Tasks, "tasks", "background work has stopped"),
    ];

    pub(crate) fn failing(self, cause: impl Display) -> String {
        format!("{}: {cause}", Self::ALL[self as usize].2)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Troubles(Arc<Mutex<Record>>);

#[derive(Default)]
struct Record {
    /// By duty and partition.
    failing: BTreeMap<(Duty, u16), Trouble>,
    /// What was last logged of each duty, and when.
    logged: BTreeMap<Duty, (String, Instant)>,
}

struct Trouble {
    message: String,
    since: Instant,
    has_lasted: bool,
}

/// Where one piece of background work shows its outcomes.
pub(crate) struct Watch {
    troubles: Troubles,
    duty: Duty,
    partition: u16,
}

impl Troubles {
    pub(crate) fn watch(&self, duty: Duty) -> Watch {
        self.watch_partition(duty, 0)
    }

    pub(crate) fn watch_partition(&self, duty: Duty, partition: u16) -> Watch {
        Watch { troubles: self.clone(), duty, partition }
    }

    pub(crate) fn lasting(&self) -> Vec<(Duty, String)> {
        let record = self.0.lock();
        let lasting = record.failing.iter().filter(|(_, trouble)| trouble.has_lasted);
        lasting.map(|((duty, _), trouble)| (*duty, trouble.message.clone())).collect()
    }
}

impl Watch {
    /// An error's words are shown to anyone who asks for the node's health.
    pub(crate) fn note<T>(&self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.inspect(|_| self.succeed()).map_err(|cause| self.fail(cause, LASTING)).ok()
    }

    /// For a failure that will not pass by itself.
    pub(crate) fn fail_for_good(&self, cause: impl Display) {
        self.fail(cause, Duration::ZERO);
    }

    fn succeed(&self) {
        let mut record = self.troubles.0.lock();
        let Some(ended) = record.failing.remove(&(self.duty, self.partition)) else { return };
        if ended.has_lasted && !record.failing.keys().any(|(duty, _)| *duty == self.duty) {
            record.logged.remove(&self.duty);
            tracing::info!("no longer so: {}", ended.message);
        }
    }

    fn fail(&self, cause: impl Display, lasting: Duration) {
        let (message, now) = (self.duty.failing(cause), Instant::now());
        let mut record = self.troubles.0.lock();
        let is_logged = |(said, at): &(String, Instant)| *said == message && now - *at < LOG_AGAIN_AFTER;
        if !record.logged.get(&self.duty).is_some_and(is_logged) {
            tracing::warn!("{message}");
            record.logged.insert(self.duty, (message.clone(), now));
        }
        let key = (self.duty, self.partition);
        let since = record.failing.get(&key).map_or(now, |trouble| trouble.since);
        record.failing.insert(key, Trouble { message, since, has_lasted: now - since >= lasting });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_duty_stands_at_its_own_number() {
        assert!(Duty::ALL.iter().enumerate().all(|(number, (duty, ..))| *duty as usize == number));
    }

    #[test]
    fn a_failure_is_named_once_it_has_lasted_and_until_the_work_succeeds() {
        let troubles = Troubles::default();
        let [first, second] = [0, 1].map(|partition| troubles.watch_partition(Duty::Expiry, partition));
        first.note(Err::<(), _>("no"));
        assert_eq!(troubles.lasting(), []);

        troubles.0.lock().failing.values_mut().for_each(|trouble| trouble.since -= LASTING);
        first.note(Err::<(), _>("still no"));
        second.note(Ok::<_, &str>(()));
        assert_eq!(troubles.lasting(), [(Duty::Expiry, "holds that are due cannot be ended: still no".into())]);

        first.note(Ok::<_, &str>(()));
        assert_eq!(troubles.lasting(), []);
    }
}
