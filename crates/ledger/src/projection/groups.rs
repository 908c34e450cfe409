//! Writing a window's rows. The tables are in three groups, each of which takes a window exactly once.
//!
//! A large window's groups are written on a connection each. Stock commits last and *publishes* the window: it moves the
//! marks, so no reader is told of a position before every group has it.

use futures_util::try_join;
use tokio::time::Instant;

use super::{
    fold::{OrderRows, Rows},
    lease::WindowLease,
};
use crate::{
    Error, sales, shipments,
    sql::{Database, Query, Session, Sheet, Table, Value, values},
};

const MARKS: Table = Table { name: "projected", columns: "partition_number, entry, logged_bytes", key: 1 };

/// False if the lease was lost.
pub(super) async fn write(database: &Database, lease: &WindowLease, rows: Rows, began: Instant) -> Result<bool, Error> {
    let Rows { steps, orders, mut stock, deleted_cells, marks, last_position, is_large } = rows;
    let mut publisher = database.begin_window(lease.ticket).await?;
    // Whoever holds this row holds the others' too, so two that write one window cannot wait for each other.
    if !take_turn(&mut publisher, lease, "stock").await? {
        return Ok(false);
    }
    for ((warehouse, pool), skus) in &deleted_cells {
        let pool = pool.as_ref().map(ToString::to_string);
        for table in if pool.is_some() { &["pools"][..] } else { &["cells", "net_counts"] } {
            let sql = format!("DELETE FROM {table} WHERE warehouse = ? AND sku IN ?");
            publisher
                .execute(Query::new(sql, values![warehouse, Value::texts(skus)]).and("pool = ?", pool.as_deref()))
                .await?;
        }
    }
    stock.push(Sheet::of(&MARKS, marks));
    if is_large {
        let mut of_steps = database.begin_window(lease.ticket).await?;
        let mut of_orders = database.begin_window(lease.ticket).await?;
        try_join!(
            write_steps(&mut of_steps, lease, steps),
            write_orders(&mut of_orders, lease, orders),
            publisher.write(stock),
        )?;
        try_join!(of_steps.commit_unflushed(), of_orders.commit_unflushed())?;
    } else {
        write_steps(&mut publisher, lease, steps).await?;
        write_orders(&mut publisher, lease, orders).await?;
        publisher.write(stock).await?;
    }

    publisher
        .execute(Query::new("DELETE FROM journal_pages WHERE id IN ?", [Value::Ints(lease.pages.clone())]))
        .await?;
    publisher
        .execute(Query::new("UPDATE sequences SET value = ? WHERE name = 'events'", values![last_position]))
        .await?;
    let sql = "UPDATE projection SET ticket = 0, took_microseconds = ? WHERE ticket = ?";
    if publisher.execute(Query::new(sql, values![began.elapsed().as_micros() as u64, lease.ticket])).await? == 0 {
        return Ok(false);
    }
    publisher.commit().await.map(|()| true)
}

/// False if the group has the window already, or the lease was lost.
async fn take_turn(session: &mut Session, lease: &WindowLease, group: &str) -> Result<bool, Error> {
    let sql = "UPDATE table_groups SET window_number = ? WHERE name = ? AND window_number < ? \
               AND EXISTS (SELECT 1 FROM projection WHERE ticket = ?)";
    Ok(session.execute(Query::new(sql, values![lease.window, group, lease.window, lease.ticket])).await? > 0)
}

async fn write_steps(session: &mut Session, lease: &WindowLease, sheets: Vec<Sheet>) -> Result<(), Error> {
    if take_turn(session, lease, "steps").await? { session.write(sheets).await } else { Ok(()) }
}

async fn write_orders(session: &mut Session, lease: &WindowLease, rows: OrderRows) -> Result<(), Error> {
    if !take_turn(session, lease, "orders").await? {
        return Ok(());
    }
    for (partition, ids) in rows.finished_legs {
        let sql = "DELETE FROM legs WHERE partition_number = ? AND reservation_id IN ?";
        session.execute(Query::new(sql, values![partition, Value::Uuids(ids)])).await?;
    }
    shipments::clear(session, rows.stepped, &rows.stepped_skus).await?;
    sales::clear(session, rows.stepped_sales).await?;
    session.write(rows.sheets).await
}
