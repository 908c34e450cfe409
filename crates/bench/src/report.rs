//! Figures against their targets, as a Markdown table.

use std::fmt;

#[derive(Debug, Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    Under(f64),
}

#[derive(Default)]
pub struct Verdicts(Vec<String>);

impl Verdicts {
    /// `unit` follows the figure as it is written: `"×"` or `" ms"`.
    pub fn judge(&mut self, what: &str, figure: f64, unit: &str, target: Target) {
        let (target, is_met) = match target {
            Target::AtLeast(least) => (format!("{least}{unit} or more"), figure >= least),
            Target::Under(limit) => (format!("under {}{unit}", (limit * 100.0).round() / 100.0), figure < limit),
        };
        let verdict = if is_met { "met" } else { "**missed**" };
        self.0.push(format!("| {what} | {figure:.2}{unit} | {target} | {verdict} |"));
    }

    /// A figure that has no target.
    pub fn note(&mut self, what: &str, figure: f64, unit: &str) {
        self.0.push(format!("| {what} | {figure:.2}{unit} | | |"));
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.is_empty() {
            writeln!(f, "\n| Figure | Measured | Target | |\n|---|--:|---|---|")?;
        }
        self.0.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

/// Figures as adjacent cells of a table, with a dash for a process that took no part.
pub fn cells(figures: impl IntoIterator<Item = f64>) -> String {
    let cell = |figure: f64| if figure == 0.0 { "–".into() } else { format!("{figure:.0}") };
    figures.into_iter().map(cell).collect::<Vec<_>>().join(" | ")
}
