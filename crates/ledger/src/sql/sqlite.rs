use std::{fs::File, sync::Arc, time::Duration};

use jiff::Timestamp;
use sqlx::{
    Arguments, AssertSqlSafe, Sqlite, SqliteConnection,
    error::BoxDynError,
    sqlite::{SqliteArguments, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Database, Opener, Query, Table, Value, migration};
use crate::Error;

type Statement = sqlx::query::Query<'static, Sqlite, SqliteArguments>;

/// Rows go in by powers of two up to this, so that a few prepared statements serve every batch.
const MOST_ROWS_A_STATEMENT: usize = 512;
/// Enough for every table in every size.
const WRITER_STATEMENTS: usize = 200;

pub(super) async fn open(options: SqliteConnectOptions, opener: Opener) -> Result<Database, Error> {
    // The migrator has no lock of its own on SQLite.
    let path = options.get_filename().with_added_extension("lock");
    let lock = tokio::task::spawn_blocking(|| File::create(path).and_then(|file| file.lock().map(|()| file)));
    let _migrating = lock.await.map_err(std::io::Error::other).flatten().map_err(sqlx::Error::Io)?;

    opener.check_sqlite(&options).await?;
    let options = options
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(Duration::from_secs(5));
    let pool = |connections| SqlitePoolOptions::new().max_connections(connections).test_before_acquire(false);
    let writing = options
        .clone()
        .statement_cache_capacity(WRITER_STATEMENTS)
        .pragma("cache_size", "-32768")
        .pragma("temp_store", "memory");
    let writer = pool(1).connect_with(writing).await?;
    migration::SQLITE.run(&writer).await?;
    Ok(Database::Sqlite { writer, readers: pool(8).connect_lazy_with(options) })
}

pub(super) fn bind(query: Query) -> sqlx::Result<Statement> {
    let sql = query.render(|_, value| match value {
        Value::Ints(_) | Value::Texts(_) | Value::Uuids(_) => "(SELECT value FROM json_each(?))".into(),
        _ => "?".into(),
    });
    statement(sql, query.values.iter().map(Bound::from))
}

pub(super) async fn insert(connection: &mut SqliteConnection, table: &Table, rows: &[Vec<Value>]) -> sqlx::Result<()> {
    let row = format!("({})", vec!["?"; table.columns.split(", ").count()].join(", "));
    let mut rest = rows;
    while let Some(power) = rest.len().min(MOST_ROWS_A_STATEMENT).checked_ilog2() {
        let some;
        (some, rest) = rest.split_at(1 << power);
        let sql = table.insert(&format!("VALUES {}", vec![row.as_str(); some.len()].join(", ")));
        statement(sql, cells(some))?.execute(&mut *connection).await?;
    }
    Ok(())
}

/// A fixed width makes the order of the text the order of the times.
pub(super) fn time_text(time: Timestamp) -> String {
    format!("{time:.6}")
}

/// The values of some rows, in order. One that repeats the value above it shares that one's text.
fn cells(rows: &[Vec<Value>]) -> Vec<Bound> {
    let width = rows[0].len();
    let mut cells: Vec<Bound> = Vec::with_capacity(rows.len() * width);
    cells.extend(rows[0].iter().map(Bound::from));
    for (above, value) in rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
        cells.push(if value == above { cells[cells.len() - width].clone() } else { value.into() });
    }
    cells
}

fn statement(sql: String, values: impl IntoIterator<Item = Bound>) -> sqlx::Result<Statement> {
    let mut arguments = SqliteArguments::default();
    let add = |value| -> Result<(), BoxDynError> {
        match value {
            Bound::Int(number) => arguments.add(number),
            Bound::Text(text) => arguments.add(text),
        }
    };
    values.into_iter().try_for_each(add).map_err(sqlx::Error::Encode)?;
    Ok(sqlx::query_with(AssertSqlSafe(sql), arguments))
}

/// A value as SQLite keeps it.
#[derive(Clone)]
enum Bound {
    Int(Option<i64>),
    Text(Option<Arc<str>>),
}

impl From<&Value> for Bound {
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
