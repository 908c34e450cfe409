//! Taking a partition from the nodes, writing to the ledger in its name, and handing it back.

use std::{sync::Arc, time::Duration};

use stockroute_ledger::{Head, Page};
use stockroute_model::{
    Epoch, Position,
    current::{Change, Entry},
};
use stockroute_reservation::{Partition, State, Status};
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::{Error, Keep, Maintenance};
use crate::{
    Mismatch,
    durability::{ABANDONED, HEARTBEAT, refill, unrelayed},
};

const LOOK_AGAIN: Duration = Duration::from_millis(50);
/// Keeps a page small enough for any window.
const CHANGES_A_PAGE: usize = 2_000;

/// How a partition in Redis stands to the ledger.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Agreement {
    /// Its journal goes on from where the log ends.
    Follows,
    /// It is empty, old or forked, so a node would rebuild it.
    Astray,
    Refused(Mismatch),
}

pub(super) struct Sight {
    pub(super) head: Head,
    pub(super) status: Status,
    pub(super) agreement: Agreement,
}

/// While this lives, the partition takes no writes and no node relays or rebuilds it.
pub(super) struct Fence {
    pub(super) partition: Arc<Partition>,
    pub(super) head: Head,
    pub(super) status: Status,
    pub(super) agreement: Agreement,
    heartbeat: AbortOnDropHandle<()>,
}

impl Agreement {
    pub(super) fn permit(self, keep: Option<Keep>) -> Result<(), Mismatch> {
        match (self, keep) {
            (Self::Refused(Mismatch::LedgerBehind), Some(_)) => Ok(()),
            (Self::Refused(Mismatch::ForeignRedis), Some(Keep::Ledger)) => Ok(()),
            (Self::Refused(mismatch), _) => Err(mismatch),
            _ => Ok(()),
        }
    }
}

impl Maintenance {
    /// Brings the tables up to all that the log has, and all that the partition has now if its journal continues that.
    pub(super) async fn drain(&self, partition: &Partition) -> Result<Sight, Error> {
        let sight = self.relay(partition).await?;
        self.ledger.catch_up().await?;
        // Redis is told only once the tables have the entries, as a node of format 1 would rebuild from those tables.
        if sight.agreement == Agreement::Follows {
            partition.note_committed(sight.head.epoch, sight.head.position).await?;
        }
        Ok(sight)
    }

    async fn relay(&self, partition: &Partition) -> Result<Sight, Error> {
        let (number, mut goal) = (partition.number, None);
        loop {
            let (installation, head) = self.ledger.head(number).await?;
            if installation != self.installation {
                return Err(Mismatch::LedgerReplaced.into());
            }
            let status = partition.status().await?;
            let sight = |agreement| Ok(Sight { head, status, agreement });
            if let Err(mismatch) = Mismatch::check(&status, &installation) {
                return sight(Agreement::Refused(mismatch));
            }
            let has_enough = head.position.number >= *goal.get_or_insert(status.head.number);
            match unrelayed(partition, &head, &status).await? {
                Some(entries) if entries.is_empty() || (has_enough && status.state == State::Open) => {
                    return sight(Agreement::Follows);
                }
                Some(entries) => {
                    self.ledger.append(vec![Page::new(number, head.epoch, head.position, &entries)?]).await?;
                }
                None if !self.ledger.has(number, status.committed).await? => {
                    return sight(Agreement::Refused(Mismatch::LedgerBehind));
                }
                None => {
                    // A node's append between the two reads looks like this too.
                    let (_, again) = self.ledger.head(number).await?;
                    if (again.epoch, again.position) == (head.epoch, head.position) {
                        return sight(Agreement::Astray);
                    }
                }
            }
        }
    }

    /// As [`Self::drain`], but waits for a rebuild that is under way, and for `grace` for one to begin.
    pub(super) async fn drain_at_rest(&self, partition: &Partition, grace: Duration) -> Result<Sight, Error> {
        let mut still: Option<(Head, Instant)> = None;
        loop {
            let sight = self.drain(partition).await?;
            still.take_if(|(head, _)| *head != sight.head);
            let (_, since) = still.get_or_insert((sight.head, Instant::now()));
            let patience = if sight.head.heartbeat == 0 { grace } else { ABANDONED };
            if sight.agreement != Agreement::Astray || since.elapsed() >= patience {
                return Ok(sight);
            }
            sleep(LOOK_AGAIN).await;
        }
    }

    /// Closes, drains and fences. If this process dies at any point, a node rebuilds the partition.
    pub(super) async fn fence(&self, partition: &Arc<Partition>, keep: Option<Keep>) -> Result<Fence, Error> {
        loop {
            let Sight { head, status, agreement } = self.drain_at_rest(partition, Duration::ZERO).await?;
            agreement.permit(keep)?;
            if let (State::Open, Some(epoch)) = (status.state, status.epoch) {
                partition.close(epoch).await?;
                continue;
            }
            // A node that finds the partition closed and drained may get there first.
            let Some(head) = self.ledger.fence(partition.number, &head, Epoch(rand::random())).await? else { continue };
            let (ledger, number) = (self.ledger.clone(), partition.number);
            let heartbeat = AbortOnDropHandle::new(tokio::spawn(async move {
                loop {
                    match ledger.beat(number, head.epoch).await {
                        Ok(true) => {}
                        Ok(false) => break,
                        Err(error) => tracing::warn!(%error, partition = number, "a node may take this rebuild over"),
                    }
                    sleep(HEARTBEAT).await;
                }
            }));
            // A node may have appended between the drain and the fence.
            self.ledger.catch_up().await?;
            return Ok(Fence { partition: partition.clone(), head, status, agreement, heartbeat });
        }
    }

    /// Appends changes as entries of the partition's journal, so that they reach every table as a script's would.
    pub(super) async fn amend(&self, fence: &mut Fence, changes: Vec<Change>) -> Result<(), Error> {
        let (partition, mut done) = (fence.partition.number, 0);
        for page in changes.chunks(CHANGES_A_PAGE) {
            let Head { epoch, position: from, .. } = fence.head;
            let position = Position { number: from.number + 1, link: rand::random() };
            let entry = Entry { position, previous_link: from.link, time: fence.partition.now(), changes: page.into() };
            if self.ledger.append(vec![Page::listing(partition, epoch, from, &[entry])?]).await?.is_empty() {
                return Err(Error::Overtaken);
            }
            self.ledger.catch_up().await?;
            fence.head.position = position;
            done += page.len() as u64;
            (self.progress)(&format!("Writing partition {partition} to the ledger"), done);
        }
        Ok(())
    }

    /// Loads the partition from the ledger and opens it. Returns how many rows that was.
    pub(super) async fn reload(&self, fence: Fence) -> Result<u64, Error> {
        let Fence { partition, head, status, heartbeat, .. } = fence;
        let stage = format!("Loading partition {}", partition.number);
        let progress = |rows| (self.progress)(&stage, rows);
        let loaded = refill(&self.ledger, &self.installation, &partition, &head, &status, progress).await;
        drop(heartbeat);
        self.ledger.end_rebuild(partition.number, head.epoch).await?;
        match loaded {
            Err(Error::Redis(stockroute_reservation::Error::Closed)) => Err(Error::Overtaken),
            loaded => loaded,
        }
    }
}
