//! The translations that iso-codes ships.

/// Each original with its translation. None if the catalogue is damaged.
pub(crate) fn catalogue(bytes: &[u8]) -> Option<Vec<(String, String)>> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let text = |table: usize, index: usize| {
        let at = word(table)? + index * 8;
        Some(String::from_utf8_lossy(bytes.get(word(at + 4)?..)?.get(..word(at)?)?).into_owned())
    };
    (0..word(8)?).map(|index| Some((text(12, index)?, text(16, index)?))).collect()
}
