//! Dijkstra's algorithm (1959): expands the cell with the lowest g, and finds the least cost.

use maze::{Grid, Moves};

use super::astar::{Scratch, best_first};
use super::bfs::breadth_first;
use crate::cells::{Flags, Node};
use crate::cost::has_equal_steps;
use crate::frontier::{Dial, Fifo, HEAVIEST_FOR_BUCKETS, Rank, Ties, TwoQueues};
use crate::{Guarantee, Outcome, Problem, Search, Trace, Unsupported};

#[derive(Default)]
pub(super) struct Dijkstra {
    scratch: Scratch,
    flags: Flags,
    dial: Dial,
    queues: [Fifo; 2],
}

enum Kind {
    /// Where every step costs the same, the oldest cell is the cheapest.
    Queue,
    Dial,
    TwoQueues,
    Heap,
}

fn frontier_for(grid: &Grid, moves: Moves) -> Kind {
    match (moves, grid.heaviest()) {
        _ if has_equal_steps(grid, moves) => Kind::Queue,
        (Moves::Four, ..=HEAVIEST_FOR_BUCKETS) => Kind::Dial,
        (_, 1) => Kind::TwoQueues,
        _ => Kind::Heap,
    }
}

impl Search for Dijkstra {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::LeastCost)
    }

    fn prepare(&mut self, grid: &Grid, moves: Moves) {
        match frontier_for(grid, moves) {
            Kind::Heap => return self.scratch.terrain.prepare(grid, moves),
            Kind::Dial => self.dial.prepare(grid),
            Kind::Queue | Kind::TwoQueues => {}
        }
        self.flags.prepare(grid);
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        let (grid, moves, flags) = (problem.grid(), problem.moves(), &mut self.flags);
        Ok(match if trace.is_some() { Kind::Heap } else { frontier_for(grid, moves) } {
            Kind::Queue => breadth_first::<4, true>(problem, flags, ()),
            Kind::Dial => best_first(problem, self.dial.begin(flags, problem)),
            Kind::TwoQueues => {
                best_first(problem, TwoQueues::new(flags, &mut self.queues, problem))
            }
            Kind::Heap => {
                self.scratch.terrain.prepare(grid, moves);
                self.scratch.search_by(
                    problem,
                    Ties::Oldest,
                    |node: Node| Rank { h: None, f: node.g },
                    trace,
                )
            }
        })
    }

    fn bytes_per_cell(&self) -> usize {
        12
    }
}
