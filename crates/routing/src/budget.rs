//! How long a search may run, counted in work so that the same order always gets the same plan.

/// A limit on the search. One unit is about one look at one cell, a nanosecond or two.
///
/// A budget only ever cuts a search short, so a plan that is proven under one is the plan under every larger one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    work: u64,
    work_per_cell: u64,
    /// Scoring cannot stop halfway, so an order with more cells than this is not begun.
    max_cells: usize,
}

impl Budget {
    /// About 200 µs of search: short enough for an async thread, and enough to prove most orders.
    ///
    /// An order whose SKUs have more than 5,000 levels in all is refused at once as exhausted.
    pub const QUICK: Self = Self { max_cells: 5_000, ..Self::of(100_000) };
    /// About 150 ms, and more for an order that draws on over 1,800 cells, up to a few seconds.
    pub const FULL: Self = Self { work_per_cell: 50_000, ..Self::of(90_000_000) };

    /// Past this many cells an order earns no more work.
    const MAX_EARNING_CELLS: u64 = 40_000;

    /// This much work, whatever the order's size.
    pub const fn of(work: u64) -> Self {
        Self { work, work_per_cell: 0, max_cells: usize::MAX }
    }

    pub(crate) fn can_score(self, cells: usize) -> bool {
        cells <= self.max_cells
    }

    pub(crate) fn a_tenth(self) -> Self {
        Self { work: self.work / 10, work_per_cell: self.work_per_cell / 10, ..self }
    }

    pub(crate) fn meter(self, cells: usize) -> Meter {
        let limit = self.work.max(self.work_per_cell * (cells as u64).min(Self::MAX_EARNING_CELLS));
        Meter { spent: 0, limit, cut_short: false }
    }
}

/// The work done for one order.
#[derive(Debug)]
pub(crate) struct Meter {
    spent: u64,
    limit: u64,
    cut_short: bool,
}

impl Meter {
    pub(crate) fn spend(&mut self, work: usize) {
        self.spent += work as u64;
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Whether to stop. Once the answer has been yes, nothing is proven.
    pub(crate) fn must_stop(&mut self) -> bool {
        let over = self.spent > self.limit;
        self.cut_short |= over;
        over
    }

    pub(crate) fn was_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Keeps a share of what is left from one stage, so that the next is not starved. [`Self::grant`] returns it.
    pub(crate) fn withhold_a_fifth(&mut self) -> u64 {
        let share = self.left() / 5;
        self.limit -= share;
        share
    }

    pub(crate) fn grant(&mut self, work: u64) {
        self.limit += work;
    }
}
