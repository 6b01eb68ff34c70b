//! Times mazelab beside the `pathfinding` crate and its own plain loops, and ends with tables of ratios in Markdown.
//!
//! `MAZELAB_SCENARIOS=DIR` times the 512x512 Moving AI scenarios under DIR in place of generated mazes.

mod baselines;
mod batch;
mod clock;
mod generators;
mod maps;
mod peer;
mod programs;
mod searches;
mod tuned;

use std::path::PathBuf;

use clock::Clock;

fn main() {
    let mut clock = Clock::from_arguments();
    let tables = match std::env::var_os("MAZELAB_SCENARIOS").map(PathBuf::from) {
        Some(folder) => {
            let maps = maps::from_scenarios(&folder);
            [
                searches::compare(&mut clock, &maps, searches::TARGETED),
                batch::scenario_runs(&mut clock, &maps),
            ]
            .concat()
        }
        None => {
            let maps = maps::generated();
            // These serve whoever changes the code, and are left out of the tables for the docs.
            let for_developers = [
                generators::time(&mut clock),
                searches::on_a_huge_grid(&mut clock),
                tuned::beside_plain(&mut clock, &maps),
            ];
            println!("{}", for_developers.concat());
            [
                searches::compare(&mut clock, &maps, searches::CONTESTS.len()),
                searches::variants(&mut clock, &maps),
                baselines::beside_jps(&mut clock, &maps),
                batch::generated(&mut clock),
                programs::overheads(&mut clock),
            ]
            .concat()
        }
    };
    println!("\n<!-- tables -->{tables}");
}
