use std::time::Duration;

use jiff::Timestamp;
use sqlx::{
    Executor, PgConnection, Postgres,
    postgres::{PgArguments, PgPoolOptions},
    types::time::OffsetDateTime,
};
use tokio::time::timeout;

use super::{Database, Query, Table, Value, statement};
use crate::Error;

type Statement = sqlx::query::Query<'static, Postgres, PgArguments>;

const WRITERS: u32 = 6;
const READERS: u32 = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A frozen node must not keep the relay's lock, a statement must not run on long after its connection was replaced,
/// and a commit must be on disk when it is acknowledged.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '30s'; \
    SET DateStyle = ISO; \
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub(super) async fn open(url: &str) -> Result<Database, Error> {
    // The pool would report only a timeout; a connection of its own says why it failed.
    let connect = <PgConnection as sqlx::Connection>::connect(url);
    let mut first = timeout(CONNECT_TIMEOUT, connect).await.map_err(|_| Error::silent())??;
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut first).await?;
    if encoding != "UTF8" {
        return Err(Error::Failed(format!("its encoding is {encoding}, which cannot hold every SKU: use UTF8")));
    }
    // The migrator takes an advisory lock, so nodes that start together take turns.
    sqlx::migrate!("./migrations/postgres").run_direct(None, &mut first, false).await?;
    sqlx::Connection::close(first).await?;

    let options = PgPoolOptions::new()
        .acquire_timeout(Duration::from_secs(2))
        .after_connect(|connection, _| Box::pin(async move { connection.execute(SESSION).await.map(drop) }));
    let pool = |connections| options.clone().max_connections(connections).connect_lazy(url);
    Ok(Database::Postgres { writers: pool(WRITERS)?, readers: pool(READERS)? })
}

pub(super) fn bind(query: Query) -> Statement {
    let sql = query.render(|number, value| match value {
        Value::Texts(_) | Value::Uuids(_) => format!("ANY(${number})"),
        _ => format!("${number}::{}", type_of(value)),
    });
    let sql = sql.replace("IN ANY(", "= ANY(");
    query.values.into_iter().fold(statement(sql), |statement, value| match value {
        Value::Int(number) => statement.bind(number),
        Value::Bool(flag) => statement.bind(flag),
        Value::Text(text) => statement.bind(text),
        Value::Json(text) => statement.bind(text),
        Value::Date(day) => statement.bind(day.map(|day| day.to_string())),
        Value::Time(time) => statement.bind(time.and_then(convert)),
        Value::Uuid(id) => statement.bind(id),
        Value::Texts(texts) => statement.bind(texts),
        Value::Uuids(ids) => statement.bind(ids),
    })
}

/// One statement with an array for each column, however many rows there are.
pub(super) async fn insert(connection: &mut PgConnection, table: &Table, rows: Vec<Vec<Value>>) -> sqlx::Result<()> {
    let first = rows.first().cloned().unwrap_or_default();
    let arrays: Vec<_> = (1..).zip(&first).map(|(number, value)| format!("${number}::{}[]", type_of(value))).collect();
    let mut statement: Statement = statement(table.insert(&format!("SELECT * FROM unnest({})", arrays.join(", "))));

    let mut rows: Vec<_> = rows.into_iter().map(Vec::into_iter).collect();
    macro_rules! column {
        ($variant:ident, $convert:expr) => {{
            let cell = |value| if let Some(Value::$variant(inner)) = value { $convert(inner) } else { None };
            statement.bind(rows.iter_mut().map(|row| cell(row.next())).collect::<Vec<_>>())
        }};
    }
    for value in first {
        statement = match value {
            Value::Int(_) => column!(Int, Some),
            Value::Bool(_) => column!(Bool, Some),
            Value::Json(_) => column!(Json, Some),
            Value::Text(_) | Value::Texts(_) => column!(Text, Option::<String>::from),
            Value::Uuid(_) | Value::Uuids(_) => column!(Uuid, Option::<uuid::Uuid>::from),
            Value::Date(_) => column!(Date, |day: Option<jiff::civil::Date>| day.map(|day| day.to_string())),
            Value::Time(_) => column!(Time, |time: Option<Timestamp>| time.and_then(convert)),
        };
    }
    statement.execute(connection).await.map(drop)
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Int(_) => "bigint",
        Value::Bool(_) => "boolean",
        Value::Text(_) | Value::Texts(_) => "text",
        Value::Json(_) => "json",
        Value::Date(_) => "date",
        Value::Time(_) => "timestamptz",
        Value::Uuid(_) | Value::Uuids(_) => "uuid",
    }
}

fn convert(time: Timestamp) -> Option<OffsetDateTime> {
    OffsetDateTime::from_unix_timestamp_nanos(time.as_nanosecond()).ok()
}
