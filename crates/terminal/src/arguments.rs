//! Arguments that several commands take.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;
use serde_json::Value;
use stockroute_model::{Invalid, LinePick, Quantity, SellerScope, Sku, WarehouseId, supply::StockState, v2::OrderLine};
use stockroute_wire::{current::SupplyLine, wording::mistake};

use crate::failure::Failure;

/// A network of a million products fits.
pub(crate) const MAX_JSON_FILE_BYTES: usize = 256 << 20;

/// Some units of an order.
#[derive(clap::Args)]
pub(crate) struct Picks {
    /// Which units [default: all that are still to send]
    #[arg(value_name = "SKU=UNITS", value_parser = sku_and::<Quantity>)]
    pub(crate) lines: Vec<(Sku, Quantity)>,
    /// Units of one of the order's lines, counted from 0, where a SKU stands on several; may be repeated
    #[arg(long, value_name = "LINE=UNITS", value_parser = line_and_units)]
    pub(crate) line: Vec<LinePick>,
}

impl Picks {
    /// None if no units are named.
    pub(crate) fn named(self) -> Option<Vec<LinePick>> {
        let by_sku = self.lines.into_iter().map(|(sku, quantity)| LinePick { sku: Some(sku), line: None, quantity });
        Some(by_sku.chain(self.line).collect::<Vec<_>>()).filter(|lines| !lines.is_empty())
    }
}

pub(crate) fn line_and_units(text: &str) -> Result<LinePick, String> {
    let (line, units) = text.split_once('=').ok_or("must be like 0=3")?;
    Ok(LinePick { sku: None, line: Some(number(line)?), quantity: number(units)? })
}

/// A line of an inbound, a transfer or a change of state.
pub(crate) fn supply_line(text: &str) -> Result<SupplyLine, String> {
    sku_and(text).map(|(sku, quantity)| SupplyLine { sku, quantity })
}

pub(crate) fn state() -> impl TypedValueParser<Value = StockState> {
    one_of(StockState::ALL.iter().map(|state| state.as_str()))
}

/// `SKU=UNITS`, or a SKU alone for one unit.
pub(crate) fn order_line(text: &str) -> Result<(Sku, Quantity), String> {
    if text.contains('=') { sku_and(text) } else { sku_and(&format!("{text}=1")) }
}

/// Lines of these sellers' stock, which are collected at a store if one is named.
pub(crate) fn order_lines(
    units: Vec<(Sku, Quantity)>,
    seller: &SellerScope,
    store: Option<&WarehouseId>,
) -> Vec<OrderLine> {
    let line = |(sku, quantity)| {
        let mut line = OrderLine::new(sku, quantity);
        (line.seller, line.pickup) = (seller.clone(), store.cloned());
        line
    };
    units.into_iter().map(line).collect()
}

/// `SKU=NUMBER`. The last `=` divides them, since a SKU may hold one.
pub(crate) fn sku_and<T: DeserializeOwned>(text: &str) -> Result<(Sku, T), String> {
    let (sku, figure) = text.rsplit_once('=').ok_or("must be a SKU, `=` and a number, such as MUG-1=3")?;
    Ok((sku.parse().map_err(|why: Invalid| why.0)?, number(figure)?))
}

/// A whole number within the range of one of the API's types.
pub(crate) fn number<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let number: i64 = text.trim().parse().map_err(|_| format!("`{text}` is not a whole number"))?;
    serde_json::from_value(number.into()).map_err(|error| error.to_string())
}

/// One of the API's enums, by these of its names.
pub(crate) fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: impl IntoIterator<Item = &'static str>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value::<T>(Value::String(name)))
}

/// A file's bytes, or those of standard input for `-`.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ if path.metadata()?.len() > limit as u64 => return Err(too_large()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::with_capacity(path.metadata().map_or(0, |file| file.len() as usize).min(limit) + 1);
        if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|error| Failure::invalid(error).about(path.display()))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    parse_json(&read(path, MAX_JSON_FILE_BYTES)?).map_err(|why| Failure::invalid(why).about(path.display()))
}

pub(crate) fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("it is not UTF-8 text".into());
    }
    let mut json = serde_json::Deserializer::from_str(&text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| match error.inner() {
        wrong if wrong.is_data() => {
            format!("{} at line {} column {}", mistake(error.path(), wrong), wrong.line(), wrong.column())
        }
        _ => error.to_string(),
    })?;
    json.end().map(|()| value).map_err(|error| error.to_string())
}
