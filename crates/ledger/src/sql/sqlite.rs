use std::{fs::File, time::Duration};

use sqlx::{
    Sqlite, SqliteConnection,
    sqlite::{SqliteArguments, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Database, Query, Table, Value, statement};
use crate::Error;

type Statement = sqlx::query::Query<'static, Sqlite, SqliteArguments>;

/// Rows go in by these counts alone, so that a few prepared statements serve every batch.
const ROWS_A_STATEMENT: [usize; 4] = [256, 32, 4, 1];

pub(super) async fn open(options: SqliteConnectOptions) -> Result<Database, Error> {
    // The migrator has no lock of its own on SQLite.
    let path = options.get_filename().with_added_extension("lock");
    let lock = tokio::task::spawn_blocking(|| File::create(path).and_then(|file| file.lock().map(|()| file)));
    let _migrating = lock.await.map_err(std::io::Error::other).flatten().map_err(sqlx::Error::Io)?;

    let options = options
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(Duration::from_secs(5));
    let pool = |connections| SqlitePoolOptions::new().max_connections(connections).test_before_acquire(false);
    let writer =
        pool(1).connect_with(options.clone().pragma("cache_size", "-32768").pragma("temp_store", "memory")).await?;
    sqlx::migrate!("./migrations/sqlite").run(&writer).await?;
    Ok(Database::Sqlite { writer, readers: pool(8).connect_lazy_with(options) })
}

pub(super) fn bind(query: Query) -> Statement {
    let sql = query.render(|_, value| match value {
        Value::Texts(_) | Value::Uuids(_) => "(SELECT value FROM json_each(?))".into(),
        _ => "?".into(),
    });
    query.values.into_iter().fold(statement(sql), bind_one)
}

pub(super) async fn insert(
    connection: &mut SqliteConnection,
    table: &Table,
    rows: Vec<Vec<Value>>,
) -> sqlx::Result<()> {
    let row = format!("({})", vec!["?"; table.columns.split(", ").count()].join(", "));
    let mut rows = rows.into_iter();
    while let Some(count) = ROWS_A_STATEMENT.into_iter().find(|count| *count <= rows.len()) {
        let sql = table.insert(&format!("VALUES {}", vec![row.as_str(); count].join(", ")));
        let statement = rows.by_ref().take(count).flatten().fold(statement(sql), bind_one);
        statement.execute(&mut *connection).await?;
    }
    Ok(())
}

fn bind_one(statement: Statement, value: Value) -> Statement {
    match value {
        Value::Int(number) => statement.bind(number),
        Value::Bool(flag) => statement.bind(flag),
        Value::Text(text) => statement.bind(text.as_deref()),
        Value::Json(text) => statement.bind(&*text),
        Value::Date(day) => statement.bind(day.map(|day| day.to_string())),
        // A fixed width makes the order of the text the order of the times.
        Value::Time(time) => statement.bind(time.map(|time| format!("{time:.6}"))),
        Value::Uuid(id) => statement.bind(id.map(|id| id.to_string())),
        Value::Texts(texts) => statement.bind(sqlx::types::Json(texts)),
        Value::Uuids(ids) => statement.bind(sqlx::types::Json(ids)),
    }
}
