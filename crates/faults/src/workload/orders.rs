//! An order's whole life, one step at a time.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use rand::RngExt;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Client, lines};
use crate::{
    catalogue::{COUNTED_SKUS, IMPATIENT_STORE, SKUS, WAREHOUSES},
    history::{Call, Kind, Line, Order, Units},
};

/// Every hold made among faults is short, so that all have ended soon after the last.
const MAX_TTL_SECONDS: u32 = 4;
const LASTING_TTL_SECONDS: u32 = 3_600;
/// All the clients buy for the same two customers, so that they race for their limits, and one gives way this often.
const OPERATIONS_A_CUSTOMER: usize = 100;

/// An order as its client last saw it.
pub(super) struct Cart {
    pub(super) order: Order,
    pub(super) shipment_ids: Vec<String>,
    /// A stray copy of a rejection, a move or an edit may yet change its shipments.
    pub(super) is_in_doubt: bool,
}

impl Client {
    pub(super) async fn begin_order(&mut self) -> Option<Cart> {
        let (kind, terms) = match self.one_in(3) {
            true => (Kind::Sell, json!({"confirm": true})),
            false => (Kind::Hold, json!({"ttl_seconds": self.ttl_seconds()})),
        };
        self.place(kind, terms).await
    }

    /// A hold that is still open at the audit.
    pub(crate) async fn hold_for_long(&mut self) {
        self.place(Kind::Hold, json!({"ttl_seconds": LASTING_TTL_SECONDS})).await;
    }

    /// Sells and cancels one order after another for a while, and gives the longest that a sale took.
    pub(crate) async fn time_sales(&mut self, length: Duration) -> Duration {
        let (began, mut longest) = (Instant::now(), Duration::ZERO);
        while began.elapsed() < length {
            let sent = Instant::now();
            let sale = self.place(Kind::Sell, json!({"confirm": true})).await;
            longest = longest.max(sent.elapsed());
            if let Some(cart) = sale {
                let call = self.cancel_all(&cart);
                self.send(call).await;
            }
        }
        longest
    }

    /// Takes one step. None when the client is done with the order.
    pub(super) async fn advance(&mut self, cart: Cart) -> Option<Cart> {
        match cart.order.status.as_str() {
            "held" => self.check_out(cart).await,
            "confirmed" => self.fulfil(cart).await,
            "fulfilled" if self.one_in(3) => self.send_back(cart).await,
            "expired" | "released" if self.one_in(3) => {
                let call = self.step(&cart, Kind::Reacquire, "/confirm", json!({"reacquire": true}));
                Cart::from_answer(self.send(call).await)
            }
            _ => None,
        }
    }

    async fn place(&mut self, kind: Kind, mut body: Value) -> Option<Cart> {
        let units = self.fill_basket(&mut body);
        if self.one_in(2) {
            let customer =
                self.progress.answered.load(Relaxed) / OPERATIONS_A_CUSTOMER + self.random.random_range(0..2);
            body["customer"] = json!(format!("customer-{customer}"));
        }
        let mut call = self.call(kind, "/v1/reservations".into(), body);
        call.body["reference"] = json!(call.key);
        Cart::from_answer(self.send(Call { reference: Some(call.key.clone()), units, ..call }).await)
    }

    async fn check_out(&mut self, mut cart: Cart) -> Option<Cart> {
        let call = match self.random.random_range(0..100) {
            0..4 => return None,
            4..10 => {
                let confirm = self.step(&cart, Kind::Confirm, "/confirm", json!({}));
                let release = self.step(&cart, Kind::Release, "/release", json!({}));
                return Cart::from_answer(self.race(confirm, release).await);
            }
            10..28 => self.step(&cart, Kind::Release, "/release", json!({})),
            28..38 => {
                let body = json!({"ttl_seconds": self.ttl_seconds()});
                self.step(&cart, Kind::Extend, "/extend", body)
            }
            38..54 => {
                let mut body = json!({});
                Call { units: self.fill_basket(&mut body), ..self.step(&cart, Kind::Amend, "", body) }
            }
            54..62 => self.step(&cart, Kind::Reacquire, "/confirm", json!({"reacquire": true})),
            _ => self.step(&cart, Kind::Confirm, "/confirm", json!({})),
        };
        let (call, answer) = self.send(call).await;
        if call.is_done() {
            return Cart::from_answer((call, answer));
        }
        if answer["code"] == "reservation_expired" {
            cart.order.status = "expired".into();
        }
        (!call.may_have_acted() && answer["code"] != "not_found").then_some(cart)
    }

    async fn fulfil(&mut self, cart: Cart) -> Option<Cart> {
        let has_units = |index: &usize| cart.order.shipments[*index].lines.iter().any(|line| line.unshipped() > 0);
        let open: Vec<_> = (0..cart.shipment_ids.len()).filter(has_units).collect();
        let index = self.any(&open);
        if !cart.is_in_doubt && (cart.order.paused || (self.is_upgraded() && self.one_in(2))) {
            return self.look_after(cart, index).await;
        }
        let (shipment, id) = (&cart.order.shipments[index], &cart.shipment_ids[index]);
        let whole = shipment.unshipped();
        let (units, body) = match self.one_in(3) {
            true => self.part_of(&whole),
            false => (whole, json!({})),
        };

        let roll = if cart.is_in_doubt { 0 } else { self.random.random_range(0..100) };
        let mut call = match roll {
            0..10 => self.cancel_all(&cart),
            10..20 => {
                let body = json!({"lines": lines(&units, "quantity")});
                Call { units, ..self.step(&cart, Kind::Cancel, "/cancel", body) }
            }
            20..25 if !cart.order.units(Line::returnable).is_empty() => return self.send_back(cart).await,
            25..42 => {
                let mut call = self.step(&cart, Kind::Reject, &format!("/shipments/{id}/reject"), body);
                call.body["reason"] = json!(call.key);
                call.body["out_of_stock"] = json!(self.one_in(3));
                call.body["otherwise"] = json!(self.one_in(2).then_some("cancel"));
                // Only a shelf that is also counted may lose more than its client knows.
                if self.is_upgraded() && units.keys().all(|sku| COUNTED_SKUS.contains(&sku.as_str())) {
                    call.body["shelf_empty"] = json!(self.one_in(3));
                }
                Call { units, ..call }
            }
            _ => Call { units, ..self.step(&cart, Kind::Ship, &format!("/shipments/{id}/ship"), body) },
        };
        call.warehouse = Some(shipment.warehouse.clone());
        if call.kind == Kind::Cancel && cart.is_being_picked() {
            call.body["force"] = json!(true);
        }
        if !cart.is_in_doubt && self.one_in(4) {
            call.body["expected_version"] = json!(cart.order.version);
        }

        let (call, answer) = self.send(call).await;
        if !call.is_done() {
            return (call.kind == Kind::Reject).then(|| Cart { is_in_doubt: call.may_have_acted(), ..cart });
        }
        if call.kind == Kind::Ship || call.body["out_of_stock"] == true {
            self.owe(&call.units, 1);
        }
        Cart::from_answer((call, answer))
    }

    async fn send_back(&mut self, cart: Cart) -> Option<Cart> {
        let returnable = Some(cart.order.units(Line::returnable)).filter(|units| !units.is_empty())?;
        let (units, mut body) = self.part_of(&returnable);
        let (warehouse, restock) = (self.any(&WAREHOUSES).0, !self.one_in(3));
        (body["warehouse"], body["restock"]) = (json!(warehouse), json!(restock));
        self.owe(&units, -i64::from(restock));
        let call =
            Call { units, warehouse: Some(warehouse.into()), ..self.step(&cart, Kind::Return, "/returns", body) };
        Cart::from_answer(self.send(call).await)
    }

    pub(super) fn cancel_all(&mut self, cart: &Cart) -> Call {
        Call { units: cart.order.units(Line::unshipped), ..self.step(cart, Kind::Cancel, "/cancel", json!({})) }
    }

    pub(super) fn step(&mut self, cart: &Cart, kind: Kind, route: &str, body: Value) -> Call {
        let path = format!("/v1/reservations/{}{route}", cart.order.id);
        Call { reference: Some(cart.order.reference.clone()), ..self.call(kind, path, body) }
    }

    /// Puts a destination and lines in a request.
    fn fill_basket(&mut self, body: &mut Value) -> Units {
        let size = self.random.random_range(1..=3);
        let units = (0..size).map(|_| (self.any(&SKUS).to_owned(), self.random.random_range(1..=4))).collect();
        body["destination"] = json!({"country": "US", "postal_code": self.any(&WAREHOUSES).1});
        body["lines"] = lines(&units, "quantity");
        if self.is_upgraded() && self.one_in(5) {
            body["lines"][0]["pickup"] = json!(if self.one_in(4) { IMPATIENT_STORE } else { self.any(&WAREHOUSES).0 });
        }
        units
    }

    /// Some units of one SKU, and a body that names them.
    pub(super) fn part_of(&mut self, whole: &Units) -> (Units, Value) {
        let (sku, most) = self.any(&whole.iter().collect::<Vec<_>>());
        let units = Units::from([(sku.clone(), self.random.random_range(1..=*most))]);
        let body = json!({"lines": lines(&units, "quantity")});
        (units, body)
    }

    fn ttl_seconds(&mut self) -> u32 {
        self.random.random_range(1..=MAX_TTL_SECONDS)
    }
}

impl Cart {
    pub(super) fn from_answer((call, answer): (Call, Value)) -> Option<Self> {
        let order = call.order()?.clone();
        let shipment_ids = answer["shipments"].as_array()?.iter().map(|one| one["id"].as_str().unwrap().into());
        Some(Self { order, shipment_ids: shipment_ids.collect(), is_in_doubt: false })
    }
}

impl Line {
    fn returnable(&self) -> i64 {
        self.shipped - self.returned
    }
}
