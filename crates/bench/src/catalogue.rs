//! The seeded shop that the order benchmarks buy from.

use std::{ops::Range, sync::LazyLock, time::Duration};

use futures_util::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, index::sample},
};
use serde_json::json;
use stockroute_geography::{Gazetteer, Region};
use stockroute_testkit::Api;

/// In each cell: more than any run can sell.
pub const UNITS: u32 = 100_000_000;

/// These ship anywhere, and each SKU is in half of them, so that most orders have a choice and some must be split.
const WAREHOUSES: [&str; 12] =
    ["07102", "17013", "30303", "32801", "43215", "60601", "66101", "75201", "80202", "89502", "92408", "98032"];
const STORE_REACH_KM: u32 = 600;
const SHARE_OF_SKUS_IN_A_STORE: f64 = 0.2;

/// Where orders go, and where stores stand.
pub(crate) static ZIP_CODES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let places = Gazetteer::builtin().samples(Region::Country("US".parse().unwrap())).unwrap();
    places.into_iter().filter_map(|place| place.postal_code).collect()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Catalogue {
    /// They are named `SKU-0`, `SKU-1` and so on.
    pub skus: usize,
    /// Shops that ship nearby, besides the 12 warehouses.
    pub stores: usize,
}

impl Catalogue {
    pub const USUAL: Self = Self { skus: 10_000, stores: 0 };

    pub fn sites(self) -> usize {
        WAREHOUSES.len() + self.stores
    }

    pub async fn put_network(self, api: &Api) {
        let random = &mut StdRng::seed_from_u64(0);
        let site = |number| {
            let (zip_code, max_km) = match WAREHOUSES.get(number) {
                Some(zip_code) => (*zip_code, None),
                None => (ZIP_CODES.choose(random).unwrap().as_str(), Some(STORE_REACH_KM)),
            };
            let rate = json!({
                "max_km": max_km, "transit_days": 3, "per_shipment": random.random_range(600..1000),
                "per_km": 0.1, "per_unit": random.random_range(30..50), "per_unit_km": 0.03,
            });
            let site = json!({"address": {"country": "US", "postal_code": zip_code}, "rates": [rate]});
            api.put(&format!("/v1/warehouses/site-{number}"), site)
        };
        let requests = stream::iter((0..self.sites()).map(site));
        requests.for_each_concurrent(4, async |request| drop(request.until_answered().await.ok())).await;
    }

    /// A file of three-line orders, numbered from a larger run of them that is spread evenly over the 30 days before `end`.
    pub fn order_file(skus: &[String], numbers: Range<u32>, of_all: u32, end: Timestamp) -> String {
        let random = &mut StdRng::seed_from_u64(numbers.start.into());
        let mut file = String::from("reference,placed_at,country,postal_code,sku,quantity\n");
        for number in numbers {
            let placed_at =
                end - SignedDuration::from_hours(30 * 24).mul_f64(1.0 - f64::from(number) / f64::from(of_all));
            let zip_code = ZIP_CODES.choose(random).unwrap();
            for sku in sample(random, skus.len(), 3) {
                file +=
                    &format!("{number},{placed_at:.0},US,{zip_code},{},{}\n", skus[sku], random.random_range(1..=2));
            }
        }
        file
    }

    pub fn sku_names(self) -> Vec<String> {
        (0..self.skus).map(|sku| format!("SKU-{sku}")).collect()
    }

    /// Returns the number of cells.
    pub async fn put_stock(self, api: &Api) -> usize {
        let (mut file, mut cells) = (String::from("warehouse,sku,on_hand\n"), 0);
        // Two generators, so that the warehouses' stock is the same with stores and without.
        let [mut warehouses, mut stores] = [1, 2].map(StdRng::seed_from_u64);
        for sku in 0..self.skus {
            let warehouses = sample(&mut warehouses, WAREHOUSES.len(), WAREHOUSES.len() / 2);
            let stores = (WAREHOUSES.len()..self.sites()).filter(|_| stores.random_bool(SHARE_OF_SKUS_IN_A_STORE));
            for site in warehouses.into_iter().chain(stores) {
                file += &format!("site-{site},SKU-{sku},{UNITS}\n");
                cells += 1;
            }
        }
        let import = api.request("POST", "/v1/stock/imports?counted_at=now").patience(Duration::from_secs(900));
        assert_eq!(import.bytes(file).await.ok()["applied"], cells);
        cells
    }
}
