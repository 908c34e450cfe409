//! SKUs that a person would take for the same.

use std::hash::{DefaultHasher, Hasher};

use stockroute_model::Sku;
use unicode_normalization::UnicodeNormalization;

use crate::escape::INVISIBLE;

/// Is equal for SKUs that differ only by case, spacing, or what guards text from a spreadsheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Likeness(u64);

impl Likeness {
    pub fn of(sku: &Sku) -> Self {
        let bare = sku.as_str().trim_matches(['\'', '’', '"', '=']);
        let mut plain = match bare.is_ascii() {
            true => bare.to_ascii_lowercase(),
            false => bare.nfkc().flat_map(char::to_lowercase).collect(),
        };
        plain.retain(|c| !c.is_whitespace() && !INVISIBLE.contains(&c));
        let mut hasher = DefaultHasher::new();
        hasher.write(plain.as_bytes());
        Self(hasher.finish())
    }
}
