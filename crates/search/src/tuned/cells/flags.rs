//! One byte per cell, for the frontiers that keep no costs.
//!
//! Neighbours are examined four at a time and without a branch. The answer is a set of steps, for [`Fans`].

use maze::{Cell, Grid, Moves};

use super::{Fans, Layout, Visit};

/// The cell may be put on the frontier, perhaps again. Once this bit is clear, bits 1 to 3 can hold
/// the step that reached the cell.
const FREE: u8 = 1;
/// The cell was never on the frontier.
const UNSEEN: u8 = 1 << 4;
/// The cell is not a wall.
const OPEN: u8 = 1 << 7;
/// An open cell as a search finds it.
const FRESH: u8 = OPEN | UNSEEN | FREE;

/// The set of all four steps.
pub(crate) const ALL: u8 = 15;

/// Resetting the whole table covers this many cells in the time that it takes to reset one expanded
/// cell and its neighbours. A search that expands more than its share of cells resets the whole table.
const WIPE_SPEED: usize = 256;

#[derive(Default)]
pub(crate) struct Flags {
    built_for: Option<u64>,
    layout: Layout,
    fans: Fans,
    bytes: Vec<u8>,
    log: Vec<u32>,
    slots: Vec<u32>,
}

impl Flags {
    pub(crate) fn prepare(&mut self, grid: &Grid) {
        if self.built_for.replace(grid.id()) != Some(grid.id()) {
            self.layout = Layout::new(grid.size());
            self.layout.pad(grid, &mut self.bytes, |weight| if weight == 0 { 0 } else { FRESH });
            self.fans.prepare(self.layout);
            self.log.resize(self.layout.len / WIPE_SPEED, 0);
        }
    }

    /// Starts a search in which only `start` was seen, and lends it `slots` words for its frontier.
    #[inline(always)]
    pub(crate) fn begin(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Cell,
        slots: usize,
    ) -> (Marks<'_>, &mut [u32]) {
        self.prepare(grid);
        if self.slots.len() < slots {
            // A new zeroed vector takes no memory until it is touched, unlike one that is resized.
            self.slots = vec![0; slots + slots / 8];
        }
        let (layout, start) = (self.layout, self.layout.index(start));
        self.bytes[start] = OPEN;
        let marks = Marks {
            layout,
            start,
            fans: &self.fans,
            bytes: &mut self.bytes,
            cuts_corners: moves == Moves::EightCut,
            log: &mut self.log,
            logged: 0,
        };
        (marks, &mut self.slots[..slots])
    }
}

/// The cells of one search. Dropping it resets them for the next search.
pub(crate) struct Marks<'a> {
    pub(crate) layout: Layout,
    pub(crate) start: usize,
    pub(crate) fans: &'a Fans,
    bytes: &'a mut [u8],
    cuts_corners: bool,
    /// The first cells expanded, as visits. If they all fit, only those and their neighbours are reset.
    log: &'a mut [u32],
    logged: usize,
}

impl Marks<'_> {
    /// The diagonals from `index` that the move rule allows.
    #[inline(always)]
    pub(crate) fn diagonals(&self, index: usize) -> u8 {
        let around = self.layout.around(index, self.bytes.len());
        let open = (0..4).fold(0, |open, step| open | self.bytes[around[step]] >> 7 << step);
        // Diagonal s lies between the straight steps s and s + 1.
        let next = (open >> 1 | open << 3) & ALL;
        if self.cuts_corners { open | next } else { open & next }
    }

    /// Notes that a cell is expanded, so that its neighbours are reset when the search ends.
    #[inline(always)]
    pub(crate) fn log(&mut self, index: usize) {
        if let Some(entry) = self.log.get_mut(self.logged) {
            *entry = Visit::new(index, 0).0;
        }
        self.logged += 1;
    }

    /// Notes all the expanded cells at once, for a frontier that lists them anyway and never calls [`Self::log`].
    #[inline(always)]
    pub(crate) fn log_all(&mut self, expanded: &[u32]) {
        self.logged = expanded.len();
        if let Some(log) = self.log.get_mut(..expanded.len()) {
            log.copy_from_slice(expanded);
        }
    }

    #[inline(always)]
    pub(crate) fn is_free(&self, index: usize) -> bool {
        self.bytes[index] & FREE != 0
    }

    /// Whether the cell was reached, in a search that changes cells only through [`Self::claim`].
    #[inline(always)]
    pub(crate) fn is_claimed(&self, index: usize) -> bool {
        self.bytes[index] & (OPEN | FREE) == OPEN
    }

    /// Whether that holds for any of the first `N` neighbours.
    #[inline(always)]
    pub(crate) fn is_any_claimed<const N: usize>(&self, index: usize) -> bool {
        let around = self.layout.around(index, self.bytes.len());
        // Only an open cell is ever free, so the two bits differ just where it was claimed.
        let differences =
            around[..N].iter().map(|&place| self.bytes[place] ^ self.bytes[place] >> 7);
        differences.fold(0, |any, bits| any | bits) & FREE != 0
    }

    /// Changes the bytes of the `allowed` neighbours among four `places`. Returns two sets of those
    /// steps: in the low four bits the ones whose cells were free, and in the high four the ones whose
    /// cells were unseen.
    #[inline(always)]
    fn change_four(
        &mut self,
        places: [usize; 4],
        allowed: u8,
        change: impl Fn(u8, usize) -> u8,
    ) -> u8 {
        let bytes = places.map(|place| self.bytes[place]);
        let mut sets = 0;
        for bit in 0..4 {
            self.bytes[places[bit]] = std::hint::select_unpredictable(
                allowed >> bit & 1 == 1,
                change(bytes[bit], bit),
                bytes[bit],
            );
            sets |= (bytes[bit] & (FREE | UNSEEN)) << bit;
        }
        sets & (allowed * (FREE | UNSEEN))
    }

    /// Takes each free cell that an allowed step reaches: it records the step, and the cell is no
    /// longer free. The steps are the straight ones where `first` is 0, and the diagonals where it is 4.
    /// Returns the steps that took a cell.
    #[inline(always)]
    pub(crate) fn claim(&mut self, index: usize, first: usize, allowed: u8) -> u8 {
        let step = |bit: usize| (2 * (first + bit) as u8).wrapping_sub(FREE);
        // Breadth-first search measures faster with these sums than with `Layout::around`.
        let places = std::array::from_fn(|bit| self.layout.after(index, first + bit));
        self.change_four(places, allowed, |byte, bit| {
            byte.wrapping_add((byte & FREE).wrapping_mul(step(bit)))
        }) & 15
    }

    /// Marks the cells of the allowed steps as seen, and those of the `best` steps also as no longer
    /// free. Returns the steps whose cells were free, and those whose cells were unseen.
    #[inline(always)]
    pub(crate) fn reach(&mut self, index: usize, first: usize, allowed: u8, best: u8) -> (u8, u8) {
        let around = self.layout.around(index, self.bytes.len());
        let places = std::array::from_fn(|bit| around[first + bit]);
        let sets =
            self.change_four(places, allowed, |byte, bit| byte & !(UNSEEN | best >> bit & FREE));
        (sets & 15, sets >> 4)
    }

    /// Makes the way in `visit` final, so that the cell is no longer free. Returns `false` where it
    /// was not free, because a better way has reached it since: the visit is then stale.
    #[inline(always)]
    pub(crate) fn settle(&mut self, visit: Visit) -> bool {
        let byte = &mut self.bytes[visit.index()];
        std::mem::replace(byte, *byte & !FREE) & FREE != 0
    }

    /// Records the last step of the final way to a cell, for the path.
    #[inline(always)]
    pub(crate) fn close(&mut self, visit: Visit) -> usize {
        self.bytes[visit.index()] = OPEN | (visit.step() as u8) << 1;
        visit.index()
    }

    #[inline(always)]
    pub(crate) fn path_to(&self, end: usize) -> Vec<Cell> {
        let bytes = &*self.bytes;
        self.layout.path(self.start, end, |index| usize::from(bytes[index] >> 1))
    }
}

impl Drop for Marks<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        restore(self.bytes, self.layout.stride, self.start, self.log.get(..self.logged));
    }
}

fn restore(bytes: &mut [u8], stride: usize, start: usize, expanded: Option<&[u32]>) {
    let wipe = |bytes: &mut [u8]| {
        bytes.iter_mut().for_each(|byte| *byte = (*byte as i8 >> 7) as u8 & FRESH)
    };
    let Some(expanded) = expanded else { return wipe(bytes) };
    bytes[start] = FRESH;
    for index in expanded.iter().map(|&visit| Visit(visit).index()) {
        for middle in [index - stride, index, index + stride] {
            wipe(&mut bytes[middle - 1..middle + 2]);
        }
    }
}
