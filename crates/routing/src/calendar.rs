//! When a warehouse ships, and when its parcels arrive.

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::{AmbiguousOffset, TimeZone, TimeZoneDatabase},
};
use stockroute_model::{Invalid, v2::Warehouse};

use crate::{
    carriers::Timetable,
    days::Days,
    limits::{MAX_DAYS, at_most},
};

#[derive(Debug)]
pub(crate) struct Calendar {
    time_zone: TimeZone,
    cutoff: Option<Time>,
    pub working: Days,
    handling_days: u16,
}

/// A warehouse's calendar together with a carrier's. They have a weekday in common.
#[derive(Clone, Copy)]
pub(crate) struct Schedule<'a> {
    calendar: &'a Calendar,
    /// With none, parcels leave and travel on the warehouse's working days.
    timetable: Option<&'a Timetable>,
}

impl Calendar {
    pub(crate) fn new(warehouse: &Warehouse) -> Result<Self, Invalid> {
        let time_zone = match &warehouse.time_zone {
            None => TimeZone::UTC,
            Some(name) => time_zone(name.as_str()).ok_or_else(|| {
                Invalid::field("time_zone", format!("\"{name}\" is not an IANA time zone, such as America/Chicago"))
            })?,
        };
        let working = Days::new("working_days", warehouse.working_days.as_deref(), &warehouse.holidays)?;
        if warehouse.daily_capacity == Some(0) {
            return Err(Invalid::field(
                "daily_capacity",
                "must be at least 1; to stop shipping, set `active` to false",
            ));
        }
        let handling_days = warehouse.handling_days.unwrap_or(0);
        at_most("handling_days", handling_days.into(), MAX_DAYS, "days")?;
        Ok(Self { time_zone, cutoff: warehouse.cutoff_time, working, handling_days })
    }

    pub(crate) fn alone(&self) -> Schedule<'_> {
        Schedule { calendar: self, timetable: None }
    }

    /// None if the carrier never collects on a day that the warehouse works.
    pub(crate) fn with<'a>(&'a self, timetable: Option<&'a Timetable>) -> Option<Schedule<'a>> {
        let meets = |timetable: &Timetable| timetable.collections.shares_a_weekday_with(&self.working);
        timetable.is_none_or(meets).then_some(Schedule { calendar: self, timetable })
    }

    pub(crate) fn today(&self, now: Timestamp) -> Date {
        self.time_zone.to_datetime(now).date()
    }

    /// When its clocks first show a time or a later one. So a time that daylight saving skips comes with the jump.
    pub(crate) fn instant(&self, local: DateTime) -> Timestamp {
        let readings = self.time_zone.to_ambiguous_timestamp(local);
        let earlier = readings.earlier().unwrap_or(Timestamp::MAX);
        match readings.offset() {
            AmbiguousOffset::Gap { .. } => {
                self.time_zone.following(earlier).next().map_or(earlier, |jump| jump.timestamp())
            }
            _ => earlier,
        }
    }

    /// When a cut-off passes on a day. With none, that is the day's end.
    fn deadline(&self, day: Date, cutoff: Option<Time>) -> Timestamp {
        match cutoff {
            Some(time) => self.instant(day.to_datetime(time)),
            None => day.tomorrow().map_or(Timestamp::MAX, |next| self.instant(next.into())),
        }
    }
}

impl Schedule<'_> {
    /// The day on which an order placed at `now` leaves.
    pub(crate) fn ships_on(self, now: Timestamp, has_room: impl Fn(Date) -> bool) -> Date {
        let (calendar, today) = (self.calendar, self.calendar.today(now));
        let is_missed =
            |day: Date, cutoff: Option<Time>| day == today && cutoff.is_some() && now >= calendar.deadline(day, cutoff);
        let working = calendar.working.on_or_after(today).filter(|&day| !is_missed(day, calendar.cutoff));
        self.first_departure(working, |day| !is_missed(day, self.carrier_cutoff(day)) && has_room(day))
    }

    /// The day on which it leaves if its units are expected on a day. One that has passed promises no more than today.
    pub(crate) fn ships_after_receipt(
        self,
        now: Timestamp,
        expected_on: Date,
        has_room: impl Fn(Date) -> bool,
    ) -> Date {
        if expected_on <= self.calendar.today(now) {
            return self.ships_on(now, has_room);
        }
        self.first_departure(self.calendar.working.on_or_after(expected_on), has_room)
    }

    pub(crate) fn delivers_by(self, ships_on: Date, transit_days: u16) -> Date {
        let travelled = self.timetable.map_or(&self.calendar.working, |timetable| &timetable.deliveries);
        let mut days = travelled.on_or_after(ships_on).filter(|&day| transit_days == 0 || day > ships_on);
        days.nth(usize::from(transit_days).saturating_sub(1)).unwrap_or(Date::MAX)
    }

    /// The first moment at which an order would no longer leave on a day that `will_do`. `ships_on` is such a day, and so
    /// is every day between it and another.
    pub(crate) fn order_by(
        self,
        ships_on: Date,
        will_do: impl Fn(Date) -> bool,
        has_room: impl Fn(Date) -> bool,
    ) -> Timestamp {
        let calendar = self.calendar;
        let in_time = calendar.working.on_or_after(ships_on).take_while(|&day| will_do(day));
        let last = in_time.filter(|&day| self.is_collected(day) && has_room(day)).last().unwrap_or(ships_on);
        let taken_on = calendar.working.on_or_before(last).nth(calendar.handling_days.into()).unwrap_or(last);
        calendar.deadline(taken_on, calendar.cutoff).min(calendar.deadline(last, self.carrier_cutoff(last)))
    }

    /// `working` begins with the day on which the order is taken.
    fn first_departure(self, working: impl Iterator<Item = Date>, is_open: impl Fn(Date) -> bool) -> Date {
        let mut handled = working.skip(self.calendar.handling_days.into());
        handled.find(|&day| self.is_collected(day) && is_open(day)).unwrap_or(Date::MAX)
    }

    fn is_collected(self, day: Date) -> bool {
        self.timetable.is_none_or(|timetable| timetable.collections.has(day))
    }

    fn carrier_cutoff(self, day: Date) -> Option<Time> {
        self.timetable?.cutoff(day)
    }
}

/// The host's rules are the newer, but it may lack a name that another host has, such as `US/Eastern`.
fn time_zone(name: &str) -> Option<TimeZone> {
    TimeZone::get(name).or_else(|_| TimeZoneDatabase::bundled().get(name)).ok().filter(|zone| !zone.is_unknown())
}
