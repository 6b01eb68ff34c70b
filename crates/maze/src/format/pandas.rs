//! A matrix with a header row, an index column or both, as pandas and R write or print it.

use super::lines::Line;
use super::sheet::Sheet;
use super::symbol::{Symbol, Walls};
use super::{ReadError, Reading, matrix};

#[derive(Default, PartialEq)]
struct Labels {
    header: bool,
    index: bool,
    /// The labels are 0, 1, 2... beside weights, so they could be cells.
    doubtful: bool,
}

pub(super) fn recognise(lines: &[Line<'_>]) -> bool {
    let opening = &lines[..lines.len().min(100)];
    matrix::recognise(lines)
        && sheet(opening).is_ok_and(|sheet| labels(&sheet) != Labels::default())
}

pub(super) fn read(lines: &[Line<'_>], walls: Option<&Walls>) -> Result<Reading, ReadError> {
    let mut sheet = sheet(lines)?;
    let labels = labels(&sheet);
    if labels.doubtful && walls.is_some_and(|walls| walls.contains(Symbol::Number(0))) {
        return Err(ReadError::at(
            sheet.rows[0].line,
            "0, 1, 2... may be labels or cells here; delete the labels, or keep them as cells with \
             --read-as matrix",
        ));
    }
    if labels.header {
        let header = sheet.rows.remove(0);
        sheet.notes.push(format!("line {} is skipped as a header", header.line));
    }
    if labels.index {
        sheet.rows.iter_mut().for_each(|row| _ = row.symbols.remove(0));
        sheet.notes.push("the first column is skipped as an index".to_owned());
    }
    sheet.interpret(walls)
}

fn sheet(lines: &[Line<'_>]) -> Result<Sheet, ReadError> {
    let mut sheet = matrix::split(lines)?;
    matrix::drop_empty_margins(&mut sheet);
    Ok(sheet)
}

fn counts_from(first: i32, symbols: &[Symbol]) -> bool {
    !symbols.is_empty()
        && symbols.iter().zip(first..).all(|(&symbol, n)| symbol == Symbol::Number(n))
}

fn are_names(symbols: &[Symbol]) -> bool {
    let alphabet = symbols.len() > 2
        && symbols.iter().zip('a'..='z').all(|(symbol, letter)| {
            matches!(symbol, Symbol::Char(given) if given.eq_ignore_ascii_case(&letter))
        });
    alphabet
        || (!symbols.is_empty() && symbols.iter().all(|symbol| matches!(symbol, Symbol::Word(_))))
}

fn labels(sheet: &Sheet) -> Labels {
    let [first, second, ..] = &sheet.rows[..] else { return Labels::default() };
    let top = &first.symbols[..];
    let column = |skip: usize| -> Vec<Symbol> {
        sheet.rows[skip..].iter().map(|row| row.symbols[0]).collect()
    };
    let are_labels = |symbols: &[Symbol]| {
        counts_from(0, symbols) || counts_from(1, symbols) || are_names(symbols)
    };

    // Above an index, the corner is empty or named, or the printed header is one cell short.
    let has_corner = matches!(top[0], Symbol::Empty | Symbol::Word(_)) && are_labels(&top[1..]);
    let is_short = top.len() + 1 == second.symbols.len() && are_labels(top);
    if (has_corner || is_short)
        && are_labels(&column(1))
        && (sheet.rows.len() > 2 || !are_names(top))
    {
        return Labels { header: true, index: true, doubtful: false };
    }
    if top.len() > 1 && are_names(top) {
        return Labels { header: true, ..Labels::default() };
    }
    // Without the 2, the labels 0 and 1 cannot be told from cells.
    let header = top.len() > 2 && counts_from(0, top);
    let index = !header && top.len() > 1 && sheet.rows.len() > 2 && counts_from(0, &column(0));
    let mut cells =
        sheet.rows[usize::from(header)..].iter().flat_map(|row| &row.symbols[usize::from(index)..]);
    let doubtful = (header || index) && cells.any(|symbol| matches!(symbol, Symbol::Number(2..)));
    Labels { header, index, doubtful }
}
