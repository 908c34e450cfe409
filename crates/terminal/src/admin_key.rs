//! What the program and its clients agree on about the first admin key.

/// Its file in the data folder.
pub const FILE: &str = "admin-key";

/// A key, if it can be sent in a header.
pub fn header_text(text: &str) -> Result<String, &'static str> {
    let is_sendable = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_sendable.then(|| text.into()).ok_or("must be printable ASCII with no spaces, and not empty")
}
