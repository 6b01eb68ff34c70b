//! Settings: the combinations of a study's lists.

use maze::{Generator, Moves, Parameter, Recipe, Seed, limits};

use super::{Named, Source};
use crate::error::{Result, refuse};

#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) origin: Origin,
    /// `None` where the file's own default holds.
    pub(crate) moves: Option<Moves>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Recipe(Recipe),
    Scenario(Named),
    File(Named),
}

impl Origin {
    /// Empty for a recipe.
    pub(crate) fn file_name(&self) -> &str {
        match self {
            Self::Recipe(_) => "",
            Self::Scenario(file) | Self::File(file) => &file.name,
        }
    }
}

impl Setting {
    /// Everything that defines the setting, by name.
    pub(crate) fn factors(&self) -> Vec<(&'static str, String)> {
        let mut factors = match &self.origin {
            Origin::Scenario(file) => vec![("scenario", file.name.clone())],
            Origin::File(file) => vec![("file", file.name.clone())],
            Origin::Recipe(recipe) => {
                let values = Parameter::ALL
                    .iter()
                    .filter_map(|&parameter| Some((parameter.name(), recipe.value(parameter)?)));
                [("generator", recipe.generator().name().to_owned())]
                    .into_iter()
                    .chain(values)
                    .collect()
            }
        };
        factors.extend(self.moves.map(|moves| ("moves", moves.to_string())));
        factors
    }

    /// Empty where the setting lacks it.
    pub(crate) fn factor(&self, name: &str) -> String {
        self.factors()
            .into_iter()
            .find(|(factor, _)| *factor == name)
            .map(|(_, value)| value)
            .unwrap_or_default()
    }
}

/// In study order: by generator or file, then by each parameter, with moves changing fastest.
pub(super) fn multiply_out(source: &Source, moves: &[Moves], seed: Seed) -> Result<Vec<Setting>> {
    let moves: Vec<Option<Moves>> =
        if moves.is_empty() { vec![None] } else { moves.iter().copied().map(Some).collect() };
    let check_count = |origins: f64| {
        let settings = origins * moves.len() as f64;
        if settings > limits::SETTINGS as f64 {
            refuse!(
                "the lists multiply out to {settings} settings, past the limit of {}; split the study",
                limits::SETTINGS
            );
        }
        Ok(())
    };
    let origins: Vec<Origin> = match source {
        Source::Scenarios { files, .. } => files.iter().cloned().map(Origin::Scenario).collect(),
        Source::Files { files, .. } => files.iter().cloned().map(Origin::File).collect(),
        Source::Generated { generators, parameters, .. } => {
            let lists = |generator: &'static Generator| {
                parameters.iter().filter(|(parameter, _)| generator.has(*parameter))
            };
            let recipes = |generator| {
                lists(generator).map(|(_, values)| values.len() as f64).product::<f64>()
            };
            check_count(generators.iter().copied().map(recipes).sum())?;
            let mut origins = Vec::new();
            for &generator in generators {
                let mut recipes = vec![format!("{}:seed={seed}", generator.name())];
                for (parameter, values) in lists(generator) {
                    let with_each = |recipe: String| {
                        values
                            .iter()
                            .map(move |value| format!("{recipe}:{}={value}", parameter.name()))
                    };
                    recipes = recipes.into_iter().flat_map(with_each).collect();
                }
                for recipe in recipes {
                    origins.push(Origin::Recipe(recipe.parse()?));
                }
            }
            origins
        }
    };
    check_count(origins.len() as f64)?;
    Ok(origins
        .iter()
        .flat_map(|origin| moves.iter().map(|&moves| Setting { origin: origin.clone(), moves }))
        .collect())
}
