//! The moves of a whole batch, summed for each counter, so that the script checks and changes a counter once.

use bytes::BufMut;
use stockroute_model::{Action, Delta, Guard, Shift, Units};

use crate::guards::{credit, total};

/// Each counter's sum, by slot. None once a move is of a kind that has no sum.
pub struct Sums(Option<Vec<Sum>>);

/// What a counter's moves add up to, and what its levels must be for each of them in turn to pass its guard and to
/// meet no bound. The script goes write by write where they are not, so a condition may be stricter than it need be.
#[derive(Clone, Copy)]
struct Sum {
    by: Delta,
    moves: i64,
    least: Delta,
    /// Of `on_hand` less what is held, committed and safety stock.
    least_free: i64,
    /// Of `on_hand` less what is committed.
    least_uncommitted: i64,
    /// Of `on_hand`, `held` and `committed` together.
    most_in_all: i64,
    /// Whether any of the moves lowers `on_hand`.
    removes: bool,
}

impl Default for Sums {
    fn default() -> Self {
        Self(Some(Vec::new()))
    }
}

impl Sums {
    /// Moves must be added in the order in which they are made.
    pub fn add(&mut self, slot: u32, action: &Action) {
        let Some(sums) = &mut self.0 else { return };
        sums.resize(sums.len().max(slot as usize + 1), Sum::NOTHING);
        match sums[slot as usize].and(action) {
            Some(sum) => sums[slot as usize] = sum,
            None => self.0 = None,
        }
    }

    /// As `moves.try_sums` reads them. Empty if the script must go write by write.
    pub fn pack(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.0.as_ref().map_or(0, |sums| sums.len() * 41));
        for Sum { by, moves, least, least_free, least_uncommitted, most_in_all, removes } in
            self.0.iter().flatten().copied()
        {
            let changes = [by.on_hand, by.held, by.committed, moves];
            let needs = [least.on_hand, least.held, least.committed, least_free, least_uncommitted, most_in_all];
            for figure in changes.into_iter().chain(needs) {
                let Ok(figure) = i32::try_from(figure) else { return Vec::new() };
                out.put_i32(figure);
            }
            out.put_u8(removes.into());
        }
        out
    }
}

impl Sum {
    const NO_LEAST: i64 = i32::MIN as i64;
    const NOTHING: Self = Self {
        by: Delta::ZERO,
        moves: 0,
        least: Delta::ZERO,
        least_free: Self::NO_LEAST,
        least_uncommitted: Self::NO_LEAST,
        most_in_all: Units::MAX as i64,
        removes: false,
    };

    /// None unless it only checks `on_hand`, or is a shift that changes something now, under a guard that reads only
    /// the quantities.
    fn and(mut self, action: &Action) -> Option<Self> {
        if let Some(on_hand) = action.expected().filter(|_| self.moves == 0) {
            self.least.on_hand = self.least.on_hand.max(on_hand.into());
            self.at_most(on_hand.into());
            return Some(self);
        }
        let Action::Shift(Shift { by, guard, occurred_at: None }) = *action else { return None };
        let earlier = self.by;
        match guard {
            _ if by == Delta::ZERO => return None,
            Guard::Unpromised | Guard::Forced | Guard::Flow(_) | Guard::SET_ASIDE | Guard::ON_HAND => return None,
            Guard::None => {}
            Guard::Limit(limit) => self.at_most(i64::from(limit) - total(earlier) - total(by)),
            Guard::Stock | Guard::Takeover | Guard::Credit(_) => {
                let taken = by.promised() - credit(guard);
                if taken > 0 {
                    self.least_free = self.least_free.max(taken + earlier.promised() - earlier.on_hand);
                }
                if by.committed > 0 {
                    let needed = by.committed + earlier.committed - earlier.on_hand;
                    self.least_uncommitted = self.least_uncommitted.max(needed);
                }
            }
        }
        self.by += by;
        self.moves += 1;
        self.removes |= by.on_hand < 0;
        let Delta { on_hand, held, committed } = self.by;
        self.least.on_hand = self.least.on_hand.max(-on_hand);
        self.least.held = self.least.held.max(-held);
        self.least.committed = self.least.committed.max(-committed);
        self.at_most(i64::from(Units::MAX) - on_hand.max(held).max(committed));
        Some(self)
    }

    fn at_most(&mut self, in_all: i64) {
        self.most_in_all = self.most_in_all.min(in_all);
    }
}
