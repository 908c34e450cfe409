//! All that gives or takes a reservation in its released form.

use std::{collections::BTreeMap, ops::RangeInclusive};

use jiff::Timestamp;
use stockroute_model::{
    Counter, Epoch, EventKind, Home, Label, Leg, Levels, Marker, Record, Reservation, ReservationId, ShipmentStatus,
    Sku, Status, WarehouseId,
};

use crate::{
    Error, History, Installation, Ledger, MovementRow, Snapshot,
    current::{self, OrderSearch, WorkFilter},
};

/// Which reservations to list. The default is all, oldest first.
#[derive(Debug, Clone, Default)]
pub struct ReservationFilter {
    pub status: Option<Status>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub sku: Option<Sku>,
    pub newest_first: bool,
}

#[derive(Debug, Clone)]
pub struct TimelineRow {
    /// Its place among all the ledger's events.
    pub position: u64,
    pub recorded_at: Timestamp,
    pub step: EventKind,
    pub actor: String,
    pub after: Reservation,
}

#[derive(Debug, Clone)]
pub enum EventRow {
    Stock { movement: Box<MovementRow>, safety_stock_before: u32, low_stock_threshold: u32 },
    Step { position: u64, recorded_at: Timestamp, step: EventKind, after: Box<Reservation> },
}

#[derive(Debug, Default)]
pub struct Books {
    pub counters: BTreeMap<Counter, Levels>,
    pub histories: BTreeMap<Counter, History>,
    /// Of open reservations.
    pub homes: BTreeMap<ReservationId, Home>,
    /// By partition.
    pub legs: BTreeMap<(u16, ReservationId), Leg>,
    pub markers: Vec<Marker>,
}

impl EventRow {
    pub fn position(&self) -> u64 {
        match self {
            Self::Stock { movement, .. } => movement.position,
            Self::Step { position, .. } => *position,
        }
    }
}

impl Ledger {
    pub async fn home(&self, id: ReservationId) -> Result<Option<Home>, Error> {
        Ok(self.find_home(id).await?.map(Home::from))
    }

    /// A page of reservations.
    pub async fn reservations(
        &self,
        filter: &ReservationFilter,
        after: Option<ReservationId>,
        limit: usize,
    ) -> Result<Vec<Reservation>, Error> {
        let ReservationFilter { status, reference, customer, sku, newest_first } = filter.clone();
        let search = OrderSearch { status, reference, customer, sku, newest_first, ..OrderSearch::default() };
        Ok(self.search_orders(&search, after, None, limit).await?.into_iter().map(Into::into).collect())
    }

    /// A page of a warehouse's shipments, oldest first: each one's reservation and number.
    pub async fn shipments(
        &self,
        warehouse: &WarehouseId,
        status: ShipmentStatus,
        after: Option<(ReservationId, u32)>,
        limit: usize,
    ) -> Result<Vec<(Reservation, u32)>, Error> {
        let page = self.work_list(warehouse, WorkFilter::all(status), after, limit).await?;
        Ok(page.into_iter().map(|(reservation, number)| (reservation.into(), number)).collect())
    }

    /// A page of a reservation's events, oldest first.
    pub async fn timeline(
        &self,
        id: ReservationId,
        after: Option<u64>,
        limit: usize,
    ) -> Result<Vec<TimelineRow>, Error> {
        let row = |current::TimelineRow { position, recorded_at, step, actor, after }| TimelineRow {
            position,
            recorded_at,
            step: step.nearest(),
            actor,
            after: after.into(),
        };
        Ok(self.steps_of(id, after, limit).await?.into_iter().map(row).collect())
    }

    /// A reservation as its last event left it.
    pub async fn last_event(&self, id: ReservationId) -> Result<Option<Reservation>, Error> {
        Ok(self.after_last_step(id).await?.map(Reservation::from))
    }

    /// Edits the reservation as each of its events shows it.
    pub async fn rewrite_events(&self, id: ReservationId, edit: impl Fn(&mut Reservation)) -> Result<(), Error> {
        let edited = self.rewrite_steps(id, |stored| {
            let mut released = stored.clone().into();
            edit(&mut released);
            released.write_over(stored);
        });
        edited.await
    }

    /// The events at these positions, in order. Within a [`crate::Horizon`], only those of pools are missing.
    pub async fn events(&self, positions: RangeInclusive<u64>) -> Result<Vec<EventRow>, Error> {
        let row = |row| match row {
            current::EventRow::Stock { movement, safety_stock_before, low_stock_threshold } => {
                Some(EventRow::Stock { movement, safety_stock_before, low_stock_threshold })
            }
            current::EventRow::Step { position, recorded_at, step, after } => {
                Some(EventRow::Step { position, recorded_at, step: step.nearest(), after: Box::new((*after).into()) })
            }
            current::EventRow::Pool(_) => None,
        };
        Ok(self.read_events(positions).await?.into_iter().filter_map(row).collect())
    }

    /// Markers that have expired by `now` are left out. `progress` is told how many rows have been read.
    pub async fn books(&self, now: Timestamp, progress: impl Fn(u64)) -> Result<Books, Error> {
        let current::Books { counters, histories, homes, legs, markers, .. } = self.read_books(now, progress).await?;
        let homes = homes.into_iter().map(|(id, home)| (id, home.into())).collect();
        Ok(Books { counters, histories, homes, legs, markers })
    }

    /// Becomes another installation, with these legs, all at once. False if a partition is no longer in the epoch that
    /// it was `fenced` with.
    pub async fn repartition(
        &self,
        fenced: &[Epoch],
        next: Installation,
        homes: &[Home],
        legs: &[(u16, Leg)],
    ) -> Result<bool, Error> {
        self.change_partitions(fenced, next, &homes.iter().cloned().map(Into::into).collect::<Vec<_>>(), legs).await
    }
}

impl Snapshot {
    /// The homes of open reservations, those of ended holds that have legs, then the legs.
    pub async fn records(&mut self) -> Result<Vec<Record>, Error> {
        Ok(self.next_records().await?.into_iter().map(Record::from).collect())
    }
}
