//! Times as people write and read them.

use std::io::{self, Write};

use jiff::{Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};
use stockroute_wire::{Code, CountedAt};

use crate::{
    failure::Failure,
    output::{Output, note},
};

const FORMS: &str = "`now`, `2h ago`, `09:30` (today), `2026-03-01 09:30` or `2026-03-01T09:30:00Z`";

/// `now` is left to the service's clock.
pub(crate) fn counted_at(text: &str) -> Result<CountedAt, String> {
    if text.trim().eq_ignore_ascii_case("now") { Ok(CountedAt::Now) } else { moment(text).map(CountedAt::At) }
}

pub(crate) fn moment(text: &str) -> Result<Timestamp, String> {
    moment_from(text.trim(), &ZonedDateTime::now())
}

pub(crate) fn local(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime("%F %T %Z").to_string()
}

/// Sends a count, and if it is refused for want of a time, asks the person at the terminal and sends it again.
pub(crate) async fn with_count_time<T>(
    given: Option<CountedAt>,
    question: &str,
    output: Output,
    send: impl AsyncFn(Option<CountedAt>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let needs_time = |failure: &Failure| {
        let problem = failure.problem();
        problem.is_some_and(|problem| problem.code == Code::InvalidRequest && problem.detail.contains("counted_at"))
    };
    match send(given).await {
        Err(failure) if given.is_none() && needs_time(&failure) => match output.may_ask().then(|| ask(question)) {
            Some(Some(time)) => send(Some(time)).await,
            _ => Err(Failure { message: format!("{question} Give --counted-at: {FORMS}"), ..failure }),
        },
        outcome => outcome,
    }
}

/// There is no default, as a wrong guess sells units twice. None if the input ends.
fn ask(question: &str) -> Option<CountedAt> {
    note(format_args!("{question} What was shipped or received since then is applied on top."));
    note(format_args!("Write {FORMS}."));
    loop {
        write!(io::stderr(), "Counted at: ").ok()?;
        match counted_at(&io::stdin().lines().next()?.ok()?) {
            Ok(CountedAt::At(time)) if time > Timestamp::now() => {
                note(format_args!("{} is in the future.", local(time)))
            }
            Ok(time) => {
                note(format_args!("Using --counted-at {time}"));
                return Some(time);
            }
            Err(why) => note(format_args!("The time {why}.")),
        }
    }
}

fn moment_from(text: &str, now: &ZonedDateTime) -> Result<Timestamp, String> {
    let unreadable = || format!("must be like {FORMS}");
    if text.eq_ignore_ascii_case("now") {
        return Ok(now.timestamp());
    }
    if text.ends_with("ago") {
        let before = text.parse::<jiff::Span>().and_then(|span| now.checked_add(span));
        return before.map(|time| time.timestamp()).map_err(|_| unreadable());
    }
    if let Ok(time) = text.parse() {
        return Ok(time);
    }
    // A date alone would be read as midnight, and that day's shipments taken off the count again.
    let civil = match jiff::civil::Time::strptime("%H:%M", text) {
        Ok(time) => now.date().to_datetime(time),
        Err(_) => text.parse::<DateTime>().ok().filter(|_| text.contains(':')).ok_or_else(unreadable)?,
    };
    let time = now.time_zone().to_ambiguous_timestamp(civil).unambiguous();
    time.map_err(|_| "falls where the clocks change, so it needs an offset, as in 2026-11-01T01:30-04:00".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_on_the_local_clock_and_never_guessed() {
        let zone = TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").expect("a rule");
        let now = "2026-12-01T17:00:00Z".parse::<Timestamp>().expect("a time").to_zoned_datetime(zone);
        let cases = [
            ("now", Some("2026-12-01T17:00:00Z")),
            ("2h ago", Some("2026-12-01T15:00:00Z")),
            ("1 day ago", Some("2026-11-30T17:00:00Z")),
            ("9:30", Some("2026-12-01T14:30:00Z")),
            ("2026-07-01 09:30", Some("2026-07-01T13:30:00Z")),
            ("2026-07-01T09:30:00+09:00", Some("2026-07-01T00:30:00Z")),
            ("2026-11-01 01:30", None),
            ("2026-07-01", None),
            ("2h", None),
            ("", None),
        ];
        for (text, expected) in cases {
            assert_eq!(moment_from(text, &now).ok().map(|time| time.to_string()).as_deref(), expected, "{text}");
        }
    }
}
