//! The report on fulfillment.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use stockroute_ledger::current::{SalePart, SalesLabel, SalesSum};
use stockroute_model::{SellerId, WarehouseId};
use stockroute_wire::current::{
    FulfillmentFigures, FulfillmentItem, FulfillmentQuery, FulfillmentReport, Grouping, Moment,
};
use tokio::time::Instant;

use super::Reports;
use crate::{Actor, Error, settings::Configuration};

/// After an upgrade, a report helps for this long to add the earlier sales.
const LONGEST_BACKFILL: Duration = Duration::from_secs(2);

/// A report as it is being added up.
struct Sums<'a> {
    grouping: Grouping,
    /// Of deleted warehouses too.
    owners: HashMap<&'a WarehouseId, &'a SellerId>,
    /// In order. With none, the reader sees all.
    visible: Option<Vec<WarehouseId>>,
    totals: FulfillmentFigures,
    items: BTreeMap<Option<String>, FulfillmentFigures>,
}

impl Reports {
    /// It reads a day at a time, so no statement is long. Each order is in one day, so none is seen half changed.
    pub async fn fulfillment(&self, actor: &Actor, query: FulfillmentQuery) -> Result<FulfillmentReport, Error> {
        self.durability.barrier_all().await?;
        let (span, zone) = self.span(query.from, query.to, query.time_zone.as_deref())?;
        let began = Instant::now();
        while self.ledger.backfill_sales().await? {
            if began.elapsed() > LONGEST_BACKFILL {
                return Err(Error::Unavailable(
                    "the sales from before the upgrade are still being added to the reports".into(),
                ));
            }
        }
        let (settings, now) = (self.settings.current(), self.matrix.now());
        let mut sums = Sums::new(&settings, actor, query.group_by);
        let label = match query.group_by {
            Grouping::Channel => SalesLabel::Channel,
            Grouping::Subdivision => SalesLabel::Subdivision,
            Grouping::Day | Grouping::Warehouse | Grouping::Seller | Grouping::Carrier => SalesLabel::None,
        };
        let mut done_until = span.start;
        while let Some(start) = self.ledger.skip_to_a_sale(done_until).await?.filter(|start| *start < span.end) {
            let _turn = actor.share.long_work().await;
            let day = zone.to_datetime(start).date();
            // Where the clocks go back over midnight, a day may seem to have ended already.
            let ends = [day, day.tomorrow().unwrap_or(day)].map(|day| Moment::Day(day).end(&zone));
            done_until = ends.into_iter().find(|end| *end > start).map_or(span.end, |end| end.min(span.end));
            let found = self.ledger.sum_sales(start..done_until, sums.visible.as_deref(), label, now).await?;
            found.into_iter().for_each(|sum| sums.add(&day.to_string(), sum));
        }
        let items = sums.items.into_iter().map(|(key, figures)| FulfillmentItem { key, figures }).collect();
        Ok(FulfillmentReport { from: span.start, to: span.end, group_by: query.group_by, totals: sums.totals, items })
    }
}

impl<'a> Sums<'a> {
    fn new(settings: &'a Configuration, actor: &Actor, grouping: Grouping) -> Self {
        let owned =
            settings.sellers.iter().flat_map(|(seller, holdings)| holdings.warehouse_ids().map(move |id| (id, seller)));
        let owners: HashMap<_, _> = owned.collect();
        let own = owners.iter().filter(|(_, seller)| actor.key.seller.as_ref() == Some(seller)).map(|(id, _)| *id);
        let mut own = Vec::from_iter(own.chain(&actor.key.warehouses).cloned());
        own.sort_unstable();
        let (totals, items) = Default::default();
        Self { grouping, owners, visible: actor.is_scoped().then_some(own), totals, items }
    }

    /// An order is counted by the first of its parts that belongs in a total.
    fn add(&mut self, day: &str, mut sum: SalesSum) {
        if let Some(visible) = &self.visible {
            sum.others.retain(|other| other.warehouse.as_ref().is_some_and(|id| visible.binary_search(id).is_ok()));
        }
        let key_of = |part: &SalePart| match self.grouping {
            Grouping::Day => Some(day.to_owned()),
            Grouping::Channel | Grouping::Subdivision => sum.label.clone(),
            Grouping::Warehouse => part.warehouse.as_ref().map(ToString::to_string),
            Grouping::Seller => part.warehouse.as_ref().and_then(|id| self.owners.get(id)).map(ToString::to_string),
            Grouping::Carrier => part.carrier.as_ref().map(ToString::to_string),
        };
        let (key, earlier) = (key_of(&sum.part), || sum.others.iter().filter(|other| **other < sum.part));
        let is_first_in_item = earlier().all(|other| key_of(other) != key);
        add_to(&mut self.totals, &sum, earlier().next().is_none());
        add_to(self.items.entry(key).or_default(), &sum, is_first_in_item);
    }
}

fn add_to(all: &mut FulfillmentFigures, sum: &SalesSum, counts_orders: bool) {
    let is_split = sum.part.shipments + sum.others.iter().map(|other| other.shipments).sum::<u64>() > 1;
    if counts_orders {
        all.orders += sum.orders;
        all.split_orders += if is_split { sum.orders } else { 0 };
        all.late_orders += sum.late_orders;
    }
    let more = &sum.figures;
    all.shipments += more.shipments;
    all.units += more.units;
    all.cancelled_units += more.cancelled_units;
    all.returned_units += more.returned_units;
    all.rejected_units += more.rejected_units;
    all.cost = all.cost.saturating_add(more.cost);
    all.shipping_cost = all.shipping_cost.saturating_add(more.shipping_cost);
}
