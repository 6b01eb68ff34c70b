//! A frontier for A* with diagonals on unit weights that needs no heap.
//!
//! With the octile heuristic a step changes f by 0, 2−√2, 2√2−2, √2, 2 or 2√2, and the f being
//! expanded never falls. Entries that share an amount therefore arrive already sorted, and a queue
//! per amount is enough. Among entries of one f, a larger amount means an earlier parent.

use maze::Cell;

use super::Frontier;
use super::fifo::{EMPTY, Entry, Fifo};
use super::level::Level;
use crate::cells::{Layout, Node, Store, Visit};
use crate::cost::{DIAGONAL, STRAIGHT};
use crate::heuristic::Distance;

/// The largest first, which is the oldest first.
const RISES: [u64; 5] =
    [2 * DIAGONAL, 2 * STRAIGHT, DIAGONAL, 2 * (DIAGONAL - STRAIGHT), 2 * STRAIGHT - DIAGONAL];

/// The rises differ in their bits from the 16th up, which so name the queue.
const QUEUE_OF: [u8; 32] = {
    let mut table = [0; 32];
    let mut queue = 0;
    while queue < RISES.len() {
        table[(RISES[queue] >> 16) as usize] = queue as u8;
        queue += 1;
    }
    table
};

#[derive(Default)]
pub(crate) struct OctileQueues {
    queues: [Fifo; RISES.len()],
    level: Level,
    /// The entries of the current f.
    stack: Vec<Visit>,
    f: u64,
    layout: Layout,
    goal: Option<Cell>,
}

impl OctileQueues {
    pub(crate) fn towards(&mut self, layout: Layout, goal: Cell) -> &mut Self {
        self.queues.iter_mut().for_each(Fifo::clear);
        self.stack.clear();
        (self.layout, self.goal) = (layout, Some(goal));
        self
    }

    #[inline(always)]
    fn f_of(&self, node: Node) -> u64 {
        node.g
            + Distance::Octile
                .between(self.layout.cell(node.index()), self.goal.unwrap_or(Cell::new(0, 0)))
    }
}

impl Frontier for OctileQueues {
    fn push_start(&mut self, start: Node) {
        self.f = self.f_of(start);
        self.stack.push(start.visit);
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        let f = self.f_of(node);
        if f == self.f {
            self.stack.push(node.visit);
        } else {
            let queue = QUEUE_OF[((f - self.f) >> 16) as usize % 32];
            self.queues[usize::from(queue)].push(Entry { key: f, visit: node.visit });
        }
    }

    #[inline(always)]
    fn pop<const N: usize, const W: bool>(&mut self, cells: &Store<'_, N, W>) -> Option<Visit> {
        loop {
            if let Some(visit) = self.stack.pop() {
                return Some(visit);
            }
            self.f = self.queues.iter().map(|queue| queue.front().key).fold(EMPTY, u64::min);
            if self.f == EMPTY {
                return None;
            }
            for queue in &mut self.queues {
                while queue.front().key == self.f {
                    self.level.load(queue.front().visit, cells);
                    queue.advance(1);
                }
            }
            self.level.sort_into(&mut self.stack);
        }
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.f
    }
}
