//! Who is asking, and what is theirs. The API decides which roles may call a route; this decides on which things.

use stockroute_model::{Key, Reservation, Role, SellerId, WarehouseId};
use stockroute_routing::{Depot, Network};
use stockroute_wire as wire;

use crate::Error;

/// The holder of a valid key.
#[derive(Debug)]
pub struct Actor {
    pub key: Key,
    /// As the history shows it.
    pub(crate) name: String,
}

impl Actor {
    pub(crate) fn new(key: Key) -> Self {
        let name = if key.id.is_nil() { key.name.to_string() } else { format!("{} ({})", key.name, key.id) };
        Self { key, name }
    }

    /// Whether it sees only some warehouses.
    pub fn is_scoped(&self) -> bool {
        matches!(self.key.role, Role::Seller | Role::Warehouse)
    }

    pub fn sees(&self, depot: &Depot) -> bool {
        match self.key.role {
            Role::Seller => self.key.seller.is_some() && depot.owner() == self.key.seller.as_ref(),
            Role::Warehouse => self.key.warehouses.contains(&depot.id),
            Role::Admin | Role::Checkout | Role::Logistics | Role::Storefront => true,
        }
    }

    /// A warehouse of the actor's. Someone else's gets the same answer as one that does not exist.
    pub(crate) fn warehouse<'a>(&self, network: &'a Network, id: &WarehouseId) -> Result<&'a Depot, Error> {
        network.warehouse(id).filter(|depot| self.sees(depot)).ok_or_else(|| no_warehouse(id))
    }

    /// Whether shipments from this warehouse are the actor's to see, even if the warehouse has been deleted.
    pub(crate) fn sees_shipments_of(&self, network: &Network, id: &WarehouseId) -> bool {
        !self.is_scoped() || self.warehouse(network, id).is_ok()
    }

    /// The owner of what the actor writes. A seller writes only its own.
    pub(crate) fn owner(&self, named: Option<SellerId>) -> Result<Option<SellerId>, Error> {
        match &self.key.seller {
            Some(own) if named.as_ref().is_some_and(|named| named != own) => {
                Err(Error::Forbidden("seller: a seller's key can name only its own seller"))
            }
            Some(own) => Ok(Some(own.clone())),
            None => Ok(named),
        }
    }

    /// As much of a reservation as the actor may see. Every answer that shows one goes through here.
    pub(crate) fn view(&self, network: &Network, reservation: &Reservation) -> Result<wire::Reservation, Error> {
        if !self.is_scoped() {
            return Ok(wire::Reservation::whole(reservation));
        }
        wire::Reservation::part(reservation, |id| self.sees_shipments_of(network, id)).ok_or_else(no_reservation)
    }
}

fn no_warehouse(id: &WarehouseId) -> Error {
    Error::NotFound(format!("warehouse {id}"))
}

pub(crate) fn no_reservation() -> Error {
    Error::NotFound("such reservation".into())
}
