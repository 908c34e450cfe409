//! Counting the orders that are refused for lack of stock. A refusal costs no write: the counts go to the ledger together.

use std::{collections::HashMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use stockroute_ledger::{
    Ledger,
    current::{Refusals, ShortageKey},
};
use stockroute_model::{SellerScope, Shortage, v2::OrderLine};
use stockroute_routing::Network;
use tokio::time::sleep;
use uuid::Uuid;

use crate::{Error, durability::Durability, troubles::Watch};

const WRITE_EVERY: Duration = Duration::from_secs(1);
/// Every time zone's days begin on one.
const QUARTER_HOUR_SECONDS: i64 = 900;
/// While so many wait for the ledger, a SKU that is not among them goes uncounted.
const MOST_KEYS: usize = 50_000;
const KEYS_A_WRITE: usize = 1_000;

pub(crate) struct RefusalTally {
    ledger: Ledger,
    counts: Mutex<Counts>,
    /// Held while counts are written, so that older ones never replace newer.
    writing: tokio::sync::Mutex<()>,
}

/// Running totals under one id. Once the ledger has them all, they can be dropped for a new id.
struct Counts {
    id: Uuid,
    /// Each with what the ledger has of it.
    by_key: HashMap<ShortageKey, (Refusals, Refusals)>,
}

impl RefusalTally {
    pub(crate) fn new(ledger: Ledger) -> Self {
        Self { ledger, counts: Mutex::new(Counts::new()), writing: tokio::sync::Mutex::default() }
    }

    pub(crate) fn count(&self, shortages: &[Shortage], lines: &[OrderLine], network: &Network, now: Timestamp) {
        let mut sellers = HashMap::new();
        for line in lines {
            let parts = network.components(line.seller.seller(), &line.sku).iter().map(|part| &part.sku);
            for sku in parts.chain([&line.sku]) {
                // A shortage is of all the SKU's lines together, so no one seller may see that of several.
                let seller = sellers.entry(sku).or_insert(&line.seller);
                *seller = if **seller == line.seller { &line.seller } else { &SellerScope::Anyone };
            }
        }
        let by_key = &mut self.counts.lock().by_key;
        for Shortage { sku, requested, available } in shortages {
            let key = (quarter_hour(now), sellers.get(sku).copied().cloned().unwrap_or_default(), sku.clone());
            if by_key.len() < MOST_KEYS || by_key.contains_key(&key) {
                let (counts, _) = by_key.entry(key).or_default();
                counts.refusals += 1;
                counts.units += requested;
                counts.missing_units += requested.saturating_sub(*available);
            }
        }
    }

    pub(crate) async fn keep_writing(self: Arc<Self>, durability: Arc<Durability>, watch: Watch) {
        loop {
            sleep(WRITE_EVERY).await;
            // A ledger that is down is named by itself.
            if durability.require_ledger().is_ok() {
                watch.note(self.write().await);
            }
        }
    }

    /// Returns once the ledger has all that was counted before.
    pub(crate) async fn write(&self) -> Result<(), Error> {
        let _turn = self.writing.lock().await;
        let (id, changed) = self.counts.lock().changed();
        for some in changed.chunks(KEYS_A_WRITE) {
            self.ledger.put_shortages(id, some).await?;
        }
        self.counts.lock().note_written(changed);
        Ok(())
    }
}

impl Counts {
    fn new() -> Self {
        Self { id: Uuid::new_v4(), by_key: HashMap::new() }
    }

    fn changed(&self) -> (Uuid, Vec<(ShortageKey, Refusals)>) {
        let changed = self.by_key.iter().filter(|(_, (counts, written))| counts != written);
        (self.id, changed.map(|(key, (counts, _))| (key.clone(), *counts)).collect())
    }

    /// Past half of the bound it begins again under a new id, with just what the ledger still lacks.
    fn note_written(&mut self, written: Vec<(ShortageKey, Refusals)>) {
        for (key, counts) in written {
            self.by_key.entry(key).or_default().1 = counts;
        }
        if self.by_key.len() > MOST_KEYS / 2 {
            self.id = Uuid::new_v4();
            self.by_key.retain(|_, (counts, written)| {
                let Refusals { refusals, units, missing_units } = std::mem::take(written);
                counts.refusals -= refusals;
                counts.units -= units;
                counts.missing_units -= missing_units;
                counts.refusals > 0
            });
        }
    }
}

/// The start of the one that a time is in.
pub(super) fn quarter_hour(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second() - time.as_second().rem_euclid(QUARTER_HOUR_SECONDS)).unwrap_or(time)
}
