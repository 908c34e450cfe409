//! From a row of the ledger to its CloudEvents. The same row always gives the same events, with the same ids.

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use stockroute_ledger::{MovementRow, current::EventRow};
use stockroute_wire::{
    AnyEventType, EventId, EventType, StockEvent,
    current::{Event, EventData},
    json_bytes,
};

use crate::{Audience, current::Interest, pool_event};

/// The part of a cursor that lies past every event of its row.
const PAST_ALL: u8 = 9;

pub(crate) struct Change {
    row: EventRow,
    subject: String,
    time: Timestamp,
    stamp: u64,
    /// The size of a step's reservation as JSON. A movement is always small, and counts as nothing.
    pub(crate) bytes: usize,
}

impl Change {
    pub(crate) fn new(row: EventRow) -> Self {
        let (subject, time, version) = match &row {
            EventRow::Stock { movement: row, .. } => {
                (format!("{}/{}", row.warehouse, row.sku), row.recorded_at, row.after.version)
            }
            EventRow::Step { recorded_at, after, .. } => (after.id.to_string(), *recorded_at, after.version.into()),
            EventRow::Pool(row) => (pool_event::subject(row), row.recorded_at, row.after.version),
        };
        // Receivers keep ids, so this can never change.
        let hash = Sha256::digest(format!("{} {version} {subject}", time.as_microsecond()));
        let bytes = match &row {
            EventRow::Stock { .. } | EventRow::Pool(_) => 0,
            EventRow::Step { after, .. } => json_bytes(after),
        };
        Self { row, subject, time, bytes, stamp: u64::from_be_bytes(std::array::from_fn(|index| hash[index])) }
    }

    /// The cursor after all of its events.
    pub(crate) fn end(&self) -> EventId {
        self.id(PAST_ALL)
    }

    pub(crate) fn has(&self, cursor: EventId) -> bool {
        self.id(cursor.part) == cursor
    }

    /// Those of its events that lie after the cursor, pass the filter and are the audience's to see.
    pub(crate) fn events(&self, after: EventId, filter: &Interest, audience: &dyn Audience) -> Vec<Event> {
        let is_new = |part: u8| (self.row.position(), part) > (after.position, after.part);
        let new = self.types().into_iter().filter(|(part, _)| is_new(*part));
        let wanted: Vec<_> = new.filter_map(|(part, kind)| Some((part, filter.name_for(kind)?))).collect();
        let Some(data) = (!wanted.is_empty()).then(|| self.data(filter, audience)).flatten() else { return Vec::new() };
        let event = |((part, kind), data)| Event {
            specversion: "1.0".into(),
            id: self.id(part),
            source: "/stockroute".into(),
            r#type: kind,
            subject: self.subject.clone(),
            time: self.time,
            datacontenttype: "application/json".into(),
            data,
        };
        let copies = std::iter::repeat_n(data, wanted.len());
        wanted.into_iter().zip(copies).map(event).collect()
    }

    fn id(&self, part: u8) -> EventId {
        EventId { position: self.row.position(), part, stamp: self.stamp }
    }

    fn types(&self) -> Vec<(u8, AnyEventType)> {
        match &self.row {
            EventRow::Step { step, .. } => vec![(0, AnyEventType::of(*step))],
            EventRow::Pool(row) => vec![(0, AnyEventType::New(pool_event::kind(row)))],
            EventRow::Stock { movement, safety_stock_before, low_stock_threshold } => {
                stock_types(movement, *safety_stock_before, (*low_stock_threshold).into())
            }
        }
    }

    fn data(&self, filter: &Interest, audience: &dyn Audience) -> Option<EventData> {
        match &self.row {
            EventRow::Stock { movement, low_stock_threshold, .. } => {
                let movement = filter.covers([&movement.warehouse]).then(|| audience.movement(movement))??;
                let low_stock_threshold = Some(*low_stock_threshold).filter(|threshold| *threshold > 0);
                Some(EventData::Stock(StockEvent { movement, low_stock_threshold }.into()))
            }
            EventRow::Step { after, .. } => {
                // Filtering the whole reservation would tell a seller who else has a part in it.
                let seen = audience.view(after, self.time)?;
                filter.covers(seen.warehouses()).then(|| EventData::Reservation(seen.into()))
            }
            EventRow::Pool(row) => {
                let is_seen = filter.covers([&row.warehouse]) && audience.sees_warehouse(&row.warehouse);
                Some(EventData::Supply(is_seen.then(|| pool_event::supply_event((**row).clone()))??.into()))
            }
        }
    }
}

/// A movement's own event, and one for each line that it crossed. Each type keeps its part, which is in its id.
fn stock_types(
    MovementRow { by, after, .. }: &MovementRow,
    safety_before: u32,
    threshold: i64,
) -> Vec<(u8, AnyEventType)> {
    let spare = after.free() + i64::from(after.safety_stock);
    let spare_before = spare - (by.on_hand - by.held - by.committed);
    let (available, before) = (i64::from(after.available()), (spare_before - i64::from(safety_before)).max(0));
    let types = [
        (0, EventType::StockChanged, true),
        (1, EventType::StockBack, before == 0 && available > 0),
        (2, EventType::StockLow, before >= threshold && available < threshold),
        (3, EventType::StockSoldOut, before > 0 && available == 0),
        (4, EventType::StockShort, spare_before >= 0 && spare < 0),
    ];
    types
        .into_iter()
        .filter(|(.., happened)| *happened)
        .map(|(part, kind, _)| (part, AnyEventType::Original(kind)))
        .collect()
}
