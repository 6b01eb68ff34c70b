//! The option `heuristic`, which A* and greedy search share.

use maze::spec::{self, Spec};
use maze::{Grid, Moves, SpecError, limits};

use crate::cells::Layout;
use crate::heuristic::Distance;
use crate::landmarks::Landmarks;
use crate::{Outcome, Problem};

/// The counter of the cells settled to prepare landmarks.
pub(crate) const SETTLED: &str = "landmark_settled";

const DEFAULT_LANDMARKS: usize = 8;

const HEURISTICS: [(&str, Option<Distance>); 6] = [
    ("manhattan", Some(Distance::Manhattan)),
    ("octile", Some(Distance::Octile)),
    ("euclidean", Some(Distance::Euclidean)),
    ("chebyshev", Some(Distance::Chebyshev)),
    ("zero", Some(Distance::Zero)),
    ("landmarks", None),
];

/// The default is the distance that suits the move rule.
#[derive(Default)]
pub(crate) struct Estimate {
    distance: Option<Distance>,
    landmarks: Option<Landmarks>,
}

impl Estimate {
    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Self, SpecError> {
        let mut distance = None;
        let name = spec.option("heuristic", "", |text| {
            let chosen = spec::choose("heuristic", text, HEURISTICS, |choice| choice.0)?;
            distance = chosen.1;
            Ok(chosen.0)
        })?;
        let count = spec.option("landmarks", DEFAULT_LANDMARKS, |text| match name {
            "landmarks" => spec::number("landmarks", text, 1..=limits::LANDMARKS),
            _ => Err(SpecError::new("`landmarks=N` needs `heuristic=landmarks` beside it")),
        })?;
        Ok(Self { distance, landmarks: (name == "landmarks").then(|| Landmarks::new(count)) })
    }

    fn distance(&self, moves: Moves) -> Distance {
        self.distance.unwrap_or(Distance::default_for(moves))
    }

    pub(crate) fn is_consistent(&self, moves: Moves) -> bool {
        self.distance(moves).is_consistent(moves)
    }

    /// Whether this is the heuristic that the tuned frontiers assume.
    pub(crate) fn is_default(&self, moves: Moves) -> bool {
        self.landmarks.is_none() && self.distance(moves) == Distance::default_for(moves)
    }

    pub(crate) fn bytes_per_cell(&self) -> usize {
        self.landmarks.as_ref().map_or(0, Landmarks::bytes_per_cell)
    }

    pub(crate) fn prepare(&mut self, grid: &Grid, moves: Moves) {
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.prepare(grid, moves);
        }
    }

    /// h, for the index of a cell in `layout`. The grid must be prepared.
    pub(crate) fn towards(&self, problem: &Problem<'_>, layout: Layout) -> impl Fn(usize) -> u64 {
        let (grid, goal) = (problem.grid(), problem.goal());
        let (size, lightest) = (grid.size(), u64::from(grid.lightest()));
        let distance = self.distance(problem.moves());
        move |index| {
            let cell = layout.cell(index);
            let bound = |landmarks: &Landmarks| landmarks.bound(size.index(cell), size.index(goal));
            (lightest * distance.between(cell, goal)).max(self.landmarks.as_ref().map_or(0, bound))
        }
    }

    /// Adds the work that `expanded` hides.
    pub(crate) fn account(&self, mut outcome: Outcome) -> Outcome {
        outcome
            .counters
            .extra
            .extend(self.landmarks.as_ref().map(|landmarks| (SETTLED, landmarks.settled())));
        outcome
    }
}
