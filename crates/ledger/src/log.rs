//! The log: the journals' entries, still packed, each taken exactly once. A change is durable as soon as it is here.

use bytes::Buf;
use stockroute_journal::{PackedEntry, codec, page};
use stockroute_model::{Epoch, Position, current::Entry};

use crate::{
    Error, Ledger,
    error::corrupt,
    sql::{NewPage, Query, values},
};

/// Entries of one partition that follow a place without a gap.
#[doc(hidden)]
pub struct Page(NewPage);

impl Page {
    /// Every entry must be one that can be unpacked, and there must be at least one.
    pub fn new(partition: u16, epoch: Epoch, from: Position, entries: &[PackedEntry]) -> Result<Self, Error> {
        let (last, earlier) = entries.split_last().ok_or_else(|| corrupt("a page with no entries"))?;
        Ok(Self(NewPage {
            partition,
            epoch,
            from,
            to: last.position,
            earlier_links: earlier.iter().flat_map(|entry| entry.position.link.to_be_bytes()).collect(),
            began_at: codec::time(entries[0].time)?,
            size: page::size(entries) as i64,
            body: page::pack(entries),
        }))
    }

    /// A page of entries that no script made.
    pub fn listing(partition: u16, epoch: Epoch, from: Position, entries: &[Entry]) -> Result<Self, Error> {
        let packed: Vec<_> = entries.iter().map(PackedEntry::listing).collect();
        packed.iter().try_for_each(|entry| entry.unpack().map(drop))?;
        Self::new(partition, epoch, from, &packed)
    }

    pub fn partition(&self) -> u16 {
        self.0.partition
    }
}

impl Ledger {
    /// Appends each page that begins at its partition's head, and returns the partitions of those.
    ///
    /// A page that another node has appended, or whose epoch has been fenced, is left out. No two may be of one
    /// partition.
    #[doc(hidden)]
    pub async fn append(&self, pages: Vec<Page>) -> Result<Vec<u16>, Error> {
        let mut pages: Vec<_> = pages.into_iter().map(|page| page.0).collect();
        // Every node locks the partitions in the same order.
        pages.sort_by_key(|page| page.partition);
        self.database.append(pages).await
    }

    /// Whether the ledger has this very entry, and not a fork's of the same number.
    ///
    /// One that is older than every link that is kept counts as had: the ledger is far ahead of it either way.
    pub async fn has(&self, partition: u16, position: Position) -> Result<bool, Error> {
        if position == Position::default() {
            return Ok(true);
        }
        let sql = "SELECT entry, link, earlier_links FROM journal_links WHERE partition_number = ? AND entry >= ? \
                   ORDER BY entry LIMIT 1";
        let pages = self.database.urgent_rows(Query::new(sql, values![partition, position.number])).await?;
        let Some(page) = pages.first() else { return Ok(false) };
        let (last_entry, last_link, earlier): (u64, i64, _) =
            (page.int("entry")?, page.int("link")?, page.bytes("earlier_links")?);
        let newest_first = std::iter::once(last_link).chain(earlier.rchunks_exact(8).map(|mut link| link.get_i64()));
        let link = newest_first.zip((0..=last_entry).rev()).find(|(_, number)| *number == position.number);
        Ok(link.is_none_or(|(link, _)| link == position.link))
    }
}
