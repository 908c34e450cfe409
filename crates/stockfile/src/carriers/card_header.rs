//! The header of a price table: which column has the weights, and which zones the others price.

use stockroute_model::CardZone;

use super::{amounts::Unit, at, data_columns, zone};
use crate::{
    FileError,
    header::{Column, Header},
    reason::quote,
    row::{Row, Rows},
};

/// Some carriers title the column of weights `Zones`, as that is what its row lists.
const ZONES: [&str; 2] = ["zone", "zones"];
const WEIGHT: [&str; 6] = ["weight", "weights", "wt", "gewicht", "poids", "peso"];
const LOWER: [&str; 6] = ["from", "min", "minimum", "over", "von", "ab"];
/// With `not`, a weight is `not over`.
const UPPER: [&str; 5] = ["to", "max", "maximum", "bis", "not"];
const BESIDE_WEIGHT: [&str; 7] = ["up", "in", "billable", "parcel", "package", "break", "exceed"];
/// The most zones that a title such as `Zones 2-4` stands for.
const WIDEST_RANGE: u32 = 20;

pub(super) struct CardHeader {
    pub header: Header,
    /// Two if the lower and the upper weights have a column each.
    columns_of_weights: usize,
}

impl CardHeader {
    /// Whether a row has the title of the weights, and whether it has one of a zone.
    pub(super) fn fit(header: &Header) -> (bool, bool) {
        let has_zones = data_columns(header, 1).any(|column| zone(&column.title).is_some());
        (header.columns.first().is_some_and(is_of_weights), has_zones || has_zones_below(header))
    }

    /// Takes the next row too, where `Zone` stands above a row of their names.
    pub(super) fn read(header: &Header, rows: &mut impl Rows) -> Result<Self, FileError> {
        let (mut header, mut below) = (header.clone(), Row::default());
        if has_zones_below(&header) {
            header.columns.pop();
            if !rows.advance(&mut below)? || header.columns.iter().any(|column| below.get(column.index).is_some()) {
                return Err(at(header.row, "`Zone` names no zone; title each column as in `Zone 2`"));
            }
            header.columns.extend(Header::of(&below).columns);
        }
        let card = Self::of(header);
        if says(card.weights(), &LOWER) && !says(card.weights(), &UPPER) {
            let why = "has the weights at which each price begins; give those up to which it holds";
            return Err(at(card.header.row, format!("{} {why}", quote(&card.weights().title))));
        }
        if let Some(second) = card.prices().find(|column| is_of_weights(column)) {
            let why = "is a second column of weights; keep only the upper weights, in one unit";
            return Err(at(card.header.row, format!("{} {why}", quote(&second.title))));
        }
        Ok(card)
    }

    /// None if the row is no header.
    pub(super) fn in_row(row: &Row) -> Option<Self> {
        Some(Header::of(row)).filter(|header| header.columns.first().is_some_and(is_of_weights)).map(Self::of)
    }

    /// The upper ones.
    pub(super) fn weights(&self) -> &Column {
        &self.header.columns[self.columns_of_weights - 1]
    }

    pub(super) fn prices(&self) -> impl Iterator<Item = &Column> {
        data_columns(&self.header, self.columns_of_weights)
    }

    pub(super) fn unit(&self) -> Option<Unit> {
        let titles = self.header.columns[..self.columns_of_weights].iter().rev();
        titles.flat_map(Column::words).find_map(|word| Unit::named(&word))
    }

    fn of(header: Header) -> Self {
        let is_upper = |column: &Column| says(column, &UPPER) && column.words().all(|word| is_about_weight(&word));
        Self { columns_of_weights: 1 + usize::from(header.columns.get(1).is_some_and(is_upper)), header }
    }
}

/// The zones of a column of prices. `Zones 1 & 2` are two, and `Zone 1 (EUR)` is the zone `1`.
pub(super) fn zones(title: &str) -> Option<Vec<CardZone>> {
    let number = |text: &str| zone(text.trim())?.as_str().parse::<u32>().ok();
    let range = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let (first, last) = (number(first)?, number(last)?);
        (last.checked_sub(first)? < WIDEST_RANGE).then_some(first..=last)
    };
    let without_remark = title.split_once('(').map_or(title, |(name, _)| name);
    match without_remark.split(['&', ',']).map(range).collect::<Option<Vec<_>>>() {
        Some(ranges) => ranges.into_iter().flatten().map(|number| zone(&number.to_string())).collect(),
        None => zone(title).map(|whole| vec![whole]),
    }
}

fn has_zones_below(header: &Header) -> bool {
    matches!(&header.columns[..], [_, .., last] if ZONES.contains(&last.name.as_str()))
}

fn is_of_weights(column: &Column) -> bool {
    // A lone `g` is as likely to be a zone.
    let names_a_unit = column.words().any(|word| word.len() > 1 && Unit::named(&word).is_some());
    let is_of_zones = ZONES.contains(&column.name.as_str());
    let is_known = |word: String| is_about_weight(&word) || ZONES.contains(&word.as_str());
    (says(column, &WEIGHT) || names_a_unit || is_of_zones) && column.words().all(is_known)
}

fn is_about_weight(word: &str) -> bool {
    Unit::named(word).is_some() || [&WEIGHT[..], &LOWER, &UPPER, &BESIDE_WEIGHT].iter().any(|all| all.contains(&word))
}

fn says(column: &Column, words: &[&str]) -> bool {
    column.words().any(|word| words.contains(&word.as_str()))
}
