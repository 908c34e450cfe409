//! What the installation holds at the end, read from SQL, from Redis and through each node.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Order, Rig,
    catalogue::{IMPORTED_CELL, SHOWROOMS, SKUS, STALL, WAREHOUSES, is_of_the_docks},
    history::Units,
};

/// Where the value of a cell in Redis has what it owes, if it owes anything.
const OWED_AT: usize = 59;

/// A warehouse with a SKU, or with a day of its capacity.
pub(crate) type Place = (String, String);
pub(crate) type Counters = BTreeMap<Place, Levels>;

#[derive(Debug, Clone)]
pub struct Books {
    pub read_at: Timestamp,
    /// The ledger's tables. Events and movements are oldest first.
    pub events: Vec<Event>,
    pub movements: Vec<Movement>,
    pub orders: Vec<Order>,
    pub cells: Counters,
    pub capacity: Counters,
    /// What customers have of limited products. Each is at no warehouse, under a hash of the two.
    pub purchases: Counters,
    /// Cells, capacity and purchases.
    pub in_redis: Counters,
    pub cells_by_api: Counters,
    /// The open reservations, which the API reads from Redis.
    pub open_by_api: Vec<Option<Order>>,
    /// What each node would sell.
    pub on_offer: Vec<Units>,
    /// The totals of the report on fulfillment, which covers the docks too.
    pub reported: serde_json::Value,
    /// The seller's, which are in none of the above. Its cells are in the ledger and in Redis.
    pub sellers_movements: Vec<Movement>,
    pub sellers_cells: [Counters; 2],
    /// These are in none of the above either.
    pub docks: DockBooks,
}

#[derive(Debug, Clone, Default)]
pub struct DockBooks {
    pub events: Vec<Event>,
    pub movements: Vec<Movement>,
    pub orders: Vec<Order>,
    /// Every change to the units in a dock, in any state, other than an order's.
    pub changes: Vec<Change>,
    /// Cells, and pools under names such as `dock-1/damaged`.
    pub counters: Counters,
    pub in_redis: Counters,
    /// What each cell owes to waiting orders, by Redis.
    pub owed: BTreeMap<Place, i64>,
    /// Each line of an inbound that is a transfer's, under its id and SKU.
    pub in_transfers: BTreeMap<Place, i64>,
    /// Each time that a channel's allocation was set, oldest first.
    pub renewals: Vec<Renewal>,
    /// By showroom and channel, what the API says is left of the protected units and of the cap.
    pub allocations: BTreeMap<Place, [Option<i64>; 2]>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Renewal {
    pub position: i64,
    pub warehouse: String,
    pub channel: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Change {
    /// The warehouse, or its pool.
    pub place: String,
    pub sku: String,
    pub units: i64,
    pub note: Option<String>,
}

/// Of a day's capacity, `on_hand` is the shipments that have left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    pub on_hand: i64,
    pub held: i64,
    pub committed: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Event {
    pub position: i64,
    #[serde(rename = "action")]
    pub kind: String,
    pub recorded_at: Timestamp,
    pub document: Order,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Movement {
    pub position: i64,
    pub warehouse: String,
    pub sku: String,
    pub version: i64,
    pub reason: String,
    pub note: Option<String>,
    pub reservation_id: Option<String>,
    pub occurred_at: Timestamp,
    pub on_hand_change: i64,
    pub held_change: i64,
    pub committed_change: i64,
    /// The change to `on_hand` before it was stopped at zero.
    pub flow: i64,
    #[serde(flatten)]
    pub after: Levels,
}

#[derive(Deserialize)]
struct Cell {
    warehouse: String,
    sku: String,
    #[serde(flatten)]
    levels: Levels,
}

impl Books {
    pub(crate) async fn read(rig: &Rig) -> Self {
        let capacity = "(SELECT warehouse, day AS sku, shipped AS on_hand, held, committed FROM capacity)";
        let purchases = "(SELECT '' AS warehouse, id AS sku, bought AS on_hand, held, committed FROM purchases)";
        let events = "(SELECT * FROM reservation_events JOIN reservation_actions USING (position))";
        let mut books = Self {
            read_at: Timestamp::now(),
            events: rows(rig, &format!("SELECT row_to_json(e) FROM {events} e ORDER BY position")),
            movements: rows(rig, "SELECT row_to_json(m) FROM movements m ORDER BY position"),
            orders: rows(rig, "SELECT document FROM reservations"),
            cells: by_place(rows(rig, "SELECT row_to_json(c) FROM cells c")).collect(),
            capacity: by_place(rows(rig, &format!("SELECT row_to_json(c) FROM {capacity} c"))).collect(),
            purchases: by_place(rows(rig, &format!("SELECT row_to_json(p) FROM {purchases} p"))).collect(),
            in_redis: counters_in_redis(rig),
            cells_by_api: Counters::new(),
            open_by_api: Vec::new(),
            on_offer: Vec::new(),
            reported: rig.nodes[0].api.get("/v1/reports/fulfillment").await.body["totals"].take(),
            sellers_movements: Vec::new(),
            sellers_cells: Default::default(),
            docks: DockBooks::default(),
        };
        books.set_docks_apart(rig);
        books.sellers_movements = books.movements.extract_if(.., |movement| movement.warehouse == STALL).collect();
        books.sellers_cells = [&mut books.cells, &mut books.in_redis]
            .map(|cells| cells.extract_if(.., |place, _| place.0 == STALL).collect());
        let api = &rig.nodes[0].api;
        for (warehouse, _) in WAREHOUSES {
            let page = api.get(&format!("/v1/warehouses/{warehouse}/stock")).await.body;
            books.cells_by_api.extend(by_place(Vec::deserialize(&page["items"]).unwrap_or_default()));
        }
        for showroom in SHOWROOMS {
            let page = api.get(&format!("/v1/warehouses/{showroom}/allocations")).await.body;
            for one in page["items"].as_array().into_iter().flatten() {
                let place = (showroom.into(), one["channel"].as_str().unwrap_or_default().into());
                books.docks.allocations.insert(place, [one["protected_left"].as_i64(), one["cap_left"].as_i64()]);
            }
        }
        for order in books.orders.iter().filter(|order| order.is_open()) {
            let reply = api.get(&format!("/v1/reservations/{}", order.id)).await;
            books.open_by_api.push(serde_json::from_value(reply.body).ok());
        }
        // A plan for more than there is names all that is available.
        let too_much = stockroute_testkit::order(
            &SKUS.iter().chain([&IMPORTED_CELL.1]).map(|sku| (*sku, 1_000_000)).collect::<Vec<_>>(),
        );
        for node in &rig.nodes {
            let refusal = node.api.post("/v1/plans", too_much.clone()).try_send().await.map(|reply| reply.body);
            let shortages = refusal.iter().filter_map(|body| body["shortages"].as_array()).flatten();
            let available = shortages.filter_map(|one| Some((one["sku"].as_str()?.into(), one["available"].as_i64()?)));
            books.on_offer.push(available.collect());
        }
        books
    }

    fn set_docks_apart(&mut self, rig: &Rig) {
        let pools = "(SELECT warehouse || '/' || pool AS warehouse, sku, on_hand, held, committed FROM pools)";
        let changes = "(SELECT warehouse AS place, sku, on_hand_change AS units, note FROM movements WHERE reservation_id IS NULL \
            UNION ALL SELECT warehouse || '/' || pool, sku, on_hand_change, note FROM pool_movements WHERE pool NOT LIKE '%/%')";
        let transfers = "json_build_array(json_build_array(inbound, sku), quantity) FROM inbound_lines";
        let renewals = "(SELECT min(position) AS position, warehouse, split_part(pool, '/', 2) AS channel FROM pool_movements \
            WHERE pool ~ '^(cap|protected)/' GROUP BY warehouse, channel, split_part(pool, '/', 3))";
        let pools = by_place(rows(rig, &format!("SELECT row_to_json(p) FROM {pools} p")));
        let at_a_dock = |place: &Place, _: &mut Levels| is_of_the_docks(&place.0);
        let owed = |(place, value): (Place, Vec<u8>)| {
            Some((place, u32::from_be_bytes(*value.get(OWED_AT..)?.first_chunk()?).into()))
        };
        self.docks = DockBooks {
            events: self.events.extract_if(.., |event| is_of_the_docks(&event.document.reference)).collect(),
            movements: self.movements.extract_if(.., |movement| is_of_the_docks(&movement.warehouse)).collect(),
            orders: self.orders.extract_if(.., |order| is_of_the_docks(&order.reference)).collect(),
            changes: rows(
                rig,
                &format!("SELECT row_to_json(c) FROM {changes} c WHERE place LIKE 'dock-%' AND units <> 0"),
            ),
            counters: self.cells.extract_if(.., at_a_dock).chain(pools).collect(),
            in_redis: self.in_redis.extract_if(.., at_a_dock).collect(),
            owed: values_in_redis(rig).into_iter().filter_map(owed).filter(|(_, units)| *units != 0).collect(),
            in_transfers: rows(rig, &format!("SELECT {transfers} WHERE from_warehouse IS NOT NULL"))
                .into_iter()
                .collect(),
            renewals: rows(rig, &format!("SELECT row_to_json(r) FROM {renewals} r ORDER BY position")),
            allocations: BTreeMap::new(),
        };
    }
}

impl Order {
    pub fn is_open(&self) -> bool {
        self.status == "held" || self.status == "confirmed"
    }
}

impl Movement {
    pub(crate) fn place(&self) -> Place {
        (self.warehouse.clone(), self.sku.clone())
    }
}

fn by_place(cells: Vec<Cell>) -> impl Iterator<Item = (Place, Levels)> {
    cells.into_iter().map(|cell| ((cell.warehouse, cell.sku), cell.levels))
}

fn rows<T: DeserializeOwned>(rig: &Rig, sql: &str) -> Vec<T> {
    rig.sql(sql).lines().map(|row| serde_json::from_str(row).unwrap_or_else(|error| panic!("{error}: {row}"))).collect()
}

/// A value begins with the three levels as 32-bit big-endian numbers.
fn counters_in_redis(rig: &Rig) -> Counters {
    let read = |(place, value): (Place, Vec<u8>)| {
        let [on_hand, held, committed] = [0, 1, 2].map(|at| u32::from_be_bytes(value.as_chunks().0[at]).into());
        (place, Levels { on_hand, held, committed })
    };
    values_in_redis(rig).into_iter().map(read).collect()
}

/// A field is `KIND:WAREHOUSE:NAME`.
///
/// Every cell is gathered by now, so nothing may be allowed or pledged. A shard's other counters are only running totals.
fn values_in_redis(rig: &Rig) -> BTreeMap<Place, Vec<u8>> {
    let mut values = BTreeMap::new();
    for server in rig.primaries() {
        for key in server.run::<Vec<String>>("KEYS stockroute:*:counters") {
            for (field, value) in server.run::<Vec<(String, Vec<u8>)>>(&format!("HGETALL {key}")) {
                let names: Vec<_> = field.splitn(3, ':').collect();
                let name = match names[0].split_once('.') {
                    None => names[2].into(),
                    Some(("allowance" | "pledged", _)) => format!("{}, {}", names[2], names[0]),
                    Some(_) => continue,
                };
                values.insert((names[1].into(), name), value);
            }
        }
    }
    values
}
