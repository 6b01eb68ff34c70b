//! Grid searches behind one trait, with exact counters and checked paths.
//!
//! ```
//! use maze::{Cell, Grid, Moves};
//! use search::{AStar, Problem, Search};
//!
//! let grid = Grid::from_rows(["S#G", "..."])?;
//! let problem = Problem::new(&grid, Cell::new(0, 0), Cell::new(2, 0), Moves::Four)?;
//!
//! let outcome = AStar::new().search(&problem, None)?;
//! assert_eq!(outcome.counters().expanded, 4);
//! assert_eq!(problem.replay(outcome.path())?.length, 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`algorithms`] has each search as a textbook has it, and a [`Registry`] finds them by name. A
//! [`Lineup`] runs several on a problem and holds each to its [`Guarantee`]. An algorithm of your
//! own implements [`Search`], perhaps with a [`Tree`], an [`OpenList`] and a [`Log`]; it joins a
//! [`Registry`], and is tried by [`check_conformance`].

pub mod algorithms;

mod check;
mod cost;
mod heuristic;
mod outcome;
mod parts;
mod prepared;
mod problem;
mod registry;
mod trace;
mod tuned;

pub use algorithms::astar::AStar;
pub use algorithms::beam::Beam;
pub use algorithms::bfs::Bfs;
pub use algorithms::biastar::BiAStar;
pub use algorithms::bibfs::BiBfs;
pub use algorithms::dfs::{Dfs, Mark};
pub use algorithms::dijkstra::Dijkstra;
pub use algorithms::greedy::Greedy;
pub use algorithms::idastar::{IdaStar, Memory};
pub use algorithms::iddfs::Iddfs;
pub use algorithms::jps::Jps;
pub use algorithms::jps_plus::JpsPlus;
pub use algorithms::nbs::Nbs;
pub use algorithms::subgoals::{Hierarchy, Subgoals};
pub use algorithms::tremaux::Tremaux;
pub use algorithms::wall_follower::{Hand, WallFollower};
pub use check::{
    Conformance, ConformanceCheck, Counterexample, Failure, Fault, Guarantee, Lineup, Replay, Run,
    check_conformance,
};
pub use cost::Cost;
pub use heuristic::{Estimator, Heuristic};
pub use outcome::{Counters, Outcome, Status};
pub use parts::{GoalTest, Log, Node, OpenList, Order, Ties, Tree};
pub use problem::Problem;
pub use registry::{Algorithm, Registration, Registry};
pub use trace::{Direction, Event, EventKind, Trace};

use maze::{Grid, Moves};

/// A search algorithm. An instance owns its scratch memory and reuses it; each thread builds its own.
///
/// One instance meets grids of any size under any move rule. No search may change a later outcome.
pub trait Search: Send {
    /// What this algorithm promises here, or why it cannot run.
    ///
    /// A study asks before any maze is generated, with a small grid that has the lightest and
    /// heaviest weight of each setting.
    fn guarantee(&self, grid: &Grid, moves: Moves) -> Result<Guarantee, Unsupported>;

    /// Builds per-grid tables ahead of time. It never changes an outcome, and need not be called.
    fn prepare(&mut self, _grid: &Grid, _moves: Moves) {}

    /// Searches, and records each event in `trace` where one is given.
    fn search(
        &mut self,
        problem: &Problem<'_>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Unsupported>;

    /// About how much scratch memory a cell takes. A study uses fewer threads where it would not fit.
    ///
    /// A built-in algorithm traces in its plain loop, so a traced search takes what its
    /// [plain](Algorithm::plain) instance says here, and the memory of the trace.
    fn bytes_per_cell(&self) -> usize {
        16
    }

    /// The expansions after which it gives up whatever it promises, where it has such a limit.
    fn gives_up_after(&self) -> Option<u64> {
        None
    }
}

/// Why an algorithm gives no outcome: as a rule, that it cannot run on a grid or under a move rule.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{reason}")]
pub struct Unsupported {
    reason: String,
    fault: Option<Box<Fault>>,
}

impl Unsupported {
    /// `reason` follows the algorithm's name in a message: "needs moves `8`".
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), fault: None }
    }

    /// The algorithm did not refuse, but failed, as one in another process can. A [`Lineup`] reports `fault`.
    pub fn failed(fault: Fault) -> Self {
        Self { reason: fault.to_string(), fault: Some(Box::new(fault)) }
    }
}

impl PartialEq for Unsupported {
    fn eq(&self, other: &Self) -> bool {
        self.reason == other.reason
    }
}

impl Eq for Unsupported {}
