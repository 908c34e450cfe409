//! The days that a region is promised, with cut-offs, handling, calendars and capacities.

use std::sync::Arc;

use stockroute_model::Invalid;
use stockroute_routing::{Stock, Territory};
use stockroute_wire::current::{AvailabilityQuery, DeliveryTime, DeliveryTimes, DeliveryTimesQuery};

use super::{
    Availability, Shelves, Viewpoint,
    coverage::{named_skus, subdivisions_of},
    scope, territory,
};
use crate::{Actor, Error, planner::earliest_day};

impl Availability {
    pub async fn delivery_times(&self, actor: &Actor, query: DeliveryTimesQuery) -> Result<DeliveryTimes, Error> {
        let DeliveryTimesQuery { sku, country, subdivision, postal_code, zone, service, seller, by_subdivision } =
            query;
        let (settings, skus, seller) = (self.settings.current(), named_skus(sku)?, scope(actor, seller)?);
        let region = AvailabilityQuery { country, subdivision, postal_code, zone, ..AvailabilityQuery::default() };
        let parts = match (territory(&settings.network, &region)?, &skus[..]) {
            (whole, _) if !by_subdivision => vec![(None, whole)],
            (Territory::Country(country), [_]) => subdivisions_of(&settings.network, country)
                .into_iter()
                .map(|part| (part.code, part.territory))
                .collect(),
            _ => {
                return Err(Invalid::field("by_subdivision", "needs one SKU, and a whole country as the region").into());
            }
        };
        let mut surveys = Vec::with_capacity(parts.len());
        for (code, territory) in parts {
            let question = (territory, service.clone().unwrap_or_default(), seller.clone());
            surveys.push((code, self.surveys.get(&settings, actor, question).await?));
        }
        // Every survey has the same warehouses.
        let shelves = Shelves::of(&self.matrix, Arc::clone(&surveys[0].1)).await?;

        let (now, mut booked) = (self.matrix.now(), Stock::new());
        let bookings = self.matrix.partitions().iter().flat_map(|partition| partition.bookings(earliest_day(now)));
        bookings.for_each(|(slot, day, shipments)| booked.book(slot, day, shipments));
        let view = Viewpoint { channel: settings.channel_for(actor, None)?, settings, seller };
        let work_out = move || {
            let (levels, _) = shelves.levels(&view, &skus, None);
            let mut items = Vec::new();
            for (sku, levels) in skus.iter().zip(&levels) {
                items.extend(surveys.iter().map(|(code, survey)| DeliveryTime {
                    sku: sku.clone(),
                    subdivision: code.clone(),
                    days: view.settings.network.days_to_deliver(survey, sku, levels, &booked, now),
                }));
            }
            DeliveryTimes { items }
        };
        self.reports.run(actor, work_out).await
    }
}
