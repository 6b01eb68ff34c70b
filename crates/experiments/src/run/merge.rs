//! Joins shards into the result folder of an unsharded run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use search::Registry;

use super::shard::checksum;
use super::{Shard, rows};
use crate::error::{Context, Result, refuse};
use crate::export::Format;
use crate::folder::{self, Change, Folder, RUNS, STUDY};
use crate::study::Study;
use crate::{console, report, text};

struct Part<'a> {
    folder: &'a Path,
    shard: Shard,
    study: Study,
    build: String,
    /// What all the shards of one run share.
    kind: (String, u64),
}

/// `formats` is `None` for no report. Returns the closing words.
pub(crate) fn merge(
    folders: &[PathBuf],
    out: &Path,
    formats: Option<&[Format]>,
    registry: &Registry,
) -> Result<String> {
    let parts = folders.iter().map(|folder| open(folder, registry)).collect::<Result<Vec<_>>>()?;
    let parts = in_order(parts)?;
    let study = &parts[0].study;
    if Shard::in_folder(out)?.is_some() {
        refuse!("{} holds a shard; give --out another folder", out.display());
    } else if let Some(odd) = parts.iter().find(|part| part.build != parts[0].build) {
        let (odd, first) = (odd.folder.display(), parts[0].folder.display());
        console::warn(format!(
            "{odd} is from another build than {first}; `verify` shows whether their algorithms agree"
        ));
    }
    let folder = Folder::claim(out)?;
    let work = folder.scratch()?;
    let rows = folder::staged(&work, RUNS);
    let mazes = interleave(&parts, &rows)?;
    let toml = study.to_toml(out);
    let (timings, files) = (folder.make_way_for(&toml), vec![(STUDY.to_owned(), toml.into())]);
    let mut change = Change { files, kept: vec![RUNS], timings };
    if let Some(formats) = formats {
        change.files.extend(report::build(study, &rows, formats)?);
    }
    folder.commit(&work, change)?;
    let (mazes, shards) =
        (text::counted(mazes, study.unit()), text::counted(parts.len() as u64, "shard"));
    Ok(format!("Merged {mazes} from {shards} into {}.\n", out.display()))
}

fn open<'a>(folder: &'a Path, registry: &Registry) -> Result<Part<'a>> {
    folder::require_results(folder)?;
    let (shown, rows) = (folder.display(), folder.join(RUNS));
    let Some((shard, recorded)) = Shard::in_folder(folder)? else {
        refuse!("{shown} is not a shard; give the folders that `run --shard I/N` wrote");
    };
    if checksum(&rows).reading(&rows)? != recorded.runs_crc32 {
        refuse!(
            "{} was changed or cut short after it was written; run shard {shard} again",
            rows.display()
        );
    }
    let study = Study::read(&folder.join(STUDY), registry)?;
    Ok(Part { folder, shard, build: recorded.build, kind: (study.identity(), shard.count), study })
}

/// Refuses a foreign, repeated or missing shard.
fn in_order(parts: Vec<Part<'_>>) -> Result<Vec<Part<'_>>> {
    let mut kinds = BTreeMap::new();
    parts.iter().for_each(|part| *kinds.entry(&part.kind).or_insert(0) += 1);
    let usual =
        parts.iter().rev().max_by_key(|part| kinds[&part.kind]).expect("a folder is required");
    if let Some(odd) = parts.iter().find(|part| part.kind != usual.kind) {
        let (odd_folder, usual_folder) = (odd.folder.display(), usual.folder.display());
        if odd.kind.0 == usual.kind.0 {
            refuse!(
                "{odd_folder} is shard {}, of another split than {usual_folder} ({}); leave it out",
                odd.shard,
                usual.shard
            );
        }
        refuse!(
            "{odd_folder} is a shard of another study, or of other input files, than {usual_folder}; leave it out"
        );
    }
    let count = usual.shard.count;
    let mut ordered: BTreeMap<u64, Part<'_>> = BTreeMap::new();
    for part in parts {
        let (folder, shard) = (part.folder, part.shard);
        if let Some(earlier) = ordered.insert(shard.index, part) {
            refuse!(
                "shard {shard} is given twice, as {} and {}; keep one",
                earlier.folder.display(),
                folder.display()
            );
        }
    }
    let missing = (0..count).filter(|index| !ordered.contains_key(index)).take(8);
    let missing: Vec<Shard> = missing.map(|index| Shard { index, count }).collect();
    if !missing.is_empty() {
        let absent = count - ordered.len() as u64;
        let such_as = if absent > missing.len() as u64 { ", among others" } else { "" };
        refuse!(
            "{} missing: {}{such_as}; give the folder of every shard",
            text::counted(absent, "shard"),
            text::listed(missing)
        );
    }
    Ok(ordered.into_values().collect())
}

/// Takes the rows of one maze from each shard in turn. Returns the number of mazes.
fn interleave(parts: &[Part<'_>], target: &Path) -> Result<u64> {
    let study = &parts[0].study;
    let header = rows::header(study);
    let mut readers = Vec::new();
    for path in parts.iter().map(|part| part.folder.join(RUNS)) {
        let mut reader = csv::Reader::from_path(&path).reading(&path)?;
        if crate::table::csv_line(reader.byte_headers().reading(&path)?) != header {
            refuse!(
                "{} has the columns of another release; merge with that release",
                path.display()
            );
        }
        readers.push((reader, path));
    }
    let mut file = BufWriter::new(File::create(target).writing(target)?);
    file.write_all(&header).writing(target)?;
    let mut writer = csv::Writer::from_writer(&mut file);
    let mazes = study.settings.iter().map(|setting| study.mazes_in(setting)).sum();
    let mut record = ByteRecord::new();
    for place in 0..mazes {
        let (reader, path) = &mut readers[(place % parts.len() as u64) as usize];
        for _ in &study.algorithms {
            if !reader.read_byte_record(&mut record).reading(path)? {
                refuse!("{} has fewer rows than its study; run that shard again", path.display());
            }
            writer.write_byte_record(&record).writing(target)?;
        }
    }
    writer.flush().writing(target)?;
    drop(writer);
    file.get_ref().sync_data().writing(target)?;
    Ok(mazes)
}
