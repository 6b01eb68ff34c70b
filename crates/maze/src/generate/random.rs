//! Each cell is a wall with probability `density`.

use crate::endpoints::Endpoints;
use crate::parameter::Values;
use crate::rng::Rng;

pub(super) fn lay(values: &Values, rng: &mut Rng) -> Vec<u16> {
    let count = values.size.cells();
    let mut cells = rng.scatter_walls(count, values.density);
    if values.endpoints == Endpoints::Corners {
        (cells[0], cells[count - 1]) = (1, 1);
    }
    cells
}
