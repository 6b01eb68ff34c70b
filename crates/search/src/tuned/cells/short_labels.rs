//! Four bytes per cell, for A* with a consistent heuristic on unit weights.
//!
//! From its high bits to its low ones, a label holds:
//!
//! - the low 22 bits of g;
//! - the number of the search that wrote it. With any other number, the cell is unseen;
//! - the last step of the way.
//!
//! The low bits of g are enough on a path of any length, because a new way to a cell is never far
//! from the old one. While the cell waits, both have an f within two diagonals of the f being
//! expanded. Once it is expanded, the new way is at most a step out and a step back longer. So the two
//! differ by less than 2^21 units, and the sign of their difference is right.
//!
//! An expanded cell has its least g, so nothing improves it, and it needs no mark.
//!
//! The eight neighbours of a cell are compared and updated as three rows of four labels, with vector
//! instructions and no branch. The cell itself and the fourth column are masked out, as walls are.

use maze::Cell;
use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i32x4};

use super::layout::STEPS;
use super::{Layout, Terrain, Visit};
use crate::cost::{DIAGONAL, STRAIGHT};

/// The bits of a label that hold the last step.
const STEP_MASK: i32 = 7;
/// The bits of a label that hold the number of the search.
const SEARCH_MASK: i32 = 127 << 3;
const G_SHIFT: u32 = 10;

/// A value for each of the twelve labels around a cell.
type Block = [i32x4; 3];

/// Where in a block, row by row, the label of the neighbour that `step` reaches is.
const fn lane(step: usize) -> usize {
    (4 * (STEPS[step].1 + 1) + STEPS[step].0 + 1) as usize
}

/// The block that has the `values` of the steps in `set`, and 0 elsewhere.
const fn block(set: usize, values: [i32; 8]) -> Block {
    let (mut rows, mut step) = ([[0; 4]; 3], 0);
    while step < 8 {
        rows[lane(step) / 4][lane(step) % 4] = values[step] * (set as i32 >> step & 1);
        step += 1;
    }
    [i32x4::from_array(rows[0]), i32x4::from_array(rows[1]), i32x4::from_array(rows[2])]
}

/// What each step adds to a label.
const LENGTHS: Block = {
    let (one, root) = ((STRAIGHT << G_SHIFT) as i32, (DIAGONAL << G_SHIFT) as i32);
    block(255, [one, one, one, one, root, root, root, root])
};

/// How far the number of each step is below [`STEP_MASK`].
const BELOW_MASK: Block = block(255, [7, 6, 5, 4, 3, 2, 1, 0]);

/// By the set of legal steps: the bits of new label less old that show a cheaper way or an unseen cell.
static TESTS: [Block; 256] = {
    let (mut table, mut set) = ([[i32x4::ZERO; 3]; 256], 0);
    while set < 256 {
        table[set] = block(set, [i32::MIN | SEARCH_MASK; 8]);
        set += 1;
    }
    table
};

/// By a bit for each lane of a block: the set of the steps whose bits are clear, and their number.
static CLEAR: [[u8; 2]; 2048] = {
    let (mut table, mut lanes) = ([[0; 2]; 2048], 0);
    while lanes < 2048 {
        let (mut set, mut step) = (0_u8, 0);
        while step < 8 {
            set |= ((!lanes >> lane(step) & 1) as u8) << step;
            step += 1;
        }
        table[lanes] = [set, set.count_ones() as u8];
        lanes += 1;
    }
    table
};

#[derive(Default)]
pub(crate) struct ShortLabels {
    table: Vec<i32>,
    search: i32,
}

impl ShortLabels {
    /// Starts a search in which only `start` was seen.
    #[inline(always)]
    pub(crate) fn begin<'a>(&'a mut self, terrain: &'a Terrain, start: Cell) -> ShortStore<'a> {
        // The fourth column of the last cell's block is one past the border.
        let (layout, len) = (&terrain.layout, terrain.layout.len + 1);
        if self.table.len() < len || self.search == SEARCH_MASK {
            // A large new vector gets zeroed pages as they are touched. Filling the old one would touch all.
            *self = Self { table: vec![0; len], search: 0 };
        }
        self.search += STEP_MASK + 1;
        let start = layout.index(start);
        self.table[start] = self.search;
        let (labels, legal) = (&mut self.table[..layout.len + 1], &terrain.legal[..layout.len]);
        ShortStore { labels, legal, layout, start, seen: 1 }
    }
}

/// The cells of one search.
pub(crate) struct ShortStore<'a> {
    labels: &'a mut [i32],
    legal: &'a [u8],
    pub(crate) layout: &'a Layout,
    start: usize,
    /// Distinct cells reached so far.
    pub(crate) seen: u64,
}

/// The best ways found so far, to read.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a>(&'a [i32]);

impl Ways<'_> {
    /// The low 22 bits of the g of a cell that was seen.
    #[inline(always)]
    pub(crate) fn low_g(self, visit: Visit) -> u32 {
        self.0[visit.index()] as u32 >> G_SHIFT
    }

    /// Whether no cheaper way has reached the cell since `visit`. The step tells, because each
    /// neighbour is expanded once at most.
    #[inline(always)]
    pub(crate) fn is_best(self, visit: Visit) -> bool {
        (self.0[visit.index()] ^ visit.0 as i32) & STEP_MASK == 0
    }
}

impl ShortStore<'_> {
    #[inline(always)]
    pub(crate) fn ways(&self) -> Ways<'_> {
        Ways(self.labels)
    }

    /// Records the way through `index` in each neighbour that was never seen, or whose g falls.
    /// Returns the set of those steps, and their number.
    #[inline(always)]
    pub(crate) fn relax(&mut self, index: usize) -> [u8; 2] {
        // With the highest step in it, an equal g never gives a negative difference.
        let here = i32x4::splat(self.labels[index] | STEP_MASK);
        let tests = &TESTS[usize::from(self.legal[index])];
        // These are 32-bit numbers, so the compiler sees that one check covers the bounds of all rows.
        let stride = self.layout.stride as u32 as usize;
        let corner = (index - stride - 1) as u32 as usize;
        let rows = &mut self.labels[corner..corner + 2 * stride + 4];
        let (mut kept, mut unseen) = ([i32x4::ZERO; 3], [i32x4::ZERO; 3]);
        for row in 0..3 {
            let labels = rows[row * stride..].first_chunk_mut().expect("a row has four");
            let old = i32x4::from_array(*labels);
            let excess = here + LENGTHS[row] - old;
            let test = excess & tests[row];
            kept[row] = test.simd_eq(i32x4::ZERO);
            unseen[row] = test & i32x4::splat(SEARCH_MASK);
            *labels = (old + (!kept[row] & (excess - BELOW_MASK[row]))).to_array();
        }
        let clear = |lanes: i8x16| CLEAR[lanes.to_bitmask() as usize % CLEAR.len()];
        self.seen += u64::from(clear(narrow(unseen).simd_eq(i8x16::ZERO))[1]);
        clear(narrow(kept))
    }

    /// The path from the start to `end`.
    #[inline(always)]
    pub(crate) fn path_to(&self, end: usize) -> Vec<Cell> {
        let labels = &*self.labels;
        self.layout.path(self.start, end, |index| (labels[index] & STEP_MASK) as usize)
    }
}

/// A byte for each lane, with the lane's sign.
#[inline(always)]
fn narrow([above, level, below]: Block) -> i8x16 {
    let halves = [[above, level], [below, below]];
    i8x16::from_i16x16_saturate(cast(halves.map(|rows| i16x8::from_i32x8_saturate(cast(rows)))))
}
