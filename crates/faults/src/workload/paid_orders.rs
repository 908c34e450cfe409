//! What support and warehouses do to a paid order besides shipping it: edit, move, accept, make ready, pause and resume.
//!
//! Each step names the version that it expects, so a stray copy of one that was refused cannot land after a later step.

use rand::RngExt;
use serde_json::json;

use super::{Client, lines, orders::Cart};
use crate::{
    catalogue::{IMPATIENT_STORE, LIMITED_SKUS, SKUS, WAREHOUSES},
    history::{Call, Kind, Line, Units},
};

impl Client {
    /// `index` is that of one of its open shipments.
    pub(super) async fn look_after(&mut self, cart: Cart, index: usize) -> Option<Cart> {
        let shipment = &cart.order.shipments[index];
        let is_accepted = shipment.accepted_at.is_some();
        if shipment.ready_by.is_some() && shipment.ready_at.is_none() && !cart.order.paused && !self.one_in(3) {
            return self.make_ready(cart, index).await;
        }
        let call = match self.random.random_range(0..100) {
            0..10 if cart.order.paused => Call { is_forbidden: true, ..self.ship_all(&cart, index) },
            0..60 if cart.order.paused => self.step(&cart, Kind::Resume, "/resume", json!({})),
            0..10 if is_accepted => Call { is_forbidden: true, ..self.cancel_gently(&cart) },
            0..15 if !cart.is_being_picked() => return self.race_an_edit(cart, index).await,
            15..30 => self.step(&cart, Kind::Pause, "/pause", json!({"reason": "fraud check"})),
            30..45 if !is_accepted => self.accept(&cart, index),
            45..70 => self.relocate(&cart, index),
            _ => self.edit(&cart),
        };
        match self.send(cart.expecting(call)).await {
            (call, answer) if call.is_done() => Cart::from_answer((call, answer)),
            (call, _) => Some(Cart { is_in_doubt: call.may_have_acted() && !call.is_forbidden, ..cart }),
        }
    }

    /// An order whose pickup will be overdue is left as it is, since the service takes its next step.
    async fn make_ready(&mut self, cart: Cart, index: usize) -> Option<Cart> {
        let call = self.step(&cart, Kind::Ready, &format!("/shipments/{}/ready", cart.shipment_ids[index]), json!({}));
        let answer = self.send(cart.expecting(call)).await;
        if cart.order.shipments[index].warehouse == IMPATIENT_STORE {
            self.owe(&cart.order.units(Line::unshipped), 1);
            return None;
        }
        Cart::from_answer(answer)
    }

    /// The warehouse accepts or ships while support changes the address.
    async fn race_an_edit(&mut self, cart: Cart, index: usize) -> Option<Cart> {
        let rival = if self.one_in(2) { self.accept(&cart, index) } else { self.ship_all(&cart, index) };
        let edit = self.readdress(&cart);
        let [edit, rival] = [edit, rival].map(|call| Call { is_raced: true, ..cart.expecting(call) });
        let (call, answer) = self.race_for_a_winner(edit, rival).await?;
        if call.kind == Kind::Ship {
            self.owe(&call.units, 1);
        }
        Cart::from_answer((call, answer))
    }

    fn edit(&mut self, cart: &Cart) -> Call {
        let has = cart.order.units(|line| line.quantity);
        // A SKU on two lines could not be named alone, and a limit on an order with no customer has no rule here.
        let is_addable =
            |sku: &&str| !has.contains_key(*sku) && (cart.order.customer.is_some() || !LIMITED_SKUS.contains(sku));
        let addable: Vec<_> = SKUS.into_iter().filter(is_addable).collect();
        let mut call = self.readdress(cart);
        if !addable.is_empty() && self.one_in(2) {
            call.units = Units::from([(self.any(&addable).into(), self.random.random_range(1..=3))]);
            call.body["add"] = lines(&call.units, "quantity");
        }
        if self.one_in(3) {
            call.body["remove"] = self.part_of(&cart.order.units(Line::unshipped)).1["lines"].take();
        }
        if (call.body["add"].is_array() || call.body["remove"].is_array()) && self.one_in(2) {
            call.body["destination"].take();
        }
        call.body["force"] = json!(cart.is_being_picked());
        call
    }

    fn readdress(&mut self, cart: &Cart) -> Call {
        let is_new = |code: &&str| Some(*code) != cart.order.destination.postal_code.as_deref();
        let postal_code = self.any(&WAREHOUSES.iter().map(|(_, code)| *code).filter(is_new).collect::<Vec<_>>());
        self.step(cart, Kind::Edit, "/edit", json!({"destination": {"country": "US", "postal_code": postal_code}}))
    }

    fn relocate(&mut self, cart: &Cart, index: usize) -> Call {
        let shipment = &cart.order.shipments[index];
        let others: Vec<_> = WAREHOUSES.iter().map(|(id, _)| *id).filter(|id| *id != shipment.warehouse).collect();
        // A line that is collected cannot be moved in part.
        let is_in_part = shipment.ready_by.is_none() && self.one_in(2);
        let (units, mut body) =
            if is_in_part { self.part_of(&shipment.unshipped()) } else { (shipment.unshipped(), json!({})) };
        let target = self.any(&others);
        (body["warehouse"], body["force"]) = (json!(target), json!(shipment.accepted_at.is_some()));
        let route = format!("/shipments/{}/move", cart.shipment_ids[index]);
        Call { units, warehouse: Some(target.into()), ..self.step(cart, Kind::Move, &route, body) }
    }

    fn accept(&mut self, cart: &Cart, index: usize) -> Call {
        self.step(cart, Kind::Accept, &format!("/shipments/{}/accept", cart.shipment_ids[index]), json!({}))
    }

    fn ship_all(&mut self, cart: &Cart, index: usize) -> Call {
        let (shipment, route) = (&cart.order.shipments[index], format!("/shipments/{}/ship", cart.shipment_ids[index]));
        let warehouse = Some(shipment.warehouse.clone());
        Call { units: shipment.unshipped(), warehouse, ..self.step(cart, Kind::Ship, &route, json!({})) }
    }

    fn cancel_gently(&mut self, cart: &Cart) -> Call {
        Call { body: json!({}), ..self.cancel_all(cart) }
    }
}

impl Cart {
    pub(super) fn is_being_picked(&self) -> bool {
        self.order.shipments.iter().any(|shipment| shipment.is_being_picked())
    }

    fn expecting(&self, mut call: Call) -> Call {
        call.body["expected_version"] = json!(self.order.version);
        call
    }
}
