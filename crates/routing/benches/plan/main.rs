//! Times `Network::best_plan`, scoring and search together: `cargo bench -p stockroute-routing`. An argument keeps to
//! the networks whose names have it.

mod cases;

use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use cases::{Cases, Retailer};
use stockroute_geography::Gazetteer;
use stockroute_model::Strategy;
use stockroute_routing::{Budget, Options, Refusal};

/// An order's time is its least over this many passes through all orders, which leaves out other programs' load.
const PASSES: usize = 3;

const REGIONAL: Retailer = Retailer {
    warehouses: 12,
    store_reach_km: None,
    skus: 150,
    assortment: 0.6,
    most_units: 6,
    most_lines: 16,
    most_quantity: 3,
    orders: 1_000,
    has_cards: false,
};
const NATIONAL: Retailer = Retailer {
    warehouses: 150,
    skus: 1_000,
    assortment: 0.15,
    most_units: 120,
    most_lines: 40,
    most_quantity: 48,
    ..REGIONAL
};
const STORES: Retailer =
    Retailer { warehouses: 2_000, store_reach_km: Some(600), assortment: 0.2, most_units: 4, ..REGIONAL };
const WHOLESALE: Retailer = Retailer {
    warehouses: 20,
    skus: 2_000,
    assortment: 0.6,
    most_lines: 2_000,
    most_quantity: 12,
    orders: 100,
    ..NATIONAL
};

fn main() -> Result<()> {
    let gazetteer = Arc::new(Gazetteer::builtin());
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Network | Strategy | Plans | Median | p99 | Slowest | Proven | Proven by `QUICK` |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (name, retailer) in [
        ("12 warehouses", REGIONAL),
        ("150 warehouses", NATIONAL),
        ("2,000 stores", STORES),
        ("20, wholesale", WHOLESALE),
        ("12 warehouses, with cards", Retailer { has_cards: true, ..REGIONAL }),
        ("150 warehouses, with cards", Retailer { has_cards: true, orders: 100, ..NATIONAL }),
        ("2,000 stores, with cards", Retailer { has_cards: true, orders: 200, ..STORES }),
    ] {
        if !name.contains(&wanted) {
            continue;
        }
        let cases = [retailer.cases(&gazetteer)?];
        report(name, "cheapest", &cases)?;
        report(name, "fewest_shipments", &cases)?;
    }
    let cases: Vec<_> = (0..9).map(|seed| cases::facility_location(&gazetteer, seed)).collect::<Result<_>>()?;
    let name = "100 × 1,000 facility location";
    if name.contains(&wanted) { report(name, "cheapest", &cases) } else { Ok(()) }
}

fn report(name: &str, strategy_name: &str, all_cases: &[Cases]) -> Result<()> {
    let strategy: Strategy = serde_json::from_value(strategy_name.into())?;
    let full = Options::at("2027-03-01T12:00:00Z".parse()?);
    let quick = Options { budget: Budget::QUICK, ..full.clone() };
    let (mut times, mut proven, mut proven_quickly) = (Vec::new(), 0_u32, 0_u32);
    for Cases { network, stock, orders } in all_cases {
        let mut timed = Vec::new();
        for order in orders {
            let mut order = order.clone();
            order.strategy = strategy;
            match network.best_plan(&order, stock, &full) {
                // Refusals are quick, and would flatter the figures.
                Err(Refusal::InsufficientStock(_)) => continue,
                plan => proven += u32::from(plan?.optimal),
            }
            proven_quickly += u32::from(network.best_plan(&order, stock, &quick).is_ok_and(|plan| plan.optimal));
            timed.push((order, Duration::MAX));
        }
        for _ in 0..PASSES {
            for (order, least) in &mut timed {
                let start = Instant::now();
                black_box(network.best_plan(black_box(order), stock, &full)?);
                *least = start.elapsed().min(*least);
            }
        }
        times.extend(timed.into_iter().map(|(_, time)| time));
    }

    times.sort_unstable();
    let plans = times.len();
    let [median, p99, slowest] = [plans / 2, plans * 99 / 100, plans - 1].map(|rank| times[rank]);
    let [proven, quickly] = [proven, proven_quickly].map(|count| 100.0 * f64::from(count) / plans as f64);
    println!(
        "| {name} | `{strategy_name}` | {plans} | {median:.1?} | {p99:.1?} | {slowest:.1?} | {proven:.1}% | {quickly:.1}% |"
    );
    Ok(())
}
