//! A zone chart: a row for each range of postal prefixes, and a column for each service.

use stockroute_geography::{Country, PrefixRanges, RangeError};
use stockroute_model::{CardZone, ChartRow, Label, ZoneChart};

use super::{
    Read, at, body, data_columns, is_titled, note,
    prefixes::{Range, restore_zeros},
    zone,
};
use crate::{
    FileError, Options,
    header::{Column, Header},
    reason::quote,
    row::{Row, Rows, Value},
    search::{Fit, Purpose, Search},
};

const MAX_CHART_ROWS: u32 = 50_000;
/// With more than a chart may have, so that the count is refused and not the work.
const MAX_CHART_COLUMNS: usize = 64;
const PREFIX: [&str; 12] = [
    "zip",
    "zips",
    "zipcode",
    "zip3",
    "postal",
    "postcode",
    "postcodes",
    "plz",
    "prefix",
    "prefixes",
    "dest",
    "destination",
];
const BESIDE_PREFIX: [&str; 12] =
    ["code", "codes", "range", "3", "5", "digit", "digits", "from", "start", "first", "post", "von"];
const UPPER_END: [&str; 4] = ["to", "end", "last", "bis"];
const NO_SERVICE: [&str; 11] = ["-", "–", "—", "--", "---", "'-", "na", "n/a", "n.a.", "none", "no service"];

#[derive(Debug, Clone, Copy)]
pub struct ChartOptions {
    pub country: Country,
    /// How long the prefixes are, where the file cannot tell.
    pub prefix_digits: Option<u8>,
}

/// Of the `options`, `encoding` and `sheet` apply.
pub fn read_chart(bytes: &[u8], options: &Options, own: ChartOptions) -> Result<Read<ZoneChart>, FileError> {
    Search::new(&own).read(bytes, options)?.ok_or_else(|| {
        let needs = "the file has no header of a zone chart: a first column of postal prefixes, titled as in `Dest. ZIP` \
                     or `Postal code`, and a column for each service";
        FileError::Unreadable(needs.into())
    })
}

impl Purpose for ChartOptions {
    type Output = Read<ZoneChart>;

    fn subject(&self) -> &str {
        "zones"
    }

    fn fit(&self, header: &Header) -> Fit {
        let mut services = data_columns(header, columns_of_prefixes(header));
        (
            header.columns.first().is_some_and(is_of_prefixes),
            services.any(|column| column.title.contains(char::is_alphabetic)),
        )
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, _: bool) -> Result<Self::Output, FileError> {
        let columns: Vec<_> = data_columns(header, columns_of_prefixes(header)).collect();
        let services = services(&columns).map_err(|why| at(header.row, why))?;
        let (mut ranges, mut zones, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for row in body(rows, header, MAX_CHART_ROWS)? {
            let is_header_again = header
                .columns
                .iter()
                .all(|column| row.get(column.index).is_some_and(|cell| cell.is_any_of(&[&column.title])));
            match range(&row, header) {
                _ if is_header_again => {}
                Ok(range) if row.values.len() > 1 || range.ends[0].contains(|c: char| c.is_ascii_digit()) => {
                    zones.push(zones_in(&row, &columns).map_err(|why| at(row.number, why))?);
                    ranges.push(range);
                }
                Err(why) if row.values.len() > 1 => return Err(at(row.number, why)),
                _ => notes.push(note(row.number, "left out, as it is not a range with zones")),
            }
        }
        if ranges.is_empty() {
            return Err(at(header.row, "the header has no row of zones below it"));
        }
        notes.extend(restore_zeros(&mut ranges, self.country, self.prefix_digits.map(usize::from))?);
        notes.sort_by_key(|note| note.row);
        check(&ranges, self.country)?;
        let rows =
            ranges.iter().zip(zones).map(|(Range { ends: [from, to], .. }, zones)| ChartRow::new(from, to, zones));
        Ok(Read { table: ZoneChart::new(self.country, services, rows.collect()), notes })
    }
}

fn is_of_prefixes(column: &Column) -> bool {
    is_titled(column, &PREFIX, &BESIDE_PREFIX) || ["from", "postcode"].contains(&column.name.as_str())
}

/// Two if a range's ends have a column each.
fn columns_of_prefixes(header: &Header) -> usize {
    let beside = [&PREFIX[..], &BESIDE_PREFIX].concat();
    1 + usize::from(header.columns.get(1).is_some_and(|column| is_titled(column, &UPPER_END, &beside)))
}

fn services(columns: &[&Column]) -> Result<Vec<Label>, String> {
    if columns.len() > MAX_CHART_COLUMNS {
        return Err(format!("it has more than the limit of {MAX_CHART_COLUMNS} columns"));
    }
    let service = |column: &&Column| {
        let title = quote(&column.title);
        if is_of_prefixes(column) {
            return Err(format!(
                "{title} is a second column of prefixes; put the blocks of the chart below one another"
            ));
        }
        let one_line = column.title.split_whitespace().collect::<Vec<_>>().join(" ");
        one_line.parse().map_err(|why| format!("{title} is no name for a service: {why}"))
    };
    columns.iter().map(service).collect()
}

fn range(row: &Row, header: &Header) -> Result<Range, String> {
    let cell = row.get(header.columns[0].index).ok_or("it has zones, and no prefix")?;
    let upper =
        header.columns.get(1).filter(|_| columns_of_prefixes(header) == 2).and_then(|column| row.get(column.index));
    Range::of(row.number, cell, upper).ok_or_else(|| match cell {
        Value::Date(_) => {
            "a spreadsheet has made a date of its range; format the column as text, and enter it again".into()
        }
        _ => format!("{} is not a prefix, or a range such as 004-005", quote(&cell.to_string())),
    })
}

fn zones_in(row: &Row, columns: &[&Column]) -> Result<Vec<Option<CardZone>>, String> {
    let read = |column: &&Column| {
        let title = quote(&column.title);
        let cell =
            row.get(column.index).ok_or_else(|| format!("the zone under {title} is missing; write - for none"))?;
        let text = cell.to_string();
        if cell.is_any_of(&NO_SERVICE) {
            return Ok(None);
        }
        let found = zone(&text).filter(|_| !matches!(cell, Value::Date(_)) && !text.starts_with(['[', '#']));
        found
            .map(Some)
            .ok_or_else(|| format!("{} under {title} is not a zone; write the zone, or - for none", quote(&text)))
    };
    columns.iter().map(read).collect()
}

/// The service would refuse these too, but could not name the file's rows.
fn check(ranges: &[Range], country: Country) -> Result<(), FileError> {
    let ends = ranges.iter().map(|Range { ends: [from, to], .. }| (from.as_str(), to.as_str()));
    match PrefixRanges::compile(country, ends) {
        Ok(_) => Ok(()),
        Err(RangeError::Unreadable { range, reason }) => Err(at(ranges[range].row, reason)),
        Err(RangeError::Overlap { range, earlier }) => Err(at(
            ranges[range].row,
            format!(
                "its range overlaps that of row {}; look for a prefix that has lost its leading zeros",
                ranges[earlier].row
            ),
        )),
    }
}
