//! Breadth-first search from both ends (Pohl, 1971). It finds the fewest steps.
//!
//! The side with the smaller frontier expands one whole layer; forward wins a tie. While the
//! sides have seen all cells within a and b steps and share none, every path has more than a + b
//! steps. So the first cell that both have seen lies on a path of a + b + 1, and the search stops.

use maze::{Grid, Moves};

use crate::cells::Flags;
use crate::frontier::Queue;
use crate::watch::{Recorder, Watch};
use crate::{Counters, Direction, Guarantee, Outcome, Problem, Search, Status, Trace, Unsupported};

const DIRECTIONS: [Direction; 2] = [Direction::Forward, Direction::Backward];

fn from_both_ends<const N: usize>(
    problem: &Problem<'_>,
    flags: &mut [Flags; 2],
    mut watch: impl Watch,
) -> Outcome {
    let [forward, backward] = flags;
    let mut forward = Queue::<N>::new(forward, problem, problem.start());
    let mut backward = Queue::<N>::new(backward, problem, problem.goal());
    let (mut expanded, mut peak_frontier) = (0, 2);
    let mut meeting =
        Some(forward.layout().index(problem.start())).filter(|&start| backward.has_seen(start));

    let status = 'search: loop {
        let (direction, side, other): (_, &mut Queue<'_, N>, &Queue<'_, N>) =
            if forward.len() <= backward.len() {
                (Direction::Forward, &mut forward, &backward)
            } else {
                (Direction::Backward, &mut backward, &forward)
            };
        for _ in 0..side.len().max(1) {
            if meeting.is_some() {
                break 'search Status::Found;
            }
            let Some(cell) = side.oldest() else { break 'search Status::Unreachable };
            if problem.budget() == Some(expanded) {
                break 'search Status::OverBudget;
            }
            expanded += 1;
            let generated = side.expand(cell);
            meeting = generated.clone().find(|&next| other.has_seen(next));
            watch.expanded(direction, cell, generated);
            peak_frontier = peak_frontier.max(side.len() + other.len());
        }
    };

    let counters =
        Counters::new(expanded, forward.generated() + backward.generated(), peak_frontier as u64);
    Outcome::ended(status, counters, || {
        let meeting = meeting.expect("a path is found by meeting");
        let mut path = forward.path_to(meeting);
        path.extend(backward.path_to(meeting).iter().rev().skip(1));
        path
    })
}

#[derive(Default)]
pub(super) struct BiBfs([Flags; 2]);

impl Search for BiBfs {
    fn guarantee(&self, grid: &Grid, moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::fewest_steps(grid, moves))
    }

    fn prepare(&mut self, grid: &Grid, _moves: Moves) {
        self.0.iter_mut().for_each(|flags| flags.prepare(grid));
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        Ok(match (problem.moves(), trace.map(|trace| Recorder::new(problem, trace, &DIRECTIONS))) {
            (Moves::Four, None) => from_both_ends::<4>(problem, &mut self.0, ()),
            (Moves::Four, Some(recorder)) => from_both_ends::<4>(problem, &mut self.0, recorder),
            (_, None) => from_both_ends::<8>(problem, &mut self.0, ()),
            (_, Some(recorder)) => from_both_ends::<8>(problem, &mut self.0, recorder),
        })
    }
}
