//! A study as it was typed: keys with their values as text, from a file, from flags, or both.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use maze::{Parameter, SpecError, limits};

use super::{Input, Named};
use crate::error::{Context, Result, refuse};
use crate::input::name_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    One,
    /// Values with commas between them.
    List,
    /// Paths, which may hold commas themselves.
    Paths,
}

/// A key of a study file, and the flag of the same name.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    pub(crate) placeholder: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) help: String,
}

#[rustfmt::skip]
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    use Shape::{List, One, Paths};
    let key = |heading, name, shape, placeholder, help: &str| Key { name, shape, placeholder, heading, help: help.to_owned() };
    let (study, generated, scenarios, files, reading) = ("Study", "Generated mazes", "Scenarios", "Your own mazes", "Reading a maze");
    let mut keys = vec![
        key(study, "algorithms", List, "NAMES", "Algorithms to compare; `mazelab list` has them all [default: astar,bfs,dfs,dijkstra]"),
        key(study, "moves", List, "RULES", "4, 8 or 8-cut [default: 4, and 8 for Moving AI files]"),
        key(study, "max-expansions", One, "N", "Stops a search after this many expansions"),
        key(study, "seed", One, "N", "Seed of the mazes or queries [default: 1]"),
        key(study, "title", One, "TEXT", "Title of the report"),
        key(study, "question", One, "TEXT", "The question that the report opens with"),
        key(generated, "generator", List, "NAMES", "Generators; `mazelab list` has them all [default: random]"),
        key(generated, "mazes", One, "N", "Mazes in each setting [default: 100]"),
    ];
    keys.extend(Parameter::ALL.iter().map(|parameter| {
        key(generated, parameter.name(), List, "VALUES", &format!("{} [default: {}]", parameter.summary(), parameter.default_value()))
    }));
    keys.extend([
        key(scenarios, "scen", Paths, "FILE", "Moving AI scenario files"),
        key(scenarios, "maps", One, "DIR", "The folder with their maps, where those are not beside them"),
        key(files, "files", Paths, "FILE", "Maze files, each a setting"),
        key(files, "queries", One, "N", "Draws this many seeded pairs of endpoints in each file"),
        key(reading, "start", One, "X,Y", "The start, as column,row from 0; wins over a mark"),
        key(reading, "goal", One, "X,Y", "The goal, as column,row from 0; wins over a mark"),
        key(reading, "walls", One, "SYMBOLS", "The symbols that are walls, such as 0 or '#T'"),
        key(reading, "threshold", One, "N", "Pixels darker than this, of 255, are walls [default: 128]"),
        key(reading, "read-as", One, "FORM", "The form of the file, where it is not to be recognised"),
    ]);
    keys
});

#[derive(Clone)]
struct Entry {
    values: Vec<String>,
    /// A flag, or a file and line.
    place: String,
    /// The folder that paths start from.
    base: PathBuf,
}

#[derive(Clone, Default)]
pub(crate) struct Draft {
    entries: BTreeMap<&'static str, Entry>,
    pub(super) inputs: Vec<Input>,
}

type Parsed<T> = std::result::Result<T, SpecError>;

impl Draft {
    pub(crate) fn set(&mut self, key: &Key, mut values: Vec<String>, place: String, base: PathBuf) {
        if key.shape == Shape::List {
            values = values
                .iter()
                .flat_map(|value| value.split(','))
                .map(|value| value.trim().to_owned())
                .collect();
        }
        self.entries.insert(key.name, Entry { values, place, base });
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn overridden_by(mut self, flags: &Self) -> Self {
        if flags.has("maps") {
            self.inputs.retain(|input| input.map_of.is_none());
        }
        self.entries.extend(flags.entries.clone());
        self
    }

    pub(crate) fn one<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<Option<T>> {
        let Some(Entry { values, place, .. }) = self.entries.remove(key) else { return Ok(None) };
        let [value] = &values[..] else { refuse!("{place}: `{key}` takes one value, not a list") };
        parse(value).at(place).map(Some)
    }

    /// Empty where the key is not given. `name` tells whether two values are the same.
    pub(crate) fn list<T>(
        &mut self,
        key: &str,
        parse: impl Fn(&str) -> Parsed<T>,
        name: impl Fn(&T) -> String,
    ) -> Result<Vec<T>> {
        let Some(Entry { values, place, .. }) = self.entries.remove(key) else {
            return Ok(Vec::new());
        };
        if values.is_empty() {
            refuse!("{place}: `{key}` is an empty list; give a value, or leave the key out");
        } else if values.len() as u64 > limits::SETTINGS {
            refuse!(
                "{place}: `{key}` is past the limit of {} settings; split the study",
                limits::SETTINGS
            );
        }
        let parsed: Vec<T> =
            values.iter().map(|value| parse(value).at(&place)).collect::<Result<_>>()?;
        let mut seen = HashSet::new();
        if let Some(repeated) = parsed.iter().map(name).find(|name| !seen.insert(name.clone())) {
            refuse!("{place}: `{repeated}` is given twice; keep one");
        }
        Ok(parsed)
    }

    fn base(&self, key: &str) -> PathBuf {
        self.entries.get(key).map(|entry| entry.base.clone()).unwrap_or_default()
    }

    pub(super) fn folder(&mut self, key: &str) -> Result<Option<PathBuf>> {
        let base = self.base(key);
        self.one(key, |text| Ok(base.join(text)))
    }

    /// A file that an earlier run recorded keeps its name.
    pub(super) fn files(&mut self, key: &str) -> Result<Vec<Named>> {
        let base = self.base(key);
        let paths = self.list(key, |text| Ok(base.join(text)), |path| name_of(path))?;
        let named = |path: PathBuf| {
            let recorded =
                self.inputs.iter().find(|input| input.file.path == path && input.map_of.is_none());
            recorded.map_or_else(
                || Named { name: name_of(&path), path: path.clone() },
                |input| input.file.clone(),
            )
        };
        Ok(paths.into_iter().map(named).collect())
    }

    /// Refuses keys that were never taken, and returns the recorded inputs.
    pub(crate) fn finish(self, kind: &str) -> Result<Vec<Input>> {
        match self.entries.first_key_value() {
            Some((key, entry)) => {
                refuse!("{}: `{key}` does not apply to {kind}; leave it out", entry.place)
            }
            None => Ok(self.inputs),
        }
    }
}
