//! Division: splits a chamber by a wall with one door, until every chamber is one room.
//!
//! The wall is drawn across a side with a chance in proportion to that side's length.

use super::lattice::{EAST, Lattice, SOUTH};
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let columns = lattice.columns;
    let mut chambers = vec![(0, columns, lattice.rows)];
    while let Some((corner, width, height)) = chambers.pop() {
        if width == 1 && height == 1 {
            continue;
        }
        if height == 1 || (width > 1 && rng.below(width + height) < width) {
            let left = 1 + rng.below(width - 1);
            lattice.open(corner + rng.below(height) * columns + left - 1, EAST);
            chambers.extend([(corner, left, height), (corner + left, width - left, height)]);
        } else {
            let top = 1 + rng.below(height - 1);
            lattice.open(corner + (top - 1) * columns + rng.below(width), SOUTH);
            chambers.extend([(corner, width, top), (corner + top * columns, width, height - top)]);
        }
    }
}
