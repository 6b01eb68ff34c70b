//! A random walk until it is stuck, then another from the first room that no walk has visited.
//!
//! The first walk starts top left. So the first unvisited room always has a visited neighbour,
//! the hunt never has to go back, and the whole takes linear time.

use super::lattice::Lattice;
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    for mut room in 0..lattice.rooms() {
        if lattice.doors(room) > 0 {
            continue;
        }
        if let Some(side) = lattice.pick_side(room, rng, |_, next| lattice.doors(next) > 0) {
            lattice.open(room, side);
        }
        while let Some(side) = lattice.pick_unvisited(room, rng) {
            room = lattice.open(room, side);
        }
    }
}
