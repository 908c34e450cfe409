//! Results go to standard output, as tables or JSON; remarks and progress go to standard error.

use std::{
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
    time::Duration,
};

use comfy_table::{CellAlignment, presets::NOTHING};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::failure::{Exit, Failure};

#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) is_json: bool,
}

pub(crate) struct Table(comfy_table::Table);

/// A list as `--json` prints it.
#[derive(Serialize)]
pub(crate) struct Items<'a, T> {
    pub(crate) items: &'a [T],
}

impl Output {
    /// Prints the value for a script, or what `for_people` makes of it.
    pub(crate) fn show(
        self,
        value: &impl Serialize,
        for_people: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if !self.is_json {
            return for_people();
        }
        let mut json = serde_json::to_vec(value).map_err(|error| Failure::new(Exit::Fault, error))?;
        json.push(b'\n');
        self.bytes(&json)
    }

    pub(crate) fn line(self, text: impl Display) -> Result<(), Failure> {
        self.bytes(format!("{}\n", inert(text)).as_bytes())
    }

    pub(crate) fn table(self, Table(table): Table, if_empty: &str) -> Result<(), Failure> {
        if !table.is_empty() {
            return self.bytes((table.trim_fmt() + "\n").as_bytes());
        }
        if !if_empty.is_empty() {
            note(if_empty);
        }
        Ok(())
    }

    /// A reader that has left, as `head` does, neither stops the work nor changes its exit code.
    pub(crate) fn bytes(self, bytes: &[u8]) -> Result<(), Failure> {
        self.offer(bytes).map(drop)
    }

    /// False if the reader has left.
    pub(crate) fn offer(self, bytes: &[u8]) -> Result<bool, Failure> {
        let mut out = io::stdout().lock();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::new(Exit::Fault, format!("cannot write the output: {error}")))
            }
            written => Ok(written.is_ok()),
        }
    }

    pub(crate) fn may_ask(self) -> bool {
        !self.is_json && io::stdin().is_terminal() && io::stderr().is_terminal()
    }
}

impl Table {
    /// A heading that begins with `>` is of figures, which are set to the right.
    pub(crate) fn new(headings: &[&str]) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(NOTHING).set_header(headings.iter().map(|text| text.trim_start_matches('>').to_uppercase()));
        for (column, heading) in table.column_iter_mut().zip(headings) {
            column.set_padding((0, 2));
            column.set_cell_alignment(if heading.starts_with('>') {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        Self(table)
    }

    pub(crate) fn row(&mut self, cells: &[&dyn Display]) {
        self.0.add_row(cells.iter().map(inert));
    }
}

pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", inert(text));
}

/// A line that shows work going on, at a terminal only, until it is dropped.
pub(crate) fn progress(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

pub(crate) fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn joined(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

/// The words that apply.
pub(crate) fn flagged<const N: usize>(words: [(&str, bool); N]) -> String {
    joined(words.into_iter().filter(|(_, applies)| *applies).map(|(word, _)| word))
}

/// Such as `1 row` or `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `12.5%`. It is blank if there is no whole.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    or_blank((whole > 0).then(|| format!("{:.1}%", 100.0 * part as f64 / whole as f64)))
}

/// One of the API's enums in words: `out_of_stock` is `out of stock`.
pub(crate) fn words(value: &impl Serialize) -> String {
    serde_json::to_value(value).unwrap_or_default().as_str().unwrap_or_default().replace('_', " ")
}

/// Spells out the characters that a terminal would obey, and those that reorder the rest of a line.
pub(crate) fn inert(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
