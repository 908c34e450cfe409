//! Keeping surveys, which are slow to make and depend only on zones and warehouses.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use stockroute_model::{self as model, Invalid, SellerScope};
use stockroute_routing::{Survey, Territory};

use super::offload::Offload;
use crate::{
    Actor, Error,
    settings::{Configuration, Settings},
};

const MAX_BYTES: u64 = 128 << 20;
/// An entry's key and bookkeeping.
const ENTRY_BYTES: u64 = 512;
const EXPECTED_ENTRIES: usize = 1_000;
/// Any seller's edit outdates the surveys of all sellers together. One that is no older than this still serves while
/// others are being made, so that no seller can keep a node surveying for ever.
const STANDS_IN_FOR: Duration = Duration::from_secs(10);

type Subject = (Territory, model::Service, SellerScope);
type Kept = Cache<Subject, Made, BySize>;

pub(super) struct Surveys {
    settings: Arc<Settings>,
    kept: Arc<Kept>,
    /// What was outdated at this version of the map has been dropped.
    swept_at: AtomicU64,
    /// New surveys have threads of their own, so that answers from kept ones do not wait behind them.
    pub(super) threads: Offload,
    /// For the surveys of all sellers together, which no other waits behind.
    threads_for_all: Offload,
}

#[derive(Clone)]
struct Made {
    survey: Arc<Survey>,
    /// Of the zones and warehouses that it depends on.
    version: u64,
    at: Instant,
}

#[derive(Clone)]
struct BySize;

impl Weighter<Subject, Made> for BySize {
    fn weight(&self, _: &Subject, made: &Made) -> u64 {
        ENTRY_BYTES + made.survey.bytes() as u64
    }
}

impl Surveys {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        Self {
            settings,
            kept: empty_cache(),
            swept_at: 0.into(),
            threads: Offload::new(),
            threads_for_all: Offload::new(),
        }
    }

    /// A survey of these settings or of newer ones, from those that are kept if it is there.
    pub(super) async fn get(
        &self,
        settings: &Configuration,
        actor: &Actor,
        subject: Subject,
    ) -> Result<Arc<Survey>, Error> {
        // One place costs no more than a plan's first step, and there are too many to keep.
        if let (territory @ Territory::PostalCode { .. }, service, seller) = &subject {
            return Ok(settings.network.survey(territory, service, seller)?.into());
        }
        let versions = &settings.map_versions;
        let may_stand_in = |scope: &SellerScope, made: &Made| {
            *scope == SellerScope::Anyone
                && made.version >= versions.of(&SellerScope::Platform)
                && made.at.elapsed() < STANDS_IN_FOR
        };
        // An outdated survey would keep its warehouses in memory.
        if self.swept_at.fetch_max(versions.newest, Ordering::Relaxed) < versions.newest {
            self.kept.retain(|(.., scope), made| made.version >= versions.of(scope) || may_stand_in(scope, made));
        }
        let (scope, version) = (&subject.2, versions.of(&subject.2));
        let threads = if *scope == SellerScope::Anyone { &self.threads_for_all } else { &self.threads };
        match self.kept.get(&subject) {
            Some(made) if made.version >= version || (may_stand_in(scope, &made) && threads.is_busy()) => {
                Ok(made.survey)
            }
            _ => {
                let (kept, settings) = (self.kept.clone(), self.settings.clone());
                Ok(threads.run(actor, move || make(&kept, &settings.current(), subject, version)).await??)
            }
        }
    }
}

/// Surveys the newest settings, so that the result also serves everyone who is waiting behind.
fn make(kept: &Kept, newest: &Configuration, subject: Subject, least_version: u64) -> Result<Arc<Survey>, Invalid> {
    if let Some(made) = kept.get(&subject).filter(|made| made.version >= least_version) {
        return Ok(made.survey);
    }
    let (territory, service, scope) = &subject;
    let (survey, version) =
        (Arc::new(newest.network.survey(territory, service, scope)?), newest.map_versions.of(scope));
    kept.insert(subject, Made { survey: survey.clone(), version, at: Instant::now() });
    Ok(survey)
}

fn empty_cache() -> Arc<Kept> {
    // The cache is not split, since a survey that is larger than one part's share would never be kept.
    let mut options = OptionsBuilder::new();
    options.shards(1).estimated_items_capacity(EXPECTED_ENTRIES).weight_capacity(MAX_BYTES);
    let options = options.build().expect("both capacities are set");
    Cache::with_options(options, BySize, Default::default(), Default::default()).into()
}
