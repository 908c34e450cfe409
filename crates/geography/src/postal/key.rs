//! Postal codes as numbers that sort as the codes do, so that a prefix or a range is an interval.

const RADIX: u64 = 37;
/// The most symbols that fit in 64 bits.
pub(crate) const MAX_SYMBOLS: usize = 12;
/// Pads a field of a code, and sorts before every digit and letter.
pub(super) const BLANK: u8 = b'_';

/// Up to [`MAX_SYMBOLS`] digits, capitals and blanks, read as a left-aligned number in base 37.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub(crate) u64);

/// The codes from `first` to `last`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) first: Key,
    pub(crate) last: Key,
}

/// How many keys share a prefix of each length.
pub(crate) const WIDTHS: [u64; MAX_SYMBOLS + 1] = {
    let mut widths = [1; MAX_SYMBOLS + 1];
    let mut i = MAX_SYMBOLS;
    while i > 0 {
        widths[i - 1] = widths[i] * RADIX;
        i -= 1;
    }
    widths
};

impl Key {
    pub(super) fn new(symbols: &[u8]) -> Self {
        let value = |symbol: u8| char::from(symbol).to_digit(36).map_or(0, |digit| u64::from(digit) + 1);
        Self(symbols.iter().zip(&WIDTHS[1..]).map(|(&symbol, width)| value(symbol) * width).sum())
    }

    /// The symbols, without trailing blanks.
    pub(super) fn symbols(self) -> impl Iterator<Item = char> {
        (0..self.len()).map(move |i| {
            let digit = (self.0 / WIDTHS[i + 1] % RADIX).checked_sub(1);
            digit.and_then(|d| char::from_digit(d as u32, 36)).map_or(char::from(BLANK), |c| c.to_ascii_uppercase())
        })
    }

    pub(crate) fn len(self) -> usize {
        WIDTHS.iter().take_while(|&&width| !self.0.is_multiple_of(width)).count()
    }

    /// Every code that starts with this key's first `len` symbols.
    pub(crate) fn prefix(self, len: usize) -> Span {
        let first = self.0 - self.0 % WIDTHS[len];
        Span { first: Self(first), last: Self(first + WIDTHS[len] - 1) }
    }

    pub(super) fn alone(self) -> Span {
        Span { first: self, last: self }
    }
}

impl Span {
    pub(super) fn starting_with(symbols: &[u8]) -> Self {
        Key::new(symbols).prefix(symbols.len())
    }
}
