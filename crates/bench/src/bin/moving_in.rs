//! A file of open orders, while checkout goes on: `scripts/bench moving_in [--ledger postgres] [--primaries N] [ORDERS]...`
//!
//! An order has one to three lines, and one in four names its warehouse. One SKU in fifty has too little stock.

use std::{fmt::Write, time::Duration};

use clap::Parser;
use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use stockroute_bench::{
    stand::{Layout, Ledger, Product, Stand},
    trickle::{ZIP_CODES, during_checkout, open_warehouses, print_head, print_row},
};

const SKUS: usize = 2_000;

#[derive(Parser)]
#[command(bin_name = "scripts/bench moving_in")]
struct Flags {
    /// The files' sizes
    #[arg(default_values_t = [50_000])]
    orders: Vec<usize>,
    #[arg(long, default_value = "sqlite")]
    ledger: Ledger,
    /// Of a Redis Cluster [default: one Redis]
    #[arg(long)]
    primaries: Option<usize>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { orders: sizes, ledger, primaries } = Flags::parse();
    print_head();
    for orders in sizes {
        measure(orders, Product::empty(Layout { ledger, nodes: 1, primaries }).await).await;
    }
}

async fn measure(orders: usize, product: Product) {
    let (api, process) = (product.admin(), product.processes().nodes[0]);
    open_warehouses(api).await;
    let skus: Vec<_> = (0..SKUS).map(|number| format!("OLD-{number}")).collect();
    let units = |number: usize| if number.is_multiple_of(50) { 1 } else { orders as i64 / 1_000 };
    let stock: Vec<_> = skus.iter().enumerate().map(|(number, sku)| (sku.as_str(), units(number))).collect();
    for warehouse in 0..ZIP_CODES.len() {
        api.adjust(&format!("w{warehouse}"), &stock).await.ok();
    }
    let file = file(orders, &skus);
    let rows = file.lines().count() - 1;

    let ((), time, waits) = during_checkout(api, tokio::time::sleep(Duration::from_secs(2))).await;
    print_row(rows, "checkout alone", time, process, waits);
    for (work, dry_run, counted) in
        [("dry run", "true", "imported"), ("import", "false", "imported"), ("again", "false", "skipped")]
    {
        let request = api.request("POST", "/v1/reservations/imports").query(&[("dry_run", dry_run)]);
        let request = request.patience(Duration::from_secs(1_800)).bytes(file.clone());
        let (reply, time, waits) = during_checkout(api, request.into_future()).await;
        let report = reply.ok();
        assert_eq!(report[counted], orders, "{}", report["errors"][0]);
        print_row(rows, &format!("{work}: {orders} {counted}, {} short", report["short"]), time, process, waits);
    }
}

fn file(orders: usize, skus: &[String]) -> String {
    let mut random = StdRng::seed_from_u64(1);
    let mut file = String::from("reference,sku,quantity,country,postal_code,customer,placed_at,warehouse\n");
    for order in 0..orders {
        let placed_at = Timestamp::now() - SignedDuration::from_secs(random.random_range(0..7 * 86_400));
        let [to, from] = [(); 2].map(|()| random.random_range(0..ZIP_CODES.len()));
        let (zip_code, warehouse) = (ZIP_CODES[to], if order % 4 == 0 { format!("w{from}") } else { String::new() });
        for _ in 0..random.random_range(1..=3) {
            let (sku, quantity) = (&skus[random.random_range(0..skus.len())], random.random_range(1..=2));
            writeln!(file, "#{order},{sku},{quantity},US,{zip_code},customer-{order},{placed_at:.0},{warehouse}")
                .expect("a string takes any text");
        }
    }
    file
}
