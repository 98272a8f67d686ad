//! The ways in which a table parts its cells. Its header chooses one, and a row that lacks
//! that dialect's mark is read as a plain line.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::error::Fault;
use super::lines::Line;
use super::names::{self, Role};
use super::plain::{self, OPENERS, bracket_length, starts_comment, unquoted};
use super::text::normalize;

/// How the cells of a line are parted.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// By white space, or in a row by any separator.
    Plain,
    /// By this delimiter, with the quotes of CSV. A LaTeX table has tabs once its markup is off.
    Delimited(char),
    /// By bars, which may also stand at both ends.
    Markdown,
    /// The line is an object, whose keys are its header.
    Json,
}

impl Dialect {
    /// Those that part cells by a mark, in the order that they are tried: a comma may be a decimal mark.
    pub const MARKED: [Dialect; 4] = [
        Dialect::Delimited(';'),
        Dialect::Delimited('\t'),
        Dialect::Markdown,
        Dialect::Delimited(','),
    ];

    /// The character between two cells, if there is just one.
    pub fn mark(self) -> Option<char> {
        match self {
            Dialect::Delimited(mark) => Some(mark),
            Dialect::Markdown => Some('|'),
            Dialect::Plain | Dialect::Json => None,
        }
    }

    /// Whether the line has this dialect's mark.
    pub fn marks(self, line: &Line) -> bool {
        self.mark().is_some_and(|mark| line.text.contains(mark))
    }

    /// The cells of a line. A comment may start in the cell at index `comment_from`, or after it.
    pub fn split(self, line: &Line, comment_from: usize) -> Result<Vec<String>, Fault> {
        if let Some(object) = &line.object {
            return Ok(object.values().cloned().collect());
        }
        let Some(mark) = self.mark() else {
            let fields = plain::split(&line.text, char::is_whitespace)?;
            return Ok(fields
                .iter()
                .map(|field| tidy(field.text.trim_end_matches([',', ';'])))
                .collect());
        };
        // The raw line comes first, since a label in it may hold a full-width comma.
        let mut text = if line.raw.contains(mark) {
            line.raw.trim_matches(' ')
        } else {
            line.text.trim_matches(' ')
        };
        if self == Dialect::Markdown {
            text = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(text);
        }
        let mut cells = csv_cells(text, mark)?;
        for index in comment_from..cells.len() {
            if let Some(start) = cells[index].find('#')
                && (index > comment_from || !cells[index][..start].trim().is_empty())
                && starts_comment(&cells[index][start..])
                && !counts_something(&cells[index])
            {
                cells.truncate(index + 1);
                cells[index].truncate(start);
                break;
            }
        }
        Ok(cells.iter().map(|cell| tidy(cell)).collect())
    }
}

/// Whether the cell is a name such as `# vertices`.
pub fn counts_something(cell: &str) -> bool {
    unquoted(cell.trim()).starts_with('#')
        && matches!(names::role(cell), Role::Nodes | Role::Figure(_))
}

/// The cells of one record of CSV. People also leave `C(64,1,14)` unquoted, and put a space before a
/// quote, so the pieces of a bracket or of such a quote are joined again.
pub fn csv_cells(text: &str, delimiter: char) -> Result<Vec<String>, Fault> {
    let bytes = text.as_bytes();
    if bytes
        .windows(3)
        .any(|three| three[1] == b'"' && three[0].is_ascii_digit() && three[2].is_ascii_digit())
    {
        return Err(Fault::new(format!(
            "{} has a quote between two digits",
            crate::wording::quoted(text)
        )));
    }
    let (fields, ends) = read_record(text, delimiter).ok_or_else(plain::open_quote)?;
    let mut cells = Vec::with_capacity(ends.len());
    let mut start = 0;
    let mut index = 0;
    while index < ends.len() {
        let mut cell = fields[start..ends[index]].to_owned();
        let joined_until = end_of_group(&fields, start, ends[index]);
        while ends[index] < joined_until {
            cell.push(delimiter);
            cell += &fields[ends[index]..ends[index + 1]];
            index += 1;
        }
        start = ends[index];
        index += 1;
        cells.push(cell);
    }
    Ok(cells)
}

/// The fields of a record, one after another, and where each ends. `None` if a quote does not close.
fn read_record(text: &str, delimiter: char) -> Option<(String, Vec<usize>)> {
    thread_local! {
        /// Building a reader takes as long as some hundred rows do.
        static READERS: RefCell<BTreeMap<char, csv_core::Reader>> = RefCell::default();
    }
    let mut fields = vec![0; text.len() + 1];
    let mut ends = vec![0; text.matches(delimiter).count() + 1];
    READERS.with_borrow_mut(|readers| {
        let new_reader = || csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
        let reader = readers.entry(delimiter).or_insert_with(new_reader);
        reader.reset();
        let (result, _, length, count) =
            reader.read_record(format!("{text}\n").as_bytes(), &mut fields, &mut ends);
        fields.truncate(length);
        ends.truncate(count);
        if result != csv_core::ReadRecordResult::Record && !text.is_empty() {
            return None;
        }
        Some((String::from_utf8(fields).expect("only ASCII was taken out"), ends))
    })
}

/// Where a bracket or a spaced quote closes that opens in the field from `start` to `end`.
fn end_of_group(fields: &str, start: usize, end: usize) -> usize {
    let field = &fields[start..end];
    if field.starts_with(' ') && field.trim_start().starts_with('"') {
        let inside = start + field.find('"').expect("it starts with a quote") + 1;
        return fields[inside..].find('"').map_or(end, |length| inside + length + 1);
    }
    let Some(open) = field.find(OPENERS) else { return end };
    let mut closed_at = start + open;
    while let Some(length) = bracket_length(&fields[closed_at..]) {
        closed_at += length;
        match fields.get(closed_at..end).and_then(|rest| rest.find(OPENERS)) {
            Some(next) => closed_at += next,
            None => break,
        }
    }
    closed_at
}

/// A cell without spaces, quotes, and Markdown's marks of bold, italics or code.
fn tidy(cell: &str) -> String {
    if cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return cell.to_owned();
    }
    let cell = normalize(cell);
    let cell = unquoted(cell.trim());
    let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|text| !text.is_empty());
    ["**", "__", "*", "`"].into_iter().find_map(inside).unwrap_or(cell).trim().to_owned()
}
