//! A lattice of rooms with doors one cell wide: a spanning tree of doors, so that every room can
//! be reached, and a door in half of the other walls.

use super::kruskal;
use super::lattice::Lattice;
use crate::parameter::Values;
use crate::rng::Rng;

pub(super) fn lay(values: &Values, rng: &mut Rng) -> Vec<u16> {
    let mut lattice = Lattice::new(values.size, values.room);
    kruskal::carve(&mut lattice, rng);
    for (room, side) in lattice.inner_walls() {
        if rng.coin() {
            lattice.open(room as usize, side.into());
        }
    }
    lattice.cells(|| {
        let place = rng.below(values.room);
        place..place + 1
    })
}
