//! Who may call what.

use std::{collections::HashMap, marker::PhantomData, num::NonZeroU32, sync::Arc};

use axum::{
    extract::{FromRequestParts, Request},
    handler::Handler,
    http::{HeaderMap, Method, header::AUTHORIZATION, request},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use stockroute_fulfillment::{Actor, Call, Parts, Share, Vitals};
use stockroute_model::Role;
use stockroute_wire::{Code, Health};
use uuid::Uuid;

use crate::{
    answer::Refusal,
    body::{IMPORTS, LARGE_JSON, LargeBody},
    metrics::Metrics,
    turns::Turns,
};

const MAX_IDEMPOTENCY_KEY_BYTES: usize = 255;

/// The router's state. The service's parts are private to this module.
#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    parts: Arc<Parts>,
    limiters: Mutex<HashMap<Uuid, DefaultDirectRateLimiter>>,
    imports: Turns,
    large_json: Arc<Turns>,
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
    /// A warehouse only if its key takes returns, and only by reference.
    FindOrders: Checkout, Warehouse;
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
    /// A seller or a warehouse only its own.
    FindSkus: Checkout, Seller, Warehouse, Logistics;
    /// A seller only the lines that named it.
    ReadShortages: Seller, Logistics;
    ReadEvents: Seller, Warehouse;
    OwnWebhooks: Seller;
    /// A seller only itself.
    ReadSeller: Seller;
}

/// The service's parts, for a caller whose key is valid, within its rate, and has one of the permit's roles.
pub(crate) struct Access<P> {
    pub(crate) parts: Arc<Parts>,
    pub(crate) call: Call,
    _large_body: Option<Arc<LargeBody>>,
    permit: PhantomData<fn() -> P>,
}

/// What axum knows of a handler whose first argument is an [`Access`]: a marker, and then its arguments.
pub(crate) trait Guarded {
    type Permit: Permit;
}

macro_rules! guarded {
    ($([$($other:ident),*])+) => {
        $(impl<Marker, P: Permit, $($other),*> Guarded for (Marker, Access<P>, $($other),*) {
            type Permit = P;
        })+
    };
}

guarded!([] [A] [A, B] [A, B, C] [A, B, C, D]);

pub(crate) fn roles_of<Arguments: Guarded>(_: impl Handler<Arguments, App>) -> &'static [Role] {
    Arguments::Permit::ROLES
}

impl App {
    pub(crate) fn new(parts: Arc<Parts>) -> Self {
        Self(Arc::new(Shared {
            parts,
            limiters: Mutex::default(),
            imports: Turns::new(IMPORTS),
            large_json: Turns::new(LARGE_JSON).into(),
            metrics: Metrics::new(),
        }))
    }

    /// This and [`Self::vitals`] need no key. They show no business data.
    pub(crate) async fn health(&self) -> Result<Health, stockroute_fulfillment::Error> {
        self.0.parts.monitor.health().await
    }

    pub(crate) async fn vitals(&self) -> Vitals<'_> {
        self.0.parts.monitor.vitals().await
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    pub(crate) fn imports(&self) -> &Turns {
        &self.0.imports
    }

    /// Notes on a request who makes it, for [`Access`]. Returns the share of one who must keep to it.
    pub(crate) fn identify(&self, request: &mut Request, route: &str) -> Result<Option<Share>, Refusal> {
        let settings = &self.0.parts.settings;
        let secret = secret(request.headers()).filter(|_| route.starts_with("/v1/"));
        let Some(actor) = secret.and_then(|secret| settings.authenticate(secret)) else { return Ok(None) };
        self.admit(&actor)?;
        let share = actor.is_scoped().then(|| actor.share.clone());
        request.extensions_mut().insert(actor);
        Ok(share)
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

    async fn from_request_parts(head: &mut request::Parts, app: &App) -> Result<Self, Refusal> {
        let parts = app.0.parts.clone();
        parts.settings.require_readable()?;
        // A key may have been revoked while its request waited for a turn.
        let actor =
            head.extensions.remove::<Arc<Actor>>().filter(|actor| !actor.is_scoped() || parts.settings.has_key(actor));
        let actor = actor
            .ok_or_else(|| Refusal::new(Code::Unauthenticated, "send a valid key as `Authorization: Bearer KEY`"))?;
        parts.settings.require_in_good_standing(&actor)?;
        if !P::ROLES.contains(&actor.key.role) {
            return Err(Refusal::new(Code::Forbidden, format!("a key of the role {} may not do this", actor.key.role)));
        }
        let call = match idempotency_key(head)? {
            Some(key) => Call::keyed(actor, head.uri.path(), key),
            None => Call::new(actor),
        };
        Ok(Self {
            _large_body: LargeBody::stake(head, &app.0.large_json, &call.actor),
            parts,
            call,
            permit: PhantomData,
        })
    }
}

pub(crate) fn secret(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

fn idempotency_key(head: &request::Parts) -> Result<Option<&str>, Refusal> {
    let mut names =
        head.uri.query().into_iter().flat_map(|query| query.split('&')).filter_map(|pair| pair.split('=').next());
    if head.method != Method::GET
        && names.any(|name| name.replace(['-', '_'], "").eq_ignore_ascii_case("idempotencykey"))
    {
        let detail = "Idempotency-Key: must be sent as a header. In the query it would not make a repeat act once";
        return Err(Refusal::new(Code::InvalidRequest, detail));
    }
    let Some(value) = head.headers.get("idempotency-key").filter(|_| head.method != Method::GET) else {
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
