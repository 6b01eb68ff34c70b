//! The searches against the `pathfinding` crate, against their plain loops, and against worked cases.

use std::collections::{HashMap, HashSet, VecDeque};

use maze::{Cell, Grid, Maze, Moves, Queries, Recipe, Seed, Size, format};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use search::{
    AStar, Cost, Counters, Greedy, Guarantee, Heuristic, Lineup, Node, Outcome, Problem,
    Registration, Registry, Search, Status, Ties, Trace, Tree,
};

const ALGORITHMS: [&str; 15] = [
    "astar",
    "bfs",
    "dfs",
    "dijkstra",
    "greedy",
    "bibfs",
    "biastar",
    "jps",
    "astar:weight=1.5",
    "astar:heuristic=landmarks:landmarks=3",
    "astar:heuristic=euclidean:ties=oldest",
    "astar:heuristic=chebyshev:ties=smaller-g",
    "astar:heuristic=manhattan",
    "astar:ties=newest",
    "greedy:heuristic=landmarks:landmarks=1",
];

fn build(name: &str) -> Box<dyn Search> {
    Registry::default().parse(name).unwrap().build()
}

#[derive(Debug)]
struct Case(Maze, Moves, Option<u64>);

impl Case {
    fn problem(&self) -> Problem<'_> {
        let (start, goal) = self.0.endpoints().unwrap();
        Problem::new(self.0.grid(), start, goal, self.1).unwrap().with_budget(self.2)
    }
}

/// Sizes past 64 cells cross a word of `jps`, and past 254 widen the padded rows.
fn cases(budgets: &'static [Option<u64>]) -> impl Strategy<Value = Case> {
    let walls = select(
        &[
            "random:density=0",
            "random:density=0.1",
            "random:density=0.3",
            "random:density=0.4",
            "caves",
            "prim:braid=0.4",
        ][..],
    );
    let size = prop_oneof![8 => (5..70u32, 5..70u32), 1 => (250..300u32, 5..90u32)];
    // The heaviest weight, and what is added to each.
    let weights = select(
        &[(1, 0), (1, 0), (1, 0), (1, 4), (9, 0), (5, 2), (255, 0), (255, 1), (65535, 0)][..],
    );
    let parts = (
        walls,
        size,
        weights,
        any::<u32>(),
        any::<[prop::sample::Index; 2]>(),
        select(Moves::ALL),
        select(budgets),
    );
    parts.prop_filter_map(
        "no open cell",
        |(walls, (width, height), (heaviest, added), index, ends, moves, budget)| {
            let drawn = format!("{walls}:size={width}x{height}:weights={heaviest}:index={index}")
                .parse::<Recipe>()
                .unwrap()
                .generate()
                .into_grid();
            let grid = Grid::new(
                drawn.size(),
                drawn.weights().iter().map(|&weight| weight + added * weight.min(1)).collect(),
            )
            .unwrap();
            let open: Vec<Cell> = (0..grid.size().cells())
                .map(|index| grid.size().cell(index))
                .filter(|&cell| grid.is_open(cell))
                .collect();
            (!open.is_empty()).then(|| {
                Case(
                    Maze::new(grid, *ends[0].get(&open), *ends[1].get(&open)).unwrap(),
                    moves,
                    budget,
                )
            })
        },
    )
}

/// The rules written out again, apart from the code under test.
fn successors(grid: &Grid, moves: Moves, cell: Cell) -> Vec<(Cell, u64)> {
    let weight = |step| u64::from(grid.weight(cell.offset(step)));
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
        .into_iter()
        .filter(|&(dx, dy)| {
            let open_sides = weight((dx, 0)).min(1) + weight((0, dy)).min(1);
            weight((dx, dy)) > 0
                && (dx * dy == 0
                    || (moves == Moves::Eight && open_sides == 2)
                    || (moves == Moves::EightCut && open_sides > 0))
        });
    steps
        .map(|(dx, dy)| {
            (cell.offset((dx, dy)), weight((dx, dy)) * if dx * dy == 0 { 470_832 } else { 665_857 })
        })
        .collect()
}

/// Breadth-first or depth-first search, written without any part of the crate.
fn second_version(problem: &Problem<'_>, is_depth_first: bool) -> Outcome {
    let (mut frontier, mut parents) =
        (VecDeque::from([problem.start()]), HashMap::from([(problem.start(), None)]));
    let (mut expanded, mut counters) = (HashSet::new(), Counters::new(0, 1, 1));
    while let Some(cell) = if is_depth_first { frontier.pop_back() } else { frontier.pop_front() } {
        if cell == problem.goal() {
            let path: Vec<Cell> = std::iter::successors(Some(cell), |cell| parents[cell]).collect();
            return Outcome::found(path.into_iter().rev().collect(), counters);
        } else if !expanded.insert(cell) {
            continue;
        } else if problem.budget() == Some(counters.expanded) {
            return Outcome::over_budget(counters);
        }
        counters.expanded += 1;
        let mut around = successors(problem.grid(), problem.moves(), cell);
        around.retain(|(next, _)| {
            if is_depth_first { !expanded.contains(next) } else { !parents.contains_key(next) }
        });
        if is_depth_first {
            around.reverse();
        }
        for (next, _) in around {
            parents.insert(next, Some(cell));
            frontier.push_back(next);
            counters.generated += 1;
        }
        counters.peak_frontier =
            counters.peak_frontier.max((parents.len() - expanded.len()) as u64);
    }
    Outcome::unreachable(counters)
}

const BUDGETS: &[Option<u64>] = &[None, None, None, Some(0), Some(40)];

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_search_keeps_its_promise_beside_the_pathfinding_crate(case in cases(&[None])) {
        let problem = case.problem();
        let around = |cell: &Cell| successors(problem.grid(), problem.moves(), *cell);
        let least = pathfinding::prelude::dijkstra(&problem.start(), around, |&cell| cell == problem.goal()).map(|found| found.1);
        let fewest = pathfinding::prelude::bfs(&problem.start(), |cell| around(cell).into_iter().map(|next| next.0), |&cell| cell == problem.goal());
        for (name, mut search) in ALGORITHMS.map(|name| (name, build(name))) {
            let Ok(guarantee) = search.guarantee(problem.grid(), problem.moves()) else { continue };
            let outcome = search.search(&problem, None).unwrap();
            prop_assert_eq!(outcome.status(), if least.is_some() { Status::Found } else { Status::Unreachable }, "{}", name);
            let Some(least) = least else { continue };
            let step = |pair: &[Cell]| around(&pair[0]).into_iter().find(|next| next.0 == pair[1]).expect(name).1;
            let cost: u64 = outcome.path().windows(2).map(step).sum();
            prop_assert_eq!(problem.replay(outcome.path()).unwrap().exact_cost.units(), cost);
            match guarantee {
                Guarantee::LeastCost => prop_assert_eq!(cost, least, "{}", name),
                Guarantee::Within(factor) => prop_assert!(cost as f64 <= factor * least as f64),
                Guarantee::FewestSteps => prop_assert_eq!(Some(outcome.path().len()), fewest.as_ref().map(Vec::len), "{}", name),
                _ if name == "astar:heuristic=manhattan" => prop_assert_ne!(problem.moves(), Moves::Four),
                _ => prop_assert!(name == "dfs" || name.starts_with("greedy")),
            }
        }
    }

    #[test]
    fn each_tuned_loop_gives_the_counters_and_path_of_its_plain_loop(case in cases(BUDGETS)) {
        for name in ALGORITHMS {
            let mut plain = Registry::default().parse(name).unwrap().plain().build();
            prop_assert_eq!(build(name).search(&case.problem(), None), plain.search(&case.problem(), None), "{}", name);
        }
    }

    #[test]
    fn bfs_and_dfs_give_the_counters_and_path_of_a_second_version(case in cases(BUDGETS)) {
        for (name, is_depth_first) in [("bfs", false), ("dfs", true)] {
            prop_assert_eq!(build(name).search(&case.problem(), None).unwrap(), second_version(&case.problem(), is_depth_first), "{}", name);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_reused_search_answers_as_a_fresh_one(cases in prop::collection::vec(cases(BUDGETS), 3)) {
        let tuned = ALGORITHMS.map(|name| (name, build(name)));
        let plain = ALGORITHMS.map(|name| (name, Registry::default().parse(name).unwrap().plain().build()));
        for (name, mut reused) in tuned.into_iter().chain(plain) {
            // A tuned loop resets its table cell by cell after a short search, and whole after a long one.
            for problem in cases.iter().map(Case::problem).flat_map(|problem| [problem.with_budget(Some(3)), problem, problem]) {
                prop_assert_eq!(reused.search(&problem, None), build(name).search(&problem, None), "{}", name);
            }
        }
    }
}

#[test]
fn tuned_astar_with_diagonals_is_right_on_wide_frontiers_long_paths_and_many_queries() {
    let grids = [
        // Hundreds of cells share an f.
        ("random:size=400:density=0.04", 8),
        // h is too large for the key that the frontier sorts by, and g for 32 bits.
        ("random:size=30000x12:density=0.08", 2),
        ("backtracker:size=301", 2),
        // The number of the search, which tells old labels from new, wraps twice.
        ("random:size=40:density=0.25", 300),
    ];
    let astar = Registry::default().parse("astar").unwrap();
    let (mut tuned, mut plain) = (astar.build(), astar.plain().build());
    for (recipe, count) in grids {
        let grid = recipe.parse::<Recipe>().unwrap().generate().into_grid();
        let queries = Queries::new(&grid);
        for (index, &moves) in (0..count).zip([Moves::Eight, Moves::EightCut].iter().cycle()) {
            let (start, goal) = queries.get(Seed::default(), index).unwrap();
            let problem = Problem::new(&grid, start, goal, moves).unwrap();
            assert!(
                tuned.search(&problem, None) == plain.search(&problem, None),
                "{recipe} {index}"
            );
        }
    }
}

fn solve(rows: &[&str], name: &str, moves: Moves) -> Outcome {
    let reading = format::read(rows.join("\n").as_bytes(), &Default::default()).unwrap();
    let (start, goal) = reading.endpoints(None, None).unwrap();
    build(name)
        .search(&Problem::new(reading.grid(), start.cell, goal.cell, moves).unwrap(), None)
        .unwrap()
}

#[test]
#[rustfmt::skip]
fn a_diagonal_clips_a_corner_only_where_the_rule_allows() {
    let rows = ["S#G",
                "..."];
    assert_eq!(solve(&rows, "astar", Moves::Eight).path().len(), 5);
    assert_eq!(solve(&rows, "astar", Moves::EightCut).path().len(), 3);
    assert_eq!(solve(&["S#", "#G"], "astar", Moves::EightCut).status(), Status::Unreachable);
}

/// Every cell has the same f, so the tie rule alone decides.
#[test]
#[rustfmt::skip]
fn on_an_empty_grid_the_tie_rule_decides_the_work() {
    let rows = ["S..",
                "...",
                "..G"];
    let expanded = |name| solve(&rows, name, Moves::Four).counters().expanded;
    assert_eq!(["astar", "astar:ties=newest", "astar:ties=smaller-g", "astar:ties=oldest"].map(expanded), [4, 4, 8, 8]);
    assert_eq!(["astar", "dijkstra", "bfs"].map(|name| solve(&rows, name, Moves::Four).counters().necessary), [Some(0), Some(8), None]);
}

#[test]
fn hidden_work_has_its_own_counter() {
    assert_eq!(solve(&["S....G"], "jps", Moves::Eight).counters().extra("scanned"), Some(5));
    // One sweep finds the first landmark, and one is made from each of the two.
    assert_eq!(
        solve(&["S....G"], "astar:heuristic=landmarks:landmarks=2", Moves::Four)
            .counters()
            .extra("landmark_settled"),
        Some(18)
    );
}

#[test]
fn the_longest_row_of_the_heaviest_weights_costs_what_it_should() {
    let side = maze::limits::SIDE;
    let grid =
        Grid::new(Size::new(side.into(), 1).unwrap(), vec![u16::MAX; side as usize]).unwrap();
    let problem =
        Problem::new(&grid, Cell::new(0, 0), Cell::new(side - 1, 0), Moves::Eight).unwrap();
    for name in ["astar:weight=100", "dijkstra", "biastar"] {
        assert_eq!(
            problem.replay(build(name).search(&problem, None).unwrap().path()).unwrap().cost,
            999_999.0 * 65_535.0
        );
    }
}

#[test]
fn a_name_is_written_back_without_its_defaults() {
    let written = |text| {
        Registry::default()
            .parse(text)
            .map(|algorithm| algorithm.to_string())
            .map_err(|error| error.to_string())
    };
    assert_eq!(written("ASTAR:weight=1.0:ties=larger-g").as_deref(), Ok("astar"));
    assert_eq!(
        written("astar:ties=oldest:heuristic=Euclidean").as_deref(),
        Ok("astar:heuristic=euclidean:ties=oldest")
    );
    assert_eq!(written("astra").unwrap_err(), "unknown algorithm `astra`; did you mean `astar`?");
    assert!(written("astar:landmarks=4").unwrap_err().contains("heuristic=landmarks"));
}

#[test]
fn setters_give_the_search_that_its_name_does() {
    let maze = "random:size=30:density=0.2:weights=3".parse::<Recipe>().unwrap().generate();
    let case = Case(maze, Moves::Eight, None);
    let traced = |mut search: Box<dyn Search>| {
        let mut trace = Trace::default();
        (search.search(&case.problem(), Some(&mut trace)), trace)
    };
    let astar = AStar::new().heuristic(Heuristic::Landmarks(2)).ties(Ties::Oldest);
    assert_eq!(
        traced(Box::new(astar.weight(1.001).unwrap())),
        traced(build("astar:heuristic=landmarks:landmarks=2:ties=oldest:weight=1.001"))
    );
    assert_eq!(
        traced(Box::new(Greedy::new().heuristic(Heuristic::Chebyshev))),
        traced(build("greedy:heuristic=chebyshev"))
    );
    for weight in [0.5, 1.0001, 101.0, f64::NAN] {
        assert!(AStar::new().weight(weight).is_err(), "{weight}");
    }
}

/// The costs are worked by hand, in straight steps.
#[test]
fn a_trace_has_each_event_with_its_g_h_and_f() {
    let grid = Grid::from_rows(["S3G"]).unwrap();
    let problem = Problem::new(&grid, Cell::new(0, 0), Cell::new(2, 0), Moves::Four).unwrap();
    let events = |name| {
        let mut trace = Trace::default();
        build(name).search(&problem, Some(&mut trace)).unwrap();
        let shown = |cost: Option<Cost>| cost.map_or("-".to_owned(), |cost| cost.to_string());
        let described = trace.events().iter().map(|event| {
            format!(
                "{:?} {} {} {} {}",
                event.kind,
                event.cell,
                event.g,
                shown(event.h),
                shown(event.f)
            )
        });
        described.collect::<Vec<_>>()
    };
    assert_eq!(
        events("astar"),
        [
            "Generate 0,0 0 2 2",
            "Expand 0,0 0 2 2",
            "Generate 1,0 3 1 4",
            "Expand 1,0 3 1 4",
            "Generate 2,0 4 0 4"
        ]
    );
    let last = |name| events(name).pop().unwrap();
    assert_eq!(last("dijkstra"), "Generate 2,0 4 - 4");
    assert_eq!(last("greedy"), "Generate 2,0 4 0 0");
    assert_eq!(last("dfs"), "Generate 2,0 4 - -");
    // The backward side pays for the goal, which it leaves.
    assert_eq!(last("biastar"), "Generate 1,0 1 1 2");
}

#[test]
fn a_plain_algorithm_keeps_its_name_and_counts_the_memory_of_its_tree() {
    let bfs = Registry::default().parse("bfs").unwrap();
    let plain = bfs.clone().plain();
    assert_eq!((plain.name(), plain.is_built_in()), ("bfs", true));
    assert_eq!(plain.build().bytes_per_cell(), Tree::BYTES_PER_CELL);
    assert!(Lineup::new(&[bfs]).bytes_per_cell() < Lineup::new(&[plain]).bytes_per_cell());

    let own = Registry::default().with(Registration::new("bfs", "", |_| Ok(AStar::new())));
    assert!(!own.parse("bfs").unwrap().plain().is_built_in());
}

/// Its marks have 16 bits, so they run out several times here.
#[test]
fn a_tree_forgets_a_cell_however_many_searches_follow() {
    let grid = Grid::from_rows(["SG"]).unwrap();
    let problem = Problem::new(&grid, Cell::new(0, 0), Cell::new(1, 0), Moves::Four).unwrap();
    let mut tree = Tree::default();
    tree.begin(&grid, Node::goal(&problem));
    for _ in 0..70_000 {
        tree.begin(&grid, Node::start(&problem));
        assert_eq!(tree.g(problem.goal()), None);
        assert_eq!(tree.close(problem.start()), Some(Node::start(&problem)));
        assert_eq!(tree.close(problem.start()), None);
    }
}
