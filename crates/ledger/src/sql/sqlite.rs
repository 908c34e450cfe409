use std::{fs::File, sync::Arc, time::Duration};

use futures_util::future::join;
use jiff::Timestamp;
use sqlx::{
    Arguments, AssertSqlSafe, Sqlite, SqliteConnection, SqlitePool,
    error::BoxDynError,
    sqlite::{SqliteArguments, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Opener, Query, Table, Value, migration};
use crate::Error;

type Statement = sqlx::query::Query<'static, Sqlite, SqliteArguments>;

/// Rows go in by powers of two up to this, so that a few prepared statements serve every batch.
const MOST_ROWS_A_STATEMENT: usize = 512;
/// From this many rows on, a statement is worth fitting to the values that they share.
const MANY_ROWS: usize = 128;
/// SQLite's thread stops each time that so many of a query's rows wait to be taken, and is slow to wake.
const ROWS_IN_TRANSIT: usize = 1_024;
/// Enough for every table in every size.
const WRITER_STATEMENTS: usize = 250;

pub(super) struct Pools {
    pub(super) writer: SqlitePool,
    pub(super) readers: SqlitePool,
    pub(super) urgent: SqlitePool,
}

pub(super) async fn open(options: SqliteConnectOptions, opener: Opener) -> Result<Pools, Error> {
    // The migrator has no lock of its own on SQLite.
    let path = options.get_filename().with_added_extension("lock");
    let lock = tokio::task::spawn_blocking(|| File::create(path).and_then(|file| file.lock().map(|()| file)));
    let unwritable =
        |error| Error::Failed(format!("cannot write in the folder of {}: {error}", options.get_filename().display()));
    let _migrating = lock.await.map_err(std::io::Error::other).flatten().map_err(unwritable)?;

    opener.check_sqlite(&options).await?;
    let options = options
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .row_buffer_size(ROWS_IN_TRANSIT)
        .busy_timeout(Duration::from_secs(5));
    let pool = |connections| SqlitePoolOptions::new().max_connections(connections).test_before_acquire(false);
    let writing = options
        .clone()
        .statement_cache_capacity(WRITER_STATEMENTS)
        .pragma("cache_size", "-32768")
        .pragma("temp_store", "memory");
    let writer = pool(1).connect_with(writing).await?;
    migration::SQLITE.run(&writer).await?;
    Ok(Pools {
        writer,
        urgent: pool(2).connect_lazy_with(options.clone()),
        readers: pool(8).connect_lazy_with(options),
    })
}

pub(super) fn bind(query: Query) -> sqlx::Result<Statement> {
    let sql = query.render(
        |_, value| match value {
            Value::Ints(_) | Value::Texts(_) | Value::Uuids(_) => "SELECT value FROM json_each(?)".into(),
            _ => "?".into(),
        },
        "IN",
    );
    statement(sql, query.values.iter().map(Parameter::from))
}

/// Each statement is bound while SQLite's thread runs the one before it.
pub(super) async fn insert(connection: &mut SqliteConnection, table: &Table, rows: &[Vec<Value>]) -> sqlx::Result<()> {
    let mut rest = rows;
    let mut bind_next = || {
        let power = rest.len().min(MOST_ROWS_A_STATEMENT).checked_ilog2()?;
        Some(bind_rows(table, rest.split_off(..1 << power)?))
    };
    let mut next = bind_next();
    while let Some(statement) = next {
        let outcome;
        (outcome, next) = join(statement?.execute(&mut *connection), async { bind_next() }).await;
        outcome?;
    }
    Ok(())
}

/// A fixed width makes the order of the text the order of the times.
pub(super) fn time_text(time: Timestamp) -> String {
    format!("{time:.6}")
}

/// Binding a value costs about as much as storing it. So in a large statement, such as an import's, a column that has
/// one value throughout is bound once.
fn bind_rows(table: &Table, rows: &[Vec<Value>]) -> sqlx::Result<Statement> {
    let is_shared = |column: &usize| rows.len() >= MANY_ROWS && rows.iter().all(|row| row[*column] == rows[0][*column]);
    let (mut shared, mut own): (Vec<_>, Vec<_>) = (0..rows[0].len()).partition(is_shared);
    // Each choice of columns is another statement to prepare, which must be worth it.
    if shared.len() < own.len() || own.is_empty() {
        (shared, own) = (Vec::new(), (0..rows[0].len()).collect());
    }
    let source =
        |column| own.iter().position(|each| *each == column).map_or("?".into(), |at| format!("column{}", at + 1));
    let sources: Vec<_> = (0..rows[0].len()).map(source).collect();
    let row = format!("({})", vec!["?"; own.len()].join(", "));
    let list = vec![row.as_str(); rows.len()].join(", ");
    let sql = table.insert(&format!("SELECT {} FROM (VALUES {list}) WHERE true", sources.join(", ")));

    let mut values: Vec<Parameter> = shared.iter().map(|&column| (&rows[0][column]).into()).collect();
    values.extend(own.iter().map(|&column| Parameter::from(&rows[0][column])));
    for (above, row) in rows.iter().zip(&rows[1..]) {
        for &column in &own {
            // One that repeats the value above it shares that one's text.
            let is_repeat = row[column] == above[column];
            values.push(if is_repeat { values[values.len() - own.len()].clone() } else { (&row[column]).into() });
        }
    }
    statement(sql, values)
}

fn statement(sql: String, values: impl IntoIterator<Item = Parameter>) -> sqlx::Result<Statement> {
    let mut arguments = SqliteArguments::default();
    let add = |value| -> Result<(), BoxDynError> {
        match value {
            Parameter::Int(number) => arguments.add(number),
            Parameter::Text(text) => arguments.add(text),
        }
    };
    values.into_iter().try_for_each(add).map_err(sqlx::Error::Encode)?;
    Ok(sqlx::query_with(AssertSqlSafe(sql), arguments))
}

/// A value as SQLite keeps it.
#[derive(Clone)]
enum Parameter {
    Int(Option<i64>),
    Text(Option<Arc<str>>),
}

impl From<&Value> for Parameter {
    fn from(value: &Value) -> Self {
        Self::Text(match value {
            Value::Int(number) => return Self::Int(*number),
            Value::Bool(flag) => return Self::Int(Some((*flag).into())),
            Value::Text(text) => text.as_deref().map(Arc::from),
            Value::Json(text) => Some(text.clone()),
            Value::Date(day) => day.map(|day| day.to_string().into()),
            Value::Time(time) => time.map(|time| time_text(time).into()),
            Value::Uuid(id) => id.map(|id| id.to_string().into()),
            Value::Ints(numbers) => Some(serde_json::json!(numbers).to_string().into()),
            Value::Texts(texts) => Some(serde_json::json!(texts).to_string().into()),
            Value::Uuids(ids) => Some(serde_json::json!(ids).to_string().into()),
        })
    }
}
