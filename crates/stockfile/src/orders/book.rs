//! A file's orders, packed so that a million of them fit in little memory.

use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use stockroute_geography::Address;
use stockroute_model::{Label, Quantity, SellerScope, Sku, WarehouseId, v2::OrderLine};

use super::{OpenOrder, cells::Heading};

/// One buffer that kept growing would be copied, and take twice the room meanwhile.
const CHUNK_BYTES: usize = 1 << 20;
const ROOM_FOR_A_ROW: usize = 4 << 10;
const OWN_BYTES: &str = "what was packed in memory can be unpacked";

/// In the order of their first rows.
#[derive(Debug, Default)]
pub struct OrderBook {
    pub(super) orders: IndexMap<Label, Entry>,
    pub(super) store: Store,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) heading: Option<Spot>,
    last_line: Option<Spot>,
    pub(super) lines: u16,
    pub(super) is_spoiled: bool,
}

#[derive(Debug, Default)]
pub(super) struct Store(Vec<Vec<u8>>);

/// A chunk of the store, and an offset in it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Spot(u32, u32);

/// The order's line before it, its row, and its fields.
type PackedLine = (Option<Spot>, u32, Sku, i64, SellerScope, Option<WarehouseId>, Option<WarehouseId>);

impl OrderBook {
    pub fn len(&self) -> usize {
        self.orders.len()
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    /// Of each order in turn.
    pub fn times(&self) -> impl Iterator<Item = Option<Timestamp>> {
        self.orders.values().map(|entry| Timestamp::from_microsecond(self.store.heading(entry).placed_at?).ok())
    }

    pub fn get(&self, index: usize) -> Option<OpenOrder> {
        let (reference, entry) = self.orders.get_index(index)?;
        let (heading, (rows, lines)) = (self.store.heading(entry), self.store.lines(entry));
        let Heading { postal_code, subdivision, lat, lon, customer, promised_by, wait_until, channel, .. } = heading;
        Some(OpenOrder {
            reference: reference.clone(),
            destination: Address { country: heading.country?, postal_code, subdivision, lat, lon },
            service: heading.service.unwrap_or_default(),
            customer,
            placed_at: heading.placed_at.and_then(|time| Timestamp::from_microsecond(time).ok()),
            promised_by,
            wait_until,
            channel,
            lines,
            rows,
        })
    }
}

impl Store {
    pub(super) fn put(&mut self, value: &impl Serialize) -> Spot {
        let has_room = |chunk: &mut Vec<u8>| chunk.len() + ROOM_FOR_A_ROW <= CHUNK_BYTES;
        let chunk = self.0.pop_if(has_room).unwrap_or_else(|| Vec::with_capacity(CHUNK_BYTES));
        let spot = Spot(self.0.len() as u32, chunk.len() as u32);
        self.0.push(postcard::to_extend(value, chunk).expect("memory can be written to"));
        spot
    }

    pub(super) fn add_line(&mut self, entry: &mut Entry, row: u32, line: OrderLine) {
        let OrderLine { sku, quantity, seller, warehouse, pickup, .. } = line;
        let packed: PackedLine = (entry.last_line, row, sku, quantity.get().into(), seller, warehouse, pickup);
        (entry.last_line, entry.lines) = (Some(self.put(&packed)), entry.lines + 1);
    }

    pub(super) fn heading(&self, entry: &Entry) -> Heading {
        entry.heading.map(|spot| self.take(spot)).unwrap_or_default()
    }

    /// With the row of each.
    pub(super) fn lines(&self, entry: &Entry) -> (Vec<u32>, Vec<OrderLine>) {
        let (mut next, count) = (entry.last_line, usize::from(entry.lines));
        let (mut rows, mut lines) = (Vec::with_capacity(count), Vec::with_capacity(count));
        while let Some((before, row, sku, units, seller, warehouse, pickup)) =
            next.map(|spot| self.take::<PackedLine>(spot))
        {
            let mut line = OrderLine::new(sku, Quantity::try_from(units).expect(OWN_BYTES));
            (line.seller, line.warehouse, line.pickup, next) = (seller, warehouse, pickup, before);
            rows.push(row);
            lines.push(line);
        }
        rows.reverse();
        lines.reverse();
        (rows, lines)
    }

    fn take<T: DeserializeOwned>(&self, Spot(chunk, offset): Spot) -> T {
        postcard::from_bytes(&self.0[chunk as usize][offset as usize..]).expect(OWN_BYTES)
    }
}
