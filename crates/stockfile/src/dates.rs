//! Dates and times as people and spreadsheets write them. One that could be two different days is never guessed.

use jiff::{
    civil::{Date, DateTime, Time},
    fmt::{strtime::BrokenDownTime, temporal::Pieces},
    tz::Offset,
};

use crate::row::Value;

const UNREADABLE: &str = "is not a date; write it as 2027-01-31 or 2027-01-31 09:30";
const AMBIGUOUS: &str = "may be day-first or month-first; write it as 2027-01-31, or say which with the `dates` option";
const BARE_NUMBER: &str = "is a number; format the column as dates, or write it as 2027-01-31";

/// Once every mark between its parts is a space. Years of two digits come first, as `%Y` would take them as they are.
const YEAR_FIRST: [&str; 1] = ["%Y %m %d"];
const NAMED_MONTH: [&str; 8] =
    ["%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y", "%d %B %y", "%d %B %Y", "%B %d %y", "%B %d %Y"];
const DAY_FIRST: [&str; 2] = ["%d %m %y", "%d %m %Y"];
const MONTH_FIRST: [&str; 2] = ["%m %d %y", "%m %d %Y"];
const TIMES: [&str; 8] =
    ["%H:%M", "%H:%M:%S%.f", "%I:%M%p", "%I:%M:%S%p", "%H:%M%z", "%H:%M%:z", "%H:%M:%S%.f%z", "%H:%M:%S%.f%:z"];

/// A date with no time is at midnight.
pub(crate) fn read(value: &Value, is_day_first: Option<bool>) -> Result<(DateTime, Option<Offset>), &'static str> {
    let (Value::Text(text) | Value::Date(text)) = value else { return Err(BARE_NUMBER) };
    let text = text.trim_start_matches('\'');
    if text.parse::<f64>().is_ok() {
        return Err(BARE_NUMBER);
    }
    if let Ok(iso) = Pieces::parse(text) {
        return Ok((iso.date().to_datetime(iso.time().unwrap_or(Time::MIN)), iso.to_numeric_offset()));
    }
    let words: Vec<_> = text.split_whitespace().collect();
    let (day, time) = words.split_at(words.iter().position(|word| word.contains(':')).unwrap_or(words.len()));
    let (time, offset) = if time.is_empty() { (Time::MIN, None) } else { time_of_day(&time.concat())? };
    Ok((date(&day.join(" "), is_day_first)?.to_datetime(time), offset))
}

fn date(text: &str, is_day_first: Option<bool>) -> Result<Date, &'static str> {
    let parts: Vec<_> = text.split([' ', '/', '-', '.', ',']).filter(|part| !part.is_empty()).collect();
    let spaced = parts.join(" ");
    let read = |forms: &[&str]| {
        forms.iter().find_map(|form| Date::strptime(form, &spaced).ok().filter(|date| date.year() >= 1_000))
    };
    if let Some(date) = read(&YEAR_FIRST).or_else(|| read(&NAMED_MONTH)) {
        return Ok(date);
    }
    let readings = match is_day_first {
        Some(true) => vec![read(&DAY_FIRST)],
        Some(false) => vec![read(&MONTH_FIRST)],
        None => vec![read(&DAY_FIRST), read(&MONTH_FIRST), read(&["%y %m %d"])],
    };
    let mut readings = readings.into_iter().flatten();
    let first = readings.next().ok_or(UNREADABLE)?;
    if readings.all(|other| other == first) { Ok(first) } else { Err(AMBIGUOUS) }
}

/// `text` has no spaces.
fn time_of_day(text: &str) -> Result<(Time, Option<Offset>), &'static str> {
    let text = text.strip_suffix("UTC").or(text.strip_suffix('Z')).map_or(text.into(), |time| format!("{time}+0000"));
    let read = TIMES.iter().find_map(|form| BrokenDownTime::parse(form, &text).ok()).ok_or(UNREADABLE)?;
    Ok((read.to_time().map_err(|_| UNREADABLE)?, read.offset()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_only_if_it_can_be_one_day() {
        for (text, is_day_first, expected) in [
            ("2026-12-03", None, Ok("2026-12-03T00:00:00")),
            ("2026-12-03T09:30:00Z", None, Ok("2026-12-03T09:30:00+00")),
            ("2026-12-03 09:30:00 -0500", None, Ok("2026-12-03T09:30:00-05")),
            ("2026-12-03 09:30:00 UTC", None, Ok("2026-12-03T09:30:00+00")),
            ("2026/12/3 9:30", Some(true), Ok("2026-12-03T09:30:00")),
            ("3-Dec-26", None, Ok("2026-12-03T00:00:00")),
            ("December 3, 2026 9:30 PM", None, Ok("2026-12-03T21:30:00")),
            ("25.12.2026 09:30:15", None, Ok("2026-12-25T09:30:15")),
            ("12/25/26", None, Ok("2026-12-25T00:00:00")),
            ("3/3/2026", None, Ok("2026-03-03T00:00:00")),
            ("03/12/2026", Some(true), Ok("2026-12-03T00:00:00")),
            ("12/3/26 9:30 am", Some(false), Ok("2026-12-03T09:30:00")),
            ("03/12/2026", None, Err(AMBIGUOUS)),
            ("03.12.2026 09:30", None, Err(AMBIGUOUS)),
            ("26/12/25", None, Err(AMBIGUOUS)),
            ("12/25/2026", Some(true), Err(UNREADABLE)),
            ("2026-02-30", None, Err(UNREADABLE)),
            ("2026-12-03 25:00", None, Err(UNREADABLE)),
            ("09:30", None, Err(UNREADABLE)),
            ("46359.4", None, Err(BARE_NUMBER)),
        ] {
            let shown = read(&Value::Text(text.into()), is_day_first)
                .map(|(time, offset)| format!("{time}{}", offset.map(|offset| offset.to_string()).unwrap_or_default()));
            assert_eq!(shown.as_deref().map_err(|why| *why), expected, "{text}");
        }
    }
}
