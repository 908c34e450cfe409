//! Many rows for one table.

use std::mem::discriminant;

use bytes::BufMut;
use jiff::{Timestamp, civil::date};

use super::{Table, Value};

/// PostgreSQL counts time from the year 2000.
const POSTGRES_EPOCH: Timestamp = Timestamp::constant(946_684_800, 0);
/// A buffer that kept growing would be copied many times, and its memory never used again.
const CHUNK_BYTES: usize = 64 << 10;
/// Enough for most rows, so that a chunk seldom has to grow.
const ROOM_FOR_A_ROW: usize = 4 << 10;

/// No two of its rows may have the same key.
pub(crate) struct Sheet {
    pub(super) table: &'static Table,
    pub(super) rows: Vec<Vec<Value>>,
    /// In place of `rows`, their bytes for PostgreSQL's `COPY ... (FORMAT binary)`, in chunks.
    pub(super) copy: Option<Vec<Vec<u8>>>,
}

impl Sheet {
    /// `may_copy` is for a large window on PostgreSQL. `COPY` cannot replace a row, so a table with a key never has it.
    pub(crate) fn new(table: &'static Table, may_copy: bool) -> Self {
        Self { table, rows: Vec::new(), copy: (may_copy && table.key == 0).then(Vec::new) }
    }

    pub(crate) fn of(table: &'static Table, rows: Vec<Vec<Value>>) -> Self {
        Self { table, rows, copy: None }
    }

    /// A value for every column. PostgreSQL is given the types of the first row, so all must have those.
    pub(crate) fn push<const N: usize>(&mut self, row: [Value; N]) {
        debug_assert!(
            self.rows.first().is_none_or(|first| first.iter().map(discriminant).eq(row.iter().map(discriminant)))
        );
        let Some(chunks) = &mut self.copy else { return self.rows.push(row.into()) };
        let has_room = |chunk: &mut Vec<u8>| chunk.len() + ROOM_FOR_A_ROW <= CHUNK_BYTES;
        let mut chunk = chunks.pop_if(has_room).unwrap_or_else(|| Vec::with_capacity(CHUNK_BYTES));
        chunk.put_i16(N as i16);
        row.iter().for_each(|value| put_field(&mut chunk, value));
        chunks.push(chunk);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.copy.as_ref().is_none_or(Vec::is_empty)
    }
}

fn put_field(out: &mut Vec<u8>, value: &Value) {
    let mut put = |bytes: &[u8]| {
        out.extend_from_slice(&(bytes.len() as i32).to_be_bytes());
        out.extend_from_slice(bytes);
    };
    match value {
        Value::Int(Some(number)) => put(&number.to_be_bytes()),
        Value::Bool(flag) => put(&[u8::from(*flag)]),
        Value::Text(Some(text)) => put(text.as_bytes()),
        Value::Json(text) => put(text.as_bytes()),
        Value::Date(Some(day)) => put(&((day.duration_since(date(2000, 1, 1)).as_hours() / 24) as i32).to_be_bytes()),
        Value::Time(Some(time)) => put(&(time.as_microsecond() - POSTGRES_EPOCH.as_microsecond()).to_be_bytes()),
        Value::Uuid(Some(id)) => put(id.as_bytes()),
        Value::Int(None) | Value::Text(None) | Value::Date(None) | Value::Time(None) | Value::Uuid(None) => {
            out.put_i32(-1);
        }
        Value::Ints(_) | Value::Texts(_) | Value::Uuids(_) => unreachable!("no table has a column of lists"),
    }
}
