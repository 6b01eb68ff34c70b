//! The list of the files that mazelab wrote in a folder. No other file is ever replaced or removed.

use std::fmt;
use std::path::Path;

use super::Files;
use crate::error::Result;
use crate::input::read_text;

const HEADING: &str =
    "# The files that mazelab wrote here, with their CRC-32. It replaces or removes no other.";

/// Names, each with its checksum where it has one.
#[derive(Default)]
pub(crate) struct Manifest(Vec<(String, String)>);

/// Line ends do not count, since git may change them.
fn checksum(bytes: &[u8]) -> String {
    let kept: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:08x}", crc32fast::hash(&kept))
}

impl Manifest {
    pub(super) fn new(kept: &[&str], files: &Files) -> Self {
        let kept = kept.iter().map(|&name| (name.to_owned(), String::new()));
        let entry = |(name, bytes): &(String, Vec<u8>)| {
            (name.clone(), if name == super::STUDY { String::new() } else { checksum(bytes) })
        };
        Self(kept.chain(files.iter().map(entry)).collect())
    }

    pub(super) fn exists(path: &Path) -> bool {
        read_text(path).is_ok_and(|text| text.starts_with(HEADING))
    }

    /// Empty where there is none.
    pub(super) fn read(path: &Path) -> Result<Self> {
        if !Self::exists(path) {
            return Ok(Self::default());
        }
        let text = read_text(path)?;
        let entries = text.lines().skip(1).map(|line| line.split_once(' ').unwrap_or((line, "")));
        // A name that leads out of the folder is none that mazelab wrote.
        let plain = |name: &str| {
            !name.starts_with('.') && !name.is_empty() && !name.contains(['/', '\\', ':'])
        };
        Ok(Self(
            entries
                .filter(|(name, _)| plain(name))
                .map(|(name, sum)| (name.to_owned(), sum.to_owned()))
                .collect(),
        ))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names().any(|listed| listed == name)
    }

    /// Whether `bytes` are those that were written as `name`.
    pub(crate) fn matches(&self, name: &str, bytes: &[u8]) -> bool {
        self.0.contains(&(name.to_owned(), checksum(bytes)))
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.0
            .iter()
            .try_for_each(|(name, sum)| writeln!(f, "{}", format!("{name} {sum}").trim_end()))
    }
}
