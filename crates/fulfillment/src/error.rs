//! Every way that a use case can refuse, and what the caller is told.

use stockroute_model::{Explanation, Invalid, Levels, Quota, Shortage, StepError};
use stockroute_routing::Refusal;
use stockroute_wire::{Cell, Code, Problem, Reservation};

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("{0}")]
    Forbidden(&'static str),
    /// Also for what belongs to someone else.
    #[error("there is no {0}")]
    NotFound(String),
    #[error("{0}")]
    InvalidState(String),
    #[error("{}", StepError::Expired)]
    Expired,
    #[error("{refusal}")]
    Unplannable { refusal: Refusal, explanation: Option<Explanation> },
    #[error("{detail}")]
    InsufficientStock { detail: &'static str, shortages: Vec<Shortage> },
    #[error("{0}")]
    CustomerLimit(String),
    #[error("on_hand is no longer the expected_on_hand; look at the current levels in `cells` and count again")]
    CountConflict(Vec<Cell>),
    #[error("the reservation is now at version {}; look at it and decide again", .0.version)]
    VersionConflict(Box<Reservation>),
    #[error("a request with this Idempotency-Key is still being worked on; repeat it shortly")]
    InProgress,
    #[error("this Idempotency-Key was used for another request; use a new key")]
    KeyReused,
    #[error("{0}")]
    TooLarge(String),
    /// The request may have acted.
    #[error("{0}")]
    Unavailable(String),
}

impl From<StepError> for Error {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Expired => Self::Expired,
            StepError::InvalidState(detail) => Self::InvalidState(detail),
            StepError::NoSuchShipment => Self::NotFound("such shipment".into()),
            StepError::Invalid(invalid) => Self::Invalid(invalid),
        }
    }
}

/// A driver's own words may name hosts, so they go to the log and not to the caller.
impl From<stockroute_reservation::Error> for Error {
    fn from(error: stockroute_reservation::Error) -> Self {
        use stockroute_reservation::Error::{Corrupt, Unknown, Unreachable};
        Self::Unavailable(match &error {
            Unreachable(_) | Unknown(_) => {
                tracing::debug!(%error);
                format!("Redis {}", error.refusal().unwrap_or("is out of reach"))
            }
            Corrupt(_) => {
                tracing::error!(%error);
                "Redis holds data that cannot be read; an operator should run `stockroute reconcile`".into()
            }
            _ => error.to_string(),
        })
    }
}

impl From<stockroute_ledger::Error> for Error {
    fn from(error: stockroute_ledger::Error) -> Self {
        match error.outage() {
            Some(_) => tracing::warn!(%error),
            None => tracing::error!(%error),
        }
        Self::of_ledger(&error)
    }
}

impl Error {
    /// The same as `from`, for a caller that logs the error itself.
    pub(crate) fn of_ledger(error: &stockroute_ledger::Error) -> Self {
        let unreadable = "the ledger holds a value that this node cannot read, and the node's log says which. It is \
                          damaged, or a newer Stockroute wrote it";
        error.outage().map_or_else(|| Self::Unavailable(unreadable.into()), Self::outage)
    }

    pub(crate) fn outage(outage: stockroute_ledger::Outage) -> Self {
        Self::Unavailable(format!("the ledger's database {outage}"))
    }

    pub(crate) fn busy() -> Self {
        Self::Unavailable("the request could not be finished in time".into())
    }

    pub(crate) fn lost_writes() -> Self {
        Self::Unavailable("Redis lost its newest writes".into())
    }

    /// `has` is what the customer has of the product already.
    pub(crate) fn over_limit(Quota { sku, limit, .. }: &Quota, has: &Levels) -> Self {
        let Levels { held, on_hand: bought, .. } = has;
        Self::CustomerLimit(format!(
            "one customer may have {limit} of {sku}, and this one holds {held} and has bought {bought}"
        ))
    }

    /// Whether the request certainly did nothing and would be refused again as things stand.
    pub(crate) fn is_refusal(&self) -> bool {
        !matches!(self, Self::Unavailable(_) | Self::InProgress)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let problem = |code| Self::new(code, &error);
        match &error {
            Error::Invalid(_) => problem(Code::InvalidRequest),
            Error::Forbidden(_) => problem(Code::Forbidden),
            Error::NotFound(_) => problem(Code::NotFound),
            Error::InvalidState(detail) if detail == crate::precondition::FAILED => {
                Self { status: 412, title: "Precondition Failed".into(), ..problem(Code::VersionConflict) }
            }
            Error::InvalidState(_) => problem(Code::InvalidState),
            Error::CustomerLimit(_) => problem(Code::CustomerLimit),
            Error::Expired => problem(Code::ReservationExpired),
            Error::InProgress => problem(Code::InProgress),
            Error::KeyReused => problem(Code::IdempotencyKeyReused),
            Error::TooLarge(_) => problem(Code::TooLarge),
            Error::Unavailable(cause) => {
                Self::new(Code::Unavailable, format_args!("{cause}; repeat the request with the same Idempotency-Key"))
            }
            Error::InsufficientStock { shortages, .. } => {
                Self { shortages: Some(shortages.clone()), ..problem(Code::InsufficientStock) }
            }
            Error::CountConflict(cells) => Self { cells: Some(cells.clone()), ..problem(Code::CountConflict) },
            Error::VersionConflict(now) => Self { reservation: Some(now.clone()), ..problem(Code::VersionConflict) },
            Error::Unplannable { refusal, explanation } => {
                let problem = match refusal {
                    Refusal::Invalid(_) => problem(Code::InvalidRequest),
                    Refusal::Unserviceable { .. } => problem(Code::UnserviceableDestination),
                    Refusal::SearchExhausted => problem(Code::SearchExhausted),
                    Refusal::InsufficientStock(shortages) => {
                        Self { shortages: Some(shortages.clone()), ..problem(Code::InsufficientStock) }
                    }
                    Refusal::NoPlan { constraint, .. } => {
                        Self { constraint: Some((*constraint).into()), ..problem(Code::NoPlan) }
                    }
                };
                Self { explanation: explanation.clone(), ..problem }
            }
        }
    }
}
