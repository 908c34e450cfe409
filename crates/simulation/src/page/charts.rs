//! The page's charts. Each scenario has one colour in all of them.

use maud::{Markup, html};

use super::{colour, grouped, swatch};
use crate::Outcome;

/// Of the plot, within its margins.
const WIDTH: f64 = 860.0;
const HEIGHT: f64 = 220.0;

/// Each begins at zero.
pub(super) fn bars(title: &str, unit: &str, outcomes: &[Outcome], of: fn(&Outcome) -> Option<f64>) -> Markup {
    let greatest = outcomes.iter().filter_map(of).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        figure {
            figcaption { (title) }
            @for (number, outcome) in outcomes.iter().enumerate() {
                div.label {
                    span { (outcome.name) }
                    b { (of(outcome).map_or("none".into(), |value| format!("{value:.1}{unit}"))) }
                }
                div.bar style=(format!("width: {:.1}%; background: {}", 100.0 * of(outcome).unwrap_or(0.0) / greatest, colour(number))) {}
            }
        }
    }
}

/// Nothing, unless the orders span several days.
pub(super) fn running_cost(outcomes: &[Outcome]) -> Markup {
    let days = outcomes.iter().flat_map(|one| one.cost_by_day.keys().copied());
    let Some((first, last)) = days.clone().min().zip(days.max()).filter(|(first, last)| first < last) else {
        return html! {};
    };
    let step = round_up(outcomes.iter().map(|one| one.cost).fold(1, u64::max).div_ceil(4));
    let greatest = 4.0 * step as f64;
    let points = |outcome: &Outcome| {
        let mut so_far = 0.0;
        let point = |(day, cost): (&jiff::civil::Date, &u64)| {
            so_far += *cost as f64;
            let along = day.duration_since(first).div_duration_f64(last.duration_since(first));
            format!("{:.1},{:.1} ", WIDTH * along, HEIGHT * (1.0 - so_far / greatest))
        };
        outcome.cost_by_day.iter().map(point).collect::<String>()
    };
    html! {
            figure {
                figcaption { "Cost so far, day by day" }
                svg viewBox=(format!("-120 -12 {} {}", WIDTH + 132.0, HEIGHT + 44.0)) role="img" aria-label="Each scenario's running cost" {
                    @for quarter in 0..=4_u32 {
                        @let y = HEIGHT * (1.0 - f64::from(quarter) / 4.0);
                        line.rule x1="0" x2=(WIDTH) y1=(y) y2=(y) {}
                        text x="-10" y=(y + 4.0) text-anchor="end" { (grouped(step.saturating_mul(quarter.into()))) }
                    }
                    text x="0" y=(HEIGHT + 24.0) { (first) }
                    text x=(WIDTH) y=(HEIGHT + 24.0) text-anchor="end" { (last) }
                    @for (number, outcome) in outcomes.iter().enumerate() {
                        polyline points=(points(outcome)) stroke=(colour(number)) { title { (outcome.name) } }
                    }
                }
    ul { @for (number, outcome) in outcomes.iter().enumerate() { li { (swatch(number)) (outcome.name) } } }
            }
        }
}

/// To a number that has only zeros after its first digit.
fn round_up(number: u64) -> u64 {
    number.next_multiple_of(10_u64.pow(number.ilog10()))
}
