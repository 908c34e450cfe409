//! How a row's values become units on hand.

use crate::{
    FileError,
    columns::no_quantity,
    header::{Header, QUANTITY},
    layout::{SHOPIFY_TRACKER, System},
    reason::Cause,
    row::{Row, Value},
};

/// Columns in which a shop says whether it keeps a count of a product. If it does not, the figure means nothing.
const TRACKED: &[&str] = &[
    "managestock",
    "managestock?",
    "trackinventory",
    "trackquantity",
    "trackstock",
    "tracked",
    "tracked?",
    "inventorytracked",
    "inventorytracking",
    "stocktracking",
];
pub(crate) const COMMITTED: &[&str] = &["committed", "committednoteditable"];
const NO: &[&str] = &["0", "n", "no", "false", "none", "off"];

#[derive(Default)]
pub(crate) struct Formula {
    pub(crate) quantity: usize,
    /// Stands in for a blank `quantity`.
    pub(crate) fallback: Option<usize>,
    /// Units in the quantity that are not ours to sell.
    pub(crate) less: Vec<usize>,
    /// Magento's switch for selling from a source.
    pub(crate) status: Option<usize>,
    /// A status in another layout, where 0 may or may not mean the same.
    pub(crate) foreign_status: Option<usize>,
    pub(crate) exclusion: Option<Exclusion>,
    /// Shopify's on-hand figure has come without all that should be taken from it.
    pub(crate) lacks_deductions: bool,
}

/// What marks a row whose figure is no count of the warehouse's stock.
#[derive(Clone, Copy)]
pub(crate) enum Exclusion {
    /// Shopify leaves this column blank for a variant that it does not track.
    NoTracker(usize),
    /// This column says no.
    Unless(usize, Cause),
    /// Magento's switch says no, and so does the column that would put its default in the switch's place.
    UnlessEither(usize, usize),
    /// This column has several values for an option, as in eBay's row for a whole listing: `Size=S;M;L`.
    Variations(usize),
    /// This column has Amazon's word for who holds the stock.
    Channel(usize),
    /// The whole report is of what Amazon holds.
    AtAmazon,
}

impl Formula {
    /// The figure in one column, as it stands.
    pub(crate) fn plain(quantity: usize) -> Self {
        Self { quantity, ..Self::default() }
    }

    pub(crate) fn of(system: System, header: &Header) -> Result<Self, FileError> {
        if system == System::Shopify {
            let new = header.column(&[&["onhandnew"]])?;
            let current = header.column(&[&["onhandcurrent", "onhand"]])?;
            if let Some(quantity) = new.or(current) {
                let committed = header.column(&[COMMITTED])?;
                let unavailable = header.column(&[&["unavailable", "unavailablenoteditable"]])?;
                let less: Vec<_> = committed.into_iter().chain(unavailable).collect();
                let lacks_deductions = less.len() < 2;
                return Ok(Self { quantity, fallback: new.and(current), less, lacks_deductions, ..Self::default() });
            }
        }
        // `available` is less what is promised, which would then be taken off twice.
        if header.is_export() && !header.has(QUANTITY[0]) {
            return Err(FileError::Unreadable(format!(
                "row {} is the header of an export that has lost its `on_hand` column; export again, and edit that one",
                header.row
            )));
        }
        let status = header.first(&["status"]);
        Ok(Self {
            quantity: header.column(QUANTITY)?.ok_or_else(|| no_quantity(header))?,
            status: status.filter(|_| system == System::Magento),
            foreign_status: status.filter(|_| system == System::Plain),
            exclusion: Exclusion::of(header)?,
            ..Self::default()
        })
    }

    /// The columns that it reads besides the figure's own, each with what it is read as.
    pub(crate) fn other_columns(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let exclusion = self.exclusion.and_then(|exclusion| match exclusion {
            Exclusion::NoTracker(column) | Exclusion::Unless(column, _) | Exclusion::Channel(column) => Some(column),
            Exclusion::UnlessEither(column, _) | Exclusion::Variations(column) => Some(column),
            Exclusion::AtAmazon => None,
        });
        let conditions = self.status.into_iter().chain(exclusion).map(|column| (column, "condition"));
        self.less.iter().map(|column| (*column, "deduction")).chain(conditions)
    }
}

impl Exclusion {
    fn of(header: &Header) -> Result<Option<Self>, FileError> {
        let is_at_amazon = header.has(&["fulfillmentchannelsku", "fulfilmentchannelsku", "warehouseconditioncode"])
            || (header.has(&["fnsku"]) && header.has(&["asin"]) && !header.has(QUANTITY[0]));
        let of_rows = Self::of_rows(header)?;
        Ok(if is_at_amazon && !matches!(of_rows, Some(Self::Channel(_))) { Some(Self::AtAmazon) } else { of_rows })
    }

    /// What marks single rows. It holds whichever column the figures are read from.
    pub(crate) fn of_rows(header: &Header) -> Result<Option<Self>, FileError> {
        let channel = header.column(&[&["fulfillmentchannel", "fulfilmentchannel"]])?.map(Self::Channel);
        let switch = header.first(TRACKED).map(|column| match header.first(&["useconfigmanagestock"]) {
            Some(by_default) => Self::UnlessEither(column, by_default),
            None => Self::Unless(column, Cause::Untracked),
        });
        let variations = header.first(&["variationdetails"]).map(Self::Variations);
        Ok(channel.or(header.first(SHOPIFY_TRACKER).map(Self::NoTracker)).or(switch).or(variations))
    }

    /// Why this row is left out, if it is.
    pub(crate) fn cause(self, row: &Row) -> Option<Cause> {
        let is_amazon = |channel: &Value| {
            channel.is_any_of(&["AFN"])
                || matches!(channel, Value::Text(text) if text.to_ascii_uppercase().starts_with("AMAZON"))
        };
        let is_no = |value: &Value| value.is_any_of(NO) || *value == Value::Number(0.0);
        match self {
            Self::NoTracker(column) => row.get(column).is_none_or(is_no).then_some(Cause::Untracked),
            Self::Unless(column, cause) => row.get(column).is_some_and(is_no).then_some(cause),
            Self::UnlessEither(first, second) => {
                [first, second].iter().all(|column| row.get(*column).is_some_and(is_no)).then_some(Cause::Untracked)
            }
            Self::Variations(column) => {
                let has_several = |part: &str| !part.contains('=');
                matches!(row.get(column), Some(Value::Text(text)) if text.contains('=') && text.split(';').any(has_several))
                    .then_some(Cause::KeptByVariations)
            }
            Self::Channel(column) => row.get(column).is_some_and(is_amazon).then_some(Cause::HeldByAmazon),
            Self::AtAmazon => Some(Cause::HeldByAmazon),
        }
    }
}
