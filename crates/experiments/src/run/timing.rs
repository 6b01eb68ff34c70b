//! Times each search on one thread.

use std::hint::black_box;
use std::time::Instant;

use maze::Grid;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use search::{Algorithm, Problem, Status};

use super::Plan;
use crate::console;
use crate::error::{Context, Result};

/// The most mazes of a setting that are timed, evenly spread over it.
pub(crate) const MAZES: u64 = 100;
/// Timed rounds, after one to warm up.
pub(crate) const REPEATS: usize = 5;

pub(crate) struct Sample {
    pub(crate) setting: usize,
    pub(crate) index: u64,
    pub(crate) algorithm: usize,
    pub(crate) repeat: usize,
    pub(crate) status: Status,
    pub(crate) expanded: u64,
    pub(crate) search_ns: u64,
    /// `None` for a query on a map that was prepared for an earlier one.
    pub(crate) prepare_ns: Option<u64>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let began = Instant::now();
    let result = black_box(work());
    (result, began.elapsed().as_nanos() as u64)
}

/// The samples in the order in which they were taken.
pub(super) fn measure(plan: &Plan) -> Result<Vec<Sample>> {
    let mut searches: Vec<_> = plan.study.algorithms.iter().map(Algorithm::build).collect();
    let mut order: Vec<usize> = (0..searches.len()).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(plan.study.seed.get());
    let progress = console::progress(
        "timing",
        0,
        plan.batches.iter().map(|batch| batch.mazes.min(MAZES)).sum(),
    );
    let mut samples = Vec::new();
    for (setting, batch) in plan.batches.iter().enumerate() {
        // The id of the last maze's grid, and the copy of it that the searches have prepared.
        let mut prepared: Option<(u64, Grid)> = None;
        let mazes = batch.mazes.min(MAZES);
        for index in progress.wrap_iter((0..mazes).map(|place| place * batch.mazes / mazes)) {
            let case = plan.case(setting, index);
            let Some(posed) = case.problem(batch.moves, plan.study.budget) else { continue };
            let is_new = prepared.as_ref().is_none_or(|(id, _)| *id != case.grid().id());
            for repeat in 0..=REPEATS {
                // A copy has a new id, so its tables are built again.
                prepared.take_if(|_| is_new);
                let copy = || {
                    Grid::new(case.grid().size(), case.grid().weights().to_vec())
                        .expect("it is a copy")
                };
                let (_, grid) = prepared.get_or_insert_with(|| (case.grid().id(), copy()));
                let problem = Problem::new(grid, posed.start(), posed.goal(), batch.moves)
                    .expect("it is a copy");
                let problem = problem.with_budget(posed.budget());
                order.shuffle(&mut rng);
                for &algorithm in &order {
                    let search = &mut searches[algorithm];
                    let prepare_ns = is_new.then(|| timed(|| search.prepare(grid, batch.moves)).1);
                    let (outcome, search_ns) = timed(|| search.search(black_box(&problem), None));
                    let outcome = outcome.at(&plan.study.algorithms[algorithm])?;
                    let (status, expanded) = (outcome.status(), outcome.counters().expanded);
                    let sample = Sample {
                        setting,
                        index,
                        algorithm,
                        repeat,
                        status,
                        expanded,
                        search_ns,
                        prepare_ns,
                    };
                    samples.extend((repeat > 0).then_some(sample));
                }
            }
        }
    }
    Ok(samples)
}
