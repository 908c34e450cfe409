//! How long a request may go on trying after it has lost a race.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::Error;

/// How long after its reads an attempt may still write. It must stay well below [`stockroute_model::LINGER`].
const ATTEMPT_LIFE: Duration = Duration::from_secs(3);
/// How long a request goes on after lost races before it answers 503.
const REQUEST_LIFE: Duration = Duration::from_secs(10);

/// Paces a request's attempts.
pub(crate) struct Attempts {
    began: Instant,
    waits: u32,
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

    /// Waits while another request with the same idempotency key is at work. It gives up before a dead node's claim on
    /// that key would end.
    pub(crate) async fn wait_for_twin(&mut self) -> Result<(), Error> {
        self.give_way().await;
        if self.began.elapsed() < ATTEMPT_LIFE { Ok(()) } else { Err(Error::InProgress) }
    }
}

/// The deadline for writes that depend on reads made from now on.
pub(crate) fn deadline() -> Instant {
    Instant::now() + ATTEMPT_LIFE
}
