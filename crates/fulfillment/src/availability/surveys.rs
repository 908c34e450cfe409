//! Keeping surveys, which are slow to make and depend only on zones and warehouses.

use std::sync::{Arc, LazyLock};

use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use stockroute_model::{self as model, SellerScope};
use stockroute_routing::{Survey, Territory};

use crate::{Error, Service, settings::Snapshot};

const MAX_BYTES: u64 = 128 << 20;
/// An entry's key and bookkeeping.
const ENTRY_BYTES: u64 = 512;
const EXPECTED_ENTRIES: usize = 1_000;

type Subject = (Territory, model::Service, SellerScope);
type Kept = Cache<Subject, Arc<Survey>, BySize>;

/// The surveys of one arrangement of zones and warehouses. A snapshot that changes either starts a new set.
#[derive(Clone)]
pub(crate) struct Surveys(Arc<LazyLock<Kept>>);

#[derive(Clone)]
struct BySize;

impl Weighter<Subject, Arc<Survey>> for BySize {
    fn weight(&self, _: &Subject, survey: &Arc<Survey>) -> u64 {
        ENTRY_BYTES + survey.bytes() as u64
    }
}

impl Default for Surveys {
    fn default() -> Self {
        Self(Arc::new(LazyLock::new(|| {
            // One shard, since a survey that is larger than a shard's share would never be kept.
            let mut options = OptionsBuilder::new();
            options.shards(1).estimated_items_capacity(EXPECTED_ENTRIES).weight_capacity(MAX_BYTES);
            let options = options.build().expect("both capacities are set");
            Cache::with_options(options, BySize, Default::default(), Default::default())
        })))
    }
}

impl Service {
    pub(super) async fn survey(
        &self,
        settings: &Arc<Snapshot>,
        territory: Territory,
        service: model::Service,
        seller: SellerScope,
    ) -> Result<Arc<Survey>, Error> {
        // One place costs no more than a plan's first step, and there are too many to keep.
        if let Territory::PostalCode { .. } = territory {
            return Ok(settings.network.survey(&territory, &service, &seller)?.into());
        }
        let subject = (territory, service, seller);
        if let Some(survey) = settings.surveys.0.get(&subject) {
            return Ok(survey);
        }
        let (settings, turns) = (Arc::clone(settings), self.surveying.clone());
        // Those who ask at once share one survey, and it is finished and kept even if they all hang up.
        let shared = tokio::spawn(async move {
            let (network, (territory, service, seller)) = (settings.network.clone(), subject.clone());
            let made = async { Ok(turns.run(move || network.survey(&territory, &service, &seller)).await??.into()) };
            settings.surveys.0.get_or_insert_async(&subject, made).await
        });
        shared.await.map_err(|_| Error::busy())?
    }
}
