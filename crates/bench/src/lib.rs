//! What the benchmarks share. Each is a program in `src/bin`; `scripts/bench NAME` builds and runs one.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the benchmark")]

mod cap;
pub mod catalogue;
mod http;
pub mod load;
pub mod report;
pub mod stand;
pub mod trickle;
pub mod usage;

use std::{path::PathBuf, time::Duration};

pub use cap::capped_node;

/// The `stockroute` that was built with this benchmark.
pub fn program() -> PathBuf {
    std::env::current_exe().expect("a program knows its own path").with_file_name("stockroute")
}

/// The time that this share of the samples did not exceed.
pub fn percentile(samples: &mut [Duration], share: f64) -> Duration {
    samples.sort_unstable();
    samples[((samples.len() as f64 * share).ceil() as usize).clamp(1, samples.len()) - 1]
}

/// Of an even number of figures, the mean of the middle two.
pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

/// Parses a flag that gives a time in seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("must be a number of seconds from 0.01 to 86400")
}
