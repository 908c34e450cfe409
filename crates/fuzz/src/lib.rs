//! What must hold of each of our parsers, whatever it is given. `scripts/fuzz` looks for inputs that break it.

#![allow(clippy::unwrap_used, reason = "a panic is how a target reports a finding")]

mod cursor;
mod geography;
mod journal;
mod stockfile;

/// Panics on a finding, and otherwise says whether the parser accepted the input.
pub type Target = fn(&[u8]) -> bool;

/// Each is named as its folder in `seeds/` is.
pub const TARGETS: [(&str, Target); 8] = [
    ("carrier-table", stockfile::carrier_table),
    ("cursor", cursor::cursor),
    ("gazetteer", geography::gazetteer),
    ("journal", journal::journal),
    ("page", journal::page),
    ("postal", geography::postal),
    ("table", stockfile::table),
    ("workbook", stockfile::workbook),
];

pub fn target(name: &str) -> Option<Target> {
    TARGETS.iter().find(|(known, _)| *known == name).map(|(_, target)| *target)
}
