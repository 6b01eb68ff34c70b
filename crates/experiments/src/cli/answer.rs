//! What `solve` found, as a table, as JSON and as a trace.

use search::{Cost, Direction, EventKind, Problem, Status};
use serde_json::{Value, json};

use crate::draw::Exploration;
use crate::table::Table;
use crate::text;

pub(super) fn words(
    problem: &Problem<'_>,
    searches: &[Exploration<'_>],
    counters: &[&str],
    with_paths: bool,
) -> String {
    let reported = |name: &&&str| {
        searches.iter().any(|search| search.run.outcome.counters().extra(name).is_some())
    };
    let extra: Vec<&str> = counters.iter().filter(reported).copied().collect();
    let header = [
        "algorithm",
        "status",
        "expanded",
        "generated",
        "peak frontier",
        "necessary",
        "length",
        "turns",
        "cost",
    ];
    let mut table = Table::new(header.iter().chain(&extra), 2);
    for Exploration { name, run, .. } in searches {
        let (counters, path) = (run.outcome.counters(), run.replay);
        let whole =
            |number: Option<u64>| number.map_or("-".to_owned(), |number| number.to_string());
        let work = [counters.expanded, counters.generated, counters.peak_frontier].map(Some);
        table.push(
            ([(*name).to_owned(), run.outcome.status().name().to_owned()].into_iter())
                .chain(
                    work.into_iter()
                        .chain([
                            counters.necessary,
                            path.map(|path| path.length),
                            path.map(|path| path.turns),
                        ])
                        .map(whole),
                )
                .chain([path.map_or("-".to_owned(), |path| text::trimmed(path.cost, 6))])
                .chain(extra.iter().map(|name| whole(counters.extra(name)))),
        );
    }
    let mut words = table.terminal();
    if searches.iter().any(|search| search.run.least_cost.is_none()) {
        words += &format!("There is no path from {} to {}.\n", problem.start(), problem.goal());
    } else if searches.iter().any(|search| search.run.outcome.status() == Status::OverBudget) {
        words += "There is a path, but a search ran out of budget; raise --max-expansions.\n";
    }
    for search in searches.iter().filter(|search| with_paths && search.run.replay.is_some()) {
        let cells: Vec<String> =
            search.run.outcome.path().iter().map(ToString::to_string).collect();
        words += &format!("\npath of {}:\n{}\n", search.name, cells.join(" "));
    }
    words
}

pub(super) fn json(searches: &[Exploration<'_>]) -> String {
    let object = |Exploration { name, run, .. }: &Exploration<'_>| {
        let (counters, path) = (run.outcome.counters(), run.replay);
        // As runs.csv rounds it.
        let rounded = |cost: Option<f64>| {
            json!(cost.and_then(|cost| format!("{cost:.6}").parse::<f64>().ok()))
        };
        let fields = [
            ("algorithm", json!(name)),
            ("status", json!(run.outcome.status().name())),
            ("expanded", json!(counters.expanded)),
            ("generated", json!(counters.generated)),
            ("peak_frontier", json!(counters.peak_frontier)),
            ("necessary", json!(counters.necessary)),
            ("path_length", json!(path.map(|path| path.length))),
            ("turns", json!(path.map(|path| path.turns))),
            ("path_cost", rounded(path.map(|path| path.cost))),
            ("optimal_cost", rounded(run.least_cost)),
        ];
        let extra = counters.extra.iter().map(|&(name, count)| (name, json!(count)));
        let fields: String = fields
            .into_iter()
            .chain(extra)
            .map(|(key, value): (_, Value)| format!("\"{key}\":{value},"))
            .collect();
        let cells: Vec<String> =
            run.outcome.path().iter().map(|cell| format!("[{cell}]")).collect();
        format!(
            "{{{fields}\"path\":{}}}\n",
            path.map_or("null".to_owned(), |_| format!("[{}]", cells.join(",")))
        )
    };
    searches.iter().map(object).collect()
}

pub(super) fn trace(searches: &[Exploration<'_>]) -> Vec<u8> {
    const WRITABLE: &str = "a vector takes any record";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(["algorithm", "step", "event", "direction", "x", "y", "g", "h", "f"])
        .expect(WRITABLE);
    for search in searches {
        let mut step = 0u64;
        for event in search.trace.events() {
            step += u64::from(event.kind == EventKind::Expand);
            let kind = if event.kind == EventKind::Expand { "expand" } else { "generate" };
            let direction =
                if event.direction == Direction::Forward { "forward" } else { "backward" };
            let [g, h, f] = [Some(event.g), event.h, event.f]
                .map(|cost| cost.map(Cost::as_f64).map(|cost| text::trimmed(cost, 5)));
            writer
                .serialize((
                    search.name,
                    step,
                    kind,
                    direction,
                    event.cell.x,
                    event.cell.y,
                    g,
                    h,
                    f,
                ))
                .expect(WRITABLE);
        }
    }
    writer.into_inner().expect(WRITABLE)
}
