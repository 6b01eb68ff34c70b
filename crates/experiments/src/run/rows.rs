//! The rows of runs.csv. What the rows of a setting or a maze share is formatted once.

use std::io::Write;

use maze::Cell;
use search::Run;

use super::Plan;
use super::plan::Case;
use crate::error::{Result, refuse};
use crate::study::{Origin, Source, Study};
use crate::table::csv_line;

/// The extra counters of a study's algorithms follow these.
#[rustfmt::skip]
pub(crate) const COLUMNS: [&str; 33] = [
    "setting", "index", "algorithm", "status", "expanded", "generated", "peak_frontier", "necessary",
    "path_length", "turns", "path_cost", "optimal_cost", "published_cost", "maze", "scenario",
    "generator", "width", "height", "density", "weights", "endpoints", "moves", "max_expansions",
    "open_cells", "start_x", "start_y", "goal_x", "goal_y", "fill", "room", "corridor", "braid",
    "orientation",
];

pub(super) fn header(study: &Study) -> Vec<u8> {
    csv_line(COLUMNS.into_iter().chain(study.counters()))
}

pub(super) fn check_counters(study: &Study) -> Result<()> {
    match study
        .counters()
        .into_iter()
        .find(|counter| COLUMNS.contains(counter) || *counter == "cost_ratio")
    {
        Some(counter) => refuse!(
            "an algorithm declares the counter `{counter}`, which is a column already; rename it"
        ),
        None => Ok(()),
    }
}

/// Whether a scenario's cost is not the least cost, beyond the rounding of published files.
pub(crate) fn disagrees(published: f64, least: Option<f64>) -> bool {
    least.map_or(published != 0.0, |least| (least - published).abs() > 0.0051 + 5e-6 * published)
}

/// The fields, each with a comma before it.
fn fields(values: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut line = csv_line([String::new()].into_iter().chain(values));
    line.pop();
    line
}

/// Writes the rows of one setting.
pub(super) struct Writer {
    pub(super) setting: usize,
    algorithms: Vec<Vec<u8>>,
    counters: Vec<&'static str>,
    /// For a recipe: the `maze` field up to the digits of its index.
    recipe: Option<Vec<u8>>,
    /// For a file: the last name, and its field.
    file: (String, Vec<u8>),
    before_size: Vec<u8>,
    after_size: Vec<u8>,
    last_columns: Vec<u8>,
    /// From `optimal_cost` on, for the current maze.
    shared: Vec<u8>,
}

impl Writer {
    pub(super) fn new(plan: &Plan, number: usize) -> Self {
        let (study, setting) = (&plan.study, &plan.study.settings[number]);
        let factor = |name: &str| match (name, &study.source) {
            ("endpoints", Source::Files { queries: Some(_), .. }) => "random".to_owned(),
            ("moves", _) => plan.batches[number].moves.to_string(),
            ("max_expansions", _) => {
                study.budget.map(|budget| budget.to_string()).unwrap_or_default()
            }
            _ => setting.factor(name),
        };
        let recipe = match &setting.origin {
            Origin::Recipe(recipe) => {
                Some(fields([recipe.with_index(0).to_string().trim_end_matches('0').to_owned()]))
            }
            _ => None,
        };
        Self {
            setting: number,
            algorithms: study
                .algorithms
                .iter()
                .map(|algorithm| fields([algorithm.to_string()]))
                .collect(),
            counters: study.counters(),
            recipe,
            file: Default::default(),
            before_size: fields(["scenario", "generator"].map(factor)),
            after_size: fields(
                ["density", "weights", "endpoints", "moves", "max_expansions"].map(factor),
            ),
            last_columns: fields(["fill", "room", "corridor", "braid", "orientation"].map(factor)),
            shared: Vec::new(),
        }
    }

    /// `runs` is empty for a maze without valid endpoints.
    pub(super) fn write(&mut self, out: &mut Vec<u8>, index: u64, case: &Case<'_>, runs: &[Run]) {
        self.share(index, case, runs.first().and_then(|run| run.least_cost));
        for (place, algorithm) in self.algorithms.iter().enumerate() {
            let run = runs.get(place);
            let (counters, path) =
                (run.map(|run| run.outcome.counters()), run.and_then(|run| run.replay));
            digits(out, self.setting as u64);
            whole(out, Some(index));
            out.extend_from_slice(algorithm);
            out.push(b',');
            out.extend_from_slice(
                run.map_or("invalid", |run| run.outcome.status().name()).as_bytes(),
            );
            whole(out, counters.map(|counters| counters.expanded));
            whole(out, counters.map(|counters| counters.generated));
            whole(out, counters.map(|counters| counters.peak_frontier));
            whole(out, counters.and_then(|counters| counters.necessary));
            whole(out, path.map(|path| path.length));
            whole(out, path.map(|path| path.turns));
            cost(out, path.map(|path| path.cost));
            out.extend_from_slice(&self.shared);
            for name in &self.counters {
                whole(out, counters.and_then(|counters| counters.extra(name)));
            }
            out.push(b'\n');
        }
    }

    fn share(&mut self, index: u64, case: &Case<'_>, least_cost: Option<f64>) {
        let (out, grid) = (&mut self.shared, case.grid());
        out.clear();
        cost(out, least_cost);
        out.push(b',');
        if let Some(published) = case.published {
            _ = write!(out, "{published}");
        }
        if let Some(recipe) = &self.recipe {
            out.extend_from_slice(recipe);
            digits(out, index);
        } else {
            if self.file.0 != case.name() {
                self.file = (case.name().into_owned(), fields([case.name().into_owned()]));
            }
            out.extend_from_slice(&self.file.1);
        }
        out.extend_from_slice(&self.before_size);
        whole(out, Some(grid.size().width().into()));
        whole(out, Some(grid.size().height().into()));
        out.extend_from_slice(&self.after_size);
        whole(out, Some(grid.open_cells() as u64));
        let (start, goal) = case.endpoints.unzip();
        for cell in [start, goal] {
            whole(out, cell.map(|cell: Cell| cell.x.into()));
            whole(out, cell.map(|cell: Cell| cell.y.into()));
        }
        out.extend_from_slice(&self.last_columns);
    }
}

#[inline]
fn digits(out: &mut Vec<u8>, number: u64) {
    match number as u8 {
        small if number < 10 => out.push(b'0' + small),
        small if number < 100 => out.extend_from_slice(&[b'0' + small / 10, b'0' + small % 10]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[inline]
fn whole(out: &mut Vec<u8>, number: Option<u64>) {
    out.push(b',');
    if let Some(number) = number {
        digits(out, number);
    }
}

fn cost(out: &mut Vec<u8>, cost: Option<f64>) {
    out.push(b',');
    match cost {
        // Most costs are whole, and formatting a float takes as long as a small search.
        Some(cost) if cost == cost as u64 as f64 => {
            digits(out, cost as u64);
            out.extend_from_slice(b".000000");
        }
        Some(cost) => _ = write!(out, "{cost:.6}"),
        None => {}
    }
}
