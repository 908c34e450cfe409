//! Zones, warehouses and products, checked and ready to plan on.

use std::{collections::BTreeSet, sync::Arc};

use imbl::{OrdMap, OrdSet};
use stockroute_geography::{Gazetteer, Place, Point, Zone, ZoneSpec};
use stockroute_model::{
    Invalid, SellerId, SellerScope, Service, WarehouseId, ZoneId,
    v2::{Order, Warehouse},
};

use crate::{
    calendar::Calendar,
    carriers::Carriers,
    catalogue::Catalogues,
    limits::MAX_SLOT,
    opening::Opening,
    tariff::{Coverage, Tariff},
};

/// Everything that routing knows but the stock.
///
/// A clone shares its contents, so the way to change a network that is in use is to clone it, change the clone and swap
/// the two. A change that is refused leaves the network as it was.
#[derive(Clone)]
pub struct Network {
    gazetteer: Arc<Gazetteer>,
    /// With each zone's place in `compiled_zones`, by which rates refer to it.
    zones: OrdMap<ZoneId, (usize, Arc<ZoneSpec>)>,
    pub(crate) compiled_zones: Arc<Vec<Option<Arc<Zone>>>>,
    warehouses: OrdMap<WarehouseId, Arc<Depot>>,
    pub(crate) slots: Arc<Vec<Option<Arc<Depot>>>>,
    pub(crate) catalogues: Catalogues,
    pub(crate) carriers: Carriers,
    suspended: OrdSet<SellerId>,
}

/// A warehouse in a network.
#[derive(Debug)]
pub struct Depot {
    pub id: WarehouseId,
    pub slot: u32,
    /// As it was put, without carriers and pickup. [`Self::whole`] has those.
    pub warehouse: stockroute_model::Warehouse,
    /// Its address, resolved.
    pub place: Place,
    pub(crate) point: Point,
    /// Each carrier's stand together.
    pub(crate) tariffs: Vec<Tariff>,
    /// No rate goes farther. It is below zero if there is none.
    pub(crate) reach_km: f64,
    /// Whether any of its rates names a carrier.
    #[doc(hidden)]
    pub has_carriers: bool,
    pub(crate) calendar: Calendar,
    /// None if it has no hours and offers no pickup.
    pub(crate) opening: Option<Box<Opening>>,
    /// Those of its rates, each once.
    services: BTreeSet<Service>,
    /// How many rates, areas and corners of polygons a test of one place may have to look at.
    pub(crate) effort: u64,
}

impl Network {
    pub fn new(gazetteer: Arc<Gazetteer>) -> Self {
        Self {
            gazetteer,
            zones: OrdMap::new(),
            compiled_zones: Arc::default(),
            warehouses: OrdMap::new(),
            slots: Arc::default(),
            catalogues: Catalogues::default(),
            carriers: Carriers::default(),
            suspended: OrdSet::new(),
        }
    }

    /// Adds or replaces a zone. The rates that name it follow.
    pub fn put_zone(&mut self, id: ZoneId, spec: ZoneSpec) -> Result<(), Invalid> {
        let zone = Zone::compile(&spec, &self.gazetteer).map_err(|error| Invalid(error.to_string()))?;
        let compiled = Arc::make_mut(&mut self.compiled_zones);
        let reused =
            self.zones.get(&id).map(|&(number, _)| number).or_else(|| compiled.iter().position(Option::is_none));
        let number = reused.unwrap_or_else(|| {
            compiled.push(None);
            compiled.len() - 1
        });
        compiled[number] = Some(Arc::new(zone));
        self.zones.insert(id, (number, Arc::new(spec)));
        Ok(())
    }

    /// Answers whether the zone was there. It is refused while a rate names it.
    pub fn remove_zone(&mut self, id: &ZoneId) -> Result<bool, Invalid> {
        let Some(number) = self.zone_number(id) else { return Ok(false) };
        let names_it = |tariff: &Tariff| matches!(tariff.coverage, Coverage::Named(named) if named == number);
        if let Some(depot) = self.warehouses().find(|depot| depot.tariffs.iter().any(names_it)) {
            return Err(Invalid(format!("zone {id} is used by a rate of warehouse {}; change that first", depot.id)));
        }
        self.zones.remove(id);
        Arc::make_mut(&mut self.compiled_zones)[number] = None;
        Ok(true)
    }

    /// Adds or replaces a warehouse. `slot` is a small number of the caller's choice, by which a [`Level`] names the
    /// warehouse. It never affects a plan.
    ///
    /// [`Level`]: crate::Level
    pub fn set_warehouse(&mut self, id: WarehouseId, slot: u32, warehouse: Warehouse) -> Result<(), Invalid> {
        self.set_warehouse_with(id, || slot, warehouse)
    }

    /// As [`Self::set_warehouse`]. The slot is asked for only once the warehouse is known to be valid.
    pub fn set_warehouse_with(
        &mut self,
        id: WarehouseId,
        slot: impl FnOnce() -> u32,
        warehouse: Warehouse,
    ) -> Result<(), Invalid> {
        let place = self.gazetteer.resolve(&warehouse.address).map_err(|error| Invalid(format!("address.{error}")))?;
        let (tariffs, calendar) = (Tariff::all_of(&warehouse, &place, self)?, Calendar::new(&warehouse)?);
        let opening = Opening::of(&warehouse, &calendar)?.map(Box::new);
        let slot = slot();
        if slot > MAX_SLOT {
            return Err(Invalid::field("slot", format!("must be at most {MAX_SLOT}, not {slot}")));
        }
        if let Some(other) = self.in_slot(slot).filter(|other| other.id != id) {
            return Err(Invalid::field("slot", format!("{slot} belongs to warehouse {}", other.id)));
        }

        self.remove_warehouse(&id);
        let services = tariffs.iter().map(|tariff| tariff.rate.service.clone()).collect();
        let (point, effort) = (place.point(), tariffs.iter().map(Tariff::effort).sum());
        let reach_km = tariffs.iter().map(|tariff| tariff.rate.max_km.unwrap_or(f64::INFINITY)).fold(-1.0, f64::max);
        let (warehouse, has_carriers) = (warehouse.into(), tariffs.iter().any(|tariff| tariff.carrier().is_some()));
        let depot = Depot {
            id: id.clone(),
            slot,
            warehouse,
            point,
            place,
            tariffs,
            reach_km,
            has_carriers,
            calendar,
            opening,
            services,
            effort,
        };
        let depot = Arc::new(depot);
        let slots = Arc::make_mut(&mut self.slots);
        slots.resize(slots.len().max(slot as usize + 1), None);
        slots[slot as usize] = Some(Arc::clone(&depot));
        self.warehouses.insert(id, depot);
        Ok(())
    }

    /// Answers whether the warehouse was there.
    pub fn remove_warehouse(&mut self, id: &WarehouseId) -> bool {
        let Some(depot) = self.warehouses.remove(id) else { return false };
        Arc::make_mut(&mut self.slots)[depot.slot as usize] = None;
        true
    }

    /// While a seller is suspended, its warehouses count as not active.
    pub fn set_suspended(&mut self, seller: &SellerId, is_suspended: bool) {
        if is_suspended {
            self.suspended.insert(seller.clone());
        } else {
            self.suspended.remove(seller);
        }
    }

    pub fn is_suspended(&self, seller: &SellerId) -> bool {
        !self.suspended.is_empty() && self.suspended.contains(seller)
    }

    /// Whether new orders may take a warehouse's stock.
    pub fn is_active(&self, depot: &Depot) -> bool {
        depot.warehouse.active && !depot.owner().is_some_and(|seller| self.is_suspended(seller))
    }

    pub fn gazetteer(&self) -> &Arc<Gazetteer> {
        &self.gazetteer
    }

    pub fn zone(&self, id: &ZoneId) -> Option<&ZoneSpec> {
        self.zones.get(id).map(|(_, spec)| &**spec)
    }

    pub fn compiled_zone(&self, id: &ZoneId) -> Option<&Zone> {
        self.compiled_zones[self.zone_number(id)?].as_deref()
    }

    /// In the order of their ids.
    pub fn zones(&self) -> impl Iterator<Item = (&ZoneId, &ZoneSpec)> {
        self.zones.iter().map(|(id, (_, spec))| (id, &**spec))
    }

    pub fn warehouse(&self, id: &WarehouseId) -> Option<&Depot> {
        self.warehouses.get(id).map(|depot| &**depot)
    }

    pub fn in_slot(&self, slot: u32) -> Option<&Depot> {
        self.slots.get(slot as usize)?.as_deref()
    }

    /// In the order of their ids.
    pub fn warehouses(&self) -> impl Iterator<Item = &Depot> {
        self.warehouses.values().map(|depot| &**depot)
    }

    /// The services that active warehouses offer, in alphabetical order.
    pub fn services(&self) -> Vec<Service> {
        self.services_of(|_| true)
    }

    /// As [`Self::services`], of the owners that an order buys from. For a line that anyone may fill, those are the
    /// platform and the warehouses that are `stocked` with any of the order.
    pub fn services_to_quote(&self, order: &Order, stocked: impl Fn(&Depot) -> bool) -> Vec<Service> {
        let is_open = order.lines.iter().any(|line| line.seller == SellerScope::Anyone);
        let owners: BTreeSet<_> = order.lines.iter().map(|line| line.seller.seller()).collect();
        let services = self.services_of(|depot| owners.contains(&depot.owner()) || (is_open && stocked(depot)));
        // So that an order of a seller who has no warehouse is told of that, for each of the shop's services.
        if services.is_empty() { self.services_of(|depot| depot.owner().is_none()) } else { services }
    }

    pub(crate) fn services_of(&self, is_wanted: impl Fn(&Depot) -> bool) -> Vec<Service> {
        let depots = self.warehouses().filter(|depot| is_wanted(depot) && self.is_active(depot));
        depots.flat_map(|depot| &depot.services).collect::<BTreeSet<_>>().into_iter().cloned().collect()
    }

    pub(crate) fn zone_number(&self, id: &ZoneId) -> Option<usize> {
        self.zones.get(id).map(|&(number, _)| number)
    }
}

impl Depot {
    /// The seller whose warehouse this is, or none for the platform's.
    pub fn owner(&self) -> Option<&SellerId> {
        self.warehouse.seller.as_ref()
    }

    /// The warehouse with all that was set.
    pub fn whole(&self) -> Warehouse {
        let mut whole = Warehouse::from(self.warehouse.clone());
        for tariff in &self.tariffs {
            let rate = whole.rates.as_mut().and_then(|rates| rates.get_mut(tariff.position));
            rate.zip(tariff.hire.as_ref()).into_iter().for_each(|(rate, hire)| hire.write_to(rate));
        }
        if let Some(opening) = &self.opening {
            (whole.pickup, whole.opening_hours) = (opening.pickup.clone(), opening.hours.clone());
        }
        whole
    }
}
