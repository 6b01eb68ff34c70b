//! The built-in algorithms. A new one is a file here and a line in [`registrations`].

pub(crate) mod astar;
pub(crate) mod bfs;
mod biastar;
mod bibfs;
mod dfs;
mod dijkstra;
mod greedy;
mod jps;

use crate::Registration;
use crate::estimate::SETTLED;

#[rustfmt::skip]
pub(crate) fn registrations() -> Vec<Registration> {
    vec![
        Registration::new("astar", astar::SUMMARY, astar::AStar::from_spec).with_counters(&[SETTLED]),
        Registration::new("bfs", "breadth-first search: the fewest steps", |_| Ok(bfs::Bfs::default())),
        Registration::new("dfs", "depth-first search: some path", |_| Ok(dfs::Dfs::default())),
        Registration::new("dijkstra", "Dijkstra's algorithm: the least cost", |_| Ok(dijkstra::Dijkstra::default())),
        Registration::new("greedy", "best-first on h alone: some path. Options: heuristic, landmarks, as for astar", greedy::Greedy::from_spec).with_counters(&[SETTLED]),
        Registration::new("bibfs", "breadth-first search from both ends: the fewest steps", |_| Ok(bibfs::BiBfs::default())),
        Registration::new("biastar", "bidirectional A* (BAE*): the least cost", |_| Ok(biastar::BiAStar::default())),
        Registration::new("jps", "jump point search, for moves 8 on unit weights: the least cost", |_| Ok(jps::Jps::default())).with_counters(&[jps::SCANNED]),
    ]
}
