//! From runs.csv to statistics, charts and a README. It reads only what `run` wrote, and returns bytes.

mod analysis;
mod charts;
mod comparison;
mod design;
mod extremes;
mod findings;
pub(crate) mod index;
mod load;
mod method;
mod readme;
mod sheets;
mod tables;
pub(crate) mod timings;

use std::path::Path;

use analysis::{Analysis, Growth, Measure};
use design::Design;
use extremes::Extremes;
use rayon::prelude::*;
use search::Registry;

use crate::chart::Chart;
use crate::error::{Result, refuse};
use crate::export::Format;
use crate::folder::{self, Change, Files, Folder, RUNS, SHARD, STUDY};
use crate::stats::Summary;
use crate::study::Study;

/// 300 dots to the inch, at the size of the PDF.
const PRINT_SCALE: f32 = 3.125;

/// All that is known of a study's results.
struct Report<'a> {
    design: Design<'a>,
    /// One for each setting.
    analyses: Vec<Analysis>,
    growth: Vec<Growth>,
    extremes: Extremes,
}

impl Report<'_> {
    /// Each setting that has this measure of the algorithm, with its summary.
    fn summaries(
        &self,
        algorithm: usize,
        measure: Measure,
    ) -> impl Iterator<Item = (usize, Summary)> + Clone {
        let settings = self.analyses.iter().enumerate();
        settings.filter_map(move |(setting, analysis)| {
            Some((setting, analysis.summary(algorithm, measure)?))
        })
    }

    /// The extra counters that some algorithm reported, with their names.
    fn counters(&self) -> Vec<(Measure, &'static str)> {
        let declared = (0..).map(Measure::Counter).zip(self.design.study.counters());
        let algorithms = 0..self.design.algorithms.len();
        declared
            .filter(|&(counter, _)| {
                algorithms
                    .clone()
                    .any(|algorithm| self.summaries(algorithm, counter).next().is_some())
            })
            .collect()
    }

    fn total(&self, count: impl Fn(&Analysis) -> u64) -> u64 {
        self.analyses.iter().map(count).sum()
    }
}

/// The files of the report on the rows in the file `runs`.
pub(crate) fn build(study: &Study, runs: &Path, formats: &[Format]) -> Result<Files> {
    let design = Design::new(study);
    let (mut analyses, mut extremes) = (Vec::new(), Extremes::default());
    load::each_setting(study, runs, |rows| {
        extremes.consider(&design, analyses.len(), rows);
        analyses.push(Analysis::of(rows, study.settings.len()));
    })?;
    let report = Report { growth: Growth::fit(&design, &analyses), design, analyses, extremes };
    let charts = charts::all(&report);

    let mut files = sheets::all(&report);
    files.extend(
        charts
            .par_iter()
            .flat_map_iter(|named| pictures(&named.name, &named.chart, formats))
            .collect::<Files>(),
    );
    if formats.contains(&Format::Tex) {
        files.extend(tables::tex(&report));
    }
    files.push(("README.md".to_owned(), readme::write(&report, &charts).into()));
    Ok(files)
}

/// A chart as SVG, and in the other `formats`.
fn pictures(name: &str, chart: &Chart, formats: &[Format]) -> Files {
    let svg = chart.svg();
    let wanted =
        Format::ALL.into_iter().filter(|format| *format == Format::Svg || formats.contains(format));
    wanted
        .filter_map(|format| {
            Some((format!("{name}.{}", format.extension()), format.picture(&svg, PRINT_SCALE)?))
        })
        .collect()
}

/// Writes the report of a result folder again. With `None`, it keeps the formats that it has.
pub(crate) fn rewrite(
    path: &Path,
    formats: Option<Vec<Format>>,
    registry: &Registry,
) -> Result<()> {
    folder::require_results(path)?;
    if path.join(SHARD).exists() {
        refuse!(
            "{} is one shard of a study; `merge` joins the shards and writes the report",
            path.display()
        );
    }
    Study::read(&path.join(STUDY), registry)?;
    let folder = Folder::claim(path)?;
    // Read under the lock, so that both files are of one run.
    let study = Study::read(&path.join(STUDY), registry)?;
    let files =
        build(&study, &path.join(RUNS), &formats.map_or_else(|| folder::formats(path), Ok)?)?;
    folder.commit(&folder.scratch()?, Change { files, kept: vec![RUNS, STUDY], timings: None })
}
