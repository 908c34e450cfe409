//! Seeded networks and orders.

use std::sync::Arc;

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::index};
use serde_json::{Value, from_value, json};
use stockroute_geography::Gazetteer;
use stockroute_model::Order;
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
}

impl Retailer {
    pub(crate) fn cases(&self, gazetteer: &Arc<Gazetteer>) -> Result<Cases> {
        let rng = &mut Rng::seed_from_u64(self.warehouses.into());
        let (mut network, mut stock) = (Network::new(Arc::clone(gazetteer)), Stock::new());
        let contiguous =
            json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["AK", "HI"]}]});
        network.put_zone("contiguous".parse()?, from_value(contiguous)?)?;
        for slot in 0..self.warehouses {
            let rates = match self.store_reach_km.filter(|_| slot >= 3) {
                Some(km) => json!([parcel_rate(rng, Some(km), 600)]),
                None => json!([parcel_rate(rng, Some(240), 600), parcel_rate(rng, None, 800)]),
            };
            let warehouse = from_value(json!({"address": address(rng), "rates": rates}))?;
            network.put_warehouse(format!("w{slot}").parse()?, slot, warehouse)?;
        }
        for sku in 0..self.skus {
            let tags = if sku % 25 == 0 { json!(["hazmat"]) } else { json!([]) };
            network.put_product(from_value(
                json!({"sku": name(sku), "weight_kg": rng.random_range(0.05..2.0), "tags": tags}),
            )?)?;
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
        network.put_warehouse(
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
