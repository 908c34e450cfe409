//! Keys are stored only as hashes. A secret has 256 random bits, so a fast hash is enough.

use std::sync::Arc;

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use stockroute_ledger::Setting;
use stockroute_model::{Invalid, Key, Role, SERVICE, SellerId};
use stockroute_wire::{self as wire, KeyRequest, Page, PageQuery};
use uuid::Uuid;

use super::{Snapshot, page};
use crate::{Actor, Answer, Call, Error, Service, checks::at_most};

/// Far above a script that works through a catalogue, and far below what would slow checkout.
const SELLER_RATE_LIMIT: u32 = 500;
const MAX_RATE_LIMIT: u32 = 1_000_000;

impl Service {
    pub fn authenticate(&self, secret: &str) -> Option<Arc<Actor>> {
        self.settings.current.load().by_digest.get(&digest(secret)).cloned()
    }

    /// Whether its key has not been revoked since it was authenticated.
    pub(crate) fn is_valid(&self, actor: &Actor) -> bool {
        self.settings.current.load().by_digest.contains_key(&actor.key.digest)
    }

    pub fn keys(&self, query: &PageQuery) -> Result<Page<wire::Key>, Error> {
        let settings = self.settings.current();
        Ok(page(settings.keys.iter().map(|(id, actor)| (*id, actor)), query)?.map(|(_, actor)| (&actor.key).into()))
    }

    pub fn key(&self, id: Uuid) -> Result<wire::Key, Error> {
        find(&self.settings.current(), id).map(wire::Key::from)
    }

    /// The new secret is derived from the caller's own and a random salt, so that a replay can give it again although
    /// it is stored nowhere.
    pub async fn create_key(
        &self,
        call: &Call,
        callers_secret: &str,
        request: &KeyRequest,
    ) -> Result<Answer<wire::Key>, Error> {
        check(request)?;
        let derive = |salt: &str| format!("sr_{}", digest(&format!("{salt}{callers_secret}")));
        let salt = hex::encode(rand::random::<[u8; 32]>());
        let KeyRequest { name, role, seller, warehouses, rate_limit } = request.clone();
        let rate_limit = rate_limit.or((role == Role::Seller).then_some(SELLER_RATE_LIMIT));
        let (id, created_at, digest_of_new) = (Uuid::new_v4(), self.now(), digest(&derive(&salt)));
        let key = Key { id, name, role, seller, warehouses, rate_limit, created_at, digest: digest_of_new };

        let operation = self.operation(call, request);
        let create = self.edit(&operation, |draft| {
            if let Some(unknown) = key.warehouses.iter().find(|id| draft.next.network.warehouse(id).is_none()) {
                return Err(Invalid::field("warehouses", format_args!("there is no warehouse {unknown}")).into());
            }
            draft.put(Setting::Key(key.clone().into()))?;
            Ok((key.clone(), salt.clone()))
        });
        let Answer { value: (key, salt), replayed } = create.await?;
        let secret = Some(derive(&salt)).filter(|secret| digest(secret) == key.digest);
        Ok(Answer { value: wire::Key { key: secret, ..(&key).into() }, replayed })
    }

    pub async fn revoke_key(&self, id: Uuid) -> Result<(), Error> {
        self.set(|draft| Ok(draft.delete(Setting::Key(find(&draft.next, id)?.clone().into()))?)).await
    }
}

/// None for an empty secret, which would let anyone in.
pub(super) fn first_admin(secret: &str) -> Option<Actor> {
    (!secret.is_empty()).then(|| unstored("admin", None, digest(secret)))
}

/// Sees what any key of a seller would, or with none, an admin's. No secret has its digest.
pub(crate) fn owner(seller: Option<&SellerId>) -> Actor {
    unstored(SERVICE, seller, String::new())
}

fn unstored(name: &'static str, seller: Option<&SellerId>, digest: String) -> Actor {
    Actor::new(Key {
        id: Uuid::nil(),
        name: name.parse().expect("the name is a label"),
        role: if seller.is_some() { Role::Seller } else { Role::Admin },
        seller: seller.cloned(),
        warehouses: Vec::new(),
        rate_limit: None,
        created_at: Timestamp::UNIX_EPOCH,
        digest,
    })
}

fn check(request: &KeyRequest) -> Result<(), Invalid> {
    at_most("warehouses", request.warehouses.len())?;
    if (request.role == Role::Seller) != request.seller.is_some() {
        Err(Invalid::field("seller", "is needed for the role seller, and for no other"))
    } else if (request.role == Role::Warehouse) == request.warehouses.is_empty() {
        Err(Invalid::field("warehouses", "is needed for the role warehouse, and for no other"))
    } else if request.rate_limit.is_some_and(|limit| !(1..=MAX_RATE_LIMIT).contains(&limit)) {
        Err(Invalid::field("rate_limit", format_args!("must be from 1 to {MAX_RATE_LIMIT}")))
    } else {
        Ok(())
    }
}

fn find(settings: &Snapshot, id: Uuid) -> Result<&Key, Error> {
    settings.keys.get(&id).map(|actor| &actor.key).ok_or_else(|| Error::NotFound(format!("key {id}")))
}

fn digest(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
