//! A frontier for Dijkstra's algorithm with diagonals on unit weights that needs no heap.
//!
//! The g being expanded never falls, so cells reached by a straight step arrive already sorted,
//! and so do those reached by a diagonal. Of two with the same g, the one reached by the diagonal
//! had the cheaper parent, and so is the older.

use super::Frontier;
use super::fifo::{EMPTY, Entry, Fifo};
use crate::cells::{Node, Store, Visit};

#[derive(Default)]
pub(crate) struct TwoQueues {
    /// Straight, then diagonal.
    queues: [Fifo; 2],
    g: u64,
}

impl Frontier for TwoQueues {
    fn push_start(&mut self, start: Node) {
        self.queues.iter_mut().for_each(Fifo::clear);
        self.push(start);
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        self.queues[node.visit.step() / 4].push(Entry { key: node.g, visit: node.visit });
    }

    #[inline(always)]
    fn pop<const N: usize, const W: bool>(&mut self, _: &Store<'_, N, W>) -> Option<Visit> {
        let [straight, diagonal] = &mut self.queues;
        let is_straight = straight.front().key < diagonal.front().key;
        let best = std::hint::select_unpredictable(is_straight, straight.front(), diagonal.front());
        if best.key == EMPTY {
            return None;
        }
        straight.advance(usize::from(is_straight));
        diagonal.advance(usize::from(!is_straight));
        self.g = best.key;
        Some(best.visit)
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.g
    }
}
