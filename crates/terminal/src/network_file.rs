//! A network written down in one JSON file, in the API's own shapes.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize, de};
use stockroute_geography::ZoneSpec;
use stockroute_model::{
    CardId, Carrier, CarrierId, Channel, ChannelId, ChartId, RateCard, WarehouseId, ZoneChart, ZoneId,
    v2::{Product, Warehouse},
};

#[derive(Debug, Default, Serialize, Deserialize)]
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
