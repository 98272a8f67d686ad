//! Which line of text is the header. Each line is read as names in every way that it allows, and the
//! first row below shows which of these *readings* fits.

use std::cmp::Reverse;

use super::Header;
use crate::tables::dialect::{DELIMITERS, Dialect};
use crate::tables::lines::Line;
use crate::tables::names::{self, Role, is_among};
use crate::tables::records::{Options, Wanted};
use crate::tables::{number, plain, signature};

/// The line as a header, in the dialect that makes most sense of it. The likeliest reading is first.
pub fn readings(line: &Line, wanted: &Wanted, options: &Options) -> Vec<Header> {
    let text = names_before_comment(&line.text);
    let dialects = Dialect::of(text);
    let mut readings = Vec::new();
    if dialects == [Dialect::Plain] {
        readings.extend(with_wide_gaps(line, text));
    }
    for dialect in dialects {
        let names = dialect.split(text).unwrap_or_default();
        let least_names = if matches!(dialect, Dialect::Delimited(_)) { 2 } else { 1 };
        if names.len() < least_names {
            continue;
        }
        let mut header = Header::new(line, dialect, names);
        if dialect == Dialect::Plain && reads_like_prose(&header) && !options.choose(&header) {
            header = Header::unnamed(line, dialect, header.width());
        }
        if dialect == Dialect::Plain && text.trim().contains("  ") {
            header.align(plain::phrases(text, 1).map(|(_, place)| place).collect());
        }
        readings.push(header);
    }
    for header in &mut readings {
        let names_the_query = match wanted {
            Wanted::Operands(names) => {
                names.iter().all(|name| !matches!(header.operand(name), Ok(None)))
            }
            Wanted::Networks { .. } => names_a_network(header),
        };
        header.is_sure = names_the_query || options.choose(header);
    }
    // Of readings that are equally good, the first has the likeliest dialect.
    let best = readings.iter().min_by_key(|header| (!header.is_sure, header.known_names() == 0));
    if let Some(&Header { dialect, is_sure, .. }) = best {
        readings.retain(|header| header.dialect == dialect && header.is_sure == is_sure);
    }
    readings
}

/// A line of names up to its comment. A `#` that starts a cell is part of a name, as in `# vertices`.
fn names_before_comment(line: &str) -> &str {
    let is_aligned = !line.contains(DELIMITERS) && line.trim().matches("  ").count() > 1;
    let mut end = plain::uncommented(line).len();
    while end < line.len() {
        let (before, rest) = line.split_at(end);
        let name = || rest.split("  ").next().unwrap_or_default();
        // After a wide gap, only its words tell a name from a comment.
        let is_name = before.trim_end_matches(' ').ends_with(DELIMITERS)
            || (is_aligned
                && before.ends_with("  ")
                && matches!(names::role(name()), Role::Nodes | Role::Figure(_) | Role::RowNumber));
        if !is_name {
            break;
        }
        end += plain::uncommented(rest).len();
    }
    &line[..end]
}

/// The line as names with two or more spaces between them, so that a name may have several words.
/// But pandas puts one space before a column of text, as in `s2 name`.
fn with_wide_gaps(line: &Line, text: &str) -> Option<Header> {
    let (names, places) = plain::phrases(text, 2).unzip();
    let mut header = Header::new(line, Dialect::Plain, names);
    let mut may_join_names = false;
    for (name, role) in header.names.iter().zip(&header.roles) {
        if !matches!(role, Role::Unknown | Role::Other) {
            continue;
        }
        for role in names::roles_of_parts(name) {
            match role {
                Role::Step(_) => return None,
                Role::Unknown | Role::Other | Role::RowNumber => {}
                _ => may_join_names = true,
            }
        }
    }
    // If a name may be two, the count of a row's words has to show that it is one.
    if !may_join_names {
        header.align(places);
    }
    if header.width() > 1 { Some(header) } else { None }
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
        let is_letter = word.len() == 1 && !number::is_whole(word);
        names_an_operand |= matches!(role, Role::Step(_) | Role::Nodes) || is_letter;
    }
    // `64 nodes` and `Degree 4 networks` are titles, but `n step 1 step 2` is none.
    let first_number = header.names.iter().position(|word| number::is_whole(word));
    if first_number == Some(0) || (first_number.is_some() && !names_an_operand) {
        return true;
    }
    let is_punctuated =
        |word: &str| word.ends_with([':', ',']) || is_among(word, "- * = & < <= ≤ > >= ≥");
    plain::uncommented(&header.line.text).split(' ').any(is_punctuated)
        || (long_unknown_words > 1 && !names_an_operand)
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
    let is_of_network = |role: &Role| match role {
        Role::Nodes | Role::Steps | Role::Signature | Role::LinkEnd => true,
        Role::Directed => is_delimited,
        _ => false,
    };
    is_like_header && header.roles.iter().any(is_of_network)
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
    for other in fitting {
        let has_number = other.names.iter().any(|name| number::is_whole(name));
        if other.dialect != best.dialect || other.known_names() == 0 || has_number {
            continue;
        }
        best.more_lines.push(other.line.number);
        for column in 0..best.width().min(other.width()) {
            if best.names[column].is_empty() {
                best.names[column].clone_from(&other.names[column]);
            }
            // `s1` says more than the `steps` above it.
            let is_open =
                !best.roles[column].is_known() || matches!(other.roles[column], Role::Step(_));
            if is_open && other.roles[column] != Role::RowNumber {
                best.roles[column] = other.roles[column];
            }
        }
    }
    Some(best)
}

/// The header with exactly the columns of `row`, if it has a name for each. A column of row numbers
/// needs none, and a signature shows where the names of a miscounted header belong.
pub fn fitted(header: &Header, row: &Line) -> Option<Header> {
    let cells = header.split(row).ok()?;
    if 2 * header.names.iter().filter(|name| !name.is_empty()).count() < header.width() {
        return None;
    }
    if header.known_names() == 0 && !header.is_sure {
        // Names that mean nothing are a title above numbers in another dialect.
        let has_dialect = header.dialect.marks(&row.text)
            || Dialect::of(&row.text)[0] == header.dialect
            || !signature::find_all(&row.text).is_empty();
        // A network that could not be read, such as `\mine{C}(13;1,5)`, must not vanish as a name.
        let text = &header.line.text;
        let may_be_network = text.contains(plain::OPENERS) && text.contains(char::is_numeric);
        if !has_dialect || may_be_network {
            return None;
        }
    }
    let mut header = header.clone();
    let is_aligned = header.aligned_cells(plain::uncommented(&row.text)).is_some();
    let used = if is_aligned { cells.len() } else { without_empty_end(&cells) };
    if used <= header.width() && without_empty_end(&header.names) <= cells.len() {
        return Some(header);
    }
    let signature_column = header.columns_with(Role::Signature).next();
    let signature_cell = cells.iter().position(|cell| !signature::find_all(cell).is_empty());
    let (column, cell) = match signature_column.zip(signature_cell) {
        Some(places) => places,
        // The first name belongs above the second cell.
        None if is_aligned || starts_with_row_name(row, &cells, &header) => (0, 1),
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
fn starts_with_row_name(row: &Line, cells: &[String], header: &Header) -> bool {
    let [first, second, ..] = cells else { return false };
    let quotes_label_but_not_all =
        row.text.trim_start().starts_with('"') && row.text.matches('"').count() < 2 * cells.len();
    let may_be_one_number = number::is_grouping([first.as_str(), second.as_str()])
        && (header.dialect == Dialect::Delimited(',') || second.starts_with('0'));
    // Under `id n steps`, the spare word of `1 340 1 19` is more likely a step.
    let may_be_id = header.dialect == Dialect::Plain && header.roles[0] == Role::RowNumber;
    let starts_count = is_among(first, "0 1") && !may_be_id;
    quotes_label_but_not_all || (starts_count && !may_be_one_number)
}

/// How many cells there are, up to the last one that is not empty.
fn without_empty_end(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
