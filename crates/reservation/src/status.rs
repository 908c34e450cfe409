//! What every script reports about its partition.

use jiff::Timestamp;
use redis::Value;
use stockroute_journal::codec;
use stockroute_model::{Epoch, Position};
use uuid::Uuid;

use crate::{Error, hex};

/// The version of the layout in Redis. Each partition carries it, and so does each entry of a journal.
pub const FORMAT: u32 = stockroute_journal::FORMAT;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Status {
    pub format: u32,
    /// None in an empty Redis.
    pub installation: Option<Uuid>,
    pub epoch: Option<Epoch>,
    pub state: State,
    pub head: Position,
    /// The last entry that the ledger is known to have.
    pub committed: Position,
    /// The size of the entries after `committed`.
    pub backlog_bytes: u64,
    pub now: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Empty,
    Loading,
    Open,
    /// Whole, but taking no writes.
    Closed,
}

impl State {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Empty => "",
            Self::Loading => "loading",
            Self::Open => "open",
            Self::Closed => "closed",
        }
    }
}

impl Status {
    pub(crate) fn decode(report: Value) -> Result<Self, Error> {
        type Report = (u32, String, String, String, u64, String, u64, String, i64, i64);
        let (format, installation, epoch, state, number, link, committed_number, committed_link, backlog, now): Report =
            redis::from_redis_value(report)?;
        let known = [State::Loading, State::Open, State::Closed].into_iter().find(|known| known.as_str() == state);
        Ok(Self {
            format,
            installation: installation.parse().ok(),
            epoch: hex::decode(&epoch).map(Epoch),
            state: known.unwrap_or(State::Empty),
            head: Position { number, link: hex::decode(&link).unwrap_or_default() },
            committed: Position { number: committed_number, link: hex::decode(&committed_link).unwrap_or_default() },
            backlog_bytes: backlog.max(0) as u64,
            now: codec::time(now)?,
        })
    }
}
