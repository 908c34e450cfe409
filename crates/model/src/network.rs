//! Warehouses, their rates and products, as users write them.

use std::fmt;

use jiff::civil::{Date, Time};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};
use stockroute_geography::{Address, ZoneError, ZoneSpec};
use utoipa::ToSchema;

use crate::{
    CardId, CardZone, CarrierId, ChartId, Component, Label, LocalTime, Money, OpeningHours, PickupTerms, Quantity,
    SellerId, Service, Sku, Tag, ZoneId,
};

/// A place that holds stock and ships it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Warehouse {
    pub name: Option<Label>,
    /// The owner. With none, the warehouse is the platform's own.
    pub seller: Option<SellerId>,
    pub address: Address,
    /// Lower numbers ship first under the `priority` strategy.
    #[serde(default)]
    pub priority: i32,
    #[serde(default = "yes")]
    pub active: bool,
    /// An order ships by the first rate of a carrier that fits it. With no list, a warehouse of the platform's ships
    /// `standard` anywhere at no cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rates: Option<Vec<Rate>>,
    /// An IANA name, such as `America/Chicago`, in which the cut-off and all dates are read. With none, UTC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<Label>,
    /// An order placed at or after this local time counts as the next working day's. With none, midnight.
    #[serde(default, deserialize_with = "local_time", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, example = "14:00")]
    pub cutoff_time: Option<Time>,
    /// The days on which it handles orders, and on which its parcels travel unless their carrier has days of its own.
    /// With none, every day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub working_days: Option<Vec<Weekday>>,
    /// Dates that are not working days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>, example = json!(["2027-12-25"]))]
    pub holidays: Vec<Date>,
    /// Working days from taking an order to shipping it. With none, it ships the same day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handling_days: Option<u16>,
    /// The most shipments that leave on one day. A full day moves the promise to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily_capacity: Option<u32>,
    /// With none, customers cannot collect here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pickup: Option<PickupTerms>,
    /// When pickups are made ready and handed over. With none, at all hours of its working days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening_hours: Vec<OpeningHours>,
}

/// A day of the week, written in full or as its first three letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weekday {
    #[serde(alias = "mon")]
    Monday,
    #[serde(alias = "tue")]
    Tuesday,
    #[serde(alias = "wed")]
    Wednesday,
    #[serde(alias = "thu")]
    Thursday,
    #[serde(alias = "fri")]
    Friday,
    #[serde(alias = "sat")]
    Saturday,
    #[serde(alias = "sun")]
    Sunday,
}

/// Where a warehouse ships by one service, and at what cost.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rate {
    pub service: Service,
    /// With none, anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<ZoneRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_km: Option<f64>,
    pub excluded_tags: Vec<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transit_days: Option<u16>,
    pub per_shipment: Money,
    pub per_km: f64,
    pub per_unit: Money,
    pub per_unit_km: f64,
    pub per_kg: f64,
    /// Rates that name none are one carrier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carrier: Option<CarrierId>,
    /// The rate card whose price is added to the other costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<CardId>,
    /// A key of the card's `prices`. With a `chart`, the rate fits only where that gives this zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_zone: Option<CardZone>,
    /// The zone chart that gives each destination's zone. The rate fits only where it gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<ChartId>,
    /// One of the chart's `services`. It is needed unless the chart has only one, or has the rate's own `service`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart_service: Option<Label>,
}

/// A zone's id, or a zone written in place.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum ZoneRef {
    Id(ZoneId),
    Inline(ZoneSpec),
}

/// What routing knows of a SKU. A SKU with no record has no weight and no tags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Product {
    pub sku: Sku,
    /// Whose record this is. A seller's holds for its own warehouses, where the platform has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seller: Option<SellerId>,
    #[serde(default)]
    pub weight_kg: f64,
    /// As it is packed. The three sides are given together, or not at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length_cm: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width_cm: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height_cm: Option<f64>,
    #[serde(default)]
    pub tags: Vec<Tag>,
    /// An untracked product, such as a gift card, is always available and is in no shipment.
    #[serde(default = "yes")]
    pub tracked: bool,
    /// The most units that one `customer` may have, held and bought together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer_limit: Option<Quantity>,
    /// With these it is a kit. It then has no stock of its own, and ships as these parts, with their weights and tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(max_items = 100)]
    pub components: Vec<Component>,
}

impl Warehouse {
    /// The [doubts](ZoneSpec::doubts) about the zones that are written in its rates.
    pub fn doubts(&self) -> impl Iterator<Item = ZoneError> {
        doubts_about(self.rates.iter().flatten().map(|rate| &rate.zone))
    }
}

pub(crate) fn doubts_about<'a>(zones: impl Iterator<Item = &'a Option<ZoneRef>>) -> impl Iterator<Item = ZoneError> {
    let inline = zones.enumerate().filter_map(|(index, zone)| match zone {
        Some(ZoneRef::Inline(zone)) => Some((index, zone)),
        _ => None,
    });
    inline.flat_map(|(index, zone)| {
        zone.doubts().map(move |doubt| ZoneError { field: format!("rates[{index}].zone.{}", doubt.field), ..doubt })
    })
}

pub(crate) fn local_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Time>, D::Error> {
    Ok(Option::<LocalTime>::deserialize(deserializer)?.map(|time| time.0))
}

// A derived untagged enum would answer every mistake with "did not match any variant".
impl<'de> Deserialize<'de> for ZoneRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IdOrZone;

        impl<'de> Visitor<'de> for IdOrZone {
            type Value = ZoneRef;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a zone's id, or a zone with `include` and `exclude`")
            }

            fn visit_str<E: de::Error>(self, id: &str) -> Result<ZoneRef, E> {
                id.parse().map(ZoneRef::Id).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, zone: A) -> Result<ZoneRef, A::Error> {
                ZoneSpec::deserialize(MapAccessDeserializer::new(zone)).map(ZoneRef::Inline)
            }
        }

        deserializer.deserialize_any(IdOrZone)
    }
}

pub(crate) const fn yes() -> bool {
    true
}
