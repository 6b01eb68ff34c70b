//! Breadth-first search (Moore, 1959): expands the oldest cell, and finds the fewest steps.

use maze::{Grid, Moves};

use crate::cells::Flags;
use crate::frontier::Queue;
use crate::watch::{Recorder, Watch};
use crate::{Counters, Direction, Guarantee, Outcome, Problem, Search, Status, Trace, Unsupported};

/// With `LAYERS`, it also counts the cells nearer than the goal, as `necessary`.
#[inline(never)]
pub(super) fn breadth_first<const N: usize, const LAYERS: bool>(
    problem: &Problem<'_>,
    flags: &mut Flags,
    mut watch: impl Watch,
) -> Outcome {
    let mut frontier = Queue::<N>::new(flags, problem, problem.start());
    let goal = frontier.layout().index(problem.goal());
    let budget = problem.budget().unwrap_or(u64::MAX);
    let mut peak_frontier = 1;
    // The places in the queue of the cells as far from the start as the oldest.
    let mut layer = 0..1;

    let status = loop {
        let Some(cell) = frontier.oldest() else { break Status::Unreachable };
        if LAYERS {
            let next = layer.end..frontier.generated();
            layer = std::hint::select_unpredictable(frontier.expanded() == layer.end, next, layer);
        }
        if cell == goal {
            break Status::Found;
        } else if frontier.expanded() == budget {
            break Status::OverBudget;
        }
        let generated = frontier.expand(cell);
        watch.expanded(Direction::Forward, cell, generated);
        peak_frontier = peak_frontier.max(frontier.len() as u64);
    };

    let necessary = (LAYERS && status == Status::Found).then_some(layer.start);
    let counters = Counters {
        necessary,
        ..Counters::new(frontier.expanded(), frontier.generated(), peak_frontier)
    };
    Outcome::ended(status, counters, || frontier.path_to(goal))
}

#[derive(Default)]
pub(crate) struct Bfs(Flags);

impl Search for Bfs {
    fn guarantee(&self, grid: &Grid, moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::fewest_steps(grid, moves))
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
            (Moves::Four, None) => breadth_first::<4, false>(problem, &mut self.0, ()),
            (Moves::Four, Some(recorder)) => {
                breadth_first::<4, false>(problem, &mut self.0, recorder)
            }
            (_, None) => breadth_first::<8, false>(problem, &mut self.0, ()),
            (_, Some(recorder)) => breadth_first::<8, false>(problem, &mut self.0, recorder),
        })
    }

    fn bytes_per_cell(&self) -> usize {
        7
    }
}
