//! An event shows what the API's answers would show to the same reader, and no more.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use jiff::Timestamp;
use stockroute_changelog::{Assortment, Audience, Directory};
use stockroute_ledger::MovementRow;
use stockroute_model::{SellerId, WarehouseId, current};
use stockroute_reservation::Matrix;
use stockroute_wire as wire;

use crate::{Actor, settings::Settings};

pub(super) struct Reader {
    pub(super) settings: Arc<Settings>,
    pub(super) actor: Arc<Actor>,
}

pub(super) struct Owners {
    pub(super) settings: Arc<Settings>,
    pub(super) matrix: Arc<Matrix>,
}

impl Reader {
    pub(super) fn new(settings: &Arc<Settings>, actor: Arc<Actor>) -> Self {
        Self { settings: settings.clone(), actor }
    }
}

impl Audience for Reader {
    fn settings_revision(&self) -> u64 {
        self.settings.current().revision
    }

    fn turn(&self) -> BoxFuture<'_, Box<dyn Send>> {
        Box::pin(async { Box::new(self.actor.share.long_work().await) as Box<dyn Send> })
    }

    fn sees_warehouse(&self, id: &WarehouseId) -> bool {
        self.actor.sees_shipments_of(&self.settings.current().network, id)
    }

    fn movement(&self, row: &MovementRow) -> Option<wire::Movement> {
        self.sees_warehouse(&row.warehouse).then(|| self.actor.view_movement(row.clone()))
    }

    fn reservation(&self, reservation: &stockroute_model::Reservation) -> Option<wire::Reservation> {
        self.view(&reservation.clone().into(), reservation.created_at).map(Into::into)
    }

    fn view(&self, reservation: &current::Reservation, at: Timestamp) -> Option<wire::current::Reservation> {
        self.actor.view(&self.settings.current().network, reservation, at).ok()
    }
}

impl Directory for Owners {
    fn audience(&self, seller: Option<&SellerId>) -> Box<dyn Audience> {
        Box::new(Reader::new(&self.settings, self.settings.acting_for(seller).into()))
    }

    fn assortment(&self) -> Option<&dyn Assortment> {
        Some(self)
    }

    fn own_warehouses(&self) -> Vec<WarehouseId> {
        let settings = self.settings.current();
        let own = settings.network.warehouses().filter(|depot| depot.warehouse.active && depot.owner().is_none());
        own.map(|depot| depot.id.clone()).collect()
    }
}
