//! Running the scenarios, one on each core, under one progress bar.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
    thread,
};

use indicatif::ProgressBar;
use serde_json::{Value, json};
use stockroute_model::{Label, current::Plan};
use stockroute_simulation::{Inputs, Observer, Outcome, Refused, Scenario, simulate};

use crate::{
    failure::{Exit, Failure},
    output::progress,
};

const ORDERS_A_TICK: u64 = 1_000;

/// Follows one scenario.
struct Follower<'a> {
    scenario: &'a str,
    bar: &'a ProgressBar,
    orders: u64,
    plans: Option<&'a mut PlanFile>,
}

/// It keeps its first failure.
struct PlanFile(io::Result<BufWriter<File>>);

/// With a file for the plans they take turns, so that it has them in order.
pub(super) fn run_all(inputs: &Inputs, scenarios: &[Scenario], plans: Option<&Path>) -> Result<Vec<Outcome>, Failure> {
    let bar = &progress("{spinner} Selling {wide_bar} {percent}%, {eta} left");
    bar.set_length((inputs.orders.count() * scenarios.len()) as u64);
    let run = |scenario: &Scenario, plans: Option<&mut PlanFile>| {
        simulate(inputs, scenario, &mut Follower { scenario: &scenario.name, bar, orders: 0, plans })
    };
    if let Some(path) = plans {
        let unwritable = |error: io::Error| Failure::new(Exit::Fault, error).about(path.display());
        let mut file = PlanFile(Ok(BufWriter::new(File::create(path).map_err(unwritable)?)));
        let outcomes = scenarios.iter().map(|scenario| run(scenario, Some(&mut file))).collect();
        return file.0.and_then(|mut file| file.flush()).map(|()| outcomes).map_err(unwritable);
    }
    let each = scenarios.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let start =
            |some| scope.spawn(move || Vec::from_iter(<[Scenario]>::iter(some).map(|scenario| run(scenario, None))));
        let threads: Vec<_> = scenarios.chunks(each).map(start).collect();
        let done: Result<Vec<_>, _> = threads.into_iter().map(|thread| thread.join()).collect();
        done.map(|done| done.into_iter().flatten().collect()).or(Err(Failure::new(Exit::Fault, "a scenario failed")))
    })
}

impl Follower<'_> {
    fn settle(&mut self, reference: &Label, field: &str, value: impl FnOnce() -> Value) {
        self.orders += 1;
        if self.orders.is_multiple_of(ORDERS_A_TICK) {
            self.bar.inc(ORDERS_A_TICK);
        }
        if let Some(PlanFile(state)) = &mut self.plans
            && let Ok(file) = state
            && let Err(error) =
                writeln!(file, "{}", json!({"scenario": self.scenario, "reference": reference, field: value()}))
        {
            *state = Err(error);
        }
    }
}

impl Observer for Follower<'_> {
    fn sold(&mut self, reference: &Label, plan: &Plan) {
        self.settle(reference, "plan", || json!(plan));
    }

    fn refused(&mut self, reference: &Label, why: &Refused) {
        self.settle(reference, "refusal", || json!({"code": why.code(), "detail": why.detail()}));
    }
}
