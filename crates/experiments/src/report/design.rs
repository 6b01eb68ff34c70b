//! What varies in a study, and so how its settings are named and charted.

use std::collections::{HashMap, HashSet};

use crate::chart::{Axis, Style};
use crate::study::{Origin, Study};

pub(super) struct Design<'a> {
    pub(super) study: &'a Study,
    pub(super) algorithms: Vec<String>,
    pub(super) styles: Vec<Style>,
    /// For each setting, its factors that vary in the study.
    varying: Vec<Vec<(&'static str, String)>>,
    pub(super) trend: Option<Trend>,
}

/// The number that charts put on the x axis.
pub(super) struct Trend {
    pub(super) name: &'static str,
    pub(super) axis: Axis,
    /// One for each setting.
    pub(super) values: Vec<f64>,
    /// The settings of each line, in order of their values, with what they share.
    pub(super) groups: Vec<(String, Vec<usize>)>,
}

/// The numeric factors, each with the label of its axis.
const NUMERIC: [(&str, &str); 7] = [
    ("size", "Size of the grid (cells)"),
    ("density", "Density (share of cells that are walls)"),
    ("fill", "Fill (share of cells that are rock)"),
    ("room", "Side of a room (cells)"),
    ("corridor", "Width of a passage (cells)"),
    ("braid", "Braid (share of dead ends opened)"),
    ("weights", "Heaviest weight"),
];

impl<'a> Design<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let mut varying: Vec<_> = study.settings.iter().map(|setting| setting.factors()).collect();
        let mut levels: HashMap<&str, HashSet<String>> = HashMap::new();
        for (name, value) in varying.iter().flatten() {
            levels.entry(name).or_default().insert(value.clone());
        }
        varying.iter_mut().for_each(|factors| factors.retain(|(name, _)| levels[name].len() > 1));
        let algorithms: Vec<String> = study.algorithms.iter().map(ToString::to_string).collect();
        let mut design =
            Self { study, styles: Style::for_all(&algorithms), algorithms, varying, trend: None };
        let most = levels.values().map(HashSet::len).max().unwrap_or(0).max(2);
        let candidates = NUMERIC
            .into_iter()
            .filter(|(name, _)| levels.get(name).is_some_and(|values| values.len() == most));
        design.trend =
            candidates.into_iter().find_map(|(name, label)| design.trend_along(name, label));
        design
    }

    fn trend_along(&self, name: &'static str, mut label: &str) -> Option<Trend> {
        let settings = &self.study.settings;
        let is_square = |origin: &Origin| matches!(origin, Origin::Recipe(recipe) if recipe.size().width() == recipe.size().height());
        let by_side = name == "size" && settings.iter().all(|setting| is_square(&setting.origin));
        if by_side {
            label = "Side of the grid (cells)";
        }
        let value = |setting: usize| match name {
            "size" => self.cells(setting).map(|cells| if by_side { cells.sqrt() } else { cells }),
            _ => settings[setting].factor(name).parse().ok(),
        };
        let values: Vec<f64> = (0..settings.len()).map(value).collect::<Option<_>>()?;
        let mut groups = self.groups_along(name);
        groups
            .iter_mut()
            .for_each(|(_, group)| group.sort_by(|&a, &b| values[a].total_cmp(&values[b])));
        let distinct = groups[0].1.windows(2).all(|pair| values[pair[0]] != values[pair[1]]);
        distinct.then(|| Trend { name, axis: Axis::parameter(label, &values), values, groups })
    }

    pub(super) fn cells(&self, setting: usize) -> Option<f64> {
        match &self.study.settings[setting].origin {
            Origin::Recipe(recipe) => Some(recipe.size().cells() as f64),
            _ => None,
        }
    }

    /// Empty in a study of one setting.
    pub(super) fn label(&self, setting: usize) -> String {
        self.label_without(setting, "")
    }

    fn label_without(&self, setting: usize, left_out: &str) -> String {
        let words = self.varying[setting].iter().filter(|(name, _)| *name != left_out).map(
            |(name, value)| match *name {
                "generator" | "file" | "scenario" => value.clone(),
                _ => format!("{name} {value}"),
            },
        );
        words.collect::<Vec<_>>().join(", ")
    }

    /// The settings in groups within which only `name` varies.
    pub(super) fn groups_along(&self, name: &str) -> Vec<(String, Vec<usize>)> {
        let (mut groups, mut places): (Vec<(String, Vec<usize>)>, _) = (Vec::new(), HashMap::new());
        for setting in 0..self.varying.len() {
            let label = self.label_without(setting, name);
            let place = *places.entry(label.clone()).or_insert(groups.len());
            if place == groups.len() {
                groups.push((label, Vec::new()));
            }
            groups[place].1.push(setting);
        }
        groups
    }

    pub(super) fn settings(&self) -> usize {
        self.varying.len()
    }

    pub(super) fn legend(&self) -> Vec<(String, Style)> {
        self.algorithms.iter().cloned().zip(self.styles.iter().copied()).collect()
    }

    /// "mazes" or "queries".
    pub(super) fn units(&self) -> &'static str {
        if self.study.unit() == "maze" { "mazes" } else { "queries" }
    }
}
