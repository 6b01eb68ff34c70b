//! One fuzz target for each parser. `FUZZ_TARGET` chooses it; `run.sh` builds and runs them.
#![no_main]

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use experiments::maze::format::{self, Form, Output, ReadOptions};
use experiments::maze::{Maze, Recipe};
use experiments::search::Registry;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    "maze" => maze(bytes),
    "scenario" => _ = format::read_scenario(bytes),
    "recipe" => recipe(&String::from_utf8_lossy(bytes)),
    "algorithm" => algorithm(&String::from_utf8_lossy(bytes)),
    "folder" => folder(bytes),
    other => panic!("there is no target `{other}`"),
});

/// What is read can be written, and reads back the same.
fn maze(bytes: &[u8]) {
    let mut options = ReadOptions::default();
    options.form = Form::all().get(bytes.len() % 32);
    options.walls = ["0", "#T", "-1,99"].get(bytes.len() % 11).map(|walls| walls.parse().unwrap());
    let Ok(reading) = format::read(bytes, &options) else { return };
    let Ok((start, goal)) = reading.endpoints(None, None) else { return };
    let maze = Maze::new(reading.into_grid(), start.cell, goal.cell).unwrap();
    let written = format::write(&maze, Output::Csv).unwrap();
    assert_eq!(format::read(&written, &ReadOptions::default()).unwrap().grid(), maze.grid());
}

fn recipe(text: &str) {
    let Ok(recipe) = text.parse::<Recipe>() else { return };
    assert_eq!(recipe.to_string().parse(), Ok(recipe));
    if recipe.size().cells() <= 4096 {
        assert_eq!(recipe.generate().grid().size().cells(), recipe.size().cells());
    }
}

fn algorithm(text: &str) {
    let registry = Registry::default();
    if let Ok(algorithm) = registry.parse(text) {
        assert_eq!(registry.parse(algorithm.name()).unwrap().name(), algorithm.name());
    }
}

/// study.toml, runs.csv and manifest.txt, with a zero byte between them.
fn folder(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    for (name, part) in
        ["study.toml", "runs.csv", "manifest.txt"].iter().zip(bytes.split(|&byte| byte == 0))
    {
        fs::write(folder.path().join(name), part).unwrap();
    }
    _ = experiments::execute(&Registry::default(), [Path::new("report"), folder.path()]);
}
