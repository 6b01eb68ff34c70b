//! An algorithm of your own, with the whole command line:
//!
//!     cargo run --release --example recency -- check recency
//!     cargo run --release --example recency -- run --algorithms astar,recency:every=4 --out trial
//!
//! It is breadth-first search that now and then takes the newest cell in place of the oldest.

use std::collections::{HashMap, VecDeque};
use std::process::ExitCode;

use experiments::maze::{Grid, Moves, spec};
use experiments::search::{
    Cost, Counters, Event, EventKind, Guarantee, Outcome, Problem, Registration, Registry, Search,
    Trace, Unsupported,
};

struct Recency {
    every: u64,
}

impl Search for Recency {
    fn guarantee(&self, _grid: &Grid, _moves: Moves) -> Result<Guarantee, Unsupported> {
        Ok(Guarantee::AnyPath)
    }

    fn search(
        &mut self,
        problem: &Problem<'_>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported> {
        let mut record = |kind, cell, g| {
            trace.iter_mut().for_each(|trace| trace.record(Event::new(kind, cell, g)));
        };
        let mut counters = Counters::new(0, 1, 1);
        let mut parents = HashMap::from([(problem.start(), None)]);
        let mut frontier = VecDeque::from([(problem.start(), Cost::ZERO)]);
        record(EventKind::Generate, problem.start(), Cost::ZERO);
        loop {
            let newest = counters.expanded.is_multiple_of(self.every);
            let taken = if newest { frontier.pop_back() } else { frontier.pop_front() };
            let Some((cell, g)) = taken else { return Ok(Outcome::unreachable(counters)) };
            if cell == problem.goal() {
                let mut path: Vec<_> = std::iter::successors(Some(cell), |c| parents[c]).collect();
                path.reverse();
                return Ok(Outcome::found(path, counters));
            } else if problem.budget() == Some(counters.expanded) {
                return Ok(Outcome::over_budget(counters));
            }
            counters.expanded += 1;
            record(EventKind::Expand, cell, g);
            for (next, cost) in problem.successors(cell) {
                parents.entry(next).or_insert_with(|| {
                    frontier.push_back((next, g + cost));
                    record(EventKind::Generate, next, g + cost);
                    counters.generated += 1;
                    Some(cell)
                });
            }
            counters.peak_frontier = counters.peak_frontier.max(frontier.len() as u64);
        }
    }
}

fn main() -> ExitCode {
    let recency = Registration::new("recency", "BFS with a jump ahead. Option: every=N", |spec| {
        let every = spec.option("every", 2, |text| spec::number("every", text, 1..=1000))?;
        Ok(Recency { every })
    });
    experiments::main_with(Registry::default().with(recency))
}
