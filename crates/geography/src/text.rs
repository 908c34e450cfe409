//! Users' text: bounded, compared and quoted.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The start of `text`, so that an error stays short whatever was sent.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// A name reduced to lower-case words without accents, for comparing.
pub fn fold(name: &str) -> String {
    let plain = name.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase);
    let plain: String = plain
        .map(|c| match c {
            'ı' => 'i',
            'ł' => 'l',
            'ø' => 'o',
            'ħ' => 'h',
            c if c.is_alphanumeric() => c,
            _ => ' ',
        })
        .collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Refuses what a store or a message could not hold.
pub(crate) fn check(text: &str, max_chars: usize) -> Result<(), String> {
    if text.chars().nth(max_chars).is_some() {
        Err(format!("{:?}… is longer than {max_chars} characters", excerpt(text)))
    } else if text.contains(char::is_control) {
        Err(format!("{text:?} contains a control character"))
    } else {
        Ok(())
    }
}
