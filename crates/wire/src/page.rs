use std::io;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use stockroute_model::Invalid;
use utoipa::{IntoParams, ToSchema};

pub const MAX_PAGE: u32 = 1_000;
/// Whatever its limit, a page ends with the item that takes it past this.
pub const MAX_PAGE_BYTES: usize = 4 << 20;
const DEFAULT_PAGE: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `after` for the next page. Null on the last.
    pub next: Option<Cursor>,
}

/// A place in a list. It is opaque, and safe in a URL as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cursor(String);

/// How many items a page has at most: 1 to 1,000.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "u32")]
#[schema(minimum = 1, maximum = 1000)]
pub struct Limit(u32);

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct PageQuery {
    pub after: Option<Cursor>,
    pub limit: Limit,
}

impl<T> Page<T> {
    /// The page for what a search for [`Limit::probe`] items found.
    pub fn of<K: Serialize>(mut found: Vec<T>, limit: Limit, key: impl Fn(&T) -> K) -> Self {
        let has_more = found.len() > limit.get();
        found.truncate(limit.get());
        Self { next: found.last().filter(|_| has_more).map(|last| Cursor::at(&key(last))), items: found }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }

    /// The cursor still lies past the items that are left out.
    pub fn filter_map<U>(self, convert: impl FnMut(T) -> Option<U>) -> Page<U> {
        Page { items: self.items.into_iter().filter_map(convert).collect(), next: self.next }
    }
}

impl Cursor {
    pub fn at(key: &impl Serialize) -> Self {
        Self(hex::encode(serde_json::to_vec(key).unwrap_or_default()))
    }

    /// The key that a cursor was made from.
    pub fn key<K: DeserializeOwned>(cursor: Option<&Self>) -> Result<Option<K>, Invalid> {
        let read = |cursor: &Self| {
            let key = hex::decode(&cursor.0).ok().and_then(|json| serde_json::from_slice(&json).ok());
            key.ok_or_else(|| Invalid::field("after", "must be the `next` of an earlier page of this list"))
        };
        cursor.map(read).transpose()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Limit {
    pub const MAX: Self = Self(MAX_PAGE);

    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// One more than fits, which tells whether there is a next page.
    pub fn probe(self) -> usize {
        self.get() + 1
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self(DEFAULT_PAGE)
    }
}

impl TryFrom<u32> for Limit {
    type Error = String;

    fn try_from(limit: u32) -> Result<Self, String> {
        (1..=MAX_PAGE).contains(&limit).then_some(Self(limit)).ok_or_else(|| format!("must be from 1 to {MAX_PAGE}"))
    }
}

/// The length of a value as JSON.
pub fn json_bytes(value: &impl Serialize) -> usize {
    let mut counter = ByteCounter(0);
    serde_json::to_writer(&mut counter, value).map_or(0, |()| counter.0)
}

struct ByteCounter(usize);

impl io::Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
