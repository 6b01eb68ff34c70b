//! Prim's algorithm on a frontier of rooms: joins a random frontier room to a random neighbour in the maze.

use super::lattice::Lattice;
use crate::rng::Rng;

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Outside,
    Frontier,
    Inside,
}

pub(super) fn carve(lattice: &mut Lattice, rng: &mut Rng) {
    let mut states = vec![Room::Outside; lattice.rooms()];
    let mut frontier = vec![rng.below(lattice.rooms())];
    while !frontier.is_empty() {
        let room = frontier.swap_remove(rng.below(frontier.len()));
        states[room] = Room::Inside;
        if let Some(side) = lattice.pick_side(room, rng, |_, next| states[next] == Room::Inside) {
            lattice.open(room, side);
        }
        for side in (0..4).filter(|&side| lattice.has_neighbour(room, side)) {
            let next = lattice.beyond(room, side);
            if states[next] == Room::Outside {
                states[next] = Room::Frontier;
                frontier.push(next);
            }
        }
    }
}
