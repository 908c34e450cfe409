//! Areas that are named: a country, narrowed by subdivisions and postal rules.

use super::{Membership, Missing, PostalMemo};
use crate::{
    Country, Gazetteer, Place,
    gazetteer::table::Table,
    postal::{Code, RuleSet},
};

/// ISO lists each of these as a country and as a subdivision of US, and checkouts send both.
pub(super) fn is_us_territory(code: &str) -> bool {
    matches!(code, "AS" | "GU" | "MP" | "PR" | "UM" | "VI")
}

#[derive(Debug, Clone)]
pub(super) struct District {
    pub(super) country: Country,
    /// By position in the country's table: whether that subdivision is in the area, or `None` if part of it is.
    pub(super) subdivisions: Option<Vec<Option<bool>>>,
    pub(super) postal_codes: Option<RuleSet>,
}

/// The verdict on every subdivision of the country, when the area lists `named`, which is sorted.
pub(super) fn verdicts(table: &Table, named: &[u16]) -> Vec<Option<bool>> {
    let mut verdicts = vec![Some(false); table.subdivisions.len()];
    for outer in named.iter().flat_map(|&index| table.lineage(index)) {
        verdicts[usize::from(outer)] = None;
    }
    for (index, verdict) in (0..).zip(&mut verdicts) {
        if table.lineage(index).any(|outer| named.binary_search(&outer).is_ok()) {
            *verdict = Some(true);
        }
    }
    verdicts
}

impl District {
    pub(super) fn asks_for_subdivision(&self) -> bool {
        self.subdivisions.is_some() || is_us_territory(self.country.as_str())
    }

    pub(super) fn contains(&self, place: &Place, memo: &PostalMemo, gazetteer: &Gazetteer) -> Membership {
        let mut subdivision = place.subdivision.as_deref();
        let in_country = if place.country == self.country {
            Membership::Inside
        } else {
            match (self.country.as_str(), place.country.as_str()) {
                ("US", territory) if is_us_territory(territory) => {
                    subdivision = Some(territory);
                    Membership::Inside
                }
                (territory, "US") if is_us_territory(territory) => {
                    Membership::decided(subdivision.take().map(|code| code == territory), Missing::Subdivision)
                }
                _ => Membership::Outside,
            }
        };
        let parse = || Code::parse(self.country, place.postal_code.as_deref()?).ok();
        let code = || if place.country == self.country { memo.code(place) } else { parse() };
        let in_subdivisions = || {
            let Some(verdicts) = &self.subdivisions else { return Membership::Inside };
            let table = gazetteer.table(self.country);
            let verdict = subdivision.and_then(|code| table.index_of(code)).and_then(|index| {
                // A place shows its region; its postal code may tell the province within it.
                verdicts[usize::from(index)].or_else(|| {
                    let finer = table.locate(&code()?)?.0.subdivision.filter(|&finer| table.is_within(finer, index))?;
                    verdicts[usize::from(finer)]
                })
            });
            Membership::decided(verdict, Missing::Subdivision)
        };
        let in_postal_codes = || match (&self.postal_codes, self.postal_codes.as_ref().and_then(|_| code())) {
            (None, _) => Membership::Inside,
            (Some(_), None) => Membership::Unknown(Missing::PostalCode),
            (Some(rules), Some(code)) => Membership::decided(rules.covers(code.span), Missing::FullPostalCode),
        };
        in_country.and(in_subdivisions).and(in_postal_codes)
    }
}
