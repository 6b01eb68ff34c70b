//! The path check, and what an algorithm can promise.

use std::f64::consts::SQRT_2;
use std::fmt;

use maze::{Cell, Grid, Moves};

use crate::cost::{DIAGONAL, STRAIGHT, has_equal_steps};
use crate::{Cost, Problem};

/// What an algorithm promises about its path. Each includes finding one wherever there is one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// Some path.
    AnyPath,
    /// No path has fewer steps.
    FewestSteps,
    /// The path costs at most this many times the least cost.
    Within(f64),
    /// No path costs less.
    LeastCost,
}

impl Guarantee {
    /// The fewest steps, which are the least cost too where every step costs the same.
    pub(crate) fn fewest_steps(grid: &Grid, moves: Moves) -> Self {
        if has_equal_steps(grid, moves) { Self::LeastCost } else { Self::FewestSteps }
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AnyPath => f.write_str("a path"),
            Self::FewestSteps => f.write_str("fewest steps"),
            Self::Within(factor) => write!(f, "at most {factor} x least cost"),
            Self::LeastCost => f.write_str("least cost"),
        }
    }
}

/// What an algorithm got wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant holds")]
pub enum Fault {
    #[error("its path does not run from the start to the goal")]
    WrongEnds,
    #[error("its path steps from {from} to {to}, which is not a legal move")]
    IllegalStep { from: Cell, to: Cell },
    #[error(
        "it promises {guarantee}, but its path costs {cost:.6} and the least cost is {least:.6}"
    )]
    TooCostly { guarantee: Guarantee, cost: f64, least: f64 },
    #[error("it promises the fewest steps, but its path has {length} and the fewest are {fewest}")]
    TooLong { length: u64, fewest: u64 },
    #[error("it reports no path, but there is one")]
    MissedPath,
    #[error("its expansions, {expanded}, exceed the budget of {budget}")]
    BudgetExceeded { expanded: u64, budget: u64 },
    #[error("it reports `over-budget` after {expanded} expansions, with no budget spent")]
    GaveUpEarly { expanded: u64 },
    #[error("it reports the counter `{0}`, which it did not declare when it was registered")]
    UndeclaredCounter(&'static str),
    #[error("it accepted the problem and then refused it: {0}")]
    Refused(String),
    #[error("{0} gives another outcome")]
    Inconsistent(&'static str),
    #[error("its counter `{counter}` says {counted}, and its trace has {traced} such events")]
    WrongTrace { counter: &'static str, traced: u64, counted: u64 },
    #[error("its counters are impossible: {0}")]
    ImpossibleCounters(&'static str),
    #[error("it refuses every problem of the check")]
    SupportsNothing,
    #[error("it panicked: {0}")]
    Panicked(String),
}

/// The measures of a legal path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// Steps.
    pub length: u64,
    /// Changes of direction.
    pub turns: u64,
    /// The cost as it is reported: straight + √2 × diagonal.
    pub cost: f64,
    /// The cost as it is compared.
    pub exact_cost: Cost,
}

impl Problem<'_> {
    /// Walks `path` on the grid itself, apart from any table that a search uses, and measures it.
    pub fn replay(&self, path: &[Cell]) -> Result<Replay, Fault> {
        if path.first() != Some(&self.start()) || path.last() != Some(&self.goal()) {
            return Err(Fault::WrongEnds);
        }
        let grid = self.grid();
        let (mut straight, mut diagonal, mut runs) = (0, 0, 0);
        let mut heading = (0, 0);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            // One more than the change in x and y, so that a legal step has both from 0 to 2.
            let step = (
                to.x.wrapping_sub(from.x).wrapping_add(1),
                to.y.wrapping_sub(from.y).wrapping_add(1),
            );
            let weight = u64::from(grid.weight(to));
            let axes_moved = u32::from(step.0 != 1) + u32::from(step.1 != 1);
            let passes = || {
                let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                    .map(|side| grid.is_open(side));
                self.moves().allows_diagonal(sides[0], sides[1])
            };
            if (weight == 0) | (step.0.max(step.1) > 2) {
                return Err(Fault::IllegalStep { from, to });
            } else if axes_moved == 1 {
                straight += weight;
            } else if axes_moved == 2 && passes() {
                diagonal += weight;
            } else {
                return Err(Fault::IllegalStep { from, to });
            }
            runs += u64::from((step.0 + 1, step.1) != heading);
            heading = (step.0 + 1, step.1);
        }
        Ok(Replay {
            length: path.len() as u64 - 1,
            turns: runs.saturating_sub(1),
            cost: straight as f64 + SQRT_2 * diagonal as f64,
            exact_cost: Cost(
                straight.saturating_mul(STRAIGHT).saturating_add(diagonal.saturating_mul(DIAGONAL)),
            ),
        })
    }
}
