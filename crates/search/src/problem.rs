//! What a search is asked.

use maze::{Cell, EndpointError, Grid, Moves};

use crate::cost::{DIAGONAL, STRAIGHT};
use crate::heuristic::Distance;
use crate::{Cost, Direction};

/// A grid, two open cells on it, a move rule and perhaps a budget.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    grid: &'a Grid,
    start: Cell,
    goal: Cell,
    moves: Moves,
    budget: Option<u64>,
}

impl<'a> Problem<'a> {
    /// Refuses a start or goal that is a wall or off the grid.
    pub fn new(
        grid: &'a Grid,
        start: Cell,
        goal: Cell,
        moves: Moves,
    ) -> Result<Self, EndpointError> {
        grid.check_endpoints(start, goal)?;
        Ok(Self { grid, start, goal, moves, budget: None })
    }

    /// The same problem with a limit on expansions, or with none.
    #[must_use]
    pub fn with_budget(self, budget: Option<u64>) -> Self {
        Self { budget, ..self }
    }

    /// The walls and weights.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// Where the path begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where the path ends.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// Where the search that works in `direction` begins.
    pub(crate) fn origin(&self, direction: Direction) -> Cell {
        if direction == Direction::Forward { self.start } else { self.goal }
    }

    /// The move rule.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The most cells that a search may expand.
    pub fn budget(&self) -> Option<u64> {
        self.budget
    }

    /// The neighbours of `cell` in neighbour order, each with the cost of stepping there.
    pub fn successors(&self, cell: Cell) -> impl Iterator<Item = (Cell, Cost)> + use<'a> {
        let grid = self.grid;
        grid.neighbours(cell, self.moves).map(move |next| (next, step_cost(grid, cell, next)))
    }

    /// The default heuristic from `cell` to the goal. It never overestimates.
    pub fn heuristic(&self, cell: Cell) -> Cost {
        Cost(
            u64::from(self.grid.lightest())
                * Distance::default_for(self.moves).between(cell, self.goal),
        )
    }
}

/// The cost of the step between two neighbours.
pub(crate) fn step_cost(grid: &Grid, from: Cell, to: Cell) -> Cost {
    let length = if from.x == to.x || from.y == to.y { STRAIGHT } else { DIAGONAL };
    Cost(length * u64::from(grid.weight(to)))
}
