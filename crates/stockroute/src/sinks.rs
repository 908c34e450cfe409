//! From flags to the places that events are delivered to.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use ipnet::IpNet;
use jiff::SignedDuration;
use stockroute_changelog::{SearchIndex, SinkOptions, Targets};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Events")]
pub(crate) struct SinkFlags {
    /// Publish every event to these Kafka brokers, separated by commas
    #[arg(long, env = "STOCKROUTE_KAFKA_BROKERS", value_name = "HOST:PORT")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    kafka_brokers: Option<String>,

    /// The topic, which must exist unless the brokers create topics
    #[arg(long, env = "STOCKROUTE_KAFKA_TOPIC", value_name = "TOPIC", default_value = "inventory.events")]
    kafka_topic: String,

    /// Only these types of event, or * for all under their own names [default: all, the newer as the nearest older]
    #[arg(
        long,
        env = "STOCKROUTE_KAFKA_TYPES",
        value_name = "TYPE",
        value_delimiter = ',',
        requires = "kafka_brokers"
    )]
    kafka_types: Vec<stockroute_wire::WantedType>,

    /// librdkafka's settings, such as for TLS and SASL: one NAME=VALUE a line
    #[arg(long, env = "STOCKROUTE_KAFKA_CONFIG", value_name = "FILE", requires = "kafka_brokers")]
    kafka_config: Option<PathBuf>,

    /// Keep `available` and `in_stock` current in this OpenSearch or Elasticsearch index: https://HOST:9200/INDEX
    #[arg(long, env = "STOCKROUTE_SEARCH_URL", value_name = "URL", hide_env_values = true)]
    search_url: Option<String>,

    /// The Authorization header for the index, such as `ApiKey ...`
    #[arg(long, env = "STOCKROUTE_SEARCH_AUTHORIZATION", value_name = "VALUE", hide_env_values = true)]
    #[arg(requires = "search_url")]
    search_authorization: Option<String>,

    /// Show in the index what this channel's orders can get [default: what those of no channel can]
    #[arg(long, env = "STOCKROUTE_SEARCH_CHANNEL", value_name = "ID", requires = "search_url")]
    search_channel: Option<stockroute_model::ChannelId>,
    /// Private ranges that webhooks may reach, sellers' too, such as 10.1.0.0/16
    #[arg(long, env = "STOCKROUTE_WEBHOOK_ALLOW", value_name = "CIDR", value_delimiter = ',', value_parser = range)]
    webhook_allow: Vec<IpNet>,

    /// How long a webhook may keep failing before it is disabled
    #[arg(long, env = "STOCKROUTE_WEBHOOK_PATIENCE_SECONDS", value_name = "SECONDS", default_value_t = 259_200)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    webhook_patience_seconds: u32,
}

impl SinkFlags {
    pub(crate) fn options(&self) -> Result<SinkOptions> {
        #[cfg(not(feature = "kafka"))]
        anyhow::ensure!(
            self.kafka_brokers.is_none(),
            "--kafka-brokers: this build has no Kafka; build with `--features kafka`"
        );
        let search = self.search_url.as_ref().map(|url| SearchIndex::new(url, self.search_authorization.as_deref()));
        let search = search.map(|index| index.map(|index| index.for_channel(self.search_channel.clone())));
        Ok(SinkOptions {
            #[cfg(feature = "kafka")]
            kafka: self.kafka_brokers.as_deref().map(|brokers| self.kafka(brokers)).transpose().context("Kafka")?,
            search: search.transpose().map_err(|complaint| anyhow!(complaint)).context("--search-url")?,
            webhook_targets: Targets::allowing(&self.webhook_allow),
            webhook_patience: SignedDuration::from_secs(self.webhook_patience_seconds.into()),
        })
    }

    #[cfg(feature = "kafka")]
    fn kafka(&self, brokers: &str) -> Result<stockroute_changelog::Kafka> {
        let mut settings = Vec::new();
        if let Some(path) = &self.kafka_config {
            let file = || format!("--kafka-config {}", path.display());
            let text = std::fs::read_to_string(path).with_context(file)?;
            for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
                if !line.is_empty() && !line.starts_with('#') {
                    let pair = line.split_once('=');
                    let (name, value) = pair.with_context(|| format!("{}: line {number} is not NAME=VALUE", file()))?;
                    settings.push((name.trim().into(), value.trim().into()));
                }
            }
        }
        let kafka = stockroute_changelog::Kafka::new(brokers, &self.kafka_topic, &settings);
        Ok(kafka.map_err(|complaint| anyhow!(complaint))?.with_types(self.kafka_types.clone()))
    }
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    text.trim().parse().map_err(|_| "must be a range such as 10.1.0.0/16, or 10.1.2.3/32 for one address")
}
