//! How a reservation is stored: a home record, and a leg in each other partition that it takes from.
//!
//! A step that spans partitions *prepares* each leg, is *decided* by one write at home, and the legs then
//! *settle* or *roll back*. This module is that protocol's state machine. Whoever finds a leg waiting can finish
//! it, because [`Leg::resolve`] needs only the leg and its home.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::{Claims, Counter, Delta, EventKind, Guard, ReservationId, Shift, Status, current::Reservation, later};

/// A finished record stays in Redis for longer than any attempt lives, so that a delayed write cannot mistake
/// "gone" for "never was".
pub const LINGER: SignedDuration = SignedDuration::from_secs(10);

/// How long a leg leaves its coordinator, or its home, to do the work before it asks.
const GRACE: SignedDuration = SignedDuration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Home(Box<Home>),
    Leg(Box<Leg>),
}

/// The one place where a reservation's steps are decided. It carries the claims in its own partition.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub id: ReservationId,
    /// None when the attempt to create it was abandoned.
    pub reservation: Option<Reservation>,
    /// For each partition that has had a leg, the last attempt that was decided for it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub legs: BTreeMap<u16, Attempt>,
}

/// One try at one step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt(pub u64);

/// A reservation's share of a partition other than its home.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Leg {
    pub id: ReservationId,
    pub share: Share,
    pub prepared: Option<Prepared>,
}

/// What a leg has taken, as of one attempt.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub attempt: Attempt,
    pub claims: Vec<(Counter, Delta)>,
    /// The hold's deadline, so that a leg ends even if its home is lost.
    pub expires_at: Option<Timestamp>,
}

/// A step that waits for home's decision.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prepared {
    pub next: Share,
    pub event: EventKind,
    pub actor: String,
    /// Home will not decide for it after this.
    pub deadline: Timestamp,
    /// The step's shifts in this partition. Their guarded parts have been applied.
    pub shifts: Vec<(Counter, Shift)>,
}

/// What home's record means for a leg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The leg is as home says.
    Agreed,
    /// Home decided for the prepared step.
    Settle,
    /// Home has not decided for the prepared step. Once home is fenced, it never will.
    RollBack,
    /// The leg claims units for a hold that home has ended, or never knew.
    Free,
}

/// When a record next needs attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Due {
    Never,
    /// A sweeper must look at it then.
    At(Timestamp),
    /// It is finished, and may leave Redis then, once the ledger has it.
    Forget(Timestamp),
}

impl Record {
    pub fn id(&self) -> ReservationId {
        match self {
            Self::Home(home) => home.id,
            Self::Leg(leg) => leg.id,
        }
    }

    pub fn due(&self, now: Timestamp) -> Due {
        match self {
            Self::Home(home) => match &home.reservation {
                Some(open) if open.is_open() => open.expires_at.map_or(Due::Never, Due::At),
                Some(_) if home.has_ended_hold() && !home.legs.is_empty() => Due::At(later(now, GRACE)),
                _ => Due::Forget(later(now, LINGER)),
            },
            Self::Leg(leg) => match &leg.prepared {
                Some(prepared) => Due::At(prepared.deadline),
                None if leg.is_finished() => Due::Forget(later(now, LINGER)),
                None => leg.share.expires_at.map_or(Due::Never, |deadline| Due::At(later(deadline, GRACE))),
            },
        }
    }

    /// What this record accounts for in the counters of its partition.
    pub fn claims(&self, partitions: u16) -> Claims {
        match self {
            Self::Home(home) => home.claims_in(home.id.bucket().partition(partitions), partitions),
            Self::Leg(leg) => {
                let mut claims: Claims = leg.share.claims.iter().cloned().collect();
                for (counter, shift) in leg.prepared.iter().flat_map(Prepared::taken) {
                    *claims.entry(counter).or_default() += shift.by;
                }
                claims
            }
        }
    }
}

impl Home {
    pub fn unknown(id: ReservationId) -> Self {
        Self { id, reservation: None, legs: BTreeMap::new() }
    }

    pub fn has_ended_hold(&self) -> bool {
        self.reservation.as_ref().is_some_and(|r| matches!(r.status, Status::Released | Status::Expired))
    }

    /// What the leg in a partition should hold.
    pub fn share(&self, partition: u16, partitions: u16) -> Share {
        let claims: Vec<_> = self.claims_in(partition, partitions).into_iter().collect();
        Share {
            attempt: self.legs.get(&partition).copied().unwrap_or_default(),
            expires_at: self.reservation.as_ref().and_then(|r| r.expires_at).filter(|_| !claims.is_empty()),
            claims,
        }
    }

    fn claims_in(&self, partition: u16, partitions: u16) -> Claims {
        let mut claims = self.reservation.as_ref().map(Reservation::claims).unwrap_or_default();
        claims.retain(|counter, _| counter.bucket().partition(partitions) == partition);
        claims
    }
}

impl Leg {
    pub fn empty(id: ReservationId) -> Self {
        Self { id, share: Share::default(), prepared: None }
    }

    pub fn is_finished(&self) -> bool {
        self.prepared.is_none() && self.share.claims.is_empty()
    }

    /// Takes what the step needs and gives up nothing yet, so that either outcome can follow without failing.
    pub fn prepare(&self, prepared: Prepared) -> (Self, Vec<(Counter, Shift)>) {
        let taken = prepared.taken();
        (Self { id: self.id, share: self.share.clone(), prepared: Some(prepared) }, taken)
    }

    /// Compares the leg with what its home says that it should hold.
    pub fn verdict(&self, decided: &Share) -> Verdict {
        match &self.prepared {
            Some(prepared) if prepared.next.attempt == decided.attempt => Verdict::Settle,
            Some(_) => Verdict::RollBack,
            None if decided.claims.is_empty() && !self.share.claims.is_empty() => Verdict::Free,
            None => Verdict::Agreed,
        }
    }

    /// The leg after a verdict, and the shifts that go with it. None of them can fail.
    pub fn resolve(&self, verdict: Verdict) -> (Self, Vec<(Counter, Shift)>) {
        let (share, shifts) = match (verdict, &self.prepared) {
            (Verdict::Settle, Some(prepared)) => (prepared.next.clone(), prepared.less_taken(&prepared.shifts)),
            (Verdict::RollBack, Some(prepared)) => (self.share.clone(), prepared.less_taken(&[])),
            (Verdict::Free, None) => {
                let freed = self.share.claims.iter().map(|(counter, claim)| (counter.clone(), unguarded(-*claim)));
                (Share { attempt: self.share.attempt, ..Share::default() }, freed.collect())
            }
            _ => return (self.clone(), Vec::new()),
        };
        (Self { id: self.id, share, prepared: None }, shifts)
    }
}

impl Prepared {
    /// The part of the step that could be refused: what it takes, and the held units that it turns into committed ones.
    fn taken(&self) -> Vec<(Counter, Shift)> {
        let mut taken = Vec::new();
        for &(ref counter, Shift { by, guard, .. }) in &self.shifts {
            let committed = by.committed.max(0);
            let on_hand = match guard {
                Guard::Limit(_) => by.on_hand.max(0),
                Guard::Unpromised => by.on_hand.min(0),
                _ => 0,
            };
            let by = Delta { on_hand, held: by.held.max(-committed), committed };
            taken.extend(Shift { by, guard, occurred_at: None }.while_undecided(counter));
        }
        // A limit on no units checks that a channel's allocations are as they were read.
        taken.retain(|(_, shift)| shift.by != Delta::ZERO || matches!(shift.guard, Guard::Limit(_)));
        taken
    }

    /// What remains to be done for these shifts to be the whole outcome.
    fn less_taken(&self, shifts: &[(Counter, Shift)]) -> Vec<(Counter, Shift)> {
        let mut rest: BTreeMap<_, _> = shifts.iter().cloned().collect();
        for (counter, taken) in self.taken() {
            rest.entry(counter).or_insert(unguarded(Delta::ZERO)).by += -taken.by;
        }
        let rest = rest.into_iter().filter(|(_, shift)| shift.by != Delta::ZERO);
        // A write-off cannot fail either, and needs its guard to be known as one.
        let unfailing = |guard| if guard == Guard::Forced { guard } else { Guard::None };
        rest.map(|(counter, shift)| (counter, Shift { guard: unfailing(shift.guard), ..shift })).collect()
    }
}

fn unguarded(by: Delta) -> Shift {
    Shift { by, guard: Guard::None, occurred_at: None }
}
