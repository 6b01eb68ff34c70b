//! Dijkstra's algorithm (1959): expands the cell with the lowest g, and finds the least cost.

use maze::{Grid, Moves};

use super::astar::{Scratch, best_first};
use super::bfs::breadth_first;
use crate::cells::{Flags, Node};
use crate::frontier::{Buckets, Rank, Ties, TwoQueues};
use crate::{Guarantee, Outcome, Problem, Search, Trace, Unsupported};

#[derive(Default)]
pub(super) struct Dijkstra {
    scratch: Scratch,
    flags: Flags,
    buckets: Buckets,
    two_queues: TwoQueues,
}

/// Where every step costs the same, the oldest cell is the cheapest.
fn is_breadth_first(grid: &Grid, moves: Moves) -> bool {
    moves == Moves::Four && grid.lightest() == grid.heaviest()
}

impl Search for Dijkstra {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::LeastCost)
    }

    fn prepare(&mut self, grid: &Grid, moves: Moves) {
        if is_breadth_first(grid, moves) {
            self.flags.prepare(grid, moves);
        } else {
            self.scratch.terrain.prepare(grid, moves);
        }
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        let (grid, moves, plain) = (problem.grid(), problem.moves(), trace.is_none());
        if plain && is_breadth_first(grid, moves) {
            return Ok(breadth_first::<4, true>(problem, &mut self.flags, ()));
        }
        let Scratch { terrain, labels, .. } = &mut self.scratch;
        terrain.prepare(grid, moves);
        Ok(if plain && moves == Moves::Four && Buckets::suit(grid) {
            best_first::<4, true>(problem, labels.begin(terrain), &mut self.buckets.by_cost(grid))
        } else if plain && grid.heaviest() == 1 {
            best_first::<8, false>(problem, labels.begin(terrain), &mut self.two_queues)
        } else {
            self.scratch.search_by(
                problem,
                Ties::Oldest,
                |node: Node| Rank { h: None, f: node.g },
                trace,
            )
        })
    }

    fn bytes_per_cell(&self) -> usize {
        12
    }
}
