//! Figures that have orders taken off already.

use futures_util::{StreamExt, stream};
use jiff::Timestamp;
use rand::{prelude::*, rngs::StdRng};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request};

use super::counts::moment;
use crate::{shop, with};

const CASES: u64 = 80;
/// What the books say at first. The shelf has anything up to this, which only the snapshot can tell.
const BOOKED: i64 = 30;

fn count(shop: &Api, sku: &str, figure: i64, request: Value) -> Request {
    let lines = json!({"basis": "available", "lines": [{"sku": sku, "on_hand": figure}]});
    shop.post("/v1/warehouses/east/counts", with(lines, request))
}

fn import(shop: &Api, query: &str, file: impl Into<Vec<u8>>) -> Request {
    shop.request("POST", &format!("/v1/stock/imports?warehouse=east&{query}")).bytes(file)
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Event {
    /// A hold, which is confirmed at once or by a later `Pay`.
    Order {
        is_paid: bool,
    },
    Pay,
    Cancel,
    Ship {
        is_reported: bool,
    },
    /// The oldest shipment that has not been reported is, with its true time.
    Report,
    Receive,
    /// The time of the source's shelf.
    CountedAt,
    OrdersThrough,
    /// The snapshot arrives.
    Send,
}

struct Order {
    reservation: Value,
    is_paid: bool,
    /// Neither shipped nor cancelled.
    open: i64,
    /// What the source takes off for it, if it knows of it.
    in_source: i64,
    is_known: bool,
}

/// The reference: a real shelf, and another system's view of it.
struct World<'a> {
    shop: &'a Api,
    sku: String,
    random: StdRng,
    shelf: i64,
    orders: Vec<Order>,
    unreported: Vec<(usize, Value)>,
    /// With the shelf then.
    counted_at: Option<(Timestamp, i64)>,
    orders_through: Option<Timestamp>,
}

impl World<'_> {
    async fn undergo(&mut self, event: Event) {
        let (shop, sku, units) = (self.shop, self.sku.clone(), self.random.random_range(1..4));
        match event {
            Event::Order { is_paid } => {
                let lines = [(sku.as_str(), units as u32)];
                let reply = if is_paid { shop.sell(&lines) } else { shop.hold(&lines) }.until_answered().await;
                if reply.body["code"] != "insufficient_stock" {
                    let is_known = is_paid && self.orders_through.is_none();
                    self.orders.push(Order {
                        reservation: reply.ok(),
                        is_paid,
                        open: units,
                        in_source: units,
                        is_known,
                    });
                }
            }
            Event::Pay => {
                let Some(order) = self.orders.iter_mut().find(|order| !order.is_paid) else { return };
                let reply = shop.step(&order.reservation, "confirm", json!({})).await;
                if reply.body["code"] != "insufficient_stock" {
                    reply.ok();
                    (order.is_paid, order.is_known) = (true, self.orders_through.is_none());
                }
            }
            Event::Cancel => {
                let Some((index, units)) = self.take_open(units) else { return };
                let order = &mut self.orders[index];
                shop.step(&order.reservation, "cancel", json!({"lines": [{"sku": sku, "quantity": units}]})).await.ok();
                if self.counted_at.is_none() || self.orders_through.is_none() {
                    order.in_source -= units;
                }
            }
            Event::Ship { is_reported } => {
                let Some((index, units)) = self.take_open(units.min(self.shelf)) else { return };
                self.shelf -= units;
                if self.counted_at.is_none() {
                    self.orders[index].in_source -= units;
                }
                let lines = json!({"lines": [{"sku": sku, "quantity": units}]});
                match is_reported {
                    true => self.report(index, lines).await,
                    false => self.unreported.push((index, with(lines, json!({"occurred_at": moment().await})))),
                }
            }
            Event::Report if !self.unreported.is_empty() => {
                let (index, shipment) = self.unreported.remove(0);
                self.report(index, shipment).await;
            }
            Event::Report => {}
            Event::Receive => {
                shop.adjust("east", &[(&sku, units)]).await.ok();
                self.shelf += units;
            }
            Event::CountedAt => self.counted_at = Some((moment().await, self.shelf)),
            Event::OrdersThrough => self.orders_through = Some(moment().await),
            Event::Send => self.send().await,
        }
    }

    /// Up to so many units of some sale that has any left.
    fn take_open(&mut self, most: i64) -> Option<(usize, i64)> {
        let open = self.orders.iter_mut().enumerate().filter(|(_, order)| order.is_paid && order.open.min(most) > 0);
        let (index, order) = open.choose(&mut self.random)?;
        let units = order.open.min(most);
        order.open -= units;
        Some((index, units))
    }

    async fn report(&self, order: usize, shipment: Value) {
        self.shop.shipment_step(&self.orders[order].reservation, "east", "ship", shipment).await.ok();
    }

    async fn send(&mut self) {
        let ((counted_at, shelf), orders_through) = (self.counted_at.unwrap(), self.orders_through.unwrap());
        let figure =
            shelf - self.orders.iter().filter(|order| order.is_known).map(|order| order.in_source).sum::<i64>();
        let request = if self.random.random_bool(0.5) {
            count(self.shop, &self.sku, figure, json!({"counted_at": counted_at, "orders_through": orders_through}))
        } else {
            let query = format!("basis=available&counted_at={counted_at}&orders_through={orders_through}");
            import(self.shop, &query, format!("sku,available\n{},{figure}\n", self.sku))
        };
        request.until_answered().await.ok();
    }
}

fn story(random: &mut StdRng) -> Vec<Event> {
    let event = |random: &mut StdRng| match random.random_range(0..11) {
        0..3 => Event::Order { is_paid: random.random_bool(0.7) },
        3 => Event::Pay,
        4..6 => Event::Cancel,
        6..9 => Event::Ship { is_reported: random.random_bool(0.5) },
        9 => Event::Report,
        _ => Event::Receive,
    };
    let mut marks = [Event::CountedAt, Event::OrdersThrough, Event::Send];
    marks[..2].shuffle(random);
    let mut story = vec![Event::Order { is_paid: true }];
    for mark in marks.map(Some).into_iter().chain([None]) {
        story.extend((0..random.random_range(0..6)).map(|_| event(random)));
        story.extend(mark);
    }
    story
}

async fn play(shop: &Api, seed: u64) {
    let (mut random, sku) = (StdRng::seed_from_u64(seed), format!("SKU-{seed}"));
    let (story, shelf) = (story(&mut random), random.random_range(0..=BOOKED));
    shop.adjust("east", &[(&sku, BOOKED)]).await.ok();
    if seed.is_multiple_of(8) {
        shop.put(&format!("/v1/warehouses/east/stock/{sku}/spread"), json!({"shards": 2})).until_answered().await.ok();
    }
    let (orders, unreported) = (Vec::new(), Vec::new());
    let mut world = World { shop, sku, random, shelf, orders, unreported, counted_at: None, orders_through: None };
    for &event in &story {
        world.undergo(event).await;
    }
    while !world.unreported.is_empty() {
        world.undergo(Event::Report).await;
    }
    let open = |is_paid| world.orders.iter().filter(|order| order.is_paid == is_paid).map(|order| order.open).sum();
    let truth = [world.shelf, open(false), open(true)].map(|units| units as u64);
    assert_eq!(shop.levels("east", &world.sku).await, truth, "seed {seed}, from {shelf}: {story:?}");
}

#[tokio::test]
async fn a_net_snapshot_ends_at_the_true_shelf_whatever_happens_around_its_two_times() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    stream::iter(0..CASES).for_each_concurrent(8, |seed| play(&shop, seed)).await;
}

#[tokio::test]
async fn the_orders_that_the_source_knew_of_are_not_taken_off_twice() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let known = shop.sell(&[("A", 3)]).await.ok();
    let orders_through = moment().await;
    let later = shop.sell(&[("A", 2)]).await.ok();
    let cell = count(&shop, "A", 7, json!({"counted_at": "now", "orders_through": orders_through})).await.ok();
    assert_eq!(cell["items"][0]["available"], 5);
    for sale in [known, later] {
        shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    }
    assert_eq!(shop.levels("east", "A").await, [5, 0, 0]);
}

#[tokio::test]
async fn a_net_layout_warns_of_sold_units_until_it_is_told_its_basis() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10), ("B", 10), ("LEFT-OUT", 4)]).await;
    shop.sell(&[("A", 3), ("LEFT-OUT", 1)]).await.ok();
    let file = "Handle,SKU,Committed,Unavailable,On hand\na,A,3,0,10\nb,B,0,0,10\n";
    for (options, warnings, available) in [("", 1, 4), ("basis=on_hand", 0, 4), ("basis=available&missing=zero", 0, 7)]
    {
        let report = import(&shop, &format!("counted_at=now&{options}"), file).await.ok();
        let named = report["warnings"].as_array().unwrap().iter().filter(|note| note["row"] == 2);
        assert_eq!(named.filter(|note| note["reason"].as_str().unwrap().contains("basis=available")).count(), warnings);
        assert_eq!(report["warnings"].as_array().unwrap().len(), warnings);
        assert_eq!(shop.cell("east", "A").await["available"], available, "{options}");
    }
    assert_eq!(shop.levels("east", "LEFT-OUT").await, [1, 0, 1]);
    assert_eq!(import(&shop, "counted_at=now", "sku,qty\nA,10\n").await.ok()["warnings"], json!([]));
}

#[tokio::test]
async fn a_basis_that_cannot_be_meant_is_refused() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let now = moment().await;
    for (figure, request, named) in [
        (1, json!({}), "counted_at"),
        (-1, json!({"counted_at": now, "basis": "on_hand"}), "lines[0].on_hand"),
        (1, json!({"counted_at": now, "basis": "on_hand", "orders_through": now}), "orders_through"),
        (1, json!({"counted_at": now, "orders_through": "2999-01-01T00:00:00Z"}), "future"),
    ] {
        count(&shop, "A", figure, request).await.invalid(named);
    }
    import(&shop, "basis=available", shop.get("/v1/stock/export").await.text).await.invalid("basis");
    assert_eq!(shop.levels("east", "A").await, [10, 0, 0]);
}
