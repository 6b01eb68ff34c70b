//! summary.csv, pairs.csv and growth.csv. What is undefined is an empty cell.

use maze::Parameter;

use super::Report;
use super::analysis::Measure;
use crate::folder::Files;
use crate::stats::{Estimate, Summary};
use crate::table::Table;
use crate::text;

const STATISTICS: [&str; 10] =
    ["n", "mean", "low", "high", "sd", "min", "q1", "median", "q3", "max"];

pub(super) fn all(report: &Report<'_>) -> Files {
    let mut sheets = vec![("summary.csv", summary(report)), ("pairs.csv", pairs(report))];
    sheets.extend((!report.growth.is_empty()).then(|| ("growth.csv", growth(report))));
    sheets.into_iter().map(|(name, table)| (name.to_owned(), table.csv())).collect()
}

fn number(value: Option<f64>) -> String {
    value.map(|value| text::trimmed(value, 6)).unwrap_or_default()
}

/// Six significant digits.
fn p_value(p: Option<f64>) -> String {
    p.map(|p| if p == 0.0 || p >= 0.1 { number(Some(p)) } else { format!("{p:.5e}") })
        .unwrap_or_default()
}

fn estimate(estimate: Option<Estimate>) -> [String; 3] {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    [estimate.map(|estimate| estimate.value), low, high].map(number)
}

fn statistics(summary: Option<Summary>) -> impl Iterator<Item = String> {
    let five = (0..5).map(move |place| number(summary.map(|summary| summary.five[place])));
    ([summary.map_or(0, |summary| summary.n).to_string()].into_iter())
        .chain(estimate(summary.map(|summary| summary.mean)))
        .chain([number(summary.and_then(|summary| summary.deviation))])
        .chain(five)
}

/// The columns that say what a setting is.
fn factor_names() -> impl Iterator<Item = &'static str> {
    ["file", "scenario", "generator"]
        .into_iter()
        .chain(Parameter::ALL.iter().map(|parameter| parameter.name()))
        .chain(["moves"])
}

fn factors(report: &Report<'_>, setting: usize) -> Vec<String> {
    let factors = report.design.study.settings[setting].factors();
    let value = |name| match factors.iter().find(|(factor, _)| *factor == name) {
        None if name == "moves" => report.analyses[setting].moves.clone(),
        found => found.map(|(_, value)| value.clone()).unwrap_or_default(),
    };
    factor_names().map(value).collect()
}

fn summary(report: &Report<'_>) -> Table {
    let counts = [
        "mazes",
        "found",
        "unreachable",
        "over_budget",
        "invalid",
        "solvable",
        "compared",
        "left_out_unsolvable",
        "left_out_over_budget",
        "solvable_share",
        "solvable_low",
        "solvable_high",
    ];
    let names =
        ["setting", "algorithm"].into_iter().chain(factor_names()).chain(counts).map(str::to_owned);
    let measures = Measure::NAMES.into_iter().chain(report.design.study.counters());
    let mut table = Table::new(
        names
            .chain(measures.flat_map(|measure| STATISTICS.map(|name| format!("{measure}_{name}")))),
        0,
    );
    for (setting, analysis) in report.analyses.iter().enumerate() {
        for (name, performance) in report.design.algorithms.iter().zip(&analysis.algorithms) {
            let parts = [
                analysis.solvable,
                analysis.compared,
                analysis.unsolvable(),
                analysis.over_budget(),
            ];
            let counts = [analysis.mazes].into_iter().chain(performance.statuses).chain(parts);
            table.push(
                ([setting.to_string(), name.clone()].into_iter())
                    .chain(factors(report, setting))
                    .chain(counts.map(|count| count.to_string()))
                    .chain(estimate(analysis.share_solvable()))
                    .chain(
                        performance.summaries.iter().flat_map(|&(_, summary)| statistics(summary)),
                    ),
            );
        }
    }
    table
}

fn pairs(report: &Report<'_>) -> Table {
    let results =
        ["n", "wins", "ties", "losses", "zeros", "ratio", "ratio_low", "ratio_high", "p", "p_holm"];
    let mut table = Table::new(
        ["setting", "algorithm", "baseline"].into_iter().chain(factor_names()).chain(results),
        0,
    );
    for (setting, analysis) in report.analyses.iter().enumerate() {
        for pair in &analysis.pairs {
            let counts = [pair.mazes()].into_iter().chain(pair.outcomes).chain([pair.zeros]);
            table.push(
                ([setting.to_string()].into_iter())
                    .chain(
                        [pair.algorithm, pair.baseline]
                            .map(|algorithm| report.design.algorithms[algorithm].clone()),
                    )
                    .chain(factors(report, setting))
                    .chain(counts.map(|count| count.to_string()))
                    .chain(estimate(pair.ratio))
                    .chain([pair.p, pair.holm].map(p_value)),
            );
        }
    }
    table
}

fn growth(report: &Report<'_>) -> Table {
    let is_shared = |name: &&str| !["file", "scenario", "size"].contains(name);
    let results = ["n", "exponent", "exponent_low", "exponent_high"];
    let mut table = Table::new(
        ["settings", "algorithm"]
            .into_iter()
            .chain(factor_names().filter(is_shared))
            .chain(results),
        0,
    );
    for fit in &report.growth {
        let settings: Vec<String> = fit.settings.iter().map(ToString::to_string).collect();
        let shared = factor_names()
            .zip(factors(report, fit.settings[0]))
            .filter(|(name, _)| is_shared(name));
        table.push(
            ([settings.join(" "), report.design.algorithms[fit.algorithm].clone()].into_iter())
                .chain(shared.map(|(_, value)| value))
                .chain([fit.mazes.to_string()])
                .chain(estimate(fit.exponent)),
        );
    }
    table
}
