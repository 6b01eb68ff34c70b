//! The frontier of A* with diagonals on unit weights, with the octile heuristic and the default ties.
//!
//! There, a step leaves f as it is, or raises it by between 2−√2 and 2√2.
//!
//! - A successor with the same f has a larger g than any entry with that f, so it is the next to be
//!   expanded. It goes on top of a stack. Of two such, the diagonal one has the larger g, and goes last.
//! - Any other is not needed before f has risen by 2−√2, which is more than a bucket of [`Windows`]
//!   is wide. So it is only listed, without a branch. When the stack is empty, those listed get their
//!   f and their bucket, and the next bucket is sorted on to the stack.

use maze::Cell;

use super::Frontier;
use super::windows::{H_BITS, RISES, WINDOW, Waiting, Windows};
use crate::Problem;
use crate::cost::{DIAGONAL, STRAIGHT};
use crate::heuristic::Distance;
use crate::tuned::cells::{Layout, ShortLabels, ShortStore, Steps, Terrain, Visit, Ways};

const _: () = assert!(*RISES.start() <= 2 * STRAIGHT - DIAGONAL && 2 * DIAGONAL <= *RISES.end());

/// With this many successors listed, they go to their buckets early.
const LISTED: usize = 256;

/// The neighbours that a set of steps reaches, as what to add to a cell's visit.
/// All are written at once, because a branch on each neighbour would often be mispredicted.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Fan {
    changes: [u32; 8],
    /// The first two again, wide enough to add to a whole entry.
    first_two: [u64; 2],
    len: usize,
}

pub(crate) struct Octile {
    labels: ShortLabels,
    entries: Entries,
}

struct Entries {
    layout: Layout,
    /// By the set of steps.
    fans: [Fan; 256],
    goal: Cell,
    /// How many low bits of h an entry has no room for.
    dropped_bits: u32,
    /// The most entries by which the stack outgrows a bucket: one for each step straight to the goal.
    spare: usize,
    listed: [u32; LISTED + 8],
    windows: Windows,
    stack: Vec<Waiting>,
}

impl Default for Octile {
    fn default() -> Self {
        let entries = Entries {
            layout: Layout::default(),
            fans: [Fan::default(); _],
            goal: Cell::new(0, 0),
            dropped_bits: 0,
            spare: 0,
            listed: [0; _],
            windows: Windows::default(),
            stack: Vec::new(),
        };
        Self { labels: ShortLabels::default(), entries }
    }
}

impl Octile {
    #[inline(always)]
    pub(crate) fn begin<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        problem: &Problem<'_>,
    ) -> impl Frontier + use<'a> {
        self.entries.begin(terrain.layout, problem);
        Search {
            cells: self.labels.begin(terrain, problem.start()),
            entries: &mut self.entries,
            listed: 0,
            stacked: 1,
            taken: Waiting::default(),
            turn: 0,
        }
    }
}

impl Entries {
    /// Leaves only the start, on the stack.
    fn begin(&mut self, layout: Layout, problem: &Problem<'_>) {
        if std::mem::replace(&mut self.layout, layout).stride != layout.stride {
            for (set, fan) in (0..).zip(&mut self.fans) {
                *fan = Fan::default();
                for step in Steps(set) {
                    fan.changes[fan.len] = (layout.offsets[step] << 3) as u32 | step as u32;
                    fan.len += 1;
                }
                fan.first_two = [0, 1].map(|place| fan.changes[place] as i32 as u64);
            }
        }
        let (size, start) = (problem.grid().size(), problem.start());
        let highest =
            Distance::Octile.between(Cell::new(0, 0), Cell::new(size.width(), size.height()));
        self.goal = problem.goal();
        self.dropped_bits = (highest.ilog2() + 1).saturating_sub(H_BITS);
        self.spare = size.width().max(size.height()) as usize + 2;
        self.windows.begin(Distance::Octile.between(start, self.goal));
        self.make_room(1);
        self.stack[0] = Waiting(Visit::new(layout.index(start), 0).0.into());
    }

    #[inline(always)]
    fn make_room(&mut self, entries: usize) {
        if self.stack.len() < entries + self.spare {
            self.stack = vec![Waiting::default(); 2 * entries + self.spare];
        }
    }

    #[inline(always)]
    fn h(&self) -> impl Fn(Visit) -> u64 + use<> {
        let (layout, goal) = (self.layout, self.goal);
        move |visit| Distance::Octile.between(layout.cell(visit.index()), goal)
    }

    /// Puts the first `listed` successors into their buckets. One that is stale already gets the f of
    /// the better way, which may be any bucket's. That does no harm, as it is never expanded.
    #[inline(never)]
    fn file(&mut self, listed: usize, ways: Ways<'_>) {
        let (h, dropped_bits) = (self.h(), self.dropped_bits);
        for visit in self.listed[..listed].iter().copied().map(Visit) {
            let h = h(visit);
            let f = ways.low_g(visit).wrapping_add(h as u32);
            self.windows.push(f, (h >> dropped_bits) as u32, visit);
        }
    }

    /// Fills the empty stack from the next bucket, and returns how many entries it then has.
    #[inline(never)]
    fn refill(&mut self, listed: usize, ways: Ways<'_>) -> Option<usize> {
        self.file(listed, ways);
        let entries = self.windows.advance()?;
        self.make_room(entries);
        let h = |visit: Visit| Distance::Octile.between(self.layout.cell(visit.index()), self.goal);
        Some(self.windows.sort_into(&mut self.stack, |visit| ways.is_best(visit), h))
    }
}

/// The steps from `cell` that leave f as it is: the diagonal towards the goal, and the straight step
/// along the axis on which the goal is further off.
#[inline(always)]
fn towards(cell: Cell, goal: Cell) -> u8 {
    /// By six answers, from the lowest bit: whether the goal is east, south, west or north of the cell,
    /// and whether it is further off in x or in y.
    static STEPS: [u8; 64] = {
        let (mut table, mut answers) = ([0; 64], 0_u8);
        while answers < 64 {
            let (sides, axis) = (answers & 15, [0, 0b0101, 0b1010, 0][answers as usize / 16]);
            // Diagonal 4 + s lies between the straight steps s and s + 1.
            table[answers as usize] = sides & axis | (sides & (sides >> 1 | sides << 3)) << 4;
            answers += 1;
        }
        table
    };
    let (dx, dy) = (i64::from(goal.x) - i64::from(cell.x), i64::from(goal.y) - i64::from(cell.y));
    let wider = dx * dx - dy * dy;
    let signs = [-dx, -dy, dx, dy, -wider, wider].map(|value| value as u64 >> 63);
    STEPS[signs.iter().rev().fold(0, |answers, sign| 2 * answers + sign) as usize]
}

/// One search. What changes with every expansion is here, so that it can stay in registers.
struct Search<'a> {
    cells: ShortStore<'a>,
    entries: &'a mut Entries,
    listed: usize,
    stacked: usize,
    taken: Waiting,
    /// Grows by a [`WINDOW`] with each bucket, so that no two buckets give the same level.
    turn: u64,
}

impl Frontier for Search<'_> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        *self.cells.layout
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<usize> {
        loop {
            while self.stacked == 0 {
                let listed = std::mem::take(&mut self.listed);
                self.stacked = self.entries.refill(listed, self.cells.ways())?;
                self.turn += WINDOW;
            }
            self.stacked -= 1;
            self.taken = self.entries.stack[self.stacked];
            if self.cells.ways().is_best(self.taken.visit()) {
                return Some(self.taken.visit().index());
            }
        }
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.turn | self.taken.f_in_window()
    }

    #[inline(always)]
    fn relax_neighbours(&mut self, index: usize) -> u64 {
        let entries = &mut *self.entries;
        if self.listed >= LISTED {
            entries.file(std::mem::take(&mut self.listed), self.cells.ways());
        }
        let same_f = towards(entries.layout.cell(index), entries.goal);
        let [improved, count] = self.cells.relax(index);
        // With the step taken out, a change to its visit gives a successor with the same f.
        let here = self.taken.0 & !7;

        let later = &entries.fans[usize::from(improved & !same_f)];
        let visits = later.changes.map(|change| change.wrapping_add(here as u32));
        entries.listed[self.listed..self.listed + 8].copy_from_slice(&visits);
        self.listed += later.len;

        if improved & same_f != 0 {
            let now = &entries.fans[usize::from(improved & same_f)];
            let successors = now.first_two.map(|change| Waiting(here.wrapping_add(change)));
            entries.stack[self.stacked..][..2].copy_from_slice(&successors);
            self.stacked += now.len;
        }
        count.into()
    }

    #[inline(always)]
    fn seen(&self) -> u64 {
        self.cells.seen
    }

    #[inline(always)]
    fn path_to(&self, end: usize) -> Vec<Cell> {
        self.cells.path_to(end)
    }
}
