//! `stockroute serve`.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use axum::http::HeaderValue;
use clap::{builder::BoolishValueParser, value_parser};
use jiff::SignedDuration;
use stockroute_changelog::SinkOptions;
use stockroute_fulfillment::{Options, Service};
use stockroute_geography::{FileError, Gazetteer, MAX_FILE_BYTES};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    time::timeout,
};
use tokio_util::sync::CancellationToken;

use crate::{
    admin_key, demo,
    logging::LogFlags,
    sinks::SinkFlags,
    stores::{StoreFlags, partition_count},
};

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

    /// Load a sample network with stock and orders, if the installation is empty
    #[arg(long, env = "STOCKROUTE_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,

    /// The first admin key; prefer the variable, as others can read a flag [default: one kept in the data folder]
    #[arg(long, env = "STOCKROUTE_ADMIN_KEY", value_name = "KEY", hide_env_values = true)]
    admin_key: Option<String>,

    /// Postal codes of your own, which add to and override the built-in ones
    #[arg(long, env = "STOCKROUTE_GAZETTEER", value_name = "FILE")]
    gazetteer: Option<PathBuf>,

    /// For a new installation [default: 1, or 32 on a cluster]
    #[arg(long, env = "STOCKROUTE_PARTITIONS", value_parser = partition_count())]
    partitions: Option<u16>,

    /// How long an Idempotency-Key is remembered
    #[arg(long, env = "STOCKROUTE_IDEMPOTENCY_SECONDS", value_name = "SECONDS", default_value_t = 86_400)]
    #[arg(value_parser = value_parser!(u32).range(1..=31_536_000))]
    idempotency_seconds: u32,

    /// How much journal a partition may hold for a ledger that is down, before holds are refused
    #[arg(long, env = "STOCKROUTE_MAX_BACKLOG_MIB", value_name = "MIB", default_value_t = 128)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_backlog_mib: u32,

    /// How many new orders may wait for a turn, before more get 503
    #[arg(long, env = "STOCKROUTE_MAX_WAITING_ORDERS", value_name = "ORDERS", default_value_t = 1_024)]
    max_waiting_orders: u16,

    /// Delete history and finished reservations that are older [default: keep all]
    #[arg(long, env = "STOCKROUTE_RETENTION_DAYS", value_name = "DAYS", value_parser = value_parser!(u16).range(1..=36_500))]
    retention_days: Option<u16>,

    /// How long a client may take to send the head of its next request, or to read more of an answer
    #[arg(long, env = "STOCKROUTE_CLIENT_TIMEOUT_SECONDS", value_name = "SECONDS", default_value_t = 75)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    client_timeout_seconds: u16,

    /// A site whose pages may call the API, such as https://shop.example; may repeat
    #[arg(long, env = "STOCKROUTE_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,

    #[command(flatten)]
    pub(crate) log: LogFlags,

    #[command(flatten)]
    sinks: SinkFlags,
}

pub(crate) async fn run(flags: Flags) -> Result<()> {
    ensure!(
        flags.retention_days.is_none_or(|days| u64::from(days) * 86_400 >= flags.idempotency_seconds.into()),
        "--retention-days is shorter than --idempotency-seconds, so a repeat could not be shown its reservation"
    );
    let gazetteer = gazetteer(flags.gazetteer.as_ref())?;
    let sinks = flags.sinks.options()?;
    // Before the stores, so that a node that cannot serve migrates nothing.
    let listener = TcpListener::bind(&flags.listen).await.with_context(|| format!("--listen {}", flags.listen))?;
    let (redis, ledger, hosted) = flags.stores.open().await?;
    let served = async {
        let options = Options {
            gazetteer,
            admin_key: first_admin_key(&flags)?,
            partitions: flags.partitions,
            idempotency_window: SignedDuration::from_secs(flags.idempotency_seconds.into()),
            max_backlog_bytes: u64::from(flags.max_backlog_mib) << 20,
            max_waiting_orders: flags.max_waiting_orders.into(),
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
    if flags.demo && service.parts().settings.is_new() {
        demo::load(service.parts(), admin_key).await.context("--demo")?;
    }
    service.parts().events.start_sinks(sinks).await?;
    if let Some(days) = flags.retention_days {
        service.parts().retention.keep_history_for(SignedDuration::from_hours(24 * i64::from(days)));
    }
    let address = listener.local_addr()?;
    println!("Stockroute is listening on http://{address}");
    if flags.demo {
        println!("{}", demo::invitation(address, flags.admin_key.is_none().then_some(admin_key)));
    }

    let stopping = CancellationToken::new();
    let router = stockroute_api::router(service.clone(), &flags.cors_origin);
    let patience = Duration::from_secs(flags.client_timeout_seconds.into());
    let server = stockroute_api::serve(listener, router, patience, stopping.clone());
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping: finishing the requests under way");
    service.parts().events.end_subscriptions();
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
    stockroute_terminal::admin_key::header_text(key).map_err(|why| anyhow!("STOCKROUTE_ADMIN_KEY {why}"))
}

fn origin(text: &str) -> Result<HeaderValue> {
    ensure!(!text.contains('*'), "wildcards are not matched; name each site, such as https://shop.example");
    let url = url::Url::parse(text.trim()).ok().filter(|url| url.origin().is_tuple() && url.path() == "/");
    Ok(url
        .context("must be a scheme and a host, such as https://shop.example")?
        .origin()
        .ascii_serialization()
        .parse()?)
}

fn gazetteer(file: Option<&PathBuf>) -> Result<Arc<Gazetteer>> {
    let builtin = Gazetteer::builtin();
    let Some(path) = file else { return Ok(builtin.into()) };
    let context = || format!("--gazetteer {}", path.display());
    if path.metadata().with_context(context)?.len() > MAX_FILE_BYTES as u64 {
        return Err(FileError::TooLarge).with_context(context);
    }
    Ok(builtin.with_file(&std::fs::read(path).with_context(context)?).with_context(context)?.into())
}
