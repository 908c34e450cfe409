//! A window's entries, with what the tables must tell of the things that they change.

use std::collections::{BTreeMap, HashSet};

use stockroute_journal::page;
use stockroute_model::{
    ERASED,
    current::{Change, Entry, Home, Record, Reservation},
};
use uuid::Uuid;

use super::lease::WindowLease;
use crate::{
    Error,
    debts::CellDebts,
    deleted_cells::ShownVersions,
    error::corrupt,
    shards::Merger,
    sql::{Database, Query, Session, Value, values},
    steps::Bases,
};

pub(super) struct Window {
    /// Each with its partition, in the order of the log.
    pub(super) entries: Vec<(u16, Entry)>,
    /// Those that the entries changed, as they left them.
    pub(super) debts: CellDebts,
    /// The rows of `projected` once it is published.
    pub(super) marks: Vec<Vec<Value>>,
    pub(super) last_position: u64,
    /// The size of its pages before they were compressed.
    pub(super) bytes: u64,
    pub(super) is_large: bool,
    pub(super) is_retry: bool,
    pub(super) spread: Merger,
    pub(super) versions: ShownVersions,
    pub(super) bases: Bases,
}

impl Window {
    pub(super) async fn read(database: &Database, lease: &WindowLease) -> Result<Self, Error> {
        let mut session = database.projector().await?;
        let sql = "SELECT partition_number, last_entry, logged_bytes, size, body FROM journal_pages WHERE id IN ? ORDER BY id";
        let (mut pages, mut marks, mut size) = (Vec::new(), BTreeMap::new(), 0);
        for row in &session.rows(Query::new(sql, [Value::Ints(lease.pages.clone())])).await? {
            let partition: u16 = row.int("partition_number")?;
            marks.insert(
                partition,
                values![partition, row.int::<u64>("last_entry")?, row.int::<u64>("logged_bytes")?].into(),
            );
            size += row.int::<u64>("size")?;
            pages.push((partition, row.bytes("body")?));
        }
        if pages.len() != lease.pages.len() {
            return Err(corrupt("a page of the log is missing"));
        }
        let is_large = database.is_large_window(size);
        let (mut entries, debts) = aside(|| unpack(pages)).await?;
        leave_deleted(&mut session, &mut entries).await?;

        let changes: Vec<_> = entries.iter().flat_map(|(_, entry)| &entry.changes).collect();
        let spread = Merger::load(&mut session, &changes, lease.has_shards).await?;
        let versions = ShownVersions::load(&mut session, &changes).await?;
        let bases = Bases::load(&mut session, stepped(&changes)).await?;
        let (marks, last_position, is_retry) = (marks.into_values().collect(), lease.last_position, lease.is_retry);
        Ok(Self { entries, debts, marks, last_position, bytes: size, is_large, is_retry, spread, versions, bases })
    }
}

fn unpack(pages: Vec<(u16, Vec<u8>)>) -> Result<(Vec<(u16, Entry)>, CellDebts), Error> {
    let (mut entries, mut debts) = (Vec::new(), CellDebts::new());
    for (partition, body) in pages {
        for entry in page::unpack(&body)? {
            let (entry, changed) = entry.unpack_with_debts()?;
            entries.push((partition, entry));
            debts.extend(changed);
        }
    }
    Ok((entries, debts))
}

/// Drops the erasures of reservations that retention has deleted meanwhile, which would bring them back.
async fn leave_deleted(session: &mut Session, entries: &mut [(u16, Entry)]) -> Result<(), Error> {
    let (mut erasures, mut stepped) = (Vec::new(), HashSet::new());
    if entries.iter().flat_map(|(_, entry)| &entry.changes).all(|change| change.cause.reason != ERASED) {
        return Ok(());
    }
    for change in entries.iter_mut().flat_map(|(_, entry)| &mut entry.changes) {
        match change.record.as_ref().map(Record::id) {
            Some(id) if change.cause.reason == ERASED => erasures.push((id.0, change)),
            id => stepped.extend(id.map(|id| id.0)),
        }
    }
    let ids = Value::Uuids(erasures.iter().map(|(id, _)| *id).collect());
    let rows = session.rows(Query::new("SELECT id FROM reservations WHERE id IN ?", [ids])).await?;
    let kept: HashSet<_> = rows.iter().map(|row| row.uuid("id")).collect::<Result<_, _>>()?;
    for (id, change) in erasures {
        change.record.take_if(|_| !kept.contains(&id) && !stepped.contains(&id));
    }
    Ok(())
}

/// The reservations that take a step among some changes and were made before them.
fn stepped(changes: &[&Change]) -> Vec<Uuid> {
    let mut met = HashSet::new();
    let homes = changes.iter().filter_map(|change| Some((*change, reservation_of(change)?.1)));
    let firsts = homes.filter(|(_, reservation)| met.insert(reservation.id));
    firsts.filter(|(change, reservation)| !is_made(change, reservation)).map(|(_, stepped)| stepped.id.0).collect()
}

pub(super) fn reservation_of(change: &Change) -> Option<(&Home, &Reservation)> {
    let Some(Record::Home(home)) = &change.record else { return None };
    Some((home, home.reservation.as_ref()?))
}

pub(super) fn is_made(change: &Change, reservation: &Reservation) -> bool {
    reservation.version == 1 && change.cause.event.is_some()
}

/// Runs work that would keep requests waiting if it ran on one of their threads.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?
}
