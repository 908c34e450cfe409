//! PostgreSQL's way to bind values and to write many rows.

use jiff::{Timestamp, civil::Date};
use sqlx::{
    AssertSqlSafe, PgConnection, Postgres,
    postgres::PgArguments,
    types::time::{self, OffsetDateTime},
};

use super::{Query, Sheet, Table, Value};

type Statement = sqlx::query::Query<'static, Postgres, PgArguments>;

pub(super) fn bind(query: Query) -> Statement {
    let sql = query.render(
        |number, value| match value {
            Value::Ints(_) | Value::Texts(_) | Value::Uuids(_) => format!("${number}::{}[]", type_of(value)),
            _ => format!("${number}::{}", type_of(value)),
        },
        "= ANY",
    );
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

/// The `chunks` are rows in the binary format, with no header or trailer.
pub(super) async fn copy(connection: &mut PgConnection, table: &Table, chunks: Vec<Vec<u8>>) -> sqlx::Result<()> {
    const HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
    let statement = format!("COPY {} ({}) FROM STDIN (FORMAT binary)", table.name, table.columns);
    let mut copy = connection.copy_in_raw(&statement).await?;
    copy.send(HEADER).await?;
    for chunk in chunks {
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
