//! Rows of totals, in any language: their figure is the sum of the others.

use stockroute_model::Sku;

/// In lower case. A row with one of these is skipped if its figure is the sum.
const WORDS: &str = "total totals subtotal sub-total sum totale totali totales totaux sous-total totaal eindtotaal \
    subtotaal totalt summe gesamt gesamtsumme zwischensumme gesamtergebnis ergebnis insgesamt summa suma soma razem \
    celkem spolu ukupno összesen yhteensä toplam jumlah tổng итого всего разом σύνολο المجموع الإجمالي סה\"כ รวม कुल";
/// Of languages that put no space between words.
const PARTS: [&str; 9] = ["合計", "合计", "総計", "总计", "總計", "小計", "小计", "합계", "총계"];

/// The running sums of one column of figures.
#[derive(Default)]
pub(crate) struct Sums {
    all: i64,
    since_subtotal: i64,
    /// The rows that have any units.
    stocked: u32,
    /// Whether a row was left out, whose figure a total may include.
    has_gaps: bool,
    /// The first and the last count, each as its place among the file's and its figure.
    ends: Option<[(usize, i64); 2]>,
}

impl Sums {
    /// Whether this row says that it is a total, and is the sum of the rows above or of those since the last such row.
    pub(crate) fn closes(&mut self, label: &Sku, units: i64) -> bool {
        let covers_gaps = self.has_gaps && units > self.all && !label.as_str().contains(|c: char| c.is_ascii_digit());
        let is_sum = covers_gaps || [self.all, self.since_subtotal].contains(&units);
        let is_total = self.ends.is_some() && is_sum && says_total(label);
        if is_total {
            self.since_subtotal = 0;
        }
        is_total
    }

    pub(crate) fn note_gap(&mut self) {
        self.has_gaps = true;
    }

    pub(crate) fn add(&mut self, place: usize, units: i64) {
        self.all += units;
        self.since_subtotal += units;
        self.stocked += u32::from(units != 0);
        self.ends.get_or_insert([(place, units); 2])[1] = (place, units);
    }

    /// The first or the last count, if it may be a total after all.
    pub(crate) fn suspect<'a>(&self, label_at: impl Fn(usize) -> &'a Sku) -> Option<usize> {
        let is_suspect = |&(place, units): &(usize, i64)| {
            let (label, is_sum) = (label_at(place), self.stocked > 2 && 2 * units == self.all);
            // A code has digits, and prose has them only as a number of its own, as in `3 Artikel`.
            let is_word = |word: &&str| !word.contains(|c: char| c.is_ascii_digit());
            let is_prose = label.as_str().split(' ').filter(is_word).any(|word| word.len() > 2);
            says_total(label) || (is_sum && is_prose)
        };
        self.ends.filter(|[first, last]| first != last)?.into_iter().rev().find(is_suspect).map(|(place, _)| place)
    }
}

pub(crate) fn says_total(label: &Sku) -> bool {
    let label = label.as_str().to_lowercase();
    let mut words = label.split([' ', '\u{A0}', ':', '(', '*']).map(|word| word.trim_matches(['.', '-', '=', '_']));
    words.any(|word| WORDS.split(' ').any(|known| known == word)) || PARTS.iter().any(|part| label.contains(part))
}
