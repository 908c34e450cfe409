//! librdkafka's mock of a Kafka cluster, which speaks the real protocol on loopback, and a consumer.

use rdkafka::{
    ClientConfig, Message, Offset, TopicPartitionList,
    consumer::{Consumer as _, StreamConsumer},
    message::Headers,
    mocking::MockCluster,
    producer::DefaultProducerContext,
};
use serde_json::Value;
use tokio::time::timeout;

use crate::PATIENCE;

const PARTITIONS: i32 = 6;

/// Three brokers, numbered from 1, with one topic.
pub struct Kafka {
    pub cluster: MockCluster<'static, DefaultProducerContext>,
    topic: String,
}

/// Reads the whole topic from its beginning.
pub struct Consumer(StreamConsumer);

pub struct Record {
    pub key: String,
    pub partition: i32,
    pub content_type: String,
    pub value: Value,
}

impl Kafka {
    pub fn start(topic: &str) -> Self {
        let cluster = MockCluster::new(3).unwrap();
        cluster.create_topic(topic, PARTITIONS, 3).unwrap();
        Self { cluster, topic: topic.into() }
    }

    pub fn brokers(&self) -> String {
        self.cluster.bootstrap_servers()
    }

    pub fn consumer(&self) -> Consumer {
        let mut config = ClientConfig::new();
        config.set("bootstrap.servers", self.brokers()).set("group.id", "test").set("enable.auto.commit", "false");
        // The mock does not end a fetch's wait when a message comes.
        let consumer: StreamConsumer = config.set("fetch.wait.max.ms", "10").create().unwrap();
        let mut partitions = TopicPartitionList::new();
        for partition in 0..PARTITIONS {
            partitions.add_partition_offset(&self.topic, partition, Offset::Beginning).unwrap();
        }
        consumer.assign(&partitions).unwrap();
        Consumer(consumer)
    }
}

impl Consumer {
    pub async fn next(&self) -> Record {
        let received = async {
            loop {
                // The errors are of brokers that a test has taken down.
                if let Ok(message) = self.0.recv().await {
                    return message;
                }
            }
        };
        let message = timeout(PATIENCE, received).await.expect("waited in vain for a message");
        let text = |bytes: Option<&[u8]>| String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned();
        let header = message.headers().and_then(|headers| headers.iter().find(|header| header.key == "content-type"));
        Record {
            key: text(message.key()),
            partition: message.partition(),
            content_type: text(header.and_then(|header| header.value)),
            value: serde_json::from_slice(message.payload().unwrap()).unwrap(),
        }
    }
}
