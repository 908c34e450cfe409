//! Who may call what.

use std::{collections::HashMap, marker::PhantomData, num::NonZeroU32, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, Method, header::AUTHORIZATION, request::Parts},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use stockroute_fulfillment::{Actor, Call, Service, Vitals};
use stockroute_model::Role;
use stockroute_wire::{Code, Health};
use uuid::Uuid;

use crate::{
    answer::Refusal,
    body::{Claim, IMPORTS, LARGE_JSON},
    metrics::Metrics,
    turns::Turns,
};

const MAX_IDEMPOTENCY_KEY_BYTES: usize = 255;

/// The router's state. Its service is private to this module.
#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    service: Arc<Service>,
    limiters: Mutex<HashMap<Uuid, DefaultDirectRateLimiter>>,
    imports: Turns,
    large_json: Turns,
    metrics: Metrics,
}

/// The roles that may do something. An admin may do everything.
pub(crate) trait Permit {
    const ROLES: &[Role];
}

macro_rules! permits {
    ($($(#[$doc:meta])* $name:ident: $($role:ident),*;)+) => {
        $($(#[$doc])* pub(crate) struct $name;

        impl Permit for $name {
            const ROLES: &[Role] = &[Role::Admin, $(Role::$role),*];
        })+
    };
}

permits! {
    Administer: ;
    AnyRole: Checkout, Seller, Warehouse, Logistics, Storefront;
    Sell: Checkout;
    /// A seller or a warehouse only for its own shipments.
    Fulfil: Checkout, Seller, Warehouse;
    ReadNetwork: Seller, Logistics;
    /// Warehouses and products.
    EditCatalogue: Seller;
    /// Warehouses, with their stock, history and shipments.
    ReadStock: Seller, Warehouse, Logistics;
    ChangeStock: Seller, Warehouse;
    /// A storefront only the totals.
    ReadAvailability: Checkout, Seller, Logistics, Storefront;
    ReadCoverage: Checkout, Seller, Logistics;
    ReadEvents: Seller, Warehouse;
    OwnWebhooks: Seller;
}

/// The service, for a caller whose key is valid, within its rate, and has one of the permit's roles.
pub(crate) struct Access<P> {
    pub(crate) service: Arc<Service>,
    pub(crate) call: Call,
    _claim: Option<Arc<Claim>>,
    permit: PhantomData<fn() -> P>,
}

impl App {
    pub(crate) fn new(service: Arc<Service>) -> Self {
        Self(Arc::new(Shared {
            service,
            limiters: Mutex::default(),
            imports: Turns::new(IMPORTS),
            large_json: Turns::new(LARGE_JSON),
            metrics: Metrics::new(),
        }))
    }

    /// This and [`Self::vitals`] need no key. They show no business data.
    pub(crate) async fn health(&self) -> Result<Health, stockroute_fulfillment::Error> {
        self.0.service.health().await
    }

    pub(crate) async fn vitals(&self) -> Vitals<'_> {
        self.0.service.vitals().await
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    pub(crate) fn imports(&self) -> &Turns {
        &self.0.imports
    }

    pub(crate) fn large_json(&self) -> &Turns {
        &self.0.large_json
    }

    fn admit(&self, actor: &Actor) -> Result<(), Refusal> {
        let Some(limit) = actor.key.rate_limit.and_then(NonZeroU32::new) else { return Ok(()) };
        let mut limiters = self.0.limiters.lock();
        let limiter = limiters.entry(actor.key.id).or_insert_with(|| RateLimiter::direct(Quota::per_second(limit)));
        limiter
            .check()
            .map_err(|_| Refusal::new(Code::RateLimited, format!("this key may make {limit} requests a second")))
    }
}

impl<P> Access<P> {
    pub(crate) fn actor(&self) -> &Actor {
        &self.call.actor
    }
}

impl<P: Permit> FromRequestParts<App> for Access<P> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let service = app.0.service.clone();
        let actor = secret(&parts.headers).and_then(|secret| service.authenticate(secret));
        let actor = actor
            .ok_or_else(|| Refusal::new(Code::Unauthenticated, "send a valid key as `Authorization: Bearer KEY`"))?;
        app.admit(&actor)?;
        if !P::ROLES.contains(&actor.key.role) {
            return Err(Refusal::new(Code::Forbidden, format!("a key of the role {} may not do this", actor.key.role)));
        }
        let call = match idempotency_key(parts)? {
            Some(key) => Call::keyed(actor, parts.uri.path(), key),
            None => Call::new(actor),
        };
        Ok(Self { _claim: Claim::stake(parts, app, &call.actor), service, call, permit: PhantomData })
    }
}

pub(crate) fn secret(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

fn idempotency_key(parts: &Parts) -> Result<Option<&str>, Refusal> {
    let Some(value) = parts.headers.get("idempotency-key").filter(|_| parts.method != Method::GET) else {
        return Ok(None);
    };
    let key = str::from_utf8(value.as_bytes()).unwrap_or_default();
    let key = key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(key);
    if (1..=MAX_IDEMPOTENCY_KEY_BYTES).contains(&key.len()) {
        Ok(Some(key))
    } else {
        Err(Refusal::malformed(format!("Idempotency-Key: must be text of 1 to {MAX_IDEMPOTENCY_KEY_BYTES} bytes")))
    }
}
