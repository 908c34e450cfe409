//! Codes, prefixes and ranges, each of which is a span of keys.

use super::{Format, Key, Span, Symbols, british, expectation, format, is_code, lay_out};
use crate::{Country, text};

/// Room for a range of two codes.
const MAX_RULE_CHARS: usize = 64;

/// One postal rule.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) span: Span,
    /// The key of the code or prefix that the rule begins with.
    pub(crate) start: Key,
    longer_districts: Option<Span>,
}

/// A code or a prefix: a whole rule, or one end of a range.
struct Pattern {
    typed: Symbols,
    laid: Symbols,
    starred: bool,
}

impl Rule {
    pub(crate) fn parse(country: Country, rule: &str) -> Result<Self, String> {
        text::check(rule, MAX_RULE_CHARS)?;
        let parsed = match rule.split_once("...").or_else(|| rule.split_once('…')) {
            Some((low, high)) => Self::range(country, low, high),
            None => Self::single(country, rule),
        };
        parsed.map_err(|reason| format!("{rule:?} {reason}"))
    }

    fn single(country: Country, rule: &str) -> Result<Self, String> {
        let (format, pattern) = (Format::of(country), Pattern::parse(country, rule)?);
        pattern.check_length(format)?;
        let start = Key::new(pattern.laid.as_slice());
        let span = if format == Format::Free && !pattern.starred { start.alone() } else { pattern.span() };
        let extends = format == Format::British && pattern.starred;
        let longer_districts = british::longer_districts(&pattern.typed, &pattern.laid).filter(|_| extends);
        Ok(Self { span, start, longer_districts })
    }

    fn range(country: Country, low: &str, high: &str) -> Result<Self, String> {
        if low.trim().is_empty() || high.trim().is_empty() {
            return Err("needs both ends of its range".into());
        }
        let (format, low, high) = (Format::of(country), Pattern::parse(country, low)?, Pattern::parse(country, high)?);
        // Ends of one length are prefixes (100...102), unless a spreadsheet may have dropped one leading zero.
        if matches!(format, Format::Fixed { short, .. } if low.laid.len != high.laid.len || low.laid.len + 1 == short) {
            low.check_length(format)?;
            high.check_length(format)?;
        }
        let mut span = Span { first: low.span().first, last: high.span().last };
        if span.first > span.last {
            return Err("is reversed: write the lower end first".into());
        }
        if matches!(format, Format::Fixed { shape, .. } if format::slots(shape).all(|slot| slot == b'9')) {
            // 100-0000...100-9999 is all of 100, and so decides an address that gives only 100.
            span.first = Span::starting_with(trim_end(low.laid.as_slice(), b'0')).first;
            span.last = Span::starting_with(trim_end(high.laid.as_slice(), b'9')).last;
        }
        Ok(Self { span, start: Key::new(low.laid.as_slice()), longer_districts: None })
    }
}

fn trim_end(symbols: &[u8], digit: u8) -> &[u8] {
    &symbols[..symbols.iter().rposition(|&symbol| symbol != digit).map_or(0, |last| last + 1)]
}

impl Pattern {
    fn parse(country: Country, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let body = text.trim_end_matches('*');
        if body.contains(['*', ',', ';']) || body.contains("..") {
            return Err("must be one code, one prefix that ends in *, or one range written LOW...HIGH".into());
        }
        let starred = body.len() < text.len();
        let pattern = Symbols::read(body).and_then(|typed| {
            let laid = if typed.len == 0 { starred.then_some(typed)? } else { lay_out(country, &typed)? };
            Some(Self { typed, laid, starred })
        });
        pattern.ok_or_else(|| {
            let expected = expectation(Format::of(country));
            format!("fits no postal code of {country}, {expected}; a range is written LOW...HIGH")
        })
    }

    /// Too few digits may be a prefix or a code without its leading zeros, so the merchant must say which.
    fn check_length(&self, format: Format) -> Result<(), String> {
        let digits = self.laid.as_slice().iter().all(u8::is_ascii_digit);
        if digits && !self.starred && !is_code(format, &self.laid) {
            return Err("is too short for a code: restore its leading zeros, or end a prefix with *".into());
        }
        Ok(())
    }

    fn span(&self) -> Span {
        Span::starting_with(self.laid.as_slice())
    }
}

/// The union of an area's rules, as sorted spans that do not touch.
#[derive(Debug, Clone)]
pub(crate) struct RuleSet(Vec<Span>);

impl RuleSet {
    pub(crate) fn new(rules: &[Rule]) -> Self {
        let mut spans: Vec<_> =
            rules.iter().flat_map(|rule| [Some(rule.span), rule.longer_districts]).flatten().collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.first.0 <= kept.last.0 + 1;
            if touches {
                kept.last = kept.last.max(next.last);
            }
            touches
        });
        Self(spans)
    }

    /// Whether the rules cover `codes`; `None` if they cover only some of them.
    pub(crate) fn covers(&self, codes: Span) -> Option<bool> {
        match self.0.get(self.0.partition_point(|span| span.last < codes.first)) {
            Some(span) if span.first <= codes.first && codes.last <= span.last => Some(true),
            Some(span) if span.first <= codes.last => None,
            _ => Some(false),
        }
    }
}
