//! From GeoNames' administrative areas to ISO 3166-2, whose codes often differ.

use std::{collections::HashMap, fs, path::Path};

use anyhow::{Context, Result};
use stockroute_geography::{
    Country,
    generator::{Table, fold},
};

use crate::gettext::catalogue;

/// Country, GeoNames' name and ISO's code, for names that match nothing or the wrong thing; `-` keeps one unknown.
const ALIASES: &str = include_str!("aliases.tsv");
/// The countries for which GeoNames uses ISO's own codes, at the first level and at the second.
const ISO_CODED: [&str; 2] = ["BE CA CH ES GB IE LU MY SE SK TH US", "BE ES FR GB IT"];
/// Words for a kind of subdivision, which one source adds and the other leaves out.
const KINDS: &str = "county de del department departamento depto district division do fu ken maakond maakunta nov \
    novads oblast of parish prefecture province provincia raion region sheng shi state territory to voivodeship \
    zupanija область";

/// English names and their translations, from iso-codes' gettext catalogues.
pub(crate) fn translations(locale_dir: &Path) -> Result<HashMap<String, Vec<String>>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for language in fs::read_dir(locale_dir)? {
        let path = language?.path().join("LC_MESSAGES/iso_3166-2.mo");
        if path.exists() {
            for (name, translation) in catalogue(&fs::read(&path)?).with_context(|| path.display().to_string())? {
                all.entry(name).or_default().push(translation);
            }
        }
    }
    Ok(all)
}

/// A country's subdivisions by position, under their official names and then under translations.
pub(crate) struct Names {
    country: Country,
    tiers: [Vec<(u16, String)>; 2],
}

impl Names {
    pub(crate) fn new(
        country: Country,
        official: Vec<(u16, String)>,
        translations: &HashMap<String, Vec<String>>,
    ) -> Self {
        let translated = official.iter().flat_map(|(index, name)| {
            translations.get(name).into_iter().flatten().map(|translation| (*index, fold(translation)))
        });
        // ISO gives other spellings in brackets: `Catalunya [Cataluña]`.
        let spellings =
            official.iter().flat_map(|(index, name)| name.split(['[', '(']).map(|part| (*index, fold(part))));
        Self { country, tiers: [spellings.collect(), translated.collect()] }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tiers[0].is_empty()
    }

    /// The subdivision that a GeoNames area is, looked for inside `parent` if it is of the second level.
    pub(crate) fn find(&self, table: &Table, parent: Option<u16>, name: &str, code: &str) -> Option<u16> {
        let country = self.country.as_str();
        let alias = ALIASES.lines().find_map(|line| line.strip_prefix(&format!("{country}\t{name}\t")));
        if let (Some(code), None) = (alias, parent) {
            return table.index_of(code);
        }
        let fits = |index: &u16| parent.is_none_or(|parent| table.lineage(*index).skip(1).any(|outer| outer == parent));
        if ISO_CODED[usize::from(parent.is_some())].contains(country)
            && let Some(index) = table.index_of(code).filter(fits)
        {
            return Some(index);
        }
        for tier in &self.tiers {
            for reduce in [str::to_owned, without_kind] {
                let wanted = reduce(&fold(name));
                if wanted.is_empty() {
                    continue;
                }
                let found = tier.iter().filter(|(index, known)| fits(index) && reduce(known) == wanted);
                let mut found: Vec<_> = found.map(|(index, _)| (table.lineage(*index).count(), *index)).collect();
                found.sort_unstable();
                found.dedup();
                // A region wins over its province of the same name; two of one level leave the area unknown.
                match found[..] {
                    [] => {}
                    [(depth, _), (next_depth, _), ..] if depth == next_depth => return None,
                    [(_, index), ..] => return Some(index),
                }
            }
        }
        None
    }
}

fn without_kind(name: &str) -> String {
    name.split(' ').filter(|word| !KINDS.split(' ').any(|kind| kind == *word)).collect()
}
