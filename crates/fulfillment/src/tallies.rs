//! Counts of what has happened on this node, for its metrics.

use std::sync::atomic::{AtomicU64, Ordering};

/// What has happened on this node since it started.
#[derive(Debug, Default)]
pub struct Tallies {
    /// Plans whose stock was gone when they reached Redis.
    pub lost_races: Tally,
    pub unproven_plans: Tally,
    /// Orders that were turned away because too many were waiting.
    pub shed: Tally,
    /// Partitions that it loaded again because Redis had lost them.
    pub rebuilds: Tally,
}

#[derive(Debug, Default)]
pub struct Tally(AtomicU64);

impl Tally {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}
