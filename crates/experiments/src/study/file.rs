//! Study files in TOML: those that people write, and the study.toml of a result folder.

use std::collections::BTreeMap;
use std::path::Path;

use maze::{Parameter, SpecError};
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::{Draft, FORMAT, Input, KEYS, Named, Source, Study};
use crate::error::{Context, Result, refuse};
use crate::input::{read_text, relative};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recorded {
    name: String,
    path: String,
    sha256: String,
    queries: Option<u64>,
    scenario: Option<String>,
    written: Option<String>,
}

impl Draft {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path)
    }

    pub(crate) fn parse(text: &str, path: &Path) -> Result<Self> {
        let base = path.parent().unwrap_or(Path::new(""));
        let place = |offset: usize| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            format!("{}:{line}", path.display())
        };
        let table: BTreeMap<Spanned<String>, Value> = match toml::from_str(text) {
            Ok(table) => table,
            Err(error) => refuse!(
                "{}: this is not TOML: {}; write lines such as size = \"64x32\" or density = [0.1, 0.3]",
                place(error.span().map_or(0, |span| span.start)),
                error.message().trim()
            ),
        };
        if table.is_empty() {
            refuse!("{}: the study file is empty; write lines such as size = 64", path.display());
        }
        let mut entries: Vec<_> = table.into_iter().collect();
        // A later format may have keys that this release does not know.
        entries.sort_by_key(|(key, _)| (key.get_ref() != "format", key.span().start));
        let mut draft = Self::default();
        for (key, value) in entries {
            let (name, place) =
                (key.get_ref().to_lowercase().replace('_', "-"), place(key.span().start));
            match (name.as_str(), KEYS.iter().find(|key| key.name == name)) {
                ("format", _) if value.as_integer() == Some(FORMAT as i64) => {}
                ("format", _) => refuse!(
                    "{place}: this release reads format {FORMAT}, not {value}; use a later mazelab"
                ),
                ("inputs", _) => {
                    let recorded: Vec<Recorded> = value.try_into().at(place)?;
                    draft.inputs =
                        recorded.into_iter().map(|recorded| recorded.input(base)).collect();
                }
                (_, Some(_)) if draft.has(&name) => {
                    refuse!("{place}: `{name}` is given twice; keep one")
                }
                (_, Some(key)) => {
                    draft.set(key, texts(key.name, value).at(&place)?, place, base.to_owned())
                }
                ("out" | "threads" | "formats" | "time" | "shard" | "no-report", _) => {
                    refuse!(
                        "{place}: `{name}` changes no result, so it is no part of a study; give it as --{name}"
                    )
                }
                (_, None) => refuse!(
                    "{place}: {}",
                    SpecError::unknown("key", &name, KEYS.iter().map(|key| key.name))
                ),
            }
        }
        Ok(draft)
    }
}

fn texts(key: &str, value: Value) -> std::result::Result<Vec<String>, SpecError> {
    let text = |value: Value| match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => Err(SpecError::expected(
            key,
            &other.to_string(),
            "a number, text in quotes, or a list of those",
        )),
    };
    match value {
        Value::Array(pair) if matches!(key, "start" | "goal") => Ok(vec![
            pair.into_iter().map(text).collect::<std::result::Result<Vec<_>, _>>()?.join(","),
        ]),
        Value::Array(values) => values.into_iter().map(text).collect(),
        value => Ok(vec![text(value)?]),
    }
}

impl Recorded {
    fn input(self, base: &Path) -> Input {
        let copy = Path::new(&self.path).file_name().map(|name| base.join(name));
        let file = Named { name: self.name, path: base.join(self.path) };
        Input {
            file,
            copy,
            sha256: self.sha256,
            queries: self.queries,
            map_of: self.scenario.zip(self.written),
        }
    }
}

impl Study {
    /// The study.toml of a result folder in `folder`.
    pub(crate) fn to_toml(&self, folder: &Path) -> String {
        self.written(Some(folder))
    }

    /// The same for the same study, wherever its files lie.
    pub(crate) fn identity(&self) -> String {
        self.written(None)
    }

    fn written(&self, folder: Option<&Path>) -> String {
        let path = |file: &Named| {
            folder.map_or_else(|| file.name.clone(), |folder| relative(&file.path, folder))
        };
        let quoted = |text: &dyn ToString| Value::from(text.to_string()).to_string();
        let list = |values: Vec<String>| Some(format!("[{}]", values.join(", ")));
        let paths = |files: &[Named]| list(files.iter().map(|file| quoted(&path(file))).collect());
        let mut keys = vec![
            ("format", Some(FORMAT.to_string())),
            ("title", self.title.as_ref().map(|title| quoted(title))),
            ("question", self.question.as_ref().map(|question| quoted(question))),
        ];
        match &self.source {
            Source::Generated { generators, parameters, mazes } => {
                keys.push((
                    "generator",
                    list(generators.iter().map(|generator| quoted(&generator.name())).collect()),
                ));
                let shown = |value: &String| {
                    if value.parse::<f64>().is_ok() { value.clone() } else { quoted(value) }
                };
                let entry = |(parameter, values): &(Parameter, Vec<String>)| {
                    (parameter.name(), list(values.iter().map(shown).collect()))
                };
                keys.extend(parameters.iter().map(entry));
                keys.extend([
                    ("mazes", Some(mazes.to_string())),
                    ("seed", Some(self.seed.to_string())),
                ]);
            }
            Source::Scenarios { files, maps } => {
                let maps =
                    maps.as_ref().zip(folder).map(|(maps, folder)| quoted(&relative(maps, folder)));
                keys.extend([("scen", paths(files)), ("maps", maps)]);
            }
            Source::Files { files, queries, interpretation } => {
                keys.extend([
                    ("files", paths(files)),
                    ("queries", queries.map(|queries| queries.to_string())),
                ]);
                keys.push(("seed", queries.map(|_| self.seed.to_string())));
                let options = &interpretation.options;
                keys.extend([
                    ("start", interpretation.start.map(|cell| quoted(&cell))),
                    ("goal", interpretation.goal.map(|cell| quoted(&cell))),
                    ("walls", options.walls.as_ref().map(|walls| quoted(walls))),
                    ("threshold", options.threshold.map(|threshold| threshold.to_string())),
                    ("read-as", options.form.map(|form| quoted(&form.name()))),
                ]);
            }
        }
        keys.extend([
            (
                "moves",
                list(self.moves.iter().map(|moves| quoted(moves)).collect())
                    .filter(|_| !self.moves.is_empty()),
            ),
            (
                "algorithms",
                list(self.algorithms.iter().map(|algorithm| quoted(algorithm)).collect()),
            ),
            ("max-expansions", self.budget.map(|budget| budget.to_string())),
        ]);
        let mut text: String = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)))
            .collect();
        for Input { file, sha256, queries, map_of, .. } in &self.inputs {
            let (scenario, written) = map_of.clone().unzip();
            let recorded = Recorded {
                name: file.name.clone(),
                path: path(file),
                sha256: sha256.clone(),
                queries: *queries,
                scenario,
                written,
            };
            text += &format!(
                "\n[[inputs]]\n{}",
                toml::to_string(&recorded).expect("these fields are all TOML")
            );
        }
        text
    }
}
