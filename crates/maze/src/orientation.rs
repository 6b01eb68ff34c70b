//! The eight ways to turn or mirror a maze.

use crate::{Cell, Grid, Maze};

/// Mirrors left to right, then top to bottom, then swaps x and y, each where set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    pub(crate) name: &'static str,
    flip_x: bool,
    flip_y: bool,
    swap: bool,
}

impl Orientation {
    pub(crate) const NONE: Self = Self::new("none", false, false, false);

    /// Turns are clockwise.
    pub(crate) const ALL: [Self; 8] = [
        Self::NONE,
        Self::new("turn-90", false, true, true),
        Self::new("turn-180", true, true, false),
        Self::new("turn-270", true, false, true),
        Self::new("flip-x", true, false, false),
        Self::new("flip-y", false, true, false),
        Self::new("transpose", false, false, true),
        Self::new("antitranspose", true, true, true),
    ];

    const fn new(name: &'static str, flip_x: bool, flip_y: bool, swap: bool) -> Self {
        Self { name, flip_x, flip_y, swap }
    }

    pub(crate) fn apply(self, maze: Maze) -> Maze {
        if self == Self::NONE {
            return maze;
        }
        let before = maze.grid.size();
        let after = if self.swap { before.transposed() } else { before };
        let moved = |cell: Cell| {
            let x = if self.flip_x { before.width() - 1 - cell.x } else { cell.x };
            let y = if self.flip_y { before.height() - 1 - cell.y } else { cell.y };
            if self.swap { Cell::new(y, x) } else { Cell::new(x, y) }
        };
        let mut weights = vec![0; after.cells()];
        for (index, &weight) in maze.grid.weights().iter().enumerate() {
            weights[after.index(moved(before.cell(index)))] = weight;
        }
        let endpoints = maze.endpoints.map(|(start, goal)| (moved(start), moved(goal)));
        Maze { grid: Grid::filled(after, weights), endpoints }
    }
}
