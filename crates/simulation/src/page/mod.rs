//! One HTML page that compares scenarios. It has no script, and loads nothing. `maud` escapes every text.

mod charts;
mod map;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::map::Atlas;
use crate::{Outcome, Scenario};

const STYLE: &str = include_str!("style.css");

/// There is an outcome for each scenario.
pub fn page(scenarios: &[Scenario], outcomes: &[Outcome]) -> String {
    let (atlas, days) = (Atlas::new(scenarios, outcomes), outcomes.iter().flat_map(|one| one.cost_by_day.keys()));
    let bars = |title: &str, unit: &str, of: fn(&Outcome) -> Option<f64>| charts::bars(title, unit, outcomes, of);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Stockroute: what if" }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                h1 { "What if" }
                p {
                    (grouped(outcomes.first().map_or(0, |first| first.orders))) " orders"
                    @if let Some((first, last)) = days.clone().min().zip(days.max()) { ", from " (first) " to " (last) }
                    ". Costs are in minor units, such as cents."
                }
                (table(outcomes))
                div.grid {
                    (bars("Cost of an order", "", Outcome::cost_of_an_order))
                    (bars("Orders that are split", "%", |one| share(one.split_orders, one.sold())))
                    (bars("Orders that are filled", "%", |one| share(one.filled, one.orders)))
                    (bars("Days to deliver", "", |one| one.mean_days_to_deliver))
                }
                (charts::running_cost(outcomes))
                h2 { "Who would serve where" }
                p { "A dot has the colour of the warehouse that sends most shipments there. Its area shows how many go there in all." }
                (atlas.land())
                div.grid.wide {
                    @for (scenario, outcome) in scenarios.iter().zip(outcomes) { (atlas.map(scenario, outcome)) }
                }
                @if outcomes.iter().any(|one| !one.shortages.is_empty()) {
                    h2 { "What was lacking most" }
                    div.grid { @for outcome in outcomes { (shortages(outcome)) } }
                }
                footer { "Made by Stockroute. Outlines from Natural Earth and the U.S. Census Bureau. Places from GeoNames (CC BY 4.0)." }
            } }
        }
    };
    page.into_string()
}

fn table(outcomes: &[Outcome]) -> Markup {
    let figure = |value: Option<f64>, unit: &str| value.map(|value| format!("{value:.1}{unit}")).unwrap_or_default();
    html! {
        div.scrolls { table {
            thead { tr {
                @for heading in ["Scenario", "Cost", "An order", "Against the first", "Shipments", "Split", "Filled", "Days"] {
                    th scope="col" { (heading) }
                }
            } }
            tbody {
                @for (number, one) in outcomes.iter().enumerate() { tr {
                    th scope="row" { (swatch(number)) (one.name) }
                    td { (grouped(one.cost)) }
                    td { (figure(one.cost_of_an_order(), "")) }
                    td { @if let Some(more) = one.dearer_than(&outcomes[0]).filter(|_| number > 0) { (format!("{more:+.1}%")) } }
                    td { (grouped(one.shipments)) }
                    td { (figure(share(one.split_orders, one.sold()), "%")) }
                    td { (figure(share(one.filled, one.orders), "%")) }
                    td { (figure(one.mean_days_to_deliver, "")) }
                } }
            }
        } }
    }
}

fn shortages(outcome: &Outcome) -> Markup {
    html! {
        figure {
            figcaption { (outcome.name) }
            table {
                thead { tr { th scope="col" { "SKU" } th scope="col" { "Missing units" } } }
                tbody { @for lack in &outcome.shortages { tr { th scope="row" { (lack.sku) } td { (grouped(lack.missing_units)) } } } }
            }
        }
    }
}

/// In percent.
fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
}

/// Such as `1,250`.
fn grouped(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1_000), number % 1_000) }
}

/// The golden angle keeps each hue far from those before it.
fn colour(number: usize) -> String {
    format!("hsl({:.0} 68% {}%)", (212.0 + 137.5 * number as f64) % 360.0, [48, 56, 38][number % 3])
}

fn swatch(number: usize) -> Markup {
    html! { span.swatch style={ "background: " (colour(number)) } {} }
}
