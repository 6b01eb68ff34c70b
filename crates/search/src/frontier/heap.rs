//! The plain frontier: a binary heap, for any heuristic, tie rule and weights.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Order;
use crate::cells::{Node, Store, Visit};

/// Which of the cells with the lowest f comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    LargerG,
    SmallerG,
    Newest,
    Oldest,
}

#[derive(Clone, Copy)]
pub(crate) struct Rank {
    pub(crate) h: Option<u64>,
    pub(crate) f: u64,
}

/// f above the tie on g; then the tie on age above the cell.
type Entry = Reverse<(u128, u64)>;

#[derive(Default)]
pub(crate) struct Heap(BinaryHeap<Entry>);

impl Heap {
    pub(crate) fn begin<R: Fn(Node) -> Rank>(&mut self, ties: Ties, rank: R) -> Ranked<'_, R> {
        self.0.clear();
        Ranked { entries: &mut self.0, ties, rank, age: 0, f: 0 }
    }
}

pub(crate) struct Ranked<'a, R> {
    entries: &'a mut BinaryHeap<Entry>,
    ties: Ties,
    pub(super) rank: R,
    /// There is at most one push per pair of neighbours, so this stays below 2^30.
    age: u32,
    f: u64,
}

impl<R: Fn(Node) -> Rank> Order for Ranked<'_, R> {
    #[inline(always)]
    fn push(&mut self, node: Node) {
        let (by_g, by_age) = match self.ties {
            Ties::LargerG => (!node.g, !self.age),
            Ties::SmallerG => (node.g, !self.age),
            Ties::Newest => (0, !self.age),
            Ties::Oldest => (0, self.age),
        };
        self.age += 1;
        let first = u128::from((self.rank)(node).f) << 64 | u128::from(by_g);
        self.entries.push(Reverse((first, u64::from(by_age) << 32 | u64::from(node.visit.0))));
    }

    #[inline(always)]
    fn pop<const N: usize, const W: bool>(&mut self, _: &Store<'_, N, W>) -> Option<Visit> {
        let Reverse((first, second)) = self.entries.pop()?;
        self.f = (first >> 64) as u64;
        Some(Visit(second as u32))
    }

    fn level(&self) -> u64 {
        self.f
    }
}
