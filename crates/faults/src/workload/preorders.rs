//! Buyers at the docks. Most will wait for their units, and the others try to take them first.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use rand::RngExt;
use serde_json::json;
use tokio::time::{sleep, timeout};

use super::{Client, docks::day, lines, orders::Cart};
use crate::{
    catalogue::{DOCK_KIT, DOCK_SKUS},
    history::{Call, Kind, Order, Units},
};

const OPEN_ORDERS: usize = 8;

impl Client {
    /// Its last orders are still open at the audit.
    pub(crate) async fn preorder(mut self) -> Vec<Call> {
        let mut carts: [Option<Cart>; OPEN_ORDERS] = Default::default();
        while !self.progress.must_stop.load(Relaxed) {
            let place = &mut carts[self.random.random_range(0..OPEN_ORDERS)];
            *place = match place.take() {
                Some(cart) => self.look_in_on(cart).await,
                None => self.order_ahead().await,
            };
            sleep(Duration::from_millis(20)).await;
        }
        self.calls
    }

    async fn order_ahead(&mut self) -> Option<Cart> {
        let skus = if self.one_in(10) { &DOCK_SKUS[..] } else { &DOCK_SKUS[..2] };
        let skus = if self.one_in(5) { &[DOCK_KIT] } else { skus };
        let units = Units::from([(); 2].map(|()| (self.any(skus).into(), self.random.random_range(1..=3))));
        let (kind, mut body) = match self.one_in(3) {
            true => (Kind::Hold, json!({"ttl_seconds": 2})),
            false => (Kind::Sell, json!({"confirm": true})),
        };
        body["destination"] = json!({"country": "US", "postal_code": "07102"});
        body["lines"] = lines(&units, "quantity");
        body["wait_until"] = json!((!self.one_in(4)).then(|| day(30)));
        let mut call = self.call(kind, "/v1/reservations".into(), body);
        call.body["reference"] = json!(call.key);
        Cart::from_answer(self.send(Call { reference: Some(call.key.clone()), units, ..call }).await)
    }

    /// The service changes a waiting order by itself, so it is read again first.
    async fn look_in_on(&mut self, cart: Cart) -> Option<Cart> {
        let read = self.nodes[self.random.random_range(0..2)].get(&format!("/v1/reservations/{}", cart.order.id));
        let now = match timeout(Duration::from_secs(1), read.try_send()).await {
            Ok(Ok(reply)) if reply.status != 503 => reply.body,
            _ => return Some(cart),
        };
        let order: Order = serde_json::from_value(now.clone()).ok().filter(Order::is_open)?;
        let ready = order.shipments.iter().position(|one| one.awaits.is_none() && !one.unshipped().is_empty());
        let call = match ready {
            _ if order.status == "held" => self.step(&cart, Kind::Confirm, "/confirm", json!({})),
            _ if self.one_in(10) => self.step(&cart, Kind::Cancel, "/cancel", json!({})),
            Some(index) => {
                let (id, shipment) = (now["shipments"][index]["id"].as_str()?, &order.shipments[index]);
                let body = json!({"lines": lines(&shipment.unshipped(), "quantity")});
                let call = self.step(&cart, Kind::Ship, &format!("/shipments/{id}/ship"), body);
                Call { warehouse: Some(shipment.warehouse.clone()), units: shipment.unshipped(), ..call }
            }
            None => return Some(cart),
        };
        Cart::from_answer(self.send(call).await)
    }
}
