//! The days on which something happens: some days of the week, less holidays.

use std::iter;

use jiff::civil::Date;
use stockroute_model::{Invalid, Weekday};

use crate::limits::{MAX_HOLIDAYS, at_most};

#[derive(Debug)]
pub(crate) struct Days {
    /// From Monday. At least one is set.
    weekdays: [bool; 7],
    /// Sorted.
    holidays: Vec<Date>,
}

impl Days {
    /// With no `weekdays`, all seven. `field` names them in a complaint.
    pub(crate) fn new(field: &str, weekdays: Option<&[Weekday]>, holidays: &[Date]) -> Result<Self, Invalid> {
        if weekdays.is_some_and(|days| !(1..=7).contains(&days.len())) {
            return Err(Invalid::field(field, "must list 1 to 7 days; leave it out for every day"));
        }
        at_most("holidays", holidays.len(), MAX_HOLIDAYS, "dates")?;
        let mut days = Self { weekdays: [weekdays.is_none(); 7], holidays: holidays.into() };
        weekdays.into_iter().flatten().for_each(|&day| days.weekdays[day as usize] = true);
        days.holidays.sort_unstable();
        Ok(days)
    }

    pub(crate) fn has(&self, day: Date) -> bool {
        self.weekdays[weekday_number(day)] && !self.is_holiday(day)
    }

    pub(crate) fn has_weekday(&self, number: usize) -> bool {
        self.weekdays[number]
    }

    pub(crate) fn is_holiday(&self, day: Date) -> bool {
        self.holidays.binary_search(&day).is_ok()
    }

    pub(crate) fn shares_a_weekday_with(&self, other: &Self) -> bool {
        self.weekdays.iter().zip(other.weekdays).any(|(&own, others)| own && others)
    }

    pub(crate) fn on_or_after(&self, first: Date) -> impl Iterator<Item = Date> {
        every_day_from(first).filter(|&day| self.has(day))
    }

    /// The latest first.
    pub(crate) fn on_or_before(&self, last: Date) -> impl Iterator<Item = Date> {
        iter::successors(Some(last), |day| day.yesterday().ok()).filter(|&day| self.has(day))
    }
}

pub(crate) fn every_day_from(first: Date) -> impl Iterator<Item = Date> {
    iter::successors(Some(first), |day| day.tomorrow().ok())
}

/// Monday is 0.
pub(crate) fn weekday_number(day: Date) -> usize {
    day.weekday().to_monday_zero_offset() as usize
}
