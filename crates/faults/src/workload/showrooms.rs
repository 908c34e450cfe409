//! Buyers of kits on three channels, and the manager who changes the kits and renews the allocations meanwhile.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use rand::RngExt;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{Client, lines, orders::Cart};
use crate::{
    catalogue::{CHANNELS, KITS, PARTS, SHARED_PART, SHOWROOMS},
    history::{Call, Kind, Line, Units},
};

const OPEN_ORDERS: usize = 10;

impl Client {
    pub(crate) async fn open_showrooms(&mut self) {
        for showroom in SHOWROOMS {
            self.restock(showroom, PARTS.map(|(sku, units)| (sku.into(), units)).into()).await;
            for channel in CHANNELS {
                self.allocate(showroom, channel).await;
            }
        }
        for kit in KITS {
            self.define(kit).await;
        }
        // The other node learns of the kits within a second.
        sleep(Duration::from_secs(1)).await;
    }

    pub(crate) async fn manage_showrooms(mut self) -> Vec<Call> {
        while !self.progress.must_stop.load(Relaxed) {
            let (showroom, channel, kit) = (self.any(&SHOWROOMS), self.any(&CHANNELS), self.any(&KITS));
            if self.one_in(4) {
                self.define(kit).await
            } else {
                self.allocate(showroom, channel).await
            }
            sleep(Duration::from_millis(self.random.random_range(100..900))).await;
        }
        self.calls
    }

    pub(crate) async fn buy_furniture(mut self) -> Vec<Call> {
        let mut carts: [Option<Cart>; OPEN_ORDERS] = Default::default();
        while !self.progress.must_stop.load(Relaxed) {
            let place = &mut carts[self.random.random_range(0..OPEN_ORDERS)];
            *place = match place.take() {
                Some(cart) => self.see_to(cart).await,
                None => self.order_furniture().await,
            };
            sleep(Duration::from_millis(20)).await;
        }
        self.calls
    }

    async fn order_furniture(&mut self) -> Option<Cart> {
        let skus = [KITS[0].0, KITS[1].0, SHARED_PART];
        let units = Units::from([(); 2].map(|()| (self.any(&skus).into(), self.random.random_range(1..=2))));
        let channel = CHANNELS.get(self.random.random_range(0..=CHANNELS.len())).map(|(id, ..)| id);
        let kind = self.any(&[Kind::Hold, Kind::Sell]);
        let mut body = if kind == Kind::Hold { json!({"ttl_seconds": 2}) } else { json!({"confirm": true}) };
        (body["destination"], body["channel"]) = (json!({"country": "US", "postal_code": "07102"}), json!(channel));
        body["lines"] = lines(&units, "quantity");
        let mut call = self.call(kind, "/v1/reservations".into(), body);
        call.body["reference"] = json!(call.key);
        Cart::from_answer(self.send(Call { reference: Some(call.key.clone()), units, ..call }).await)
    }

    /// None of a sale's steps can be refused, so its client always knows it.
    async fn see_to(&mut self, cart: Cart) -> Option<Cart> {
        let open = cart.order.shipments.iter().position(|shipment| !shipment.unshipped().is_empty());
        let call = match (cart.order.status.as_str(), open) {
            ("held", _) if self.one_in(3) => self.step(&cart, Kind::Release, "/release", json!({})),
            ("held", _) => self.step(&cart, Kind::Confirm, "/confirm", json!({})),
            ("confirmed", Some(index)) => self.handle_parts(&cart, index),
            ("fulfilled", _) => return self.return_a_part(&cart).await,
            _ => return None,
        };
        let (call, answer) = self.send(call).await;
        if let (Kind::Ship, Some(showroom)) = (call.kind, call.warehouse.as_deref().filter(|_| call.is_done())) {
            self.restock(showroom, call.units.clone()).await;
        }
        Cart::from_answer((call, answer))
    }

    fn handle_parts(&mut self, cart: &Cart, index: usize) -> Call {
        let shipment = &cart.order.shipments[index];
        let route = |step: &str| format!("/shipments/{}/{step}", cart.shipment_ids[index]);
        let part = self.any(&shipment.lines.iter().filter(|line| line.unshipped() > 0).collect::<Vec<_>>());
        match self.random.random_range(0..10) {
            0..3 => self.cancel_all(cart),
            3 => self.step(cart, Kind::Cancel, "/cancel", json!({"lines": one_of(part)})),
            4..8 => {
                let lines = self.one_in(2).then(|| one_of(part));
                let mut call =
                    self.step(cart, Kind::Reject, &route("reject"), json!({"lines": lines, "otherwise": "cancel"}));
                call.body["reason"] = json!(call.key);
                call
            }
            _ => {
                let call = self.step(cart, Kind::Ship, &route("ship"), json!({}));
                Call { warehouse: Some(shipment.warehouse.clone()), units: shipment.unshipped(), ..call }
            }
        }
    }

    /// It is taken off the shelf again, which keeps the stock scarce.
    async fn return_a_part(&mut self, cart: &Cart) -> Option<Cart> {
        let parts = cart.order.shipments.iter().flat_map(|shipment| &shipment.lines);
        let (part, showroom) = (parts.rev().find(|line| line.shipped > 0)?, self.any(&SHOWROOMS));
        let call = self.step(cart, Kind::Return, "/returns", json!({"lines": one_of(part), "warehouse": showroom}));
        self.send(Call { warehouse: Some(showroom.into()), units: [(part.sku.clone(), 1)].into(), ..call }).await;
        self.restock(showroom, [(part.sku.clone(), -1)].into()).await;
        None
    }

    async fn restock(&mut self, showroom: &str, units: Units) {
        let (path, body) = (format!("/v1/warehouses/{showroom}/adjustments"), json!({"lines": lines(&units, "delta")}));
        self.at_dock(Kind::Adjust, showroom, path, units, body).await;
    }

    async fn allocate(&mut self, showroom: &str, (channel, protected, cap): (&str, Option<i64>, Option<i64>)) {
        let body = json!({"lines": [{"sku": SHARED_PART, "channel": channel, "protected": protected, "cap": cap}]});
        let call = self.call(Kind::Allocate, format!("/v1/warehouses/{showroom}/allocations"), body);
        self.send(Call { warehouse: Some(showroom.into()), ..call }).await;
    }

    async fn define(&mut self, (kit, other_part): (&str, &str)) {
        let parts = Units::from([(SHARED_PART.into(), self.random.random_range(2..=4)), (other_part.into(), 1)]);
        let body = json!({"products": [{"sku": kit, "components": lines(&parts, "quantity")}]});
        let call = self.call(Kind::DefineKit, "/v1/products".into(), body);
        self.send(call).await;
    }
}

/// The `lines` that name one unit.
fn one_of(part: &Line) -> Value {
    json!([{"line": part.line, "sku": part.sku, "quantity": 1}])
}
