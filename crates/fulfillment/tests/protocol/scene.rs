//! An installation of three partitions, with an order whose home is in one and whose stock is in the other two.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use jiff::SignedDuration;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use stockroute_fulfillment::{Call, Error, Options, Service, StepRefusal, current::Intent};
use stockroute_geography::Gazetteer;
use stockroute_ledger::Ledger;
use stockroute_model::{ReservationId, Status, WarehouseId};
use stockroute_reservation::Redis;
use stockroute_wire::current::Reservation;

pub(crate) const PARTITIONS: u16 = 3;
const STOCK: u32 = 10;
const ADMIN_KEY: &str = "key";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Hold,
    Sale,
    Confirm,
    Amend,
    Release,
    Ship,
    Reject,
}

pub(crate) struct Node(pub(crate) Arc<Service>);

fn parse<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn warehouse_in(partition: u16) -> WarehouseId {
    let mut ids = (0..).map(|number| format!("w{number}").parse::<WarehouseId>().unwrap());
    ids.find(|id| id.bucket().partition(PARTITIONS) == partition).unwrap()
}

fn order(a: u32, b: u32) -> Value {
    json!({"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": a}, {"sku": "B", "quantity": b}]})
}

impl Node {
    pub(crate) async fn start(redis_url: &str, ledger: Ledger) -> Self {
        static GAZETTEER: LazyLock<Arc<Gazetteer>> = LazyLock::new(|| Gazetteer::builtin().into());
        let options = Options {
            max_waiting_orders: 100,
            gazetteer: GAZETTEER.clone(),
            admin_key: ADMIN_KEY.into(),
            partitions: Some(PARTITIONS),
            idempotency_window: SignedDuration::from_hours(1),
            max_backlog_bytes: 1 << 20,
        };
        let service = Service::start(Redis::connect(redis_url).await.unwrap(), ledger, options).await.unwrap();
        service.ready().await.unwrap();
        Self(service)
    }

    /// Partition 1 has `A`, and partition 2 has `B` and, at a price, more `A`.
    pub(crate) async fn stock(&self) {
        for (partition, skus) in [(1, &["A"][..]), (2, &["A", "B"])] {
            let (id, call) = (warehouse_in(partition), self.call(&format!("stock {partition}")));
            let warehouse = json!({"address": {"country": "US"}, "rates": [{"per_unit": partition}]});
            self.0
                .parts()
                .settings
                .put_warehouse(&call.actor, &id, parse(warehouse), stockroute_fulfillment::Precondition::None)
                .await
                .unwrap();
            let lines: Vec<_> = skus.iter().map(|sku| json!({"sku": sku, "delta": STOCK})).collect();
            self.0.parts().stock.adjust(&call, &id, &parse(json!({"lines": lines}))).await.unwrap();
        }
    }

    /// An idempotency key whose reservation has its home in partition 0.
    pub(crate) async fn key_for_home_zero(&self) -> String {
        for key in (0..).map(|number| format!("order {number}")) {
            let made = self.0.parts().orders.reserve(&self.call(&key), &parse(order(1, 1))).await.unwrap().value;
            if made.id.bucket().partition(PARTITIONS) == 0 {
                return key;
            }
            self.take(Step::Release, &key, Some(&made)).await.unwrap();
        }
        unreachable!()
    }

    /// The reservation that a step starts from, all of it in the ledger.
    pub(crate) async fn set_up(&self, step: Step, key: &str) -> Option<Reservation> {
        let mut request = order(2, 3);
        request["confirm"] = matches!(step, Step::Ship | Step::Reject).into();
        let made = match step {
            Step::Hold | Step::Sale => None,
            _ => Some(self.0.parts().orders.reserve(&self.call(key), &parse(request)).await.unwrap().value),
        };
        self.reservations().await.unwrap();
        made
    }

    pub(crate) async fn take(&self, step: Step, key: &str, on: Option<&Reservation>) -> Result<Reservation, Error> {
        let Some(on) = on else {
            let mut request = order(2, 3);
            (request["confirm"], request["ttl_seconds"]) = ((step == Step::Sale).into(), 4.into());
            return Ok(self.0.parts().orders.reserve(&self.call(key), &parse(request)).await?.value);
        };
        let first = on.shipments.iter().find(|shipment| shipment.warehouse == warehouse_in(1)).unwrap().id;
        let intent = match step {
            Step::Amend => Intent::Amend(parse(order(1, 5))),
            Step::Release => Intent::Release(parse(json!({}))),
            Step::Ship => Intent::Ship(first, parse(json!({"lines": [{"sku": "A", "quantity": 1}]}))),
            Step::Reject => Intent::Reject(first, parse(json!({}))),
            _ => Intent::Confirm(parse(json!({}))),
        };
        Ok(self
            .0
            .parts()
            .orders
            .step(&self.call(&format!("{step:?} {key}")), on.id, &intent)
            .await
            .map_err(StepRefusal::into_error)?
            .value)
    }

    pub(crate) async fn read(&self, id: ReservationId) -> Result<Reservation, Error> {
        self.0.parts().orders.reservation(&self.call("").actor, id).await
    }

    pub(crate) async fn reservations(&self) -> Result<Vec<Reservation>, Error> {
        Ok(self.0.parts().orders.reservations(&self.call("").actor, parse(json!({}))).await?.items)
    }

    /// Whether every cell is just what the reservations account for.
    pub(crate) async fn adds_up(&self) -> Result<bool, Error> {
        let mut cells = BTreeMap::new();
        for id in [1, 2].map(warehouse_in) {
            for cell in self.0.parts().stock_lists.cells(&self.call("").actor, &id, parse(json!({}))).await?.items {
                let levels = cell.levels;
                cells.insert((id.clone(), cell.sku), [levels.on_hand, levels.held, levels.committed].map(i64::from));
            }
        }
        for reservation in self.reservations().await? {
            for shipment in &reservation.shipments {
                for line in &shipment.lines {
                    let [on_hand, held, committed] =
                        cells.get_mut(&(shipment.warehouse.clone(), line.sku.clone())).unwrap();
                    *on_hand += i64::from(line.shipped);
                    match reservation.status {
                        Status::Held => *held -= i64::from(line.quantity),
                        Status::Confirmed => *committed -= i64::from(line.quantity - line.shipped),
                        _ => {}
                    }
                }
            }
        }
        Ok(cells.values().all(|rest| *rest == [STOCK.into(), 0, 0]))
    }

    fn call(&self, key: &str) -> Call {
        Call::keyed(self.0.parts().settings.authenticate(ADMIN_KEY).unwrap(), "", key)
    }
}
