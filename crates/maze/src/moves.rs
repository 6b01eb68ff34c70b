//! The move rules.

use std::fmt;
use std::str::FromStr;

use crate::{SpecError, spec};

/// Which steps lead from a cell to its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// `4`: east, south, west and north.
    Four,
    /// `8`: diagonals too, where both cells beside the diagonal are open.
    Eight,
    /// `8-cut`: diagonals too, where at least one cell beside the diagonal is open.
    EightCut,
}

impl Moves {
    /// Every move rule.
    pub const ALL: &'static [Self] = &[Self::Four, Self::Eight, Self::EightCut];

    /// The steps as `(dx, dy)`, in neighbour order: E, S, W, N, SE, SW, NW, NE.
    #[inline]
    pub const fn steps(self) -> &'static [(i32, i32)] {
        match self {
            Self::Four => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
            _ => &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)],
        }
    }

    /// `4`, `8` or `8-cut`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Four => "4",
            Self::Eight => "8",
            Self::EightCut => "8-cut",
        }
    }

    /// Whether a diagonal may pass between two cells that are open or not.
    #[inline]
    pub const fn allows_diagonal(self, one_side_open: bool, other_side_open: bool) -> bool {
        match self {
            Self::Four => false,
            Self::Eight => one_side_open & other_side_open,
            Self::EightCut => one_side_open | other_side_open,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Moves {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        spec::choose("moves", text, Self::ALL.iter().copied(), |moves| moves.name())
    }
}
