//! What a figure that is net of orders had taken off.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use stockroute_model::{ReservationId, SERVICE, Sku, WarehouseId};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Table, Value, values},
};

const TABLE: Table = Table { name: "net_counts", columns: "warehouse, sku, counted_at, orders_through", key: 2 };
/// On a cluster a sale commits its units a moment before it is confirmed, so its movement is looked for this much earlier.
const LEAD: SignedDuration = SignedDuration::from_secs(60);
/// The movements of the row in `cells`.
const OF_CELL: &str = "FROM movements m WHERE m.warehouse = cells.warehouse AND m.sku = cells.sku";
/// The units that the row in `cells` has committed to transfers, which are no orders.
const IN_TRANSFERS: &str = "(SELECT CAST(coalesce(sum(p.on_hand), 0) AS bigint) FROM pools p \
    WHERE p.warehouse = cells.warehouse AND p.sku = cells.sku AND p.pool LIKE 'unsent/%')";
/// The movement that the rollback `m` took back.
const TAKEN_BACK: &str = "FROM movements leg WHERE leg.warehouse = m.warehouse AND leg.sku = m.sku \
    AND leg.position < m.position AND leg.reservation_id = m.reservation_id AND leg.reason <> m.reason \
    ORDER BY leg.position DESC LIMIT 1";

/// The two times of a net figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NetTimes {
    /// When the shelf was as the figure's source had it.
    pub counted_at: Timestamp,
    /// The source knew of the orders that were sold by then.
    pub orders_through: Timestamp,
}

/// What the orders that a source knew of had of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KnownOrders {
    /// Their units that had not been shipped or cancelled. None if retention has deleted the history that would tell.
    pub unshipped: Option<u32>,
    /// The cell's `backdated` when that was worked out.
    pub backdated: u16,
}

impl Ledger {
    /// For each of these cells that exists. It starts from `committed` as it is now, and undoes the changes that the
    /// source could not know of: later ones, and all those of later orders.
    #[doc(hidden)]
    pub async fn known_orders(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        NetTimes { counted_at, orders_through }: NetTimes,
    ) -> Result<BTreeMap<Sku, KnownOrders>, Error> {
        let (first, last) = (counted_at.min(orders_through), counted_at.max(orders_through));
        let from = first.checked_sub(LEAD).unwrap_or(first);
        let (cells, times) = (self.database.named_cells(), values![counted_at, last, orders_through]);
        let changes = format!(
            "SELECT sku, backdated, committed - {IN_TRANSFERS} - CASE WHEN updated_at > ? THEN ( \
                 SELECT CAST(coalesce(sum(m.committed_change), 0) AS bigint) {OF_CELL} AND m.committed_change <> 0 \
                     AND m.reason NOT LIKE 'transfer%' AND"
        );
        let forgotten = format!(
            ") ELSE 0 END AS unshipped, CASE WHEN updated_at > ? THEN coalesce(( \
                 SELECT m.reason = 'brought_forward' AND m.actor = ? AND m.recorded_at > ? {OF_CELL} \
                 ORDER BY m.position LIMIT 1 \
             ), false) ELSE false END AS is_forgotten FROM {cells}"
        );
        // A rollback is undone just when the movement that it took back is. To undo one of the two would invent units.
        let query = Query::new(changes, values![from])
            .then(&is_since("m"), values![from])
            .then(&format!("AND CASE WHEN m.reason <> 'rolled_back' THEN {}", is_unknown("m")), times.clone())
            .then(&format!("ELSE (SELECT {}", is_since("leg")), values![from])
            .then(&format!("AND {} {TAKEN_BACK}) END", is_unknown("leg")), times)
            .then(&forgotten, values![first, SERVICE, first, Value::texts(skus), warehouse]);
        let read = |row: &Row| {
            let unshipped = u32::try_from(row.int::<i64>("unshipped")?).unwrap_or(0);
            let unshipped = (!row.flag("is_forgotten")?).then_some(unshipped);
            Ok((row.text("sku")?, KnownOrders { unshipped, backdated: row.int("backdated")? }))
        };
        self.database.rows(query).await?.iter().map(read).collect()
    }

    /// Remembers net counts that add units back, no two for one SKU.
    #[doc(hidden)]
    pub async fn note_net_counts(&self, warehouse: &WarehouseId, counts: &[(&Sku, NetTimes)]) -> Result<(), Error> {
        let rows =
            counts.iter().map(|(sku, times)| values![warehouse, *sku, times.counted_at, times.orders_through].into());
        let mut session = self.database.begin_brief().await?;
        session.insert(&TABLE, rows.collect()).await?;
        session.commit().await
    }

    /// The times of the net counts of these cells that were taken after a time, and knew of an order.
    #[doc(hidden)]
    pub async fn net_counts_with(
        &self,
        order: ReservationId,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        after: Timestamp,
    ) -> Result<BTreeMap<Sku, Timestamp>, Error> {
        let sql = format!(
            "SELECT sku, counted_at FROM net_counts, reservations sale \
             WHERE sale.id = ? AND warehouse = ? AND sku IN ? AND counted_at > ? AND {}",
            was_sold_by("sale.id", "orders_through")
        );
        let rows = self.database.rows(Query::new(sql, values![order, warehouse, Value::texts(skus), after])).await?;
        rows.iter().map(|row| Ok((row.text("sku")?, row.time("counted_at")?))).collect()
    }
}

/// Whether a movement of the row in `cells` came after a time, which is its one value.
fn is_since(movement: &str) -> String {
    format!(
        "{movement}.position > \
         coalesce((SELECT m.position {OF_CELL} AND m.recorded_at <= ? ORDER BY m.position DESC LIMIT 1), 0)"
    )
}

/// Whether a figure's source could not know of a movement. Its values are `counted_at`, the later of the figure's two
/// times, and `orders_through`. An imported order had been sold by the other system before we heard of it.
fn is_unknown(movement: &str) -> String {
    let order = format!("{movement}.reservation_id");
    format!(
        "(CASE WHEN {movement}.reason = 'shipped' THEN {movement}.occurred_at > ? \
             WHEN {movement}.reason = 'confirmed' AND EXISTS ( \
                 SELECT 1 FROM reservation_steps s WHERE s.reservation_id = {order} AND s.type = 'imported') THEN false \
             ELSE {movement}.recorded_at > ? END \
         OR ({order} IS NOT NULL AND NOT ({})))",
        was_sold_by(&order, "?")
    )
}

/// Whether a reservation had been sold by a time, both given as SQL. An old sale may have lost its steps to retention.
fn was_sold_by(id: &str, time: &str) -> String {
    format!(
        "coalesce((SELECT r.status IN ('confirmed', 'fulfilled', 'cancelled') FROM reservations r WHERE r.id = {id}), false) \
         AND coalesce((SELECT max(CASE s.type WHEN 'imported' THEN r.created_at ELSE s.recorded_at END) \
             FROM reservation_steps s JOIN reservations r ON r.id = s.reservation_id \
             WHERE s.reservation_id = {id} AND s.type IN ('confirmed', 'imported')) <= {time}, true)"
    )
}
