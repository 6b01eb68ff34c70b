//! Running a study: from recipes and files to runs.csv.

mod inputs;
pub(crate) mod merge;
mod plan;
pub(crate) mod replay;
pub(crate) mod rows;
mod shard;
mod tally;
pub(crate) mod timing;
pub(crate) mod verify;
mod workers;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

pub(crate) use plan::Plan;
pub(crate) use shard::Shard;
use tally::Tally;

use crate::error::{Context, Error, Result};
use crate::export::Format;
use crate::folder::{self, Change, Folder, Journal, RUNS, SHARD, STUDY};
use crate::input::sha256;
use crate::{console, report, text};

/// How a study is run. None of it changes a row.
pub(crate) struct Options {
    pub(crate) threads: usize,
    pub(crate) report: bool,
    /// `None` keeps those that the folder has.
    pub(crate) formats: Option<Vec<Format>>,
    pub(crate) time: bool,
    pub(crate) shard: Option<Shard>,
}

/// Runs `plan` into the folder `out`, and returns the closing words.
pub(crate) fn run(plan: &Plan, name: &str, out: &Path, options: &Options) -> Result<String> {
    let folder = Folder::claim(out)?;
    let (study, shard) = (&plan.study, options.shard.unwrap_or(Shard::WHOLE));
    let work = folder
        .work(&sha256(format!("{}\n{shard}\n{}", study.identity(), *BUILD).as_bytes())[..16])?;
    folder.warn_of_other_work(&work)?;
    let toml = study.to_toml(out);
    let timings = folder.make_way_for(&toml);
    let tally = match write_rows(plan, name, out, &work, options) {
        Err(wrong @ Error::Check(_)) => {
            fs::remove_dir_all(&work).writing(&work)?;
            return Err(wrong);
        }
        Err(Error::Write(cause)) => {
            return Err(Error::Write(format!(
                "{cause}; the same command resumes once that is mended"
            )));
        }
        tally => tally?,
    };

    let rows = folder::staged(&work, RUNS);
    let formats = options.formats.clone().map_or_else(|| folder::formats(out), Ok)?;
    let mut change =
        Change { files: vec![(STUDY.to_owned(), toml.into())], kept: vec![RUNS], timings };
    if let Some(shard) = options.shard {
        change.files.push((SHARD.to_owned(), shard.record(&rows)?.into()));
    } else if options.report {
        change.files.extend(
            workers::pool(options.threads)?.install(|| report::build(study, &rows, &formats))?,
        );
    }
    if options.time {
        change.timings = Some(report::timings::build(study, &timing::measure(plan)?, &formats));
    }
    folder.commit(&work, change)?;

    tally.warn(study);
    let holds = match (options.shard, options.report) {
        (Some(shard), _) => {
            format!("Shard {shard} is in {}; `merge` joins the shards", out.display())
        }
        (None, true) => format!(
            "The report is {}, and the rows are in {RUNS} beside it",
            out.join("README.md").display()
        ),
        (None, false) => format!("The rows are in {}", out.join(RUNS).display()),
    };
    Ok(format!("{name}: {}{holds}.\n", tally.describe(study)))
}

/// Tells one build from another, whose algorithms may differ.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let checksum = std::env::current_exe().and_then(|program| shard::checksum(&program));
    // A program that cannot read itself resumes nothing.
    checksum.map_or_else(
        |_| format!("{:?}", std::time::SystemTime::now()),
        |checksum| checksum.to_string(),
    )
});

fn write_rows(
    plan: &Plan,
    name: &str,
    out: &Path,
    work: &Path,
    options: &Options,
) -> Result<Tally> {
    let (target, shard) = (out.join(RUNS), options.shard.unwrap_or(Shard::WHOLE));
    let (mut journal, resumed) = Journal::open::<Tally>(work).writing(&target)?;
    let total = shard.share_of(plan.mazes());
    let mut tally = match resumed {
        Some(tally) => {
            console::note(format!(
                "{name}: resumed after {} of {}",
                text::count(tally.mazes),
                text::counted(total, plan.study.unit())
            ));
            tally
        }
        None => {
            let tally = Tally::new(&plan.study);
            journal.append(&rows::header(&plan.study), &tally).writing(&target)?;
            tally
        }
    };
    let progress = console::progress(name, tally.mazes, total);
    workers::run(plan, shard, tally.mazes, options.threads, |rows, part| {
        tally.add(part);
        progress.set_position(tally.mazes);
        journal.append(rows, &tally).writing(&target)
    })?;
    journal.finish(&tally).writing(&target)?;
    Ok(tally)
}
