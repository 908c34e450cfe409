//! Servers that are compared take their rounds in turn, so that a machine whose speed drifts favours none.
//!
//! Each round is on new stores, and nothing else runs meanwhile: one server's housekeeping cannot slow another.

use serde_json::json;
use stockroute_bench::{
    catalogue::{Catalogue, UNITS},
    load::{Cart, Pace, Work},
    stand::{Layout, Product},
};

use crate::{
    Flags,
    baseline::{Baseline, Kind},
    series::{Figures, Series},
    trial::Trial,
};

/// It is past the catalogue's own SKUs, and in one warehouse only.
pub(crate) const LONE_SKU: usize = Catalogue::USUAL.skus;

pub(crate) struct Runner {
    pub(crate) name: String,
    pub(crate) server: Server,
    pub(crate) work: Work,
}

#[derive(Clone, Copy)]
pub(crate) enum Server {
    Product(Layout, Catalogue),
    /// The product with [`LONE_SKU`], whose cell may be spread.
    OneCell {
        layout: Layout,
        is_spread: bool,
    },
    /// With so many connections to its store.
    Baseline(Kind, u16),
}

pub(crate) async fn race(flags: &Flags, title: &str, runners: &[Runner]) -> Vec<Figures> {
    let mut all: Vec<_> = runners.iter().map(|_| Series::default()).collect();
    for _ in 0..flags.rounds {
        for (&Runner { server, work, .. }, series) in runners.iter().zip(&mut all) {
            let product = match server {
                Server::Product(layout, catalogue) => Product::stocked(layout, catalogue).await,
                Server::OneCell { layout, is_spread } => one_cell(layout, is_spread).await,
                Server::Baseline(kind, connections) => {
                    let mut trial = Trial::warm_up(flags, baseline(kind, connections, work.cart).await, work).await;
                    series.add_round(&mut trial, Pace::Flat, flags.seconds).await;
                    continue;
                }
            };
            series.add_round(&mut Trial::warm_up(flags, product, work).await, Pace::Flat, flags.seconds).await;
        }
    }
    all.into_iter().zip(runners).map(|(series, runner)| series.print(title, &runner.name)).collect()
}

pub(crate) async fn baseline(kind: Kind, connections: u16, cart: Cart) -> Baseline {
    Baseline::start(kind, Catalogue::USUAL.skus, connections, cart).await
}

async fn one_cell(layout: Layout, is_spread: bool) -> Product {
    let (product, sku) = (Product::stocked(layout, Catalogue::USUAL).await, format!("SKU-{LONE_SKU}"));
    product.admin().post("/v1/warehouses/site-0/counts", json!({"lines": [{"sku": sku, "on_hand": UNITS}]})).await.ok();
    if is_spread {
        product.admin().put(&format!("/v1/warehouses/site-0/stock/{sku}/spread"), json!({})).await.ok();
    }
    product
}
