//! h and f as the plain loops have them, in fewer instructions.

use maze::{Cell, Grid, Size};

use crate::cost::{DIAGONAL, STRAIGHT};
use crate::heuristic::{Bounds, Distance};
use crate::{Estimator, Problem};

/// The heuristic, for a move rule whose diagonals have length √2.
#[derive(Clone, Copy)]
pub(super) struct Estimate<'a> {
    /// Each distance but the Euclidean is the sum of the larger and the smaller of dx and dy, times these.
    factors: [u64; 2],
    /// Whether that sum is all there is to it.
    is_linear: bool,
    /// What the Euclidean distance is multiplied by; 0 for any other.
    euclidean: u64,
    landmarks: Option<&'a Bounds>,
    size: Size,
}

impl<'a> Estimate<'a> {
    pub(super) fn new(estimator: &'a mut Estimator, problem: &Problem<'_>) -> Self {
        let (distance, landmarks) = estimator.parts(problem);
        Self::of(problem.grid(), distance, landmarks)
    }

    fn of(grid: &Grid, distance: Distance, landmarks: Option<&'a Bounds>) -> Self {
        let (factors, euclidean) = match distance {
            Distance::Manhattan => ([STRAIGHT, STRAIGHT], 0),
            Distance::Octile => ([STRAIGHT, DIAGONAL - STRAIGHT], 0),
            Distance::Chebyshev => ([STRAIGHT, 0], 0),
            Distance::Zero => ([0, 0], 0),
            Distance::Euclidean => ([0, 0], 1),
        };
        let lightest = u64::from(grid.lightest());
        Self {
            factors: factors.map(|factor| lightest * factor),
            is_linear: euclidean == 0 && landmarks.is_none(),
            euclidean: lightest * euclidean,
            landmarks,
            size: grid.size(),
        }
    }

    #[inline(always)]
    pub(super) fn between(&self, from: Cell, to: Cell) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let linear = self.factors[0] * dx.max(dy) + self.factors[1] * dx.min(dy);
        match self.landmarks {
            _ if self.is_linear => linear,
            Some(tables) => linear.max(bound(tables, self.size, from, to)),
            None => self.euclidean * straight_line(dx * dx + dy * dy),
        }
    }
}

/// It is a call, so that its values take no registers from the loops that have no landmarks.
#[inline(never)]
fn bound(landmarks: &Bounds, size: Size, from: Cell, to: Cell) -> u64 {
    landmarks.between(size.index(from), size.index(to))
}

/// ⌊`STRAIGHT` × √`squared`⌋. Floating point is at most one off, and the squares tell which way.
#[inline(always)]
fn straight_line(squared: u64) -> u64 {
    let guess = (STRAIGHT as f64 * (squared as i64 as f64).sqrt()) as i64;
    // The squares overflow, but their difference does not.
    let left = ((STRAIGHT * STRAIGHT).wrapping_mul(squared) as i64)
        .wrapping_sub(guess.wrapping_mul(guess));
    (guess - i64::from(left < 0) + i64::from(left > 2 * guess)) as u64
}

/// The f of a best-first search.
#[derive(Clone, Copy)]
pub(super) struct Ranking<'a> {
    estimate: Estimate<'a>,
    goal: Cell,
    /// All ones where f includes g, and else 0.
    g_mask: u64,
    /// The weight of h.
    thousandths: u64,
    /// About how far the values of f on the frontier lie apart.
    pub(super) span: u64,
}

impl<'a> Ranking<'a> {
    /// g.
    pub(super) fn dijkstra(problem: &Problem<'_>) -> Self {
        Self::astar(problem, Estimate::of(problem.grid(), Distance::Zero, None), 1000)
    }

    /// g + ⌊`thousandths` × h / 1000⌋, for a grid on which that [cannot overflow](Self::can_weigh).
    pub(super) fn astar(problem: &Problem<'_>, estimate: Estimate<'a>, thousandths: u64) -> Self {
        // With a weight, f falls on the way to the goal, and leaves higher entries behind.
        let fall = estimate.between(problem.start(), problem.goal()) / 1000 * (thousandths - 1000);
        let span = a_few_steps(problem.grid()) * thousandths.div_ceil(2000) + fall;
        Self { estimate, goal: problem.goal(), g_mask: u64::MAX, thousandths, span }
    }

    /// h.
    pub(super) fn greedy(problem: &Problem<'_>, estimate: Estimate<'a>) -> Self {
        let span =
            a_few_steps(problem.grid()) + 2 * estimate.between(problem.start(), problem.goal());
        Self { g_mask: 0, span, ..Self::astar(problem, estimate, 1000) }
    }

    /// Whether any h on `grid` can be multiplied by a weight's `thousandths`, and then added to any g.
    pub(super) fn can_weigh(grid: &Grid, thousandths: u64, estimator: &Estimator) -> bool {
        let size = grid.size();
        let steps = match estimator.preparation() {
            Some(_) => grid.open_cells() as u64 + u64::from(size.width() + size.height()),
            None => u64::from(size.width() + size.height()),
        };
        let highest = steps * u64::from(grid.heaviest()) * DIAGONAL;
        thousandths == 1000 || highest.checked_mul(thousandths).is_some()
    }

    #[inline(always)]
    pub(super) fn f(&self, cell: Cell, g: u64) -> u64 {
        let h = self.estimate.between(cell, self.goal);
        (g & self.g_mask) + if self.thousandths == 1000 { h } else { h * self.thousandths / 1000 }
    }
}

/// The cost of some of the grid's heaviest steps: more than one step can raise f by.
pub(super) fn a_few_steps(grid: &Grid) -> u64 {
    8 * STRAIGHT * u64::from(grid.heaviest())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_straight_line_is_the_integer_square_root() {
        let side = u64::from(maze::limits::SIDE);
        // On an axis, or at 3:4, the root is whole. One cell off an axis, it is barely more.
        let pairs =
            (0..side).step_by(7).flat_map(|x| [(x, 0), (x, 1), (x / 4 * 4, x / 4 * 3), (x, side)]);
        for squared in pairs.map(|(dx, dy)| dx * dx + dy * dy) {
            let exact = (u128::from(STRAIGHT * STRAIGHT) * u128::from(squared)).isqrt();
            assert_eq!(u128::from(straight_line(squared)), exact);
        }
    }
}
