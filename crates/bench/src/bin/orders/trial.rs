//! Rounds of one kind of work on one server, and the line of the table that they make.

use std::{sync::Once, time::Duration};

use stockroute_bench::{
    load::{CONNECTIONS, Generator, Pace, Tally, Work},
    median,
    report::cells,
    stand::{Round, Stand},
};

use crate::Flags;

pub(crate) struct Trial<'a, S> {
    flags: &'a Flags,
    name: String,
    stand: S,
    generator: Generator,
    work: Work,
    /// The holds that were granted so far.
    pub(crate) held: u64,
    sold: u64,
    /// The requests that were answered with 503, and so may have acted.
    doubtful: u64,
}

/// Medians over the rounds, but for the p99, which is of all their orders so that a stall in one of them shows.
pub(crate) struct Figures {
    pub(crate) per_second: f64,
    pub(crate) p99_milliseconds: f64,
    /// The holds that there were, halfway through a round.
    pub(crate) held: f64,
}

impl<'a, S: Stand> Trial<'a, S> {
    pub(crate) async fn warm_up(flags: &'a Flags, name: String, stand: S, work: Work) -> Self {
        let generator = stand.connect(CONNECTIONS).await;
        let mut trial = Self { flags, name, stand, generator, work, held: 0, sold: 0, doubtful: 0 };
        trial.round(Pace::Flat, flags.seconds / 2).await;
        trial
    }

    pub(crate) async fn round(&mut self, pace: Pace, length: Duration) -> Round {
        let round = Round::run(&self.stand, &mut self.generator, self.work, pace, length).await;
        assert!(round.tally.completed() > 0.0, "{} completed no order: {:?}", self.name, round.tally.failures);
        self.held += round.tally.held;
        self.sold += round.tally.confirm_times.len() as u64;
        self.doubtful +=
            round.tally.failures.iter().filter(|((_, status), _)| *status == 503).map(|(_, count)| count).sum::<u64>();
        round
    }

    pub(crate) async fn measure(&mut self, title: &str, pace: Pace) -> Figures {
        // For whoever wants to attach a profiler.
        eprintln!("{title}, {}: measuring {:?}", self.name, self.stand.processes());
        let (mut rounds, mut held) = (Vec::new(), Vec::new());
        for _ in 0..self.flags.rounds {
            let before = self.held;
            rounds.push(self.round(pace, self.flags.seconds).await);
            held.push(before.midpoint(self.held) as f64);
        }
        let (memory, [holds, sales]) = (self.stand.processes().megabytes(), self.stand.recorded());
        for (what, granted, recorded) in [("holds", self.held, holds), ("sales", self.sold, sales)] {
            let is_true = (granted..=granted + self.doubtful).contains(&recorded);
            assert!(is_true, "{} granted {granted} {what} and recorded {recorded}", self.name);
        }

        let rates: Vec<_> = rounds.iter().map(Round::per_second).collect();
        let [slowest, fastest] = [f64::min, f64::max].map(|pick| rates.iter().copied().reduce(pick).unwrap());
        let per_second = median(rates);
        let cpu = [0, 1, 2, 3].map(|part| rounds.iter().map(|round| round.cpu_microseconds[part]).sum::<f64>());
        let mut total = Tally::default();
        rounds.into_iter().for_each(|round| total.add(round.tally));
        let (cpu, failed) = (cpu.map(|used| used / total.completed()), total.failures.values().sum::<u64>());
        // An order that failed has waited for ever.
        total.times.extend((0..failed).map(|_| Duration::from_hours(1)));
        let [p50, p99] = [0.5, 0.99].map(|share| total.milliseconds(share));
        // A closed loop waits with the server, so its times would hide a stall.
        let latency = if matches!(pace, Pace::Flat) { "– | –".into() } else { format!("{p50:.1} | {p99:.1}") };

        print_header();
        println!(
            "| {title} | {} | {per_second:.0} | {slowest:.0}–{fastest:.0} | {latency} | {} | {} | {failed} |",
            self.name,
            cells(cpu),
            cells(memory),
        );
        Figures { per_second, p99_milliseconds: p99, held: median(held) }
    }
}

fn print_header() {
    static HEADER: Once = Once::new();
    HEADER.call_once(|| {
        println!(
            "| Work | Server | Orders a second | Range | p50 ms | p99 ms | Node µs | Redis µs | PostgreSQL µs \
             | Generator µs | Node MB | Redis MB | PostgreSQL MB | Failed |\n|---|---|{}",
            "--:|".repeat(12)
        );
    });
}
