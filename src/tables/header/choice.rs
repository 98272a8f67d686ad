//! Which line of text is the header. Each line is read as names in the dialect that makes most sense
//! of it, and the first row below shows which of these *readings* fits.

use std::cmp::Reverse;

use super::Header;
use crate::tables::dialect::Dialect;
use crate::tables::lines::Line;
use crate::tables::names::{self, Role, is_among};
use crate::tables::records::{Options, Wanted};
use crate::tables::{number, plain, signature};

/// The line as a header. A plain line with wide gaps has two readings, since its names may or may not
/// hold single spaces.
pub fn readings(line: &Line, wanted: &Wanted, options: &Options) -> Vec<Header> {
    let is_chosen = |header: &Header| options.columns.iter().any(|list| list.are_named_in(header));
    let mut splits = Vec::new();
    for dialect in Dialect::of(line) {
        if dialect == Dialect::Plain && splits.is_empty() {
            splits.extend(with_wide_gaps(line));
        }
        let Ok(names) = dialect.split(line, 0) else { continue };
        let may_have_one_column = matches!(dialect, Dialect::Plain | Dialect::Delimited('|'));
        if names.len() > 1 || (names.len() == 1 && may_have_one_column) {
            let header = Header::new(line, dialect, names);
            let is_prose =
                dialect == Dialect::Plain && reads_like_prose(&header) && !is_chosen(&header);
            splits.push(if is_prose {
                Header::unnamed(line, dialect, header.width())
            } else {
                header
            });
        }
    }
    for header in &mut splits {
        let names_the_query = match wanted {
            Wanted::Operands(names) => {
                names.iter().all(|name| !matches!(header.operand(name), Ok(None)))
            }
            Wanted::Networks { .. } => names_a_network(header),
        };
        header.is_sure = names_the_query || is_chosen(header);
    }
    // Of readings that are equally good, the first has the likeliest dialect.
    let best = splits.iter().min_by_key(|header| (!header.is_sure, header.known_names() == 0));
    let Some(&Header { dialect, is_sure, .. }) = best else { return splits };
    splits.retain(|header| header.dialect == dialect && header.is_sure == is_sure);
    splits
}

/// The line as names with two or more spaces between them, if it has such gaps.
fn with_wide_gaps(line: &Line) -> Option<Header> {
    let mut names = Vec::new();
    for name in plain::between_wide_gaps(&line.text) {
        // `# vertices` is a name, and `# best so far` a comment.
        if name.starts_with("# ") && !names::role(&name).is_known() {
            break;
        }
        if let Some((last, _comment)) = name.split_once(" # ") {
            names.push(last.to_owned());
            break;
        }
        names.push(name);
    }
    if names.len() > 1 { Some(Header::new(line, Dialect::Plain, names)) } else { None }
}

/// Whether the words may as well be a sentence, so that they tell nothing about the columns.
fn reads_like_prose(header: &Header) -> bool {
    /// The names of columns are mostly shorter than this, and the words of a title are not.
    const LONG_WORD: usize = 4;

    // One long word may be a column of labels, and two words such as `n on` are no sentence.
    let mut long_unknown_words = 0;
    let mut names_an_operand = false;
    for (word, role) in header.names.iter().zip(&header.roles) {
        if header.width() > 2 && is_among(word, "and of for the with each in on") {
            return true;
        }
        if *role == Role::Unknown && word.len() >= LONG_WORD {
            long_unknown_words += 1;
        }
        names_an_operand |= matches!(role, Role::Step(_) | Role::Nodes) || word.len() == 1;
    }
    let is_punctuated =
        |word: &str| word.ends_with([':', ',']) || is_among(word, "- * = & < <= ≤ > >= ≥");
    header.line.text.split(' ').any(is_punctuated) || (long_unknown_words > 1 && !names_an_operand)
}

/// Whether the names say where a network is. A word or two of a title may be a column's name by
/// chance, so such a word counts only in a line that is otherwise like a header.
fn names_a_network(header: &Header) -> bool {
    let is_delimited = header.dialect != Dialect::Plain;
    // The `s` of `Took 12 s` is no step.
    let is_lone_step =
        header.has_column("s") && (is_delimited || !header.line.text.contains(char::is_numeric));
    if is_lone_step || header.roles.iter().any(|role| matches!(role, Role::Step(_))) {
        return true;
    }
    let is_plain_name =
        |name: &String| is_among(name, "n steps graph network topology signature directed");
    // As in `nodes edges`, `n a b`, `size,graph` and `order,D,x`, but not `Best directed networks`.
    let is_like_header = !header.roles.contains(&Role::Unknown)
        || is_among(&header.names[0], "n name label")
        || (is_delimited && header.names.iter().any(is_plain_name))
        || (header.known_names() > 1 && (is_delimited || header.roles[0] == Role::Nodes));
    let of_a_network = [Role::Nodes, Role::Steps, Role::Signature, Role::Directed, Role::LinkEnd];
    is_like_header && header.roles.iter().any(|role| of_a_network.contains(role))
}

/// The header of `row`, among the readings of the text above it.
pub fn choose(readings: &[Header], row: &Line) -> Option<Header> {
    let mut fitting: Vec<Header> =
        readings.iter().filter_map(|header| fitted(header, row)).collect();
    fitting.dedup_by_key(|header| header.line.number);
    // A sure header comes first, then one with more known names, then one nearer to the row.
    fitting
        .sort_by_key(|header| Reverse((header.is_sure, header.known_names(), header.line.number)));
    if !fitting.first().is_some_and(Header::is_convincing) {
        // A sure header holds even if it does not fit, and the row is then an error that names it.
        // But words with spaces between them, above a signature, are a title however they sound.
        let is_title = |header: &Header| {
            header.dialect == Dialect::Plain && !signature::find_all(&row.text).is_empty()
        };
        let sure = readings.iter().filter(|header| header.is_sure && !is_title(header));
        if let Some(nearest) = sure.min_by_key(|header| Reverse(header.line.number)) {
            return Some(nearest.clone());
        }
    }
    let mut fitting = fitting.into_iter();
    let mut best = fitting.next()?;
    // A header may have several lines, and the others say what the best one leaves open.
    for other in fitting.filter(|other| other.known_names() > 0) {
        if other.dialect != best.dialect {
            continue;
        }
        best.more_lines.push(other.line.number);
        for column in 0..best.width().min(other.width()) {
            if best.names[column].is_empty() {
                best.names[column].clone_from(&other.names[column]);
            }
            if !best.roles[column].is_known() && other.roles[column] != Role::RowNumber {
                best.roles[column] = other.roles[column];
            }
        }
    }
    Some(best)
}

/// What a comment that names columns turns out to be.
pub enum Commented {
    Header(Header),
    /// It stays a comment, for this reason.
    Doubtful(&'static str),
}

/// A comment as the header of `row`, as NumPy writes them. `None` if it is nothing like one.
pub fn from_comment(
    comment: &Line,
    row: &Line,
    wanted: &Wanted,
    options: &Options,
) -> Option<Commented> {
    let names = comment.content().trim_start_matches(['#', '%', '/']);
    let mut readings = readings(&Line::new(comment.number, names.to_owned()), wanted, options);
    readings.retain(|header| header.is_sure);
    let Some(header) = readings.iter().find_map(|header| fitted(header, row)) else {
        // `# n s1 s2` may stand above longer rows, but a figure among the names could pass for a step.
        let has_figure = |header: &Header| {
            !header.has_unknown_name()
                && header.roles.iter().any(|role| matches!(role, Role::Figure(_)))
        };
        let is_doubtful =
            readings.iter().any(has_figure) && signature::find_all(&row.text).is_empty();
        return is_doubtful.then_some(Commented::Doubtful("the row below does not fit its names"));
    };
    if header.has_unknown_name() && options.columns.is_none() {
        return Some(Commented::Doubtful("it has unknown names"));
    }
    let line = Line::new(comment.number, format!("#{names}"));
    Some(Commented::Header(Header { line, ..header }))
}

/// The header with exactly the columns of `row`, if it has a name for each. A column of row numbers
/// needs none, and a signature shows where the names of a miscounted header belong.
fn fitted(header: &Header, row: &Line) -> Option<Header> {
    let cells = header.split(row).ok()?;
    if 2 * header.names.iter().filter(|name| !name.is_empty()).count() < header.width() {
        return None;
    }
    // A network that could not be read, such as `\mine{C}(13;1,5)`, must not vanish as a name.
    let holds_list = |name: &String| name.contains([',', ';']) && name.contains(char::is_numeric);
    if header.known_names() == 0 && !header.is_sure && header.names.iter().any(holds_list) {
        return None;
    }
    let mut header = header.clone();
    let used = without_empty_end(&cells);
    if used <= header.width() && without_empty_end(&header.names) <= cells.len() {
        return Some(header);
    }
    let signature_column = header.columns_with(Role::Signature).next();
    let signature_cell = cells.iter().position(|cell| !signature::find_all(cell).is_empty());
    let (column, cell) = match signature_column.zip(signature_cell) {
        Some(places) => places,
        None if starts_with_row_name(row, &cells, header.dialect) => (0, 1),
        None => return None,
    };
    // The names move so that this column stands above that cell.
    let dropped = column.saturating_sub(cell);
    let added = cell.saturating_sub(column);
    header.names.splice(..dropped, vec![String::new(); added]);
    header.roles.splice(..dropped, vec![Role::RowNumber; added]);
    if header.width() == used { Some(header) } else { None }
}

/// Whether the row starts with a name that its header leaves out, as R and pandas write them.
fn starts_with_row_name(row: &Line, cells: &[String], dialect: Dialect) -> bool {
    let [first, second, ..] = cells else { return false };
    let quotes_label_but_not_all =
        row.text.trim_start().starts_with('"') && row.text.matches('"').count() < 2 * cells.len();
    let may_be_one_number = number::is_grouping([first.as_str(), second.as_str()])
        && (dialect == Dialect::Delimited(',') || second.starts_with('0'));
    quotes_label_but_not_all || (is_among(first, "0 1") && !may_be_one_number)
}

/// How many cells there are, up to the last one that is not empty.
fn without_empty_end(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
