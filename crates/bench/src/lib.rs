//! What the benchmarks share. Each is a program in `src/bin`; `scripts/bench NAME` builds and runs one.

use std::{path::PathBuf, time::Duration};

/// The `stockroute` that was built with this benchmark.
pub fn program() -> PathBuf {
    std::env::current_exe().expect("a program knows its own path").with_file_name("stockroute")
}

/// The time that this share of the samples did not exceed.
pub fn percentile(samples: &mut [Duration], share: f64) -> Duration {
    samples.sort_unstable();
    samples[((samples.len() as f64 * share).ceil() as usize).clamp(1, samples.len()) - 1]
}
