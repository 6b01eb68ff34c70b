//! Puts the entries of one f in the order of the tie rule `larger-g`.
//!
//! They are loaded oldest first and sorted stably by g, so the top of the stack has the largest g
//! and is the newest of those. A successor with the same f has a larger g than its parent, which
//! had the largest, so it belongs on top, and the stack stays sorted.

use crate::cells::{Store, Visit};
use crate::cost::STRAIGHT;

/// Up to this many entries, a comparison sort is the faster.
const FEW: usize = 24;

#[derive(Default)]
pub(super) struct Level {
    /// The first `len` are loaded; the rest is room.
    nodes: Vec<(u64, Visit)>,
    len: usize,
    starts: Vec<u32>,
}

impl Level {
    /// Adds an entry unless it is stale, without a branch.
    #[inline(always)]
    pub(super) fn load<const N: usize, const W: bool>(
        &mut self,
        visit: Visit,
        cells: &Store<'_, N, W>,
    ) {
        if self.len == self.nodes.len() {
            self.nodes.resize(2 * self.len + FEW, (0, visit));
        }
        let (waiting, g) = cells.waiting(visit);
        self.nodes[self.len] = (g, visit);
        self.len += usize::from(waiting);
    }

    /// Moves what was loaded onto the empty `stack`.
    #[inline(always)]
    pub(super) fn sort_into(&mut self, stack: &mut Vec<Visit>) {
        let nodes = &mut self.nodes[..std::mem::take(&mut self.len)];
        if nodes.len() > FEW && count_into(nodes, &mut self.starts, stack) {
            return;
        }
        nodes.sort_by_key(|&(g, _)| g);
        stack.extend(nodes.iter().map(|&(_, visit)| visit));
    }
}

/// A counting sort, where the values of g are close enough together. Says whether they were.
fn count_into(nodes: &[(u64, Visit)], starts: &mut Vec<u32>, stack: &mut Vec<Visit>) -> bool {
    let (least, most) =
        nodes.iter().fold((u64::MAX, 0), |(least, most), &(g, _)| (g.min(least), g.max(most)));
    let slot = |g: u64| ((g - least) / STRAIGHT) as usize;
    if slot(most) > 16 * nodes.len() || nodes.iter().any(|&(g, _)| (g - least) % STRAIGHT != 0) {
        return false;
    }
    starts.clear();
    starts.resize(slot(most) + 1, 0);
    nodes.iter().for_each(|&(g, _)| starts[slot(g)] += 1);
    starts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    stack.resize(nodes.len(), Visit(0));
    for &(g, visit) in nodes {
        let place = &mut starts[slot(g)];
        stack[*place as usize] = visit;
        *place += 1;
    }
    true
}
