//! Kruskal's algorithm: takes the walls in random order, and opens each that joins two parts.

use super::lattice::Lattice;
use crate::regions::DisjointSets;
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let mut walls = lattice.inner_walls();
    rng.shuffle(&mut walls);
    let mut parts = DisjointSets::new(lattice.rooms());
    for (room, side) in walls {
        let (room, side) = (room as usize, side.into());
        if parts.join(room, lattice.beyond(room, side)) {
            lattice.open(room, side);
        }
    }
}
