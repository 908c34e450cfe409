//! Clients that shop, ship and keep stock, and that repeat a request until they have an answer.

mod courier;
mod crowd;
mod docks;
mod imports;
mod orders;
mod paid_orders;
mod preorders;
mod seller;
mod showrooms;
mod stock;

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;
use stockroute_testkit::Api;

use self::orders::Cart;
use crate::history::{Call, Kind, Outcome, Units};

/// Each client has this many orders under way, so that every fault meets some in every state.
const CARTS: usize = 2;

/// What the clients share with whoever runs them.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) answered: AtomicUsize,
    /// At buying in a flash sale.
    pub(crate) attempts: AtomicUsize,
    /// No node of the first release is left, so the steps that it lacks can be taken.
    pub(crate) is_upgraded: AtomicBool,
    pub(crate) must_stop: AtomicBool,
}

pub(crate) struct Client {
    pub(crate) calls: Vec<Call>,
    name: String,
    keys_used: usize,
    nodes: [Api; 2],
    progress: Arc<Progress>,
    random: StdRng,
    /// The units that it took off the shelves and has yet to replace, which keeps the stock level and scarce.
    owed: Units,
}

impl Client {
    pub(crate) fn new(name: String, seed: u64, nodes: [Api; 2], progress: Arc<Progress>) -> Self {
        let random = StdRng::seed_from_u64(seed);
        Self { calls: Vec::new(), name, keys_used: 0, nodes, progress, random, owed: Units::new() }
    }

    pub(crate) async fn work(mut self) -> Vec<Call> {
        let mut carts: [Option<Cart>; CARTS] = Default::default();
        while !self.progress.must_stop.load(Relaxed) {
            match self.random.random_range(0..100) {
                0..8 => self.replenish().await,
                8..10 => self.remove().await,
                10..12 => self.count().await,
                12..14 => self.repeat_an_old_call().await,
                14 if self.is_upgraded() => self.import().await,
                _ => {
                    let place = &mut carts[self.random.random_range(0..CARTS)];
                    *place = match place.take() {
                        Some(cart) => self.advance(cart).await,
                        None => self.begin_order().await,
                    };
                }
            }
        }
        self.calls
    }

    /// The key of a durable step must outlive every fault since.
    async fn repeat_an_old_call(&mut self) {
        let before = self.random.random_range(0..=self.calls.len());
        let is_durable = |call: &&Call| {
            matches!(call.kind, Kind::Sell | Kind::Ship | Kind::Edit | Kind::Return | Kind::Adjust | Kind::Count)
        };
        if let Some(old) = self.calls[..before].iter().filter(is_durable).rfind(|call| call.is_done()) {
            self.send(Call { is_repeat: true, ..old.clone() }).await;
        }
    }

    /// A call with a new key, not yet sent.
    fn call(&mut self, kind: Kind, path: String, body: Value) -> Call {
        self.keys_used += 1;
        Call {
            kind,
            key: format!("{}-{}", self.name, self.keys_used),
            reference: None,
            warehouse: None,
            units: Units::new(),
            path,
            body,
            is_repeat: false,
            is_forbidden: false,
            is_raced: false,
            sent: Timestamp::MIN,
            answered: Timestamp::MAX,
            tries: 0,
            outcome: Outcome::Unanswered,
        }
    }

    fn is_upgraded(&self) -> bool {
        self.progress.is_upgraded.load(Relaxed)
    }

    fn one_in(&mut self, cases: u32) -> bool {
        self.random.random_ratio(1, cases)
    }

    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn owe(&mut self, units: &Units, sign: i64) {
        for (sku, units) in units {
            *self.owed.entry(sku.clone()).or_default() += sign * units;
        }
    }
}

/// A request's `lines`, with the units under this name.
fn lines(units: &Units, name: &str) -> Value {
    units.iter().map(|(sku, units)| serde_json::json!({"sku": sku, name: units})).collect()
}
