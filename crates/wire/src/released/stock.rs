use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, Sku, Units, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{
    CountedAt, CountedFigure, Decimal, Duplicates, ImportAnswer, ImportChange, ImportOptions, Missing, NewCounts,
    RowNote,
};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {
    #[schema(value_type = Option<String>)]
    pub counted_at: Option<CountedAt>,
    pub note: Option<Label>,
    pub lines: Vec<CountLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountLine {
    pub sku: Sku,
    pub on_hand: Units,
    /// The count is refused unless `on_hand` is this.
    pub expected_on_hand: Option<Units>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ImportQuery {
    /// When the file's figures were true: a time, or `now`. A row's own `as_of` comes first.
    #[param(value_type = Option<String>)]
    pub counted_at: Option<CountedAt>,
    /// For a file with no location column.
    pub warehouse: Option<WarehouseId>,
    /// Change nothing, and list what would change.
    pub dry_run: bool,
    #[param(inline)]
    pub duplicates: Option<Duplicates>,
    #[param(inline)]
    pub missing: Option<Missing>,
    /// With `missing=zero`: refuse to empty more than this share of a warehouse's stocked cells. The default is 50.
    #[param(maximum = 100)]
    pub max_missing_percent: Option<u8>,
    /// Such as `windows-1252` or `cp949`. The default is UTF-8, or what a byte-order mark says.
    pub encoding: Option<String>,
    /// The decimal mark, for numbers such as `1.234`.
    #[param(inline)]
    pub decimal: Option<Decimal>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
}

/// `rows` is the sum of `applied`, `unchanged`, `merged`, and the lengths of `skipped` and `errors`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ImportReport {
    pub layout: String,
    pub dry_run: bool,
    /// The time that `counted_at` stood for. After a dry run with `now`, send this one, to keep what has changed since.
    pub counted_at: Option<Timestamp>,
    pub rows: u32,
    pub applied: u32,
    pub unchanged: u32,
    /// Rows that repeat another, or were added to it.
    pub merged: u32,
    /// Cells that `missing=zero` emptied.
    pub zeroed: u32,
    pub skipped: Vec<RowNote>,
    pub warnings: Vec<RowNote>,
    pub errors: Vec<RowNote>,
    /// In a dry run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<ImportChange>>,
}

impl From<CountRequest> for NewCounts {
    fn from(CountRequest { counted_at, note, lines }: CountRequest) -> Self {
        let figure = |line: CountLine| CountedFigure::new(line.sku, line.on_hand.get().into(), line.expected_on_hand);
        Self { counted_at, note, lines: lines.into_iter().map(figure).collect(), ..Self::default() }
    }
}

impl From<ImportQuery> for ImportOptions {
    fn from(query: ImportQuery) -> Self {
        Self {
            counted_at: query.counted_at,
            warehouse: query.warehouse,
            dry_run: query.dry_run,
            duplicates: query.duplicates,
            missing: query.missing,
            max_missing_percent: query.max_missing_percent,
            encoding: query.encoding,
            decimal: query.decimal,
            sheet: query.sheet,
            ..Self::default()
        }
    }
}

impl From<ImportAnswer> for ImportReport {
    fn from(answer: ImportAnswer) -> Self {
        Self {
            layout: answer.layout,
            dry_run: answer.dry_run,
            counted_at: answer.counted_at,
            rows: answer.rows,
            applied: answer.applied,
            unchanged: answer.unchanged,
            merged: answer.merged,
            zeroed: answer.zeroed,
            skipped: answer.skipped,
            warnings: answer.warnings,
            errors: answer.errors,
            changes: answer.changes,
        }
    }
}
