//! API keys, which are stored only as hashes.

use std::sync::Arc;

use stockroute_ledger::{KeyTerms, current::Setting};
use stockroute_model::{Invalid, Key, Role, SellerId};
use stockroute_wire::{self as wire, Page, PageQuery, current::KeyRequest};
use uuid::Uuid;

use super::Settings;
use super::{Configuration, page};
use crate::{Actor, Answer, Call, Error, access::key_digest, checks::at_most};

/// Far above a script that works through a catalogue, and far below what would slow checkout.
const SELLER_RATE_LIMIT: u32 = 500;
const MAX_RATE_LIMIT: u32 = 1_000_000;

impl Settings {
    pub fn authenticate(&self, secret: &str) -> Option<Arc<Actor>> {
        self.current.load().by_digest.get(&key_digest(secret)).cloned()
    }

    /// Whether its key has not been revoked since it was authenticated.
    pub fn has_key(&self, actor: &Actor) -> bool {
        self.current.load().by_digest.contains_key(&actor.key.digest)
    }

    /// Refuses the keys of a suspended seller.
    pub fn require_in_good_standing(&self, actor: &Actor) -> Result<(), Error> {
        if actor.is_scoped() && actor.is_suspended(&self.current.load().network) {
            return Err(Error::Forbidden("this key's seller is suspended; ask the marketplace's admin"));
        }
        Ok(())
    }

    /// Whether its key has been neither revoked nor suspended since it was authenticated.
    pub(crate) fn is_valid(&self, actor: &Actor) -> bool {
        self.has_key(actor) && self.require_in_good_standing(actor).is_ok()
    }

    /// Sees what any key of a seller would, or with no seller, what an admin's would.
    pub(crate) fn acting_for(&self, seller: Option<&SellerId>) -> Actor {
        Actor::acting_for(seller, &self.origin.shares)
    }

    pub fn keys(&self, query: &PageQuery) -> Result<Page<wire::current::Key>, Error> {
        let settings = self.current();
        Ok(page(settings.keys.iter().map(|(id, actor)| (*id, actor)), query, |_, actor| actor.shown())?)
    }

    pub fn key(&self, id: Uuid) -> Result<wire::current::Key, Error> {
        find(&self.current(), id).map(Actor::shown)
    }

    /// The new secret is derived from the caller's own and a random salt, so that a replay can give it again although
    /// it is stored nowhere.
    pub async fn create_key(
        &self,
        call: &Call,
        callers_secret: &str,
        request: &KeyRequest,
    ) -> Result<Answer<wire::current::Key>, Error> {
        check(request)?;
        let derive = |salt: &str| format!("sr_{}", key_digest(&format!("{salt}{callers_secret}")));
        let salt = hex::encode(rand::random::<[u8; 32]>());
        let KeyRequest { name, role, seller, warehouses, rate_limit, takes_returns, channel } = request.clone();
        let terms = KeyTerms { takes_returns, channel: channel.clone() };
        let rate_limit = rate_limit.or((role == Role::Seller).then_some(SELLER_RATE_LIMIT));
        let (id, created_at, digest_of_new) = (Uuid::new_v4(), self.matrix.now(), key_digest(&derive(&salt)));
        let key = Key { id, name, role, seller, warehouses, rate_limit, created_at, digest: digest_of_new };

        let operation = self.receipts.operation(call, request);
        let create = self.edit(&operation, move |draft| {
            if let Some(unknown) = key.warehouses.iter().find(|id| draft.next.network.warehouse(id).is_none()) {
                return Err(Invalid::field("warehouses", format_args!("there is no warehouse {unknown}")).into());
            }
            if let Some(unknown) = terms.channel.as_ref().filter(|id| !draft.next.channels.contains_key(*id)) {
                return Err(Invalid::field("channel", format_args!("there is no channel {unknown}")).into());
            }
            draft.put(Setting::Key(key.clone().into()))?;
            draft.set_key_terms(key.id, terms.clone());
            Ok((key.clone(), salt.clone()))
        });
        let Answer { value: (key, salt), replayed } = create.await?;
        let secret = Some(derive(&salt)).filter(|secret| key_digest(secret) == key.digest);
        Ok(Answer {
            value: wire::current::Key { key: secret, ..wire::current::Key::of(&key, takes_returns, channel) },
            replayed,
        })
    }

    pub async fn revoke_key(&self, id: Uuid) -> Result<(), Error> {
        self.set(move |draft| Ok(draft.delete(Setting::Key(find(&draft.next, id)?.key.clone().into()))?)).await
    }
}

fn check(request: &KeyRequest) -> Result<(), Invalid> {
    at_most("warehouses", request.warehouses.len())?;
    if (request.role == Role::Seller) != request.seller.is_some() {
        Err(Invalid::field("seller", "is needed for the role seller, and for no other"))
    } else if (request.role == Role::Warehouse) == request.warehouses.is_empty() {
        Err(Invalid::field("warehouses", "is needed for the role warehouse, and for no other"))
    } else if request.takes_returns && request.role != Role::Warehouse {
        Err(Invalid::field("takes_returns", "is only for the role warehouse"))
    } else if request.channel.is_some() && !matches!(request.role, Role::Checkout | Role::Storefront) {
        Err(Invalid::field("channel", "is only for the roles checkout and storefront"))
    } else if request.rate_limit.is_some_and(|limit| !(1..=MAX_RATE_LIMIT).contains(&limit)) {
        Err(Invalid::field("rate_limit", format_args!("must be from 1 to {MAX_RATE_LIMIT}")))
    } else {
        Ok(())
    }
}

fn find(settings: &Configuration, id: Uuid) -> Result<&Actor, Error> {
    settings.keys.get(&id).map(Arc::as_ref).ok_or_else(|| Error::NotFound(format!("key {id}")))
}
