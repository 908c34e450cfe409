//! What is coming to a region, and when.

use std::{collections::HashSet, sync::Arc};

use jiff::civil::Date;
use stockroute_model::{
    InboundId, Reach, Sku, Supply, WarehouseId,
    supply::{Heading, Inbound, Pool, Pools},
};
use stockroute_routing::{Level, Survey};
use stockroute_wire::{
    Cursor, MAX_PAGE, Page,
    current::{AvailabilityQuery, IncomingLine},
};

use super::{Availability, Shelves, distinct, scope, territory};
use crate::{Actor, Error, paging::Filling};

impl Availability {
    /// The outstanding lines of the warehouses that ship to a region or lie in it, the earliest first.
    pub async fn incoming(&self, actor: &Actor, query: AvailabilityQuery) -> Result<Page<IncomingLine>, Error> {
        let settings = self.settings.current();
        let (territory, seller) = (territory(&settings.network, &query)?, scope(actor, query.seller)?);
        let named: HashSet<_> = distinct(query.sku, MAX_PAGE as usize)?.into_iter().collect();
        let after = Cursor::key::<(Date, WarehouseId, InboundId, Sku)>(query.after.as_ref())?;
        let survey = self.surveys.get(&settings, actor, (territory, query.service.unwrap_or_default(), seller)).await?;
        Shelves::of(&self.matrix, Arc::clone(&survey)).await?;

        let channel = settings.channel_for(actor, query.channel)?.and_then(|id| settings.channels.get(&id).cloned());
        let matrix = self.matrix.clone();
        let list = move || {
            let mut inbounds = Vec::new();
            for depot in survey.warehouses().filter(|depot| channel.as_ref().is_none_or(|one| one.may_use(&depot.id))) {
                let open = matrix.with_pools(&depot.id, still_coming).into_iter();
                inbounds.extend(open.map(|(day, id)| (day, &depot.id, id, depot.slot)));
            }
            let is_listed = |day, warehouse, id| {
                after.as_ref().is_none_or(|last| (day, warehouse, id) >= (last.0, &last.1, &last.2))
            };
            inbounds.sort_unstable();
            let wanted = inbounds.iter().filter(|(day, warehouse, id, _)| {
                query.wait_until.is_none_or(|until| *day <= until) && is_listed(*day, *warehouse, id)
            });
            let lines = wanted.flat_map(|(day, warehouse, id, slot)| {
                let inbound = matrix.with_pools(warehouse, |pools| Inbound::read(warehouse, id, pools));
                let is_named = |sku: &Sku| named.is_empty() || named.contains(sku);
                inbound
                    .map(|inbound| lines_of(&inbound, *day, *slot, is_named, &settings.network, &survey))
                    .unwrap_or_default()
            });
            let mut page = Filling::new(query.limit.unwrap_or_default());
            page.extend(lines.filter(|line| Some(key(line)) > after));
            page.finish(key)
        };
        self.reports.run(actor, list).await
    }
}

fn still_coming(pools: &Pools) -> Vec<(Date, InboundId)> {
    let of_pool = |pool: &Pool| {
        let Pool::Incoming(id) = pool else { return None };
        Some((Heading::read(pools, &Pool::Inbound(id.clone()))?.expected_on, id.clone()))
    };
    pools.keys().filter_map(of_pool).collect()
}

fn lines_of(
    inbound: &Inbound,
    expected_on: Date,
    slot: u32,
    is_named: impl Fn(&Sku) -> bool,
    network: &stockroute_routing::Network,
    survey: &Survey,
) -> Vec<IncomingLine> {
    let lines = inbound.lines.iter().filter(|(sku, _)| is_named(sku)).filter_map(|(sku, line)| {
        let level = Level { slot, available: line.outstanding, unit_cost: 0 };
        let Supply { warehouse, in_region, reach, transit_days, .. } =
            network.availability(survey, sku, &[level]).warehouses?.pop()?;
        let (inbound, sku, outstanding, promised) =
            (inbound.id.clone(), sku.clone(), line.outstanding, line.promised());
        let line = IncomingLine {
            expected_on,
            warehouse,
            inbound,
            sku,
            outstanding,
            promised,
            in_region,
            reach,
            transit_days,
        };
        (in_region || reach != Reach::None).then_some(line)
    });
    lines.collect()
}

fn key(line: &IncomingLine) -> (Date, WarehouseId, InboundId, Sku) {
    (line.expected_on, line.warehouse.clone(), line.inbound.clone(), line.sku.clone())
}
