//! Builds `data/gazetteer.bin`, and lists the areas that it could not match to ISO 3166-2.

mod gettext;
mod names;

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use anyhow::{Context, Result, bail};
use names::Names;
use serde::Deserialize;
use stockroute_geography::{
    Country,
    generator::{Row, Spot, Table, geonames_code, pack},
};

/// Portugal's codes are streets, and would swell the table; only their first digits are kept.
const SHORTENED: [(&str, usize); 1] = [("PT", 4)];
/// GeoNames has Rondônia only under its former codes, which would leave today's to Goiás.
const MORE_PLACES: &str = "\nBR\t76800-000\tPorto Velho\tRondonia\t\t\t\t\t\t-8.76\t-63.9";
/// Territories whose codes also work under the country that runs their post: territory, country, subdivision.
const ALSO_UNDER: &str = "AS US AS, FM US FM, GU US GU, MH US MH, MP US MP, PR US PR, PW US PW, VI US VI, \
    GF FR 973, GP FR 971, MQ FR 972, RE FR 974, YT FR 976, NC FR NC, PF FR PF, PM FR PM, WF FR WF, \
    AX FI 01, SJ NO 21";
/// What the US Postal Service treats as states, beyond ISO's list.
const POSTAL_STATES: [(&str, &str); 6] = [
    ("AA", "Armed Forces Americas"),
    ("AE", "Armed Forces Europe"),
    ("AP", "Armed Forces Pacific"),
    ("FM", "Micronesia"),
    ("MH", "Marshall Islands"),
    ("PW", "Palau"),
];
/// The countries that `zone.tab` lacks, in its notation.
const MORE_POINTS: &str = "BV\t-5425+00321\nHM\t-5306+07331\nXK\t+4240+02110";

#[derive(Deserialize)]
struct IsoSubdivision {
    code: String,
    name: String,
    parent: Option<String>,
}

/// A line of GeoNames' dump.
#[derive(Clone, Copy)]
struct Place<'a> {
    postal_code: &'a str,
    /// The name and code of the first-level area, then of the second.
    areas: [&'a str; 4],
    spot: Spot,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [dump, share, output] = &arguments[..] else {
        bail!("usage: generate allCountries.txt /usr/share gazetteer.bin (the second holds iso-codes and tzdata)");
    };
    let read = |path: &Path| fs::read_to_string(path).with_context(|| format!("reading {}", path.display()));
    let (dump, share) = (read(dump.as_ref())? + MORE_PLACES, Path::new(share));
    let places = places(&dump);
    let iso: HashMap<String, Vec<IsoSubdivision>> =
        serde_json::from_str(&read(&share.join("iso-codes/json/iso_3166-2.json"))?)?;
    let iso = iso.get("3166-2").context("iso_3166-2.json lists no subdivisions")?;
    let translations = names::translations(&share.join("locale"))?;
    let cities = read(&share.join("zoneinfo/zone.tab"))? + MORE_POINTS;

    let mut tables = Vec::new();
    for country in Country::all() {
        let listed = subdivisions(country, iso);
        let city = first_city(country, &cities).with_context(|| format!("{country} has no point"))?;
        let mut table = Table::new(country, city, listed.clone());
        let official = listed.into_iter().filter_map(|(code, name, _)| Some((table.index_of(&code)?, name)));
        let names = Names::new(country, official.collect(), &translations);
        table.add(rows(country, &table, &names, &places));
        table.survey();
        tables.push(table);
    }
    Ok(fs::write(output, pack(&tables)?)?)
}

fn places(dump: &str) -> HashMap<&str, Vec<Place<'_>>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for line in dump.lines() {
        if let [country, code, _, a, b, c, d, _, _, lat, lon, ..] = line.split('\t').collect::<Vec<_>>()[..]
            && let (Ok(lat), Ok(lon)) = (lat.parse(), lon.parse())
            && (lat, lon) != (0.0, 0.0)
        {
            let place = Place { postal_code: geonames_code(code), areas: [a, b, c, d], spot: Spot::new(lat, lon) };
            places.entry(country).or_default().push(place);
        }
    }
    places
}

fn subdivisions(country: Country, iso: &[IsoSubdivision]) -> Vec<(String, String, Option<String>)> {
    let prefix = format!("{country}-");
    let bare = |code: &String| code.strip_prefix(&prefix).unwrap_or(code).to_owned();
    let own = iso.iter().filter(|listed| listed.code.starts_with(&prefix));
    let postal = POSTAL_STATES.iter().filter(|_| country.as_str() == "US");
    own.map(|listed| (bare(&listed.code), listed.name.clone(), listed.parent.as_ref().map(bare)))
        .chain(postal.map(|&(code, name)| (code.into(), name.into(), None)))
        .collect()
}

/// The city of the country's first time zone, whose position is written `±DDMM[SS]±DDDMM[SS]`.
fn first_city(country: Country, zone_tab: &str) -> Option<Spot> {
    let position = zone_tab.lines().find_map(|line| line.strip_prefix(country.as_str())?.split('\t').nth(1))?;
    let (lat, lon) = position.split_at(position.rfind(['+', '-'])?);
    let degrees = |text: &str, end: usize| {
        let (whole, minutes): (f64, f64) = (text.get(..end)?.parse().ok()?, text.get(end..end + 2)?.parse().ok()?);
        Some(whole + (minutes / 60.0).copysign(whole))
    };
    Some(Spot::new(degrees(lat, 3)?, degrees(lon, 4)?))
}

fn rows(country: Country, table: &Table, names: &Names, places: &HashMap<&str, Vec<Place<'_>>>) -> Vec<Row> {
    let of = |code: &str| places.get(code).into_iter().flatten();
    let (mut matched, mut unmatched) = (HashMap::new(), BTreeMap::<_, usize>::new());
    let mut located = Vec::new();
    for place in of(country.as_str()) {
        let [name, code, inner_name, inner_code] = place.areas;
        let subdivision = by_prefix(country, table, place.postal_code).or_else(|| {
            *matched.entry(place.areas).or_insert_with(|| {
                let outer = names.find(table, None, name, code)?;
                names.find(table, Some(outer), inner_name, inner_code).or(Some(outer))
            })
        });
        if subdivision.is_none() && !name.is_empty() {
            *unmatched.entry(name).or_default() += 1;
        }
        located.push((place, subdivision));
    }
    for territory in ALSO_UNDER.split(", ").filter(|territory| &territory[3..5] == country.as_str()) {
        located.extend(of(&territory[..2]).map(|place| (place, table.index_of(&territory[6..]))));
    }
    if !unmatched.is_empty() && !names.is_empty() {
        println!("{country}: left unknown: {unmatched:?}");
    }
    let shortened = SHORTENED.iter().find(|(code, _)| *code == country.as_str());
    let row = |(place, subdivision): (&Place<'_>, _)| {
        let row = Row::new(country, place.postal_code, subdivision, place.spot);
        let mut row = row.inspect_err(|reason| println!("{country}: skipped: {reason}")).ok()?;
        if let Some(&(_, len)) = shortened {
            row.shorten(len);
        }
        Some(row)
    };
    located.into_iter().filter_map(row).collect()
}

/// The subdivisions that GeoNames leaves out or counts with a neighbour, by the first three digits of their codes.
fn by_prefix(country: Country, table: &Table, postal_code: &str) -> Option<u16> {
    table.index_of(match (country.as_str(), postal_code.get(..3)?.parse().ok()?) {
        ("US", 90..=99) => "AE",
        ("US", 340) => "AA",
        ("US", 962..=966) => "AP",
        ("IN", 194) => "LA",
        ("RU", 166) => "NEN",
        ("RU", 628) => "KHM",
        ("RU", 629) => "YAN",
        ("RU", 679) => "YEV",
        ("RU", 689) => "CHU",
        _ => return None,
    })
}
