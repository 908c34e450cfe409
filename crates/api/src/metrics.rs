//! What Prometheus reads. Every label comes from a fixed set, so none can hold business data.

use std::{fmt, time::Duration};

use prometheus_client::{
    encoding::{EncodeLabelSet, text::encode},
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::Histogram,
    },
    registry::Registry,
};
use stockroute_fulfillment::Vitals;
use stockroute_wire::{Code, PartitionCondition};

pub(crate) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const BUCKET_SECONDS: [f64; 12] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];

pub(crate) struct Metrics {
    requests: Family<Answered, Histogram, fn() -> Histogram>,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
pub(crate) struct Answered {
    pub(crate) method: &'static str,
    /// As the OpenAPI document names it, with no ids in it.
    pub(crate) route: String,
    pub(crate) status: u16,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let refusals = Family::default();
        // Prometheus sees no increase in a series that begins at 1, so the alert would miss the first fault.
        drop(refusals.get_or_create(&[("code", "internal".to_owned())]));
        Self { requests: Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS)), refusals }
    }

    pub(crate) fn record(&self, answered: &Answered, took: Duration, refusal: Option<Code>) {
        self.requests.get_or_create(answered).observe(took.as_secs_f64());
        if let Some(Ok(serde_json::Value::String(code))) = refusal.map(serde_json::to_value) {
            self.refusals.get_or_create(&[("code", code)]).inc();
        }
    }

    pub(crate) fn render(&self, vitals: &Vitals<'_>) -> Result<String, fmt::Error> {
        let Vitals { tallies, orders_waiting, status, tables, sinks, .. } = vitals;
        let mut all = Registry::with_prefix("stockroute");
        all.register("request_seconds", "The time until an answer began", self.requests.clone());
        all.register("refusals", "Requests that were refused", self.refusals.clone());
        for (name, help, tally) in [
            ("lost_races", "Plans whose stock was gone when they reached Redis", &tallies.lost_races),
            ("unproven_plans", "Plans that the solver could not prove the best", &tallies.unproven_plans),
            ("orders_shed", "Orders turned away because too many were waiting", &tallies.shed),
            ("rebuilds", "Partitions that this node loaded again from the ledger", &tallies.rebuilds),
        ] {
            all.register(name, help, ConstCounter::new(tally.get()));
        }
        all.register("orders_waiting", "New orders that wait for a turn", ConstGauge::new(*orders_waiting as i64));
        all.register(
            "ledger_up",
            "1 if the ledger can be read and written",
            ConstGauge::new(i64::from(status.ledger.up)),
        );
        let limit = ConstGauge::new(status.max_backlog_bytes.cast_signed());
        all.register("ledger_lag_limit_bytes", "The lag at which a partition refuses holds", limit);
        if let (Some(seconds), Some(bytes)) = (tables.lag_seconds, tables.lag_bytes) {
            let help = "The age of the oldest durable change that the ledger's tables lack";
            all.register("tables_lag_seconds", help, ConstGauge::new(seconds));
            all.register("tables_lag_bytes", "Log that the ledger's tables lack", ConstGauge::new(bytes.cast_signed()));
        }

        let partitions = || status.partitions.iter();
        let open = partitions().map(|each| (each.number, u64::from(each.condition == PartitionCondition::Open)));
        all.register("partition_open", "1 if it takes holds", gauges("partition", open));
        let lags = partitions().filter_map(|each| Some((each.number, each.backlog_bytes?)));
        all.register("ledger_lag_bytes", "Journal that the ledger lacks", gauges("partition", lags));
        let lags = sinks.iter().map(|(kind, sinks)| (kind, sinks.longest_lag));
        all.register("sink_lag_changes", "The longest lag among the sinks of a kind", gauges("kind", lags));
        let failing = sinks.iter().map(|(kind, sinks)| (kind, sinks.failing));
        all.register("sinks_failing", "Sinks whose last delivery failed", gauges("kind", failing));
        let duties = vitals.failing.iter().map(|(duty, is_failing)| (duty, u64::from(*is_failing)));
        all.register("failing", "1 while this duty of the node fails", gauges("duty", duties));

        let mut text = String::new();
        encode(&mut text, &all).map(|()| text)
    }
}

fn gauges(
    label: &'static str,
    values: impl Iterator<Item = (impl ToString, u64)>,
) -> Family<[(&'static str, String); 1], Gauge> {
    let family = Family::<_, Gauge>::default();
    values.for_each(|(name, value)| _ = family.get_or_create(&[(label, name.to_string())]).set(value.cast_signed()));
    family
}
