//! Reads runs.csv a setting at a time, and refuses rows that are not those of the study.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use csv::StringRecord;
use maze::Cell;

use crate::error::{Context, Result, refuse};
use crate::run::rows::disagrees;
use crate::study::{Origin, Source, Study};
use crate::text;

pub(super) const STATUSES: [&str; 4] = ["found", "unreachable", "over-budget", "invalid"];
pub(super) const FOUND: u8 = 0;
pub(super) const UNREACHABLE: u8 = 1;
pub(super) const OVER_BUDGET: u8 = 2;
pub(super) const INVALID: u8 = 3;

/// The columns of numbers. The study's extra counters follow.
const NUMBERS: [&str; 4] = ["expanded", "peak_frontier", "path_length", "path_cost"];

/// The rows of one setting. A missing number is NaN.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) moves: String,
    /// One for each maze.
    pub(super) least_costs: Vec<f64>,
    /// One for each maze, unless they are generated.
    pub(super) places: Vec<Place>,
    pub(super) algorithms: Vec<Columns>,
    /// Mazes whose published cost is not the least cost.
    pub(super) disagreeing: u64,
}

#[derive(Clone)]
pub(super) struct Columns {
    pub(super) statuses: Vec<u8>,
    /// A column stays empty for as long as it has no number.
    numbers: Vec<Vec<f64>>,
}

impl Columns {
    pub(super) fn number(&self, column: usize, maze: usize) -> f64 {
        self.numbers[column].get(maze).copied().unwrap_or(f64::NAN)
    }

    pub(super) fn counters(&self) -> usize {
        self.numbers.len() - NUMBERS.len()
    }
}

/// A map and the endpoints on it.
pub(super) type Place = (Arc<str>, Option<(Cell, Cell)>);

#[derive(Clone, Copy)]
struct Column(&'static str, usize);

struct Sheet<'a> {
    path: &'a Path,
    reader: csv::Reader<std::fs::File>,
    header: StringRecord,
    record: StringRecord,
}

impl Sheet<'_> {
    fn columns<const N: usize>(&self, names: [&'static str; N]) -> Result<[Column; N]> {
        let mut columns = [Column("", 0); N];
        for (column, name) in columns.iter_mut().zip(names) {
            let Some(place) =
                self.header.iter().position(|found| found.trim().eq_ignore_ascii_case(name))
            else {
                refuse!(
                    "{}:1: there is no column `{name}`; the first line must name the columns, with commas between. \
                     If a spreadsheet saved this file, run the study again",
                    self.path.display()
                );
            };
            *column = Column(name, place);
        }
        Ok(columns)
    }

    /// Moves to the next row that is not empty.
    fn advance(&mut self) -> Result<bool> {
        while self.reader.read_record(&mut self.record).at(self.path.display())? {
            if self.record.as_slice().trim().is_empty() {
                continue;
            } else if self.record.len() != self.header.len() {
                return self.fault(format!(
                    "this row has {} fields, and the header has {}",
                    self.record.len(),
                    self.header.len()
                ));
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn fault<T>(&self, cause: String) -> Result<T> {
        let line = self.record.position().map_or(1, csv::Position::line);
        refuse!(
            "{}:{line}: {cause}; a file was changed or cut short, so run the study again",
            self.path.display()
        )
    }

    fn text(&self, column: Column) -> &str {
        self.record[column.1].trim_ascii()
    }

    fn unexpected<T>(&self, column: Column, expected: impl ToString) -> Result<T> {
        let found = text::shortened(&text::printable(self.text(column)), 60);
        self.fault(format!("`{}` is `{found}`, and should be {}", column.0, expected.to_string()))
    }

    fn parsed<T: FromStr>(&self, column: Column) -> Option<T> {
        self.text(column).parse().ok()
    }

    fn number(&self, column: Column, required: bool) -> Result<f64> {
        match self.parsed(column) {
            Some(number) if number == 0.0 || (1e-6..2e19).contains(&number) => Ok(number),
            _ if !required && self.text(column).is_empty() => Ok(f64::NAN),
            _ => self.unexpected(column, "a number from 0"),
        }
    }
}

pub(super) fn each_setting(study: &Study, path: &Path, mut visit: impl FnMut(&Rows)) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new()
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_path(path)
        .reading(path)?;
    let header = reader.headers().at(path.display())?.clone();
    let mut sheet = Sheet { path, reader, header, record: StringRecord::new() };
    let [setting_column, index_column, algorithm_column, status_column] =
        sheet.columns(["setting", "index", "algorithm", "status"])?;
    let [least, published, maze, moves] =
        sheet.columns(["optimal_cost", "published_cost", "maze", "moves"])?;
    let [budget] = sheet.columns(["max_expansions"])?;
    let [start_x, start_y, goal_x, goal_y] =
        sheet.columns(["start_x", "start_y", "goal_x", "goal_y"])?;
    let numbers: Vec<Column> = NUMBERS
        .into_iter()
        .chain(study.counters())
        .map(|name| Ok(sheet.columns([name])?[0]))
        .collect::<Result<_>>()?;

    for (number, setting) in study.settings.iter().enumerate() {
        let empty = Columns { statuses: Vec::new(), numbers: vec![Vec::new(); numbers.len()] };
        let mut rows = Rows { algorithms: vec![empty; study.algorithms.len()], ..Rows::default() };
        for index in 0..study.mazes_in(setting) {
            let mut is_solved = false;
            for (algorithm, columns) in study.algorithms.iter().zip(&mut rows.algorithms) {
                if !sheet.advance()? {
                    return sheet.fault(format!(
                        "the rows end before setting {number}, index {index}, `{algorithm}`"
                    ));
                } else if sheet.parsed(setting_column) != Some(number) {
                    return sheet.unexpected(setting_column, number);
                } else if sheet.parsed(index_column) != Some(index) {
                    return sheet.unexpected(index_column, index);
                } else if !sheet.text(algorithm_column).eq_ignore_ascii_case(algorithm.name()) {
                    return sheet.unexpected(algorithm_column, algorithm);
                }
                let Some(status) = STATUSES
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(sheet.text(status_column)))
                else {
                    return sheet
                        .unexpected(status_column, format!("one of {}", STATUSES.join(", ")));
                };
                let required = [NUMBERS.len(), 2, 2, 0][status];
                is_solved |= status as u8 == FOUND;
                columns.statuses.push(status as u8);
                for (place, (&column, values)) in
                    numbers.iter().zip(&mut columns.numbers).enumerate()
                {
                    let value = sheet.number(column, place < required)?;
                    if !value.is_nan() {
                        values.resize(index as usize, f64::NAN);
                        values.push(value);
                    }
                }
            }

            let (least_cost, published) =
                (sheet.number(least, is_solved)?, sheet.number(published, false)?);
            rows.least_costs.push(least_cost);
            if index == 0 {
                // Else the report would describe a study that was never run.
                let recipe = match &setting.origin {
                    Origin::Recipe(recipe) => Some(recipe.to_string()),
                    _ => None,
                };
                let limit = study.budget.map(|budget| budget.to_string()).unwrap_or_default();
                for (column, stated) in [
                    (maze, recipe),
                    (moves, setting.moves.map(|moves| moves.to_string())),
                    (budget, Some(limit)),
                ] {
                    if let Some(stated) =
                        stated.filter(|stated| !stated.eq_ignore_ascii_case(sheet.text(column)))
                    {
                        return sheet
                            .unexpected(column, format!("`{stated}` according to study.toml"));
                    }
                }
                rows.moves = sheet
                    .parsed::<maze::Moves>(moves)
                    .map_or_else(|| sheet.unexpected(moves, "a move rule"), Ok)?
                    .to_string();
            }
            let is_checked = rows.moves == "8"
                && !published.is_nan()
                && rows.algorithms[0].statuses[index as usize] != INVALID;
            rows.disagreeing += u64::from(
                is_checked && disagrees(published, Some(least_cost).filter(|cost| !cost.is_nan())),
            );
            if !matches!(study.source, Source::Generated { .. }) {
                let cell = |x, y| Some(Cell::new(sheet.parsed(x)?, sheet.parsed(y)?));
                let same_map = rows
                    .places
                    .last()
                    .map(|place| place.0.clone())
                    .filter(|map| **map == sheet.record[maze.1]);
                let map = same_map.unwrap_or_else(|| sheet.record[maze.1].into());
                rows.places.push((map, cell(start_x, start_y).zip(cell(goal_x, goal_y))));
            }
        }
        visit(&rows);
    }
    if sheet.advance()? {
        return sheet.fault("this row is one more than the study has".to_owned());
    }
    Ok(())
}
