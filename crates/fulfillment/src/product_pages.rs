//! What a product page asks: when an order would arrive, and where it could be collected. Both are answered from memory.

use std::sync::Arc;

use stockroute_geography::Address;
use stockroute_model::{
    Invalid, Quantity, SellerScope, Sku, WarehouseId,
    v2::{Order, OrderLine},
};
use stockroute_reservation::Matrix;
use stockroute_routing::Store;
use stockroute_wire::{
    Cursor, Page,
    current::{PickupQuery, PickupStore, Promise, PromisesQuery},
};

use crate::{
    Actor, Error,
    availability::{Offload, distinct, scope},
    planner::Planner,
    settings::Settings,
};

const MAX_SKUS: usize = 100;
/// Promises that look at more cells than this, counted once for each service, are worked out off the async threads.
const QUICK_CELLS: usize = 10_000;

#[doc(hidden)]
pub struct ProductPages {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) planner: Arc<Planner>,
    pub(crate) long_work: Offload,
}

impl ProductPages {
    /// In the order of the SKUs, and for each the earliest first. A SKU that cannot be sent by a service has no item for it.
    pub async fn promises(&self, actor: &Actor, query: PromisesQuery) -> Result<Page<Promise>, Error> {
        let PromisesQuery { sku, quantity, country, postal_code, subdivision, lat, lon, seller, channel, service } =
            query;
        let (settings, seller, mut skus) = (self.settings.current(), scope(actor, seller)?, distinct(sku, MAX_SKUS)?);
        if skus.is_empty() {
            return Err(Invalid::field("sku", "name at least one").into());
        }
        let address = Address { country, postal_code, subdivision, lat, lon };
        settings.network.gazetteer().resolve_destination(&address).map_err(|error| Invalid(error.to_string()))?;
        let quantity = units(quantity)?;
        // Checkout would refuse the other lines, whatever the stock.
        let (network, owner) = (&settings.network, seller.seller());
        let is_within_limit = |sku: &Sku, units: u64| {
            let limit = network.product_in_force(owner, sku).and_then(|product| product.customer_limit);
            units <= limit.map_or(Quantity::MAX, Quantity::get).into()
        };
        skus.retain(|sku| {
            let (units, mut parts) = (u64::from(quantity.get()), network.components(owner, sku).iter());
            (seller != SellerScope::Anyone || network.product_in_force(owner, sku).is_some())
                && is_within_limit(sku, units)
                && parts.all(|part| is_within_limit(&part.sku, units * u64::from(part.quantity.get())))
        });
        let mut order = order_for(address, &skus, quantity, &seller);
        self.planner.resolve_kits(&mut order.lines, "sku")?;
        let services = service.map_or_else(|| self.planner.services_for(&order), |service| vec![service]);
        let ((stock, cells), now) =
            (self.planner.levels(&order, settings.channel_for(actor, channel)?).await?, self.matrix.now());

        let is_quick = cells * services.len() <= QUICK_CELLS;
        let answer = move || {
            let mut found = Vec::new();
            for service in services.into_iter().filter(|_| !skus.is_empty()) {
                order.service = service;
                let promises = settings.network.promises(&order, &stock, now)?.into_iter().enumerate();
                found.extend(promises.filter_map(|(line, promise)| Some((line, promise?))));
            }
            found.sort_by_key(|(line, promise)| (*line, promise.delivers_by.is_none(), promise.delivers_by));
            let shown = |(_, promise)| {
                let stockroute_routing::Promise { sku, service, order_by, ships_on, delivers_by, .. } = promise;
                Promise { sku, service, order_by, ships_on, delivers_by }
            };
            Ok(Page { items: found.into_iter().map(shown).collect(), next: None })
        };
        if is_quick { answer() } else { self.long_work.run(actor, answer).await? }
    }

    pub async fn stores(&self, actor: &Actor, query: PickupQuery) -> Result<Page<PickupStore>, Error> {
        let PickupQuery { sku, quantity, country, postal_code, subdivision, lat, lon, seller, radius_km, .. } = query;
        if radius_km.is_some_and(|km| km.is_nan() || km < 0.0) {
            return Err(Invalid::field("radius_km", "must be a number that is not below 0").into());
        }
        let after: Option<(f64, WarehouseId)> = Cursor::key(query.after.as_ref())?;
        let (seller, skus, quantity) = (scope(actor, seller)?, distinct(sku, MAX_SKUS)?, units(quantity)?);
        let mut order = order_for(Address { country, postal_code, subdivision, lat, lon }, &skus, quantity, &seller);
        self.planner.resolve_kits(&mut order.lines, "sku")?;
        let (settings, now) = (self.settings.current(), self.matrix.now());
        let id = settings.channel_for(actor, query.channel)?;
        let channel = id.as_ref().and_then(|id| settings.channels.get(id));
        let (stock, _) = self.planner.levels(&order, id).await?;
        let stores = settings.network.stores(&order.destination, &seller, (&skus, quantity), &stock)?.into_iter();
        let is_past =
            |store: &Store| after.as_ref().is_none_or(|(km, id)| (store.distance_km, &store.depot.id) > (*km, id));
        let stores = stores.filter(|store| channel.is_none_or(|channel| channel.may_use(&store.depot.id)));
        let near = stores.filter(is_past).take_while(|store| radius_km.is_none_or(|km| store.distance_km <= km));
        let wanted = near.filter(|store| query.in_stock.is_none_or(|is_so| store.in_stock == is_so));
        let shown = |Store { depot, distance_km, in_stock, .. }| PickupStore {
            warehouse: depot.id.clone(),
            name: depot.warehouse.name.clone(),
            address: depot.warehouse.address.clone(),
            distance_km,
            in_stock,
            ready_by: depot.ready_by(now).filter(|_| in_stock),
            opening_hours: depot.opening_hours().into(),
        };
        let found = wanted.take(query.limit.probe()).map(shown).collect();
        Ok(Page::of(found, query.limit, |store| (store.distance_km, store.warehouse.clone())))
    }
}

fn units(quantity: Option<Quantity>) -> Result<Quantity, Invalid> {
    quantity.map_or_else(|| Quantity::try_from(1), Ok)
}

fn order_for(destination: Address, skus: &[Sku], quantity: Quantity, seller: &SellerScope) -> Order {
    let line = |sku: &Sku| {
        let mut line = OrderLine::new(sku.clone(), quantity);
        line.seller = seller.clone();
        line
    };
    Order::new(destination, skus.iter().map(line).collect())
}
