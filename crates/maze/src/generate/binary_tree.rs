//! Every room but the first opens to the north or to the west.

use super::lattice::{Lattice, NORTH, WEST};
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    for room in 0..lattice.rooms() {
        if let Some(side) = lattice.pick_side(room, rng, |side, _| side == NORTH || side == WEST) {
            lattice.open(room, side);
        }
    }
}
