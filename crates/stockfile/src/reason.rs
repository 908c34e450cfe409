//! Everything that can be said of a row, and the wording of it.

use std::{collections::HashMap, sync::Arc};

use compact_str::{CompactString, ToCompactString};

use crate::row::Value;

/// Past this many different values for one cause, reasons stop quoting them, so that they still group.
const MAX_QUOTED_VALUES: usize = 20;
const MAX_QUOTED_CHARS: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    BlankSku,
    BlankQuantity,
    NotStocked,
    KeptByParent,
    KeptByVariations,
    HeldByAmazon,
    Untracked,
    Total,
    NoLocationColumn,

    Negative,
    Overcommitted,
    Repeated,
    NumericSku,
    DateLikeSku,
    InvisibleInSku,
    NoDeductions,
    NotNet,
    StatusIgnored,
    LikeTotal,
    StrayLocation,
    StrayFigures,

    ExtraFields,
    InvalidSku,
    MangledSku,
    BlankLocation,
    UnknownLocation,
    AmbiguousLocation,
    NoNumber,
    NotWhole,
    TooMany,
    AmbiguousNumber,
    RoundedNumber,
    BlankDeduction,
    InvalidStatus,
    InvalidTime,
    InvalidSafetyStock,
    InvalidUnitCost,
    FiguresDiffer,
    TimesDiffer,
    OtherRowUnusable,
    SumTooLarge,
}

impl Cause {
    /// Whether a row left out for this is ordinary, and so skipped rather than in error.
    pub(crate) fn is_ordinary(self) -> bool {
        use Cause::*;
        matches!(
            self,
            BlankSku
                | BlankQuantity
                | NotStocked
                | KeptByParent
                | KeptByVariations
                | HeldByAmazon
                | Untracked
                | Total
                | NoLocationColumn
        )
    }

    /// What is the matter, and what to do about it.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::BlankSku => ("the SKU is blank", ""),
            Self::BlankQuantity => ("the quantity is blank", ""),
            Self::NotStocked => ("not stocked at this location", ""),
            Self::KeptByParent => ("the stock is kept on the parent product", ""),
            Self::HeldByAmazon => ("the stock is held by Amazon", ""),
            Self::Untracked => ("the shop does not track this product's stock", ""),
            Self::KeptByVariations => ("the row is of a listing whose variations have rows of their own", ""),
            Self::Total => ("a row of totals", ""),
            Self::NoLocationColumn => ("no figure, in a column that names no warehouse", ""),

            Self::Negative => ("a negative quantity counts as 0", ""),
            Self::Overcommitted => ("more is committed or unavailable than is on hand, which counts as 0", ""),
            Self::Repeated => ("repeats an earlier row and counts once", "use duplicates=sum to add up bins"),
            Self::NumericSku => ("the SKU is stored as a number, which drops leading zeros", "format it as text"),
            Self::DateLikeSku => {
                ("the SKU looks like a date that a spreadsheet made of it", "check it, and format it as text")
            }
            Self::InvisibleInSku => ("the SKU holds an invisible character", "type it again if that is not meant"),
            Self::StatusIgnored => {
                ("the status is 0, but the quantity is counted", "to read it as Magento does, add `source_code`")
            }
            Self::LikeTotal => ("this may be a row of totals, and is counted as a SKU", "delete the row if it is one"),
            Self::StrayLocation => (
                "a column that is not read names another warehouse than the one given",
                "to send each row to its own, give that title as `warehouse_column`",
            ),
            Self::StrayFigures => (
                "a column that is not read has a warehouse's name as its title",
                "to read a column for each warehouse, delete the quantity column",
            ),
            Self::NotNet => (
                "the figures are what is on hand, with no orders taken off, so adding those back invents stock",
                "leave out basis=available",
            ),
            Self::NoDeductions => {
                ("without both Committed and Unavailable, on hand may include sold units", "export all states")
            }

            Self::ExtraFields => {
                ("the row has more fields than the header", "put quotes around a value that holds the separator")
            }
            Self::InvalidSku => ("the SKU is not 1 to 128 characters without control characters", ""),
            Self::MangledSku => (
                "a spreadsheet has turned the SKU into a rounded number, a date or an error",
                "format the column as text and enter it again",
            ),
            Self::BlankLocation => ("the warehouse is blank", ""),
            Self::UnknownLocation => ("there is no such warehouse", "use the id or name of one of yours"),
            Self::AmbiguousLocation => ("several warehouses have this name", "use the id"),
            Self::NoNumber => ("the quantity is not a number", ""),
            Self::NotWhole => ("the quantity is not a whole number", ""),
            Self::TooMany => ("the quantity is beyond 1,000,000,000", ""),
            Self::AmbiguousNumber => (
                "the quantity's separator may mark thousands or decimals",
                "remove it, or use decimal=point or decimal=comma",
            ),
            Self::RoundedNumber => ("the quantity is rounded by scientific notation", "write all its digits"),
            Self::BlankDeduction => ("Committed or Unavailable is blank", "write 0 if there are none"),
            Self::InvalidStatus => ("the status is neither 1 nor 0", ""),
            Self::InvalidTime => ("as_of is not a time with an offset", "write it as text like 2026-03-01T09:30:00Z"),
            Self::InvalidSafetyStock => ("safety_stock is not a whole number from 0 to 1,000,000,000", ""),
            Self::InvalidUnitCost => ("unit_cost is not a whole number of minor units", "write 450 for 4.50"),
            Self::FiguresDiffer => (
                "rows for the same SKU and warehouse have different quantities",
                "keep one, or use duplicates=sum to add up bins",
            ),
            Self::TimesDiffer => ("rows for the same SKU and warehouse differ in as_of", "keep one"),
            Self::OtherRowUnusable => ("another row for the same SKU and warehouse has no usable quantity", ""),
            Self::SumTooLarge => ("rows for the same SKU and warehouse add up to more than 1,000,000,000", ""),
        }
    }

    pub(crate) fn of(self, value: &Value) -> Remark<'_> {
        Remark { cause: self, value: Some(value) }
    }
}

/// A cause, with the value to blame if there is one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Remark<'a> {
    pub(crate) cause: Cause,
    value: Option<&'a Value>,
}

impl From<Cause> for Remark<'_> {
    fn from(cause: Cause) -> Self {
        Self { cause, value: None }
    }
}

/// Words each reason once, however many rows it is given for.
#[derive(Default)]
pub(crate) struct Reasons(HashMap<Cause, HashMap<Option<CompactString>, Arc<str>>>);

impl Reasons {
    pub(crate) fn word(&mut self, remark: Remark<'_>) -> Arc<str> {
        let worded = self.0.entry(remark.cause).or_default();
        let mut value = remark.value.map(ToCompactString::to_compact_string);
        if worded.len() >= MAX_QUOTED_VALUES && !worded.contains_key(&value) {
            value = None;
        }
        let reason = worded.entry(value).or_insert_with_key(|value| {
            let (matter, fix) = remark.cause.wording();
            let value = value.as_ref().map(|value| format!(": {}", quote(value))).unwrap_or_default();
            format!("{matter}{value}{}{fix}", if fix.is_empty() { "" } else { "; " }).into()
        });
        Arc::clone(reason)
    }
}

pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

/// A user's text for a message: short, and with nothing that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let shown: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    shown + if chars.next().is_some() { "…" } else { "" }
}
