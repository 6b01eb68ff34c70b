//! Running totals, for the warnings and the table that end a run.

use search::{Run, Status};
use serde::{Deserialize, Serialize};

use crate::study::Study;
use crate::table::Table;
use crate::{console, text};

#[derive(Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) mazes: u64,
    invalid: u64,
    /// Queries whose published cost is not the least cost.
    disagreeing: u64,
    /// Mazes that every algorithm solved. The sums are over these.
    compared: u64,
    algorithms: Vec<Totals>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Totals {
    /// Found, unreachable, over budget.
    statuses: [u64; 3],
    /// Expanded, path length, path cost.
    sums: [f64; 3],
}

impl Tally {
    pub(super) fn new(study: &Study) -> Self {
        let algorithms = vec![Totals::default(); study.algorithms.len()];
        Self { mazes: 0, invalid: 0, disagreeing: 0, compared: 0, algorithms }
    }

    /// `runs` is empty for a maze without valid endpoints.
    pub(super) fn count(&mut self, runs: &[Run], disagrees: bool) {
        let compared = !runs.is_empty() && runs.iter().all(|run| run.replay.is_some());
        self.mazes += 1;
        self.invalid += u64::from(runs.is_empty());
        self.disagreeing += u64::from(disagrees);
        self.compared += u64::from(compared);
        for (totals, run) in self.algorithms.iter_mut().zip(runs) {
            totals.statuses[match run.outcome.status() {
                Status::Found => 0,
                Status::Unreachable => 1,
                _ => 2,
            }] += 1;
            if let Some(path) = run.replay.filter(|_| compared) {
                add(
                    &mut totals.sums,
                    [run.outcome.counters().expanded as f64, path.length as f64, path.cost],
                );
            }
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.mazes += other.mazes;
        self.invalid += other.invalid;
        self.disagreeing += other.disagreeing;
        self.compared += other.compared;
        for (totals, other) in self.algorithms.iter_mut().zip(&other.algorithms) {
            add(&mut totals.statuses, other.statuses);
            add(&mut totals.sums, other.sums);
        }
    }

    pub(super) fn warn(&self, study: &Study) {
        let of_all = |part: u64| {
            format!("{} of {}", text::count(part), text::counted(self.mazes, study.unit()))
        };
        if self.invalid > 0 {
            console::warn(format!(
                "{} had no valid endpoints (on a wall, off the grid, or too few open cells); those rows are `invalid`",
                of_all(self.invalid)
            ));
        }
        if self.disagreeing > 0 {
            console::warn(format!(
                "in {} the published cost differs from the least cost on the map; the scenario file does not fit its map",
                of_all(self.disagreeing)
            ));
        }
    }

    pub(super) fn describe(&self, study: &Study) -> String {
        let header = [
            "algorithm",
            "found",
            "unreachable",
            "over-budget",
            "expanded",
            "path length",
            "path cost",
        ];
        let mut table = Table::new(header, 1);
        for (algorithm, totals) in study.algorithms.iter().zip(&self.algorithms) {
            let mean = |sum: f64| {
                if self.compared == 0 {
                    "-".to_owned()
                } else {
                    text::rounded(sum / self.compared as f64)
                }
            };
            table.push(
                [algorithm.to_string()]
                    .into_iter()
                    .chain(totals.statuses.map(text::count))
                    .chain(totals.sums.map(mean)),
            );
        }
        format!(
            "{} in {}\n{}The means are over the {} that every algorithm solved{}.\n",
            text::counted(self.mazes, study.unit()),
            text::counted(study.settings.len() as u64, "setting"),
            table.terminal(),
            text::counted(self.compared, study.unit()),
            if study.settings.len() > 1 { ", all settings together" } else { "" },
        )
    }
}

fn add<T: std::ops::AddAssign>(totals: &mut [T; 3], more: [T; 3]) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}
