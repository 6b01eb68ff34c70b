//! A random depth-first walk from a random room, which backs up wherever it is stuck.

use super::lattice::Lattice;
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let mut trail = vec![rng.below(lattice.rooms()) as u32];
    while let Some(&room) = trail.last() {
        match lattice.pick_unvisited(room as usize, rng) {
            Some(side) => trail.push(lattice.open(room as usize, side) as u32),
            None => _ = trail.pop(),
        }
    }
}
