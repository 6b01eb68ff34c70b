//! Bidirectional A* with error correction, BAE* (Sadhukhan, 2012). It finds the least cost.
//!
//! Each side ranks a cell by b = f + (g − h′), where h′ is the other side's estimate of the way
//! that g has measured: f plus the known error of the heuristic. The sides take turns, forward
//! first; the larger g wins a tie, then the first cell in row order. No path that is still unknown
//! costs less than half the sum of the two lowest b, so the search stops once the best meeting
//! costs no more than that. The first meeting need not be the best.

use std::cmp::Reverse;

use maze::{Cell, Grid, Moves};

use crate::cells::{Labels, Store, Terrain};
use crate::frontier::{Key, KeyHeap};
use crate::heuristic::Distance;
use crate::{
    Cost, Counters, Direction, Event, EventKind, Guarantee, Outcome, Problem, Search, Status,
    Trace, Unsupported,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Twice the largest g needs more than 64 bits.
    b: u128,
    g: Reverse<u64>,
    index: u32,
}

impl Key for Entry {
    fn f(self) -> u64 {
        self.b.try_into().unwrap_or(u64::MAX)
    }
}

#[derive(Default)]
pub(super) struct BiAStar {
    terrain: Terrain,
    sides: [(Labels, KeyHeap<Entry>); 2],
}

struct Side<'a> {
    direction: Direction,
    problem: &'a Problem<'a>,
    terrain: &'a Terrain,
    cells: Store<'a>,
    frontier: &'a mut KeyHeap<Entry>,
    /// Taken from the frontier, to be expanded next.
    best: Option<Entry>,
}

impl Side<'_> {
    /// h and b.
    fn rank(&self, cell: Cell, g: u64) -> (u64, u128) {
        let distance = Distance::default_for(self.problem.moves());
        let estimate =
            |end| u64::from(self.problem.grid().lightest()) * distance.between(cell, end);
        let h = estimate(self.problem.origin(self.direction.opposite()));
        (h, u128::from(g + h) + u128::from(g - estimate(self.problem.origin(self.direction))))
    }

    fn record(&self, kind: EventKind, index: usize, g: u64, trace: &mut Option<&mut Trace>) {
        if let Some(trace) = trace {
            let cell = self.terrain.layout.cell(index);
            let (h, b) = self.rank(cell, g);
            let event = Event::new(kind, cell, Cost(g)).heading(self.direction);
            trace.record(event.ranked(Cost(h), Cost(b.try_into().unwrap_or(u64::MAX))));
        }
    }

    fn push(&mut self, index: usize, g: u64, trace: &mut Option<&mut Trace>) {
        self.cells.record(index, g);
        let (_, b) = self.rank(self.terrain.layout.cell(index), g);
        self.frontier.push(Entry { b, g: Reverse(g), index: index as u32 });
        self.record(EventKind::Generate, index, g, trace);
    }

    /// Takes the best entry that is not stale.
    fn take_best(&mut self) {
        let is_fresh = |entry: Entry| self.cells.g(entry.index as usize) == Some(entry.g.0);
        self.best = std::iter::from_fn(|| self.frontier.pop(is_fresh)).find(|&best| is_fresh(best));
    }

    /// Cost is paid on entering a cell, so the backward side pays for the cell that it leaves.
    fn cost(&self, step: usize, nearer: usize, further: usize) -> u64 {
        self.terrain.cost(step, if self.direction == Direction::Forward { further } else { nearer })
    }

    /// The cells from `index` back to this side's origin, each the first neighbour that explains the g of the last.
    fn way_back(&self, index: usize) -> Vec<Cell> {
        let layout = self.terrain.layout;
        let parent = |&index: &usize| {
            self.terrain.steps(index).find_map(|step| {
                let nearer = layout.after(index, step);
                (self.cells.g(nearer)? + self.cost(step, nearer, index) <= self.cells.g(index)?)
                    .then_some(nearer)
            })
        };
        std::iter::successors(Some(index), parent).map(|index| layout.cell(index)).collect()
    }
}

impl Search for BiAStar {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::LeastCost)
    }

    fn prepare(&mut self, grid: &Grid, moves: Moves) {
        self.terrain.prepare(grid, moves);
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        self.prepare(problem.grid(), problem.moves());
        let (terrain, layout) = (&self.terrain, self.terrain.layout);
        let [forward, backward] = &mut self.sides;
        let [mut forward, mut backward] =
            [(Direction::Forward, forward), (Direction::Backward, backward)].map(
                |(direction, (labels, frontier))| {
                    frontier.begin(problem.grid());
                    let mut side = Side {
                        direction,
                        problem,
                        terrain,
                        cells: labels.begin(terrain),
                        frontier,
                        best: None,
                    };
                    side.push(layout.index(problem.origin(direction)), 0, &mut trace);
                    side.take_best();
                    side
                },
            );
        let mut counters = Counters::new(0, 2, 2);
        // The cost of the best path known, and the cell where its halves meet.
        let mut meeting =
            (problem.start() == problem.goal()).then(|| (0, layout.index(problem.start())));

        let status = loop {
            let (side, other) = match counters.expanded % 2 {
                0 => (&mut forward, &mut backward),
                _ => (&mut backward, &mut forward),
            };
            let (Some(best), Some(others)) = (side.best, other.best) else {
                break if meeting.is_some() { Status::Found } else { Status::Unreachable };
            };
            if meeting.is_some_and(|(cost, _)| 2 * cost <= best.b + others.b) {
                break Status::Found;
            } else if problem.budget() == Some(counters.expanded) {
                break Status::OverBudget;
            }

            let (index, g) = (best.index as usize, best.g.0);
            side.record(EventKind::Expand, index, g, &mut trace);
            counters.expanded += 1;
            for step in terrain.steps(index) {
                let next = layout.after(index, step);
                let g = g + side.cost(step, index, next);
                if side.cells.improves(next, g) {
                    side.push(next, g, &mut trace);
                    counters.generated += 1;
                    let through =
                        other.cells.g(next).map(|rest| (u128::from(g) + u128::from(rest), next));
                    meeting = meeting.into_iter().chain(through).min_by_key(|&(cost, _)| cost);
                }
            }
            side.take_best();
            let frontier = side.cells.seen() + other.cells.seen() - counters.expanded;
            counters.peak_frontier = counters.peak_frontier.max(frontier);
        };

        Ok(Outcome::ended(status, counters, || {
            let (_, meeting) = meeting.expect("a path is found by meeting");
            let mut path = forward.way_back(meeting);
            path.reverse();
            path.extend(&backward.way_back(meeting)[1..]);
            path
        }))
    }

    fn bytes_per_cell(&self) -> usize {
        20
    }
}
