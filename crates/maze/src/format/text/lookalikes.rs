//! Texts that look like something else than a grid of weights: codes, walls as bits, coordinates,
//! settings, or cells that are several characters wide.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::lines::{Line, filled};
use super::sheet::Sheet;
use crate::format::legend::Meaning;
use crate::format::outer_wall::Frame;
use crate::format::symbol::Symbol;
use crate::format::{ReadOptions, Remark, Remedy};
use crate::{Cell, Grid};

/// What the sheet seems to hold, and what to do about it. Its rows are of one length.
pub(super) fn find(sheet: &Sheet, options: &ReadOptions) -> Option<Remark> {
    options.legend.is_none().then_some(())?;
    let shape = || options.form.is_none().then(|| coordinates(sheet).or_else(|| bits(sheet)))?;
    shape().or_else(|| codes(sheet))
}

/// What a text that was refused seems to be, where that is the true cause.
pub(super) fn of_refused(lines: &[Line<'_>]) -> Option<Remark> {
    hexadecimal(lines).or_else(|| settings(lines)).or_else(|| numbers_below(lines))
}

/// Programs print each cell several times over, as `██`, so that it looks square.
pub(super) fn stretched(grid: &Grid) -> Option<Remark> {
    let width = grid.size().width() as usize;
    let row = |y: usize| grid.weights()[y * width..][..width].iter().map(|&weight| weight > 0);
    let new_rows =
        || (0..grid.size().height() as usize).filter(|&y| y == 0 || row(y).ne(row(y - 1)));
    // The columns at which a wall begins or ends.
    let edges = |y| {
        let pairs = (1..).zip(row(y).zip(row(y).skip(1)));
        pairs.filter(|(_, (left, right))| left != right).map(|(x, _)| x)
    };
    let characters = [4, 3, 2].into_iter().find(|&characters| {
        let lines_up = |place: usize| place.is_multiple_of(characters);
        // Where the rows repeat too, the maze is just one with wide passages.
        lines_up(width) && new_rows().flat_map(edges).all(lines_up) && !new_rows().all(lines_up)
    })?;
    // A few edges may line up by chance, and a row that comes again adds no evidence. An outer wall
    // makes it likelier that a program drew them.
    let is_walled = Frame::whole(grid).rim_share(|cell| !grid.is_open(cell)) >= 3.0 / 4.0;
    let fewest_edges = if is_walled { 4 } else { 8 };
    let mut seen = HashSet::new();
    let distinct_rows = new_rows().filter(|&y| seen.insert(row(y).collect::<Vec<_>>()));
    distinct_rows.flat_map(edges).nth(fewest_edges - 1)?;
    let doubt = format!(
        "walls and passages all come in runs of {characters} characters, and each character is read \
         as a cell; if a run is one cell, write it as one character, and otherwise give "
    );
    Some(Remark::warning(doubt).naming(Remedy::Form(Some("characters"))))
}

/// A symbol that runs round the grid and through it, as walls do, and was not read as a wall.
pub(super) fn unread_outer_wall(
    sheet: &Sheet,
    grid: &Grid,
    options: &ReadOptions,
) -> Option<Remark> {
    const SMALLEST_SIDE: u32 = 5;
    let (size, wall) = (grid.size(), sheet.rows[0].symbols[0]);
    let is_large = size.width().min(size.height()) >= SMALLEST_SIDE;
    (is_large && grid.weights()[0] > 0 && !options.names_symbols()).then_some(())?;
    let is_wall = |cell: Cell| sheet.rows[cell.y as usize].symbols[cell.x as usize] == wall;
    (Frame::whole(grid).rim_share(is_wall) >= 7.0 / 8.0).then_some(())?;
    let is_mark = wall.mark().is_some() || matches!(wall.further_meaning(), Some(Meaning::Mark(_)));
    let has_no_walls = grid.open_cells() == size.cells();
    let (name, remedy) = match wall {
        Symbol::Char(symbol) if is_mark || (symbol == '*' && has_no_walls) => {
            (symbol.to_string(), Remedy::Walls(Some(symbol.to_string())))
        }
        Symbol::Number(code) if has_no_walls => {
            let floor = corridor_code(sheet, code)?;
            (code.to_string(), Remedy::Legend(Some(format!("{code}=wall,{floor}=open"))))
        }
        _ => return None,
    };
    let doubt =
        format!("`{name}` runs round the grid, and is no wall; if it is meant as one, give ");
    Some(Remark::warning(doubt).naming(remedy))
}

/// The only number besides `wall`, where it forms corridors and no patches of terrain.
fn corridor_code(sheet: &Sheet, wall: i32) -> Option<i32> {
    let others = || sheet.symbols().filter_map(number).filter(|&value| value != wall);
    let floor = others().next().filter(|&floor| others().all(|value| value == floor))?;
    let is_floor = |pair: &[Symbol]| pair == [Symbol::Number(floor); 2];
    let has_patch = sheet.rows.windows(2).any(|two| {
        let mut squares = two[0].symbols.windows(2).zip(two[1].symbols.windows(2));
        squares.any(|(upper, lower)| is_floor(upper) && is_floor(lower))
    });
    (!has_patch && 5 * others().count() >= sheet.rows.len() * sheet.rows[0].symbols.len())
        .then_some(floor)
}

/// A few numbers both above and below the rows, as contests give endpoints or end their input.
fn numbers_below(lines: &[Line<'_>]) -> Option<Remark> {
    const MOST_NUMBERS: usize = 4;
    let longest = filled(lines).map(|line| line.text.trim().len()).max()?;
    let is_aside = |line: &Line<'_>| {
        let fields = || line.text.split_whitespace();
        2 * line.text.trim().len() < longest
            && (2..=MOST_NUMBERS).contains(&fields().count())
            && fields().all(|field| field.parse::<u32>().is_ok())
    };
    let (first, last) = (filled(lines).next()?, filled(lines).last()?);
    (is_aside(first) && is_aside(last)).then(|| {
        let cause = "the numbers below the grid are no row; delete them, and if they are endpoints, \
                     give those as column,row from 0 with ";
        Remark::new(cause).naming(Remedy::Endpoints)
    })
}

/// Lines of `key: value`, as YAML has them.
fn settings(lines: &[Line<'_>]) -> Option<Remark> {
    let is_key =
        |key: &str| key.len() > 1 && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let has_key = |line: &Line<'_>| {
        line.text
            .trim_start_matches([' ', '\t', '{'])
            .split_once(':')
            .is_some_and(|(key, _)| is_key(key))
    };
    let is_entry = |line: &Line<'_>| has_key(line) || line.text.trim().starts_with("- ");
    let entries = filled(lines).filter(|line| is_entry(line)).count();
    (lines.iter().any(has_key) && 3 * entries > 2 * filled(lines).count()).then(|| {
        Remark::new(
            "this looks like YAML, which is read where it is a ROS map with `image` and `resolution`, \
             or has rows such as `- [0, 1]`; copy the rows of the maze into a file of their own",
        )
    })
}

/// Rows of hexadecimal digits with walls as bits, whatever stands above and below them.
fn hexadecimal(lines: &[Line<'_>]) -> Option<Remark> {
    /// Rows and columns enough to tell by.
    const SAMPLE: usize = 64;
    let is_row = |line: &&Line<'_>| {
        line.text.trim().len() > 2 && line.text.trim().bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut sheet = Sheet::default();
    for line in lines.iter().skip_while(|line| !is_row(line)).take_while(is_row).take(SAMPLE) {
        sheet.push(line.number, line.text.trim().chars().take(SAMPLE).map(Symbol::of)).ok()?;
    }
    bits(&sheet)
}

fn number(symbol: Symbol) -> Option<i32> {
    if let Symbol::Number(number) = symbol { Some(number) } else { None }
}

fn coordinates(sheet: &Sheet) -> Option<Remark> {
    let is_pairs = sheet.rows.len() > 2 && sheet.rows[0].symbols.len() == 2;
    let are_places = || {
        sheet.symbols().all(|symbol| number(symbol).is_some())
            && sheet.symbols().any(|symbol| number(symbol) > Some(1))
    };
    (is_pairs && are_places()).then(|| {
        Remark::warning(
            "these pairs of numbers look like the coordinates of a path or of walls, \
             not like a maze; give the file that has a value for every cell",
        )
    })
}

/// Each room is a sum of 1, 2, 4 and 8, and two neighbours always agree on the side between them.
fn bits(sheet: &Sheet) -> Option<Remark> {
    let room = |symbol: Symbol| match symbol {
        Symbol::Number(number @ 0..16) => Some(number as u32),
        Symbol::Char(letter) => letter.to_digit(16),
        _ => None,
    };
    let rows = &sheet.rows;
    (rows.len() > 2 && rows[0].symbols.len() > 2).then_some(())?;
    let agree = |one: &[Symbol], other: &[Symbol], (ours, theirs): (u32, u32)| {
        one.iter().zip(other).all(|(&one, &other)| {
            room(one).zip(room(other)).is_some_and(|(a, b)| (a & ours == 0) == (b & theirs == 0))
        })
    };
    let varies = |bit: u32| {
        let has =
            |wanted| sheet.symbols().any(|s| room(s).is_some_and(|r| (r & bit > 0) == wanted));
        has(true) && has(false)
    };
    let pairs = || {
        let all = [1, 2, 4, 8].into_iter().flat_map(|a| [1, 2, 4, 8].map(|b| (a, b)));
        all.filter(|(a, b)| a != b)
    };
    let across =
        pairs().filter(|&pair| rows.iter().all(|row| agree(&row.symbols, &row.symbols[1..], pair)));
    let ((east, west), (south, north)) = across
        .flat_map(|across| pairs().map(move |down| (across, down)))
        .find(|&(across, down)| {
            across.0 | across.1 | down.0 | down.1 == 15
                && rows.windows(2).all(|two| agree(&two[0].symbols, &two[1].symbols, down))
        })?;
    [1, 2, 4, 8].into_iter().all(varies).then(|| {
        Remark::warning(format!(
            "these look like rooms with their walls as bits (north {north}, east {east}, \
             south {south}, west {west}), which are not read; save a line for each room, \
             such as \"(1, 1)\",0,0,0,1 under `cell,E,W,N,S`, with 1 for a passage"
        ))
    })
}

/// A few values, one or two of which occur once.
fn codes(sheet: &Sheet) -> Option<Remark> {
    const MOST_VALUES: usize = 5;
    const FEWEST_CELLS: usize = 12;

    struct Code {
        value: i32,
        cells: usize,
        on_rim: usize,
    }
    let mut codes: Vec<Code> = Vec::new();
    for (y, row) in sheet.rows.iter().enumerate() {
        for (x, &symbol) in row.symbols.iter().enumerate() {
            let value = number(symbol)?;
            let place = codes.iter().position(|code| code.value == value).unwrap_or(codes.len());
            if place == MOST_VALUES {
                return None;
            }
            codes.extend((place == codes.len()).then_some(Code { value, cells: 0, on_rim: 0 }));
            let on_rim = x * y == 0 || x + 1 == row.symbols.len() || y + 1 == sheet.rows.len();
            codes[place].cells += 1;
            codes[place].on_rim += usize::from(on_rim);
        }
    }
    codes.sort_by_key(|code| code.value);
    let (single, common): (Vec<&Code>, Vec<&Code>) = codes.iter().partition(|code| code.cells == 1);
    let cells: usize = codes.iter().map(|code| code.cells).sum();
    (matches!(single.len(), 1 | 2) && common.len() > 1 && cells >= FEWEST_CELLS).then_some(())?;

    let rim: usize = codes.iter().map(|code| code.on_rim).sum();
    // A value that is all round the rim and nearly everywhere else too is the floor of an open field.
    let is_outer_wall = |code: &Code| 8 * code.on_rim >= 7 * (rim - single.len().min(rim));
    let is_field =
        |code: &Code| code.value == 0 && 4 * (code.cells - code.on_rim) > 3 * (cells - rim);
    let outer = common.iter().find(|code| is_outer_wall(code) && !is_field(code));
    let wall = outer.or_else(|| common.iter().max_by_key(|code| (code.value < 0, code.value)))?;
    let mut floors: Vec<_> = common.iter().filter(|code| code.value != wall.value).collect();
    floors.sort_by_key(|code| Reverse(code.cells));
    let roles = if single.len() == 2 { &["start", "goal"][..] } else { &["goal"] };
    let entries = [(wall.value, "wall")]
        .into_iter()
        .chain(floors.iter().map(|code| (code.value, "open")))
        .chain(single.iter().zip(roles).map(|(code, &role)| (code.value, role)));
    let legend: Vec<String> = entries.map(|(value, role)| format!("{value}={role}")).collect();
    let doubt = "these numbers look like codes, not weights; say what each means, perhaps with ";
    Some(Remark::warning(doubt).naming(Remedy::Legend(Some(legend.join(",")))))
}
