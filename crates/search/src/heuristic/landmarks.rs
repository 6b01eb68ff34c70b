//! The differential heuristic: bounds from exact distances to and from a few landmarks.
//!
//! By the triangle inequality, d(cell, goal) is at least d(L, goal) - d(L, cell), and at least
//! d(cell, L) - d(goal, L). With weights the two directions differ, so both tables are kept.
//!
//! Every region has landmarks of its own, and the regions share the tables. Where the goal is in
//! another region the bound means nothing. That does no harm: it is still consistent, and no path exists.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze::{Cell, Grid, Moves, Regions};

use crate::prepared::{Prepared, Shelf};
use crate::problem::step_cost;
use crate::{Cost, Direction};

/// The id of a grid, the move rule and the number of landmarks.
type Key = (u64, Moves, usize);

static SHELF: Shelf<Bounds, Key> = Shelf::new();

/// A number of landmarks, and their tables on the last grid.
pub(crate) struct Landmarks {
    count: usize,
    bounds: Prepared<Bounds, Key>,
}

impl Landmarks {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, bounds: Prepared::default() }
    }

    pub(crate) fn bytes_per_cell(&self) -> usize {
        16 * self.count + 24
    }

    /// The cells settled to build the tables of the last grid.
    pub(crate) fn settled(&self) -> u64 {
        self.bounds.last().map_or(0, |bounds| bounds.settled)
    }

    pub(crate) fn on(&mut self, grid: &Grid, moves: Moves) -> &Bounds {
        let count = self.count;
        self.bounds.get(&SHELF, (grid.id(), moves, count), || Bounds::new(grid, moves, count))
    }
}

/// The tables of one grid.
pub(crate) struct Bounds {
    count: usize,
    /// d(landmark, cell), with a cell's landmarks side by side.
    from: Vec<u64>,
    /// d(cell, landmark); empty where all weights are equal, and it is the same as `from`.
    to: Vec<u64>,
    settled: u64,
}

impl Bounds {
    /// In each region, the first landmark is the cell farthest from the region's first cell, and
    /// each next one the cell farthest from the landmarks so far.
    fn new(grid: &Grid, moves: Moves, count: usize) -> Self {
        let cells = grid.size().cells();
        let regions = Regions::under(grid, moves);
        let directed = grid.lightest() != grid.heaviest();
        let mut from = vec![0; cells * count];
        let mut to = vec![0; if directed { cells * count } else { 0 }];
        let mut sweeps = 0;
        let mut sweep = |sources: &[Cell], direction| {
            sweeps += 1;
            distances(grid, moves, sources, direction)
        };
        let first_cells = farthest(grid, &regions, &vec![0; cells]);
        let mut nearest = sweep(&first_cells, Direction::Forward);
        for landmark in 0..count {
            let sources = farthest(grid, &regions, &nearest);
            let fill = |table: &mut [u64], distances: &[u64]| {
                table
                    .chunks_exact_mut(count)
                    .zip(distances)
                    .for_each(|(row, &d)| row[landmark] = d);
            };
            if directed {
                fill(&mut to, &sweep(&sources, Direction::Backward));
            }
            let outward = sweep(&sources, Direction::Forward);
            fill(&mut from, &outward);
            for (nearest, distance) in nearest.iter_mut().zip(outward) {
                *nearest = if landmark == 0 { distance } else { distance.min(*nearest) };
            }
        }
        Self { count, from, to, settled: sweeps * grid.open_cells() as u64 }
    }

    /// A lower bound on the cost from one cell to another, both as indices in row order.
    pub(crate) fn between(&self, cell: usize, goal: usize) -> u64 {
        let most = |table: &[u64], bound: fn(u64, u64) -> u64| {
            let [here, there] =
                [cell, goal].map(|index| &table[index * self.count..][..self.count]);
            here.iter().zip(there).map(|(&here, &there)| bound(here, there)).fold(0, u64::max)
        };
        if self.to.is_empty() {
            return most(&self.from, u64::abs_diff);
        }
        let outward = most(&self.from, |here, there| there.saturating_sub(here));
        outward.max(most(&self.to, u64::saturating_sub))
    }
}

/// The cell of each region with the greatest distance; the first in row order wins a tie.
fn farthest(grid: &Grid, regions: &Regions, distances: &[u64]) -> Vec<Cell> {
    let mut best: Vec<Option<(u64, Cell)>> = vec![None; regions.count()];
    for (index, &distance) in distances.iter().enumerate() {
        let cell = grid.size().cell(index);
        if let Some(region) = regions.of(cell)
            && best[region].is_none_or(|(most, _)| distance > most)
        {
            best[region] = Some((distance, cell));
        }
    }
    best.into_iter().flatten().map(|(_, cell)| cell).collect()
}

/// Dijkstra's algorithm over the whole grid, from or to the nearest of `sources`.
fn distances(grid: &Grid, moves: Moves, sources: &[Cell], direction: Direction) -> Vec<u64> {
    let (size, diagonal) = (grid.size(), Cost::diagonal(moves));
    let mut distances = vec![u64::MAX; size.cells()];
    // The distance and the cell's index share one number, which compares faster than a pair.
    let entry =
        |distance: u64, cell| Reverse(u128::from(distance) << 64 | size.index(cell) as u128);
    let mut heap = BinaryHeap::new();
    for &source in sources {
        distances[size.index(source)] = 0;
        heap.push(entry(0, source));
        while let Some(Reverse(nearest)) = heap.pop() {
            let (distance, cell) = ((nearest >> 64) as u64, size.cell(nearest as u32 as usize));
            if distance > distances[size.index(cell)] {
                continue;
            }
            for next in grid.neighbours(cell, moves) {
                let (from, to) =
                    if direction == Direction::Forward { (cell, next) } else { (next, cell) };
                let further = distance + step_cost(grid, diagonal, from, to).units();
                if further < distances[size.index(next)] {
                    distances[size.index(next)] = further;
                    heap.push(entry(further, next));
                }
            }
        }
    }
    distances
}
