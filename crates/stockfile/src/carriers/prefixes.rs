//! A chart's ranges of postal prefixes, and the leading zeros that a spreadsheet may have dropped from them.

use stockroute_geography::{Country, PrefixRanges};

use super::{at, note};
use crate::{FileError, Note, figure::is_digits, reason::quote, row::Value};

/// What most carriers' charts go by.
const USUAL_DIGITS: usize = 3;
const THROUGH: [&str; 9] = ["...", "…", " to ", "–", "—", "---", "--", " - ", "-"];

pub(super) struct Range {
    pub row: u32,
    /// The first prefix and the last.
    pub ends: [String; 2],
    /// It was written with a `*`, which says that it is as long as it is meant to be.
    is_starred: bool,
}

impl Range {
    /// None if the cells are not one or two prefixes.
    pub(super) fn of(row: u32, cell: &Value, upper: Option<&Value>) -> Option<Self> {
        let text = |value: &Value| (!matches!(value, Value::Date(_))).then(|| value.to_string());
        let whole = text(cell)?;
        let (first, last) = THROUGH.iter().find_map(|mark| whole.split_once(mark)).unwrap_or((&whole, &whole));
        let ends = [first.into(), upper.map_or(Some(last.into()), text)?];
        let is_starred = ends.iter().all(|end| end.trim().ends_with('*'));
        let ends = ends.map(|end: String| end.trim().trim_start_matches('\'').trim_end_matches('*').to_owned());
        let is_prefix = |end: &String| {
            (1..=10).contains(&end.len())
                && end.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -".contains(&byte))
        };
        ends.iter().all(is_prefix).then_some(Self { row, ends, is_starred })
    }

    /// Those of its ends that could have had a zero before them.
    fn doubtful(&self) -> impl Iterator<Item = &String> {
        self.ends.iter().filter(|end| !self.is_starred && is_digits(end) && !end.starts_with('0'))
    }
}

/// Gives prefixes the zeros back that they have surely lost, and refuses those that only may have. `digits` is their
/// length, if the user has said.
pub(super) fn restore_zeros(
    ranges: &mut [Range],
    country: Country,
    digits: Option<usize>,
) -> Result<Vec<Note>, FileError> {
    let Some(of_a_code) = PrefixRanges::digits_of_a_code(country) else { return Ok(Vec::new()) };
    if let Some(range) = ranges.iter().find(|range| range.ends.iter().any(|end| end.contains(char::is_alphabetic))) {
        let why = "its prefix has letters; if a spreadsheet has made a date of it, format the column as text and enter it again";
        return Err(at(range.row, why));
    }
    let width = digits.unwrap_or_else(|| commonest_length(ranges));
    let refuse = |is_meant: &dyn Fn(&String) -> bool, remedy: &str| {
        let found = ranges.iter().find_map(|range| Some((range.row, range.doubtful().find(|end| is_meant(end))?)));
        found.map_or(Ok(()), |(row, end)| Err(at(row, format!("{} may have lost leading zeros; {remedy}", quote(end)))))
    };
    if digits.is_none() {
        let remedy = "say how long the prefixes are in the option `prefix_digits`, or end each shorter one with *";
        let ends = || ranges.iter().flat_map(|range| &range.ends);
        let keeps_zeros = ends().any(|end| end.len() == width && end.starts_with('0'));
        // Beside a whole code, 601 is as likely to be 00601 as a prefix.
        let is_usual = width == USUAL_DIGITS && of_a_code > USUAL_DIGITS + 1 && ends().all(|end| end.len() <= width);
        if !(keeps_zeros || width >= of_a_code || is_usual) {
            refuse(&|end| end.len() <= width, remedy)?;
        }
        if !order_shows_lost_zeros(ranges, width) {
            refuse(&|end| end.len() < width, remedy)?;
        }
    }
    refuse(&|end| end.len() > width && end.len() < of_a_code, "restore them, or end a prefix with *")?;
    let shortened = ranges.iter_mut().filter(|range| range.doubtful().any(|end| end.len() < width));
    let restore = |range: &mut Range| {
        range.ends.iter_mut().for_each(|end| *end = padded(end, width));
        note(range.row, "its prefix has got its leading zeros back")
    };
    Ok(shortened.map(restore).collect())
}

/// Of equally common ones, the longest.
fn commonest_length(ranges: &[Range]) -> usize {
    let mut counts = [0; 11];
    ranges.iter().flat_map(|range| &range.ends).filter(|end| is_digits(end)).for_each(|end| counts[end.len()] += 1);
    (0..counts.len()).max_by_key(|&length| counts[length]).unwrap_or(0)
}

/// Whether the rows are in order with the zeros and not without them, and the short ones lead up to those that begin
/// with 0 or 1, as in a chart that was sorted before it lost them.
fn order_shows_lost_zeros(ranges: &[Range], width: usize) -> bool {
    let firsts =
        || ranges.iter().filter(|range| !range.is_starred).map(|range| &range.ends[0]).filter(|end| end.len() <= width);
    let after_short = firsts().rev().take_while(|end| end.len() == width).last();
    firsts().map(|end| padded(end, width)).is_sorted()
        && !firsts().is_sorted()
        && after_short.is_some_and(|end| end.starts_with(['0', '1']))
}

fn padded(end: &str, width: usize) -> String {
    format!("{end:0>width$}")
}
