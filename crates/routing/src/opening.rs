//! A store's opening hours, and when it has a pickup ready.

use jiff::{RoundMode, SignedDuration, Timestamp, TimestampRound, Unit, civil::Time};
use stockroute_model::{Invalid, OpeningHours, PickupTerms, v2::Warehouse};

use crate::{
    calendar::Calendar,
    days::{every_day_from, weekday_number},
    limits::{MAX_DAYS, MAX_OPENINGS, at_most, from_zero_to},
};

/// Bounds the days that are gone through to find when an order is ready.
const MOST_WEEKS_TO_READY: f64 = 8.0;

#[derive(Debug)]
pub(crate) struct Opening {
    pub pickup: Option<PickupTerms>,
    /// As they were put.
    pub hours: Vec<OpeningHours>,
    /// From Monday, each day's times of opening and closing, the earliest first.
    week: [Vec<(Time, Time)>; 7],
}

impl Opening {
    pub(crate) fn of(warehouse: &Warehouse, calendar: &Calendar) -> Result<Option<Self>, Invalid> {
        let (pickup, hours) = (warehouse.pickup.clone(), warehouse.opening_hours.clone());
        if pickup.is_none() && hours.is_empty() {
            return Ok(None);
        }
        at_most("opening_hours", hours.len(), MAX_OPENINGS, "entries")?;
        let all_day = |day| {
            Vec::from_iter((hours.is_empty() && calendar.working.has_weekday(day)).then_some((Time::MIN, Time::MIN)))
        };
        let mut week = std::array::from_fn(all_day);
        for (index, OpeningHours { days, opens, closes, .. }) in hours.iter().enumerate() {
            if !(1..=7).contains(&days.len()) {
                return Err(Invalid::field(format_args!("opening_hours[{index}].days"), "must list 1 to 7 days"));
            }
            days.iter().for_each(|&day| week[day as usize].push((opens.0, closes.0)));
        }
        week.iter_mut().for_each(|day| day.sort_unstable());
        let opening = Self { pickup, hours, week };
        opening.check_terms().map(|()| Some(opening))
    }

    fn check_terms(&self) -> Result<(), Invalid> {
        let Some(terms) = &self.pickup else { return Ok(()) };
        at_most("pickup.keep_days", terms.keep_days.into(), MAX_DAYS, "days")?;
        let hours = |&(opens, closes): &(Time, Time)| {
            closes.duration_since(opens).as_secs_f64() / 3600.0 + if closes <= opens { 24.0 } else { 0.0 }
        };
        let a_week: f64 = self.week.iter().flatten().map(hours).sum();
        from_zero_to("pickup.ready_in_hours", terms.ready_in_hours, (a_week * MOST_WEEKS_TO_READY).floor())
    }

    /// When an order that is placed `now` can be collected, to the minute. It is never at closing time.
    pub(crate) fn ready_by(&self, terms: &PickupTerms, calendar: &Calendar, now: Timestamp) -> Timestamp {
        let next_minute = TimestampRound::new().smallest(Unit::Minute).mode(RoundMode::Ceil);
        let (mut time, today) = (now.round(next_minute).unwrap_or(now), calendar.today(now));
        let mut work = SignedDuration::from_mins((terms.ready_in_hours * 60.0).round() as i64);
        // Yesterday's hours may run into today.
        let days = every_day_from(today.yesterday().unwrap_or(today));
        for day in days.filter(|&day| !calendar.working.is_holiday(day)) {
            for &(opens, closes) in &self.week[weekday_number(day)] {
                let last_day = if closes <= opens { day.tomorrow().unwrap_or(day) } else { day };
                let end = calendar.instant(last_day.to_datetime(closes));
                time = time.max(calendar.instant(day.to_datetime(opens)));
                let open_for = end.duration_since(time);
                if open_for > work {
                    return time + work;
                }
                (work, time) = (work - open_for.max(SignedDuration::ZERO), time.max(end));
            }
        }
        Timestamp::MAX
    }
}
