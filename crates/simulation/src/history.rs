//! The orders of some files, in their order of time.

use jiff::Timestamp;
use stockroute_stockfile::orders::{OpenOrder, OrderBook};

pub struct History {
    books: Vec<OrderBook>,
    /// Each order's time, its book, and its place in that.
    sequence: Vec<(Timestamp, u32, u32)>,
}

impl History {
    /// Orders of one time keep the files' order. Those with none come last, at `now` or with the latest.
    pub fn new(books: Vec<OrderBook>, now: Timestamp) -> Self {
        let mut sequence = Vec::with_capacity(books.iter().map(OrderBook::len).sum());
        for (number, book) in (0..).zip(&books) {
            sequence
                .extend((0..).zip(book.times()).map(|(place, time)| (time.unwrap_or(Timestamp::MAX), number, place)));
        }
        sequence.sort_unstable();
        let (dated, undated) = {
            let count = sequence.partition_point(|(time, ..)| *time < Timestamp::MAX);
            sequence.split_at_mut(count)
        };
        let last = dated.last().map_or(now, |(time, ..)| now.max(*time));
        undated.iter_mut().for_each(|(time, ..)| *time = last);
        Self { books, sequence }
    }

    pub fn count(&self) -> usize {
        self.sequence.len()
    }

    pub(crate) fn orders(&self) -> impl Iterator<Item = (Timestamp, OpenOrder)> {
        self.sequence
            .iter()
            .filter_map(|&(time, book, place)| Some((time, self.books[book as usize].get(place as usize)?)))
    }
}
