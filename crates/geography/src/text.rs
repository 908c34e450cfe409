//! Users' text on its way into a message.

/// The start of `text`, so that an error stays short whatever was sent.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
