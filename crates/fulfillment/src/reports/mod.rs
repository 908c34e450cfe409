//! Reports on sales and on lost sales, and the export of orders. They read the ledger's tables, a little at a time.

mod files;
mod order_export;
mod refusals;
mod sales;

use std::{ops::Range, sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use stockroute_ledger::{Ledger, current::Refusals};
use stockroute_model::{Invalid, later};
use stockroute_reservation::Matrix;
use stockroute_wire::{
    Cursor, ReportFormat,
    current::{Moment, ShortageFigures, ShortageItem, ShortagesQuery, ShortagesReport},
};
use tokio::time::sleep;

pub use self::files::{fulfillment_csv, shortages_csv};
pub(crate) use self::refusals::RefusalTally;
use crate::{Actor, Error, checks::time_zone, durability::Durability, settings::Settings, troubles::Watch};

const MOST_SHORTAGES_IN_A_FILE: usize = 100_000;
/// Leaves the tables to the projector for most of the time.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(50);
const AFTER_FAILURE: Duration = Duration::from_secs(5);

#[doc(hidden)]
#[derive(Clone)]
pub struct Reports {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) refusals: Arc<RefusalTally>,
}

impl Reports {
    /// A seller sees the lines that named it.
    pub async fn shortages(&self, actor: &Actor, query: ShortagesQuery) -> Result<ShortagesReport, Error> {
        let (span, _) = self.span(query.from, query.to, query.time_zone.as_deref())?;
        let first = Cursor::key::<u32>(query.after.as_ref())?.unwrap_or(0) as usize;
        let limit = if query.format == ReportFormat::Csv { MOST_SHORTAGES_IN_A_FILE } else { query.limit.get() };
        let _turn = actor.share.long_work().await;
        self.refusals.write().await?;
        let span = refusals::quarter_hour(span.start)..span.end;
        let (totals, mut found) =
            self.ledger.shortages(span, actor.key.seller.as_ref(), first..first + limit + 1).await?;
        let next = (found.len() > limit).then(|| Cursor::at(&(first + limit)));
        found.truncate(limit);
        let show = |Refusals { refusals, units, missing_units }| ShortageFigures { refusals, units, missing_units };
        let items = found.into_iter().map(|(seller, sku, counts)| ShortageItem { sku, seller, figures: show(counts) });
        Ok(ShortagesReport { totals: show(totals), items: items.collect(), next })
    }

    /// Gives the reports the sales that an earlier release stored.
    pub(crate) async fn backfill(self, watch: Watch) {
        loop {
            // A ledger that is down is named by itself.
            let outcome = match self.durability.require_ledger() {
                Ok(()) => watch.note(self.ledger.backfill_sales().await.map_err(Error::from)),
                Err(_) => None,
            };
            match outcome {
                Some(true) => sleep(BETWEEN_ROUNDS).await,
                Some(false) => std::future::pending().await,
                None => sleep(AFTER_FAILURE).await,
            }
        }
    }

    fn span(
        &self,
        from: Option<Moment>,
        to: Option<Moment>,
        zone: Option<&str>,
    ) -> Result<(Range<Timestamp>, TimeZone), Invalid> {
        let zone = time_zone(zone)?;
        let (start, end) = (from.map(|from| from.start(&zone)).unwrap_or_default(), to.map(|to| to.end(&zone)));
        if end.is_some_and(|end| end < start)
            || matches!((from, to), (Some(Moment::Day(from)), Some(Moment::Day(to))) if to < from)
        {
            return Err(Invalid::field("to", "is before `from`"));
        }
        // Another partition's clock may be a little ahead of what this node has seen.
        let latest = later(self.matrix.now(), SignedDuration::from_mins(1));
        Ok((start..end.unwrap_or(latest.max(start)), zone))
    }
}
