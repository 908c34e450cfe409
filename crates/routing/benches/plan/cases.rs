//! Seeded networks and orders.

use std::sync::Arc;

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::index};
use serde_json::{Value, from_value, json};
use stockroute_geography::Gazetteer;
use stockroute_model::v2::Order;
use stockroute_routing::{Level, Network, Stock};

type Rng = Xoshiro256PlusPlus;

pub(crate) struct Cases {
    pub network: Network,
    pub stock: Stock,
    pub orders: Vec<Order>,
}

/// A retailer in the contiguous United States.
pub(crate) struct Retailer {
    pub warehouses: u32,
    /// All but the first three warehouses are stores that deliver only this far.
    pub store_reach_km: Option<u32>,
    pub skus: usize,
    /// The chance that a warehouse stocks a SKU.
    pub assortment: f64,
    pub most_units: u32,
    /// Lines and quantities are log-uniform from 1 to these: mostly small, now and then large.
    pub most_lines: u32,
    pub most_quantity: u32,
    pub orders: usize,
    /// Each warehouse has two carriers with a rate card each, in place of a tariff by distance.
    pub has_cards: bool,
}

impl Retailer {
    pub(crate) fn cases(&self, gazetteer: &Arc<Gazetteer>) -> Result<Cases> {
        let rng = &mut Rng::seed_from_u64(self.warehouses.into());
        let (mut network, mut stock) = (Network::new(Arc::clone(gazetteer)), Stock::new());
        let contiguous =
            json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["AK", "HI"]}]});
        network.put_zone("contiguous".parse()?, from_value(contiguous)?)?;
        for (id, card) in cards().into_iter().filter(|_| self.has_cards) {
            network.put_card(id.parse()?, from_value(card)?)?;
        }
        for slot in 0..self.warehouses {
            let rates = match self.store_reach_km.filter(|_| slot >= 3) {
                reach_km if self.has_cards => card_rates(rng, reach_km),
                Some(km) => json!([parcel_rate(rng, Some(km), 600)]),
                None => json!([parcel_rate(rng, Some(240), 600), parcel_rate(rng, None, 800)]),
            };
            let warehouse = from_value(json!({"address": address(rng), "rates": rates}))?;
            network.set_warehouse(format!("w{slot}").parse()?, slot, warehouse)?;
        }
        for sku in 0..self.skus {
            let tags = if sku % 25 == 0 { json!(["hazmat"]) } else { json!([]) };
            let mut product = json!({"sku": name(sku), "weight_kg": rng.random_range(0.05..2.0), "tags": tags});
            for side in ["length_cm", "width_cm", "height_cm"].into_iter().filter(|_| self.has_cards) {
                product[side] = rng.random_range(5..=25).into();
            }
            network.set_product(from_value(product)?)?;
            let level = |slot| {
                rng.random_bool(self.assortment).then(|| Level {
                    slot,
                    available: rng.random_range(1..=self.most_units),
                    unit_cost: 0,
                })
            };
            stock.insert(name(sku).parse()?, (0..self.warehouses).filter_map(level).collect());
        }
        let order = |_| {
            let count = log_uniform(rng, self.most_lines) as usize;
            let skus = index::sample(rng, self.skus, count);
            let lines: Vec<_> = skus
                .iter()
                .map(|sku| json!({"sku": name(sku), "quantity": log_uniform(rng, self.most_quantity)}))
                .collect();
            from_value(json!({"destination": address(rng), "lines": lines}))
        };
        Ok(Cases { network, stock, orders: (0..self.orders).map(order).collect::<Result<_, _>>()? })
    }
}

/// Uncapacitated facility location in the plane, at the size of OR-Library's largest: 100 sites and 1,000 customers.
pub(crate) fn facility_location(gazetteer: &Arc<Gazetteer>, seed: u64) -> Result<Cases> {
    let rng = &mut Rng::seed_from_u64(seed);
    let (mut network, mut stock) = (Network::new(Arc::clone(gazetteer)), Stock::new());
    let point = |rng: &mut Rng| (rng.random_range(0.0..1000.0_f64), rng.random_range(0.0..1000.0));
    let sites: Vec<_> = (0..100).map(|_| point(rng)).collect();
    let usual_fixed = [180_000_000, 75_000_000, 55_000_000][seed as usize % 3];
    for slot in 0..100 {
        let rate = json!({"per_shipment": usual_fixed / 100 * rng.random_range(80..=120)});
        network.set_warehouse(
            format!("w{slot}").parse()?,
            slot,
            from_value(json!({"address": address(rng), "rates": [rate]}))?,
        )?;
    }
    for sku in 0..1000 {
        let ((x, y), demand) = (point(rng), rng.random_range(100.0..10_000.0));
        let level = |(slot, site): (u32, &(f64, f64))| {
            let cost = demand * (site.0 - x).hypot(site.1 - y) * rng.random_range(1.0..1.25);
            Level { slot, available: 1, unit_cost: cost as u32 }
        };
        stock.insert(name(sku).parse()?, (0..).zip(&sites).map(level).collect());
    }
    let lines: Vec<_> = (0..1000).map(|sku| json!({"sku": name(sku), "quantity": 1})).collect();
    Ok(Cases { network, stock, orders: vec![from_value(json!({"destination": address(rng), "lines": lines}))?] })
}

fn parcel_rate(rng: &mut Rng, max_km: Option<u32>, base: u32) -> Value {
    json!({
        "zone": "contiguous",
        "max_km": max_km,
        "excluded_tags": if max_km.is_some() { json!(["hazmat"]) } else { json!([]) },
        "transit_days": if max_km.is_some() { 1 } else { 4 },
        "per_shipment": base + rng.random_range(0..200),
        "per_km": rng.random_range(0.05..0.25),
        "per_unit": rng.random_range(30..50),
        "per_unit_km": 0.0336,
        "per_kg": rng.random_range(15..35),
    })
}

/// A postal service for light parcels and a ground carrier, with eight zones each. Prices wander about a line.
fn cards() -> [(&'static str, Value); 2] {
    let rng = &mut Rng::seed_from_u64(0);
    let mut card = |breaks: Vec<f64>, base: f64, per_kg: f64| {
        let prices = |zone: u32| {
            let (mut price, per_kg) = (base * (1.0 + 0.06 * f64::from(zone)), per_kg * (1.0 + 0.3 * f64::from(zone)));
            let rises = [0.0].iter().chain(&breaks).zip(&breaks).map(|(lighter, weight)| {
                price += (weight - lighter) * per_kg * rng.random_range(0.6..1.4);
                price as u32
            });
            (zone.to_string(), json!(rises.collect::<Vec<_>>()))
        };
        json!({"unit": "kg", "breaks": breaks, "dim_divisor": 5000, "prices": Value::from_iter((0..8).map(prices))})
    };
    let post = [0.25, 0.5].into_iter().chain((1..=10).map(f64::from)).collect();
    [("post", card(post, 400.0, 90.0)), ("ground", card((1..=30).map(f64::from).collect(), 830.0, 25.0))]
}

/// A rate for each carrier and zone, by the Postal Service's bands of distance.
fn card_rates(rng: &mut Rng, reach_km: Option<u32>) -> Value {
    let (per_shipment, per_unit) = (rng.random_range(120..260), rng.random_range(20..45));
    let bands = (0..).zip([80, 240, 480, 970, 1_610, 2_250, 2_900, 20_000]);
    let rates = ["post", "ground"].into_iter().flat_map(|carrier| {
        bands.clone().map(move |(zone, km): (u32, u32)| {
            json!({
                "carrier": carrier, "card": carrier, "card_zone": zone.to_string(), "zone": "contiguous",
                "max_km": km.min(reach_km.unwrap_or(km)), "transit_days": 1 + zone / 2,
                "excluded_tags": if carrier == "post" { json!(["hazmat"]) } else { json!([]) },
                "per_shipment": per_shipment, "per_unit": per_unit,
            })
        })
    });
    rates.collect()
}

fn address(rng: &mut Rng) -> Value {
    let (lat, lon) = (rng.random_range(29.0..47.0), rng.random_range(-122.0..-72.0));
    json!({"country": "US", "postal_code": "67202", "lat": lat, "lon": lon})
}

fn log_uniform(rng: &mut Rng, most: u32) -> u32 {
    f64::from(most + 1).powf(rng.random_range(0.0..1.0)) as u32
}

fn name(sku: usize) -> String {
    format!("SKU-{sku}")
}
