use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use stockroute_model::{CardId, Carrier, CarrierId, ChartId, Label, RateCard, ZoneChart};
use utoipa::{IntoParams, ToSchema};

use crate::{Decimal, RowNote};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StoredCarrier {
    pub id: CarrierId,
    #[serde(flatten)]
    pub carrier: Carrier,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StoredCard {
    pub id: CardId,
    #[serde(flatten)]
    pub card: RateCard,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StoredChart {
    pub id: ChartId,
    #[serde(flatten)]
    pub chart: ZoneChart,
}

/// A zone chart without its rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ChartSummary {
    pub id: ChartId,
    pub country: Country,
    pub services: Vec<Label>,
    pub row_count: u32,
}

/// What a price table weighs in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableUnit {
    Kg,
    G,
    Lb,
    Oz,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct CardImportOptions {
    /// Change nothing, and show the card as it would be.
    pub dry_run: bool,
    /// For weights of which neither the cell nor the header says it.
    #[param(inline)]
    pub unit: Option<TableUnit>,
    /// With none, the card keeps the one that it has.
    pub dim_divisor: Option<f64>,
    /// The decimal places of the currency: 0 for yen. The default is 2.
    #[param(maximum = 4)]
    pub minor_digits: Option<u8>,
    /// Settles figures such as `1.234`, if no other figure in the file does.
    #[param(inline)]
    pub decimal: Option<Decimal>,
    /// Of a text file, if it is not UTF-8 or UTF-16.
    pub encoding: Option<String>,
    /// Of a workbook that has several.
    pub sheet: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ChartImportOptions {
    /// Change nothing, and show the chart as it would be.
    pub dry_run: bool,
    /// Of the destinations. With none, the chart keeps the one that it has.
    #[param(value_type = Option<String>)]
    pub country: Option<Country>,
    /// How long the prefixes are. Shorter ones get their leading zeros back.
    #[param(minimum = 1, maximum = 12)]
    pub prefix_digits: Option<u8>,
    /// Of a text file, if it is not UTF-8 or UTF-16.
    pub encoding: Option<String>,
    /// Of a workbook that has several.
    pub sheet: Option<String>,
}

/// What an import did, or as a dry run would do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableOutcome {
    Created,
    Changed,
    Unchanged,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CardImportReport {
    pub dry_run: bool,
    pub outcome: TableOutcome,
    pub card: StoredCard,
    /// The rows that were left out, or not taken as they stood.
    pub notes: Vec<RowNote>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ChartImportReport {
    pub dry_run: bool,
    pub outcome: TableOutcome,
    pub chart: StoredChart,
    /// The rows that were left out, or not taken as they stood.
    pub notes: Vec<RowNote>,
}
