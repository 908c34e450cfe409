//! `stockroute reconcile` and `stockroute rebuild`.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::builder::TypedValueParser;
use stockroute_fulfillment::maintenance::{Keep, Maintenance, Progress, Rebuilt, Report};

use crate::stores::{StoreFlags, partition_count};

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct ReconcileFlags {
    #[command(flatten)]
    stores: StoreFlags,

    /// Mend what is found; a damaged partition takes no orders meanwhile
    #[arg(long)]
    repair: bool,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct RebuildFlags {
    #[command(flatten)]
    stores: StoreFlags,

    /// Which side to believe, when Redis holds something that the ledger has lost or never had
    #[arg(long, value_name = "SIDE")]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(["ledger", "redis"]).map(side))]
    keep: Option<Keep>,

    /// Move to this many partitions; stop the nodes first [default with --to-redis-url: 1, or 32 on a cluster]
    #[arg(long, value_parser = partition_count())]
    partitions: Option<u16>,

    /// Move to this Redis or cluster, and empty the present one; stop the nodes first
    #[arg(long, env = "STOCKROUTE_TO_REDIS_URL", value_name = "URL", hide_env_values = true)]
    to_redis_url: Option<String>,
}

pub(crate) async fn reconcile(flags: ReconcileFlags) -> Result<()> {
    let report = on_stores(&flags.stores, None, async |stores| {
        let report = stores.audit().await?;
        Ok(if flags.repair && !report.damage.is_empty() { stores.repair(report).await? } else { report })
    });
    let report = report.await?;
    let Report { counters, open_reservations, damage, repaired } = &report;
    if flags.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else {
        damage.iter().for_each(|damage| println!("{damage}"));
        let outcome = match damage.len() {
            0 => "no damage".into(),
            found if *repaired => format!("damage found and mended: {found}"),
            found => format!("damage found: {found}"),
        };
        println!("Counters: {counters}; open reservations: {open_reservations}; {outcome}");
    }
    let advice = if flags.repair { "damage remains; reconcile again to see it" } else { "--repair mends this damage" };
    ensure!(damage.is_empty() || *repaired, advice);
    Ok(())
}

pub(crate) async fn rebuild(flags: RebuildFlags) -> Result<()> {
    let to = match &flags.to_redis_url {
        Some(url) => Some(crate::private_redis::connect_when_loaded(url).await.context("--to-redis-url")?),
        None => None,
    };
    let is_move = to.is_some() || flags.partitions.is_some();
    on_stores(&flags.stores, flags.keep, async |stores| {
        if flags.keep.is_some() || !is_move {
            print("Rebuilt", &stores.rebuild(flags.keep).await?);
        }
        if is_move {
            print("Moved", &stores.relocate(to, flags.partitions).await?);
        }
        Ok(())
    })
    .await
}

async fn on_stores<T>(
    flags: &StoreFlags,
    keep: Option<Keep>,
    work: impl AsyncFnOnce(Maintenance) -> Result<T>,
) -> Result<T> {
    let (redis, ledger, hosted) = flags.visit(keep).await?;
    let outcome = async { work(Maintenance::open(redis, ledger.clone(), progress()).await?).await }.await;
    ledger.close().await;
    hosted.close().await;
    outcome
}

fn print(done: &str, Rebuilt { partitions, rows, unknown_endings, .. }: &Rebuilt) {
    if !unknown_endings.is_empty() {
        println!("These reservations finished after the backup, and how is not known. Look them up in your orders:");
        unknown_endings.iter().for_each(|id| println!("{id}"));
    }
    println!("{done}. Partitions: {partitions}; rows loaded: {rows}");
}

/// A line on standard error for the first step, and then at most one a second.
fn progress() -> Progress {
    let last = Mutex::new(None::<Instant>);
    Arc::new(move |stage, rows| {
        if let Ok(mut last) = last.lock()
            && last.is_none_or(|last| last.elapsed() >= PROGRESS_EVERY)
        {
            *last = Some(Instant::now());
            eprintln!("{stage}: {rows} rows");
        }
    })
}

fn side(name: String) -> Keep {
    if name == "redis" { Keep::Redis } else { Keep::Ledger }
}
