//! What makes a repeated request act once.
//!
//! A request that changes something is an *operation*. Work in Redis leaves a *marker* under the operation's id, in the
//! same script. Work in SQL, or in many steps, leaves a *receipt* with its answer.

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use stockroute_ledger::{Ledger, Receipt};
use stockroute_model::{Bucket, Marker, OperationId, ReservationId, later};
use stockroute_reservation::Matrix;
use tokio::time::sleep;
use uuid::Uuid;

use crate::{Actor, Error, troubles::Watch};

/// A request with no idempotency key gets a random, *minted* id. That guards only against the Redis driver sending a
/// write twice, so it need not outlast the attempt.
const MINTED_LIFE: SignedDuration = SignedDuration::from_secs(30);
const PRUNE_EVERY: Duration = Duration::from_secs(60);
const PRUNE_AFTER_FAILURE: Duration = Duration::from_secs(5);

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

/// Names the operation of each request, and keeps receipts.
pub(crate) struct Receipts {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    /// How long an idempotency key is remembered.
    pub(crate) window: SignedDuration,
}

impl Call {
    pub fn new(actor: Arc<Actor>) -> Self {
        Self { actor, keyed: None }
    }

    /// The key means something only for this path, and for callers who may see the same things.
    pub fn keyed(actor: Arc<Actor>, path: &str, idempotency_key: &str) -> Self {
        let scope = (actor.key.role, &actor.key.seller, &actor.key.warehouses, path, idempotency_key);
        let id = actor.terms.channel.as_ref().map_or_else(|| digest(&scope), |channel| digest(&(scope, channel)));
        Self { keyed: Some(OperationId(Uuid::from_bytes(id))), actor }
    }
}

impl<T> Answer<T> {
    pub(crate) fn fresh(value: T) -> Self {
        Self { value, replayed: false }
    }

    #[doc(hidden)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: convert(self.value), replayed: self.replayed }
    }
}

impl Receipts {
    /// The request is compared as it was parsed, so spacing and the order of fields do not matter.
    /// A field added to a request must be left out when it has its default, or repeats across an upgrade would differ.
    pub(crate) fn operation(&self, call: &Call, request: &impl Serialize) -> Operation {
        call.keyed.map_or_else(Operation::minted, |id| Operation {
            id,
            is_keyed: true,
            fingerprint: i64::from_be_bytes(digest(request)),
            life: self.window,
        })
    }

    /// The answer that an operation carried out in SQL left, if it has been carried out.
    pub(crate) async fn recall<T: DeserializeOwned>(&self, operation: &Operation) -> Result<Option<T>, Error> {
        if !operation.is_keyed {
            return Ok(None);
        }
        let Some(receipt) = self.ledger.receipt(operation.id, self.matrix.now()).await? else { return Ok(None) };
        operation.expect(receipt.fingerprint)?;
        Ok(Some(serde_json::from_str(receipt.answer.get()).map_err(stockroute_ledger::Error::from)?))
    }

    /// Leaves the answer for [`Self::recall`], after work of many steps that no one transaction could have covered.
    pub(crate) async fn remember(&self, operation: &Operation, answer: &impl Serialize) -> Result<(), Error> {
        let Some(receipt) = operation.receipt(answer, self.matrix.now())? else { return Ok(()) };
        Ok(self.ledger.replace_receipt(&receipt).await?)
    }

    pub(crate) async fn keep_pruning(self: Arc<Self>, watch: Watch) {
        let mut pause = PRUNE_EVERY;
        loop {
            sleep(pause).await;
            pause = match watch.note(self.ledger.prune(self.matrix.now()).await.map_err(Error::from)) {
                Some(true) => Duration::ZERO,
                Some(false) => PRUNE_EVERY,
                None => PRUNE_AFTER_FAILURE,
            };
        }
    }
}

impl Operation {
    pub(crate) fn minted() -> Self {
        Self { id: OperationId(Uuid::from_u128(rand::random())), is_keyed: false, fingerprint: 0, life: MINTED_LIFE }
    }

    /// One that is the same for whoever does the work of this name, whatever their requests' keys.
    pub(crate) fn named(name: &impl Serialize, life: SignedDuration) -> Self {
        Self { id: OperationId(Uuid::from_bytes(digest(name))), is_keyed: true, fingerprint: 0, life }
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

    /// The answer to a repeat. With no `Idempotency-Key`, only the Redis driver can have repeated it, so the client is
    /// not told of a replay.
    pub(crate) fn replay<T>(&self, value: T) -> Answer<T> {
        Answer { value, replayed: self.is_keyed }
    }
}

pub(crate) fn digest<const N: usize>(value: &impl Serialize) -> [u8; N] {
    let hash = Sha256::digest(serde_json::to_vec(value).unwrap_or_default());
    std::array::from_fn(|index| hash[index])
}
