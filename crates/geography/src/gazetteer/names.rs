//! What subdivisions are called besides their ISO codes and names.

use std::sync::LazyLock;

use crate::{Country, text};

/// Sorted lines of a country, one of [`name_keys`], and the code that it means. The `names` example writes them.
static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("../../data/names.tsv").lines().collect());

/// Folded words that say what kind of subdivision it is, or join those to its name. People add them and leave them out.
const KINDS: &str = "and canton co comunidad county de del department departamento di do emirate estado governorate \
    maakond oblast of prefecture province provincia regiao region regione sheng shi state the voivodeship wojewodztwo \
    область республика امارة محافظة منطقة ولاية";
/// The same, in languages that put no space before or after them.
const KINDS_AFTER: [char; 5] = ['都', '府', '県', '省', '市'];
const KIND_BEFORE: &str = "จงหวด";

/// A name as it is looked up: whole, and then without the words for its kind.
pub fn name_keys(name: &str) -> [String; 2] {
    let folded = text::fold(name);
    let bare: String = folded.split(' ').filter(|word| !KINDS.split(' ').any(|kind| kind == *word)).collect();
    let bare = bare.strip_prefix(KIND_BEFORE).unwrap_or(&bare);
    // 京都 is a name, and 東京都 is a name with its kind.
    let bare = bare.strip_suffix(KINDS_AFTER).filter(|rest| rest.chars().count() > 1).unwrap_or(bare);
    let whole = folded.replace(' ', "");
    let bare = format!("~{}", if bare.is_empty() { &whole } else { bare });
    [whole, bare]
}

/// The ISO code of the one subdivision that goes by this name.
pub(super) fn code_of(country: Country, name: &str) -> Option<&'static str> {
    name_keys(name).into_iter().find_map(|key| {
        let start = format!("{country}\t{key}\t");
        LINES.get(LINES.partition_point(|line| *line < start.as_str()))?.strip_prefix(&start)
    })
}
