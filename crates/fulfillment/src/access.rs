//! Who is asking, and what is theirs. The API decides which roles may call a route; this decides on which things.

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use stockroute_ledger::{KeyTerms, MovementRow};
use stockroute_model::{
    ChannelId, EventKind, Invalid, Key, Role, SERVICE, SellerId, WarehouseId, current::Reservation,
};
use stockroute_routing::{Depot, Network};
use stockroute_wire as wire;
use uuid::Uuid;

use crate::{
    Error,
    shares::{Share, Shares},
};

/// The holder of a valid key.
#[derive(Debug, Clone)]
pub struct Actor {
    pub key: Key,
    #[doc(hidden)]
    pub share: Share,
    /// As the history shows it.
    pub(crate) name: String,
    pub(crate) terms: KeyTerms,
    /// Whether it is taking a return now, and so sees the shipments of all its owners' warehouses.
    is_taking_a_return: bool,
}

impl Actor {
    pub(crate) fn new(key: Key, shares: &Shares) -> Self {
        let name = if key.id.is_nil() { key.name.to_string() } else { format!("{} ({})", key.name, key.id) };
        Self { share: shares.of(&key), key, name, terms: KeyTerms::default(), is_taking_a_return: false }
    }

    /// The holder of the first admin key. None for an empty secret, which would let anyone in.
    pub(crate) fn first_admin(secret: &str, shares: &Shares) -> Option<Self> {
        (!secret.is_empty()).then(|| Self::unstored("admin", None, key_digest(secret), shares))
    }

    /// Sees what any key of a seller would, or with no seller, what an admin's would. No secret matches it.
    pub(crate) fn acting_for(seller: Option<&SellerId>, shares: &Shares) -> Self {
        Self::unstored(SERVICE, seller, String::new(), shares)
    }

    fn unstored(name: &'static str, seller: Option<&SellerId>, digest: String, shares: &Shares) -> Self {
        let key = Key {
            id: Uuid::nil(),
            name: name.parse().expect("the name is a label"),
            role: if seller.is_some() { Role::Seller } else { Role::Admin },
            seller: seller.cloned(),
            warehouses: Vec::new(),
            rate_limit: None,
            created_at: Timestamp::UNIX_EPOCH,
            digest,
        };
        Self::new(key, shares)
    }

    /// Its key, without the secret.
    #[doc(hidden)]
    pub fn shown(&self) -> wire::current::Key {
        wire::current::Key::of(&self.key, self.terms.takes_returns, self.terms.channel.clone())
    }

    /// The same key with the wider sight that a return needs, if it is one that takes returns.
    pub(crate) fn taking_a_return(&self) -> Option<Self> {
        self.terms.takes_returns.then(|| Self { is_taking_a_return: true, ..self.clone() })
    }

    /// Whether it sees only some warehouses.
    pub fn is_scoped(&self) -> bool {
        matches!(self.key.role, Role::Seller | Role::Warehouse)
    }

    /// Whether all that it could act on is a suspended seller's.
    pub(crate) fn is_suspended(&self, network: &Network) -> bool {
        let is_suspended = |seller: Option<&SellerId>| seller.is_some_and(|seller| network.is_suspended(seller));
        let mut depots = self.key.warehouses.iter().filter_map(|id| network.warehouse(id)).peekable();
        is_suspended(self.key.seller.as_ref())
            || (depots.peek().is_some() && depots.all(|depot| is_suspended(depot.owner())))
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
        let depot = network.warehouse(id).filter(|depot| self.sees(depot)).ok_or_else(|| no_warehouse(id))?;
        if self.is_scoped() && depot.owner().is_some_and(|seller| network.is_suspended(seller)) {
            return Err(Error::Forbidden("this warehouse's seller is suspended"));
        }
        Ok(depot)
    }

    /// Whether shipments from this warehouse are the actor's to see, even if the warehouse has been deleted.
    pub(crate) fn sees_shipments_of(&self, network: &Network, id: &WarehouseId) -> bool {
        let shares_an_owner = |depot: &Depot| {
            self.key.warehouses.iter().filter_map(|id| network.warehouse(id)).any(|own| own.owner() == depot.owner())
        };
        let is_seen = |depot| self.sees(depot) || (self.is_taking_a_return && shares_an_owner(depot));
        !self.is_scoped() || network.warehouse(id).is_some_and(is_seen)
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

    /// A movement as the actor may see it.
    pub(crate) fn view_movement(&self, row: MovementRow) -> wire::Movement {
        // Such a movement's actor is the warehouse that rejected the units, which may be another seller's.
        let is_anothers = self.is_scoped() && row.reason == EventKind::Rerouted.as_str() && row.by.promised() > 0;
        wire::Movement {
            time: row.recorded_at,
            occurred_at: row.occurred_at,
            warehouse: row.warehouse,
            sku: row.sku,
            reason: row.reason,
            note: row.note,
            actor: if is_anothers { SERVICE.into() } else { row.actor },
            reservation: row.reservation,
            change: wire::LevelChange { on_hand: row.by.on_hand, held: row.by.held, committed: row.by.committed },
            levels: (&row.after).into(),
        }
    }

    /// A key that is bound to a channel is told of no other order.
    pub(crate) fn expect_channel_of(&self, reservation: &Reservation) -> Result<(), Error> {
        let is_anothers = self.terms.channel.is_some() && self.terms.channel != reservation.channel;
        if is_anothers { Err(no_reservation()) } else { Ok(()) }
    }

    /// The channel that the actor acts for: the one that it names, or the one that its key is bound to.
    pub(crate) fn channel(&self, named: Option<ChannelId>) -> Result<Option<ChannelId>, Error> {
        match (&self.terms.channel, named) {
            (Some(own), Some(named)) if *own != named => {
                Err(Error::Forbidden("channel: this key is bound to another channel"))
            }
            (own, named) => Ok(named.or_else(|| own.clone())),
        }
    }

    /// As much of a reservation as the actor may see. Every answer that shows one goes through here.
    pub(crate) fn view(
        &self,
        network: &Network,
        reservation: &Reservation,
        now: Timestamp,
    ) -> Result<wire::current::Reservation, Error> {
        self.expect_channel_of(reservation)?;
        if !self.is_scoped() {
            return Ok(wire::current::Reservation::whole(reservation, now));
        }
        let part = wire::current::Reservation::part(reservation, now, |id| self.sees_shipments_of(network, id));
        let mut part = part.ok_or_else(no_reservation)?;
        // A warehouse that has lost the order to an edit has no need of the new address.
        if part.shipments.is_empty() && !part.withdrawals.is_empty() {
            let country = network.gazetteer().resolve(&part.destination.country.into());
            part.destination = country.map_err(|error| Invalid::field("destination", error))?;
        }
        Ok(part)
    }
}

fn no_warehouse(id: &WarehouseId) -> Error {
    Error::NotFound(format!("warehouse {id}"))
}

pub(crate) fn no_reservation() -> Error {
    Error::NotFound("such reservation".into())
}

/// What is stored of a key's secret. A secret has 256 random bits, so a fast hash is enough.
pub(crate) fn key_digest(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
