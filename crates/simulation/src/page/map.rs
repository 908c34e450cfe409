//! Maps of which warehouse serves where. NOTICE.txt has the credit for the outlines.

use std::{cmp::Reverse, collections::BTreeMap};

use maud::{Markup, html};
use stockroute_model::WarehouseId;

use super::{colour, grouped, swatch};
use crate::{Outcome, Scenario, outcome::SQUARE_DEGREES};

/// By region, its rings. Each is steps east and north, in hundredths of a degree.
const OUTLINES: &str = include_str!("outlines.json");
const WIDTH: f64 = 600.0;
const MARGIN_DEGREES: f64 = 3.0;
/// Of the dot with the most shipments, and of the smallest.
const RADII: [f64; 2] = [12.0, 2.5];

/// What all the maps share, so that they can be compared: their frame, their colours and the size of their dots.
pub(super) struct Atlas<'a> {
    west: f64,
    north: f64,
    /// Units of the picture for a degree east, and for one north.
    scale: [f64; 2],
    height: f64,
    /// Those that send anything, each with the number of its colour.
    warehouses: BTreeMap<&'a WarehouseId, usize>,
    most_shipments: u64,
}

/// The shipments to one square, and the slot of the warehouse that sends most of them.
struct Dot {
    lat: f64,
    lon: f64,
    shipments: u64,
    slot: u32,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(scenarios: &[Scenario], outcomes: &'a [Outcome]) -> Self {
        let all: Vec<_> = outcomes.iter().flat_map(dots).collect();
        let senders = scenarios.iter().zip(outcomes).flat_map(|(scenario, outcome)| {
            outcome
                .warehouses
                .keys()
                .filter_map(|id| scenario.network.warehouse(id))
                .map(|depot| [depot.place.lon, depot.place.lat])
        });
        let places: Vec<_> = all.iter().map(|dot| [dot.lon, dot.lat]).chain(senders).collect();
        let [[west, east], [south, north]] = [0, 1].map(|axis| {
            let along = places.iter().map(|place| place[axis]);
            let [least, greatest] = [f64::min, f64::max].map(|pick| along.clone().reduce(pick).unwrap_or(0.0));
            [least - MARGIN_DEGREES, greatest + MARGIN_DEGREES]
        });
        // A degree east is shorter away from the equator. A narrow frame is widened to a square.
        let shortening = north.midpoint(south).to_radians().cos().max(0.2);
        let across = (east - west).max((north - south) / shortening);
        let scale = [WIDTH / across, WIDTH / across / shortening];
        let mut warehouses: BTreeMap<_, _> =
            outcomes.iter().flat_map(|one| one.warehouses.keys()).map(|id| (id, 0)).collect();
        warehouses.values_mut().enumerate().for_each(|(number, colour)| *colour = number);
        let (west, most_shipments) =
            (west.midpoint(east) - across / 2.0, all.iter().map(|dot| dot.shipments).fold(1, u64::max));
        Self { west, north, scale, height: (north - south) * scale[1], warehouses, most_shipments }
    }

    /// The outlines within the frame, which each map refers to.
    pub(super) fn land(&self) -> Markup {
        let regions: BTreeMap<&str, Vec<Vec<i32>>> = serde_json::from_str(OUTLINES).unwrap_or_default();
        let mut path = String::new();
        for steps in regions.values().flatten() {
            let walk = |at: &mut [f64; 2], step: &[i32; 2]| {
                *at = [0, 1].map(|axis| at[axis] + f64::from(step[axis]) / 100.0);
                Some(self.point(at[1], at[0]))
            };
            let ring: Vec<_> = steps.as_chunks().0.iter().scan([0.0; 2], walk).collect();
            let overlaps =
                |axis: usize, end: f64| ring.iter().any(|at| at[axis] > 0.0) && ring.iter().any(|at| at[axis] < end);
            if overlaps(0, WIDTH) && overlaps(1, self.height) {
                path.push('M');
                path.extend(ring.iter().map(|[x, y]| format!("{x:.1},{y:.1} ")));
                path.push('Z');
            }
        }
        html! { svg.unseen aria-hidden="true" { defs { path #land d=(path) {} } } }
    }

    pub(super) fn map(&self, scenario: &Scenario, outcome: &Outcome) -> Markup {
        let number_of = |id: &WarehouseId| self.warehouses.get(id).copied().unwrap_or(0);
        let mut senders = Vec::from_iter(&outcome.warehouses);
        senders.sort_by_key(|(_, sent)| Reverse(sent.shipments));
        html! {
            figure {
                figcaption { (outcome.name) }
                svg.map viewBox=(format!("0 0 {WIDTH} {:.0}", self.height)) role="img" aria-label="Where each warehouse sends" {
                    use href="#land" {}
                    @for dot in dots(outcome) {
                        @let [x, y] = self.point(dot.lat, dot.lon).map(|at| format!("{at:.1}"));
                        @let radius = (RADII[0] * (dot.shipments as f64 / self.most_shipments as f64).sqrt()).max(RADII[1]);
                        @let number = scenario.network.in_slot(dot.slot).map_or(0, |depot| number_of(&depot.id));
                        circle cx=(x) cy=(y) r=(format!("{radius:.1}")) fill=(colour(number)) {}
                    }
                    @for depot in senders.iter().filter_map(|(id, _)| scenario.network.warehouse(id)) {
                        @let [x, y] = self.point(depot.place.lat, depot.place.lon).map(f64::round);
                        rect x=(x - 4.0) y=(y - 4.0) width="8" height="8" fill=(colour(number_of(&depot.id))) {}
                        text x=(x) y=(y - 8.0) text-anchor="middle" { (depot.id) }
                    }
                }
                ul { @for (id, sent) in senders { li { (swatch(number_of(id))) (id) " " b { (grouped(sent.shipments)) } } } }
            }
        }
    }

    fn point(&self, lat: f64, lon: f64) -> [f64; 2] {
        [(lon - self.west) * self.scale[0], (self.north - lat) * self.scale[1]]
    }
}

/// The largest first, so that none hides a smaller one.
fn dots(outcome: &Outcome) -> Vec<Dot> {
    let mut squares = Vec::from_iter(
        outcome.squares.iter().map(|(&(row, column, slot), &count)| ((row, column), Reverse(count), slot)),
    );
    squares.sort_unstable();
    let dot = |senders: &[((i16, i16), Reverse<u64>, u32)]| {
        let ((row, column), _, slot) = senders[0];
        let [lat, lon] = [row, column].map(|number| (f64::from(number) + 0.5) * SQUARE_DEGREES);
        Dot { lat, lon, shipments: senders.iter().map(|(_, count, _)| count.0).sum(), slot }
    };
    let mut dots = Vec::from_iter(squares.chunk_by(|one, next| one.0 == next.0).map(dot));
    dots.sort_by_key(|dot| Reverse(dot.shipments));
    dots
}
