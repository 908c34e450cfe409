//! The coverage report: availability in each subdivision of a country.

use std::sync::Arc;

use stockroute_geography::Country;
use stockroute_model::{Invalid, Reach, Sku};
use stockroute_routing::{Network, Territory};
use stockroute_wire::{CoverageQuery, CoverageReport, CoverageRow, Gap};

use super::Availability;
use super::{Shelves, Viewpoint, distinct, scope};
use crate::{Actor, Error};

/// A country has up to some 200 subdivisions, and the report is not paged.
const MAX_SKUS: usize = 200;

/// A first-level subdivision, or a country that has none.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) code: Option<String>,
    name: String,
    pub(super) territory: Territory,
}

impl Availability {
    pub async fn coverage(&self, actor: &Actor, query: CoverageQuery) -> Result<CoverageReport, Error> {
        let (settings, country, service) = (self.settings.current(), query.country, query.service.unwrap_or_default());
        let (seller, skus) = (scope(actor, query.seller)?, named_skus(query.sku)?);
        let parts = subdivisions_of(&settings.network, country);
        let mut surveys = Vec::with_capacity(parts.len());
        for Part { territory, .. } in &parts {
            surveys
                .push(self.surveys.get(&settings, actor, (territory.clone(), service.clone(), seller.clone())).await?);
        }
        // Every survey has the same warehouses.
        let shelves = Shelves::of(&self.matrix, Arc::clone(&surveys[0])).await?;

        let view = Viewpoint { channel: settings.channel_for(actor, None)?, settings: settings.clone(), seller };
        let report = move || {
            let (levels, as_of) = shelves.levels(&view, &skus, None);
            let mut items = Vec::with_capacity(skus.len() * parts.len());
            for (sku, levels) in skus.iter().zip(&levels) {
                items.extend(parts.iter().cloned().zip(&surveys).map(
                    |(Part { code: subdivision, name, .. }, survey)| {
                        let totals = settings.network.totals(survey, sku, levels);
                        CoverageRow { sku: sku.clone(), subdivision, name, reach: totals.reach(), totals }
                    },
                ));
            }
            let gaps = items.chunks(parts.len()).filter_map(|rows| gap(country, rows)).collect();
            CoverageReport { country, service, items, gaps, as_of }
        };
        self.reports.run(actor, report).await
    }
}

pub(super) fn named_skus(skus: Vec<Sku>) -> Result<Vec<Sku>, Invalid> {
    if skus.is_empty() {
        Err(Invalid::field("sku", "name at least one SKU to report on"))
    } else {
        distinct(skus, MAX_SKUS)
    }
}

/// There is at least one.
pub(super) fn subdivisions_of(network: &Network, country: Country) -> Vec<Part> {
    let parts = network.gazetteer().subdivisions(country).into_iter().map(|part| Part {
        code: Some(part.code.clone()),
        name: part.short_name().into(),
        territory: Territory::Subdivision(country, part.code.clone()),
    });
    match Vec::from_iter(parts) {
        none if none.is_empty() => {
            vec![Part { code: None, name: country.to_string(), territory: Territory::Country(country) }]
        }
        parts => parts,
    }
}

/// From the rows of one SKU.
fn gap(country: Country, rows: &[CoverageRow]) -> Option<Gap> {
    let code = |row: &CoverageRow| row.subdivision.clone().unwrap_or_else(|| country.to_string());
    let codes = |reach| rows.iter().filter(|row| row.reach == reach).map(code).collect();
    let sku = rows.iter().find(|row| row.reach != Reach::All)?.sku.clone();
    Some(Gap { sku, unserved: codes(Reach::None), partly_served: codes(Reach::Part) })
}
