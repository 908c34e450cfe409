//! Carriers, their rate cards and their zone charts, as users write them.

use std::collections::BTreeMap;

use compact_str::CompactString;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use utoipa::ToSchema;

use crate::{CardId, CardZone, Label, LocalTime, Money, Weekday};

named_enum! {
    /// What a rate card weighs in.
    #[non_exhaustive]
    WeightUnit {
        Kg = "kg",
        Lb = "lb",
    }
}

/// A carrier's prices for a parcel, by weight and zone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RateCard {
    pub unit: WeightUnit,
    /// The most that a parcel may weigh at each price, rising. The last is the heaviest parcel.
    pub breaks: Vec<f64>,
    /// Cubic centimetres a kilogram, or cubic inches a pound. With none, size does not count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dim_divisor: Option<f64>,
    /// For each zone, a price for each break. They never fall.
    #[schema(value_type = BTreeMap<String, Vec<Money>>)]
    pub prices: BTreeMap<CardZone, Vec<Money>>,
}

/// Which of a card's zones each destination is in, as seen from one origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ZoneChart {
    /// Of the destinations.
    pub country: Country,
    /// The carrier's services, each of which has a zone in every row.
    pub services: Vec<Label>,
    /// They may not overlap, but one of longer prefixes may lie within another, as an exception to it.
    pub rows: Vec<ChartRow>,
}

/// The zones of a range of postal prefixes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChartRow {
    /// The first prefix, with its leading zeros.
    #[schema(value_type = String, example = "004")]
    pub from: CompactString,
    /// The last prefix.
    #[schema(value_type = String, example = "005")]
    pub to: CompactString,
    /// One for each service, and null where that does not deliver.
    #[schema(value_type = Vec<Option<String>>)]
    pub zones: Vec<Option<CardZone>>,
}

/// When a carrier collects and delivers. Its times and dates are local to each warehouse that uses it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Carrier {
    pub name: Option<Label>,
    /// With none, every day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collection_days: Option<Vec<Weekday>>,
    /// The days that count as days in transit. With none, every day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery_days: Option<Vec<Weekday>>,
    /// Dates on which it neither collects nor delivers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>, example = json!(["2027-12-25"]))]
    pub holidays: Vec<Date>,
    /// An order placed at or after this time misses the day's collection. With none, midnight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cutoff_time: Option<LocalTime>,
    /// The cut-off on the weekdays where it differs.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schema(value_type = BTreeMap<String, LocalTime>, example = json!({"saturday": "11:00"}))]
    pub cutoff_times: BTreeMap<Weekday, LocalTime>,
}

/// The part of a shipment's cost that a rate card sets.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardPrice {
    pub card: CardId,
    pub zone: CardZone,
    pub amount: u64,
}

impl WeightUnit {
    /// How many kilograms one is.
    pub fn kilograms(self) -> f64 {
        match self {
            Self::Kg => 1.0,
            Self::Lb => 0.453_592_37,
        }
    }
}

impl RateCard {
    /// A card on which size does not count.
    pub fn new(unit: WeightUnit, breaks: Vec<f64>, prices: BTreeMap<CardZone, Vec<Money>>) -> Self {
        Self { unit, breaks, dim_divisor: None, prices }
    }
}

impl ZoneChart {
    pub fn new(country: Country, services: Vec<Label>, rows: Vec<ChartRow>) -> Self {
        Self { country, services, rows }
    }
}

impl ChartRow {
    pub fn new(from: &str, to: &str, zones: Vec<Option<CardZone>>) -> Self {
        Self { from: from.into(), to: to.into(), zones }
    }
}
