//! Projecting the log into the tables, a *window* of pages at a time.
//!
//! Whoever writes a window first takes a lease on it, which names its pages. The same pages always make the same rows,
//! so if the holder dies or freezes, any node takes the lease and writes what is still missing.

mod fold;
mod groups;
mod lag;
mod lease;
mod vacuum;
mod window;

use std::time::Duration;

use tokio::time::{Instant, sleep};

pub use self::lag::{TablesLag, Watermarks};
use self::{
    lease::{Applicant, Grant, WindowLease},
    vacuum::Vacuum,
    window::{Window, aside},
};
use crate::{
    Error, Ledger, Outage,
    sql::{Query, Session},
};

const LOOK_AGAIN: Duration = Duration::from_millis(10);
/// Work that cannot share the tables with a window gives up after waiting this long for a gap.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

/// What one node remembers from one window to the next.
#[derive(Default)]
pub(crate) struct Projecting {
    applicant: Applicant,
    vacuum: Vacuum,
}

/// What came of a try to project.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Projected {
    /// The tables have the whole log.
    Nothing,
    /// This node published a window.
    Window,
    /// Another node is writing one.
    Elsewhere,
}

impl Ledger {
    /// Writes the next window, unless another node is at it.
    #[doc(hidden)]
    pub async fn project(&self) -> Result<Projected, Error> {
        let (mut projecting, began) = (self.projecting.lock().await, Instant::now());
        loop {
            let lease = match projecting.applicant.apply(&self.database).await? {
                Grant::Granted(lease) => lease,
                Grant::Nothing => return Ok(Projected::Nothing),
                Grant::Taken => return Ok(Projected::Elsewhere),
            };
            let published = tokio::select! {
                published = self.write(&lease, began) => published,
                never = lease.keep_alive(&self.database) => match never {},
            };
            return match published {
                Ok(Some(bytes)) => {
                    projecting.vacuum.after_window(&self.database, bytes);
                    Ok(Projected::Window)
                }
                // A first try takes a cell at version 1 to have no row yet. After a restore it may have one.
                Err(error) if !lease.is_retry && error.outage() == Some(Outage::Refusing) => {
                    tracing::warn!(%error, "a window of the ledger's tables was refused, and is tried again");
                    continue;
                }
                // Whoever takes a lease over ends its holder's transactions, and deletes the pages.
                Err(error) if !lease.is_lost(&self.database).await => Err(error),
                Ok(None) | Err(_) => Ok(Projected::Elsewhere),
            };
        }
    }

    /// Returns once the tables have all that the log has now.
    #[doc(hidden)]
    pub async fn catch_up(&self) -> Result<(), Error> {
        let goal = self.tables_lag().await?;
        let mut has_reached_it = goal.has_all_logged_by(&goal);
        while !has_reached_it {
            match self.project().await? {
                Projected::Nothing => break,
                Projected::Window => {}
                Projected::Elsewhere => sleep(LOOK_AGAIN).await,
            }
            has_reached_it = self.tables_lag().await?.has_all_logged_by(&goal);
        }
        Ok(())
    }

    /// A transaction during which no window is written, for changing rows that a window may read.
    pub(crate) async fn between_windows(&self) -> Result<Session, Error> {
        let began = Instant::now();
        while began.elapsed() < LONGEST_WAIT {
            // This node's own windows give way in turn, however far behind the tables are.
            let turn = tokio::time::timeout_at(began + LONGEST_WAIT, self.projecting.lock()).await;
            let mut session = self.database.begin_brief().await?;
            if session.execute(Query::new("UPDATE projection SET beat = beat WHERE ticket = 0", [])).await? > 0 {
                return Ok(session);
            }
            drop((session, turn));
            sleep(LOOK_AGAIN).await;
        }
        Err(Error::silent())
    }

    /// Returns the size of the window's pages, or none if the lease was lost.
    async fn write(&self, lease: &WindowLease, began: Instant) -> Result<Option<u64>, Error> {
        let window = Window::read(&self.database, lease).await?;
        let bytes = window.bytes;
        let rows = aside(|| fold::rows(window)).await?;
        Ok(groups::write(&self.database, lease, rows, began).await?.then_some(bytes))
    }
}
