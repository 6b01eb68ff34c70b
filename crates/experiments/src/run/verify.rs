//! Runs a result folder's study again, and compares. It changes nothing in the folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use csv::{ByteRecord, Reader, ReaderBuilder};
use search::Registry;

use super::{Plan, Shard, rows, workers};
use crate::error::{Context, Error, Result};
use crate::folder::{self, RUNS, STUDY};
use crate::study::Study;
use crate::{console, report, text};

/// Returns the closing words.
pub(crate) fn verify(path: &Path, threads: usize, registry: &Registry) -> Result<String> {
    folder::require_results(path)?;
    let plan = Plan::new(Study::read(&path.join(STUDY), registry)?)?;
    if !plan.changed.is_empty() {
        return Err(Error::Check(format!(
            "an input file has changed since the run: the SHA-256 of {} is not the one in {STUDY}",
            text::listed(&plan.changed)
        )));
    }
    let shard = Shard::in_folder(path)?.map_or(Shard::WHOLE, |(shard, _)| shard);
    let mut comparison = Comparison::open(&path.join(RUNS), &rows::header(&plan.study))?;
    let progress = console::progress("verify", 0, shard.share_of(plan.mazes()));
    workers::run(&plan, shard, 0, threads, |rows, tally| {
        progress.inc(tally.mazes);
        comparison.compare(rows)
    })?;
    drop(progress);
    let rows = text::counted(comparison.finish()?, "row");
    let report = if verify_report(&plan.study, path)? { ", and so is the report" } else { "" };
    Ok(format!(
        "{}: verified. The study gives the {rows} of {RUNS} again; each is the same{report}.\n",
        path.display()
    ))
}

/// Says whether there is a report, and it is all as this release writes it.
fn verify_report(study: &Study, path: &Path) -> Result<bool> {
    let manifest = folder::manifest(path)?;
    if !path.join("summary.csv").exists() && !manifest.names().any(|name| name == "summary.csv") {
        return Ok(false);
    }
    let mut drawn_otherwise = Vec::new();
    for (name, fresh) in report::build(study, &path.join(RUNS), &folder::formats(path)?)? {
        let file = path.join(&name);
        if !file.exists() {
            if manifest.names().any(|listed| listed == name) {
                return Err(Error::Check(format!(
                    "{} is missing; `report` writes it again",
                    file.display()
                )));
            }
        } else if name.ends_with(".csv") {
            let (header, rows) = fresh
                .split_at(fresh.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
            let mut comparison = Comparison::open(&file, header)?;
            comparison.compare(rows)?;
            comparison.finish()?;
        } else {
            let stored = fs::read(&file).reading(&file)?;
            let plain = |bytes: &[u8]| {
                bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>()
            };
            if plain(&stored) == plain(&fresh) {
                continue;
            } else if !manifest.matches(&name, &stored) {
                return Err(Error::Check(format!(
                    "{} is not as it was written; `report` writes it again",
                    file.display()
                )));
            }
            drawn_otherwise.push(name);
        }
    }
    if !drawn_otherwise.is_empty() {
        console::note(format!(
            "another release wrote {}, so it was not compared; `report` writes it again",
            text::listed(&drawn_otherwise)
        ));
    }
    Ok(drawn_otherwise.is_empty())
}

/// Holds a stored CSV file to fresh rows, finding its columns by name.
struct Comparison {
    name: String,
    stored: Reader<File>,
    /// Each fresh column, with its place in the file.
    columns: Vec<(String, usize)>,
    rows: u64,
}

fn lenient<R: Read>(source: R, has_headers: bool) -> Reader<R> {
    ReaderBuilder::new().flexible(true).has_headers(has_headers).from_reader(source)
}

impl Comparison {
    fn open(path: &Path, header: &[u8]) -> Result<Self> {
        let (name, mut stored) =
            (path.display().to_string(), lenient(File::open(path).reading(path)?, true));
        let found = stored.byte_headers().reading(path)?.clone();
        let fresh = lenient(header, true).headers().reading(path)?.clone();
        let columns: Vec<(String, usize)> = (fresh.iter())
            .map_while(|column| {
                Some((
                    column.to_owned(),
                    found.iter().position(|other| other == column.as_bytes())?,
                ))
            })
            .collect();
        // Every column of this release is in format 1. One that is added later must be excused here.
        if let Some(missing) = fresh.get(columns.len()) {
            return Err(Error::Check(format!(
                "{name}:1: the column `{missing}` is missing; was the file saved by a spreadsheet?"
            )));
        }
        Ok(Self { name, stored, columns, rows: 0 })
    }

    fn next_stored(&mut self, record: &mut ByteRecord) -> Result<bool> {
        self.rows += 1;
        self.stored.read_byte_record(record).at(&self.name)
    }

    fn differs(&self, how: String) -> Error {
        Error::Check(format!("{}:{}: row {} {how}", self.name, self.rows + 1, self.rows))
    }

    fn compare(&mut self, rows: &[u8]) -> Result<()> {
        let (mut reader, mut fresh, mut stored) =
            (lenient(rows, false), ByteRecord::new(), ByteRecord::new());
        while reader.read_byte_record(&mut fresh).at(&self.name)? {
            if !self.next_stored(&mut stored)? {
                return Err(self.differs("is missing: the file ends early".to_owned()));
            }
            for ((column, place), fresh_value) in self.columns.iter().zip(&fresh) {
                let stored_value = stored.get(*place);
                if stored_value != Some(fresh_value) {
                    let show = |value: &[u8]| {
                        text::shortened(&text::printable(&String::from_utf8_lossy(value)), 80)
                    };
                    let keys = self.columns.iter().zip(&fresh).filter(|((column, _), _)| {
                        matches!(column.as_str(), "setting" | "index" | "algorithm" | "baseline")
                    });
                    let keys: Vec<String> = keys
                        .map(|((column, _), value)| format!("{column} {}", show(value)))
                        .collect();
                    return Err(self.differs(format!(
                        "({}) differs in the column `{column}`: the file has `{}`, and the study gives `{}`",
                        keys.join(", "),
                        show(stored_value.unwrap_or_default()),
                        show(fresh_value)
                    )));
                }
            }
        }
        Ok(())
    }

    /// Returns the number of rows.
    fn finish(mut self) -> Result<u64> {
        if self.next_stored(&mut ByteRecord::new())? {
            return Err(self.differs("is one more than the study gives".to_owned()));
        }
        Ok(self.rows - 1)
    }
}
