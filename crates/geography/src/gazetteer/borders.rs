//! Postal codes that lie across a border, or on the wrong side of one.

use super::table::{Entry, Table};
use crate::postal::Code;

/// Added to the distance within which a subdivision may hold a part of a code, in degrees: about 25 km.
const MARGIN: f64 = 0.225;

impl Table {
    /// The subdivision that a code is in, if an address that gives another cannot be right.
    pub(crate) fn contradiction(&self, code: &Code, given: u16) -> Option<u16> {
        let found = self.locate(code)?.0.subdivision?;
        (!self.is_within(found, given) && !self.is_within(given, found)).then_some(found)
    }

    /// The smallest subdivisions that may each hold a part of a code. Empty if the table does not list the code.
    ///
    /// The table has only the one that holds all of a code. So these are judged by the codes around it.
    pub(crate) fn across_borders(&self, code: &Code, given: Option<u16>) -> Vec<u16> {
        let is_listed = |entry: &Entry| self.entries.binary_search_by_key(&entry.key, |listed| listed.key).is_ok();
        let Some(entry) = self.locate(code).map(|(entry, _)| entry).filter(is_listed) else { return Vec::new() };
        let finer = entry.subdivision.filter(|&found| given.is_none_or(|given| self.is_within(found, given)));
        let (mut open, mut smallest) = (vec![finer.or(given)], Vec::new());
        let distances = self.distances_from(&entry);
        while let Some(outer) = open.pop() {
            let parts: Vec<_> = (0..).zip(&self.subdivisions).filter(|(_, part)| part.parent == outer).collect();
            let mut known: Vec<_> = parts.iter().filter_map(|(index, _)| distances[usize::from(*index)]).collect();
            known.sort_by(f64::total_cmp);
            // The code is in two of them at least. Where codes are sparse, a third may reach it from as far again.
            let reach = known.get(1).map_or(f64::INFINITY, |second| 2.0 * second + MARGIN);
            let is_near = |index: &u16| distances[usize::from(*index)].is_none_or(|distance| distance <= reach);
            open.extend(parts.iter().map(|(index, _)| *index).filter(is_near).map(Some));
            smallest.extend(outer.filter(|_| parts.is_empty()));
        }
        smallest
    }

    /// For each subdivision that has codes, the degrees to the nearest of them.
    fn distances_from(&self, entry: &Entry) -> Vec<Option<f64>> {
        let (lat, lon) = entry.spot.degrees();
        let (narrowing, mut squares) = (lat.to_radians().cos(), vec![f64::INFINITY; self.subdivisions.len()]);
        for other in &self.entries {
            let (other_lat, other_lon) = other.spot.degrees();
            let square = (other_lat - lat).powi(2) + ((other_lon - lon) * narrowing).powi(2);
            for index in other.subdivision.into_iter().flat_map(|index| self.lineage(index)).map(usize::from) {
                squares[index] = squares[index].min(square);
            }
        }
        squares.into_iter().map(|square| square.is_finite().then(|| square.sqrt())).collect()
    }
}
