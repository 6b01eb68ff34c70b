//! Recipes: names that determine a maze.

use std::fmt;
use std::str::FromStr;

use crate::endpoints::{Endpoints, nearest_corners};
use crate::parameter::Values;
use crate::rng::{Rng, Stream};
use crate::spec::{self, Spec};
use crate::{Generator, Grid, Maze, Parameter, Queries, Seed, Size, SpecError};

/// Determines grid, weights, start and goal, on every machine and in every release.
///
/// It is written `random:size=15x7:density=0.3:seed=1:index=42`; the index always comes last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub(crate) values: Values,
    generator: &'static Generator,
    seed: Seed,
    index: u64,
}

impl Recipe {
    /// The generator that lays the walls.
    pub fn generator(&self) -> &'static Generator {
        self.generator
    }

    /// The size, before any turn by `orientation`.
    pub fn size(&self) -> Size {
        self.values.size
    }

    /// The value of `parameter` as a recipe writes it; `None` where the generator lacks it.
    pub fn value(&self, parameter: Parameter) -> Option<String> {
        self.generator.has(parameter).then(|| self.values.get(parameter))
    }

    /// The recipe of maze number `index` in the same batch.
    #[must_use]
    pub fn with_index(self, index: u64) -> Self {
        Self { index, ..self }
    }

    /// Builds the maze.
    pub fn generate(&self) -> Maze {
        let Values { size, weights: heaviest, endpoints, orientation, .. } = self.values;
        let mut weights = self.generator.lay_walls(self);
        if heaviest > 1 {
            // Walls draw a weight too, so that a cell's weight does not depend on the walls.
            let mut rng = self.rng(Stream::Weights);
            for weight in &mut weights {
                *weight *= 1 + rng.below(heaviest.into()) as u16;
            }
        }
        let grid = Grid::filled(size, weights);
        let endpoints = match endpoints {
            Endpoints::Corners => nearest_corners(&grid),
            Endpoints::Random => Queries::new(&grid).draw(&mut self.rng(Stream::Endpoints)),
        };
        orientation.apply(Maze { grid, endpoints })
    }

    pub(crate) fn rng(&self, stream: Stream) -> Rng {
        Rng::new(self.generator.name(), self.values.size, self.seed, self.index, stream)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.generator.name())?;
        for parameter in self.generator.parameters() {
            let value = self.values.get(parameter);
            let always_shown = matches!(parameter, Parameter::Size | Parameter::Density);
            if always_shown || value != parameter.default_value() {
                write!(f, ":{}={value}", parameter.name())?;
            }
        }
        write!(f, ":seed={}:index={}", self.seed, self.index)
    }
}

impl FromStr for Recipe {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec: Spec = text.parse()?;
        let generator = Generator::named(spec.name())?;
        let mut values = Values::DEFAULT;
        for parameter in generator.parameters() {
            if let Some(text) = spec.take(parameter.name()) {
                values.set(parameter, &text)?;
            }
        }
        let seed = spec.option("seed", Seed::default(), str::parse)?;
        let index = spec.option("index", 0, |text| spec::number("index", text, 0..=u64::MAX))?;
        spec.finish()?;
        generator.check_size(&values)?;
        Ok(Self { values, generator, seed, index })
    }
}
