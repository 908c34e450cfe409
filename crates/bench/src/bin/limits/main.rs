//! Tries every stated limit at its value, just over and far over, on a node whose memory is capped.
//!
//! It needs Linux. It prints a table, and fails if any limit did not hold.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the run")]

mod capped;
mod carriers;
mod files;
mod limit;
mod requests;
mod supply;
mod turns;
mod workbooks;

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use clap::Parser;
use futures_util::future::join_all;
use stockroute_testkit::{Api, eventually};

use self::{capped::Capped, limit::Limit};

const MIB: u64 = 1 << 20;
/// The slowest refusal must first read two million rows.
const QUICKLY: Duration = Duration::from_secs(5);

#[derive(Parser)]
struct Flags {
    /// Try only the limits whose names contain one of these
    only: Vec<String>,
    /// The most memory that the node may map
    #[arg(long, default_value_t = 2048)]
    memory_mib: u64,
    /// The program to try [default: the one built with this]
    #[arg(long)]
    program: Option<PathBuf>,
}

/// A row of the table.
#[derive(Default)]
struct Trial {
    what: String,
    accepted: Duration,
    /// The slower of the two refusals.
    refused: Duration,
    peak_mib: u64,
    faults: Vec<String>,
}

#[tokio::main]
async fn main() -> ExitCode {
    let Flags { only, memory_mib, program } = Flags::parse();
    let program = program.map_or_else(stockroute_bench::program, |path| path.canonicalize().unwrap());
    let is_wanted = |what: &str| only.is_empty() || only.iter().any(|part| what.contains(part));
    println!("{}\n", show_that_the_cap_binds(Capped::new(&program, 200)).await);

    // It spends a minute waiting, so it runs beside the rest.
    let turns = is_wanted(turns::WHAT).then(|| {
        let (runtime, node) = (tokio::runtime::Handle::current(), Capped::new(&program, memory_mib));
        std::thread::spawn(move || runtime.block_on(turns::try_turns(node)))
    });
    let mut limits: Vec<_> =
        [requests::limits(), carriers::limits(), supply::limits(), workbooks::limits(), files::limits()]
            .into_iter()
            .flatten()
            .collect();
    limits.retain(|limit| is_wanted(limit.what));
    let mut node = Capped::new(&program, memory_mib);
    node.revive().await;
    requests::stock(&node.api()).await;

    // Refusals go first, while the installation is small enough to compare whole.
    let mut trials = Vec::new();
    for limit in &limits {
        trials.push(go_over(&mut node, limit).await);
    }
    println!("| Limit | At it, ms | Refusal, ms | Peak MiB | |\n|---|--:|--:|--:|---|");
    for (limit, trial) in limits.iter().zip(&mut trials) {
        reach(&mut node, limit, trial).await;
        trial.print();
    }
    drop(node);
    if is_wanted(GAZETTEER) {
        trials.push(try_gazetteer(Capped::new(&program, memory_mib)).await);
    }
    trials.extend(turns.map(|turns| turns.join().unwrap()));
    trials[limits.len()..].iter().for_each(Trial::print);

    ExitCode::from(u8::from(trials.is_empty() || trials.iter().any(|trial| !trial.faults.is_empty())))
}

/// A node that works under a cap must die of a file that is larger than the cap.
async fn show_that_the_cap_binds(mut node: Capped) -> String {
    node.revive().await;
    let api = node.api();
    api.warehouse("w", "89502", 0, &[("A", 1)]).await;
    let reply = files::padded(&api, 256 * MIB).try_send().await;
    assert!(reply.is_err(), "the cap does not bind: {reply:?}");
    let last_words = node.death().await;
    assert!(last_words.starts_with("memory allocation of"), "the node died of something else: {last_words}");
    format!("The cap binds: under {} MiB, a file of 256 MiB ends the node with \"{last_words}\".", node.cap_mib)
}

async fn go_over(node: &mut Capped, limit: &Limit) -> Trial {
    let mut trial = Trial { what: format!("{}: {}", limit.what, limit.value), ..Trial::default() };
    let before = contents(&node.api()).await;
    for size in [limit.value + 1, limit.far] {
        let request = (limit.request)(&node.api(), size);
        let (reply, time) = node.watch(&mut trial, request.try_send()).await;
        trial.refused = trial.refused.max(time);
        let fault = reply.map_or_else(|error| Some(error.to_string()), |reply| limit.fault_in_refusal(&reply));
        trial.faults.extend(fault.map(|fault| format!("at {size}, {fault}")));
    }
    trial.check_speed();
    if contents(&node.api()).await != before {
        trial.faults.push("a refusal changed something".into());
    }
    trial
}

async fn reach(node: &mut Capped, limit: &Limit, trial: &mut Trial) {
    let request = (limit.request)(&node.api(), limit.value).patience(Duration::from_secs(600));
    let replies;
    (replies, trial.accepted) = node.watch(trial, join_all((0..limit.at_once).map(|_| request.try_send()))).await;
    for reply in replies {
        let fault = reply.map_or_else(|error| Some(error.to_string()), |reply| limit.fault_in_success(&reply));
        trial.faults.extend(fault.map(|fault| format!("at the limit, {fault}")));
    }
}

/// All that a request could have changed, once the ledger has caught up.
async fn contents(api: &Api) -> Vec<String> {
    let is_relayed = async || api.get("/v1/status").await.ok()["partitions"][0]["backlog_entries"] == 0;
    eventually("the ledger has caught up", async || is_relayed().await.then_some(())).await;
    let lists = ["zones", "warehouses", "products", "keys", "reservations", "events?after=now"];
    join_all(lists.map(async |list| api.get(&format!("/v1/{list}")).await.ok().to_string())).await
}

const GAZETTEER: &str = "Bytes of a gazetteer file";

async fn try_gazetteer(mut node: Capped) -> Trial {
    const LIMIT: u64 = 256 * MIB;
    const ROW_BYTES: u64 = 128;
    let mut trial = Trial { what: format!("{GAZETTEER}: {LIMIT}"), ..Trial::default() };
    let path = node.folder().join("codes.txt");
    let (mut file, town) = (BufWriter::new(File::create(&path).unwrap()), "n".repeat(101));
    for code in 0..LIMIT / ROW_BYTES {
        writeln!(file, "KE\t{code:07}\t{town}\t\t\t\t\t\t\t-4\t39.5\t").unwrap();
    }
    let file = file.into_inner().unwrap();
    assert_eq!(file.metadata().unwrap().len(), LIMIT);
    node.node.set("gazetteer", path.to_str().unwrap());

    let began = Instant::now();
    match node.try_start().await {
        Ok(()) => {
            (trial.accepted, trial.peak_mib) = (began.elapsed(), node.peak_mib());
            let warehouse = serde_json::json!({"address": {"country": "KE", "postal_code": "2000000"}});
            if node.api().put("/v1/warehouses/w", warehouse).await.ok()["location"]["lon"] != 39.5 {
                trial.faults.push("at the limit, its codes are not used".into());
            }
        }
        Err(said) => trial.faults.push(format!("at the limit, {said}")),
    }
    for size in [LIMIT + 1, 64 * LIMIT] {
        file.set_len(size).unwrap();
        let began = Instant::now();
        let outcome = node.try_start().await;
        trial.refused = trial.refused.max(began.elapsed());
        if !outcome.as_ref().is_err_and(|said| said.contains("larger than 256 MiB")) {
            trial.faults.push(format!("at {size}, {outcome:?}"));
        }
    }
    trial.check_speed();
    trial
}

impl Trial {
    fn print(&self) {
        let Self { what, accepted, refused, peak_mib, faults } = self;
        let verdict = if faults.is_empty() { "held".into() } else { format!("**{}**", faults.join("; ")) };
        println!("| {what} | {} | {} | {peak_mib} | {verdict} |", accepted.as_millis(), refused.as_millis());
    }

    fn check_speed(&mut self) {
        self.faults.extend((self.refused > QUICKLY).then(|| "the refusal was slow".into()));
    }
}
