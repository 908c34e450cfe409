//! Building a country's table from rows of places.

use super::table::{Entry, Extent, Spot, Subdivision, Table};
use crate::{Country, postal::Code, text};

/// One place that a postal code serves.
#[derive(Debug, Clone, Copy)]
pub struct Row(pub(super) Entry);

impl Row {
    pub fn new(country: Country, postal_code: &str, subdivision: Option<u16>, spot: Spot) -> Result<Self, String> {
        Ok(Self(Entry { key: Code::parse(country, postal_code)?.key, spot, subdivision }))
    }

    /// Keeps only the first `len` symbols of the code.
    pub fn shorten(&mut self, len: usize) {
        self.0.key = self.0.key.prefix(len).first;
    }
}

impl Table {
    /// A country without postal codes, from its subdivisions' codes, names and parents' codes.
    pub fn new(country: Country, middle: Spot, mut listed: Vec<(String, String, Option<String>)>) -> Self {
        listed.sort();
        let position = |code: &String| listed.iter().position(|other| other.0 == *code).map(|index| index as u16);
        let subdivisions = listed.iter().map(|(code, name, parent)| Subdivision {
            code: code.clone(),
            name: name.clone(),
            folded: text::fold(name),
            parent: parent.as_ref().and_then(position),
            extent: None,
        });
        let extent = Extent { middle, reach_km: None };
        Self { country, extent, subdivisions: subdivisions.collect(), entries: Vec::new() }
    }

    /// Adds an entry for each code of `rows`, replacing any that it had.
    pub fn add(&mut self, mut rows: Vec<Row>) {
        rows.sort_by_key(|row| row.0.key);
        let merge = |rows: &[Row]| {
            let spots: Vec<_> = rows.iter().map(|row| row.0.spot).collect();
            let subdivision = self.common(rows.iter().filter_map(|row| row.0.subdivision));
            Entry { key: rows[0].0.key, spot: middle(&spots), subdivision }
        };
        let mut entries: Vec<_> = rows.chunk_by(|a, b| a.0.key == b.0.key).map(merge).collect();
        entries.append(&mut self.entries);
        entries.sort_by_key(|entry| entry.key);
        entries.dedup_by_key(|entry| entry.key);
        self.entries = entries;
    }

    /// Places the country and its subdivisions amid their postal codes.
    pub fn survey(&mut self) {
        let mut members = vec![Vec::new(); self.subdivisions.len()];
        for entry in &self.entries {
            for index in entry.subdivision.into_iter().flat_map(|index| self.lineage(index)) {
                members[usize::from(index)].push(entry.spot);
            }
        }
        for (subdivision, spots) in self.subdivisions.iter_mut().zip(&members) {
            subdivision.extent = extent(spots).or(subdivision.extent);
        }
        let spots: Vec<_> = self.entries.iter().map(|entry| entry.spot).collect();
        self.extent = extent(&spots).unwrap_or(self.extent);
    }
}

/// The spot nearest to the median of `spots`, which unlike a mean is never at sea.
fn middle(spots: &[Spot]) -> Spot {
    if let [only] = spots {
        return *only;
    }
    let median = |axis: fn(&Spot) -> i32| {
        let mut values: Vec<_> = spots.iter().map(axis).collect();
        *values.select_nth_unstable(spots.len() / 2).1
    };
    let (lat, lon) = (median(|spot| spot.0), median(|spot| spot.1));
    let nearest = spots.iter().min_by_key(|spot| (spot.0.abs_diff(lat) + spot.1.abs_diff(lon), spot.0, spot.1));
    nearest.copied().unwrap_or_default()
}

fn extent(spots: &[Spot]) -> Option<Extent> {
    /// Fewer codes than this say too little about where an area ends.
    const ENOUGH: usize = 20;
    spots.first()?;
    let middle = middle(spots);
    let from = middle.point();
    let farthest_km = spots.iter().map(|spot| from.distance_km(&spot.point())).fold(0.0, f64::max);
    // Addresses lie beyond the outermost codes' own points.
    Some(Extent { middle, reach_km: (spots.len() >= ENOUGH).then_some((farthest_km * 1.25 + 100.0) as u16) })
}

/// A code of GeoNames' without the words that follow French ones, as in `75014 SP 07`.
pub fn geonames_code(text: &str) -> &str {
    text.split_once(' ')
        .map(|(code, _)| code)
        .filter(|code| code.len() == 5 && code.parse::<u32>().is_ok())
        .unwrap_or(text)
}
