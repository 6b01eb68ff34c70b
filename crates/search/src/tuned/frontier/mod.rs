//! The frontiers of the tuned loops. Each gives its cells in exactly the order of the plain loop.

mod buckets;
mod dial;
mod entry;
mod fifo;
mod level;
mod octile;
mod overflow;
mod queue;
mod ranked;
mod ring;
mod stack;
mod two_levels;
mod two_queues;
mod windows;

pub(crate) use buckets::Buckets;
pub(crate) use dial::Dial;
pub(crate) use entry::Entry;
pub(crate) use fifo::Fifo;
pub(crate) use level::Level;
use maze::Cell;
pub(crate) use octile::Octile;
pub(crate) use queue::Queue;
pub(super) use ranked::{Ranked, TieRule};
pub(crate) use ring::Ring;
pub(crate) use stack::Stack;
pub(crate) use two_levels::TwoLevels;
pub(crate) use two_queues::TwoQueues;

use crate::tuned::cells::{Layout, Node, Store, Visit};

/// The heaviest weight for a ring of buckets. Past it, skipping empty buckets costs more than a heap.
pub(crate) const HEAVIEST_FOR_BUCKETS: u16 = 255;

/// The cells of one best-first search that wait to be expanded. It begins with the start on it.
pub(crate) trait Frontier {
    fn layout(&self) -> Layout;

    /// Takes the best cell, which is then closed.
    fn take_best(&mut self) -> Option<usize>;

    /// Stands for the f of the cell last taken: it changes when that f changes, and at no other time.
    fn level(&self) -> u64;

    /// Adds each neighbour of the cell just taken that was never seen, or whose g falls. Returns how many.
    fn relax_neighbours(&mut self, index: usize) -> u64;

    /// Distinct cells that were ever on the frontier.
    fn seen(&self) -> u64;

    fn path_to(&self, end: usize) -> Vec<Cell>;
}

/// The order of the entries of a frontier whose costs a [`Store`] keeps.
pub(crate) trait Order {
    /// Adds the start, before anything else.
    fn push_start(&mut self, start: Node) {
        self.push(start);
    }

    /// Says that the next pushes are the successors of `node`.
    #[inline(always)]
    fn expanding(&mut self, _node: Node) {}

    fn push(&mut self, node: Node);

    /// Takes the best entry. It may be stale: one for a cell that `cells` has closed.
    fn pop<const N: usize, const W: bool>(&mut self, cells: &Store<'_, N, W>) -> Option<Visit>;

    /// As [`Frontier::level`].
    fn level(&self) -> u64;
}
