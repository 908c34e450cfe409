//! A window's entries, with what the tables must tell of the things that they change.

use std::collections::BTreeMap;

use stockroute_journal::page;
use stockroute_model::Entry;

use super::{
    aside,
    fold::{self, Rows},
    lease::Lease,
};
use crate::{
    Error,
    error::corrupt,
    shards::Merger,
    sql::{Database, Query, Value, values},
    steps::Bases,
};

pub(super) struct Window {
    /// Each with its partition, in the order of the log.
    pub(super) entries: Vec<(u16, Entry)>,
    /// The rows of `projected` once it is published.
    pub(super) marks: Vec<Vec<Value>>,
    pub(super) last_position: u64,
    pub(super) is_large: bool,
    pub(super) spread: Merger,
    pub(super) bases: Bases,
}

impl Window {
    pub(super) async fn read(database: &Database, lease: &Lease) -> Result<Self, Error> {
        let mut session = database.projector().await?;
        let sql = "SELECT partition_number, last_entry, logged_bytes, size, body FROM journal_pages WHERE id IN ? ORDER BY id";
        let (mut pages, mut marks, mut size) = (Vec::new(), BTreeMap::new(), 0);
        for mut row in session.rows(Query::new(sql, [Value::Ints(lease.pages.clone())])).await? {
            let partition: u16 = row.int()?;
            marks.insert(partition, values![partition, row.int::<u64>()?, row.int::<u64>()?].into());
            size += row.int::<u64>()?;
            pages.push((partition, row.bytes()?));
        }
        if pages.len() != lease.pages.len() {
            return Err(corrupt("a page of the log is missing"));
        }
        let is_large = database.is_large_window(size);
        let entries = aside(|| unpack(pages)).await?;

        let changes: Vec<_> = entries.iter().flat_map(|(_, entry)| &entry.changes).collect();
        let spread = Merger::load(&mut session, &changes, lease.has_shards).await?;
        let bases = Bases::load(&mut session, fold::stepped(&changes)).await?;
        let (marks, last_position) = (marks.into_values().collect(), lease.last_position);
        Ok(Self { entries, marks, last_position, is_large, spread, bases })
    }

    pub(super) async fn fold(self) -> Result<Rows, Error> {
        aside(|| fold::rows(self)).await
    }
}

fn unpack(pages: Vec<(u16, Vec<u8>)>) -> Result<Vec<(u16, Entry)>, Error> {
    let mut entries = Vec::new();
    for (partition, body) in pages {
        for entry in page::unpack(&body)? {
            entries.push((partition, entry.unpack()?));
        }
    }
    Ok(entries)
}
