//! Builds `data/names.tsv`: what subdivisions are called in English, in their countries' languages and by shop systems.

#[path = "../generate/gettext.rs"]
mod gettext;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Write,
    fs,
    path::Path,
};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use stockroute_geography::generator::name_keys;

/// A country, what Shopify, WooCommerce or a later edition of ISO 3166-2 calls a subdivision, and its code here.
const SHOP_CODES: &str = include_str!("shop-codes.tsv");

/// Codes have their country, as `US-CA`.
#[derive(Deserialize)]
struct Subdivision {
    code: String,
    name: String,
    parent: Option<String>,
}

/// By code or by ISO's name, in one language.
type Translations = HashMap<String, String>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [share, output] = &arguments[..] else {
        bail!("usage: names /usr/share names.tsv (the first holds iso-codes and unicode-cldr-core)");
    };
    let share = Path::new(share);
    let iso = fs::read(share.join("iso-codes/json/iso_3166-2.json")).context("reading iso-codes")?;
    let iso: HashMap<String, Vec<Subdivision>> = serde_json::from_slice(&iso)?;
    let iso = iso.get("3166-2").context("iso_3166-2.json lists no subdivisions")?;
    let territories = share.join("unicode/cldr/common/supplemental/supplementalData.xml");
    let territories = fs::read_to_string(territories).context("reading CLDR")?;

    // By country and key, the codes that have a name with that key.
    let mut called = BTreeMap::<(&str, String), BTreeSet<String>>::new();
    let (mut names, mut languages) = (Vec::new(), HashMap::new());
    for Subdivision { code, name, .. } in iso {
        // ISO gives other spellings in brackets: `Catalunya [Cataluña]`.
        let mut spellings: Vec<_> = name.split('[').map(str::to_owned).collect();
        for language in own_languages(&territories, &code[..2]).chain(["en"]) {
            let known = languages.entry(language).or_insert_with(|| translations(share, language));
            spellings.extend([&cldr_id(code), name].into_iter().filter_map(|key| known.get(key)).cloned());
        }
        names.extend(spellings.into_iter().map(|name| (&code[..2], name, code.clone())));
    }
    for line in SHOP_CODES.lines() {
        let [country, name, code] = line.split('\t').collect::<Vec<_>>()[..] else { bail!("a broken line: {line}") };
        names.push((country, name.into(), format!("{country}-{code}")));
    }
    for (country, name, code) in &names {
        for key in name_keys(name) {
            called.entry((country, key)).or_default().insert(code.clone());
        }
    }

    let mut lines = String::new();
    let meant = |country, key: &String| called.get(&(country, key.clone())).and_then(|codes| outermost(iso, codes));
    let mut needed = BTreeSet::new();
    for (country, name, _) in &names {
        let [whole, bare] = name_keys(name);
        // A name is looked up whole and then bare, so the first is needed only where the second would fail.
        needed.extend((meant(country, &whole) != meant(country, &bare)).then_some((*country, whole)));
        needed.insert((country, bare));
    }
    for (country, key) in needed.iter().filter(|(_, key)| !key.trim_start_matches('~').is_empty()) {
        if let Some(code) = meant(country, key) {
            writeln!(lines, "{country}\t{key}\t{}", &code[3..])?;
        }
    }
    Ok(fs::write(output, lines)?)
}

/// The one of these that holds the others, as a region holds its province of the same name.
fn outermost<'a>(iso: &[Subdivision], codes: &'a BTreeSet<String>) -> Option<&'a String> {
    let parent = |code: &String| {
        let parent = iso.iter().find(|listed| listed.code == *code)?.parent.as_ref()?;
        Some(format!("{}{}", &code[..3], parent.trim_start_matches(&code[..3])))
    };
    let is_within = |code: &String, outer: &String| {
        std::iter::successors(Some(code.clone()), parent).any(|ancestor| ancestor == *outer)
    };
    codes.iter().find(|outer| codes.iter().all(|code| is_within(code, outer)))
}

/// Those that are official in a country or in a part of it, without their scripts.
fn own_languages<'a>(territories: &'a str, country: &str) -> impl Iterator<Item = &'a str> {
    let territory = territories.split_once(&format!("<territory type=\"{country}\"")).map_or("", |(_, rest)| rest);
    let lines = territory.lines().skip(1).take_while(|line| !line.contains("</territory>"));
    lines.filter(|line| line.contains("officialStatus")).filter_map(|line| line.split(['"', '_']).nth(1))
}

fn cldr_id(code: &str) -> String {
    code.replace('-', "").to_lowercase()
}

/// Either source may lack a language.
fn translations(share: &Path, language: &str) -> Translations {
    let catalogue = fs::read(share.join(format!("locale/{language}/LC_MESSAGES/iso_3166-2.mo"))).unwrap_or_default();
    let mut all: Translations = gettext::catalogue(&catalogue).into_iter().flatten().collect();
    // CLDR has both kinds of Norwegian under `no`.
    let file = if matches!(language, "nb" | "nn") { "no" } else { language };
    let cldr = fs::read_to_string(share.join(format!("unicode/cldr/common/subdivisions/{file}.xml")));
    for element in cldr.unwrap_or_default().split("<subdivision type=\"").skip(1) {
        if let [attributes, name, ..] = element.splitn(3, ['>', '<']).collect::<Vec<_>>()[..] {
            // A superscript tells apart two subdivisions of one name.
            let name = name.trim_end_matches(['¹', '²', '³']).replace("&amp;", "&");
            all.insert(attributes.split('"').next().unwrap_or_default().into(), name);
        }
    }
    all
}
