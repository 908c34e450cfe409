//! A network written down in one JSON file, in the API's own shapes.

use std::{collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Deserializer, Serialize, de};
use stockroute_geography::ZoneSpec;
use stockroute_model::{
    CardId, Carrier, CarrierId, Channel, ChannelId, ChartId, RateCard, WarehouseId, ZoneChart, ZoneId,
    v2::{Product, Warehouse},
};

use stockroute_stockfile::Options;
use stockroute_wire::{
    StoredZone,
    current::{StoredCard, StoredCarrier, StoredChart},
};

use crate::{
    arguments::{self, MAX_JSON_FILE_BYTES, parse_json},
    channels,
    connection::Client,
    failure::{Exit, Failure},
    network_table::NetworkTables,
    warehouses,
};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkFile {
    #[serde(deserialize_with = "each_once")]
    pub zones: BTreeMap<ZoneId, ZoneSpec>,
    #[serde(deserialize_with = "each_once")]
    pub carriers: BTreeMap<CarrierId, Carrier>,
    #[serde(deserialize_with = "each_once")]
    pub rate_cards: BTreeMap<CardId, RateCard>,
    #[serde(deserialize_with = "each_once")]
    pub zone_charts: BTreeMap<ChartId, ZoneChart>,
    #[serde(deserialize_with = "each_once")]
    pub warehouses: BTreeMap<WarehouseId, Warehouse>,
    #[serde(deserialize_with = "each_once")]
    pub channels: BTreeMap<ChannelId, Channel>,
    pub products: Vec<Product>,
}

/// A file that says something of the network.
pub(crate) enum Source {
    Json(NetworkFile),
    Tables(NetworkTables),
}

#[derive(Deserialize)]
struct ListedChart {
    id: ChartId,
}

impl Source {
    pub(crate) fn read(path: &Path, options: &Options) -> Result<Self, Failure> {
        let bytes = arguments::read(path, MAX_JSON_FILE_BYTES)?;
        let is_json = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let source = if is_json {
            parse_json(&bytes).map(Self::Json)
        } else {
            NetworkTables::read(&bytes, options).map(Self::Tables)
        };
        source.map_err(|why| Failure::invalid(why).about(path.display()))
    }
}

impl NetworkFile {
    /// What the service has. Its zone charts may be thousands, so `charts` can name the only ones to get.
    pub(crate) async fn stored(client: &Client, charts: Option<Vec<ChartId>>) -> Result<Self, Failure> {
        let zones: Vec<StoredZone> = client.list("/v1/zones", &(), None).await?;
        let carriers: Vec<StoredCarrier> = client.list("/v1/carriers", &(), None).await?;
        let cards: Vec<StoredCard> = client.list("/v1/rate-cards", &(), None).await?;
        let charts = match charts {
            Some(named) => named,
            None => client.list("/v1/zone-charts", &(), None).await?.into_iter().map(|ListedChart { id }| id).collect(),
        };
        let mut zone_charts = BTreeMap::new();
        for id in charts {
            match client.get::<StoredChart>(&format!("/v1/zone-charts/{id}"), &()).await {
                Err(failure) if failure.exit == Exit::NotFound => {}
                found => _ = zone_charts.insert(id, found?.chart),
            }
        }
        Ok(Self {
            zones: zones.into_iter().map(|one| (one.id, one.zone)).collect(),
            carriers: carriers.into_iter().map(|one| (one.id, one.carrier)).collect(),
            rate_cards: cards.into_iter().map(|one| (one.id, one.card)).collect(),
            zone_charts,
            warehouses: warehouses::all(client).await?.into_iter().map(|one| (one.id, one.warehouse)).collect(),
            channels: channels::all(client).await?.into_iter().map(|one| (one.id, one.channel)).collect(),
            products: client.list("/v1/products", &(), None).await?,
        })
    }
}

/// Left to itself, serde keeps the last of two entries with one id, as after a careless merge.
fn each_once<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    struct Entries<K, V>(BTreeMap<K, V>);

    impl<'de, K: Deserialize<'de> + Ord + fmt::Display, V: Deserialize<'de>> de::Visitor<'de> for Entries<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object whose keys are ids")
        }

        fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
            while let Some(id) = entries.next_key()? {
                if self.0.contains_key(&id) {
                    return Err(de::Error::custom(format_args!("{id} stands twice")));
                }
                self.0.insert(id, entries.next_value()?);
            }
            Ok(self.0)
        }
    }

    deserializer.deserialize_map(Entries(BTreeMap::new()))
}
