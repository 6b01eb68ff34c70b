//! A* (Hart, Nilsson and Raphael, 1968): expands the cell with the lowest f = g + h.
//!
//! With a consistent heuristic it finds the least cost. With `weight=W` it ranks by g + W × h and
//! still expands no cell twice; its path then costs at most W times the least (Pohl, 1970).
//! Dijkstra's algorithm and greedy search are the same loop over another frontier.

use maze::spec::{self, Spec};
use maze::{Cell, Grid, Moves, SpecError, limits};

use crate::cells::{Flags, Labels, Layout, Node, Store, Terrain, Visit};
use crate::cost::has_equal_steps;
use crate::estimate::Estimate;
use crate::frontier::{
    Buckets, Frontier, HEAVIEST_FOR_BUCKETS, Heap, Level, OctileQueues, Order, Rank, Ties, Traced,
    TwoLevels,
};
use crate::{Counters, Guarantee, Outcome, Problem, Search, Status, Trace, Unsupported};

pub(super) const SUMMARY: &str = "A*: the least cost. Options: \
    heuristic=manhattan|octile|euclidean|chebyshev|zero|landmarks, landmarks=N, \
    ties=larger-g|smaller-g|newest|oldest, weight=W (then at most W x least cost)";

/// The best-first loop. The frontier knows which cell has the lowest f.
#[inline(always)]
pub(super) fn best_first(problem: &Problem<'_>, mut frontier: impl Frontier) -> Outcome {
    let goal = frontier.layout().index(problem.goal());
    let budget = problem.budget().unwrap_or(u64::MAX);
    let (mut expanded, mut generated, mut peak_frontier) = (0, 1, 1);
    let (mut level, mut below_level) = (u64::MAX, 0);

    let status = loop {
        let Some(cell) = frontier.take_best() else { break Status::Unreachable };
        if frontier.level() != level {
            (level, below_level) = (frontier.level(), expanded);
        }
        if cell == goal {
            break Status::Found;
        } else if expanded == budget {
            break Status::OverBudget;
        }
        expanded += 1;
        generated += frontier.relax_neighbours(cell);
        peak_frontier = peak_frontier.max(frontier.seen() - expanded);
    };

    // Where f never falls, the goal's f is the least cost, and all before its level were below it.
    let necessary = (status == Status::Found).then_some(below_level);
    let counters = Counters { necessary, ..Counters::new(expanded, generated, peak_frontier) };
    Outcome::ended(status, counters, || frontier.path_to(goal))
}

/// The textbook frontier: the best g of each cell, and entries in order of f.
struct OpenList<'a, O, const N: usize, const WEIGHTED: bool> {
    cells: Store<'a, N, WEIGHTED>,
    entries: O,
    start: usize,
    current: Node,
}

impl<O: Order, const N: usize, const WEIGHTED: bool> Frontier for OpenList<'_, O, N, WEIGHTED> {
    #[inline(always)]
    fn take_best(&mut self) -> Option<usize> {
        loop {
            // A cell whose g fell has two entries. The worse comes out later, and is skipped.
            if let Some(node) = self.entries.pop(&self.cells).map(|best| self.cells.close(best))? {
                self.current = node;
                return Some(node.index());
            }
        }
    }

    #[inline(always)]
    fn relax_neighbours(&mut self, _: usize) -> u64 {
        self.entries.expanding(self.current);
        let mut generated = 0;
        for step in self.cells.improving_steps(self.current) {
            self.cells.take_step(self.current, step, |next| self.entries.push(next));
            generated += 1;
        }
        generated
    }

    #[inline(always)]
    fn layout(&self) -> Layout {
        self.cells.layout
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.entries.level()
    }

    #[inline(always)]
    fn seen(&self) -> u64 {
        self.cells.seen()
    }

    #[inline(always)]
    fn path_to(&self, end: usize) -> Vec<Cell> {
        self.cells.path(self.start, end)
    }
}

/// The memory of the searches that keep costs.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) terrain: Terrain,
    labels: Labels,
    heap: Heap,
}

#[inline(never)]
fn search_in<const N: usize, const WEIGHTED: bool>(
    problem: &Problem<'_>,
    mut cells: Store<'_, N, WEIGHTED>,
    mut entries: impl Order,
) -> Outcome {
    let start = cells.layout.index(problem.start());
    let current = Node { visit: Visit::new(start, 0), g: 0 };
    cells.record(start, 0);
    entries.push_start(current);
    best_first(problem, OpenList { cells, entries, start, current })
}

impl Scratch {
    /// Searches on the heap, which takes any ranking and can be traced. The terrain must be prepared.
    pub(super) fn search_by(
        &mut self,
        problem: &Problem<'_>,
        ties: Ties,
        rank: impl Fn(Node) -> Rank,
        trace: Option<&mut Trace>,
    ) -> Outcome {
        let Self { terrain, labels, heap } = self;
        let (heap, layout) = (heap.begin(problem.grid(), ties, rank), terrain.layout);
        match (trace, problem.grid().heaviest()) {
            (None, 1) => search_in::<8, false>(problem, labels.begin(terrain), heap),
            (None, _) => search_in::<8, true>(problem, labels.begin(terrain), heap),
            (Some(trace), 1) => search_in::<8, false>(
                problem,
                labels.begin(terrain),
                Traced { heap, trace, layout },
            ),
            (Some(trace), _) => {
                search_in::<8, true>(problem, labels.begin(terrain), Traced { heap, trace, layout })
            }
        }
    }
}

/// A weight has three decimals, so that f stays a whole number.
const THOUSANDTHS: u32 = 1000;

const TIES: [(&str, Ties); 4] = [
    ("larger-g", Ties::LargerG),
    ("smaller-g", Ties::SmallerG),
    ("newest", Ties::Newest),
    ("oldest", Ties::Oldest),
];

pub(crate) struct AStar {
    estimate: Estimate,
    ties: Ties,
    /// In thousandths.
    weight: u32,
    scratch: Scratch,
    flags: Flags,
    sorter: Level,
    buckets: Buckets,
    octile: OctileQueues,
}

impl Default for AStar {
    fn default() -> Self {
        let (estimate, scratch, flags, sorter, buckets, octile) = Default::default();
        Self {
            estimate,
            ties: Ties::LargerG,
            weight: THOUSANDTHS,
            scratch,
            flags,
            sorter,
            buckets,
            octile,
        }
    }
}

impl AStar {
    pub(super) fn from_spec(spec: &mut Spec) -> Result<Self, SpecError> {
        let mut astar = Self { estimate: Estimate::from_spec(spec)?, ..Self::default() };
        spec.option("ties", TIES[0].0, |text| {
            let chosen = spec::choose("tie rule", text, TIES, |choice| choice.0)?;
            astar.ties = chosen.1;
            Ok(chosen.0)
        })?;
        spec.option("weight", 1.0, |text| {
            let weight = spec::number("weight", text, 1.0..=f64::from(limits::HEURISTIC_WEIGHT))?;
            astar.weight = (weight * f64::from(THOUSANDTHS)).round() as u32;
            let exact = astar.factor() == weight;
            exact
                .then_some(weight)
                .ok_or_else(|| SpecError::expected("weight", text, "at most three decimals"))
        })?;
        Ok(astar)
    }

    fn factor(&self) -> f64 {
        f64::from(self.weight) / f64::from(THOUSANDTHS)
    }

    fn is_tuned(&self, moves: Moves) -> bool {
        self.estimate.is_default(moves) && self.ties == Ties::LargerG && self.weight == THOUSANDTHS
    }

    /// Searches on a tuned frontier, where one suits the problem.
    #[inline(never)]
    fn search_tuned(&mut self, problem: &Problem<'_>) -> Option<Outcome> {
        let (grid, moves, goal) = (problem.grid(), problem.moves(), problem.goal());
        if has_equal_steps(grid, moves) {
            return Some(best_first(
                problem,
                TwoLevels::new(&mut self.flags, &mut self.sorter, problem),
            ));
        }
        let Scratch { terrain, labels, .. } = &mut self.scratch;
        terrain.prepare(grid, moves);
        if moves == Moves::Four && grid.heaviest() <= HEAVIEST_FOR_BUCKETS {
            let buckets = self.buckets.begin(&mut self.sorter, grid, terrain.layout, goal);
            Some(search_in::<4, true>(problem, labels.begin(terrain), buckets))
        } else if grid.heaviest() == 1 {
            let queues = self.octile.begin(&mut self.sorter, terrain.layout, goal);
            Some(search_in::<8, false>(problem, labels.begin(terrain), queues))
        } else {
            None
        }
    }
}

impl Search for AStar {
    fn guarantee(&self, _grid: &Grid, moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(match (self.estimate.is_consistent(moves), self.weight) {
            (false, _) => Guarantee::AnyPath,
            (true, THOUSANDTHS) => Guarantee::LeastCost,
            (true, _) => Guarantee::Within(self.factor()),
        })
    }

    fn prepare(&mut self, grid: &Grid, moves: Moves) {
        if self.is_tuned(moves) && has_equal_steps(grid, moves) {
            self.flags.prepare(grid);
        } else {
            self.scratch.terrain.prepare(grid, moves);
            self.estimate.prepare(grid, moves);
        }
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        if trace.is_none()
            && self.is_tuned(problem.moves())
            && let Some(outcome) = self.search_tuned(problem)
        {
            return Ok(outcome);
        }
        self.scratch.terrain.prepare(problem.grid(), problem.moves());
        self.estimate.prepare(problem.grid(), problem.moves());
        let (estimate, weight) =
            (self.estimate.towards(problem, self.scratch.terrain.layout), u64::from(self.weight));
        let rank = |node: Node| {
            let (h, unit) = (estimate(node.index()), u64::from(THOUSANDTHS));
            // Only a weighted landmark bound on the very largest grids can saturate.
            let weighted =
                (h / unit).saturating_mul(weight).saturating_add(h % unit * weight / unit);
            Rank { h: Some(h), f: node.g.saturating_add(weighted) }
        };
        let mut outcome = self.scratch.search_by(problem, self.ties, rank, trace);
        if self.guarantee(problem.grid(), problem.moves())? != Guarantee::LeastCost {
            outcome.counters.necessary = None;
        }
        Ok(self.estimate.account(outcome))
    }

    fn bytes_per_cell(&self) -> usize {
        12 + self.estimate.bytes_per_cell()
    }
}
