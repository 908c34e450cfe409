//! The coverage report: availability in each subdivision of a country.

use std::sync::Arc;

use stockroute_geography::Country;
use stockroute_model::{Invalid, Reach};
use stockroute_routing::Territory;
use stockroute_wire::{CoverageQuery, CoverageReport, CoverageRow, Gap};

use super::Availability;
use super::{Shelves, Viewpoint, distinct, scope};
use crate::{Actor, Error};

/// A country has up to some 200 subdivisions, and the report is not paged.
const MAX_SKUS: usize = 200;

impl Availability {
    pub async fn coverage(&self, actor: &Actor, query: CoverageQuery) -> Result<CoverageReport, Error> {
        let (settings, country, service) = (self.settings.current(), query.country, query.service.unwrap_or_default());
        let (seller, skus) = (scope(actor, query.seller)?, distinct(query.sku, MAX_SKUS)?);
        if skus.is_empty() {
            return Err(Invalid::field("sku", "name at least one SKU to report on").into());
        }
        let subdivisions = settings.network.gazetteer().subdivisions(country).into_iter();
        let mut parts: Vec<_> = subdivisions.map(|part| (Some(part.code.clone()), part.short_name().into())).collect();
        if parts.is_empty() {
            parts.push((None, country.to_string()));
        }
        let mut surveys = Vec::with_capacity(parts.len());
        for (code, _) in &parts {
            let territory =
                code.clone().map_or(Territory::Country(country), |code| Territory::Subdivision(country, code));
            surveys.push(self.surveys.get(&settings, actor, (territory, service.clone(), seller.clone())).await?);
        }
        // Every survey has the same warehouses.
        let shelves = Shelves::of(&self.matrix, Arc::clone(&surveys[0])).await?;

        let view = Viewpoint { channel: settings.channel_for(actor, None)?, settings: settings.clone(), seller };
        let report = move || {
            let (levels, as_of) = shelves.levels(&view, &skus, None);
            let mut items = Vec::with_capacity(skus.len() * parts.len());
            for (sku, levels) in skus.iter().zip(&levels) {
                items.extend(parts.iter().cloned().zip(&surveys).map(|((subdivision, name), survey)| {
                    let totals = settings.network.totals(survey, sku, levels);
                    CoverageRow { sku: sku.clone(), subdivision, name, reach: totals.reach(), totals }
                }));
            }
            let gaps = items.chunks(parts.len()).filter_map(|rows| gap(country, rows)).collect();
            CoverageReport { country, service, items, gaps, as_of }
        };
        self.reports.run(actor, report).await
    }
}

/// From the rows of one SKU.
fn gap(country: Country, rows: &[CoverageRow]) -> Option<Gap> {
    let code = |row: &CoverageRow| row.subdivision.clone().unwrap_or_else(|| country.to_string());
    let codes = |reach| rows.iter().filter(|row| row.reach == reach).map(code).collect();
    let sku = rows.iter().find(|row| row.reach != Reach::All)?.sku.clone();
    Some(Gap { sku, unserved: codes(Reach::None), partly_served: codes(Reach::Part) })
}
