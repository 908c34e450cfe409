use std::{sync::Arc, time::Duration};

use jiff::{Timestamp, civil::Date};
use sqlx::{
    AssertSqlSafe, Connection, Executor, PgConnection, Postgres,
    postgres::{PgArguments, PgPoolOptions},
    types::time::{self, OffsetDateTime},
};
use tokio::time::timeout;

use super::{Database, Opener, Query, Sheet, Table, Value, append::Appender, migration};
use crate::Error;

type Statement = sqlx::query::Query<'static, Postgres, PgArguments>;

const WRITERS: u32 = 4;
const READERS: u32 = 10;
/// One for each group of tables.
const PROJECTORS: u32 = 3;
const COPY_CHUNK_BYTES: usize = 256 << 10;
/// A connection that answered this recently is not asked whether it lives, which would cost each commit a round trip.
const TRUSTED_FOR: Duration = Duration::from_millis(100);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A frozen node must not keep its locks, a statement must not run on long after its connection was replaced,
/// and a commit must be on disk when it is acknowledged. A plan that is made while a table is small is kept while it
/// grows, so none may scan; and the cost that this puts on a table with no index must not call in the compiler.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '30s'; \
    SET DateStyle = ISO; SET enable_seqscan = off; SET jit = off; \
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
/// Planning would cost an append more than running it does.
const APPENDER: &str = "SET plan_cache_mode = force_generic_plan";

pub(super) async fn open(url: &str, opener: Opener) -> Result<Database, Error> {
    // The pool would report only a timeout; a connection of its own says why it failed.
    let connect = PgConnection::connect(url);
    let mut first = timeout(CONNECT_TIMEOUT, connect).await.map_err(|_| Error::silent())??;
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut first).await?;
    if encoding != "UTF8" {
        return Err(Error::Failed(format!("its encoding is {encoding}, which cannot hold every SKU: use UTF8")));
    }
    opener.check_postgres(&mut first).await?;
    // The migrator takes an advisory lock, so nodes that start together take turns.
    migration::POSTGRES.run_direct(None, &mut first, false).await?;
    first.close().await?;

    let options = PgPoolOptions::new()
        .acquire_timeout(Duration::from_secs(2))
        .test_before_acquire(false)
        .before_acquire(|connection, pooled| {
            Box::pin(async move { Ok(pooled.idle_for < TRUSTED_FOR || connection.ping().await.is_ok()) })
        });
    let pool = |connections, settings: &'static [&'static str]| {
        let options = options.clone().max_connections(connections).after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(AssertSqlSafe(settings.join("; "))).await.map(drop) })
        });
        options.connect_lazy(url)
    };
    Ok(Database::Postgres {
        appender: Arc::new(Appender::new(pool(1, &[SESSION, APPENDER])?, TRUSTED_FOR)),
        projectors: pool(PROJECTORS, &[SESSION])?,
        writers: pool(WRITERS, &[SESSION])?,
        readers: pool(READERS, &[SESSION])?,
    })
}

pub(super) fn bind(query: Query) -> Statement {
    let sql = query.render(|number, value| match value {
        Value::Ints(_) | Value::Texts(_) | Value::Uuids(_) => format!("(${number}::{}[])", type_of(value)),
        _ => format!("${number}::{}", type_of(value)),
    });
    let sql = sql.replace("IN ($", "= ANY($");
    query.values.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |statement, value| match value {
        Value::Int(number) => statement.bind(number),
        Value::Bool(flag) => statement.bind(flag),
        Value::Text(text) => statement.bind(text.as_deref()),
        Value::Json(text) => statement.bind(&*text),
        Value::Date(day) => statement.bind(day.and_then(convert_date)),
        Value::Time(time) => statement.bind(time.and_then(convert)),
        Value::Uuid(id) => statement.bind(id),
        Value::Ints(numbers) => statement.bind(numbers),
        Value::Texts(texts) => statement.bind(texts),
        Value::Uuids(ids) => statement.bind(ids),
    })
}

/// One statement with an array for each column, however many tables and rows there are.
pub(super) async fn insert(connection: &mut PgConnection, sheets: &[Sheet]) -> sqlx::Result<()> {
    let (mut inserts, mut numbers) = (Vec::new(), 1..);
    for (index, Sheet { table, rows, .. }) in sheets.iter().enumerate() {
        // In `FROM`, `unnest` would copy each array into a table of its own first.
        let array = |(value, number)| format!("unnest(${number}::{}[])", type_of(value));
        let arrays: Vec<_> = rows[0].iter().zip(&mut numbers).map(array).collect();
        inserts.push(format!("into_{index} AS ({})", table.insert(&format!("SELECT {}", arrays.join(", ")))));
    }
    let statement = sqlx::query(AssertSqlSafe(format!("WITH {} SELECT", inserts.join(", "))));
    let columns = sheets.iter().flat_map(|Sheet { rows, .. }| (0..rows[0].len()).map(move |index| (rows, index)));
    let statement = columns.fold(statement, |statement, (rows, index)| bind_column(statement, rows, index));
    statement.execute(connection).await.map(drop)
}

/// `rows` are in the binary format, with no header or trailer.
pub(super) async fn copy(connection: &mut PgConnection, table: &Table, rows: &[u8]) -> sqlx::Result<()> {
    const HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
    let statement = format!("COPY {} ({}) FROM STDIN (FORMAT binary)", table.name, table.columns);
    let mut copy = connection.copy_in_raw(&statement).await?;
    for chunk in [HEADER].into_iter().chain(rows.chunks(COPY_CHUNK_BYTES)) {
        copy.send(chunk).await?;
    }
    copy.send(&(-1_i16).to_be_bytes()[..]).await?;
    copy.finish().await.map(drop)
}

fn bind_column(statement: Statement, rows: &[Vec<Value>], index: usize) -> Statement {
    macro_rules! column {
        ($variant:ident($inner:ident) => $cell:expr) => {{
            let cells = rows.iter().map(|row| if let Value::$variant($inner) = &row[index] { $cell } else { None });
            statement.bind(cells.collect::<Vec<_>>())
        }};
    }
    match rows[0][index] {
        Value::Int(_) | Value::Ints(_) => column!(Int(number) => *number),
        Value::Bool(_) => column!(Bool(flag) => Some(*flag)),
        Value::Json(_) => column!(Json(text) => Some(&**text)),
        Value::Text(_) | Value::Texts(_) => column!(Text(text) => text.as_deref()),
        Value::Uuid(_) | Value::Uuids(_) => column!(Uuid(id) => *id),
        Value::Date(_) => column!(Date(day) => day.and_then(convert_date)),
        Value::Time(_) => column!(Time(time) => time.and_then(convert)),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Int(_) | Value::Ints(_) => "bigint",
        Value::Bool(_) => "boolean",
        Value::Text(_) | Value::Texts(_) => "text",
        Value::Json(_) => "json",
        Value::Date(_) => "date",
        Value::Time(_) => "timestamptz",
        Value::Uuid(_) | Value::Uuids(_) => "uuid",
    }
}

pub(super) fn convert(time: Timestamp) -> Option<OffsetDateTime> {
    OffsetDateTime::from_unix_timestamp_nanos(time.as_nanosecond()).ok()
}

fn convert_date(day: Date) -> Option<time::Date> {
    time::Date::from_ordinal_date(day.year().into(), day.day_of_year().cast_unsigned()).ok()
}
