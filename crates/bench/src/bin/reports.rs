//! A month's reports over many orders, while checkout goes on: `scripts/bench reports [--ledger sqlite] [--orders N]`

use std::time::{Duration, Instant};

use clap::Parser;
use jiff::{SignedDuration, Timestamp};
use stockroute_bench::{
    catalogue::Catalogue,
    median,
    report::{Target, Verdicts},
    stand::{Layout, Ledger, Product, Stand},
    trickle::{during_checkout, open_warehouses, print_head, print_row},
};

const ORDERS_A_FILE: u32 = 100_000;
const GROUPINGS: [&str; 6] = ["day", "warehouse", "seller", "channel", "carrier", "subdivision"];
const ROUNDS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(1_800);

#[derive(Parser)]
#[command(bin_name = "scripts/bench reports")]
struct Flags {
    #[arg(long, default_value_t = 1_000_000)]
    orders: u32,
    #[arg(long, default_value = "postgres")]
    ledger: Ledger,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { orders, ledger } = Flags::parse();
    let product = Product::stocked(Layout { ledger, nodes: 1, primaries: None }, Catalogue::USUAL).await;
    let (api, skus, end) = (product.admin(), Catalogue::USUAL.sku_names(), Timestamp::now());
    for first in (0..orders).step_by(ORDERS_A_FILE as usize) {
        let file = Catalogue::order_file(&skus, first..orders.min(first + ORDERS_A_FILE), orders, end);
        let report = api.request("POST", "/v1/reservations/imports").patience(PATIENCE).bytes(file).await.ok();
        assert_eq!(report["failed"], 0, "{}", report["errors"][0]);
    }
    open_warehouses(api).await;

    let (process, mut verdicts) = (product.processes().nodes[0], Verdicts::default());
    let month = format!("from={}&to={end}&time_zone=America/Chicago", end - SignedDuration::from_hours(31 * 24));
    let reports = async {
        for grouping in GROUPINGS {
            let mut times = Vec::new();
            for _ in 0..ROUNDS {
                let began = Instant::now();
                let report = api
                    .get(&format!("/v1/reports/fulfillment?{month}&group_by={grouping}"))
                    .patience(PATIENCE)
                    .await
                    .ok();
                times.push(began.elapsed().as_secs_f64());
                assert_eq!(report["totals"]["orders"], orders);
            }
            verdicts.judge(&format!("By {grouping}"), median(times), " s", Target::Under(2.0));
        }
    };
    // Before and after, since PostgreSQL is still tidying up after the import.
    let checkout_alone = async || {
        let ((), time, waits) = during_checkout(api, tokio::time::sleep(Duration::from_secs(10))).await;
        print_row(0, "checkout alone", time, process, waits);
    };
    print_head();
    checkout_alone().await;
    let ((), time, waits) = during_checkout(api, reports).await;
    print_row(orders as usize, "reports, one after another", time, process, waits);
    checkout_alone().await;

    let (halfway, began) = (end + Timestamp::now().duration_since(end) / 2, Instant::now());
    let file = api.get(&format!("/v1/stock/export?as_of={halfway}")).patience(PATIENCE).await.text;
    verdicts.note(
        &format!("{} cells as they were halfway", file.lines().count() - 1),
        began.elapsed().as_secs_f64(),
        " s",
    );
    print!("{verdicts}");
}
