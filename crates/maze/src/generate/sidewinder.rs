//! Each row is cut into runs by a coin, and each run opens north once. The top row is one passage.

use super::lattice::{EAST, Lattice, NORTH};
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let mut run_start = 0;
    for room in 0..lattice.rooms() {
        let top_row = !lattice.has_neighbour(room, NORTH);
        if lattice.has_neighbour(room, EAST) && (top_row || rng.coin()) {
            lattice.open(room, EAST);
            continue;
        }
        if !top_row {
            lattice.open(run_start + rng.below(room + 1 - run_start), NORTH);
        }
        run_start = room + 1;
    }
}
