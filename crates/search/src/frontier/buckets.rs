//! Frontiers for four moves and small weights that need no heap (Dial, 1969).
//!
//! Counted in straight steps, f is a whole number that never falls, and one step raises it by at
//! most twice the heaviest weight. A ring of that many buckets holds each waiting f apart, and a
//! bucket keeps its entries oldest first.

use maze::{Cell, Grid};

use super::Frontier;
use super::level::Level;
use crate::cells::{Layout, Node, Store, Visit};
use crate::cost::STRAIGHT;

/// With heavier weights, walking over empty buckets costs more than a heap.
const HEAVIEST: u16 = 255;

#[derive(Default)]
pub(crate) struct Buckets {
    ring: Vec<Vec<Visit>>,
    level: Level,
}

impl Buckets {
    pub(crate) fn suit(grid: &Grid) -> bool {
        grid.heaviest() <= HEAVIEST
    }

    fn begin(ring: &mut Vec<Vec<Visit>>, largest_rise: u16) -> Ring<'_> {
        let len = (usize::from(largest_rise) + 1).next_power_of_two();
        ring.resize_with(len.max(ring.len()), Vec::new);
        ring[..len].iter_mut().for_each(Vec::clear);
        Ring { buckets: &mut ring[..len], f: 0 }
    }

    /// Lowest g, then the oldest.
    pub(crate) fn by_cost(&mut self, grid: &Grid) -> ByCost<'_> {
        ByCost { ring: Self::begin(&mut self.ring, grid.heaviest()), taken: 0 }
    }

    /// Lowest g + Manhattan distance, then `larger-g`.
    pub(crate) fn by_manhattan(
        &mut self,
        grid: &Grid,
        layout: Layout,
        goal: Cell,
    ) -> ByManhattan<'_> {
        let ring = Self::begin(&mut self.ring, grid.heaviest() + grid.lightest());
        let (level, lightest) = (&mut self.level, grid.lightest().into());
        ByManhattan { ring, level, layout, goal, lightest, g: 0, away: 0 }
    }
}

struct Ring<'a> {
    buckets: &'a mut [Vec<Visit>],
    /// The f being expanded, in straight steps above the start's.
    f: usize,
}

impl Ring<'_> {
    #[inline(always)]
    fn bucket(&mut self, f: usize) -> &mut Vec<Visit> {
        &mut self.buckets[f & (self.buckets.len() - 1)]
    }

    /// Moves to the next f that has entries.
    #[inline(always)]
    fn advance(&mut self) -> Option<&mut Vec<Visit>> {
        self.f = (self.f + 1..self.f + self.buckets.len()).find(|&f| !self.bucket(f).is_empty())?;
        Some(self.bucket(self.f))
    }
}

pub(crate) struct ByCost<'a> {
    ring: Ring<'a>,
    /// Entries taken from the current bucket.
    taken: usize,
}

impl Frontier for ByCost<'_> {
    #[inline(always)]
    fn push(&mut self, node: Node) {
        self.ring.bucket((node.g / STRAIGHT) as usize).push(node.visit);
    }

    #[inline(always)]
    fn pop<const N: usize, const W: bool>(&mut self, _: &Store<'_, N, W>) -> Option<Visit> {
        let bucket = self.ring.bucket(self.ring.f);
        if let Some(&visit) = bucket.get(self.taken) {
            self.taken += 1;
            return Some(visit);
        }
        bucket.clear();
        self.taken = 1;
        self.ring.advance().map(|bucket| bucket[0])
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.ring.f as u64
    }
}

/// The bucket of the current f is the stack that [`Level`] describes.
pub(crate) struct ByManhattan<'a> {
    ring: Ring<'a>,
    level: &'a mut Level,
    layout: Layout,
    goal: Cell,
    lightest: usize,
    /// Of the cell being expanded: its g, and a bit for each step that leads away from the goal.
    g: u64,
    away: usize,
}

impl Frontier for ByManhattan<'_> {
    fn push_start(&mut self, start: Node) {
        self.ring.bucket(0).push(start.visit);
    }

    #[inline(always)]
    fn expanding(&mut self, node: Node) {
        let (Cell { x, y }, goal) = (self.layout.cell(node.index()), self.goal);
        let away = [x >= goal.x, y >= goal.y, x <= goal.x, y <= goal.y];
        self.away = away.iter().rev().fold(0, |bits, &away| 2 * bits + usize::from(away));
        self.g = node.g;
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        let weight = ((node.g - self.g) / STRAIGHT) as usize;
        let rise =
            weight - self.lightest + 2 * self.lightest * (self.away >> node.visit.step() & 1);
        self.ring.bucket(self.ring.f + rise).push(node.visit);
    }

    #[inline(always)]
    fn pop<const N: usize, const W: bool>(&mut self, cells: &Store<'_, N, W>) -> Option<Visit> {
        loop {
            if let Some(visit) = self.ring.bucket(self.ring.f).pop() {
                return Some(visit);
            }
            let bucket = self.ring.advance()?;
            bucket.drain(..).for_each(|visit| self.level.load(visit, cells));
            self.level.sort_into(bucket);
        }
    }

    #[inline(always)]
    fn level(&self) -> u64 {
        self.ring.f as u64
    }
}
