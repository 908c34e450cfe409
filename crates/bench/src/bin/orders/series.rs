//! The rounds of one server, and the line of the table that they make.

use std::{sync::Once, time::Duration};

use stockroute_bench::{
    load::{Pace, Tally},
    median,
    report::cells,
    stand::{Round, Stand},
};

use crate::{Flags, trial::Trial};

#[derive(Default)]
pub(crate) struct Series {
    rounds: Vec<Round>,
    /// The holds that there were, halfway through each round.
    held: Vec<f64>,
    /// Of the nodes, Redis and PostgreSQL, after the last round.
    megabytes: [f64; 3],
    is_paced: bool,
}

/// Medians over the rounds, but for the p99, which is of all their orders so that a stall in one of them shows.
pub(crate) struct Figures {
    pub(crate) per_second: f64,
    pub(crate) p99_milliseconds: f64,
    /// What an order costs the nodes.
    pub(crate) node_microseconds: f64,
    pub(crate) held: f64,
}

impl Series {
    /// All its rounds, one after another on the same stores.
    pub(crate) async fn of(flags: &Flags, trial: &mut Trial<impl Stand>, pace: Pace) -> Self {
        let mut series = Self::default();
        for _ in 0..flags.rounds {
            series.add_round(trial, pace, flags.seconds).await;
        }
        series
    }

    pub(crate) async fn add_round(&mut self, trial: &mut Trial<impl Stand>, pace: Pace, length: Duration) {
        let before = trial.held;
        self.rounds.push(trial.round(pace, length).await);
        self.held.push(before.midpoint(trial.held) as f64);
        (self.megabytes, self.is_paced) = (trial.stand.processes().megabytes(), !matches!(pace, Pace::Flat));
    }

    pub(crate) fn print(self, work: &str, server: &str) -> Figures {
        let rates: Vec<_> = self.rounds.iter().map(Round::per_second).collect();
        let [slowest, fastest] = [f64::min, f64::max].map(|pick| rates.iter().copied().reduce(pick).unwrap());
        let per_second = median(rates);
        let cpu = [0, 1, 2, 3]
            .map(|part| median(self.rounds.iter().map(|round| round.cpu_microseconds[part] / round.tally.completed())));
        let mut total = Tally::default();
        self.rounds.into_iter().for_each(|round| total.add(round.tally));
        let failed = total.failures.values().sum::<u64>();
        // An order that failed has waited for ever.
        total.times.extend((0..failed).map(|_| Duration::from_hours(1)));
        let [p50, p99] = [0.5, 0.99].map(|share| total.milliseconds(share));
        // A closed loop waits with the server, so its times would hide a stall.
        let latency = if self.is_paced { format!("{p50:.1} | {p99:.1}") } else { "– | –".into() };

        print_header();
        println!(
            "| {work} | {server} | {per_second:.0} | {slowest:.0}–{fastest:.0} | {latency} | {} | {} | {failed} |",
            cells(cpu),
            cells(self.megabytes),
        );
        Figures { per_second, p99_milliseconds: p99, node_microseconds: cpu[0], held: median(self.held) }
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
