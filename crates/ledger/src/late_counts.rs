//! What a count that arrives late needs to know of its cell's history.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_journal::guards::written_off;
use stockroute_model::{AsOf, Levels, Sku, Units, WarehouseId};

use crate::{
    Error, Ledger,
    cells::{LEVELS, levels},
    sql::{Query, Row, Value, values},
};

/// The movements `m` of the row in `cells` that changed the shelf after a time.
const FLOW_SINCE: &str =
    "FROM movements m WHERE m.warehouse = cells.warehouse AND m.sku = cells.sku AND m.flow <> 0 AND m.occurred_at > ?";
/// Of a movement with a `flow`: it is of units that a warehouse rejected as missing.
const IS_WRITE_OFF: &str = "reservation_id IS NOT NULL AND reason IN ('rerouted', 'cancelled')";

impl Ledger {
    /// For each of the cells that exist, its levels and the basis of a count taken at `time`.
    pub async fn count_bases(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, (Levels, AsOf)>, Error> {
        let columns = format!("{LEVELS}, (SELECT CAST(coalesce(sum(m.flow), 0) AS bigint) {FLOW_SINCE}) AS flow_since");
        let basis = |row: &Row| {
            let (sku, levels, since): (_, _, i64) = (row.text("sku")?, levels(row)?, row.int("flow_since")?);
            Ok((sku, (levels, AsOf { time, flow: levels.flow - since, backdated: levels.backdated })))
        };
        self.of_cells(&columns, warehouse, skus, time).await?.iter().map(basis).collect()
    }

    /// As [`Self::count_bases`], given what each count found. A later write-off of units that the count found missing
    /// is then not taken off it again.
    #[doc(hidden)]
    pub async fn count_bases_net_of_write_offs(
        &self,
        warehouse: &WarehouseId,
        counted: &BTreeMap<&Sku, Units>,
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, (Levels, AsOf)>, Error> {
        let skus: Vec<_> = counted.keys().copied().collect();
        // Read first. A write-off that comes after it raises the cell's `backdated`, and the count is worked out again.
        let mut bases = self.count_bases(warehouse, &skus, time).await?;
        let columns = format!("(SELECT count(*) {FLOW_SINCE} AND {IS_WRITE_OFF}) AS write_offs");
        for row in &self.of_cells(&columns, warehouse, &skus, time).await? {
            let sku: Sku = row.text("sku")?;
            if row.int::<u64>("write_offs")? > 0
                && let (Some((_, as_of)), Some(found)) = (bases.get_mut(&sku), counted.get(&sku))
            {
                as_of.flow -= self.missing_before_write_off(warehouse, &sku, *found, time).await?;
            }
        }
        Ok(bases)
    }

    /// What the books said that these cells had at a time, without the changes that were reported later.
    #[doc(hidden)]
    pub async fn on_hand_as_recorded(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, u32>, Error> {
        let columns = "coalesce(( \
                SELECT m.on_hand FROM movements m WHERE m.warehouse = cells.warehouse AND m.sku = cells.sku \
                AND m.recorded_at < ? ORDER BY m.position DESC LIMIT 1 \
            ), -1) AS recorded";
        let mut recorded = BTreeMap::new();
        for row in &self.of_cells(columns, warehouse, skus, time).await? {
            if let Ok(on_hand) = row.int::<i64>("recorded")?.try_into() {
                recorded.insert(row.text("sku")?, on_hand);
            }
        }
        Ok(recorded)
    }

    /// Goes through the write-offs since a count as if it had come in time, and sums the units that they would not have
    /// taken off.
    async fn missing_before_write_off(
        &self,
        warehouse: &WarehouseId,
        sku: &Sku,
        found: Units,
        time: Timestamp,
    ) -> Result<i64, Error> {
        let sql = format!(
            "SELECT flow, promised, flow_before FROM ( \
                 SELECT position, occurred_at, reason, reservation_id, flow, held + committed AS promised, \
                     CAST(sum(flow) OVER (ORDER BY occurred_at, position) - flow AS bigint) AS flow_before \
                 FROM movements WHERE warehouse = ? AND sku = ? AND flow <> 0 AND occurred_at > ? \
             ) since WHERE {IS_WRITE_OFF} ORDER BY occurred_at, position"
        );
        let mut missing = 0;
        for row in &self.database.rows(Query::new(sql, values![warehouse, sku, time])).await? {
            let rejected = -row.int::<i64>("flow")?;
            let on_hand = i64::from(found.get()) + row.int::<i64>("flow_before")? + missing;
            missing += rejected - written_off(rejected, on_hand, row.int("promised")?);
        }
        Ok(missing)
    }

    /// The `sku` of each of these cells that exists, with more columns that take `time` as their one value.
    async fn of_cells(
        &self,
        columns: &str,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<Vec<Row>, Error> {
        let sql = format!("SELECT sku, {columns} FROM {}", self.database.named_cells());
        self.database.rows(Query::new(sql, values![time, Value::texts(skus), warehouse])).await
    }
}
