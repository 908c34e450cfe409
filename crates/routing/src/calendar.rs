//! When a warehouse ships, and when its parcels arrive.

use std::iter;

use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::{TimeZone, TimeZoneDatabase},
};
use stockroute_model::{Invalid, Warehouse};

use crate::limits::{MAX_DAYS, MAX_HOLIDAYS, at_most};

#[derive(Debug)]
pub(crate) struct Calendar {
    time_zone: TimeZone,
    cutoff: Option<Time>,
    /// From Monday.
    working: [bool; 7],
    /// Sorted.
    holidays: Vec<Date>,
    handling_days: u16,
}

impl Calendar {
    pub(crate) fn new(warehouse: &Warehouse) -> Result<Self, Invalid> {
        let time_zone = match &warehouse.time_zone {
            None => TimeZone::UTC,
            Some(name) => time_zone(name.as_str()).ok_or_else(|| {
                Invalid::field("time_zone", format!("\"{name}\" is not an IANA time zone, such as America/Chicago"))
            })?,
        };
        let mut working = [warehouse.working_days.is_none(); 7];
        if let Some(days) = &warehouse.working_days {
            if !(1..=7).contains(&days.len()) {
                return Err(Invalid::field("working_days", "must list 1 to 7 days; leave it out for every day"));
            }
            days.iter().for_each(|&day| working[day as usize] = true);
        }
        if warehouse.daily_capacity == Some(0) {
            return Err(Invalid::field(
                "daily_capacity",
                "must be at least 1; to stop shipping, set `active` to false",
            ));
        }
        let handling_days = warehouse.handling_days.unwrap_or(0);
        at_most("handling_days", handling_days.into(), MAX_DAYS, "days")?;
        at_most("holidays", warehouse.holidays.len(), MAX_HOLIDAYS, "dates")?;
        let mut holidays = warehouse.holidays.clone();
        holidays.sort_unstable();
        Ok(Self { time_zone, cutoff: warehouse.cutoff_time, working, holidays, handling_days })
    }

    /// The day on which an order placed at `now` leaves.
    pub(crate) fn ships_on(&self, now: Timestamp, has_room: impl Fn(Date) -> bool) -> Date {
        let local = self.time_zone.to_datetime(now);
        let missed_today = self.cutoff.is_some_and(|cutoff| {
            // When clocks go back, the cut-off may have passed although they show an earlier time again.
            local.time() >= cutoff
                || self.time_zone.to_timestamp(local.date().to_datetime(cutoff)).is_ok_and(|at| now >= at)
        });
        self.working_days_from(local.date())
            .filter(|&day| !(missed_today && day == local.date()))
            .skip(self.handling_days.into())
            .find(|&day| has_room(day))
            .unwrap_or(Date::MAX)
    }

    /// The day on which it leaves if its units are expected on a day. One that has passed promises no more than today.
    pub(crate) fn ships_after_receipt(
        &self,
        now: Timestamp,
        expected_on: Date,
        has_room: impl Fn(Date) -> bool,
    ) -> Date {
        if expected_on <= self.today(now) {
            return self.ships_on(now, has_room);
        }
        self.working_days_from(expected_on)
            .skip(self.handling_days.into())
            .find(|&day| has_room(day))
            .unwrap_or(Date::MAX)
    }

    pub(crate) fn today(&self, now: Timestamp) -> Date {
        self.time_zone.to_datetime(now).date()
    }

    /// Carriers quote working days, so a parcel rests when its warehouse does.
    pub(crate) fn delivers_by(&self, ships_on: Date, transit_days: u16) -> Date {
        self.working_days_from(ships_on).nth(transit_days.into()).unwrap_or(Date::MAX)
    }

    fn working_days_from(&self, first: Date) -> impl Iterator<Item = Date> {
        iter::successors(Some(first), |day| day.tomorrow().ok()).filter(|day| {
            self.working[day.weekday().to_monday_zero_offset() as usize] && self.holidays.binary_search(day).is_err()
        })
    }
}

/// The host's rules are the newer, but it may lack a name that another host has, such as `US/Eastern`.
fn time_zone(name: &str) -> Option<TimeZone> {
    TimeZone::get(name).or_else(|_| TimeZoneDatabase::bundled().get(name)).ok().filter(|zone| !zone.is_unknown())
}
