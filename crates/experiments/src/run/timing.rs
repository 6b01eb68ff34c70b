//! Times each search on one thread.
//!
//! A short query that is repeated at once runs from a warm cache, which flatters it. So each round is
//! a whole pass over the timed queries of a setting.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use maze::{Cell, Grid};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use search::{Algorithm, Outcome, Problem, Search, Unsupported};

use super::Plan;
use super::supplier::{Supplier, problem_of};
use crate::error::Result;
use crate::listener::Listener;
use crate::rows::timings::{Code, Sample, Timings};
use crate::rows::{Answers, RowStatus};

#[derive(Clone, Copy)]
pub(crate) struct Rounds {
    /// The most mazes or queries of a setting that are timed, evenly spread over it.
    pub(crate) most_mazes: u64,
    /// Timed rounds, after one to warm up.
    pub(crate) repeats: usize,
}

impl Rounds {
    pub(crate) const DEFAULT: Self = Self { most_mazes: 100, repeats: 5 };
}

/// Queries that follow one another on one grid.
struct Stretch {
    grid: Grid,
    /// Each with its index.
    queries: Vec<(u64, Cell, Cell)>,
}

struct Timer<'a> {
    plan: &'a Plan,
    searches: Vec<Box<dyn Search>>,
    rng: ChaCha8Rng,
    samples: Vec<Sample>,
    /// A search that has failed, in the run or here, is not tried again.
    answers: Answers,
    /// What went wrong first, for each algorithm that did not repeat its answers.
    faults: BTreeMap<usize, String>,
}

/// Also says which algorithms did not repeat their `answers`. Those searches have no samples.
pub(crate) fn measure(
    plan: &Plan,
    rounds: Rounds,
    answers: Answers,
    listener: &dyn Listener,
) -> Result<(Timings, Vec<String>)> {
    let Rounds { most_mazes, repeats } = rounds;
    let searches = plan.algorithms.iter().map(Algorithm::build).collect();
    let rng = ChaCha8Rng::seed_from_u64(plan.study.seed.get());
    let mut timer =
        Timer { plan, searches, rng, samples: Vec::new(), answers, faults: BTreeMap::new() };
    let mut supplier = Supplier::new(plan);
    let all: u64 = plan.batches.iter().map(|batch| batch.mazes.min(most_mazes)).sum();
    let (progress, mut done) = (listener.begin("timing", 0, all * (repeats as u64 + 1)), 0);
    for (setting, batch) in plan.batches.iter().enumerate() {
        let mazes = batch.mazes.min(most_mazes);
        for repeat in 0..=repeats {
            let mut stretch: Option<Stretch> = None;
            for place in 0..mazes {
                let index =
                    (u128::from(place) * u128::from(batch.mazes) / u128::from(mazes)) as u64;
                let case = supplier.case(setting, index)?;
                if let Some(ended) = stretch.take_if(|stretch| stretch.grid.id() != case.grid.id())
                {
                    timer.time(setting, repeat, &ended);
                    progress(done + place);
                }
                let Some(problem) = problem_of(&case, batch.moves, None) else { continue };
                let stretch = stretch.get_or_insert_with(|| Stretch::on(case.grid));
                stretch.queries.push((index, problem.start(), problem.goal()));
            }
            stretch.into_iter().for_each(|last| timer.time(setting, repeat, &last));
            done += mazes;
            progress(done);
        }
    }
    let Timer { mut samples, answers, faults, .. } = timer;
    samples
        .retain(|sample| !has_failed(&answers, (sample.setting, sample.index, sample.algorithm)));
    let timings = Timings { samples, most_mazes, repeats, is_plain: plan.is_plain };
    Ok((timings, faults.into_values().collect()))
}

fn has_failed(answers: &Answers, search: (usize, u64, usize)) -> bool {
    answers.get(&search).is_some_and(|(status, _)| status.is_failure())
}

impl Stretch {
    fn on(grid: &Grid) -> Self {
        Self { grid: grid.clone(), queries: Vec::new() }
    }

    /// A copy has a new id, so a search builds its tables anew, and finds none that another has built.
    fn fresh_grid(&self) -> Grid {
        Grid::new(self.grid.size(), self.grid.weights().to_vec()).expect("it is a copy")
    }
}

impl Timer<'_> {
    /// Each algorithm in shuffled order prepares the grid, and answers all its queries. Round 0 warms up.
    fn time(&mut self, setting: usize, repeat: usize, stretch: &Stretch) {
        let moves = self.plan.batches[setting].moves;
        let mut order: Vec<usize> = (0..self.searches.len()).collect();
        order.shuffle(&mut self.rng);
        for algorithm in order {
            let (search, grid) = (&mut self.searches[algorithm], &stretch.fresh_grid());
            let mut is_prepared = false;
            for &(index, start, goal) in &stretch.queries {
                let key = (setting, index, algorithm);
                if has_failed(&self.answers, key) {
                    continue;
                }
                let prepare_ns =
                    (!is_prepared).then(|| nanoseconds(timed(|| search.prepare(grid, moves)).1));
                is_prepared = true;
                let problem = Problem::new(grid, start, goal, moves).expect("the grid is a copy");
                let problem = problem.with_budget(self.plan.study.budget);
                let (result, round_trip) = timed(|| search.search(black_box(&problem), None));
                let outcome = match as_before(result, self.answers.get(&key)) {
                    Ok(outcome) => outcome,
                    Err(cause) => {
                        let name = &self.plan.study.algorithms[algorithm];
                        self.faults.entry(algorithm).or_insert(format!(
                            "`{name}` failed while it was timed, first at setting {setting}, index {index}: {cause}\n\
                             The timings leave out each such search. `check` looks for state that one search leaves to the next."
                        ));
                        self.answers.insert(key, (RowStatus::Wrong, None));
                        continue;
                    }
                };
                let code = match self.plan.algorithms[algorithm].is_built_in() {
                    true if outcome.is_tuned() => Code::Tuned,
                    true => Code::Plain,
                    false => Code::Own,
                };
                self.samples.extend((repeat > 0).then(|| Sample {
                    setting,
                    index,
                    algorithm,
                    repeat,
                    status: RowStatus::of_search(Ok(outcome.status())),
                    expanded: outcome.counters().expanded(),
                    search_ns: nanoseconds(outcome.time().unwrap_or(round_trip)),
                    prepare_ns,
                    code,
                }));
            }
        }
    }
}

/// The outcome, where it is that of the search's row.
fn as_before(
    result: std::result::Result<Outcome, Unsupported>,
    row: Option<&(RowStatus, Option<u64>)>,
) -> std::result::Result<Outcome, String> {
    let outcome = result.map_err(|cause| cause.to_string())?;
    let now = (RowStatus::of_search(Ok(outcome.status())), outcome.counters().expanded());
    let is_same = row.is_none_or(|row| *row == now);
    is_same.then_some(outcome).ok_or_else(|| "its answer is not the one in its row".to_owned())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    let result = black_box(work());
    (result, began.elapsed())
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos() as u64
}
