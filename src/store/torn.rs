//! Tells the end of a file that a kill has torn from an end that someone else wrote.

use super::header::SweepFormat;
use super::kind::Kind;

/// The columns before those that name the kind of search: `n`, `graph` and three figures.
const LEADING_CELLS: usize = 5;

/// Whether this is less than a whole row that a search could have written. If the `kind` is known,
/// it must be that search.
pub(super) fn is_torn_row(text: &str, kind: Option<Kind>, format: SweepFormat) -> bool {
    if is_whole(text, format) {
        return false;
    }
    let cells: Vec<&str> = text.splitn(LEADING_CELLS + 1, ',').collect();
    cells.iter().enumerate().all(|(column, &cell)| match column {
        1 => could_start_graph(cell, cells[0], kind),
        LEADING_CELLS => kind.is_none_or(|kind| could_start_rest(cell, kind, format)),
        _ => cell.chars().all(|letter| letter.is_ascii_digit() || letter == '.'),
    })
}

/// Whether the text has the format's last cell, at the full length that ringstep gives it.
fn is_whole(text: &str, format: SweepFormat) -> bool {
    let Some(last) = text.split(',').nth(format.columns().len() - 1) else { return false };
    match format {
        SweepFormat::One => last == "true" || last == "false",
        SweepFormat::Two => last.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 6),
        SweepFormat::Three => super::checksum::Checksum::from_cell(last).is_some(),
    }
}

/// Whether the cell could start the graph of a row for this `n`.
fn could_start_graph(cell: &str, n: &str, kind: Option<Kind>) -> bool {
    let opening = format!("C({n};");
    let Some(steps) = cell.strip_prefix(&opening) else { return opening.starts_with(cell) };
    if !steps.chars().all(|letter| letter.is_ascii_digit() || letter == ';' || letter == ')') {
        return false;
    }
    let Some(kind) = kind else { return true };
    let count = steps.split(';').count();
    let is_closed = steps.contains(')');
    count == kind.search.step_count() || (count < kind.search.step_count() && !is_closed)
}

/// Whether the text could start the cells from `directed` on.
fn could_start_rest(text: &str, kind: Kind, format: SweepFormat) -> bool {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || ".,0123456789".contains(letter);
    for last in [true, false] {
        let known = format!("{},{last}", kind.first_cells());
        if known.starts_with(text) {
            return true;
        }
        if let Some(later_cells) = text.strip_prefix(&known) {
            return format != SweepFormat::One && later_cells.chars().all(is_plain);
        }
    }
    false
}
