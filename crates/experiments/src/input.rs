//! Reading a person's files.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use maze::format::{self, Placement, ReadError, ReadOptions, Reading};
use maze::{Cell, Grid, limits};
use sha2::{Digest, Sha256};

use crate::error::{Context, Error, Result, refuse};
use crate::{memory, text};

/// How to read a maze file, and where its endpoints are.
#[derive(Clone, Default)]
pub(crate) struct Interpretation {
    pub(crate) options: ReadOptions,
    pub(crate) start: Option<Cell>,
    pub(crate) goal: Option<Cell>,
}

impl Interpretation {
    pub(crate) fn read(&self, name: &str, bytes: &[u8]) -> Result<Reading> {
        memory::require(name, 3 * bytes.len() as u64)?;
        format::read(bytes, &self.options).map_err(|error| located(name, &error))
    }

    pub(crate) fn endpoints(
        &self,
        name: &str,
        reading: &Reading,
    ) -> Result<(Placement, Placement)> {
        reading.endpoints(self.start, self.goal).map_err(|error| located(name, &error))
    }
}

pub(crate) fn located(name: &str, error: &ReadError) -> Error {
    let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
    Error::Input(format!("{name}{line}: {}", error.message()))
}

/// The size, the share of walls and the weights.
pub(crate) fn describe_grid(grid: &Grid) -> String {
    let walls = 100.0 * (1.0 - grid.open_cells() as f64 / grid.size().cells() as f64);
    let weights = match grid.heaviest() {
        1 => String::new(),
        heaviest => format!(", weights {} to {heaviest}", grid.lightest()),
    };
    format!("{}, {}% walls{weights}", grid.size(), text::trimmed(walls, 1))
}

/// What was read and assumed.
pub(crate) fn describe(
    name: &str,
    reading: &Reading,
    ends: Option<(Placement, Placement)>,
) -> String {
    let ends = ends.map(|(start, goal)| {
        format!("; start {} ({}), goal {} ({})", start.cell, start.reason, goal.cell, goal.reason)
    });
    let notes: String = reading.notes().iter().map(|note| format!("\n  {note}")).collect();
    format!(
        "{name}: read as {}, {}{}{notes}",
        reading.form(),
        describe_grid(reading.grid()),
        ends.unwrap_or_default()
    )
}

/// The bytes of a maze or scenario file; `-` is standard input.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, limits::FILE_BYTES)
}

/// The text of a study file, or of a small file in a result folder.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_at_most(path, limits::STUDY_FILE_BYTES)?).0.into_owned())
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut size = 0;
    if path == "-" {
        std::io::stdin().take(limit + 1).read_to_end(&mut bytes).reading(path)?;
    } else {
        let file = File::open(path).reading(path)?;
        size = file.metadata().reading(path)?.len();
        if size <= limit {
            bytes.try_reserve_exact(size as usize + 1).reading(path)?;
            file.take(limit + 1).read_to_end(&mut bytes).reading(path)?;
        }
    }
    if size.max(bytes.len() as u64) > limit {
        refuse!("{}: the file is past the limit of {} MiB", path.display(), limit >> 20);
    }
    Ok(bytes)
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A path as result files show it. With `./` before it, no spreadsheet takes it for a formula.
pub(crate) fn name_of(path: &Path) -> String {
    let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("./{name}") } else { name }
}

/// The way from `folder` to `path`.
pub(crate) fn relative(path: &Path, folder: &Path) -> String {
    let way =
        pathdiff::diff_paths(resolved(path), resolved(folder)).unwrap_or_else(|| path.to_owned());
    if way == Path::new("") { ".".to_owned() } else { name_of(&way) }
}

/// Absolute and free of links and `..`, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
