//! Greedy best-first search (Doran and Michie, 1966): expands the cell with the lowest h, then the
//! newest. It finds some path.

use maze::spec::Spec;
use maze::{Grid, Moves, SpecError};

use super::astar::Scratch;
use crate::cells::Node;
use crate::estimate::Estimate;
use crate::frontier::{Rank, Ties};
use crate::{Guarantee, Outcome, Problem, Search, Trace, Unsupported};

pub(super) struct Greedy {
    estimate: Estimate,
    scratch: Scratch,
}

impl Greedy {
    pub(super) fn from_spec(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(Self { estimate: Estimate::from_spec(spec)?, scratch: Scratch::default() })
    }
}

impl Search for Greedy {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::AnyPath)
    }

    fn prepare(&mut self, grid: &Grid, moves: Moves) {
        self.scratch.terrain.prepare(grid, moves);
        self.estimate.prepare(grid, moves);
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        self.prepare(problem.grid(), problem.moves());
        let estimate = self.estimate.towards(problem, self.scratch.terrain.layout);
        let rank = |node: Node| {
            let h = estimate(node.index());
            Rank { h: Some(h), f: h }
        };
        let mut outcome = self.scratch.search_by(problem, Ties::Newest, rank, trace);
        outcome.counters.necessary = None;
        Ok(self.estimate.account(outcome))
    }

    fn bytes_per_cell(&self) -> usize {
        12 + self.estimate.bytes_per_cell()
    }
}
