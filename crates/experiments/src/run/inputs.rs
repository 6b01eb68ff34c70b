//! Finds and reads the files of a study, and records each with its SHA-256.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maze::format::{self, Form, ScenarioRow};
use maze::{Cell, Grid, Moves, Queries};

use crate::error::{Result, refuse};
use crate::input::{self, Interpretation, name_of, read_bytes, sha256};
use crate::study::{Input, Named};
use crate::{console, text};

/// Past this many files, only those for which something was assumed are described.
const DESCRIBED: usize = 20;

pub(super) struct Map {
    pub(super) name: String,
    pub(super) grid: Grid,
}

pub(super) struct Query {
    pub(super) map: Arc<Map>,
    pub(super) endpoints: Option<(Cell, Cell)>,
    pub(super) published: f64,
}

pub(super) struct OwnMaze {
    pub(super) map: Map,
    pub(super) endpoints: Endpoints,
    pub(super) default_moves: Moves,
}

pub(super) enum Endpoints {
    Fixed(Cell, Cell),
    Drawn(Queries),
}

#[derive(Default)]
pub(super) struct Loader<'a> {
    recorded: &'a [Input],
    pub(super) inputs: Vec<Input>,
    /// The files that are not as they were recorded.
    pub(super) changed: Vec<String>,
    /// By name and SHA-256, so that scenarios on one map share it.
    maps: HashMap<(String, String), Arc<Map>>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(recorded: &'a [Input]) -> Self {
        Self { recorded, ..Self::default() }
    }

    fn recorded(&self, wanted: impl Fn(&Input) -> bool) -> Option<&'a Input> {
        self.recorded.iter().find(|input| wanted(input))
    }

    /// Reads the first of `places` that holds the recorded file, or else the first that exists.
    fn read(
        &mut self,
        name: Option<&str>,
        places: &[PathBuf],
        recorded: Option<&Input>,
    ) -> Result<Option<(Input, Vec<u8>)>> {
        let mut first = None;
        for path in places.iter().filter(|path| path.exists()) {
            let bytes = read_bytes(path)?;
            let file = Named {
                name: name.map_or_else(|| name_of(path), str::to_owned),
                path: path.clone(),
            };
            let input =
                Input { file, sha256: sha256(&bytes), queries: None, map_of: None, copy: None };
            if recorded.is_none_or(|recorded| recorded.sha256 == input.sha256) {
                return Ok(Some((input, bytes)));
            }
            first.get_or_insert((input, bytes));
        }
        self.changed.extend(first.as_ref().map(|(input, _)| input.file.name.clone()));
        Ok(first)
    }

    fn read_named(&mut self, file: &Named) -> Result<(Input, Vec<u8>)> {
        let recorded =
            self.recorded(|input| input.file.path == file.path && input.map_of.is_none());
        let places = recorded.map_or_else(|| vec![file.path.clone()], places_of);
        match self.read(Some(&file.name), &places, recorded)? {
            Some(found) => Ok(found),
            None if recorded.is_some() => refuse!(
                "the input file {} is missing; put it at {}, or into the result folder",
                file.name,
                file.path.display()
            ),
            None => refuse!("{}: there is no such file; check the path", file.path.display()),
        }
    }

    pub(super) fn own_maze(
        &mut self,
        file: &Named,
        how: &Interpretation,
        drawn: bool,
    ) -> Result<OwnMaze> {
        let (input, bytes) = self.read_named(file)?;
        let reading = how.read(&file.name, &bytes)?;
        let ends = (!drawn).then(|| how.endpoints(&file.name, &reading)).transpose()?;
        if self.inputs.len() < DESCRIBED || !reading.notes().is_empty() {
            console::note(input::describe(&file.name, &reading, ends));
        }
        self.inputs.push(input);
        let endpoints = match ends {
            Some((start, goal)) => Endpoints::Fixed(start.cell, goal.cell),
            None => Endpoints::Drawn(Queries::new(reading.grid())),
        };
        let default_moves = reading.default_moves();
        Ok(OwnMaze {
            map: Map { name: file.name.clone(), grid: reading.into_grid() },
            endpoints,
            default_moves,
        })
    }

    pub(super) fn scenario(&mut self, file: &Named, maps: Option<&Path>) -> Result<Vec<Query>> {
        let (input, bytes) = self.read_named(file)?;
        let rows =
            format::read_scenario(&bytes).map_err(|error| input::located(&file.name, &error))?;
        let found = input.file.clone();
        self.inputs.push(Input { queries: Some(rows.len() as u64), ..input });
        let mut known: HashMap<&str, Arc<Map>> = HashMap::new();
        let mut queries = Vec::with_capacity(rows.len());
        for row in &rows {
            if !known.contains_key(row.map.as_str()) {
                known.insert(&row.map, self.map(&found, row, maps)?);
            }
            let map = known[row.map.as_str()].clone();
            if map.grid.size() != row.size {
                refuse!(
                    "{}:{}: this row is for a map of {}, and {} is {}; give the folder of the right map with --maps",
                    file.name,
                    row.line,
                    row.size,
                    map.name,
                    map.grid.size()
                );
            }
            queries.push(Query { map, endpoints: row.endpoints, published: row.cost });
        }
        Ok(queries)
    }

    fn map(
        &mut self,
        scenario: &Named,
        row: &ScenarioRow,
        maps: Option<&Path>,
    ) -> Result<Arc<Map>> {
        let map_of = Some((scenario.name.clone(), row.map.clone()));
        let recorded = self.recorded(|input| input.map_of == map_of);
        let written = PathBuf::from(row.map.replace('\\', "/"));
        let (last, beside) = (
            Path::new(written.file_name().unwrap_or_default()),
            scenario.path.parent().unwrap_or(Path::new("")),
        );
        let mut places = recorded.map(places_of).unwrap_or_default();
        places.extend(maps.into_iter().flat_map(|maps| [maps.join(&written), maps.join(last)]));
        places.push(beside.join(&written));
        // A bare name means the map beside the scenario, before one in the working folder.
        places.extend([written.clone(), beside.join(last)]);
        places.dedup();
        let tried = text::listed(places.iter().map(|place| place.display()));
        places.retain(|place| place.is_file());
        let Some((input, bytes)) =
            self.read(recorded.map(|input| input.file.name.as_str()), &places, recorded)?
        else {
            refuse!(
                "{}:{}: the map is missing (tried {tried}); give its folder with --maps",
                scenario.name,
                row.line
            );
        };
        let key = (input.file.name.clone(), input.sha256.clone());
        self.inputs.push(Input { map_of, ..input });
        if !self.maps.contains_key(&key) {
            let mut how = Interpretation::default();
            how.options.form = Some(Form::named("moving-ai")?);
            let grid = how.read(&key.0, &bytes)?.into_grid();
            self.maps.insert(key.clone(), Arc::new(Map { name: key.0.clone(), grid }));
        }
        Ok(self.maps[&key].clone())
    }
}

/// Relative to the result folder; as it was typed, for a folder that moved alone; and in the folder.
fn places_of(recorded: &Input) -> Vec<PathBuf> {
    [recorded.file.path.clone(), PathBuf::from(&recorded.file.name)]
        .into_iter()
        .chain(recorded.copy.clone())
        .collect()
}
