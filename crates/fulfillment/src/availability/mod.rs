//! Availability by region, answered from memory: cached surveys, and this node's copy of the levels.

mod coverage;
mod coverage_file;
mod delivery_times;
mod footprint;
mod incoming;
mod levels;
mod lookups;
mod offload;
mod surveys;

use std::{collections::HashSet, sync::Arc};

pub use coverage_file::coverage_csv;
use levels::{Shelves, Viewpoint};
pub(crate) use offload::Offload;
use stockroute_geography::Address;
use stockroute_model::{self as model, Invalid, Role, SellerScope, Sku};
use stockroute_reservation::Matrix;
use stockroute_routing::{Level, Network, Territory};
use stockroute_wire::{AvailabilityPage, Cursor, Limit, MAX_PAGE, MAX_PAGE_BYTES, Page, current::AvailabilityQuery};
use surveys::Surveys;

use crate::{Actor, Error, checks::within, settings::Settings};

/// Work is counted in visits to one class of a survey's addresses. Each cell costs about this many more.
const CELL_WORK: usize = 500;
/// More work than this is done off the async threads, where it would delay holds.
const QUICK_WORK: usize = 1_000_000;

/// The most that one warehouse takes in an answer.
const SUPPLY_BYTES: usize = 160;

#[doc(hidden)]
pub struct Availability {
    matrix: Arc<Matrix>,
    settings: Arc<Settings>,
    surveys: Surveys,
    /// For long sums.
    reports: Offload,
}

impl Availability {
    pub(crate) fn new(matrix: Arc<Matrix>, settings: Arc<Settings>) -> Self {
        Self { matrix, surveys: Surveys::new(settings.clone()), settings, reports: Offload::new() }
    }

    pub async fn availability(&self, actor: &Actor, query: AvailabilityQuery) -> Result<AvailabilityPage, Error> {
        let settings = self.settings.current();
        let (territory, seller) = (territory(&settings.network, &query)?, scope(actor, query.seller)?);
        let (named, after) = (distinct(query.sku, MAX_PAGE as usize)?, Cursor::key::<Sku>(query.after.as_ref())?);
        let named = (!named.is_empty()).then(|| page_of(named, after.as_ref(), query.limit)).transpose()?;
        let view = Viewpoint {
            channel: settings.channel_for(actor, query.channel)?,
            settings: settings.clone(),
            seller: seller.clone(),
        };
        let survey = self.surveys.get(&settings, actor, (territory, query.service.unwrap_or_default(), seller)).await?;
        let shelves = Shelves::of(&self.matrix, Arc::clone(&survey)).await?;

        let work =
            |page: &Page<Sku>| (page.items.len() + shelves.cells(&view, &page.items)) * (survey.classes() + CELL_WORK);
        let is_quick = named.as_ref().is_some_and(|page| work(page) <= QUICK_WORK);
        let (limit, totals_only) = (query.limit.unwrap_or_default(), actor.key.role == Role::Storefront);
        let answer = move || {
            let Page { items: mut skus, mut next } =
                named.unwrap_or_else(|| shelves.skus(&view, after.as_ref(), limit));
            let (network, (levels, as_of)) = (&settings.network, shelves.levels(&view, &skus, query.wait_until));
            if let Some(last) = last_that_fits(&levels).filter(|last| !totals_only && last + 1 < skus.len()) {
                next = Some(Cursor::at(&skus[last]));
                skus.truncate(last + 1);
            }
            let items = skus.into_iter().zip(levels).map(|(sku, levels)| {
                if totals_only {
                    model::Availability { totals: network.totals(&survey, &sku, &levels), sku, warehouses: None }
                } else {
                    network.availability(&survey, &sku, &levels)
                }
            });
            AvailabilityPage { items: items.collect(), next, as_of }
        };
        if is_quick { Ok(answer()) } else { self.reports.run(actor, answer).await }
    }
}

/// The SKU whose list of warehouses fills a page.
fn last_that_fits(levels: &[Vec<Level>]) -> Option<usize> {
    let mut bytes = 0;
    levels.iter().position(|levels| {
        bytes += SUPPLY_BYTES * levels.iter().filter(|level| level.available > 0).count();
        bytes >= MAX_PAGE_BYTES
    })
}

fn territory(network: &Network, query: &AvailabilityQuery) -> Result<Territory, Invalid> {
    let filled = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let (subdivision, postal_code) = (filled(&query.subdivision), filled(&query.postal_code));
    let is_narrowed = subdivision.is_some() || postal_code.is_some();
    match (query.country, &query.zone) {
        (Some(country), None) => network.territory(&Address { subdivision, postal_code, ..country.into() }),
        (None, None) if is_narrowed => Err(Invalid::field("country", "is required with subdivision or postal_code")),
        (None, None) => Ok(Territory::Everywhere),
        (None, Some(zone)) if !is_narrowed => Ok(Territory::Zone(zone.clone())),
        (_, Some(_)) => Err(Invalid::field("zone", "cannot go with country, subdivision or postal_code")),
    }
}

/// Whose stock is meant. To a seller's key, even `*` is its own.
pub(crate) fn scope(actor: &Actor, asked: SellerScope) -> Result<SellerScope, Error> {
    Ok(actor.owner(asked.seller().cloned())?.map_or(asked, SellerScope::Seller))
}

pub(crate) fn distinct(mut skus: Vec<Sku>, limit: usize) -> Result<Vec<Sku>, Invalid> {
    within("sku", skus.len(), limit)?;
    let mut seen = HashSet::new();
    skus.retain(|sku| seen.insert(sku.clone()));
    Ok(skus)
}

fn page_of(mut named: Vec<Sku>, after: Option<&Sku>, limit: Option<Limit>) -> Result<Page<Sku>, Invalid> {
    if let Some(after) = after {
        let last = named.iter().position(|sku| sku == after);
        named.drain(..=last.ok_or_else(|| Invalid::field("after", "must be the `next` of a page of the same SKUs"))?);
    }
    Ok(Page::of(named, limit.unwrap_or(Limit::MAX), Sku::clone))
}
