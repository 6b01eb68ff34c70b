//! A study with its files read and everything checked that can be, before any work.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use maze::{Cell, Grid, Maze, Moves, Parameter, Recipe, Size};
use search::{Failure, Lineup, Problem};

use super::inputs::{Endpoints, Loader, OwnMaze, Query};
use super::rows;
use crate::error::{Error, Result, refuse};
use crate::memory;
use crate::study::{Origin, Source, Study};

/// For the grid itself, its generator, and the paths.
const MAZE_BYTES_PER_CELL: u64 = 8;

pub(crate) struct Plan {
    pub(crate) study: Study,
    /// The input files that are not as the study recorded them.
    pub(crate) changed: Vec<String>,
    /// One for each setting.
    pub(super) batches: Vec<Batch>,
    pub(super) bytes_per_worker: u64,
}

pub(super) struct Batch {
    supply: Supply,
    pub(super) moves: Moves,
    /// The place in the study of its first maze.
    pub(super) first: u64,
    pub(super) mazes: u64,
    /// Of its largest grid.
    pub(super) cells: usize,
}

#[derive(Clone)]
enum Supply {
    Recipe(Recipe),
    Scenario(Arc<Vec<Query>>),
    File(Arc<OwnMaze>),
}

/// One maze, or one query on a map.
pub(super) struct Case<'a> {
    grid: Held<'a>,
    pub(super) endpoints: Option<(Cell, Cell)>,
    pub(super) published: Option<f64>,
}

enum Held<'a> {
    Generated(Recipe, Maze),
    Read(&'a str, &'a Grid),
}

impl Case<'_> {
    pub(super) fn grid(&self) -> &Grid {
        match &self.grid {
            Held::Generated(_, maze) => maze.grid(),
            Held::Read(_, grid) => grid,
        }
    }

    /// The recipe, or the path of the map.
    pub(super) fn name(&self) -> Cow<'_, str> {
        match self.grid {
            Held::Generated(recipe, _) => recipe.to_string().into(),
            Held::Read(name, _) => name.into(),
        }
    }

    /// `None` where the endpoints are not valid.
    pub(super) fn problem(&self, moves: Moves, budget: Option<u64>) -> Option<Problem<'_>> {
        let (start, goal) = self.endpoints?;
        Some(Problem::new(self.grid(), start, goal, moves).ok()?.with_budget(budget))
    }
}

impl Plan {
    pub(crate) fn new(mut study: Study) -> Result<Self> {
        rows::check_counters(&study)?;
        let recorded = std::mem::take(&mut study.inputs);
        let mut loader = Loader::new(&recorded);
        let mut supplies: Vec<Supply> = Vec::new();
        let mut by_file: HashMap<&str, Supply> = HashMap::new();
        for setting in &study.settings {
            let supply =
                match (&setting.origin, &study.source, by_file.get(setting.origin.file_name())) {
                    (Origin::Recipe(recipe), ..) => Supply::Recipe(*recipe),
                    (.., Some(read)) => read.clone(),
                    (Origin::File(file), Source::Files { queries, interpretation, .. }, _) => {
                        Supply::File(
                            loader.own_maze(file, interpretation, queries.is_some())?.into(),
                        )
                    }
                    (Origin::Scenario(file), Source::Scenarios { maps, .. }, _) => {
                        Supply::Scenario(loader.scenario(file, maps.as_deref())?.into())
                    }
                    _ => unreachable!("settings come from the source"),
                };
            by_file.insert(setting.origin.file_name(), supply.clone());
            supplies.push(supply);
        }
        let changed = loader.changed;
        study.adopt(loader.inputs);

        let lineup = Lineup::new(&study.algorithms);
        let (mut batches, mut first) = (Vec::new(), 0);
        for (setting, supply) in study.settings.iter().zip(supplies) {
            let moves = match (&supply, setting.moves) {
                (Supply::File(maze), None) => maze.default_moves,
                (_, moves) => moves.unwrap_or(Moves::Four),
            };
            let (mazes, cells) = (study.mazes_in(setting), supply.check(&lineup, moves)?);
            batches.push(Batch { supply, moves, first, mazes, cells });
            first += mazes;
        }
        if study.moves.is_empty() && batches.iter().all(|batch| batch.moves == batches[0].moves) {
            study.moves.push(batches[0].moves);
            study.settings.iter_mut().for_each(|setting| setting.moves = Some(batches[0].moves));
        }
        let cells = batches.iter().map(|batch| batch.cells).max().unwrap_or(0) as u64;
        let bytes_per_worker = cells * (lineup.bytes_per_cell() as u64 + MAZE_BYTES_PER_CELL);
        memory::require("the largest grid of this study", bytes_per_worker)?;
        Ok(Self { study, changed, batches, bytes_per_worker })
    }

    pub(super) fn mazes(&self) -> u64 {
        self.batches.last().map_or(0, |last| last.first + last.mazes)
    }

    /// The setting of the maze at `place` in the study.
    pub(super) fn setting_at(&self, place: u64) -> usize {
        self.batches.partition_point(|batch| batch.first + batch.mazes <= place)
    }

    pub(super) fn case(&self, setting: usize, index: u64) -> Case<'_> {
        match &self.batches[setting].supply {
            Supply::Recipe(recipe) => {
                let recipe = recipe.with_index(index);
                let maze = recipe.generate();
                Case {
                    endpoints: maze.endpoints(),
                    grid: Held::Generated(recipe, maze),
                    published: None,
                }
            }
            Supply::Scenario(queries) => {
                let Query { map, endpoints, published } = &queries[index as usize];
                Case {
                    grid: Held::Read(&map.name, &map.grid),
                    endpoints: *endpoints,
                    published: Some(*published),
                }
            }
            Supply::File(maze) => {
                let endpoints = match &maze.endpoints {
                    Endpoints::Fixed(start, goal) => Some((*start, *goal)),
                    Endpoints::Drawn(queries) => queries.get(self.study.seed, index),
                };
                Case {
                    grid: Held::Read(&maze.map.name, &maze.map.grid),
                    endpoints,
                    published: None,
                }
            }
        }
    }
}

impl Supply {
    /// Refuses what an algorithm does not support, and returns the cells of the largest grid.
    fn check(&self, lineup: &Lineup, moves: Moves) -> Result<usize> {
        let supports = |grid: &Grid| match lineup.supports(grid, moves) {
            Ok(()) => Ok(grid.size().cells()),
            Err(failure @ Failure::Unsupported { .. }) => refuse!("{failure}"),
            Err(failure) => Err(Error::Check(failure.to_string())),
        };
        match self {
            Self::Recipe(recipe) => {
                let heaviest = recipe
                    .value(Parameter::Weights)
                    .and_then(|weights| weights.parse().ok())
                    .unwrap_or(1);
                let sample =
                    Size::new(2, 2).and_then(|size| Grid::new(size, vec![1, 1, 0, heaviest]));
                supports(&sample.expect("four weights fill 2x2")).map(|_| recipe.size().cells())
            }
            Self::File(maze) => supports(&maze.map.grid),
            Self::Scenario(queries) => {
                let on_one_map = queries.chunk_by(|a, b| Arc::ptr_eq(&a.map, &b.map));
                on_one_map
                    .map(|queries| supports(&queries[0].map.grid))
                    .try_fold(0, |most, cells| Ok(cells?.max(most)))
            }
        }
    }
}
