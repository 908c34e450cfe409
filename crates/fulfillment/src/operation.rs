//! What makes a repeated request act once, and how long one may go on trying.

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use stockroute_ledger::Receipt;
use stockroute_model::{Bucket, Marker, OperationId, ReservationId, later};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use crate::{Actor, Error, Service};

/// How long after its reads an attempt may still write. It must stay well below [`stockroute_model::LINGER`].
const ATTEMPT_LIFE: Duration = Duration::from_secs(3);
/// How long a request goes on after lost races before it answers 503.
const REQUEST_LIFE: Duration = Duration::from_secs(10);
/// A minted id guards only against the driver's resends, which end with the attempt.
const MINTED_LIFE: SignedDuration = SignedDuration::from_secs(30);
const PRUNE_EVERY: Duration = Duration::from_secs(60);

/// One request from one caller.
#[derive(Debug, Clone)]
pub struct Call {
    pub actor: Arc<Actor>,
    keyed: Option<OperationId>,
}

#[derive(Debug, Clone)]
pub struct Answer<T> {
    pub value: T,
    /// An earlier request with the same key did the work.
    pub replayed: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Operation {
    pub(crate) id: OperationId,
    /// Whether the client can repeat it.
    pub(crate) is_keyed: bool,
    fingerprint: i64,
    life: SignedDuration,
}

/// Paces a request's attempts.
pub(crate) struct Attempts {
    pub(crate) began: Instant,
    waits: u32,
}

impl Call {
    pub fn new(actor: Arc<Actor>) -> Self {
        Self { actor, keyed: None }
    }

    /// The key means something only for this path, and for callers who may see the same things.
    pub fn keyed(actor: Arc<Actor>, path: &str, idempotency_key: &str) -> Self {
        let scope = (actor.key.role, &actor.key.seller, &actor.key.warehouses, path, idempotency_key);
        Self { keyed: Some(OperationId(Uuid::from_bytes(digest(&scope)))), actor }
    }
}

impl<T> Answer<T> {
    pub(crate) fn fresh(value: T) -> Self {
        Self { value, replayed: false }
    }
}

impl Service {
    /// The request is compared as it was parsed, so spacing and the order of fields do not matter.
    /// A field added to a request must be left out when it has its default, or repeats across an upgrade would differ.
    pub(crate) fn operation(&self, call: &Call, request: &impl Serialize) -> Operation {
        call.keyed.map_or_else(Operation::minted, |id| Operation {
            id,
            is_keyed: true,
            fingerprint: i64::from_be_bytes(digest(request)),
            life: self.options.idempotency_window,
        })
    }

    /// The answer that an operation carried out in SQL left, if it has been carried out.
    pub(crate) async fn recall<T: DeserializeOwned>(&self, operation: &Operation) -> Result<Option<T>, Error> {
        if !operation.is_keyed {
            return Ok(None);
        }
        let Some(receipt) = self.ledger.receipt(operation.id, self.now()).await? else { return Ok(None) };
        operation.expect(receipt.fingerprint)?;
        Ok(Some(serde_json::from_str(receipt.answer.get()).map_err(stockroute_ledger::Error::from)?))
    }

    /// Leaves the answer for [`Self::recall`], after work of many steps that no one transaction could have covered.
    pub(crate) async fn remember(&self, operation: &Operation, answer: &impl Serialize) -> Result<(), Error> {
        let Some(receipt) = operation.receipt(answer, self.now())? else { return Ok(()) };
        Ok(self.ledger.replace_receipt(&receipt).await?)
    }

    pub(crate) async fn prune_operations(self: Arc<Self>) {
        loop {
            sleep(PRUNE_EVERY).await;
            while let Ok(true) = self.ledger.prune(self.now()).await {}
        }
    }
}

impl Operation {
    pub(crate) fn minted() -> Self {
        Self { id: OperationId(Uuid::from_u128(rand::random())), is_keyed: false, fingerprint: 0, life: MINTED_LIFE }
    }

    pub(crate) fn marker(&self, bucket: Bucket, reservation: Option<ReservationId>, now: Timestamp) -> Marker {
        Marker {
            operation: self.id,
            fingerprint: self.fingerprint,
            expires_at: later(now, self.life),
            bucket,
            reservation,
        }
    }

    /// None for an operation that nobody can repeat.
    pub(crate) fn receipt(&self, answer: &impl Serialize, now: Timestamp) -> Result<Option<Receipt>, Error> {
        let receipt = || {
            let answer = serde_json::value::to_raw_value(answer).map_err(stockroute_ledger::Error::from)?;
            Ok(Receipt { operation: self.id, fingerprint: self.fingerprint, expires_at: later(now, self.life), answer })
        };
        self.is_keyed.then(receipt).transpose()
    }

    /// Refuses a key that was first used for another request.
    pub(crate) fn expect(&self, fingerprint: i64) -> Result<(), Error> {
        if fingerprint == self.fingerprint { Ok(()) } else { Err(Error::KeyReused) }
    }

    /// A replay of a minted id is the driver's resend, which is no news to the client.
    pub(crate) fn replay<T>(&self, value: T) -> Answer<T> {
        Answer { value, replayed: self.is_keyed }
    }
}

impl Attempts {
    pub(crate) fn new() -> Self {
        Self { began: Instant::now(), waits: 0 }
    }

    /// The deadline for the next attempt's writes. Take it before the reads that they depend on.
    pub(crate) fn next(&self) -> Result<Instant, Error> {
        if self.began.elapsed() < REQUEST_LIFE { Ok(deadline()) } else { Err(Error::busy()) }
    }

    /// Gives way to another attempt, for a random time so that two do not keep meeting.
    pub(crate) async fn give_way(&mut self) {
        self.waits = (self.waits + 1).min(7);
        sleep(Duration::from_micros(rand::random_range(0..1_000 << self.waits))).await;
    }

    /// Waits for a twin of this request, but not for as long as a dead node's claim can last.
    pub(crate) async fn wait_for_twin(&mut self) -> Result<(), Error> {
        self.give_way().await;
        if self.began.elapsed() < ATTEMPT_LIFE { Ok(()) } else { Err(Error::InProgress) }
    }
}

pub(crate) fn deadline() -> Instant {
    Instant::now() + ATTEMPT_LIFE
}

pub(crate) fn digest<const N: usize>(value: &impl Serialize) -> [u8; N] {
    let hash = Sha256::digest(serde_json::to_vec(value).unwrap_or_default());
    std::array::from_fn(|index| hash[index])
}
