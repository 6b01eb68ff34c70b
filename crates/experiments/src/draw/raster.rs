//! Pictures of palette colours, and how cells map to their pixels.

use maze::{Cell, Size};

use super::palette::{Colour, GROUND};

#[derive(Clone)]
pub(super) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Colour>,
}

impl Raster {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![GROUND; width * height] }
    }

    /// What lies outside the picture is left out.
    pub(super) fn fill(
        &mut self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
        colour: Colour,
    ) {
        for row in self.pixels.chunks_exact_mut(self.width).skip(y).take(height) {
            row[x.min(self.width)..(x + width).min(self.width)].fill(colour);
        }
    }
}

/// Several pixels to a cell, or on a large grid several cells to a pixel.
#[derive(Clone, Copy)]
pub(super) struct Zoom {
    pub(super) pixels: usize,
    pub(super) cells: usize,
}

impl Zoom {
    /// The largest at which the longer side takes at most `extent` pixels, and a cell at most `most`.
    pub(super) fn to_fit(size: Size, extent: usize, most: usize) -> Self {
        let side = size.width().max(size.height()) as usize;
        // An even step would see only the walls, or only the rooms, of a carved maze.
        Self { pixels: (extent / side).clamp(1, most), cells: side.div_ceil(extent) | 1 }
    }

    pub(super) fn extent(self, size: Size) -> (usize, usize) {
        let side = |cells: u32| (cells as usize).div_ceil(self.cells) * self.pixels;
        (side(size.width()), side(size.height()))
    }

    /// The top left pixel of a cell.
    pub(super) fn corner(self, cell: Cell) -> (usize, usize) {
        (cell.x as usize / self.cells * self.pixels, cell.y as usize / self.cells * self.pixels)
    }

    /// The cells that are shown, where a pixel stands for several.
    pub(super) fn shown(self, size: Size) -> impl Iterator<Item = Cell> {
        let along = move |side: u32| (0..side).step_by(self.cells);
        along(size.height()).flat_map(move |y| along(size.width()).map(move |x| Cell::new(x, y)))
    }
}
