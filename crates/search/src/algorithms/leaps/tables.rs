//! What `jps-plus` and `subgoals` report of the tables that they prepare.

use maze::Grid;

use crate::prepared::{Prepared, Shelf};

/// The counter of the work that building a grid's tables took.
pub(crate) const PREPARATION_WORK: &str = "preparation_work";
/// The counter of the size of those tables.
pub(crate) const PREPARATION_BYTES: &str = "preparation_bytes";

/// What an algorithm prepares for a grid.
pub(crate) trait Tables {
    fn build(grid: &Grid) -> Self;

    /// Distances worked out and cells settled while they were built.
    fn work(&self) -> u64;

    /// The size of their entries, which is the same on every machine.
    fn bytes(&self) -> usize;

    fn counters(&self) -> [(&'static str, u64); 2] {
        [(PREPARATION_WORK, self.work()), (PREPARATION_BYTES, self.bytes() as u64)]
    }
}

impl<T: Tables> Prepared<T> {
    /// The tables of `grid`.
    pub(crate) fn of(&mut self, grid: &Grid, shelf: &Shelf<T>) -> &T {
        self.get(shelf, grid.id(), || T::build(grid))
    }
}
