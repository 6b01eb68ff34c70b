//! Eller's algorithm: in each row, a coin joins neighbours of different sets, and every set goes
//! south at least once. The last row joins all that is still apart.

use super::lattice::{EAST, Lattice, SOUTH};
use crate::regions::DisjointSets;
use crate::rng::Rng;

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let mut sets = DisjointSets::new(lattice.rooms());
    let mut goes_south = vec![false; lattice.rooms()];
    for y in 0..lattice.rows {
        let mut row: Vec<usize> = (y * lattice.columns..(y + 1) * lattice.columns).collect();
        let last_row = y + 1 == lattice.rows;
        for &room in &row[..row.len() - 1] {
            if (last_row || rng.coin()) && sets.join(room, room + 1) {
                lattice.open(room, EAST);
            }
        }
        if last_row {
            break;
        }
        // In shuffled order, the room that must go south for its set is a random one.
        rng.shuffle(&mut row);
        for &room in &row {
            if !std::mem::replace(&mut goes_south[sets.root(room)], true) || rng.coin() {
                sets.join(room, lattice.open(room, SOUTH));
            }
        }
        for &room in &row {
            goes_south[sets.root(room)] = false;
        }
    }
}
