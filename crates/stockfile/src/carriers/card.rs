//! A price table: a row for each weight, and a column for each zone.

use std::collections::BTreeMap;

use stockroute_model::{Money, RateCard, WeightUnit};

use super::{
    Read,
    amounts::{Amount, Unit},
    at, body,
    card_header::{CardHeader, zones},
    note,
};
use crate::{
    Decimal, FileError, Note, Options,
    figure::Notation,
    header::{Column, Header},
    reason::quote,
    row::{Row, Rows, Value},
    search::{Fit, Purpose, Search},
};

/// Twice a card's breaks, which leaves room for notes.
const MAX_CARD_ROWS: u32 = 2_000;
/// Rows that price something other than a parcel by its weight.
const NO_WEIGHTS: [&str; 6] = ["letter", "envelope", "pak", "oversize", "additional", "minimum"];

#[derive(Debug, Clone, Copy, Default)]
pub struct CardOptions {
    /// For weights of which neither the cell nor the header says it.
    pub unit: Option<Unit>,
    /// With none, 2.
    pub minor_digits: Option<u8>,
}

struct PriceTable {
    options: CardOptions,
    decimal: Option<Decimal>,
}

/// The card so far.
struct Draft<'a> {
    titles: &'a CardHeader,
    options: CardOptions,
    notation: Notation,
    /// That of the last header.
    unit: Option<Unit>,
    /// Each with its row, in hundredths of a kilogram or of a pound, and as it was before rounding.
    breaks: Vec<(u32, f64, f64)>,
    is_metric: Option<bool>,
    currency: String,
    columns: Vec<(&'a Column, Vec<Money>)>,
    notes: Vec<Note>,
}

/// Of the `options`, `decimal`, `encoding` and `sheet` apply.
pub fn read_card(bytes: &[u8], options: &Options, own: CardOptions) -> Result<Read<RateCard>, FileError> {
    Search::new(&PriceTable { options: own, decimal: options.decimal }).read(bytes, options)?.ok_or_else(|| {
        let needs = "the file has no header of a price table: a first column of weights, titled as in `Weight (lb)`, \
                     and a column for each zone";
        FileError::Unreadable(needs.into())
    })
}

impl Purpose for PriceTable {
    type Output = Read<RateCard>;

    fn subject(&self) -> &str {
        "prices"
    }

    fn fit(&self, header: &Header) -> Fit {
        CardHeader::fit(header)
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<Self::Output, FileError> {
        let titles = &CardHeader::read(header, rows)?;
        let rows = body(rows, &titles.header, MAX_CARD_ROWS)?;
        let figures = rows.iter().filter(|row| row.values.len() > 1).flat_map(|row| &row.values);
        let decimal = self.decimal.or_else(|| figures.filter_map(|(_, value)| Amount::of(value)?.decimal()).next());
        let mut draft = Draft {
            titles,
            options: self.options,
            notation: Notation { decimal, comma_separated },
            unit: titles.unit().or(self.options.unit),
            breaks: Vec::new(),
            is_metric: None,
            currency: String::new(),
            columns: titles.prices().map(|column| (column, Vec::new())).collect(),
            notes: Vec::new(),
        };
        rows.iter().try_for_each(|row| draft.add(row).map_err(|why| at(row.number, why)))?;
        draft.finish()
    }
}

impl Draft<'_> {
    fn add(&mut self, row: &Row) -> Result<(), String> {
        if let Some(again) = CardHeader::in_row(row) {
            return self.go_on_under(&again);
        }
        let cell = row.get(self.titles.weights().index);
        let weight = cell.map(|cell| self.weight(cell));
        let prices = || self.columns.iter().filter_map(|(column, _)| row.get(column.index));
        let is_price = |value| Amount::of(value).is_some_and(|amount| amount.price(self.notation, Some(2)).is_ok());
        // Such as each zone's distances.
        let is_subtitle = self.breaks.is_empty() && cell.is_none() && !prices().any(is_price);
        let is_other_item = |word: String| NO_WEIGHTS.iter().any(|other| word.starts_with(other));
        let names_another_item = || Header::of(row).columns.iter().take(1).flat_map(Column::words).any(is_other_item);
        match weight {
            Some(Ok((weight, unit))) => self.add_break(row.number, weight, unit)?,
            _ if prices().next().is_none() || row.values.len() == 1 || is_subtitle || names_another_item() => {
                self.notes.push(note(row.number, "left out, as it is not the price of a weight"));
                return Ok(());
            }
            Some(Err(why)) => return Err(why),
            None => return Err("it has prices, and no weight".into()),
        }
        (0..self.columns.len()).try_for_each(|place| self.add_price(row, place))
    }

    /// A table may repeat its header on each page, or to go on from ounces to pounds.
    fn go_on_under(&mut self, again: &CardHeader) -> Result<(), String> {
        let zones =
            |titles: &CardHeader| Vec::from_iter(titles.prices().map(|column| (column.index, zones(&column.title))));
        if again.prices().next().is_some() && zones(again) != zones(self.titles) {
            return Err("it begins a second table, with other zones; import each as a card of its own".into());
        }
        self.unit = again.unit().or(self.unit);
        Ok(())
    }

    fn weight(&self, cell: &Value) -> Result<(f64, Option<Unit>), String> {
        let read =
            Amount::of_weight(cell).ok_or("is not a number".into()).and_then(|amount| amount.weight(self.notation));
        read.map_err(|why| format!("the weight {} {why}", quote(&cell.to_string())))
    }

    fn add_break(&mut self, row: u32, weight: f64, unit: Option<Unit>) -> Result<(), String> {
        // A table may name its unit in the first row alone.
        self.unit = unit.filter(|_| self.titles.unit().is_none()).or(self.unit);
        let unit = unit
            .or(self.unit)
            .ok_or("its weight has no unit; put kg, g, lb or oz in the header, or set the option `unit`")?;
        if *self.is_metric.get_or_insert(unit.is_metric()) != unit.is_metric() {
            return Err("the table mixes metric weights with pounds or ounces".into());
        }
        let exact = weight / unit.to_the_whole() * 100.0;
        let rounded = (exact + 1e-9).round();
        match self.breaks.last_mut() {
            Some(&mut (before, _, earlier)) if exact <= earlier => {
                return Err(format!("weights must rise, and this one is not above that of row {before}"));
            }
            // As with 15.999 oz before 1 lb: a whole pound must not get the lighter price.
            Some((before, earlier, _)) if *earlier == rounded => {
                *earlier -= 1.0;
                self.notes.push(note(*before, "its weight is rounded down, to stay below the next"));
            }
            _ => {}
        }
        self.breaks.push((row, rounded, exact));
        Ok(())
    }

    fn add_price(&mut self, row: &Row, place: usize) -> Result<(), String> {
        let (column, prices) = &mut self.columns[place];
        let title = quote(&column.title);
        let cell = row.get(column.index).ok_or_else(|| format!("the price under {title} is missing"))?;
        let complain = |why: &str| format!("{} under {title} {why}", quote(&cell.to_string()));
        let amount =
            Amount::of(cell).ok_or_else(|| complain("is not a price; every zone needs one for every weight"))?;
        let price = amount.price(self.notation, self.options.minor_digits).map_err(|why| complain(&why))?;
        let price = Money::try_from(price).map_err(|why| complain(&format!("in minor units {why}")))?;
        match amount.currency() {
            own if self.currency.is_empty() => self.currency = own,
            own if own.is_empty() || own == self.currency => {}
            _ => return Err(complain(&format!("is not in {}, as the prices before it are", quote(&self.currency)))),
        }
        if prices.last().is_some_and(|before| price < *before) {
            return Err(complain("is less than the price of the weight before it, and prices must never fall"));
        }
        prices.push(price);
        Ok(())
    }

    fn finish(self) -> Result<Read<RateCard>, FileError> {
        let is_metric =
            self.is_metric.ok_or_else(|| at(self.titles.header.row, "the header has no row of prices below it"))?;
        let mut prices = BTreeMap::new();
        for (column, own) in &self.columns {
            for zone in zones(&column.title)
                .ok_or_else(|| at(self.titles.header.row, format!("{} names no zone", quote(&column.title))))?
            {
                if prices.insert(zone.clone(), own.clone()).is_some() {
                    return Err(at(
                        self.titles.header.row,
                        format!("the zone {} has two columns", quote(zone.as_str())),
                    ));
                }
            }
        }
        let breaks = self.breaks.iter().map(|(_, hundredths, _)| hundredths / 100.0).collect();
        let unit = if is_metric { WeightUnit::Kg } else { WeightUnit::Lb };
        Ok(Read { table: RateCard::new(unit, breaks, prices), notes: self.notes })
    }
}
