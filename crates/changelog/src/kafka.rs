//! Kafka: structured CloudEvents, keyed so that each cell's and each reservation's stay in order.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use rdkafka::{
    ClientConfig, ClientContext,
    config::RDKafkaLogLevel,
    error::KafkaError,
    message::{Header, OwnedHeaders},
    producer::{FutureProducer, FutureRecord},
    types::RDKafkaErrorCode,
};
use stockroute_wire::{
    Delivery, WantedType,
    current::{Event, EventData},
};
use tokio::time::timeout;

use crate::{
    current::Interest,
    sink::{Delivered, Sink, Undelivered},
};

const DEFAULTS: [(&str, &str); 3] =
    [("client.id", "stockroute"), ("partitioner", "murmur2_random"), ("compression.type", "lz4")];
/// With these, no message is written after an earlier one of its partition has failed.
const ORDERING: [(&str, &str); 3] =
    [("enable.idempotence", "true"), ("enable.gapless.guarantee", "true"), ("message.timeout.ms", "0")];
const ACKNOWLEDGEMENT_TIMEOUT: Duration = Duration::from_secs(10);
/// Below a broker's default limit of 1 MB. One message that it refused would hold up all the rest.
const MAX_MESSAGE_BYTES: usize = 900_000;

pub struct Kafka {
    config: ClientConfig,
    topic: String,
    types: Vec<WantedType>,
}

pub(crate) struct Publisher<'a> {
    kafka: &'a Kafka,
    connection: Option<Connection>,
}

struct Connection {
    producer: Option<FutureProducer<Complaints>>,
    complaints: Complaints,
}

/// The client's latest word on why it cannot get through.
#[derive(Clone, Default)]
struct Complaints(Arc<Mutex<Option<String>>>);

impl Kafka {
    /// `settings` are librdkafka's, such as `security.protocol`. Nothing is connected to yet.
    pub fn new(brokers: &str, topic: &str, settings: &[(String, String)]) -> Result<Self, String> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
        if !(1..=249).contains(&topic.len()) || !topic.bytes().all(is_allowed) {
            return Err("a topic must be 1 to 249 of A-Z, a-z, 0-9, '.', '_' and '-'".into());
        }
        let mut config = ClientConfig::new();
        for (name, value) in DEFAULTS.into_iter().chain(ORDERING) {
            config.set(name, value);
        }
        for (name, value) in settings {
            if name == "delivery.timeout.ms" || ORDERING.iter().any(|(fixed, _)| fixed == name) {
                return Err(format!("{name} cannot be set, as the order of events depends on it"));
            }
            config.set(name, value);
        }
        // Some settings, such as a certificate's path, are checked only when a producer is made.
        drop(config.create_with_context::<_, FutureProducer<Complaints>>(Complaints::default()).map_err(describe)?);
        config.set("bootstrap.servers", brokers);
        Ok(Self { config, topic: topic.into(), types: Vec::new() })
    }

    /// Publishes only these types. With none it publishes all, but the newer ones as the nearest older one.
    pub fn with_types(self, types: Vec<WantedType>) -> Self {
        Self { types, ..self }
    }

    pub(crate) fn interest(&self) -> Interest {
        Interest::new(&self.types, &[])
    }

    pub(crate) fn publisher(&self) -> Publisher<'_> {
        Publisher { kafka: self, connection: None }
    }

    fn connect(&self) -> Result<Connection, KafkaError> {
        let complaints = Complaints::default();
        Ok(Connection { producer: Some(self.config.create_with_context(complaints.clone())?), complaints })
    }
}

impl Sink for Publisher<'_> {
    const BATCH: usize = 5_000;
    const LONGEST_BACKOFF: Duration = Duration::from_secs(15);

    /// A failure drops the producer with all that it has queued, so that a retry is not sent behind stale messages.
    async fn deliver(&mut self, events: &[Event], _: &mut Vec<Delivery>) -> Delivered<()> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.kafka.connect().map_err(|error| Undelivered::new(describe(error)))?,
        };
        connection.publish(&self.kafka.topic, events).await?;
        self.connection = Some(connection);
        Ok(())
    }
}

impl Connection {
    async fn publish(&self, topic: &str, events: &[Event]) -> Delivered<()> {
        let producer = self.producer.as_ref().ok_or_else(|| Undelivered::new("the producer is closed"))?;
        let mut receipts = Vec::with_capacity(events.len());
        for event in events {
            let key = match &event.data {
                EventData::Stock(stock) => stock.movement.sku.as_str(),
                EventData::Reservation(_) | EventData::Supply(_) => &event.subject,
            };
            let payload = payload(event).map_err(Undelivered::new)?;
            let format = Header { key: "content-type", value: Some("application/cloudevents+json") };
            let record = FutureRecord::to(topic).key(key).payload(&payload).headers(OwnedHeaders::new().insert(format));
            receipts.push(producer.send_result(record).map_err(|(error, _)| Undelivered::new(error))?);
        }
        for receipt in receipts {
            let Ok(Ok(outcome)) = timeout(ACKNOWLEDGEMENT_TIMEOUT, receipt).await else {
                let complaint = self.complaints.0.lock().take();
                let cause = complaint.unwrap_or_else(|| format!("does the topic {topic} exist?"));
                return Err(Undelivered::new(format_args!("the brokers did not acknowledge in time: {cause}")));
            };
            outcome.map_err(|(error, _)| Undelivered::new(error))?;
        }
        Ok(())
    }
}

impl Drop for Connection {
    /// Closing a producer waits for its threads.
    fn drop(&mut self) {
        let producer = self.producer.take();
        tokio::task::spawn_blocking(|| drop(producer));
    }
}

impl ClientContext for Complaints {
    fn log(&self, _: RDKafkaLogLevel, facility: &str, message: &str) {
        tracing::debug!(facility, "{message}");
    }

    fn error(&self, error: KafkaError, reason: &str) {
        // That one only sums up the others.
        if error.rdkafka_error_code() != Some(RDKafkaErrorCode::AllBrokersDown) {
            *self.0.lock() = Some(reason.into());
        }
    }
}

/// Only an order of very many lines can be too large. It is sent with a reference in place of its data.
fn payload(event: &Event) -> serde_json::Result<Vec<u8>> {
    let whole = serde_json::to_vec(event)?;
    if whole.len() <= MAX_MESSAGE_BYTES {
        return Ok(whole);
    }
    let mut envelope: serde_json::Map<_, _> = serde_json::from_slice(&whole)?;
    envelope.remove("data");
    envelope.insert("dataref".into(), format!("/v1/reservations/{}", event.subject).into());
    serde_json::to_vec(&envelope)
}

/// The library's own text would quote a setting's value, which may be a password.
fn describe(error: KafkaError) -> String {
    match error {
        KafkaError::ClientConfig(_, complaint, ..) => complaint,
        other => other.to_string(),
    }
}
