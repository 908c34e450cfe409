//! A parser's complaints, in the API's terms and not in Rust's.

use std::fmt::Display;

use serde_path_to_error::{Path, Segment};

/// A complaint may quote the value, which can be megabytes long.
const MAX_DETAIL_CHARS: usize = 600;

/// Fields whose parsers speak of their own workings.
const FORMS: &[(&str, &str)] = &[
    ("occurred_at", "must be a time with its offset, such as 2026-03-01T09:30:00Z"),
    ("orders_through", "must be a time with its offset, such as 2026-03-01T09:30:00Z (in a URL, + is %2B)"),
    ("deliver_by", "must be a date such as 2026-03-01"),
    ("holidays", "must list dates such as 2026-03-01"),
    ("cutoff_time", "must be a time on the 24-hour clock, such as 14:00, with no offset: the zone goes in time_zone"),
    ("reservation", "must be the id of a reservation"),
];

/// Names the field, and says what it should hold.
pub fn mistake(path: &Path, error: &impl Display) -> String {
    let complaint = error.to_string();
    let complaint = without_place(&complaint);
    let field = path.iter().rev().find_map(|segment| match segment {
        Segment::Map { key } => Some(key.as_str()),
        _ => None,
    });
    let form = FORMS.iter().find(|(name, _)| Some(*name) == field && !complaint.starts_with("unknown field"));
    let complaint = form.map_or_else(|| reworded(complaint), |(_, form)| (*form).into());
    brief(&if field.is_some() { format!("{path}: {complaint}") } else { complaint })
}

pub fn brief(text: &impl Display) -> String {
    text.to_string().chars().take(MAX_DETAIL_CHARS).collect()
}

/// The field's name says where, better than a column of JSON that a program wrote.
fn without_place(complaint: &str) -> &str {
    let is_place = |place: &str| place.split(" column ").all(|number| number.parse::<u64>().is_ok());
    complaint.rsplit_once(" at line ").filter(|(_, place)| is_place(place)).map_or(complaint, |(rest, _)| rest)
}

fn reworded(complaint: &str) -> String {
    match complaint {
        // What serde_json says of a choice that is not text.
        "expected value" => return "must be a string".into(),
        // What serde_html_form says of a repeated parameter.
        "unsupported value" => return "may be given only once".into(),
        _ => {}
    }
    let Some((found, expected)) = complaint.rsplit_once(", expected ") else { return complaint.into() };
    let expected = match expected {
        "u16" => format!("a whole number from 0 to {}", u16::MAX),
        "u32" => format!("a whole number from 0 to {}", u32::MAX),
        "i32" => format!("a whole number from {} to {}", i32::MIN, i32::MAX),
        "i64" => "a whole number within the field's limit".into(),
        "f64" => "a number".into(),
        "a sequence" => "a list".into(),
        _ if expected == "a map" || expected.starts_with("struct ") => "an object".into(),
        _ => expected.into(),
    };
    format!("{found}, expected {expected}")
}
