//! Checks that requests of several kinds share.

use std::collections::HashSet;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use stockroute_model::{Invalid, Sku};

/// Keeps the script of one request to a few dozen milliseconds.
const MAX_LINES: usize = 10_000;
/// How far a caller's clock may be ahead of Redis's.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_secs(60);

pub(crate) fn at_most(field: &str, entries: usize) -> Result<(), Invalid> {
    within(field, entries, MAX_LINES)
}

pub(crate) fn within(field: &str, entries: usize, limit: usize) -> Result<(), Invalid> {
    if entries > limit {
        return Err(Invalid::field(field, format_args!("has {entries} entries, and the limit is {limit}")));
    }
    Ok(())
}

pub(crate) fn some_lines(field: &str, entries: usize) -> Result<(), Invalid> {
    if entries == 0 { Err(Invalid::field(field, "must have at least one entry")) } else { at_most(field, entries) }
}

/// Refuses a request that says two things about one cell.
pub(crate) fn each_once<'a>(skus: impl Iterator<Item = &'a Sku>) -> Result<(), Invalid> {
    let mut seen = HashSet::new();
    match skus.enumerate().find(|(_, sku)| !seen.insert(*sku)) {
        Some((index, sku)) => {
            Err(Invalid::field(format_args!("lines[{index}].sku"), format_args!("{sku} stands twice")))
        }
        None => Ok(()),
    }
}

/// A caller's time, to the microsecond that the stores keep.
pub(crate) fn not_in_future(field: &str, time: Timestamp, now: Timestamp) -> Result<Timestamp, Invalid> {
    if time.duration_since(now) > CLOCK_SKEW {
        return Err(Invalid::field(field, format_args!("{time} is in the future; it is now {now:.0}")));
    }
    let kept = Timestamp::from_microsecond(time.as_microsecond()).ok().filter(|time| *time > Timestamp::UNIX_EPOCH);
    kept.ok_or_else(|| Invalid::field(field, "must be later than 1970"))
}

/// With no name, UTC.
pub(crate) fn time_zone(name: Option<&str>) -> Result<TimeZone, Invalid> {
    let zone = name.map_or(Ok(TimeZone::UTC), TimeZone::get);
    zone.map_err(|_| Invalid::field("time_zone", "must be an IANA time zone, such as America/Chicago"))
}
