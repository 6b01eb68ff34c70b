//! A race as a GIF: every algorithm makes the same number of expansions in a frame.

use std::iter::Peekable;

use maze::Cell;
use search::{Event, EventKind};

use super::palette::{self, Colour, FRONTIER, GOAL, GROUND, PATH, Ramp, START, UNCHANGED, WALL};
use super::raster::{Raster, Zoom};
use super::svg::Svg;
use super::{Exploration, Scene, columns};
use crate::export::{self, CHARACTER_WIDTH};
use crate::text;

/// Searches up to this long show every expansion; longer ones take [`FRAMES`].
const EVERY_STEP: u64 = 400;
const FRAMES: u64 = 100;
const MARGIN: usize = 14;
const LINE: usize = 18;
/// In hundredths of a second.
const LAST_DELAY: u16 = 300;

/// One algorithm's part of the picture.
struct Lane<'a, Events: Iterator> {
    search: &'a Exploration<'a>,
    events: Peekable<Events>,
    /// The top left pixel of its grid.
    origin: (usize, usize),
    is_expanded: Vec<bool>,
    expanded: u64,
    is_done: bool,
}

struct Stage<'a> {
    scene: &'a Scene<'a>,
    zoom: Zoom,
    lane_width: usize,
    most: u64,
    canvas: Raster,
}

pub(crate) fn draw(scene: &Scene<'_>) -> Vec<u8> {
    let (grid, count) = (scene.grid, scene.searches.len());
    let columns = columns(count, grid);
    let zoom = Zoom::to_fit(grid.size(), (1280 / columns).clamp(128, 640), 28);
    let (width, height) = zoom.extent(grid.size());
    let most = scene
        .searches
        .iter()
        .map(|search| search.run.outcome.counters().expanded)
        .max()
        .unwrap_or(0);
    let characters = |search: &Exploration<'_>| {
        (search.name.len().min(60) * 5 / 4).max(status(search, most, true).len())
    };
    let longest = scene.searches.iter().map(characters).max().unwrap_or(0);
    let lane_width = width.max((longest as f64 * 12.0 * CHARACTER_WIDTH) as usize);
    let (across, down) = (lane_width + MARGIN, height + 2 * LINE + 6 + MARGIN);
    let canvas = Raster::new(MARGIN + across * columns, MARGIN + down * count.div_ceil(columns));
    let mut stage = Stage { scene, zoom, lane_width, most, canvas };

    let lane = |(place, search)| {
        let search: &Exploration<'_> = search;
        let origin =
            (MARGIN + across * (place % columns), MARGIN + down * (place / columns) + 2 * LINE + 6);
        let is_expanded = vec![false; grid.size().cells()];
        Lane {
            search,
            events: search.events(grid).peekable(),
            origin,
            is_expanded,
            expanded: 0,
            is_done: false,
        }
    };
    let mut lanes: Vec<_> = scene.searches.iter().enumerate().map(lane).collect();
    lanes.iter().for_each(|lane| stage.set(lane.origin, lane.search.name));

    let step = if most <= EVERY_STEP { 1 } else { most.div_ceil(FRAMES) };
    let frames = most.div_ceil(step);
    let delay = (800 / frames.max(1)).clamp(4, 25) as u16;
    let mut bytes = Vec::new();
    let mut encoder = gif::Encoder::new(
        &mut bytes,
        stage.canvas.width as u16,
        stage.canvas.height as u16,
        &palette::bytes(),
    )
    .expect(WRITABLE);
    encoder.set_repeat(gif::Repeat::Infinite).expect(WRITABLE);
    let mut shown = Raster { pixels: vec![UNCHANGED; stage.canvas.pixels.len()], ..stage.canvas };
    for frame in 0..=frames {
        lanes
            .iter_mut()
            .filter(|lane| !lane.is_done)
            .for_each(|lane| stage.advance(lane, frame * step));
        encoder
            .write_frame(&changes(
                &mut shown,
                &stage.canvas,
                if frame == frames { LAST_DELAY } else { delay },
            ))
            .expect(WRITABLE);
    }
    drop(encoder);
    bytes
}

const WRITABLE: &str = "a vector takes any frame";

fn status(search: &Exploration<'_>, expanded: u64, is_done: bool) -> String {
    format!(
        "{} expanded{}",
        text::count(expanded),
        if is_done { format!("; {}", search.result()) } else { String::new() }
    )
}

impl Stage<'_> {
    /// Draws the maze and the name.
    fn set(&mut self, (x, y): (usize, usize), name: &str) {
        let (grid, (width, height)) = (self.scene.grid, self.zoom.extent(self.scene.grid.size()));
        self.canvas.fill((x - 1, y - 1), (width + 2, height + 2), WALL);
        for cell in self.zoom.shown(grid.size()) {
            self.paint((x, y), cell, 0, palette::terrain(grid, grid.weight(cell)));
        }
        self.write(
            (x, y - 2 * LINE - 6),
            14.0,
            r#"font-weight="bold""#,
            &text::shortened(name, 60),
        );
    }

    /// Fills a cell, but for `inset` pixels along each edge.
    fn paint(&mut self, (left, top): (usize, usize), cell: Cell, inset: usize, colour: Colour) {
        let ((x, y), side) = (self.zoom.corner(cell), self.zoom.pixels - 2 * inset);
        self.canvas.fill((left + x + inset, top + y + inset), (side, side), colour);
    }

    fn write(&mut self, (x, y): (usize, usize), size: f64, attributes: &str, words: &str) {
        let mut svg = Svg::default();
        svg.text((0.0, 13.0), size, attributes, words);
        let pixmap = export::pixels(&svg.finish(self.lane_width as f64, LINE as f64), 1.0);
        for (row, line) in pixmap.pixels().chunks_exact(self.lane_width).enumerate() {
            let target = &mut self.canvas.pixels[(y + row) * self.canvas.width + x..];
            target.iter_mut().zip(line).for_each(|(slot, pixel)| {
                *slot = Ramp::Grey.at(f64::from(255 - pixel.green()) / 221.0)
            });
        }
    }

    /// Plays the events up to expansion number `until`.
    fn advance<'a>(&mut self, lane: &mut Lane<'a, impl Iterator<Item = &'a Event>>, until: u64) {
        let (grid, origin, zoom) = (self.scene.grid, lane.origin, self.zoom);
        // On weighted ground, a rim of each cell keeps its shade.
        let inset = if grid.lightest() == grid.heaviest() { 0 } else { zoom.pixels / 5 };
        while let Some(event) =
            lane.events.next_if(|event| event.kind != EventKind::Expand || lane.expanded < until)
        {
            let is_expanded = &mut lane.is_expanded[grid.size().index(event.cell)];
            let is_shown = [event.cell.x, event.cell.y]
                .iter()
                .all(|&at| (at as usize).is_multiple_of(zoom.cells));
            let colour = if event.kind == EventKind::Expand {
                Ramp::Order.at(lane.expanded as f64 / self.most as f64)
            } else {
                FRONTIER
            };
            if is_shown && !*is_expanded {
                self.paint(origin, event.cell, inset, colour);
            }
            *is_expanded |= event.kind == EventKind::Expand;
            lane.expanded += u64::from(event.kind == EventKind::Expand);
        }
        let expanded = lane.search.run.outcome.counters().expanded;
        lane.is_done = until >= expanded;
        if lane.is_done {
            lane.search.path().windows(2).for_each(|step| self.connect(origin, step[0], step[1]));
        }
        for (cell, colour) in
            self.scene.endpoints.iter().flat_map(|&(start, goal)| [(goal, GOAL), (start, START)])
        {
            let ((x, y), radius) = (self.centre(origin, cell), (zoom.pixels * 2 / 5).max(5));
            self.spot((x, y), radius + 1, colour == START, GROUND);
            self.spot((x, y), radius, colour == START, colour);
        }
        self.write(
            (origin.0, origin.1 - LINE - 6),
            12.0,
            "",
            &status(lane.search, until.min(expanded), lane.is_done),
        );
    }

    fn centre(&self, (left, top): (usize, usize), cell: Cell) -> (usize, usize) {
        let (x, y) = self.zoom.corner(cell);
        (left + x + self.zoom.pixels / 2, top + y + self.zoom.pixels / 2)
    }

    fn connect(&mut self, origin: (usize, usize), from: Cell, to: Cell) {
        let (from, to, steps) =
            (self.centre(origin, from), self.centre(origin, to), self.zoom.pixels);
        let width = (self.zoom.pixels / 4).max(self.zoom.pixels.min(2));
        for step in 0..=steps {
            let along =
                |from: usize, to: usize| (from * (steps - step) + to * step) / steps - width / 2;
            self.canvas.fill((along(from.0, to.0), along(from.1, to.1)), (width, width), PATH);
        }
    }

    /// A disc or a square.
    fn spot(&mut self, (x, y): (usize, usize), radius: usize, is_round: bool, colour: Colour) {
        for row in 0..=2 * radius {
            let half = if is_round {
                (radius * radius + radius - row.abs_diff(radius).pow(2)).isqrt()
            } else {
                radius
            };
            self.canvas.fill((x - half, y + row - radius), (2 * half + 1, 1), colour);
        }
    }
}

/// The frame that turns `shown` into `canvas`: only the rows that differ, and only their new pixels.
fn changes(shown: &mut Raster, canvas: &Raster, delay: u16) -> gif::Frame<'static> {
    let width = canvas.width;
    let mut differing = (0..canvas.height).filter(|row| {
        shown.pixels[row * width..][..width] != canvas.pixels[row * width..][..width]
    });
    let first = differing.next().unwrap_or(0);
    let rows = first..differing.next_back().unwrap_or(first) + 1;
    let span = rows.start * width..rows.end * width;
    let pixels = shown.pixels[span.clone()].iter_mut().zip(&canvas.pixels[span]);
    let buffer: Vec<Colour> = pixels
        .map(|(old, &new)| if std::mem::replace(old, new) == new { UNCHANGED } else { new })
        .collect();
    gif::Frame {
        delay,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        top: rows.start as u16,
        width: width as u16,
        height: rows.len() as u16,
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}
