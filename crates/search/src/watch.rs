//! Tracing for the searches that keep no costs. A search that is not traced compiles without it.

use crate::cells::Layout;
use crate::problem::step_cost;
use crate::{Cost, Direction, Event, EventKind, Problem, Trace};

pub(crate) trait Watch {
    /// The cell at `index` was expanded, and put the cells at `generated` on the frontier.
    fn expanded(
        &mut self,
        direction: Direction,
        index: usize,
        generated: impl Iterator<Item = usize>,
    );
}

impl Watch for () {
    #[inline(always)]
    fn expanded(&mut self, _: Direction, _: usize, _: impl Iterator<Item = usize>) {}
}

/// Records events, with the cost of the way by which each cell was last reached.
pub(crate) struct Recorder<'a> {
    problem: &'a Problem<'a>,
    trace: &'a mut Trace,
    layout: Layout,
    /// Forward, then backward.
    costs: [Vec<u64>; 2],
}

impl<'a> Recorder<'a> {
    /// Records that the start, or for `Backward` the goal, is on the frontier.
    pub(crate) fn new(
        problem: &'a Problem<'a>,
        trace: &'a mut Trace,
        directions: &[Direction],
    ) -> Self {
        for &direction in directions {
            let origin = problem.origin(direction);
            trace.record(Event::new(EventKind::Generate, origin, Cost::ZERO).heading(direction));
        }
        let layout = Layout::new(problem.grid().size());
        Self { problem, trace, layout, costs: [vec![0; layout.len], vec![0; layout.len]] }
    }
}

impl Watch for Recorder<'_> {
    fn expanded(
        &mut self,
        direction: Direction,
        index: usize,
        generated: impl Iterator<Item = usize>,
    ) {
        let costs = &mut self.costs[direction as usize];
        let (cell, g) = (self.layout.cell(index), Cost(costs[index]));
        self.trace.record(Event::new(EventKind::Expand, cell, g).heading(direction));
        for index in generated {
            let next = self.layout.cell(index);
            let (from, to) =
                if direction == Direction::Forward { (cell, next) } else { (next, cell) };
            let g = g + step_cost(self.problem.grid(), from, to);
            costs[index] = g.units();
            self.trace.record(Event::new(EventKind::Generate, next, g).heading(direction));
        }
    }
}
