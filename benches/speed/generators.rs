//! Each generator at two sizes, the second with ten times the cells.

use maze::Generator;

use crate::clock::{Clock, table};
use crate::maps::grid;

pub(crate) fn time(clock: &mut Clock) -> String {
    let row = |generator: &Generator| {
        let per_cell = |side: u32| {
            // The time that one maze takes varies with its seed, most of all for `wilson`.
            let mazes = || {
                (0..2)
                    .map(|index| {
                        grid(&format!("{}:size={side}:index={index}", generator.name()))
                            .open_cells()
                    })
                    .sum::<usize>()
            };
            1e9 * clock.time(&format!("generate {side}"), generator.name(), mazes)
                / f64::from(2 * side * side)
        };
        (generator.name().to_owned(), [512, 1619].map(per_cell).into())
    };
    let rows: Vec<_> = Generator::all().iter().map(row).collect();
    table("Nanoseconds per cell to generate a maze:", &["generator", "512x512", "1619x1619"], &rows)
}
