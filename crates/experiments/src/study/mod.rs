//! A study: which mazes, which algorithms, and the settings that its lists multiply out to.

pub(crate) mod built_in;
mod draft;
mod file;
mod setting;

use std::path::{Path, PathBuf};

pub(crate) use draft::{Draft, KEYS, Key, Shape};
use maze::format::{DEFAULT_THRESHOLD, Form};
use maze::spec::number;
use maze::{Generator, Moves, Parameter, Seed, SpecError, limits};
use search::{Algorithm, Registry};
pub(crate) use setting::{Origin, Setting};

use crate::console;
use crate::error::{Result, refuse};
use crate::input::Interpretation;

pub(crate) const FORMAT: u64 = 1;
const DEFAULT_MAZES: u64 = 100;
const DEFAULT_ALGORITHMS: [&str; 4] = ["astar", "bfs", "dfs", "dijkstra"];

#[derive(Clone)]
pub(crate) struct Study {
    pub(crate) title: Option<String>,
    pub(crate) question: Option<String>,
    pub(crate) source: Source,
    /// Empty where each file keeps its own default.
    pub(crate) moves: Vec<Moves>,
    pub(crate) algorithms: Vec<Algorithm>,
    pub(crate) budget: Option<u64>,
    pub(crate) seed: Seed,
    /// Every file that a run read.
    pub(crate) inputs: Vec<Input>,
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone)]
pub(crate) enum Source {
    Generated {
        generators: Vec<&'static Generator>,
        parameters: Vec<(Parameter, Vec<String>)>,
        mazes: u64,
    },
    Scenarios {
        files: Vec<Named>,
        maps: Option<PathBuf>,
    },
    Files {
        files: Vec<Named>,
        queries: Option<u64>,
        interpretation: Interpretation,
    },
}

/// A file, and its name in results, which stays the same when the result folder moves.
#[derive(Clone)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) file: Named,
    pub(crate) sha256: String,
    /// The rows of a scenario.
    pub(crate) queries: Option<u64>,
    /// For a map: the name of its scenario, and the path as the scenario writes it.
    pub(crate) map_of: Option<(String, String)>,
    /// Where it may lie in the result folder itself, for a folder that was published with its inputs.
    pub(crate) copy: Option<PathBuf>,
}

impl Study {
    /// Reads a study file.
    pub(crate) fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::new(Draft::read(path)?, registry)
    }

    /// Checks a draft, and fills in the defaults.
    pub(crate) fn new(mut draft: Draft, registry: &Registry) -> Result<Self> {
        let as_text = |text: &str| Ok(text.to_owned());
        let (title, question) = (draft.one("title", as_text)?, draft.one("question", as_text)?);
        let budget = draft.one("max-expansions", parse_budget)?;
        let mut algorithms =
            draft.list("algorithms", |text| registry.parse(text), Algorithm::to_string)?;
        if algorithms.is_empty() {
            algorithms = DEFAULT_ALGORITHMS
                .iter()
                .map(|name| Ok(registry.parse(name)?))
                .collect::<Result<_>>()?;
        }
        check_algorithm_count(algorithms.len())?;
        let mut moves = draft.list("moves", str::parse, Moves::to_string)?;
        let (source, default_moves, kind) = if draft.has("scen") {
            let source =
                Source::Scenarios { files: draft.files("scen")?, maps: draft.folder("maps")? };
            (source, Some(Moves::Eight), "scenario files (`scen`)")
        } else if draft.has("files") {
            (own_files(&mut draft)?, None, "your own mazes (`files`)")
        } else {
            (generated(&mut draft)?, Some(Moves::Four), "generated mazes")
        };
        if moves.is_empty() {
            moves.extend(default_moves);
        }
        let seed = draft.one("seed", str::parse)?.unwrap_or_default();
        let inputs = draft.finish(kind)?;
        let settings = setting::multiply_out(&source, &moves, seed)?;
        Ok(Self { title, question, source, moves, algorithms, budget, seed, inputs, settings })
    }

    /// The mazes or queries of a setting. For a scenario, that is known once it was read.
    pub(crate) fn mazes_in(&self, setting: &Setting) -> u64 {
        match (&self.source, &setting.origin) {
            (Source::Generated { mazes, .. }, _) => *mazes,
            (Source::Files { queries, .. }, _) => queries.unwrap_or(1),
            (_, origin) => {
                self.input(origin.file_name()).and_then(|input| input.queries).unwrap_or(0)
            }
        }
    }

    /// Records the files that were read, and points at the places where they were found.
    pub(crate) fn adopt(&mut self, inputs: Vec<Input>) {
        if let Source::Scenarios { files, .. } | Source::Files { files, .. } = &mut self.source {
            *files = inputs
                .iter()
                .filter(|input| input.map_of.is_none())
                .map(|input| input.file.clone())
                .collect();
        }
        self.inputs = inputs;
    }

    pub(crate) fn input(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.file.name == name && input.map_of.is_none())
    }

    /// What one row of each algorithm is about.
    pub(crate) fn unit(&self) -> &'static str {
        match self.source {
            Source::Scenarios { .. } | Source::Files { queries: Some(_), .. } => "query",
            _ => "maze",
        }
    }

    /// The extra counters that its algorithms declare, each once.
    pub(crate) fn counters(&self) -> Vec<&'static str> {
        counters_of(&self.algorithms)
    }
}

pub(crate) fn counters_of(algorithms: &[Algorithm]) -> Vec<&'static str> {
    let mut counters = Vec::new();
    for counter in algorithms.iter().flat_map(Algorithm::counters) {
        if !counters.contains(counter) {
            counters.push(*counter);
        }
    }
    counters
}

pub(crate) fn parse_budget(text: &str) -> std::result::Result<u64, SpecError> {
    number("max-expansions", text, 0..=i64::MAX as u64)
}

pub(crate) fn check_algorithm_count(count: usize) -> Result<()> {
    if count > limits::ALGORITHMS {
        refuse!("{count} algorithms are past the limit of {}; name fewer", limits::ALGORITHMS);
    }
    Ok(())
}

fn generated(draft: &mut Draft) -> Result<Source> {
    let mut generators =
        draft.list("generator", Generator::named, |generator| generator.name().to_owned())?;
    if generators.is_empty() {
        generators.push(Generator::named("random")?);
    }
    let mut parameters = Vec::new();
    for &parameter in Parameter::ALL {
        let mut values =
            draft.list(parameter.name(), |text| parameter.normalise(text), String::clone)?;
        if generators.iter().any(|generator| generator.has(parameter)) {
            values.extend(values.is_empty().then(|| parameter.default_value()));
            parameters.push((parameter, values));
        } else if !values.is_empty() {
            console::warn(format!(
                "no generator of this study has `{}`, so it changes nothing",
                parameter.name()
            ));
        }
    }
    let mazes = draft
        .one("mazes", |text| number("mazes", text, 1..=limits::MAZES))?
        .unwrap_or(DEFAULT_MAZES);
    Ok(Source::Generated { generators, parameters, mazes })
}

fn own_files(draft: &mut Draft) -> Result<Source> {
    let queries = draft.one("queries", |text| number("queries", text, 1..=limits::MAZES))?;
    let mut interpretation = interpretation(draft)?;
    interpretation.options.threshold.get_or_insert(DEFAULT_THRESHOLD);
    if queries.is_some() && interpretation.start.or(interpretation.goal).is_some() {
        refuse!(
            "`queries` draws the endpoints, so `start` and `goal` cannot be given beside it; keep one or the other"
        );
    }
    Ok(Source::Files { files: draft.files("files")?, queries, interpretation })
}

/// Takes the keys that say how to read a maze file.
pub(crate) fn interpretation(draft: &mut Draft) -> Result<Interpretation> {
    let (start, goal) = (draft.one("start", str::parse)?, draft.one("goal", str::parse)?);
    let mut interpretation = Interpretation { start, goal, ..Interpretation::default() };
    interpretation.options.form = draft.one("read-as", Form::named)?;
    interpretation.options.walls = draft.one("walls", str::parse)?;
    interpretation.options.threshold =
        draft.one("threshold", |text| number("threshold", text, 0..=u8::MAX))?;
    Ok(interpretation)
}
