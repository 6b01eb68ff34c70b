//! Depth-first search (Tarjan, 1972): expands the newest cell, and finds some path.

use maze::{Grid, Moves};

use crate::cells::Flags;
use crate::frontier::Stack;
use crate::watch::{Recorder, Watch};
use crate::{Counters, Direction, Guarantee, Outcome, Problem, Search, Status, Trace, Unsupported};

#[inline(never)]
fn depth_first<const N: usize>(
    problem: &Problem<'_>,
    flags: &mut Flags,
    mut watch: impl Watch,
) -> Outcome {
    let mut frontier = Stack::<N>::new(flags, problem);
    let mut cell = frontier.layout().index(problem.start());
    let goal = frontier.layout().index(problem.goal());
    let budget = problem.budget().unwrap_or(u64::MAX);
    let (mut expanded, mut peak_frontier) = (0, 1);

    let status = loop {
        if cell == goal {
            break Status::Found;
        } else if expanded == budget {
            break Status::OverBudget;
        }
        expanded += 1;
        watch.expanded(Direction::Forward, cell, frontier.expand(cell));
        peak_frontier = peak_frontier.max(frontier.seen() - expanded);
        let Some(newest) = frontier.take_newest() else { break Status::Unreachable };
        cell = newest;
    };

    Outcome::ended(status, Counters::new(expanded, frontier.generated(), peak_frontier), || {
        frontier.path_to(goal)
    })
}

#[derive(Default)]
pub(super) struct Dfs(Flags);

impl Search for Dfs {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::AnyPath)
    }

    fn prepare(&mut self, grid: &Grid, _moves: Moves) {
        self.0.prepare(grid);
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        let recorder = trace.map(|trace| Recorder::new(problem, trace, &[Direction::Forward]));
        Ok(match (problem.moves(), recorder) {
            (Moves::Four, None) => depth_first::<4>(problem, &mut self.0, ()),
            (Moves::Four, Some(recorder)) => depth_first::<4>(problem, &mut self.0, recorder),
            (_, None) => depth_first::<8>(problem, &mut self.0, ()),
            (_, Some(recorder)) => depth_first::<8>(problem, &mut self.0, recorder),
        })
    }
}
