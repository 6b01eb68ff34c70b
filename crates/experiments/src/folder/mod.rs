//! A result folder, and how it changes without ever losing work.
//!
//! New files are written to a work folder under `.mazelab/`. When all are whole, one rename marks
//! that folder as ready, and they are moved into place. A run that dies after the rename is
//! finished by the next one; a run that dies before it has changed nothing.

mod journal;
mod lock;
mod manifest;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) use journal::Journal;
use lock::Lock;
pub(crate) use manifest::Manifest;

use crate::error::{Context, Result, refuse};
use crate::export::Format;
use crate::{console, text};

pub(crate) const STUDY: &str = "study.toml";
pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const SHARD: &str = "shard.toml";
const MANIFEST: &str = "manifest.txt";
/// Timings change no other file, so they have a manifest of their own.
const TIMINGS_MANIFEST: &str = "timings.manifest.txt";
const HIDDEN: &str = ".mazelab";
const READY: &str = "ready";

/// Each name with its bytes.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// Whether `path` holds finished results or a finished shard.
pub(crate) fn is_result(path: &Path) -> bool {
    let has_our_rows = || {
        let mut opening = [0; 24];
        fs::File::open(path.join(RUNS)).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
            && opening == *b"setting,index,algorithm,"
    };
    Manifest::exists(&path.join(MANIFEST)) || (path.join(STUDY).is_file() && has_our_rows())
}

pub(crate) fn is_unfinished(path: &Path) -> bool {
    path.join(HIDDEN).is_dir()
}

/// Refuses a folder that has no whole results to read.
pub(crate) fn require_results(path: &Path) -> Result<()> {
    let shown = path.display();
    if path.join(HIDDEN).join(READY).exists() || (is_unfinished(path) && !path.join(RUNS).exists())
    {
        refuse!("{shown} is unfinished; repeat the command that began it, and it will resume");
    } else if let Some(name) = [STUDY, RUNS].into_iter().find(|name| !path.join(name).is_file()) {
        refuse!(
            "{shown} is not a result folder: it has no {name}; give a folder that `mazelab run` wrote"
        );
    }
    Ok(())
}

/// The names in a folder, sorted, without those that systems leave everywhere.
pub(crate) fn entries(path: &Path) -> Result<Vec<String>> {
    if !path.exists() {
        return Ok(Vec::new());
    } else if !path.is_dir() {
        refuse!("{} is a file; give --out a folder", path.display());
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(path).reading(path)? {
        names.push(entry.reading(path)?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| {
        ![HIDDEN, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"].contains(&name.as_str())
    });
    names.sort();
    Ok(names)
}

/// Refuses a folder that holds someone's own files.
pub(crate) fn check_usable(path: &Path) -> Result<()> {
    match entries(path)?.first() {
        Some(name) if !is_result(path) && !path.join(HIDDEN).join(READY).exists() => {
            Err(foreign(path, name))
        }
        _ => Ok(()),
    }
}

pub(crate) fn foreign(path: &Path, name: &str) -> crate::error::Error {
    crate::error::Error::Input(format!(
        "{} holds other files, such as {name}, and is not a result folder; give --out a new or empty folder",
        path.display()
    ))
}

/// The files of a result folder that mazelab wrote, timings aside.
pub(crate) fn manifest(path: &Path) -> Result<Manifest> {
    Manifest::read(&path.join(MANIFEST))
}

/// The formats that the folder's report has.
pub(crate) fn formats(path: &Path) -> Result<Vec<Format>> {
    let manifest = manifest(path)?;
    let present = |format: &Format| {
        manifest.names().any(|name| name.ends_with(&format!(".{}", format.extension())))
    };
    Ok(Format::ALL.into_iter().filter(present).collect())
}

/// A result folder that this process alone may change.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: Lock,
}

/// What a finished piece of work puts into the folder. Files that it does not name are removed.
#[derive(Default)]
pub(crate) struct Change {
    pub(crate) files: Files,
    /// Files that are in the work folder already, or that stay as they are.
    pub(crate) kept: Vec<&'static str>,
    /// `None` leaves the timings as they are.
    pub(crate) timings: Option<Files>,
}

impl Folder {
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        check_usable(path)?;
        let folder = Self { path: path.to_owned(), _lock: Lock::take(path, HIDDEN)? };
        folder.move_ready_files()?;
        Ok(folder)
    }

    /// The work folder called `key`, with whatever an earlier attempt left in it.
    pub(crate) fn work(&self, key: &str) -> Result<PathBuf> {
        let work = self.path.join(HIDDEN).join(key);
        fs::create_dir_all(&work).writing(&work)?;
        Ok(work)
    }

    /// An empty work folder, for work that is not resumed.
    pub(crate) fn scratch(&self) -> Result<PathBuf> {
        let work = self.work("scratch")?;
        fs::remove_dir_all(&work).and_then(|()| fs::create_dir(&work)).writing(&work)?;
        Ok(work)
    }

    pub(crate) fn warn_of_other_work(&self, work: &Path) -> Result<()> {
        let hidden = self.path.join(HIDDEN);
        let others = entries(&hidden)?.into_iter().map(|name| hidden.join(name));
        let others: Vec<PathBuf> =
            others.filter(|other| other != work && Journal::exists(other)).collect();
        if !others.is_empty() {
            console::warn(format!(
                "unfinished work of another study, other input files or another build is not used, and is kept in {}",
                text::listed(others.iter().map(|other| other.display()))
            ));
        }
        Ok(())
    }

    pub(crate) fn commit(&self, work: &Path, change: Change) -> Result<()> {
        let mut manifests = vec![(MANIFEST, Manifest::new(&change.kept, &change.files))];
        manifests.extend(
            change.timings.as_ref().map(|files| (TIMINGS_MANIFEST, Manifest::new(&[], files))),
        );
        for (name, manifest) in &manifests {
            if self.path.join(name).exists() && !Manifest::exists(&self.path.join(name)) {
                return Err(self.in_the_way(name));
            }
            fs::write(staged(work, name), manifest.to_string()).writing(&self.path.join(name))?;
        }
        let own = [manifest(&self.path)?, Manifest::read(&self.path.join(TIMINGS_MANIFEST))?];
        for (name, bytes) in change.files.iter().chain(change.timings.iter().flatten()) {
            let target = self.path.join(name);
            let is_own = name == STUDY || own.iter().any(|manifest| manifest.has(name));
            if !is_own
                && target.symlink_metadata().is_ok()
                && fs::read(&target).ok().as_ref() != Some(bytes)
            {
                return Err(self.in_the_way(name));
            }
            fs::write(staged(work, name), bytes).writing(&target)?;
        }
        self.save_edits(&own[..manifests.len()], &change)?;
        if change.timings.is_none() {
            // An earlier attempt may have staged timings.
            _ = fs::remove_file(staged(work, TIMINGS_MANIFEST));
        }
        fs::rename(work, self.path.join(HIDDEN).join(READY)).writing(work)?;
        self.move_ready_files()
    }

    /// Keeps a copy of each file that a person changed, and that is about to be replaced or removed.
    fn save_edits(&self, manifests: &[Manifest], change: &Change) -> Result<()> {
        for (manifest, name) in
            manifests.iter().flat_map(|manifest| manifest.names().map(move |name| (manifest, name)))
        {
            if change.kept.contains(&name) {
                continue;
            }
            let Ok(bytes) = fs::read(self.path.join(name)) else { continue };
            let stays = change.files.iter().any(|(new, written)| new == name && *written == bytes);
            let has_comment = || {
                String::from_utf8_lossy(&bytes)
                    .lines()
                    .any(|line| line.starts_with('#') || line.contains(" # "))
            };
            if !stays && if name == STUDY { has_comment() } else { !manifest.matches(name, &bytes) }
            {
                let mut copies =
                    (1..).map(|number| self.path.join(format!("edited-{number}-{name}")));
                let copy = copies
                    .find(|copy| copy.symlink_metadata().is_err())
                    .expect("the numbers do not end");
                fs::write(&copy, bytes).writing(&copy)?;
                console::warn(format!(
                    "{name} was edited; your version is kept as {}",
                    copy.display()
                ));
            }
        }
        Ok(())
    }

    fn in_the_way(&self, name: &str) -> crate::error::Error {
        crate::error::Error::Input(format!(
            "{} was not written by mazelab, and would be replaced; move it away and repeat the command, which will resume",
            self.path.join(name).display()
        ))
    }

    /// Every step can be repeated. A manifest moves last, so it names the old files until they are gone.
    fn move_ready_files(&self) -> Result<()> {
        let ready = self.path.join(HIDDEN).join(READY);
        if !ready.exists() {
            return Ok(());
        }
        for list in
            [MANIFEST, TIMINGS_MANIFEST].into_iter().filter(|list| staged(&ready, list).exists())
        {
            let (old, new) =
                (Manifest::read(&self.path.join(list))?, Manifest::read(&staged(&ready, list))?);
            for stale in old.names().filter(|name| !new.has(name)).map(|name| self.path.join(name))
            {
                if stale.is_file() {
                    fs::remove_file(&stale).writing(&stale)?;
                }
            }
            for name in new.names().chain([list]).filter(|name| staged(&ready, name).exists()) {
                fs::rename(staged(&ready, name), self.path.join(name))
                    .writing(&self.path.join(name))?;
            }
            if new.names().next().is_none() {
                fs::remove_file(self.path.join(list)).writing(&self.path.join(list))?;
            }
        }
        fs::remove_dir_all(&ready).writing(&ready)
    }

    /// Warns where the study `toml` is to replace another. Returns what becomes of the timings, which are that study's.
    pub(crate) fn make_way_for(&self, toml: &str) -> Option<Files> {
        crate::input::read_text(&self.path.join(STUDY)).ok().filter(|earlier| earlier != toml)?;
        let has_timings = Manifest::exists(&self.path.join(TIMINGS_MANIFEST));
        let timings = if has_timings { " and timings" } else { "" };
        console::warn(format!(
            "{} holds the results{timings} of another study, which are replaced once this one is whole",
            self.path.display()
        ));
        has_timings.then(Vec::new)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(self.path.join(HIDDEN).join("scratch"));
    }
}

/// Where the file `name` waits in a work folder.
pub(crate) fn staged(work: &Path, name: &str) -> PathBuf {
    work.join(format!("{name}.part"))
}
