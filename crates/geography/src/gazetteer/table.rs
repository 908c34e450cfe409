//! One country's points: its own, its subdivisions' and its postal codes'.

use serde::{Deserialize, Serialize};

use super::names;
use crate::{
    Country, Point, Precision,
    postal::{self, Code, Key, Span},
    text,
};

/// Longer than any subdivision's name.
pub(super) const MAX_NAME_CHARS: usize = 100;

/// A position in millionths of a degree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot(pub(super) i32, pub(super) i32);

/// A point that stands for a whole country or subdivision.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub(crate) middle: Spot,
    /// No address of the area is farther from `middle`, where that is known.
    pub(crate) reach_km: Option<u16>,
}

/// An ISO 3166-2 subdivision.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Subdivision {
    /// Without the country, as `CA`.
    pub code: String,
    pub name: String,
    /// The name as it is compared.
    pub(crate) folded: String,
    pub(crate) parent: Option<u16>,
    pub(crate) extent: Option<Extent>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) key: Key,
    pub(crate) spot: Spot,
    /// The smallest subdivision that holds the whole code.
    pub(crate) subdivision: Option<u16>,
}

/// Subdivisions are sorted by code and referred to by position; entries are sorted by key.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) country: Country,
    pub(crate) extent: Extent,
    pub(crate) subdivisions: Vec<Subdivision>,
    pub(crate) entries: Vec<Entry>,
}

impl Spot {
    pub fn new(lat: f64, lon: f64) -> Self {
        Self((lat * 1e6).round() as i32, (lon * 1e6).round() as i32)
    }

    pub(crate) fn degrees(self) -> (f64, f64) {
        (f64::from(self.0) / 1e6, f64::from(self.1) / 1e6)
    }

    pub(crate) fn point(self) -> Point {
        let (lat, lon) = self.degrees();
        Point::new(lat, lon)
    }
}

impl Subdivision {
    /// The name without the other that ISO may add, as in `Wales [Cymru GB-CYM]`.
    pub fn short_name(&self) -> &str {
        self.name.split_once(" [").map_or(&self.name, |(name, _)| name)
    }

    /// Whether a folded name is this one's, or either part of it.
    fn is_called(&self, folded: &str) -> bool {
        let is_code = |word: &&str| word.as_bytes().get(2) == Some(&b'-');
        let is_a_part = |(name, other): (&str, &str)| {
            let other: Vec<_> = other.split(' ').filter(|word| !is_code(word)).collect();
            !folded.is_empty() && [name, &other.join(" ")].into_iter().any(|part| text::fold(part) == folded)
        };
        self.folded == folded || self.name.split_once(" [").is_some_and(is_a_part)
    }
}

impl Table {
    pub(crate) fn subdivision(&self, index: u16) -> &Subdivision {
        &self.subdivisions[usize::from(index)]
    }

    pub fn index_of(&self, code: &str) -> Option<u16> {
        self.subdivisions.binary_search_by(|known| known.code.as_str().cmp(code)).ok().map(|index| index as u16)
    }

    /// A subdivision and those that contain it, smallest first.
    pub fn lineage(&self, index: u16) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(index), |&child| self.subdivision(child).parent)
    }

    pub(crate) fn is_within(&self, index: u16, outer: u16) -> bool {
        self.lineage(index).any(|ancestor| ancestor == outer)
    }

    /// Reads `CA`, `us-ca`, `California`, `JP13`, or another of its [names](super::names).
    pub(crate) fn find_subdivision(&self, typed: &str) -> Option<u16> {
        let code: String = typed.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect();
        let after_country = code.strip_prefix(self.country.as_str());
        let own_code = after_country.and_then(|rest| rest.strip_prefix('-'));
        self.index_of(own_code.unwrap_or(&code))
            .or_else(|| self.named(own_code.unwrap_or(typed)))
            .or_else(|| self.index_of(after_country.filter(|rest| rest.contains(|c: char| c.is_ascii_digit()))?))
    }

    /// As [`Self::find_subdivision`], with the reason if there is none.
    pub(crate) fn read_subdivision(&self, typed: &str) -> Result<u16, String> {
        text::check(typed, MAX_NAME_CHARS)?;
        let country = self.country;
        self.find_subdivision(typed).ok_or_else(|| match self.subdivisions.first() {
            Some(Subdivision { code, name, .. }) => {
                format!("{typed:?} is not an ISO 3166-2 subdivision of {country}, such as {code} for {name}")
            }
            None => format!("{typed:?} is not a subdivision of {country}, which has none in ISO 3166-2"),
        })
    }

    /// The only subdivision of this name.
    pub(crate) fn named(&self, name: &str) -> Option<u16> {
        let (typed, name) = (name, text::fold(name));
        let only = |fits: &dyn Fn(&Subdivision) -> bool| {
            let mut found = (0..).zip(&self.subdivisions).filter(|(_, known)| fits(known));
            found.next().filter(|_| found.next().is_none()).map(|(index, _)| index)
        };
        only(&|known| known.folded == name)
            .or_else(|| only(&|known| known.is_called(&name)))
            .or_else(|| self.index_of(names::code_of(self.country, typed)?))
    }

    /// The smallest subdivision that holds all of `members`.
    pub(crate) fn common(&self, mut members: impl Iterator<Item = u16>) -> Option<u16> {
        let first = members.next()?;
        members.try_fold(first, |so_far, next| self.lineage(so_far).find(|&outer| self.is_within(next, outer)))
    }

    pub(crate) fn within(&self, span: Span) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < span.first)..];
        &rest[..rest.partition_point(|entry| entry.key <= span.last)]
    }

    /// The code's own entry, else one that stands for the longest prefix that is known.
    pub(crate) fn locate(&self, code: &Code) -> Option<(Entry, Precision)> {
        let (key, len) = (code.key, code.key.len());
        let before = match self.entries.binary_search_by_key(&key, |entry| entry.key) {
            Ok(index) => return Some((self.entries[index], Precision::PostalCode)),
            Err(index) => index.checked_sub(1).map(|index| self.entries[index]),
        };
        // Brazil's entries are the first codes of towns, whose ranges run up to the next entry.
        if let Some(town) = before.filter(|town| self.country.as_str() == "BR" && town.key >= key.prefix(1).first) {
            return Some((town, Precision::PostalPrefix));
        }
        (postal::shortest_prefix(self.country)..=len).rev().find_map(|shared| {
            let span = key.prefix(shared);
            let kin = self.within(span);
            if kin.first()?.key == span.first {
                // ZIP+4 only refines a ZIP code, whereas a British district is less than a postcode.
                let is_zip = shared == 5 && len == 9;
                return Some((kin[0], if is_zip { Precision::PostalCode } else { Precision::PostalPrefix }));
            }
            let subdivision = self.common(kin.iter().filter_map(|entry| entry.subdivision));
            Some((Entry { key, spot: kin[kin.len() / 2].spot, subdivision }, Precision::PostalPrefix))
        })
    }

    /// The extent of a subdivision, else of the nearest around it that has one, else of the country.
    pub(crate) fn extent_of(&self, subdivision: Option<u16>) -> (Extent, Precision) {
        let known = subdivision.and_then(|index| self.lineage(index).find_map(|index| self.subdivision(index).extent));
        known.map_or((self.extent, Precision::Country), |extent| (extent, Precision::Subdivision))
    }
}
