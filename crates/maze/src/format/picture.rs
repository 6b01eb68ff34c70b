//! Images with one pixel per cell: dark is a wall, light or transparent is open.

use super::{ReadError, Reading};

pub(super) fn recognise(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0x89, b'P', b'N', b'G', ..]
            | [b'G', b'I', b'F', b'8', ..]
            | [b'B', b'M', _, _, _, _, 0, 0, ..]
            | [b'P', b'1'..=b'6', b'\n' | b'\r', ..]
            | [b'P', b'1'..=b'6', b' ', b'0'..=b'9' | b'#', ..]
    )
}

#[cfg(not(feature = "image"))]
pub(super) fn read(_bytes: &[u8], _threshold: u8) -> Result<Reading, ReadError> {
    Err(ReadError::new("reading an image needs the cargo feature `image` of the crate `maze`"))
}

#[cfg(feature = "image")]
pub(super) fn read(bytes: &[u8], threshold: u8) -> Result<Reading, ReadError> {
    use image::{DynamicImage, ImageDecoder, ImageReader};

    use crate::{Grid, Size};

    /// More than any of the formats can compress into a byte.
    const PIXELS_PER_BYTE: usize = 10_000;

    let damaged = |error: &dyn std::fmt::Display| {
        ReadError::new(format!("the image cannot be read ({error}); save it again as PNG"))
    };
    let reader = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.map_err(|e| damaged(&e))?.into_decoder().map_err(|e| damaged(&e))?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width.into(), height.into()).map_err(ReadError::new)?;
    if size.cells() / PIXELS_PER_BYTE > bytes.len() {
        return Err(damaged(&format!("it is too short for the {size} pixels that it claims")));
    }
    let pixels = DynamicImage::from_decoder(decoder).map_err(|e| damaged(&e))?.into_luma_alpha8();
    let open = |pixel: &image::LumaA<u8>| u16::from(pixel[0] >= threshold || pixel[1] < 128);
    let grid = Grid::filled(size, pixels.pixels().map(open).collect());
    if grid.open_cells() == 0 {
        return Err(ReadError::new(format!(
            "every pixel is darker than {threshold}; lower --threshold"
        )));
    }
    Ok(Reading::new(grid, Vec::new()).noting([format!("pixels darker than {threshold} are walls")]))
}
