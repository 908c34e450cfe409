//! Postal codes, and the rules that merchants write about them.

mod british;
mod dashes;
mod format;
mod key;
mod rule;

pub(crate) use dashes::has_stray_dash;
use format::Format;
pub(crate) use key::{Key, MAX_SYMBOLS, Span, WIDTHS};
pub(crate) use rule::{Rule, RuleSet};
use unicode_normalization::UnicodeNormalization;

use crate::{Country, text};

/// Room for the longest code with generous spacing.
const MAX_CODE_CHARS: usize = 32;

/// A postal code, whole or in its country's short form.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Code {
    pub(crate) key: Key,
    /// The whole codes that this one may stand for.
    pub(crate) span: Span,
    /// Argentina's province letter, which is printed but not compared.
    lead: Option<char>,
}

impl Code {
    pub(crate) fn parse(country: Country, text: &str) -> Result<Self, String> {
        text::check(text, MAX_CODE_CHARS)?;
        let format = Format::of(country);
        let code = Symbols::read(text).and_then(|typed| {
            let laid = lay_out(country, &typed)?;
            let key = Key::new(laid.as_slice());
            let span = match format {
                Format::Free => key.alone(),
                _ => key.prefix(laid.len),
            };
            let has_lead = country.as_str() == "AR" && typed.len == laid.len + 1;
            is_code(format, &laid).then(|| Self { key, span, lead: has_lead.then_some(char::from(typed.bytes[0])) })
        });
        code.ok_or_else(|| format!("{text:?} is not a postal code of {country}, {}", expectation(format)))
    }

    pub(crate) fn print(&self, country: Country) -> String {
        let mut text = print(country, self.key);
        if let Some(lead) = self.lead {
            text.insert(0, lead);
        }
        text
    }
}

/// A code as its country writes it.
pub(crate) fn print(country: Country, key: Key) -> String {
    match Format::of(country) {
        Format::Fixed { shape, .. } => format::print(shape, key.symbols()),
        Format::British => british::print(key),
        Format::Free => key.symbols().collect(),
    }
}

/// The shortest prefix that still says where a code is.
pub(crate) fn shortest_prefix(country: Country) -> usize {
    match Format::of(country) {
        Format::Fixed { short: ..=4, .. } => 2,
        Format::British => british::AREA,
        _ => 3,
    }
}

/// The length of a code's short form, if that is all digits.
pub(crate) fn leading_digits(country: Country) -> Option<usize> {
    match Format::of(country) {
        Format::Fixed { shape, short } if format::slots(shape).take(short).all(|slot| slot == b'9') => Some(short),
        _ => None,
    }
}

/// The symbols to compare of a code or the start of one; `None` if no code of the country starts so.
fn lay_out(country: Country, typed: &Symbols) -> Option<Symbols> {
    match Format::of(country) {
        Format::Fixed { shape, .. } => {
            let symbols = format::without_lead(country, shape, typed.as_slice());
            let mut laid = Symbols::default();
            laid.extend(symbols)?;
            format::begins(shape, symbols).then_some(laid)
        }
        Format::British => british::lay_out(typed),
        Format::Free => Some(*typed),
    }
}

fn is_code(format: Format, laid: &Symbols) -> bool {
    match format {
        Format::Fixed { shape, short } => laid.len == short || laid.len == format::slots(shape).count(),
        Format::British => british::names_a_district(laid),
        Format::Free => laid.len > 0,
    }
}

fn expectation(format: Format) -> String {
    match format {
        Format::Fixed { shape, short } => {
            let form = |len| format::print(shape, format::slots(shape).take(len).map(char::from));
            let (short, whole) = (form(short), form(MAX_SYMBOLS));
            let forms = if short == whole { whole } else { format!("{short} or {whole}") };
            format!("whose form is {forms} (9 is a digit; keep leading zeros)")
        }
        Format::British => "such as SW1A 1AA or SW1A".into(),
        Format::Free => format!("which has 1 to {MAX_SYMBOLS} letters and digits"),
    }
}

/// With the digits of every script, and full-width letters, in ASCII. The marks of a text's direction are left out.
fn plain_chars(text: &str) -> impl Iterator<Item = char> {
    /// Of Arabic, Persian, the scripts of India and Sri Lanka, Thai, Lao, Tibetan, Burmese and Khmer.
    const ZEROS: &str = "٠۰०০੦૦୦௦౦೦൦෦๐໐༠၀០";
    let digit = |c: char| ZEROS.chars().find_map(|zero| char::from_digit(u32::from(c).checked_sub(zero.into())?, 10));
    let is_mark = |c: &char| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}');
    text.nfkc().filter(move |c| !is_mark(c)).map(move |c| digit(c).unwrap_or(c))
}

/// The capitals and digits of a code, on the stack.
#[derive(Debug, Clone, Copy, Default)]
struct Symbols {
    bytes: [u8; MAX_SYMBOLS],
    len: usize,
    /// How many symbols stand before the first separator that follows a digit.
    gap: Option<usize>,
    ends_with_gap: bool,
}

impl Symbols {
    fn read(text: &str) -> Option<Self> {
        if text.is_ascii() { Self::from_chars(text.chars()) } else { Self::from_chars(plain_chars(text)) }
    }

    fn from_chars(chars: impl Iterator<Item = char>) -> Option<Self> {
        let mut symbols = Self::default();
        for c in chars {
            symbols.ends_with_gap = !c.is_ascii_alphanumeric();
            if c.is_ascii_alphanumeric() {
                symbols.extend(&[c.to_ascii_uppercase() as u8])?;
            } else if !matches!(c, ' ' | '-' | '.' | '‐'..='―' | '−' | 'ー' | '〒') {
                return None;
            } else if symbols.as_slice().iter().any(u8::is_ascii_digit) {
                symbols.gap.get_or_insert(symbols.len);
            }
            // A French business code's suffix is no part of the code.
            if symbols.as_slice().ends_with(b"CEDEX") {
                symbols.len -= "CEDEX".len();
                break;
            }
        }
        Some(symbols)
    }

    fn extend(&mut self, more: &[u8]) -> Option<()> {
        self.bytes.get_mut(self.len..self.len + more.len())?.copy_from_slice(more);
        self.len += more.len();
        Some(())
    }

    fn as_slice(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
