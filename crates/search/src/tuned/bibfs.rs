//! Breadth-first search from both ends, each side on an array with a byte for each cell.

use maze::{Grid, Moves};

use super::Loops;
use super::cells::{Flags, Visit};
use super::frontier::Queue;
use crate::{Counters, Outcome, Problem, Status};

#[derive(Default)]
pub(crate) struct BiBfs([Flags; 2]);

impl Loops for BiBfs {
    const BYTES_PER_CELL: usize = 16;

    fn prepare(&mut self, grid: &Grid, _moves: Moves) {
        self.0.iter_mut().for_each(|flags| flags.prepare(grid));
    }

    fn try_search(&mut self, problem: &Problem<'_>) -> Option<Outcome> {
        match problem.moves() {
            Moves::Four => Some(from_both_ends::<4>(problem, &mut self.0)),
            Moves::Eight | Moves::EightCut => Some(from_both_ends::<8>(problem, &mut self.0)),
            _ => None,
        }
    }
}

/// `N` is the number of steps.
fn from_both_ends<const N: usize>(problem: &Problem<'_>, flags: &mut [Flags; 2]) -> Outcome {
    let [forward, backward] = flags;
    let mut forward = Queue::<N>::new(forward, problem, problem.start());
    let mut backward = Queue::<N>::new(backward, problem, problem.goal());
    let (mut expanded, mut peak_frontier) = (0, 2);
    let mut meeting =
        Some(forward.layout().index(problem.start())).filter(|&start| backward.has_seen(start));

    let status = 'search: loop {
        let (side, other): (&mut Queue<'_, N>, &Queue<'_, N>) = if forward.len() <= backward.len() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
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
            let new = side.expand(cell);
            // How many cells are new is close to random, so they are looked at only where one may meet.
            if other.has_seen_beside(cell) {
                let mut cells = new.iter().map(|&visit| Visit(visit).index());
                meeting = cells.find(|&next| other.has_seen(next));
            }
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
