//! Moving AI `.scen` files: queries on maps, each with its published least cost.

use super::ReadError;
use super::lines::{self, Line};
use crate::spec::excerpt;
use crate::{Cell, Size};

/// One query of a scenario file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// The line in the file, from 1.
    pub line: usize,
    /// The path of the map, as written.
    pub map: String,
    /// The size that the map should have.
    pub size: Size,
    /// The start and the goal; `None` where a coordinate is negative or beyond any grid.
    pub endpoints: Option<(Cell, Cell)>,
    /// The least cost with moves `8`. Between different cells, 0 means unreachable.
    pub cost: f64,
}

/// Reads every row of a scenario file.
pub fn read_scenario(bytes: &[u8]) -> Result<Vec<ScenarioRow>, ReadError> {
    let text = lines::decode(bytes)?;
    let filled = || lines::numbered(&text).filter(|line| !line.is_empty_row());
    // Whatever stands above the version line is a title, unless it is a query.
    let version = filled().take_while(|line| read_row(*line).is_err()).enumerate().find_map(
        |(place, line)| {
            let mut words =
                line.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
            words.next()?.eq_ignore_ascii_case("version").then(|| (place, line, words.next()))
        },
    );
    let mut skipped = 0;
    if let Some((place, line, number)) = version {
        if !matches!(number, Some("1" | "1.0")) {
            return Err(ReadError::at(
                line.number,
                "only scenario files of `version 1` can be read",
            ));
        }
        skipped = place + 1;
    }
    let rows: Vec<ScenarioRow> = filled().skip(skipped).map(read_row).collect::<Result<_, _>>()?;
    if rows.is_empty() {
        return Err(ReadError::new(
            "there are no queries here; expected `version 1`, then one to a line",
        ));
    }
    Ok(rows)
}

fn read_row(line: Line<'_>) -> Result<ScenarioRow, ReadError> {
    let fault = |message: String| ReadError::at(line.number, message);
    let separator = ['\t', ';', ','].into_iter().find(|&c| line.text.matches(c).count() >= 8);
    let fields: Vec<&str> = line
        .text
        .split(|c: char| separator.map_or(c.is_whitespace(), |separator| c == separator))
        .map(|field| field.trim().trim_matches('"'))
        .filter(|field| !field.is_empty())
        .collect();
    let [bucket, map, width, height, start_x, start_y, goal_x, goal_y, cost] = fields[..] else {
        return Err(fault(format!(
            "this row has {} fields; expected 9: bucket, map, width, height, start x, start y, \
             goal x, goal y, cost",
            fields.len()
        )));
    };
    let whole = |name: &str, text: &str| {
        text.parse::<i64>()
            .map_err(|_| fault(format!("the {name} `{}` is not a whole number", excerpt(text))))
    };
    whole("bucket", bucket)?;
    let [width, height] =
        [whole("width", width)?, whole("height", height)?].map(|side| side.max(0) as u64);
    let size = Size::new(width, height).map_err(|error| fault(error.to_string()))?;
    let cell = |x: i64, y: i64| Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?));
    let start = cell(whole("start x", start_x)?, whole("start y", start_y)?);
    let goal = cell(whole("goal x", goal_x)?, whole("goal y", goal_y)?);
    let cost = (cost.replace(',', ".").parse().ok())
        .filter(|cost| (0.0..f64::MAX).contains(cost))
        .ok_or_else(|| fault(format!("the cost `{}` is not a number from 0", excerpt(cost))))?;
    Ok(ScenarioRow {
        line: line.number,
        map: map.to_owned(),
        size,
        endpoints: start.zip(goal),
        cost,
    })
}
