//! A walled room with rectangular obstacles, which may overlap.
//!
//! Obstacles are added until they cover `density` of the inside, and never more: the last one is
//! cut short. A side of an obstacle is at most a sixth of that side of the room.

use crate::parameter::Values;
use crate::rng::Rng;

pub(super) fn lay(values: &Values, rng: &mut Rng) -> Vec<u16> {
    let width = values.size.width() as usize;
    let inside = [width, values.size.height() as usize].map(|side| side.saturating_sub(2));
    let mut cells = vec![0; values.size.cells()];
    if values.density == 1.0 {
        return cells;
    }
    for y in 1..=inside[1] {
        cells[y * width + 1..][..inside[0]].fill(1);
    }
    let mut to_cover = (values.density * (inside[0] * inside[1]) as f64) as usize;
    while to_cover > 0 {
        // An obstacle may hang over the edge, so that every cell has the same chance of cover.
        let [columns, rows] = inside.map(|side| {
            let length = 1 + rng.below(side.div_ceil(6));
            let end = 1 + rng.below(side + length - 1);
            end.saturating_sub(length) + 1..end.min(side) + 1
        });
        for y in rows {
            for cell in &mut cells[y * width..][columns.clone()] {
                if *cell == 1 && to_cover > 0 {
                    *cell = 0;
                    to_cover -= 1;
                }
            }
        }
    }
    cells
}
