//! First in, first out. A cell is put on it once, when it is first seen.

use maze::Cell;

use crate::Problem;
use crate::tuned::cells::{ALL, Flags, Layout, Marks, Visit, count};

/// `N` is the number of steps.
pub(crate) struct Queue<'a, const N: usize> {
    cells: Marks<'a>,
    slots: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl<'a, const N: usize> Queue<'a, N> {
    #[inline(always)]
    pub(crate) fn new(flags: &'a mut Flags, problem: &Problem<'_>, origin: Cell) -> Self {
        let (cells, slots) =
            flags.begin(problem.grid(), problem.moves(), origin, problem.grid().open_cells() + N);
        slots[0] = Visit::new(cells.start, 0).0;
        Self { cells, slots, head: 0, tail: 1 }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.cells.layout
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    pub(crate) fn expanded(&self) -> u64 {
        self.head as u64
    }

    #[inline(always)]
    pub(crate) fn generated(&self) -> u64 {
        self.tail as u64
    }

    #[inline(always)]
    pub(crate) fn oldest(&self) -> Option<usize> {
        (self.head < self.tail).then(|| Visit(self.slots[self.head]).index())
    }

    #[inline(always)]
    pub(crate) fn has_seen(&self, index: usize) -> bool {
        self.cells.is_claimed(index)
    }

    /// Whether it has seen a cell one step from `index`, be that step legal or not.
    #[inline(always)]
    pub(crate) fn has_seen_beside(&self, index: usize) -> bool {
        self.cells.is_any_claimed::<N>(index)
    }

    /// Replaces the oldest cell, at `index`, by its unseen neighbours, and returns their [`Visit`]s.
    #[inline(always)]
    pub(crate) fn expand(&mut self, index: usize) -> &[u32] {
        let before = self.tail;
        for first in (0..N).step_by(4) {
            let new = self.cells.claim(
                index,
                first,
                if first == 0 { ALL } else { self.cells.diagonals(index) },
            );
            self.slots[self.tail..self.tail + 4]
                .copy_from_slice(&self.cells.fans.of(index, first, new, false));
            self.tail += count(new);
        }
        self.head += 1;
        self.slots.get(before..self.tail).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn path_to(&self, end: usize) -> Vec<Cell> {
        self.cells.path_to(end)
    }
}

impl<const N: usize> Drop for Queue<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        self.cells.log_all(&self.slots[..self.head]);
    }
}
