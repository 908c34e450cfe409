//! From a cell's text to a value of the API's JSON. Its range is checked later, by the API's own types.

use jiff::civil::Time;
use serde_json::{Value, json};
use stockroute_stockfile::is_mangled;

const WEEK: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const CLOCKS: [&str; 5] = ["%H:%M", "%H:%M:%S", "%I %p", "%I:%M %p", "%I:%M:%S %p"];

#[derive(Clone, Copy)]
pub(super) enum Form {
    Text,
    /// An id or a SKU.
    Code,
    Whole,
    Money,
    Number,
    Degrees,
    /// In a unit that is so many of the API's, as a pound is of kilograms.
    Scaled(f64),
    Grams,
    WeightWithNoUnit,
    YesOrNo,
    Time,
    List,
    Weekdays,
    Hours,
    Components,
}

impl Form {
    pub(super) fn read(self, text: &str) -> Result<Value, &'static str> {
        Ok(match self {
            Self::Code if is_mangled(text) => {
                return Err("has been rounded or lost by a spreadsheet; format the column as text and enter it again");
            }
            Self::Text | Self::Code => json!(text),
            Self::Whole => json!(
                text.strip_suffix(".0")
                    .unwrap_or(text)
                    .parse::<i64>()
                    .or(Err("must be a whole number, in digits alone"))?
            ),
            Self::Money => json!(text.parse::<i64>().or(Err("must be in minor units, such as 499 for 4.99"))?),
            Self::Number => json!(number(text)?),
            Self::Degrees => json!(number(&text.replace(',', "."))?),
            // To six decimals, so that 350 g is 0.35 and not 0.35000000000000003.
            Self::Scaled(factor) => json!((number(text)? * factor * 1e6).round() / 1e6),
            // Nobody weighs to the milligram, so `1.250` may well be over a kilogram.
            Self::Grams => Self::Scaled(0.001).read(&text.replace('.', ","))?,
            Self::WeightWithNoUnit => {
                return Err("has no unit; title the column weight_kg, weight_g, weight_lb or weight_oz");
            }
            Self::YesOrNo => match text.to_lowercase().as_str() {
                "yes" | "y" | "true" | "1" => json!(true),
                "no" | "n" | "false" | "0" => json!(false),
                _ => return Err("must be yes or no"),
            },
            Self::Time => {
                CLOCKS.iter().find_map(|clock| Time::strptime(clock, text).ok()).map_or(json!(text), |time| json!(time))
            }
            Self::List => items(text).collect(),
            Self::Components => {
                items(text).map(component).collect::<Option<_>>().ok_or("must be as in `LEG=4; TOP=1`")?
            }
            Self::Weekdays => {
                let runs: Option<Vec<_>> = items(&text.to_lowercase()).map(weekdays).collect();
                json!(runs.ok_or("must list days, as in `Mon-Fri` or `Mon, Wed, Sat`")?.concat())
            }
            Self::Hours => {
                let entries = text.split([';', '|', '\n']).filter(|entry| !entry.trim().is_empty());
                entries
                    .map(hours)
                    .collect::<Option<_>>()
                    .ok_or("must be as in `Mon-Fri 09:00-18:00; Sat 10:00-16:00`")?
            }
        })
    }
}

/// A point or a comma starts the fraction.
fn number(text: &str) -> Result<f64, &'static str> {
    if text.split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3) {
        return Err("has a separator that may mark thousands or decimals; write it as 1250 or as 1.25");
    }
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("must be a number, with no unit")
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

/// The days of `mon` or `sun-thu`.
fn weekdays(run: &str) -> Option<Vec<&'static str>> {
    let day = |name: &str| WEEK.iter().position(|day| name.len() >= 3 && day.starts_with(name));
    let (first, last) = run.split_once(['-', '–']).unwrap_or((run, run));
    let (first, last) = (day(first.trim())?, day(last.trim())?);
    Some(WEEK.into_iter().cycle().skip(first).take((last + WEEK.len() - first) % WEEK.len() + 1).collect())
}

/// Of `Mon-Fri 09:00-18:00`.
fn hours(entry: &str) -> Option<Value> {
    let (days, times) = entry.split_at(entry.find(|c: char| c.is_ascii_digit())?);
    let (opens, closes) = times.split_once(['-', '–'])?;
    let [opens, closes] = [opens, closes].map(|time| Form::Time.read(time.trim()).ok());
    Some(
        json!({"days": Form::Weekdays.read(days.trim_end_matches([':', ' '])).ok()?, "opens": opens?, "closes": closes?}),
    )
}

/// Of `LEG=4`. The units are never left out, or a SKU with a comma in it would be read as two.
fn component(entry: &str) -> Option<Value> {
    let (sku, units) = entry.rsplit_once('=')?;
    Some(json!({"sku": sku.trim(), "quantity": Form::Whole.read(units.trim()).ok()?}))
}
