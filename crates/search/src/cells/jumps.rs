//! Where straight jumps stop, as one bit per cell for each of the four directions.
//!
//! A jump stops at a wall, or at a cell with a forced neighbour: one beside it that is open, where
//! the cell behind that one is a wall. Neither depends on the query, so a jump only has to find the
//! next set bit, 64 cells at a time. The bits for south and north are stored column by column.

use maze::{Cell, Grid, Moves};

use super::Terrain;

#[derive(Default)]
pub(crate) struct Jumps {
    built_for: Option<u64>,
    pub(crate) terrain: Terrain,
    /// East and west by rows, south and north by columns.
    stops: [Vec<u64>; 4],
    /// Cells in a padded column.
    column: usize,
}

impl Jumps {
    pub(crate) fn prepare(&mut self, grid: &Grid) {
        if self.built_for.replace(grid.id()) == Some(grid.id()) {
            return;
        }
        self.terrain.prepare(grid, Moves::Eight);
        let (open, stride) = (&self.terrain.open, self.terrain.layout.stride);
        self.column = open.len() / stride;
        let by_rows = bits(open.len(), open.iter().copied());
        let mut by_columns = vec![0; by_rows.len()];
        for (y, row) in open.chunks_exact(stride).enumerate() {
            for (x, &open) in row.iter().enumerate() {
                let place = x * self.column + y;
                by_columns[place / 64] |= u64::from(open & 1) << (place % 64);
            }
        }
        let lines = [(&by_rows, stride), (&by_columns, self.column)];
        self.stops = std::array::from_fn(|step| {
            let (open, beside) = lines[step % 2];
            stops(open, beside as isize, if step < 2 { 1 } else { -1 })
        });
    }

    /// The steps from `cell`, at `index`, to the next stop in the straight direction `step`.
    #[inline(always)]
    pub(crate) fn distance(&self, index: usize, cell: Cell, step: usize) -> usize {
        let by_columns = (cell.x as usize + 1) * self.column + cell.y as usize + 1;
        let from = if step.is_multiple_of(2) { index } else { by_columns };
        let stops = &self.stops[step % 4];
        if step < 2 {
            let mut word = from / 64;
            let mut ahead = stops[word] & !1 << (from % 64);
            while ahead == 0 {
                word += 1;
                ahead = stops[word];
            }
            word * 64 + ahead.trailing_zeros() as usize - from
        } else {
            let mut word = from / 64;
            let mut ahead = stops[word] & !(!0 << (from % 64));
            while ahead == 0 {
                word -= 1;
                ahead = stops[word];
            }
            from - (word * 64 + ahead.ilog2() as usize)
        }
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.terrain.open[index] != 0
    }
}

fn bits(count: usize, mut open: impl Iterator<Item = u8>) -> Vec<u64> {
    let word =
        |_| (0..64).zip(&mut open).fold(0, |word, (bit, open)| word | u64::from(open & 1) << bit);
    (0..count.div_ceil(64)).map(word).collect()
}

/// `beside` and `ahead` are how far a cell's bit is from those of its neighbours.
fn stops(open: &[u64], beside: isize, ahead: isize) -> Vec<u64> {
    let window = |first: isize| {
        let word = |word: isize| u128::from(open.get(word as usize).copied().unwrap_or(0));
        ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64
    };
    let word = |first: isize| {
        let forced = |side: isize| window(first + side) & !window(first + side - ahead);
        !window(first) | forced(beside) | forced(-beside)
    };
    (0..open.len() as isize).map(|index| word(64 * index)).collect()
}
