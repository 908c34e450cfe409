//! The one write that a sale waits for: move a partition's head from where it was read, and insert the page.

use jiff::Timestamp;
use parking_lot::Mutex;
use sqlx::{PgPool, SqlitePool};
use stockroute_model::{Epoch, Position};
use tokio::time::Instant;

use super::{
    borrowed::{Borrowed, bounded},
    pools, postgres, sqlite,
};
use crate::Error;

/// One statement, so that no lock is held while the node is waited for. `n` is a page's place in the arrays.
const ON_POSTGRES: &str = "\
    WITH moved AS ( \
        UPDATE partitions SET entry = ($5::bigint[])[n], link = ($6::bigint[])[n], \
            logged_bytes = logged_bytes + ($10::bigint[])[n] \
        FROM generate_subscripts($1::bigint[], 1) AS n \
        WHERE partition_number = ($1::bigint[])[n] AND epoch = ($2::bigint[])[n] \
            AND entry = ($3::bigint[])[n] AND link = ($4::bigint[])[n] \
        RETURNING n, partition_number, entry, link, logged_bytes \
    ), linked AS ( \
        INSERT INTO journal_links (partition_number, entry, link, earlier_links) \
        SELECT partition_number, entry, link, ($8::bytea[])[n] FROM moved \
    ) \
    INSERT INTO journal_pages (partition_number, last_entry, size, logged_bytes, began_at, body) \
    SELECT partition_number, entry, ($10::bigint[])[n], logged_bytes, ($9::timestamptz[])[n], ($7::bytea[])[n] FROM moved \
    RETURNING partition_number";

pub(crate) struct NewPage {
    pub(crate) partition: u16,
    pub(crate) epoch: Epoch,
    pub(crate) from: Position,
    pub(crate) to: Position,
    pub(crate) earlier_links: Vec<u8>,
    pub(crate) began_at: Timestamp,
    /// Before it was compressed.
    pub(crate) size: i64,
    pub(crate) body: Vec<u8>,
}

/// A connection for appends alone. A busy node keeps it out of its pool, where each return would cost a round trip.
pub(crate) struct AppendConnection {
    pool: PgPool,
    /// With when it last answered.
    kept: Mutex<Option<(Borrowed, Instant)>>,
}

impl AppendConnection {
    pub(super) fn new(pool: PgPool) -> Self {
        Self { pool, kept: Mutex::default() }
    }

    pub(super) async fn append(&self, pages: Vec<NewPage>) -> Result<Vec<u16>, Error> {
        // One that has been idle goes through the pool, which checks it.
        let kept = self.kept.lock().take().filter(|(_, answered)| answered.elapsed() < pools::TRUSTED_FOR);
        let mut borrowed = match kept {
            Some((borrowed, _)) => borrowed,
            None => Borrowed::from(&self.pool).await?,
        };
        let numbers = |of: fn(&NewPage) -> i64| pages.iter().map(of).collect::<Vec<_>>();
        let statement = sqlx::query_scalar(ON_POSTGRES)
            .bind(numbers(|page| page.partition.into()))
            .bind(numbers(|page| page.epoch.0))
            .bind(numbers(|page| page.from.number.cast_signed()))
            .bind(numbers(|page| page.from.link))
            .bind(numbers(|page| page.to.number.cast_signed()))
            .bind(numbers(|page| page.to.link))
            .bind(pages.iter().map(|page| page.body.as_slice()).collect::<Vec<_>>())
            .bind(pages.iter().map(|page| page.earlier_links.as_slice()).collect::<Vec<_>>())
            .bind(pages.iter().map(|page| postgres::convert(page.began_at)).collect::<Vec<_>>())
            .bind(numbers(|page| page.size));
        // PostgreSQL may send a row before it has committed, so this waits for the end of the answer.
        let accepted: Vec<i64> = bounded(statement.fetch_all(borrowed.connection())).await?;
        *self.kept.lock() = Some((borrowed, Instant::now()));
        Ok(accepted.into_iter().filter_map(|partition| partition.try_into().ok()).collect())
    }

    pub(super) async fn close(&self) {
        self.kept.lock().take();
        self.pool.close().await;
    }
}

pub(super) async fn on_sqlite(writer: &SqlitePool, pages: Vec<NewPage>) -> sqlx::Result<Vec<u16>> {
    let (mut transaction, mut accepted) = (writer.begin_with("BEGIN IMMEDIATE").await?, Vec::new());
    for NewPage { partition, epoch, from, to, earlier_links, began_at, size, body } in pages {
        let entry = to.number.cast_signed();
        let sql = "UPDATE partitions SET entry = ?, link = ?, logged_bytes = logged_bytes + ? \
                   WHERE partition_number = ? AND epoch = ? AND entry = ? AND link = ? RETURNING logged_bytes";
        let moved = sqlx::query_scalar(sql).bind(entry).bind(to.link).bind(size);
        let moved = moved.bind(partition).bind(epoch.0).bind(from.number.cast_signed()).bind(from.link);
        let Some::<i64>(logged_bytes) = moved.fetch_all(&mut *transaction).await?.pop() else { continue };

        let sql = "INSERT INTO journal_links (partition_number, entry, link, earlier_links) VALUES (?, ?, ?, ?)";
        sqlx::query(sql)
            .bind(partition)
            .bind(entry)
            .bind(to.link)
            .bind(earlier_links)
            .execute(&mut *transaction)
            .await?;
        let sql = "INSERT INTO journal_pages (partition_number, last_entry, size, logged_bytes, began_at, body) \
                   VALUES (?, ?, ?, ?, ?, ?)";
        let page = sqlx::query(sql).bind(partition).bind(entry).bind(size).bind(logged_bytes);
        page.bind(sqlite::time_text(began_at)).bind(body).execute(&mut *transaction).await?;
        accepted.push(partition);
    }
    transaction.commit().await.map(|()| accepted)
}
