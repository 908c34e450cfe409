//! Epochs and links as the scripts have them: sixteen hexadecimal digits.

pub(crate) fn encode(bits: i64) -> String {
    format!("{bits:016x}")
}

pub(crate) fn decode(text: &str) -> Option<i64> {
    u64::from_str_radix(text, 16).ok().map(u64::cast_signed)
}
