//! Why an order is short of a SKU, where that is more than "it has sold out".

use std::{cmp::Reverse, collections::BTreeSet};

use stockroute_model::{
    Component, Obstacle, Sku,
    v2::{Order, OrderLine},
};

use crate::{Depot, Network, Options, Stock, kits::Bins, request::Request};

impl Network {
    /// A sentence on what the caller may have got wrong, for a SKU of a [`Refusal::InsufficientStock`]. None if there is
    /// simply too little.
    ///
    /// [`Refusal::InsufficientStock`]: crate::Refusal::InsufficientStock
    pub fn cause_of_shortage(&self, order: &Order, stock: &Stock, options: &Options, sku: &Sku) -> Option<String> {
        let line = order.lines.iter().find(|line| line.sku == *sku);
        let wanting = order.lines.iter().filter(|line| line.sku == *sku || line.parts().any(|(part, _)| part == sku));
        let scopes: Vec<_> = wanting.clone().map(|line| &line.seller).collect();
        let mut sellers = scopes.iter().filter_map(|scope| scope.seller());
        if let Some(seller) = sellers.find(|&seller| self.warehouses().all(|depot| depot.owner() != Some(seller))) {
            return Some(format!("The seller {seller} has no warehouse; check the line's `seller`"));
        }
        let is_admitted = |depot: &&Depot| scopes.iter().any(|scope| scope.admits(depot.owner()));
        let kit = line.filter(|line| line.is_kit());
        let parts = kit.map_or(&[][..], |kit| &kit.components);
        for part in parts.iter().map(|part| &part.sku).chain([sku]) {
            let withheld = stock.withheld(part).into_iter().flatten();
            let own = withheld.filter_map(|(slot, (_, cause))| Some((self.in_slot(*slot).filter(is_admitted)?, cause)));
            if let Some((depot, cause)) = own.min_by_key(|(depot, _)| &depot.id) {
                return Some(format!("At {}, {cause}", depot.id));
            }
        }
        if let Some(part) = parts.iter().find(|part| stock.levels(&part.sku).is_empty()) {
            return Some(format!("No warehouse has ever had its part {}; check the kit's components", part.sku));
        }
        let levels = kit.map_or(stock.levels(sku).into(), |kit| stock.levels_for(kit));
        if levels.is_empty() && kit.is_none() {
            return Some("No warehouse has ever had this SKU; check its spelling and its case".into());
        }
        if let Some(store) = wanting.clone().find_map(|line| line.pickup.as_ref()) {
            let bins = Bins::of(stock, parts.iter().map(|part| &part.sku));
            let lack = kit.zip(self.warehouse(store)).and_then(|(kit, store)| stock.lack(&bins, kit, store.slot));
            let lack = lack.map(|(_, cause)| format!(": {cause}")).unwrap_or_default();
            return Some(format!("A line that is collected at {store} can have only the units that are there{lack}"));
        }
        let stocked = levels.iter().filter(|level| level.available > 0);
        let mut stocked: Vec<_> =
            stocked.filter_map(|level| Some((self.in_slot(level.slot)?, level.available))).collect();
        stocked.sort_by_key(|&(depot, units)| (Reverse(units), &depot.id));
        let (own, others): (Vec<_>, Vec<_>) = stocked.into_iter().partition(|(depot, _)| is_admitted(depot));

        let hindered = (!own.is_empty())
            .then(|| first_hindered(&Request::new(self, order, stock, options).ok()?, sku, parts, &own));
        let of_kits = || match kit {
            Some(kit) => self.short_part(order, stock, kit),
            None => {
                wanting.clone().find(|line| line.is_kit()).map(|kit| format!("The kit {} needs it as a part", kit.sku))
            }
        };
        hindered.flatten().or_else(of_kits).or_else(|| {
            let (depot, units) = others.first()?;
            Some(match depot.owner() {
                Some(seller) => format!(
                    "The seller {seller} has {units} in {}; to buy those, name it as the line's `seller`",
                    depot.id
                ),
                None => {
                    format!("The platform has {units} in {}; to buy those, leave out the line's `seller`", depot.id)
                }
            })
        })
    }
}

impl Network {
    /// Names the part that another line wants too, or else the one that is short where one more kit is nearest to whole.
    fn short_part(&self, order: &Order, stock: &Stock, kit: &OrderLine) -> Option<String> {
        let is_own = |slot: &u32| self.in_slot(*slot).is_some_and(|depot| kit.seller.admits(depot.owner()));
        let whole: u64 = stock
            .kits(&kit.components)
            .iter()
            .filter(|level| is_own(&level.slot))
            .map(|level| u64::from(level.available))
            .sum();
        let others = order.lines.iter().filter(|line| line.sku != kit.sku).flat_map(OrderLine::parts);
        let shared = others.map(|(sku, _)| sku).find(|sku| kit.parts().any(|(own, _)| own == *sku));
        if let Some(part) = shared.filter(|_| whole >= kit.quantity.get().into()) {
            return Some(format!("Another line needs its part {part} too"));
        }
        let bins = Bins::of(stock, kit.parts().map(|(sku, _)| sku));
        let parts_for_one_more = |depot: &&Depot| {
            let made = kit.whole_units(|sku| bins.on_shelf(sku, depot.slot));
            let has_more = kit.parts().filter(|(sku, each)| bins.on_shelf(sku, depot.slot) / each > made);
            (has_more.count(), made, Reverse(depot.id.clone()))
        };
        let slots = kit.parts().flat_map(|(sku, _)| stock.levels(sku)).map(|level| level.slot).filter(is_own);
        let slots: BTreeSet<_> = slots.collect();
        let depot = slots.into_iter().filter_map(|slot| self.in_slot(slot)).max_by_key(parts_for_one_more)?;
        Some(format!(
            "A kit comes whole from one warehouse. At {}, {}",
            depot.id,
            stock.lack(&bins, kit, depot.slot)?.1
        ))
    }
}

impl Stock {
    /// Why a warehouse's shelf has no more of a line, where that is a kit's part or units that are withheld. It comes
    /// with the obstacle that is nearest to that.
    pub(crate) fn lack(&self, bins: &Bins, line: &OrderLine, slot: u32) -> Option<(Obstacle, String)> {
        let (sku, each) = line.parts().min_by_key(|(sku, each)| bins.on_shelf(sku, slot) / each)?;
        let units = bins.on_shelf(sku, slot);
        let of_a_kit =
            || (Obstacle::OutOfStock, format!("the part {sku} is short: {units} available, and each kit needs {each}"));
        self.withheld(sku).and_then(|causes| causes.get(&slot).cloned()).or_else(|| line.is_kit().then(of_a_kit))
    }
}

/// What keeps the first of these warehouses that cannot ship its units from doing so.
fn first_hindered<'a>(
    request: &Request<'a>,
    sku: &Sku,
    parts: &[Component],
    stocked: &[(&'a Depot, u32)],
) -> Option<String> {
    let (mut destination, service) = (request.destination(request.order.provisional), &request.order.service);
    stocked.iter().find_map(|&(depot, units)| {
        let to_carry = request.network.to_carry(depot.owner(), sku, parts);
        let goods = to_carry.as_deref();
        let obstacle = match destination.lane(depot) {
            Ok(lane) if lane.carries(goods) => return None,
            Ok(lane) => match lane.weight_complaint(goods) {
                Some(complaint) => return Some(format!("The warehouse {} has {units}, but {complaint}", depot.id)),
                None => Obstacle::ExcludedTag,
            },
            Err(unreached) => unreached.obstacle(),
        };
        let why = match obstacle {
            Obstacle::Inactive if depot.warehouse.active => "its seller is suspended".into(),
            Obstacle::Inactive => "it is not active".into(),
            Obstacle::NoService => format!("it has no rate for {service} shipping"),
            Obstacle::ExcludedTag => format!("its rate for {service} shipping excludes one of the product's tags"),
            Obstacle::AddressIncomplete => "its rates need a fuller address".into(),
            _ => format!("its rates for {service} shipping do not reach the destination"),
        };
        Some(format!("The warehouse {} has {units}, but {why}", depot.id))
    })
}
