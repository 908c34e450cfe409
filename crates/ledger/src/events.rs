//! Movements and reservations' steps, read as the one sequence that they were committed in.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use stockroute_model::current::{Reservation, StepKind};

use crate::{
    Error, Ledger, MovementRow,
    current::TimelineRow,
    error::corrupt,
    movements,
    pools::{self, PoolMovement},
    sql::{Query, Row, Session, only, values},
    steps,
};

/// A movement changes either quantities or settings, so only one that changed no quantity has to look back.
const SAFETY_STOCK_BEFORE: &str = "CASE WHEN on_hand_change = 0 AND held_change = 0 AND committed_change = 0 \
    THEN coalesce((SELECT p.safety_stock FROM movements p \
        WHERE p.warehouse = m.warehouse AND p.sku = m.sku AND p.position < m.position \
        ORDER BY p.position DESC LIMIT 1), 0) \
    ELSE safety_stock END";
const THRESHOLD: &str = "coalesce((SELECT t.threshold FROM low_stock_thresholds t \
    WHERE t.warehouse = m.warehouse AND t.sku = m.sku AND t.since < m.position ORDER BY t.since DESC LIMIT 1), 0)";

/// How far the ledger had come at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Horizon {
    /// Of the newest event. Every event up to it can be read, as a window is published only when all of it is written.
    pub position: u64,
    pub settings_revision: u64,
    /// The events up to this position have been deleted.
    pub pruned: u64,
}

#[derive(Debug, Clone)]
pub enum EventRow {
    Stock { movement: Box<MovementRow>, safety_stock_before: u32, low_stock_threshold: u32 },
    Step { position: u64, recorded_at: Timestamp, step: StepKind, after: Box<Reservation> },
    Pool(Box<PoolMovement>),
}

impl EventRow {
    pub fn position(&self) -> u64 {
        match self {
            Self::Stock { movement, .. } => movement.position,
            Self::Step { position, .. } => *position,
            Self::Pool(movement) => movement.position,
        }
    }
}

impl Ledger {
    pub async fn horizon(&self) -> Result<Horizon, Error> {
        let sql = "SELECT e.value AS position, s.value AS settings, p.value AS pruned \
             FROM sequences e, sequences s, sequences p \
             WHERE e.name = 'events' AND s.name = 'settings' AND p.name = 'pruned'";
        let row = only(self.database.rows(Query::new(sql, [])).await?)?;
        Ok(Horizon {
            position: row.int("position")?,
            settings_revision: row.int("settings")?,
            pruned: row.int("pruned")?,
        })
    }

    /// The position up to which the reservations in these events take about `bytes`. The first event always fits.
    #[doc(hidden)]
    pub async fn last_that_fits(&self, positions: RangeInclusive<u64>, bytes: u64) -> Result<u64, Error> {
        let sql = "SELECT position FROM ( \
                       SELECT position, sum(octet_length(content) + coalesce( \
                           (SELECT octet_length(content) FROM reservation_steps WHERE position = s.base), 0 \
                       )) OVER (ORDER BY position) AS so_far \
                       FROM reservation_steps s WHERE position BETWEEN ? AND ? \
                   ) sizes WHERE so_far >= ? ORDER BY position LIMIT 1";
        let full = self.database.rows(Query::new(sql, values![*positions.start(), *positions.end(), bytes])).await?;
        full.first().map_or(Ok(*positions.end()), |row| row.int("position"))
    }

    /// The events at these positions, in order. Within a [`Horizon`], none is missing.
    #[doc(hidden)]
    pub async fn read_events(&self, positions: RangeInclusive<u64>) -> Result<Vec<EventRow>, Error> {
        let within = |select: &str| {
            // If retention has reached the range meanwhile, its sums stand at these positions. They are not events.
            let range = "WHERE position BETWEEN ? AND ? AND ? > (SELECT value FROM sequences WHERE name = 'pruned')";
            Query::new(select, []).then(range, values![*positions.start(), *positions.end(), *positions.start()])
        };
        let stock = format!(
            "SELECT {}, {SAFETY_STOCK_BEFORE} AS safety_stock_before, {THRESHOLD} AS threshold FROM movements m",
            movements::TABLE.columns
        );
        let (stock, steps) =
            (self.database.rows(within(&stock)).await?, self.database.rows(within(steps::SELECT)).await?);
        let mut events: Vec<_> =
            stock.iter().map(read_stock).chain(steps.iter().map(read_step)).collect::<Result<_, _>>()?;
        if events.len() < positions.clone().count() {
            let rows =
                self.database.rows(within(&format!("SELECT {} FROM pool_movements", pools::MOVEMENTS.columns))).await?;
            for row in &rows {
                events.push(EventRow::Pool(pools::read_movement(row)?.into()));
            }
        }
        events.sort_by_key(EventRow::position);
        if events.iter().map(EventRow::position).eq(positions.clone()) {
            Ok(events)
        } else {
            Err(corrupt(format_args!("an event is missing among positions {positions:?}")))
        }
    }
}

fn read_stock(row: &Row) -> Result<EventRow, Error> {
    let movement = movements::read(row)?.into();
    Ok(EventRow::Stock {
        movement,
        safety_stock_before: row.int("safety_stock_before")?,
        low_stock_threshold: row.int("threshold")?,
    })
}

fn read_step(row: &Row) -> Result<EventRow, Error> {
    let TimelineRow { position, recorded_at, step, after, .. } = steps::read(row)?;
    Ok(EventRow::Step { position, recorded_at, step, after: after.into() })
}

/// Keeps any window from being published until the transaction ends, and returns the position of the newest event.
pub(crate) async fn lock(session: &mut Session) -> Result<u64, Error> {
    let sql = "UPDATE sequences SET value = value WHERE name = 'events' RETURNING value";
    only(session.rows(Query::new(sql, [])).await?)?.int("value")
}
