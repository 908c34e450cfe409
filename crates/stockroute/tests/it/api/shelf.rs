//! Time and stock: however late a change is reported, `on_hand` ends at what the shelf has.

use futures_util::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use rand::{prelude::*, rngs::StdRng};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request};

use super::counts::moment;
use crate::shop;

const CASES: u64 = 150;
/// Each case begins with this many orders of [`ORDER_SIZE`] units, sold from a shelf that has just enough.
const ORDERS: usize = 3;
const ORDER_SIZE: i64 = 2;
const FIRST_STOCK: i64 = ORDERS as i64 * ORDER_SIZE;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Event {
    Receive(i64),
    Remove(i64),
    /// What the count finds, which may be any figure: units get lost and turn up.
    Count(i64),
    Ship(usize),
    Return(usize),
    /// The warehouse cannot find an order's units.
    Reject(usize),
}

/// The reference: a real shelf, to which things happen in the order of their true times.
struct Shelf {
    units: i64,
    /// The units of an unpaid hold that lasts throughout.
    held: i64,
    history: Vec<Event>,
}

impl Shelf {
    fn has_seen(&self, event: Event) -> bool {
        self.history.contains(&event)
    }

    fn is_open(&self, order: usize) -> bool {
        !self.has_seen(Event::Ship(order)) && !self.has_seen(Event::Reject(order))
    }

    fn committed(&self) -> i64 {
        (0..ORDERS).filter(|order| self.is_open(*order)).count() as i64 * ORDER_SIZE
    }

    /// Does nothing with an event that could not happen now.
    fn undergo(&mut self, event: Event) {
        self.units = match event {
            Event::Receive(units) => self.units + units,
            Event::Remove(units) if units <= self.units => self.units - units,
            Event::Count(found) => found,
            Event::Ship(order) if self.is_open(order) && self.units >= ORDER_SIZE => self.units - ORDER_SIZE,
            Event::Return(order) if self.has_seen(Event::Ship(order)) && !self.has_seen(event) => {
                self.units + ORDER_SIZE
            }
            // Whatever was there for this order is not. The other orders' units may still be.
            Event::Reject(order) if self.is_open(order) => {
                self.units.min(self.held + self.committed() - ORDER_SIZE).max(self.units - ORDER_SIZE)
            }
            _ => return,
        };
        self.history.push(event);
    }

    fn random(random: &mut StdRng) -> Self {
        let held = random.random_range(0..3);
        let mut shelf = Self { units: FIRST_STOCK + held, held, history: Vec::new() };
        for _ in 0..random.random_range(3..14) {
            let order = random.random_range(0..ORDERS);
            shelf.undergo(match random.random_range(0..10) {
                0..3 => Event::Receive(random.random_range(1..12)),
                3..6 => Event::Remove(random.random_range(1..=shelf.units.max(1))),
                6 => Event::Count(random.random_range(0..9)),
                7..9 => Event::Ship(order),
                _ => Event::Return(order),
            });
        }
        // A rejection has no time of its own, so it is later than all that are dated.
        for order in 0..ORDERS {
            if random.random_bool(0.3) {
                shelf.undergo(Event::Reject(order));
            }
        }
        shelf
    }
}

/// Any order of arrival in which a return follows its shipment, and a rejection every earlier change but counts.
fn arrivals(history: &[Event], random: &mut StdRng) -> Vec<usize> {
    let awaits = |later: Event, earlier: Event| match later {
        Event::Return(order) => earlier == Event::Ship(order),
        Event::Reject(_) => !matches!(earlier, Event::Count(_)),
        _ => false,
    };
    let (mut pending, mut arrived): (Vec<_>, Vec<_>) = ((0..history.len()).collect(), Vec::new());
    while !pending.is_empty() {
        let pick = random.random_range(0..pending.len());
        if !pending[..pick].iter().any(|earlier| awaits(history[pending[pick]], history[*earlier])) {
            arrived.push(pending.remove(pick));
        }
    }
    arrived
}

fn adjust(shop: &Api, sku: &str, delta: i64, time: Timestamp) -> Request {
    let lines = json!([{"sku": sku, "delta": delta}]);
    shop.post(
        "/v1/warehouses/east/adjustments",
        json!({"reason": "moved", "force": true, "occurred_at": time, "lines": lines}),
    )
}

fn count(shop: &Api, sku: &str, found: i64, time: Timestamp) -> Request {
    shop.post("/v1/warehouses/east/counts", json!({"counted_at": time, "lines": [{"sku": sku, "on_hand": found}]}))
}

fn reject(shop: &Api, sale: &Value) -> Request {
    shop.shipment_step(sale, "east", "reject", json!({"out_of_stock": true, "otherwise": "cancel"}))
}

async fn play(shop: &Api, seed: u64) {
    let mut random = StdRng::seed_from_u64(seed);
    let (shelf, sku) = (Shelf::random(&mut random), format!("SKU-{seed}"));
    let start = Timestamp::now() - SignedDuration::from_hours(1);
    adjust(shop, &sku, FIRST_STOCK + shelf.held, start).await.ok();
    if shelf.held > 0 {
        shop.hold(&[(&sku, shelf.held as u32)]).await.ok();
    }
    let mut sales = Vec::new();
    for _ in 0..ORDERS {
        sales.push(shop.sell(&[(&sku, ORDER_SIZE as u32)]).await.ok());
    }
    let arrivals = arrivals(&shelf.history, &mut random);
    for &index in &arrivals {
        let time = start + SignedDuration::from_mins(1 + index as i64);
        let report = match shelf.history[index] {
            Event::Receive(units) => adjust(shop, &sku, units, time),
            Event::Remove(units) => adjust(shop, &sku, -units, time),
            Event::Count(found) => count(shop, &sku, found, time),
            Event::Ship(order) => shop.shipment_step(&sales[order], "east", "ship", json!({"occurred_at": time})),
            Event::Return(order) => {
                let lines = json!([{"sku": sku, "quantity": ORDER_SIZE}]);
                shop.step(&sales[order], "returns", json!({"lines": lines, "warehouse": "east", "occurred_at": time}))
            }
            Event::Reject(order) => reject(shop, &sales[order]),
        };
        report.await.ok();
    }
    let truth = [shelf.units, shelf.held, shelf.committed()].map(|units| units as u64);
    assert_eq!(shop.levels("east", &sku).await, truth, "seed {seed}: {:?}, arriving as {arrivals:?}", shelf.history);
}

#[tokio::test]
async fn changes_that_arrive_in_any_order_end_at_the_true_figure() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    stream::iter(0..CASES).for_each_concurrent(16, |seed| play(&shop, seed)).await;
}

#[tokio::test]
async fn a_late_receipt_makes_up_what_an_empty_shelf_gave() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 2), ("TILL", 1), ("NEW", 1)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    adjust(&shop, "A", -2, moment().await).await.ok();
    let delivery = moment().await;
    shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    for sku in ["TILL", "NEW"] {
        adjust(&shop, sku, -3, moment().await).await.ok();
    }

    for (sku, time, on_hand) in [("A", delivery, 8), ("TILL", delivery, 8), ("NEW", moment().await, 10)] {
        adjust(&shop, sku, 10, time).await.ok();
        assert_eq!(shop.levels("east", sku).await, [on_hand, 0, 0], "{sku}");
    }
}

#[tokio::test]
async fn units_that_a_count_found_missing_are_not_written_off_again() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    shop.sell(&[("A", 3)]).await.ok();
    count(&shop, "A", 3, moment().await).await.ok();
    reject(&shop, &sale).await.ok();
    assert_eq!(shop.levels("east", "A").await, [3, 0, 3]);

    shop.adjust("east", &[("B", 5)]).await.ok();
    let (sale, hold) = (shop.sell(&[("B", 2)]).await.ok(), shop.hold(&[("B", 3)]).await.ok());
    count(&shop, "B", 3, moment().await).await.ok();
    reject(&shop, &sale).await.ok();
    shop.step(&hold, "confirm", json!({})).await.ok();
    assert_eq!(shop.levels("east", "B").await, [3, 0, 3]);
}

#[tokio::test]
async fn a_row_of_an_export_that_nobody_edited_is_no_count() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10), ("B", 10), ("C", 10)]).await;
    let earlier = moment().await;
    let edited = shop.get("/v1/stock/export").await.text.replace("east,A,10,", "east,A,15,");
    shop.request("POST", "/v1/stock/imports").bytes(edited).await.ok();

    count(&shop, "B", 7, earlier).await.ok();
    adjust(&shop, "C", 4, earlier).await.ok();
    for (sku, on_hand) in [("A", 15), ("B", 7), ("C", 14)] {
        assert_eq!(shop.levels("east", sku).await, [on_hand, 0, 0], "{sku}");
    }
}

#[tokio::test]
async fn a_shipment_cannot_have_left_long_before_its_order() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 2)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    let ship = shop.shipment_step(&sale, "east", "ship", json!({"occurred_at": "2016-01-04T09:00:00Z"}));
    ship.await.invalid("before the order was made");
    assert_eq!(shop.levels("east", "A").await, [2, 0, 2]);
}
