//! The `pathfinding` crate, used well: flat indices on a padded grid, integer costs, and no
//! allocation in a successor function.

use maze::{Cell, Grid, Moves};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, dfs, dijkstra};
use search::Cost;

const STRAIGHT: u64 = Cost::STRAIGHT.units();
const DIAGONAL: u64 = Cost::DIAGONAL.units();

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Method {
    Bfs,
    BiBfs,
    Dfs,
    Dijkstra,
    AStar,
}

pub(crate) struct Peer {
    weights: Vec<u16>,
    stride: u32,
}

impl Peer {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (width, stride) = (grid.size().width() as usize, grid.size().width() as usize + 2);
        let mut weights = vec![0; stride * (grid.size().height() as usize + 2)];
        for (padded, row) in
            weights[stride + 1..].chunks_mut(stride).zip(grid.weights().chunks(width))
        {
            padded[..width].copy_from_slice(row);
        }
        Self { weights, stride: stride as u32 }
    }

    fn weight(&self, index: u32) -> u64 {
        self.weights[index as usize].into()
    }

    fn straight(&self, at: u32) -> impl Iterator<Item = u32> + '_ {
        [at + 1, at + self.stride, at - 1, at - self.stride]
            .into_iter()
            .filter(|&next| self.weight(next) != 0)
    }

    fn four(&self, at: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.straight(at).map(|next| (next, self.weight(next) as u32))
    }

    fn eight(&self, at: u32) -> impl Iterator<Item = (u32, u64)> + '_ {
        let [east, south, west, north] = [at + 1, at + self.stride, at - 1, at - self.stride];
        let diagonals = [(east, south), (west, south), (west, north), (east, north)]
            .into_iter()
            .filter_map(move |(one, other)| {
                let next = one + other - at;
                (self.weight(one) != 0 && self.weight(other) != 0 && self.weight(next) != 0)
                    .then(|| (next, DIAGONAL * self.weight(next)))
            });
        self.straight(at).map(|next| (next, STRAIGHT * self.weight(next))).chain(diagonals)
    }

    /// The indices of the path.
    pub(crate) fn search(
        &self,
        method: Method,
        moves: Moves,
        (start, goal): (Cell, Cell),
    ) -> Option<Vec<u32>> {
        let [from, to] = [start, goal].map(|cell| (cell.y + 1) * self.stride + cell.x + 1);
        let apart = |at: u32| {
            ((at % self.stride).abs_diff(goal.x + 1), (at / self.stride).abs_diff(goal.y + 1))
        };
        let manhattan = |&at: &u32| apart(at).0 + apart(at).1;
        let octile = |&at: &u32| {
            let (dx, dy) = apart(at);
            STRAIGHT * u64::from(dx.max(dy)) + (DIAGONAL - STRAIGHT) * u64::from(dx.min(dy))
        };
        let is_goal = |&at: &u32| at == to;
        match (method, moves) {
            (Method::Bfs, _) => bfs(&from, |&at| self.straight(at), is_goal),
            (Method::BiBfs, _) => {
                bfs_bidirectional(&from, &to, |&at| self.straight(at), |&at| self.straight(at))
            }
            (Method::Dfs, _) => dfs(from, |&at| self.straight(at), is_goal),
            (Method::Dijkstra, Moves::Four) => {
                dijkstra(&from, |&at| self.four(at), is_goal).map(|found| found.0)
            }
            (Method::Dijkstra, _) => {
                dijkstra(&from, |&at| self.eight(at), is_goal).map(|found| found.0)
            }
            (Method::AStar, Moves::Four) => {
                astar(&from, |&at| self.four(at), manhattan, is_goal).map(|found| found.0)
            }
            (Method::AStar, _) => {
                astar(&from, |&at| self.eight(at), octile, is_goal).map(|found| found.0)
            }
        }
    }

    pub(crate) fn cells(&self, path: &[u32]) -> Vec<Cell> {
        path.iter().map(|at| Cell::new(at % self.stride - 1, at / self.stride - 1)).collect()
    }
}
