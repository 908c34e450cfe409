//! Everything that an audit compares, for all partitions, at one moment.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_journal::Debts;
use stockroute_model::{Counter, Delta, Leg, Levels, Marker, ReservationId, Sku, WarehouseId, current::Home};

use crate::{
    Error, Ledger, Snapshot, debts,
    snapshot::PAGE,
    sql::{Query, Row, Value, values},
};

#[derive(Debug, Default)]
pub struct Books {
    pub counters: BTreeMap<Counter, Levels>,
    pub debts: BTreeMap<Counter, Debts>,
    pub histories: BTreeMap<Counter, History>,
    /// Of open reservations.
    pub homes: BTreeMap<ReservationId, Home>,
    /// By partition.
    pub legs: BTreeMap<(u16, ReservationId), Leg>,
    pub markers: Vec<Marker>,
}

/// What a cell's movements come to.
#[derive(Debug, Clone, Copy, Default)]
pub struct History {
    pub sum: Delta,
    /// The highest that the cell has had, or 0 if its last movement deleted it.
    pub version: u64,
    /// As the last movement left it.
    pub safety_stock: u32,
    pub unit_cost: u32,
}

impl Ledger {
    /// Markers that have expired by `now` are left out. `progress` is told how many rows have been read.
    #[doc(hidden)]
    pub async fn read_books(&self, now: Timestamp, progress: impl Fn(u64)) -> Result<Books, Error> {
        let mut snapshot = self.snapshot(0, 1, now).await?;
        while !snapshot.is_between_windows().await? {
            drop(snapshot);
            self.catch_up().await?;
            snapshot = self.snapshot(0, 1, now).await?;
        }
        let (mut books, mut rows) = (Books::default(), 0);
        let mut is_more = |page: usize| {
            rows += page as u64;
            progress(rows);
            page > 0
        };
        while let page = snapshot.counters().await?
            && is_more(page.len())
        {
            books.counters.extend(page);
        }
        while let page = snapshot.homes().await?
            && is_more(page.len())
        {
            books.homes.extend(page.into_iter().map(|home| (home.id, home)));
        }
        while let page = snapshot.legs_after(books.legs.keys().next_back().copied()).await?
            && is_more(page.len())
        {
            books.legs.extend(page);
        }
        while let page = snapshot.markers().await?
            && is_more(page.len())
        {
            books.markers.extend(page);
        }
        while let page = snapshot.histories_after(books.histories.keys().next_back()).await?
            && is_more(page.len())
        {
            books.histories.extend(page);
        }
        books.debts =
            snapshot.session.rows(debts::select(0, 1)).await?.iter().map(debts::read).collect::<Result<_, _>>()?;
        Ok(books)
    }

    /// What the last count that changed a cell found, plus every change since. None if it has had no such count.
    pub async fn on_hand_since_count(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<Option<i64>, Error> {
        let sql = "SELECT on_hand + ( \
                       SELECT CAST(coalesce(sum(later.on_hand_change), 0) AS bigint) FROM movements later \
                       WHERE later.warehouse = m.warehouse AND later.sku = m.sku AND later.position > m.position \
                   ) AS on_hand FROM movements m WHERE warehouse = ? AND sku = ? AND flow = 0 AND on_hand_change <> 0 \
                   ORDER BY position DESC LIMIT 1";
        self.database
            .rows(Query::new(sql, values![warehouse, sku]))
            .await?
            .first()
            .map(|row| row.int("on_hand"))
            .transpose()
    }
}

impl Snapshot {
    /// False in the moment when some groups of tables have a window and others have not.
    async fn is_between_windows(&mut self) -> Result<bool, Error> {
        Ok(self.session.rows(Query::new("SELECT DISTINCT window_number FROM table_groups", [])).await?.len() == 1)
    }

    async fn legs_after(
        &mut self,
        after: Option<(u16, ReservationId)>,
    ) -> Result<Vec<((u16, ReservationId), Leg)>, Error> {
        let mut query = Query::new("SELECT partition_number, reservation_id, document FROM legs", []);
        if let Some((partition, id)) = after {
            query = query.then("WHERE (partition_number, reservation_id) > (?, ?)", values![partition, id]);
        }
        let query = query.then("ORDER BY partition_number, reservation_id LIMIT ?", values![PAGE]);
        let leg = |row: &Row| {
            Ok(((row.int("partition_number")?, ReservationId(row.uuid("reservation_id")?)), row.json("document")?))
        };
        self.session.rows(query).await?.iter().map(leg).collect()
    }

    async fn histories_after(&mut self, after: Option<&Counter>) -> Result<Vec<(Counter, History)>, Error> {
        // A page's cells are all summed in one statement, which must end within its time limit.
        const CELLS: usize = 500;
        let [warehouse, sku]: [Value; 2] = match after {
            Some(Counter::Cell(warehouse, sku)) => values![warehouse, sku],
            _ => values!["", ""],
        };
        let sql = "SELECT m.warehouse, m.sku, t.on_hand, t.held, t.committed, m.safety_stock, m.unit_cost, \
                       CASE WHEN m.version = 0 THEN 0 ELSE t.version END AS version \
                   FROM ( \
                       SELECT CAST(sum(on_hand_change) AS bigint) AS on_hand, CAST(sum(held_change) AS bigint) AS held, \
                           CAST(sum(committed_change) AS bigint) AS committed, max(version) AS version, \
                           max(position) AS newest \
                       FROM movements WHERE (warehouse, sku) > (?, ?) \
                       GROUP BY warehouse, sku ORDER BY warehouse, sku LIMIT ? \
                   ) t JOIN movements m ON m.position = t.newest";
        let history = |row: &Row| {
            let cell = Counter::Cell(row.text("warehouse")?, row.text("sku")?);
            let sum = Delta { on_hand: row.int("on_hand")?, held: row.int("held")?, committed: row.int("committed")? };
            Ok((
                cell,
                History {
                    sum,
                    version: row.int("version")?,
                    safety_stock: row.int("safety_stock")?,
                    unit_cost: row.int("unit_cost")?,
                },
            ))
        };
        self.session.rows(Query::new(sql, values![warehouse, sku, CELLS])).await?.iter().map(history).collect()
    }
}
