//! Pages that are bounded in bytes, whatever their `limit`.

use serde::Serialize;
use stockroute_wire::{Cursor, Limit, MAX_PAGE_BYTES, Page, json_bytes};

use crate::Error;

/// Rows that may each be large are read only this many at a time.
const LARGE_ROWS_A_READ: usize = 25;

/// A page that is being filled.
pub(crate) struct Filling<T> {
    items: Vec<T>,
    limit: usize,
    bytes: usize,
    has_more: bool,
}

impl<T: Serialize> Filling<T> {
    pub(crate) fn new(limit: Limit) -> Self {
        Self { items: Vec::new(), limit: limit.get(), bytes: 0, has_more: false }
    }

    /// Takes items until the page is full.
    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.has_more = self.items.len() == self.limit || self.bytes >= MAX_PAGE_BYTES;
            if self.has_more {
                return;
            }
            self.bytes += json_bytes(&item);
            self.items.push(item);
        }
    }

    pub(crate) fn finish<K: Serialize>(self, key: impl Fn(&T) -> K) -> Page<T> {
        Page { next: self.items.last().filter(|_| self.has_more).map(|last| Cursor::at(&key(last))), items: self.items }
    }
}

/// A page of rows that may each be large. `read` is given the key to go on after, and how many rows to read.
pub(crate) async fn gather<T: Serialize, K: Serialize, F: Future<Output = Result<Vec<T>, stockroute_ledger::Error>>>(
    mut after: Option<K>,
    limit: Limit,
    key: impl Fn(&T) -> K,
    read: impl Fn(Option<K>, usize) -> F,
) -> Result<Page<T>, Error> {
    let mut page = Filling::new(limit);
    loop {
        let wanted = LARGE_ROWS_A_READ.min(limit.probe() - page.items.len());
        let rows = read(after, wanted).await?;
        let is_last = rows.len() < wanted;
        after = rows.last().map(&key);
        page.extend(rows);
        if is_last || page.has_more {
            return Ok(page.finish(key));
        }
    }
}

/// Lets a page that is not full go on from where its search stopped.
pub(crate) fn going_on<T>(page: Page<T>, stopped_at: Option<impl Serialize>) -> Page<T> {
    Page { next: page.next.or_else(|| stopped_at.as_ref().map(Cursor::at)), items: page.items }
}
