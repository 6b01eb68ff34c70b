//! Connected regions.

use crate::{Cell, Grid, Size};

/// The 4-connected regions of a grid, numbered from 0 in the row order of their first cells.
///
/// A diagonal needs an open cell beside it, so the regions are the same under every move rule.
#[derive(Clone, Debug)]
pub struct Regions {
    size: Size,
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

const WALL: u32 = u32::MAX;

impl Regions {
    /// Finds the regions of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (size, width) = (grid.size(), grid.size().width() as usize);
        let weights = grid.weights();
        let mut sets = DisjointSets::new(size.cells());
        for (index, _) in weights.iter().enumerate().filter(|&(_, &weight)| weight != 0) {
            if index % width > 0 && weights[index - 1] != 0 {
                sets.join(index - 1, index);
            }
            if index >= width && weights[index - width] != 0 {
                sets.join(index - width, index);
            }
        }
        // A cell's parent comes before it, so in row order the parent already holds its label.
        let mut labels = sets.parents;
        let mut sizes = Vec::new();
        for (index, &weight) in weights.iter().enumerate() {
            let parent = labels[index] as usize;
            if weight == 0 {
                labels[index] = WALL;
            } else if parent == index {
                labels[index] = sizes.len() as u32;
                sizes.push(1);
            } else {
                labels[index] = labels[parent];
                sizes[labels[index] as usize] += 1;
            }
        }
        Self { size, labels, sizes }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The region of `cell`; `None` for a wall or a cell off the grid.
    pub fn of(&self, cell: Cell) -> Option<usize> {
        let label = self.size.contains(cell).then(|| self.labels[self.size.index(cell)])?;
        (label != WALL).then_some(label as usize)
    }

    /// The cells of the largest region as indices in row order. The first region wins a tie.
    pub(crate) fn into_largest(self) -> Vec<u32> {
        let largest = (0..self.sizes.len() as u32).rev().max_by_key(|&r| self.sizes[r as usize]);
        let labelled = (0..).zip(self.labels);
        labelled.filter_map(|(index, label)| (Some(label) == largest).then_some(index)).collect()
    }
}

/// Union-find in which a set's root is its lowest member.
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub(crate) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
