//! Adding up the sales of a span of time.
//!
//! Counting distinct orders would be slow. So parts are summed with those that have the same other parts, and from
//! those the reader can tell which part stands for its order.

use std::ops::Range;

use jiff::Timestamp;
use serde::Deserialize;
use stockroute_model::{CarrierId, WarehouseId, later};

use super::SaleFigures;
use crate::{
    Error, Ledger,
    order_search::{ID_EARLIER_BY, ID_LATER_BY, id_at},
    sql::{Query, Row, Value, values},
};

/// Parts are in the order of these fields.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct SalePart {
    pub warehouse: Option<WarehouseId>,
    pub carrier: Option<CarrierId>,
    pub shipments: u64,
}

/// A further column to group by.
#[derive(Debug, Clone, Copy)]
pub enum SalesLabel {
    None,
    Channel,
    Subdivision,
}

/// The sum of one part of each of some orders. Those have the same warehouse, carrier, label and other parts.
#[derive(Debug)]
pub struct SalesSum {
    pub part: SalePart,
    /// The other parts of each of those orders that still have units.
    pub others: Vec<SalePart>,
    pub label: Option<String>,
    /// Those in which this part still has units.
    pub orders: u64,
    pub late_orders: u64,
    pub figures: SaleFigures,
}

#[doc(hidden)]
impl Ledger {
    /// Of the orders that were made within a span, the parts in some warehouses or in all. Lateness is judged at `now`.
    pub async fn sum_sales(
        &self,
        span: Range<Timestamp>,
        warehouses: Option<&[WarehouseId]>,
        label: SalesLabel,
        now: Timestamp,
    ) -> Result<Vec<SalesSum>, Error> {
        let (label, by_label) = match label {
            SalesLabel::None => ("CAST(NULL AS text)", ""),
            SalesLabel::Channel => ("channel", ", channel"),
            SalesLabel::Subdivision => ("subdivision", ", subdivision"),
        };
        let sums = ["units", "cancelled_units", "returned_units", "rejected_units", "cost", "shipping_cost"]
            .map(|column| format!("CAST(sum({column}) AS bigint) AS {column}"));
        let sql = format!(
            "SELECT warehouse, carrier, shipments, coalesce(other_parts, '[]') AS others, {label} AS label, \
                 count(*) FILTER (WHERE units > 0) AS orders, \
                 count(*) FILTER (WHERE units > 0 AND late_from <= ?) AS late_orders, {} \
             FROM sales WHERE reservation_id >= ? AND reservation_id < ? AND created_at >= ? AND created_at < ?",
            sums.join(", ")
        );
        let (first, end) = (id_at(span.start, -ID_EARLIER_BY), id_at(span.end, ID_LATER_BY));
        let query = Query::new(sql, values![now, first, end, span.start, span.end])
            .and("warehouse IN ?", warehouses.map(Value::texts))
            .then(&format!("GROUP BY warehouse, carrier, shipments, other_parts{by_label}"), []);
        self.database.grouped_rows(query).await?.iter().map(read).collect()
    }

    /// Skips a stretch with no sales: answers a time shortly before the first sale since `from`. None if there is none.
    pub async fn skip_to_a_sale(&self, from: Timestamp) -> Result<Option<Timestamp>, Error> {
        let sql = "SELECT created_at FROM sales WHERE reservation_id >= ? AND created_at >= ? ORDER BY reservation_id LIMIT 1";
        let rows = self.database.rows(Query::new(sql, values![id_at(from, -ID_EARLIER_BY), from])).await?;
        let found = rows.first().map(|row| row.time("created_at")).transpose()?;
        Ok(found.map(|time| later(time, -ID_EARLIER_BY - ID_LATER_BY).max(from)))
    }
}

fn read(row: &Row) -> Result<SalesSum, Error> {
    let (shipments, orders): (u64, u64) = (row.int("shipments")?, row.int("orders")?);
    Ok(SalesSum {
        part: SalePart {
            warehouse: row.optional_text("warehouse")?,
            carrier: row.optional_text("carrier")?,
            shipments,
        },
        others: row.json("others")?,
        label: row.optional_text("label")?,
        orders,
        late_orders: row.int("late_orders")?,
        figures: SaleFigures {
            shipments: shipments * orders,
            units: row.int("units")?,
            cancelled_units: row.int("cancelled_units")?,
            returned_units: row.int("returned_units")?,
            rejected_units: row.int("rejected_units")?,
            cost: row.int("cost")?,
            shipping_cost: row.int("shipping_cost")?,
        },
    })
}
