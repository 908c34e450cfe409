//! Postal rules that are valid, but are most likely mistakes. New ones are refused, and stored ones are flagged.

use std::collections::HashSet;

use stockroute_geography::ZoneError;
use stockroute_ledger::current::{Setting, SettingChange};
use stockroute_model::Invalid;

/// A rule that is stored already passes, so that the rest of its zone or warehouse can still be edited.
pub(super) fn refuse_new(
    mut doubts: impl Iterator<Item = ZoneError>,
    stored: impl Iterator<Item = ZoneError>,
) -> Result<(), Invalid> {
    // A reason quotes its rule.
    let stored: HashSet<_> = stored.map(|doubt| doubt.reason).collect();
    doubts.find(|doubt| !stored.contains(&doubt.reason)).map_or(Ok(()), |doubt| Err(Invalid(doubt.to_string())))
}

pub(super) fn log(SettingChange { setting, deleted }: &SettingChange) {
    let first = match setting {
        _ if *deleted => None,
        Setting::Zone(_, zone) => zone.doubts().next(),
        Setting::Warehouse(_, warehouse) => warehouse.doubts().next(),
        _ => None,
    };
    if let Some(doubt) = first {
        tracing::warn!(%doubt, "{setting} has a postal rule that may not do what was meant");
    }
}
