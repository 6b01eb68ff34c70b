//! A* (Hart, Nilsson and Raphael, 1968): expands the cell with the lowest f = g + h.
//!
//! With a consistent heuristic it finds the least cost. With `weight=W` it ranks by g + W × h and
//! still expands no cell twice; its path then costs at most W times the least (Pohl, 1970).
//! Dijkstra's algorithm and greedy search are the same loop over another frontier.

use maze::spec::{self, Spec};
use maze::{Grid, Moves, SpecError, limits};

use crate::cells::{Labels, Node, Store, Terrain, Visit};
use crate::estimate::Estimate;
use crate::frontier::{Buckets, Frontier, Heap, OctileQueues, Rank, Ties, Traced};
use crate::{Counters, Guarantee, Outcome, Problem, Search, Status, Trace, Unsupported};

pub(super) const SUMMARY: &str = "A*: the least cost. Options: \
    heuristic=manhattan|octile|euclidean|chebyshev|zero|landmarks, landmarks=N, \
    ties=larger-g|smaller-g|newest|oldest, weight=W (then at most W x least cost)";

/// The best-first loop. The frontier decides which cell is best.
#[inline(never)]
pub(super) fn best_first<const N: usize, const WEIGHTED: bool>(
    problem: &Problem<'_>,
    mut cells: Store<'_, N, WEIGHTED>,
    frontier: &mut impl Frontier,
) -> Outcome {
    let (start, goal) = (cells.layout.index(problem.start()), cells.layout.index(problem.goal()));
    let budget = problem.budget().unwrap_or(u64::MAX);
    let (mut expanded, mut generated, mut peak_frontier) = (0, 1, 1);
    let (mut level, mut below_level) = (u64::MAX, 0);

    cells.record(start, 0);
    frontier.push_start(Node { visit: Visit::new(start, 0), g: 0 });
    let status = loop {
        let Some(best) = frontier.pop(&cells) else { break Status::Unreachable };
        // A cell whose g fell is on the frontier twice. The worse entry comes out later, and is skipped.
        let Some(node) = cells.close(best) else { continue };
        if frontier.level() != level {
            (level, below_level) = (frontier.level(), expanded);
        }
        if node.index() == goal {
            break Status::Found;
        } else if expanded == budget {
            break Status::OverBudget;
        }

        expanded += 1;
        frontier.expanding(node);
        for step in cells.improving_steps(node) {
            frontier.push(cells.take_step(node, step));
            generated += 1;
        }
        peak_frontier = peak_frontier.max(cells.seen() - expanded);
    };

    // Where f never falls, the goal's f is the least cost, and all that came before its level was below it.
    let necessary = (status == Status::Found).then_some(below_level);
    let counters = Counters { necessary, ..Counters::new(expanded, generated, peak_frontier) };
    Outcome::ended(status, counters, || cells.path(start, goal))
}

/// The memory that the best-first searches share.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) terrain: Terrain,
    pub(super) labels: Labels,
    heap: Heap,
}

impl Scratch {
    /// Searches on the heap, which takes any ranking and can be traced.
    pub(super) fn search_by(
        &mut self,
        problem: &Problem<'_>,
        ties: Ties,
        rank: impl Fn(Node) -> Rank,
        trace: Option<&mut Trace>,
    ) -> Outcome {
        let Self { terrain, labels, heap } = self;
        let mut heap = heap.begin(ties, rank);
        fn run(
            problem: &Problem<'_>,
            terrain: &Terrain,
            labels: &mut Labels,
            frontier: &mut impl Frontier,
        ) -> Outcome {
            match problem.grid().heaviest() {
                1 => best_first::<8, false>(problem, labels.begin(terrain), frontier),
                _ => best_first::<8, true>(problem, labels.begin(terrain), frontier),
            }
        }
        match trace {
            Some(trace) => {
                run(problem, terrain, labels, &mut Traced { heap, trace, layout: terrain.layout })
            }
            None => run(problem, terrain, labels, &mut heap),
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
    buckets: Buckets,
    octile: OctileQueues,
}

impl Default for AStar {
    fn default() -> Self {
        let (estimate, scratch, buckets, octile) = Default::default();
        Self { estimate, ties: Ties::LargerG, weight: THOUSANDTHS, scratch, buckets, octile }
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

    /// Searches on a tuned frontier, where one suits the problem.
    fn search_tuned(&mut self, problem: &Problem<'_>) -> Option<Outcome> {
        let (grid, moves, goal) = (problem.grid(), problem.moves(), problem.goal());
        if !self.estimate.is_default(moves)
            || self.ties != Ties::LargerG
            || self.weight != THOUSANDTHS
        {
            return None;
        }
        let Scratch { terrain, labels, .. } = &mut self.scratch;
        if moves == Moves::Four && Buckets::suit(grid) {
            let frontier = &mut self.buckets.by_manhattan(grid, terrain.layout, goal);
            Some(match grid.heaviest() {
                1 => best_first::<4, false>(problem, labels.begin(terrain), frontier),
                _ => best_first::<4, true>(problem, labels.begin(terrain), frontier),
            })
        } else {
            let frontier = self.octile.towards(terrain.layout, goal);
            (grid.heaviest() == 1)
                .then(|| best_first::<8, false>(problem, labels.begin(terrain), frontier))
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
        self.scratch.terrain.prepare(grid, moves);
        self.estimate.prepare(grid, moves);
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        self.prepare(problem.grid(), problem.moves());
        if let Some(outcome) = trace.is_none().then(|| self.search_tuned(problem)).flatten() {
            return Ok(outcome);
        }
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
