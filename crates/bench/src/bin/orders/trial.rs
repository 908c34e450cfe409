//! Rounds of one kind of work on one server.

use std::time::Duration;

use stockroute_bench::{
    load::{CONNECTIONS, Generator, Life, NEWER_HOLDS, Pace, Work},
    stand::{Round, Stand},
};

use crate::Flags;

pub(crate) struct Trial<S> {
    pub(crate) stand: S,
    generator: Generator,
    work: Work,
    /// The holds that were granted so far.
    pub(crate) held: u64,
    sold: u64,
    /// The requests that were answered with 503, and so may have acted.
    doubtful: u64,
}

impl<S: Stand> Trial<S> {
    pub(crate) async fn warm_up(flags: &Flags, stand: S, work: Work) -> Self {
        let generator = stand.connect(CONNECTIONS).await;
        let mut trial = Self { stand, generator, work, held: 0, sold: 0, doubtful: 0 };
        let least = if work.life == Life::ConfirmLater { NEWER_HOLDS as u64 } else { 0 };
        while trial.held <= least {
            trial.round(Pace::Flat, flags.seconds / 5).await;
        }
        // For whoever wants to attach a profiler.
        eprintln!("Measuring {:?}", trial.stand.processes());
        trial
    }

    pub(crate) async fn reconnect(&mut self, connections: usize) {
        self.generator = self.stand.connect(connections).await;
    }

    pub(crate) async fn round(&mut self, pace: Pace, length: Duration) -> Round {
        let round = Round::run(&self.stand, &mut self.generator, self.work, pace, length).await;
        assert!(round.tally.held > 0, "no hold was granted: {:?}", round.tally.failures);
        self.held += round.tally.held;
        self.sold += round.tally.confirm_times.len() as u64;
        self.doubtful +=
            round.tally.failures.iter().filter(|((_, status), _)| *status == 503).map(|(_, count)| count).sum::<u64>();
        let [holds, sales] = self.stand.recorded();
        for (what, granted, recorded) in [("holds", self.held, holds), ("sales", self.sold, sales)] {
            let is_true = (granted..=granted + self.doubtful).contains(&recorded);
            assert!(is_true, "{granted} {what} were granted and {recorded} recorded");
        }
        round
    }
}
