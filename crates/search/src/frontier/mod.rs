//! Frontiers for the best-first loop. Each tuned one takes cells in exactly the order of the [`Heap`].

mod buckets;
mod fifo;
mod heap;
mod level;
mod octile;
mod traced;
mod two_queues;

pub(crate) use buckets::Buckets;
pub(crate) use heap::{Heap, Rank, Ties};
pub(crate) use octile::OctileQueues;
pub(crate) use traced::Traced;
pub(crate) use two_queues::TwoQueues;

use crate::cells::{Node, Store, Visit};

/// The cells that wait to be expanded, in one search.
pub(crate) trait Frontier {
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

    /// A number that changes just when the f of the entry taken does.
    fn level(&self) -> u64;
}
