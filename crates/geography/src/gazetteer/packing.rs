//! The built-in table's bytes: a section a country, so that each is unpacked only when it is needed.

use serde::{Deserialize, Serialize};

use super::table::{Entry, Extent, Spot, Subdivision, Table};
use crate::{
    Country,
    postal::{Key, WIDTHS},
};

/// Postal codes' points are kept to a thousandth of a degree, about 110 m.
const GRAIN: i32 = 1000;

/// Neighbouring codes differ little, so their differences make short variable-length integers.
#[derive(Serialize, Deserialize)]
struct Section {
    extent: Extent,
    subdivisions: Vec<Subdivision>,
    /// What every key is a multiple of.
    key_unit: u64,
    /// Key, latitude and longitude, less those of the entry before.
    steps: Vec<(u64, i32, i32)>,
    /// How many consecutive entries have each subdivision.
    runs: Vec<(usize, Option<u16>)>,
}

/// Packs the table of each of [`Country::all`], in that order.
pub fn pack(tables: &[Table]) -> postcard::Result<Vec<u8>> {
    let sections: Result<Vec<_>, _> = tables.iter().map(|table| postcard::to_stdvec(&section(table))).collect();
    postcard::to_stdvec(&sections?)
}

fn section(table: &Table) -> Section {
    let key_unit = WIDTHS[table.entries.iter().map(|entry| entry.key.len()).max().unwrap_or(0)];
    let coarse = |micro: i32| (micro + GRAIN / 2).div_euclid(GRAIN);
    let mut last = (0, 0, 0);
    let steps = table.entries.iter().map(|entry| {
        let next = (entry.key.0 / key_unit, coarse(entry.spot.0), coarse(entry.spot.1));
        let last = std::mem::replace(&mut last, next);
        (next.0 - last.0, next.1 - last.1, next.2 - last.2)
    });
    let runs = table.entries.chunk_by(|a, b| a.subdivision == b.subdivision).map(|run| (run.len(), run[0].subdivision));
    let subdivisions = table.subdivisions.clone();
    Section { extent: table.extent, subdivisions, key_unit, steps: steps.collect(), runs: runs.collect() }
}

pub(super) fn unpack(bytes: &[u8], country: Country) -> postcard::Result<Table> {
    let sections: Vec<&[u8]> = postcard::from_bytes(bytes)?;
    let section = sections.get(country.index()).ok_or(postcard::Error::DeserializeUnexpectedEnd)?;
    let Section { extent, subdivisions, key_unit, steps, runs } = postcard::from_bytes(section)?;
    let members = runs.into_iter().flat_map(|(count, subdivision)| std::iter::repeat_n(subdivision, count));
    let mut at = (0, 0, 0);
    let entries = steps.into_iter().zip(members).map(|(step, subdivision)| {
        at = (at.0 + step.0, at.1 + step.1, at.2 + step.2);
        Entry { key: Key(at.0 * key_unit), spot: Spot(at.1 * GRAIN, at.2 * GRAIN), subdivision }
    });
    Ok(Table { country, extent, subdivisions, entries: entries.collect() })
}
