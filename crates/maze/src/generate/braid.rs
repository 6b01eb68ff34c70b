//! Opens dead ends into loops.

use super::lattice::Lattice;
use crate::rng::Rng;

/// Gives random dead ends a second door until `share` of them are gone.
pub(super) fn braid(lattice: &mut Lattice, share: f64, rng: &mut Rng) {
    let mut dead_ends: Vec<usize> =
        (0..lattice.rooms()).filter(|&room| lattice.doors(room) == 1).collect();
    rng.shuffle(&mut dead_ends);
    let wanted = (share * dead_ends.len() as f64).round() as usize;
    let mut removed = 0;
    for room in dead_ends {
        if removed >= wanted {
            break;
        }
        if lattice.doors(room) == 1
            && let Some(side) =
                lattice.pick_side(room, rng, |side, _| !lattice.has_door(room, side))
        {
            // The door may lead into another dead end, which is then gone too.
            let next = lattice.open(room, side);
            removed += 1 + usize::from(lattice.doors(next) == 2);
        }
    }
}
