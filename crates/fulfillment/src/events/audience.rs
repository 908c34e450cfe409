//! An event shows what the API's answers would show to the same reader, and no more.

use std::sync::Arc;

use stockroute_changelog::{Audience, Directory};
use stockroute_ledger::MovementRow;
use stockroute_model::{Reservation, SellerId, WarehouseId};
use stockroute_wire as wire;

use crate::{Actor, Service, settings::owner, stock::movement};

pub(super) struct Reader {
    pub(super) service: Arc<Service>,
    pub(super) actor: Arc<Actor>,
}

pub(super) struct Owners(pub(super) Arc<Service>);

impl Reader {
    pub(super) fn new(service: &Arc<Service>, actor: Arc<Actor>) -> Self {
        Self { service: service.clone(), actor }
    }
}

impl Audience for Reader {
    fn settings_revision(&self) -> u64 {
        self.service.settings.current().revision
    }

    fn movement(&self, row: &MovementRow) -> Option<wire::Movement> {
        let is_seen = self.actor.sees_shipments_of(&self.service.settings.current().network, &row.warehouse);
        is_seen.then(|| movement(&self.actor, row.clone()))
    }

    fn reservation(&self, reservation: &Reservation) -> Option<wire::Reservation> {
        self.actor.view(&self.service.settings.current().network, reservation).ok()
    }
}

impl Directory for Owners {
    fn audience(&self, seller: Option<&SellerId>) -> Box<dyn Audience> {
        Box::new(Reader::new(&self.0, owner(seller).into()))
    }

    fn own_warehouses(&self) -> Vec<WarehouseId> {
        let settings = self.0.settings.current();
        let own = settings.network.warehouses().filter(|depot| depot.warehouse.active && depot.owner().is_none());
        own.map(|depot| depot.id.clone()).collect()
    }
}
