//! An operator's own gazetteer file: GeoNames' postal format, or a table with a header.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use csv::StringRecord;

use super::{
    Gazetteer,
    survey::{Row, geonames_code},
    table::{Extent, Spot},
};
use crate::{Country, UnknownCountry, distance::check_degrees, postal::Code, text};

/// Twice GeoNames' dump of all countries.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// How far down a header is looked for, past titles and notes.
const HEADER_LINES: usize = 20;

/// Why a gazetteer file is refused. Nothing of a refused file is used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(
        "the file needs a header with one each of country, postal_code, lat and lon, or GeoNames' tab-separated columns"
    )]
    NoHeader,
    #[error("the file has no places")]
    Empty,
    #[error("line {line}: {reason}")]
    Line { line: usize, reason: String },
}

/// Which column is which.
struct Layout {
    delimiter: u8,
    /// The lines before the first row; none in GeoNames' format.
    skip: usize,
    columns: usize,
    country: usize,
    postal_code: usize,
    subdivision: Option<usize>,
    lat: usize,
    lon: usize,
}

/// What a file says about one country.
#[derive(Default)]
struct Additions {
    rows: Vec<Row>,
    /// The points of subdivisions, and of the country itself.
    areas: Vec<(Option<u16>, Spot)>,
    /// Looking a name up is slow, and a file repeats few.
    names: HashMap<String, Option<u16>>,
}

impl Gazetteer {
    /// This gazetteer with the file's places added, which replace those of the same postal code.
    pub fn with_file(&self, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let layout = Layout::find(&text).ok_or(FileError::NoHeader)?;
        let start: usize = text.split_inclusive('\n').take(layout.skip).map(str::len).sum();
        let mut additions = BTreeMap::new();
        for record in records(&text[start..], layout.delimiter, layout.skip > 0) {
            if record.iter().any(|cell| !cell.is_empty()) {
                self.read_row(&layout, &record, &mut additions).map_err(|reason| {
                    let at = start + record.position().map_or(0, |position| position.byte() as usize);
                    let blank = text.bytes().skip(at).take_while(|&byte| byte == b'\n').count();
                    let line = text.bytes().take(at + blank).filter(|&byte| byte == b'\n').count() + 1;
                    FileError::Line { line, reason }
                })?;
            }
        }
        if additions.is_empty() {
            return Err(FileError::Empty);
        }
        let mut own = self.own.to_vec();
        own.resize(Country::COUNT, None);
        for (country, Additions { rows, areas, .. }) in additions {
            let mut table = self.table(country).clone();
            // A few codes of an operator's say nothing about where a whole country is.
            let surveyed = !table.entries.is_empty() || rows.len() >= 100;
            table.add(rows);
            if surveyed {
                table.survey();
            }
            for (subdivision, middle) in areas {
                let extent = Extent { middle, reach_km: None };
                match subdivision {
                    Some(index) => table.subdivisions[usize::from(index)].extent = Some(extent),
                    None => table.extent = extent,
                }
            }
            own[country.index()] = Some(table);
        }
        Ok(Self { own: Arc::new(own) })
    }

    fn read_row(
        &self,
        layout: &Layout,
        record: &StringRecord,
        into: &mut BTreeMap<Country, Additions>,
    ) -> Result<(), String> {
        if record.iter().skip(layout.columns).any(|cell| !cell.is_empty()) {
            return Err(format!("has more than {} cells; quote those that hold the separator", layout.columns));
        }
        let cell = |column| record.get(column).unwrap_or_default();
        let country: Country = cell(layout.country).parse().map_err(|error: UnknownCountry| error.to_string())?;
        let (lat, lon) = (degrees("lat", cell(layout.lat))?, degrees("lon", cell(layout.lon))?);
        check_degrees(lat, lon).map_err(|(field, reason)| format!("{field} {reason}"))?;
        let (table, additions, spot) = (self.table(country), into.entry(country).or_default(), Spot::new(lat, lon));

        let geonames = layout.skip == 0;
        let subdivision = match layout.subdivision.map(cell).filter(|name| !name.is_empty()) {
            None => None,
            Some(name) if additions.names.contains_key(name) => additions.names[name],
            Some(name) => {
                let index = if geonames { table.named(name) } else { Some(table.read_subdivision(name)?) };
                *additions.names.entry(name.into()).or_insert(index)
            }
        };
        let postal_code = match cell(layout.postal_code) {
            "" if !geonames => {
                // Where codes already place the area, a blank is a slip that would move all of it.
                let placed = subdivision.is_none_or(|index| table.subdivision(index).extent.is_some());
                if placed && !table.entries.is_empty() {
                    return Err("postal_code is empty".into());
                }
                additions.areas.push((subdivision, spot));
                return Ok(());
            }
            text if geonames => geonames_code(text),
            text => text,
        };
        // What was known of the code's subdivision stands, unless the file says otherwise.
        let known = table.locate(&Code::parse(country, postal_code)?).and_then(|(entry, _)| entry.subdivision);
        let agreed = known.filter(|&known| subdivision.is_none_or(|given| table.is_within(known, given)));
        additions.rows.push(Row::new(country, postal_code, agreed.or(subdivision), spot)?);
        Ok(())
    }
}

impl Layout {
    fn find(text: &str) -> Option<Self> {
        let mut lines = text.lines().take(HEADER_LINES).enumerate();
        let headed = lines.find_map(|(above, line)| b",;\t|".iter().find_map(|&by| Self::headed(line, by, above + 1)));
        headed.or_else(|| {
            let columns = text.lines().find(|line| !line.trim().is_empty())?.split('\t').count();
            let subdivision = Some(3);
            (columns >= 11).then_some(Self {
                delimiter: b'\t',
                skip: 0,
                columns: 12,
                country: 0,
                postal_code: 1,
                subdivision,
                lat: 9,
                lon: 10,
            })
        })
    }

    fn headed(line: &str, delimiter: u8, skip: usize) -> Option<Self> {
        let header: Vec<_> =
            records(line, delimiter, true).next()?.iter().map(|name| text::fold(name).replace(' ', "")).collect();
        let column = |names: &[&str]| names.iter().find_map(|name| header.iter().position(|cell| cell == name));
        let only = |names: &[&str]| column(names).filter(|&at| !header[at + 1..].contains(&header[at]));
        Some(Self {
            delimiter,
            skip,
            columns: header.len(),
            country: only(&["countrycode", "country"])?,
            postal_code: only(&["postalcode", "postcode", "zipcode", "zip"])?,
            subdivision: column(&["subdivision", "state", "province"]),
            lat: only(&["lat", "latitude"])?,
            lon: only(&["lon", "lng", "long", "longitude"])?,
        })
    }
}

/// Reading text from memory into records of any length cannot fail.
fn records(text: &str, delimiter: u8, quoting: bool) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).quoting(quoting).has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// No coordinate reaches a thousand, so a comma can only be a decimal one.
fn degrees(field: &str, cell: &str) -> Result<f64, String> {
    let number = cell.replace(',', ".").replace('−', "-").parse();
    number.map_err(|_| format!("{field} {:?} is not in decimal degrees, such as -122.41", text::excerpt(cell)))
}
