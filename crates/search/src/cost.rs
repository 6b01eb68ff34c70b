//! Costs as integers, so that ties are exact on every machine.

use std::ops::Add;

use maze::{Grid, Moves};

/// 665,857 / 470,832 is √2 to twelve digits, and just above it, so a straight line never overestimates.
pub(crate) const STRAIGHT: u64 = 470_832;
pub(crate) const DIAGONAL: u64 = 665_857;

/// Whether every step costs the same.
pub(crate) fn has_equal_steps(grid: &Grid, moves: Moves) -> bool {
    moves == Moves::Four && grid.lightest() == grid.heaviest()
}

/// A cost as searches compare it: 470,832 units for a straight step and 665,857 for a diagonal,
/// times the weight of the cell entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// The cost of no step.
    pub const ZERO: Self = Self(0);
    /// A straight step into a cell of weight 1.
    pub const STRAIGHT: Self = Self(STRAIGHT);
    /// A diagonal step into a cell of weight 1.
    pub const DIAGONAL: Self = Self(DIAGONAL);

    /// The cost of this many units.
    pub const fn from_units(units: u64) -> Self {
        Self(units)
    }

    /// The cost in units.
    pub const fn units(self) -> u64 {
        self.0
    }

    /// The cost in straight steps, for display.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / STRAIGHT as f64
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
