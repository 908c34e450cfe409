//! From an allocation to the plan's shipments.

use stockroute_model::{
    Invalid, PlannedLine, UnitPrice,
    v2::{Plan, PlannedPart, PlannedShipment},
};

use crate::{
    allocation::Allocation, catalogue::Goods, demand::Terms, kits::Bins, limits::MAX_COST, quote::Quote,
    sourcing::Sourcing,
};

/// Some units of a line, with the cell's own cost of each.
struct Part<'a> {
    site: u32,
    line: PlannedPart,
    goods: Option<&'a Goods>,
    unit_cost: u64,
}

pub(crate) fn write_up(terms: &Terms, allocation: &Allocation) -> Result<Plan, Invalid> {
    let (sourcing, order) = (terms.sourcing, terms.sourcing.request.order);
    let planned = |line: usize, quantity| PlannedLine::new(line as u32, order.lines[line].sku.clone(), quantity);
    let (mut parts, mut unfilled) = (Vec::with_capacity(allocation.picks.len()), Vec::new());
    let mut costs = vec![0; sourcing.lanes.len()];
    let mut picks = allocation.picks.iter().copied().peekable();
    for (need, demand) in allocation.demands.iter().enumerate() {
        let item = &sourcing.items[demand.item];
        item.cells.iter().for_each(|cell| costs[cell.site as usize] = cell.cost);
        for &line in &demand.lines {
            let mut wanted = order.lines[line].quantity.get();
            while let Some(pick) = picks.peek_mut().filter(|pick| pick.need == need && wanted > 0) {
                let (units, lane) = (pick.units.min(wanted), &sourcing.lanes[pick.site as usize]);
                if let Some(bins) = sourcing.bins.as_deref().filter(|_| item.is_kit()) {
                    parts.extend(order.parts_of(line as u32, units).map(|units| {
                        let goods = sourcing.request.network.goods_in_force(lane.depot.owner(), &units.sku);
                        let (unit_cost, mut line) = (bins.unit_cost(&units.sku, lane.spot()), PlannedPart::from(units));
                        line.kit = Some(item.sku.clone());
                        Part { site: pick.site, line, goods, unit_cost }
                    }));
                } else {
                    let goods = sourcing.goods(item, lane);
                    let unit_cost = costs[pick.site as usize] - lane.plain_carriage(goods);
                    parts.push(Part { site: pick.site, line: planned(line, units).into(), goods, unit_cost });
                }
                (wanted, pick.units) = (wanted - units, pick.units - units);
                picks.next_if(|pick| pick.units == 0);
            }
            if wanted > 0 {
                unfilled.push(planned(line, wanted));
            }
        }
    }
    if sourcing.request.may_wait {
        note_shelved(sourcing, &mut parts);
    }
    parts.sort_unstable_by(|a, b| (a.site, a.line.line, &a.line.sku).cmp(&(b.site, b.line.line, &b.line.sku)));
    let by_site = parts.chunk_by(|a, b| a.site == b.site);
    let (mut shipments, mut total) = (Vec::with_capacity(by_site.clone().count()), 0);
    for parts in by_site {
        let (shipment, cost) = ship(terms, parts[0].site as usize, parts)?;
        shipments.push(shipment);
        total += cost;
    }
    check_cost(total)?;
    let mut plan = Plan::new(shipments, sourcing.request.place.clone());
    unfilled.sort_unstable_by_key(|line| line.line);
    plan.unfilled = unfilled;
    Ok(plan)
}

/// Says which parts of the kits that wait are on the shelf. The lines that are no kits stand first, and so get the
/// units that are expected.
fn note_shelved(sourcing: &Sourcing, parts: &mut [Part]) {
    let Some(mut taken) = sourcing.bins.as_deref().map(Bins::untouched) else { return };
    for Part { site, line, .. } in parts {
        let (lane, ordered) = (&sourcing.lanes[*site as usize], sourcing.line(line.line as usize));
        if let Some((sku, _)) = ordered.parts().find(|(sku, _)| lane.awaited.is_some() && **sku == line.sku) {
            let on_shelf = taken.take(sku, lane.spot(), line.quantity.into());
            line.on_shelf = if ordered.is_kit() { on_shelf as u32 } else { 0 };
        }
    }
}

pub(crate) fn check_cost(total: u128) -> Result<(), Invalid> {
    if total > MAX_COST.into() {
        return Err(Invalid::field("lines", format!("the order would cost {total}, and the limit is {MAX_COST}")));
    }
    Ok(())
}

/// The shipment, and its cost in case that is too large for it.
fn ship(terms: &Terms, site: usize, parts: &[Part]) -> Result<(PlannedShipment, u128), Invalid> {
    let (request, lane) = (terms.sourcing.request, &terms.sourcing.lanes[site]);
    let contents = parts.iter().map(|part| (part.goods, part.line.quantity));
    let quote = Quote::best(request, lane, terms.ways(site), contents)
        .ok_or_else(|| Invalid(format!("no carrier takes the shipment from {}", lane.depot.id)))?;
    let own_costs = parts.iter().map(|part| u128::from(part.unit_cost) * u128::from(part.line.quantity));
    let cost = quote.cost() + own_costs.sum::<u128>();

    let mut shipment =
        PlannedShipment::new(lane.depot.id.clone(), request.order.service.clone(), lane.km, quote.ships_on);
    (shipment.cost, shipment.shipping_cost) = (cost as u64, quote.cost() as u64);
    (shipment.transit_days, shipment.delivers_by) = (quote.way.transit_days(), quote.delivers_by);
    shipment.capacity = lane.depot.warehouse.daily_capacity.filter(|_| !request.joins(lane));
    (shipment.awaits, shipment.expected_on) =
        lane.awaited.as_ref().map(|awaited| (awaited.source.clone(), awaited.expected_on)).unzip();
    shipment.carrier = quote.way.tariff.carrier().cloned();
    shipment.lines.reserve_exact(parts.len());
    shipment.lines.extend(parts.iter().map(|Part { line, goods, unit_cost, .. }| {
        let carriage = quote.way.tariff.carriage(lane.km, *goods);
        let mut line = line.clone();
        line.each = UnitPrice(carriage + unit_cost, carriage);
        line
    }));
    quote.weighing.into_iter().for_each(|weighing| shipment.set_weighing(weighing));
    Ok((shipment, cost))
}
