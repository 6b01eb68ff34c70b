//! Random rock, smoothed four times: a cell stays or becomes open where at least five of the nine
//! cells around and including it are open. The border is rock.

use crate::parameter::Values;
use crate::rng::Rng;

const ROUNDS: usize = 4;

pub(super) fn lay(values: &Values, rng: &mut Rng) -> Vec<u16> {
    let (width, height) = (values.size.width() as usize, values.size.height() as usize);
    let mut cells = rng.scatter_walls(width * height, values.fill);
    let mut columns = vec![0; width];
    for _ in 0..ROUNDS {
        let mut smoothed = vec![0; cells.len()];
        for y in 1..height - 1 {
            let [above, here, below] = [y - 1, y, y + 1].map(|y| &cells[y * width..][..width]);
            for (x, column) in columns.iter_mut().enumerate() {
                *column = above[x] + here[x] + below[x];
            }
            for (cell, around) in smoothed[y * width + 1..].iter_mut().zip(columns.windows(3)) {
                *cell = u16::from(around[0] + around[1] + around[2] >= 5);
            }
        }
        cells = smoothed;
    }
    cells
}
