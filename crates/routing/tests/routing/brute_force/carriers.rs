//! Carriers and rate cards for the cases, and what they charge by the manual's rules.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, from_value, json};

use super::{Assignment, Case, Depot};
use crate::world::World;

const TAGS: [&str; 2] = ["hazmat", "fragile"];
/// Cubic centimetres a kilogram, which makes a cubic centimetre count as a gram.
const DIVISOR: u64 = 1_000;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Goods {
    grams: u64,
    /// What its size counts for.
    bulk_grams: u64,
    /// A bit for each.
    tags: u8,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Way {
    pub carrier: Option<&'static str>,
    pub fixed: u64,
    pub per_unit: u64,
    pub transit_days: Option<u64>,
    pub excluded_tags: u8,
    pub card: Option<Card>,
}

#[derive(Debug, Clone)]
pub(super) struct Card {
    id: usize,
    /// In hundredths of a kilogram.
    breaks: Vec<u64>,
    zones: [Vec<u64>; 2],
    zone: usize,
    counts_size: bool,
}

impl Case {
    /// Gives the products weights, sizes and tags, and most warehouses carriers.
    pub(super) fn with_carriers(mut self, seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(!seed);
        let (tag_chance, spread) = ([0.0, 0.3, 0.6][rng.random_range(0..3)], [0, 3, 300][rng.random_range(0..3)]);
        let tags = |rng: &mut Xoshiro256PlusPlus| if rng.random_bool(tag_chance) { rng.random_range(1..=2) } else { 0 };
        for goods in &mut self.goods {
            let [grams, bulk_grams] = [(); 2].map(|()| [0, 5, 250, 335, 500, 1_000, 1_400][rng.random_range(0..7)]);
            *goods = Goods { grams, bulk_grams, tags: tags(rng) };
        }
        let cards = [0, 1].map(|id| Card::drawn(id, rng));
        for depot in &mut self.depots {
            let (usual, count) = (depot.ways[0].fixed.min(900), rng.random_range(0..=3));
            let way = |carrier| Way {
                carrier,
                fixed: usual + rng.random_range(0..=spread),
                per_unit: rng.random_range(0..=spread.min(40)),
                transit_days: rng.random_bool(0.9).then(|| rng.random_range(1..=4)),
                excluded_tags: tags(rng),
                card: cards
                    .get(rng.random_range(0..5) / 2)
                    .map(|card| Card { zone: rng.random_range(0..2), ..card.clone() }),
            };
            if count > 0 {
                depot.ways = [Some("post"), None, Some("freight")].into_iter().take(count).map(way).collect();
            }
            let may_have_begun = depot.preferred && depot.ways[0].carries(self.goods[0]);
            depot.begun = (may_have_begun && rng.random_bool(0.7)).then(|| rng.random_range(1..=3));
        }
        self
    }

    pub(super) fn ways_in_time<'a>(&self, depot: &'a Depot) -> impl Iterator<Item = &'a Way> {
        depot
            .usable_ways()
            .filter(|way| self.within_days.is_none_or(|limit| way.transit_days.is_some_and(|days| days <= limit)))
    }

    /// The days and the shipping cost of each way that could take a depot's shipment.
    pub(super) fn offers(&self, assignment: &Assignment, at: usize) -> Vec<(u64, u64)> {
        let (depot, all) = (&self.depots[at], self.lines.iter().zip(assignment));
        let sent = all.filter(|(_, units)| units[at] > 0);
        let parts =
            sent.flat_map(|(line, units)| self.parts(line).into_iter().map(move |(sku, each)| (sku, each * units[at])));
        let added: Vec<_> = parts.map(|(sku, units)| (self.goods[sku], units)).collect();
        let before = [(self.goods[0], depot.begun.unwrap_or(0))];
        let offer = |way: &Way| {
            let price = |contents: &[(Goods, u32)]| way.card.as_ref().map_or(0, |card| card.price(contents));
            let once = match depot.preferred {
                true => price(&[&added[..], &before].concat()) - price(&before),
                false => way.fixed + price(&added),
            };
            let units: u64 = added.iter().map(|(_, units)| u64::from(*units)).sum();
            (way.transit_days.unwrap_or(u64::MAX), once + way.per_unit * units)
        };
        self.ways_in_time(depot).filter(|way| added.iter().all(|(goods, _)| way.carries(*goods))).map(offer).collect()
    }

    /// With each shipment by the cheapest way that takes no more than some days.
    pub(super) fn cost(&self, assignment: &Assignment, most_days: Option<u64>) -> u64 {
        let of_depot = |at: usize| {
            let own_costs =
                self.lines.iter().zip(assignment).map(|(line, units)| u64::from(units[at]) * self.unit_cost(line, at));
            let in_time =
                self.offers(assignment, at).into_iter().filter(|(days, _)| most_days.is_none_or(|most| *days <= most));
            own_costs.sum::<u64>() + in_time.map(|(_, cost)| cost).min().unwrap()
        };
        (0..self.depots.len()).filter(|&at| assignment.iter().any(|units| units[at] > 0)).map(of_depot).sum()
    }
}

impl Depot {
    pub(super) fn usable_ways(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().take(if self.begun.is_some() { 1 } else { usize::MAX })
    }
}

impl Goods {
    pub(super) fn product(self, sku: usize) -> Value {
        let (weight_kg, height_cm) = (self.grams as f64 / 1e3, self.bulk_grams as f64 / 1e2);
        json!({"sku": sku.to_string(), "weight_kg": weight_kg, "tags": named(self.tags),
               "length_cm": 10, "width_cm": 10, "height_cm": height_cm})
    }
}

impl Way {
    pub(super) fn carries(&self, goods: Goods) -> bool {
        let fits = |card: &Card| card.hundredths(&[(goods, 1)]) <= *card.breaks.last().unwrap();
        self.excluded_tags & goods.tags == 0 && self.card.as_ref().is_none_or(fits)
    }

    /// Puts its card in the world.
    pub(super) fn rate(&self, world: &mut World) -> Value {
        let mut rate = json!({"carrier": self.carrier, "per_shipment": self.fixed, "per_unit": self.per_unit,
                              "transit_days": self.transit_days, "excluded_tags": named(self.excluded_tags)});
        if let Some(Card { id, breaks, zones: [near, far], zone, counts_size }) = &self.card {
            let breaks: Vec<_> = breaks.iter().map(|&weight| weight as f64 / 100.0).collect();
            let card = json!({"unit": "kg", "breaks": breaks, "dim_divisor": counts_size.then_some(DIVISOR),
                              "prices": {"0": near, "1": far}});
            world.network.put_card(id.to_string().parse().unwrap(), from_value(card).unwrap()).unwrap();
            (rate["card"], rate["card_zone"]) = (json!(id.to_string()), json!(zone.to_string()));
        }
        rate
    }
}

impl Card {
    /// Its prices may stay level, creep or leap, so that they lie on no line or curve.
    fn drawn(id: usize, rng: &mut Xoshiro256PlusPlus) -> Self {
        let count = rng.random_range(1..=5);
        let mut rising = |first: u64, rises: &[u64]| {
            let next = |sum: &mut u64, _| {
                *sum += rises[rng.random_range(0..rises.len())];
                Some(*sum)
            };
            (0..count).scan(first, next).collect::<Vec<_>>()
        };
        let (breaks, zones) =
            (rising(0, &[25, 50, 100, 133]), [0, 300].map(|first| rising(first, &[0, 1, 40, 45, 700])));
        Self { id, breaks, zones, zone: 0, counts_size: rng.random_bool(0.7) }
    }

    fn hundredths(&self, contents: &[(Goods, u32)]) -> u64 {
        let sum =
            |of: fn(&Goods) -> u64| contents.iter().map(|(goods, units)| of(goods) * u64::from(*units)).sum::<u64>();
        (sum(|goods| goods.grams).max(sum(|goods| goods.bulk_grams) * u64::from(self.counts_size)) + 5) / 10
    }

    fn price(&self, contents: &[(Goods, u32)]) -> u64 {
        let (prices, heaviest) = (&self.zones[self.zone], *self.breaks.last().unwrap());
        let (mut rest, mut price) = (self.hundredths(contents), 0);
        while rest > heaviest {
            (rest, price) = (rest - heaviest, price + prices.last().unwrap());
        }
        price + prices[self.breaks.iter().position(|&most| most >= rest).unwrap()]
    }
}

fn named(tags: u8) -> Vec<&'static str> {
    TAGS.into_iter().enumerate().filter(|(bit, _)| tags >> bit & 1 == 1).map(|(_, tag)| tag).collect()
}
