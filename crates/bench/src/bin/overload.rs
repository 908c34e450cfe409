//! A flash sale on one node: a crowd on few units, the cost of refusing it, and twice the load that can be taken.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the benchmark")]

use std::time::Duration;

use serde_json::json;
use stockroute_bench::{
    catalogue::Catalogue,
    load::{CONNECTIONS, Cart, Life, Pace, Tally, Work},
    median, percentile,
    report::{
        Target::{AtLeast, Under},
        Verdicts,
    },
    stand::{Ledger, Product, Round, Stand},
};

const UNITS: u64 = 1_000;
const ATTEMPTS: u64 = 50_000;
const ROUND: Duration = Duration::from_secs(3);
const OVERLOAD_ROUND: Duration = Duration::from_secs(10);
/// More than a node lets wait, so that arrivals never wait for a connection.
const CROWD: usize = 3_000;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let product = Product::stocked(Ledger::Postgres, Catalogue::USUAL).await;
    let mut verdicts = Verdicts::default();
    sell_out(&product, &mut verdicts).await;
    overload(&product, &mut verdicts).await;
    print!("{verdicts}");
}

async fn sell_out(product: &Product, verdicts: &mut Verdicts) {
    let (scarce, mut generator) = (Catalogue::USUAL.skus, product.connect(CONNECTIONS).await);
    let sku = format!("SKU-{scarce}");
    product.admin().adjust("site-0", &[(&sku, UNITS.cast_signed())]).await.ok();
    let (rush, mut tally) = (Work { cart: Cart::Only(scarce), life: Life::HoldThenConfirm }, Tally::default());
    while tally.held + tally.failed("hold") < ATTEMPTS {
        tally.add(generator.run(rush, Pace::Flat, ROUND / 10).await);
    }
    let levels = product.admin().levels("site-0", &sku).await;
    assert_eq!(json!([tally.completed() as u64, levels]), json!([UNITS, [UNITS, 0, UNITS]]));
    println!("{} attempts at {UNITS} units sold {}.", tally.held + tally.failed("hold"), tally.completed());

    // The generator's own time is left out.
    let mut cost = async |sku: usize| {
        let work = Work { cart: Cart::Only(sku), life: Life::Hold };
        let Round { tally, cpu_microseconds: used, .. } =
            Round::run(product, &mut generator, work, Pace::Flat, ROUND).await;
        used[..3].iter().sum::<f64>() / (tally.held + tally.failed("hold")) as f64
    };
    let mut pairs = Vec::new();
    for _ in 0..3 {
        pairs.push([cost(scarce).await, cost(0).await]);
    }
    let [refusal, hold] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side])));
    println!("In the node, Redis and PostgreSQL, a refusal takes {refusal:.0} µs and a one-line hold {hold:.0} µs.");
    verdicts.judge("CPU of a sold-out refusal against a hold", refusal / hold, "×", Under(1.0 / 3.0));
}

async fn overload(product: &Product, verdicts: &mut Verdicts) {
    let work = Work { cart: Cart::ThreeOf(Catalogue::USUAL.skus), life: Life::HoldThenConfirm };
    let mut peak = 0.0_f64;
    for connections in [CONNECTIONS, 256, 1_024] {
        let mut generator = product.connect(connections).await;
        let rate = Round::run(product, &mut generator, work, Pace::Flat, OVERLOAD_ROUND).await.per_second();
        println!("{connections} connections complete {rate:.0} orders a second.");
        peak = peak.max(rate);
    }

    println!("\n| Offered a second | Completed | Shed | Confirms that failed | Confirm p99 ms | Node MB |");
    println!("|--:|--:|--:|--:|--:|--:|");
    let (mut generator, mut rates, mut memory, mut failed) = (product.connect(CROWD).await, vec![], vec![], 0);
    for _ in 0..5 {
        let mut round = Round::run(product, &mut generator, work, Pace::PerSecond(2.0 * peak), OVERLOAD_ROUND).await;
        let p99 = percentile(&mut round.tally.confirm_times, 0.99).as_millis();
        let (rate, [node, ..], tally) = (round.per_second(), product.processes().megabytes(), &round.tally);
        let shed = tally.failed("hold") as f64 / round.elapsed.as_secs_f64();
        println!("| {:.0} | {rate:.0} | {shed:.0} | {} | {p99} | {node:.0} |", 2.0 * peak, tally.failed("confirm"));
        rates.push(rate);
        memory.push(node);
        failed += tally.failed("confirm");
    }
    verdicts.judge(
        "Completed orders at twice the peak load, against the peak",
        median(rates) / peak,
        "×",
        AtLeast(0.8),
    );
    verdicts.judge("Confirms that failed", failed as f64, "", Under(1.0));
    verdicts.judge("The node's memory, last round against second", memory[4] / memory[1], "×", Under(1.1));
}
