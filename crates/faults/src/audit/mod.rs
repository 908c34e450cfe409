//! The auditor: a pure function of the clients' history and the final books.

mod answers;
mod carriage;
mod channels;
mod claims;
mod docks;
mod kits;
mod limits;
mod orders;
mod paid_orders;
mod seller;
mod shelves;
mod waiting;

use std::fmt;

use crate::{Books, History};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// Units, or places in a day's capacity, were promised and were not there.
    Oversold,
    /// A customer had more of a product than its limit, or a channel more than its allocation leaves it.
    OverLimit,
    /// A flash sale ended with units left.
    Undersold,
    /// Something that was acknowledged is not in the ledger as it was acknowledged.
    Missing,
    /// The ledger has a change more often than it was asked for.
    Doubled,
    /// The ledger has a change that was refused.
    RefusedButApplied,
    /// An order has not the units that were asked for, has not taken them from the cells, or has a kit in pieces.
    Partial,
    /// A hold outlived its deadline, or ended before it.
    Deadline,
    /// Levels are not the sums that they should be.
    Drift,
    /// A shipment does not cost what its carrier asks for its contents.
    Mispriced,
    /// Redis, a node and the ledger do not say the same.
    Disagreement,
    /// An answer that the contract does not allow there, such as any 500.
    WrongAnswer,
    /// A request or a node did not come back, or a frozen node held up the other.
    Stall,
}

#[derive(Debug, Clone)]
pub struct Violation {
    pub rule: Rule,
    pub detail: String,
}

struct Audit<'a> {
    history: &'a History,
    books: &'a Books,
    violations: Vec<Violation>,
}

pub fn audit(history: &History, books: &Books) -> Vec<Violation> {
    let mut audit = Audit { history, books, violations: Vec::new() };
    audit.answers();
    audit.orders();
    audit.shelves();
    audit.claims();
    audit.limits();
    audit.seller();
    audit.docks();
    audit.waiting();
    audit.channels();
    audit.violations
}

impl Audit<'_> {
    fn require(&mut self, holds: bool, rule: Rule, detail: fmt::Arguments<'_>) {
        if !holds {
            self.violations.push(Violation { rule, detail: detail.to_string() });
        }
    }
}
