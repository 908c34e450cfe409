//! `stockroute serve`.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::{builder::BoolishValueParser, value_parser};
use jiff::SignedDuration;
use stockroute_changelog::SinkOptions;
use stockroute_fulfillment::{Options, Service};
use stockroute_geography::Gazetteer;
use stockroute_reservation::Matrix;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    time::timeout,
};
use tokio_util::sync::CancellationToken;

use crate::{admin_key, demo, listener::Listener, sinks::SinkFlags, stores::StoreFlags};

/// Requests wait this long for a start; if a rebuild takes longer, they get 503 until it ends.
const QUIET_START: Duration = Duration::from_secs(10);
/// Longer than any request but an import, which can be sent again.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The address to listen on
    #[arg(long, env = "STOCKROUTE_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,

    #[command(flatten)]
    stores: StoreFlags,

    /// Load a sample network and stock, if the installation is empty
    #[arg(long, env = "STOCKROUTE_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,

    /// The first admin key; prefer the variable, as others can read a flag [default: one kept in the data folder]
    #[arg(long, env = "STOCKROUTE_ADMIN_KEY", value_name = "KEY", hide_env_values = true)]
    admin_key: Option<String>,

    /// Postal codes of your own, which add to and override the built-in ones
    #[arg(long, env = "STOCKROUTE_GAZETTEER", value_name = "FILE")]
    gazetteer: Option<PathBuf>,

    /// For a new installation [default: 1, or 32 on a cluster]
    #[arg(long, env = "STOCKROUTE_PARTITIONS", value_parser = value_parser!(u16).range(1..=i64::from(Matrix::MAX_PARTITIONS)))]
    partitions: Option<u16>,

    /// How long an Idempotency-Key is remembered
    #[arg(long, env = "STOCKROUTE_IDEMPOTENCY_SECONDS", value_name = "SECONDS", default_value_t = 86_400)]
    #[arg(value_parser = value_parser!(u32).range(1..=31_536_000))]
    idempotency_seconds: u32,

    /// How much journal a partition may hold for a ledger that is down, before holds are refused
    #[arg(long, env = "STOCKROUTE_MAX_BACKLOG_MIB", value_name = "MIB", default_value_t = 128)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_backlog_mib: u32,

    #[command(flatten)]
    sinks: SinkFlags,
}

pub(crate) async fn run(flags: Flags) -> Result<()> {
    let gazetteer = gazetteer(flags.gazetteer.as_ref())?;
    let sinks = flags.sinks.options()?;
    let (redis, ledger, hosted) = flags.stores.open().await?;
    let served = async {
        let listener = TcpListener::bind(&flags.listen).await.with_context(|| format!("--listen {}", flags.listen))?;
        let options = Options {
            gazetteer,
            admin_key: first_admin_key(&flags)?,
            partitions: flags.partitions,
            idempotency_window: SignedDuration::from_secs(flags.idempotency_seconds.into()),
            max_backlog_bytes: u64::from(flags.max_backlog_mib) << 20,
        };
        let admin_key = options.admin_key.clone();
        let service = Service::start(redis, ledger, options).await?;
        let served = serve(&service, listener, sinks, &flags, &admin_key).await;
        service.shut_down().await;
        served
    };
    let served = served.await;
    hosted.close().await;
    served
}

async fn serve(
    service: &Arc<Service>,
    listener: TcpListener,
    sinks: SinkOptions,
    flags: &Flags,
    admin_key: &str,
) -> Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    timeout(QUIET_START, service.ready()).await.unwrap_or(Ok(()))?;
    if flags.demo && service.is_new() {
        demo::load(service, admin_key).await.context("--demo")?;
    }
    service.start_sinks(sinks).await?;
    let address = listener.local_addr()?;
    println!("Stockroute is listening on http://{address}");
    if flags.demo {
        println!("{}", demo::invitation(address, flags.admin_key.is_none().then_some(admin_key)));
    }

    let stopping = CancellationToken::new();
    let listener = Listener { socket: listener, stopping: stopping.clone() };
    let server = axum::serve(listener, stockroute_api::router(service.clone()));
    let server = tokio::spawn(server.with_graceful_shutdown(stopping.clone().cancelled_owned()).into_future());
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping: finishing the requests under way");
    service.end_subscriptions();
    stopping.cancel();
    if timeout(DRAIN_TIMEOUT, server).await.is_err() {
        tracing::warn!("some requests did not finish in time");
    }
    Ok(())
}

fn first_admin_key(flags: &Flags) -> Result<String> {
    let Some(key) = flags.admin_key.as_deref().map(str::trim) else {
        return admin_key::kept_in(&flags.stores.data_dir);
    };
    let is_sendable = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(is_sendable, "STOCKROUTE_ADMIN_KEY must be printable ASCII with no spaces, and not empty");
    Ok(key.into())
}

fn gazetteer(file: Option<&PathBuf>) -> Result<Arc<Gazetteer>> {
    let builtin = Gazetteer::builtin();
    let Some(path) = file else { return Ok(builtin.into()) };
    let context = || format!("--gazetteer {}", path.display());
    Ok(builtin.with_file(&std::fs::read(path).with_context(context)?).with_context(context)?.into())
}
