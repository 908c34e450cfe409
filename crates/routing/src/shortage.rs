//! Why an order is short of a SKU, where that is more than "it has sold out".

use stockroute_model::{Obstacle, Sku, v2::Order};

use crate::{Depot, Network, Options, Stock, request::Request};

impl Network {
    /// A sentence on what the caller may have got wrong, for a SKU of a [`Refusal::InsufficientStock`]. None if there is
    /// simply too little.
    ///
    /// [`Refusal::InsufficientStock`]: crate::Refusal::InsufficientStock
    pub fn cause_of_shortage(&self, order: &Order, stock: &Stock, options: &Options, sku: &Sku) -> Option<String> {
        let scopes: Vec<_> = order.lines.iter().filter(|line| line.sku == *sku).map(|line| &line.seller).collect();
        let mut sellers = scopes.iter().filter_map(|scope| scope.seller());
        if let Some(seller) = sellers.find(|&seller| self.warehouses().all(|depot| depot.owner() != Some(seller))) {
            return Some(format!("The seller {seller} has no warehouse; check the line's `seller`"));
        }
        let levels = stock.levels(sku);
        if levels.is_empty() {
            return Some("No warehouse has ever had this SKU; check its spelling and its case".into());
        }
        if let Some(store) = order.lines.iter().filter(|line| line.sku == *sku).find_map(|line| line.pickup.as_ref()) {
            return Some(format!("A line that is collected at {store} can have only the units that are there"));
        }
        let stocked = levels.iter().filter(|level| level.available > 0);
        let mut stocked: Vec<_> =
            stocked.filter_map(|level| Some((self.in_slot(level.slot)?, level.available))).collect();
        stocked.sort_by_key(|&(depot, units)| (std::cmp::Reverse(units), &depot.id));
        let (own, others): (Vec<_>, Vec<_>) =
            stocked.into_iter().partition(|(depot, _)| scopes.iter().any(|scope| scope.admits(depot.owner())));

        let hindered =
            (!own.is_empty()).then(|| first_hindered(&Request::new(self, order, stock, options).ok()?, sku, &own));
        hindered.flatten().or_else(|| {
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

/// What keeps the first of these warehouses that cannot ship its units from doing so.
fn first_hindered<'a>(request: &Request<'a>, sku: &Sku, stocked: &[(&'a Depot, u32)]) -> Option<String> {
    let (mut destination, service) = (request.destination(request.order.provisional), &request.order.service);
    stocked.iter().find_map(|&(depot, units)| {
        let goods = request.network.goods_in_force(depot.owner(), sku);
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
