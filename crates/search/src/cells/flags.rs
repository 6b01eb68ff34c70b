//! One byte per cell, for the searches that need no costs, with the queue and stack that feed on it.
//!
//! Whether a neighbour is free is close to random, so a branch on it is often mispredicted. Here
//! every neighbour is written to the next slot, and the end of the frontier moves by 0 or 1.

use maze::{Cell, Grid, Moves};

use super::{Layout, Terrain, Visit};

/// The cell may be put on the frontier. Bits 1 to 3 hold the step that reached it.
const FREE: u8 = 1;
const UNSEEN: u8 = 1 << 4;
const OPEN: u8 = 1 << 7;
const FRESH: u8 = OPEN | UNSEEN | FREE;

/// A wipe clears this many cells in the time that it takes to restore one.
const WIPE_SPEED: usize = 32;

#[derive(Default)]
pub(crate) struct Flags {
    built_for: Option<u64>,
    layout: Layout,
    bytes: Vec<u8>,
    /// Read for diagonals only; a straight step needs nothing but the byte of its cell.
    terrain: Terrain,
    slots: Vec<u32>,
    /// The first cells that a stack expanded.
    log: Vec<u32>,
}

impl Flags {
    pub(crate) fn prepare(&mut self, grid: &Grid, moves: Moves) {
        if moves != Moves::Four {
            self.terrain.prepare_steps(grid, moves);
        }
        if self.built_for.replace(grid.id()) != Some(grid.id()) {
            self.layout = Layout::new(grid.size());
            self.layout.pad(grid, &mut self.bytes, |weight| if weight == 0 { 0 } else { FRESH });
        }
    }

    /// A first-in, first-out frontier that holds `start`. `N` is the number of steps.
    pub(crate) fn queue<const N: usize>(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Cell,
    ) -> Queue<'_, N> {
        let (cells, slots, _) = self.lend(grid, moves, grid.open_cells());
        let start = cells.layout.index(start);
        (slots[0], cells.bytes[start]) = (start as u32, OPEN);
        Queue { cells, slots, start, head: 0, tail: 1 }
    }

    /// A last-in, first-out frontier that holds `start`.
    pub(crate) fn stack<const N: usize>(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Cell,
    ) -> Stack<'_, N> {
        // Each pair of neighbours causes at most one push.
        let (cells, slots, log) = self.lend(grid, moves, grid.open_cells() * N / 2);
        let start = cells.layout.index(start);
        (slots[0], cells.bytes[start]) = (Visit::new(start, 0).0, OPEN | FREE);
        Stack { cells, slots, log, start, len: 1, taken: 0, generated: 1, seen: 1 }
    }

    #[inline(always)]
    fn lend(
        &mut self,
        grid: &Grid,
        moves: Moves,
        slots: usize,
    ) -> (Cells<'_>, &mut [u32], &mut [u32]) {
        self.prepare(grid, moves);
        let logged = self.layout.len / WIPE_SPEED / 8;
        // A new zeroed vector takes no memory until it is touched, unlike one that is resized.
        for (table, len) in [(&mut self.slots, slots + 9), (&mut self.log, logged)] {
            if table.len() < len {
                *table = vec![0; len + len / 8];
            }
        }
        let cells =
            Cells { layout: self.layout, bytes: &mut self.bytes, legal: &self.terrain.legal };
        (cells, &mut self.slots, &mut self.log[..logged])
    }
}

struct Cells<'a> {
    layout: Layout,
    bytes: &'a mut [u8],
    legal: &'a [u8],
}

impl Cells<'_> {
    #[inline(always)]
    fn legal<const N: usize>(&self, index: usize) -> u8 {
        if N == 4 { 0xff } else { self.legal[index] }
    }

    #[inline(always)]
    fn path(&self, start: usize, end: usize) -> Vec<Cell> {
        let bytes = &*self.bytes;
        self.layout.path(start, end, |index| usize::from(bytes[index] >> 1))
    }
}

#[inline(always)]
fn restore(byte: &mut u8) {
    *byte = (*byte as i8 >> 7) as u8 & FRESH;
}

/// A cell is put on it once, when it is first seen. Dropping it restores the cells.
pub(crate) struct Queue<'a, const N: usize> {
    cells: Cells<'a>,
    slots: &'a mut [u32],
    start: usize,
    head: usize,
    tail: usize,
}

impl<const N: usize> Queue<'_, N> {
    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.cells.layout
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.tail - self.head
    }

    /// Cells expanded so far.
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
        (self.head < self.tail).then(|| self.slots[self.head] as usize)
    }

    #[inline(always)]
    pub(crate) fn has_seen(&self, index: usize) -> bool {
        self.cells.bytes[index] & (OPEN | FREE) == OPEN
    }

    /// Replaces the oldest cell, at `index`, by its unseen neighbours, and returns those.
    #[inline(always)]
    pub(crate) fn expand(&mut self, index: usize) -> &[u32] {
        let legal = self.cells.legal::<N>(index);
        let slots = &mut self.slots[self.tail..self.tail + N];
        let mut count = 0;
        for step in 0..N {
            let next = self.cells.layout.after(index, step);
            let byte = &mut self.cells.bytes[next];
            let free = *byte & FREE & legal >> step;
            // Where the cell is free, this clears that bit and writes the step.
            *byte = byte.wrapping_add(free.wrapping_mul((2 * step as u8).wrapping_sub(FREE)));
            slots[count] = next as u32;
            count += usize::from(free);
        }
        self.head += 1;
        self.tail += count;
        &slots[..count]
    }

    #[inline(always)]
    pub(crate) fn path_to(&self, end: usize) -> Vec<Cell> {
        self.cells.path(self.start, end)
    }
}

impl<const N: usize> Drop for Queue<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        let bytes = &mut *self.cells.bytes;
        if self.tail * WIPE_SPEED < bytes.len() {
            self.slots[..self.tail].iter().for_each(|&index| bytes[index as usize] = FRESH);
        } else {
            bytes.iter_mut().for_each(restore);
        }
    }
}

/// A cell is put on it whenever it is seen before it is taken. Dropping it restores the cells.
pub(crate) struct Stack<'a, const N: usize> {
    cells: Cells<'a>,
    slots: &'a mut [u32],
    log: &'a mut [u32],
    start: usize,
    len: usize,
    taken: usize,
    generated: u64,
    seen: u64,
}

impl<const N: usize> Stack<'_, N> {
    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.cells.layout
    }

    #[inline(always)]
    pub(crate) fn generated(&self) -> u64 {
        self.generated
    }

    /// Distinct cells that were put on the stack.
    #[inline(always)]
    pub(crate) fn seen(&self) -> u64 {
        self.seen
    }

    /// Takes the newest cell that was not taken before.
    #[inline(always)]
    pub(crate) fn take_newest(&mut self) -> Option<usize> {
        loop {
            self.len = self.len.checked_sub(1)?;
            let visit = Visit(self.slots[self.len]);
            let byte = &mut self.cells.bytes[visit.index()];
            if *byte & FREE != 0 {
                *byte = OPEN | (visit.step() as u8) << 1;
                if let Some(entry) = self.log.get_mut(self.taken) {
                    *entry = visit.index() as u32;
                }
                self.taken += 1;
                return Some(visit.index());
            }
        }
    }

    /// Pushes the neighbours that were not taken yet, in reverse order, and returns them.
    #[inline(always)]
    pub(crate) fn expand(&mut self, index: usize) -> impl Iterator<Item = usize> {
        let legal = self.cells.legal::<N>(index);
        let slots = &mut self.slots[self.len..self.len + N];
        let (mut count, mut unseen) = (0, 0);
        for step in (0..N).rev() {
            let next = self.cells.layout.after(index, step);
            let byte = &mut self.cells.bytes[next];
            let allowed = if N == 4 { *byte } else { *byte * (legal >> step & 1) };
            *byte ^= allowed & UNSEEN;
            unseen += allowed & UNSEEN;
            slots[count] = Visit::new(next, step).0;
            count += usize::from(allowed & FREE);
        }
        self.len += count;
        self.generated += count as u64;
        self.seen += u64::from(unseen / UNSEEN);
        slots[..count].iter().map(|&visit| Visit(visit).index())
    }

    #[inline(always)]
    pub(crate) fn path_to(&self, end: usize) -> Vec<Cell> {
        self.cells.path(self.start, end)
    }
}

impl<const N: usize> Drop for Stack<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        let Cells { layout, bytes, .. } = &mut self.cells;
        let Some(taken) = self.log.get(..self.taken) else {
            return bytes.iter_mut().for_each(restore);
        };
        for &index in taken {
            bytes[index as usize] = FRESH;
            (0..N).for_each(|step| restore(&mut bytes[layout.after(index as usize, step)]));
        }
    }
}
