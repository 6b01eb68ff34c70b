//! What a search answers.

use maze::Cell;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It reached the goal.
    Found,
    /// There is no path.
    Unreachable,
    /// It had another cell to expand when the budget was spent.
    OverBudget,
}

impl Status {
    /// `found`, `unreachable` or `over-budget`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Unreachable => "unreachable",
            Self::OverBudget => "over-budget",
        }
    }
}

/// The work that a search did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Cells whose neighbours were examined: never the goal, never a stale queue entry.
    pub expanded: u64,
    /// Times a cell was put on the frontier. The start counts.
    pub generated: u64,
    /// The most distinct cells on the frontier after any expansion, at least 1.
    pub peak_frontier: u64,
    /// Expansions with f below the least cost, where that is a floor for any tie rule.
    pub necessary: Option<u64>,
    /// Counters that the algorithm declared when it was registered, by name.
    pub extra: Vec<(&'static str, u64)>,
}

impl Counters {
    /// The three counters that every search has.
    pub fn new(expanded: u64, generated: u64, peak_frontier: u64) -> Self {
        Self { expanded, generated, peak_frontier, ..Self::default() }
    }

    /// The extra counter called `name`.
    pub fn extra(&self, name: &str) -> Option<u64> {
        self.extra.iter().find(|(given, _)| *given == name).map(|&(_, count)| count)
    }
}

/// The status, path and counters of one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) path: Vec<Cell>,
    pub(crate) counters: Counters,
}

impl Outcome {
    /// `path` has every cell from the start to the goal.
    pub fn found(path: Vec<Cell>, counters: Counters) -> Self {
        Self { status: Status::Found, path, counters }
    }

    /// There is no path.
    pub fn unreachable(counters: Counters) -> Self {
        Self { status: Status::Unreachable, path: Vec::new(), counters }
    }

    /// The budget ran out first.
    pub fn over_budget(counters: Counters) -> Self {
        Self { status: Status::OverBudget, path: Vec::new(), counters }
    }

    /// Asks for the `path` only where one was found.
    pub(crate) fn ended(
        status: Status,
        counters: Counters,
        path: impl FnOnce() -> Vec<Cell>,
    ) -> Self {
        Self { status, path: if status == Status::Found { path() } else { Vec::new() }, counters }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Every cell from the start to the goal; empty where no path was found.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The work done.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }
}
