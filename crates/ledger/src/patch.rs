//! A document as what it changes in an earlier one. The view `reservation_events` applies patches too, in SQL.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::{Error, error::corrupt};

/// Documents of up to so many values are compared in full, so their patches do not depend on how busy the machine is.
const SHORT_DOCUMENT: usize = 2_000;
/// After this, a comparison of longer ones settles for a longer patch.
const LONGEST_COMPARISON: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Piece<Text> {
    /// The offset and length of some of the base's bytes.
    Kept(usize, usize),
    New(Text),
}

/// The JSON list of the pieces that make `document` out of `base`.
pub(crate) fn between(base: &str, document: &str) -> Result<String, Error> {
    // A comma ends each of JSON's values.
    let [old, new] = [base, document].map(|text| text.split_inclusive(',').collect::<Vec<_>>());
    let deadline = (old.len().max(new.len()) > SHORT_DOCUMENT).then(|| Instant::now() + LONGEST_COMPARISON);
    let (mut pieces, mut old_at, mut new_at) = (Vec::new(), 0, 0);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        let length = |values: &[&str]| values.iter().map(|value| value.len()).sum::<usize>();
        let (old_length, new_length) = (length(&old[step.old_range()]), length(&new[step.new_range()]));
        match step.tag() {
            DiffTag::Equal => pieces.push(Piece::Kept(old_at, old_length)),
            DiffTag::Insert | DiffTag::Replace => pieces.push(Piece::New(&document[new_at..][..new_length])),
            DiffTag::Delete => {}
        }
        (old_at, new_at) = (old_at + old_length, new_at + new_length);
    }
    Ok(serde_json::to_string(&pieces)?)
}

pub(crate) fn apply(base: &str, patch: &str) -> Result<String, Error> {
    let mut document = String::with_capacity(base.len());
    for piece in serde_json::from_str::<Vec<Piece<String>>>(patch)? {
        document.push_str(match &piece {
            Piece::New(text) => text,
            Piece::Kept(offset, length) => {
                base.get(*offset..).and_then(|rest| rest.get(..*length)).ok_or_else(|| corrupt("a stray patch"))?
            }
        });
    }
    Ok(document)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn a_patch_gives_back_its_document() {
        let random = &mut StdRng::seed_from_u64(1);
        let mut text = || -> String {
            let parts = [",", ",", "a", "\"b\":1", "찻잔", "\\", "[0,2]"];
            (0..random.random_range(0..30)).map(|_| *parts.choose(random).unwrap()).collect()
        };
        for _ in 0..2_000 {
            let (base, document) = (text(), text());
            assert_eq!(apply(&base, &between(&base, &document).unwrap()).unwrap(), document, "from {base}");
        }
    }

    #[test]
    fn a_patch_that_does_not_fit_its_base_is_an_error() {
        for patch in ["[[0,9]]", "[[1,1]]", "[[18446744073709551615,2]]", "[7]", "{"] {
            assert!(apply("찻", patch).is_err(), "{patch}");
        }
    }
}
