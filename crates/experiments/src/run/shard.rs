//! A share of a study. Mazes are dealt out in turn, so each shard gets as many of every setting.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;

use maze::SpecError;
use serde::{Deserialize, Serialize};

use crate::error::{Context, Result, refuse};
use crate::folder::SHARD;
use crate::input::read_text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

/// shard.toml.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    shard: String,
    pub(super) build: String,
    pub(super) runs_crc32: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of the first `mazes` of a study are this shard's.
    pub(super) fn share_of(self, mazes: u64) -> u64 {
        mazes.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The place in the study of this shard's maze number `position`.
    pub(super) fn place(self, position: u64) -> u64 {
        position * self.count + self.index
    }

    pub(super) fn record(self, rows: &Path) -> Result<String> {
        let record = Record {
            shard: self.to_string(),
            build: super::BUILD.clone(),
            runs_crc32: checksum(rows).reading(rows)?,
        };
        Ok(toml::to_string(&record).expect("these fields are all TOML"))
    }

    /// The shard that `folder` holds.
    pub(super) fn in_folder(folder: &Path) -> Result<Option<(Self, Record)>> {
        let path = folder.join(SHARD);
        if !path.exists() {
            return Ok(None);
        }
        let record: Record = toml::from_str(&read_text(&path)?).at(path.display())?;
        Ok(Some((record.shard.parse().at(path.display())?, record)))
    }

    /// A shard replaces nothing but itself: anything else is a mistyped `--out`.
    pub(crate) fn check_folder(self, folder: &Path) -> Result<()> {
        match Self::in_folder(folder)? {
            Some((held, _)) if held != self => {
                refuse!(
                    "{} holds shard {held}; give each shard a folder of its own",
                    folder.display()
                )
            }
            None if crate::folder::is_result(folder) => {
                refuse!(
                    "{} holds the results of a whole study; give each shard a folder of its own",
                    folder.display()
                )
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn checksum(path: &Path) -> std::io::Result<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let read = bytes.len();
        reader.consume(read);
    }
    Ok(hasher.finalize())
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = SpecError;

    fn from_str(text: &str) -> std::result::Result<Self, SpecError> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        (text.split_once('/'))
            .and_then(|(index, count)| Some(Self { index: number(index)?, count: number(count)? }))
            .filter(|shard| shard.index < shard.count)
            .ok_or_else(|| {
                SpecError::expected("shard", text, "I/N with I from 0 to N-1, such as 0/4")
            })
    }
}
