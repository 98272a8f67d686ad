//! Sorts lines into comments, titles, headers and rows of data.

use super::error::{Error, Note, Notes, Outcome};
use super::fields::{self, DELIMITERS, is_separator, starts_comment};
use super::lines::{LONGEST_LINE, Lines};
use super::number;
use super::text::{decode, normalize};
use crate::wording::quoted;

/// Past this many lines of text, the file is not a table of queries.
const MAX_TITLES: usize = 100;

/// What a kind of query looks for.
pub trait Schema {
    /// Whether these column names, in lower case, make a header.
    fn is_header(&self, names: &[String]) -> bool;

    /// Whether a header with spaces between its words was a title, given the first row of data.
    fn is_title(&self, header: &Header, first_row: &Row) -> bool;

    /// Whether this line holds a query although it does not start like a number.
    fn holds_query(&self, _text: &str) -> bool {
        false
    }

    /// Refuses a line of text if skipping it would misread the rows below.
    fn check_title(&self, _names: &[String]) -> Result<(), String> {
        Ok(())
    }
}

pub struct Header {
    pub delimiter: char,
    pub names: Vec<String>,
    pub line: u64,
}

pub struct Row {
    pub line: u64,
    /// As decoded, and with plain characters.
    pub raw: String,
    pub text: String,
}

#[derive(Default)]
pub struct Rows {
    pub header: Option<Header>,
    pub has_data: bool,
    pub titles: usize,
}

impl Row {
    pub fn decode(line: u64, bytes: &[u8]) -> Outcome<Row> {
        let raw = decode(bytes).map_err(|cause| Error::Line { line, cause })?;
        Ok(Row { line, text: normalize(&raw), raw })
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::Line { line: self.line, cause: message.into() }
    }
}

impl Rows {
    /// The row, if it is data. Headers are remembered, and the rest is skipped.
    pub fn sort(
        &mut self,
        mut row: Row,
        schema: &impl Schema,
        lines: &mut Lines<'_>,
        notes: Notes<'_>,
    ) -> Outcome<Option<Row>> {
        let content = row.text.trim_start_matches(|letter| is_separator(letter) || letter == '"');
        let is_rule = !self.has_data
            && content.chars().all(|letter| "-=:+".contains(letter) || is_separator(letter));
        let after_cells = row.text.trim_start().len() > content.len();
        if content.is_empty()
            || is_rule
            || (starts_comment(content) && !(after_cells && self.header.is_some()))
        {
            return Ok(None);
        }
        if content.starts_with("```") {
            return Ok(None);
        }
        if self.has_data
            && self.header.is_some()
            && ["total", "totals", "sum"].contains(&&*first_word(content))
        {
            notes(Note::Totals { line: row.line });
            return Ok(None);
        }
        let is_query = starts_like_number(content)
            || schema.holds_query(&row.text)
            || self.header.as_ref().is_some_and(|header| header.finds_number(&row));
        if !is_query && let Some(header) = Header::find(&row, schema) {
            self.header = Some(header);
            return Ok(None);
        }
        // Under a header a row may start with any label. Words with spaces between them may
        // themselves be a title, such as "Values of n and k", so they prove less.
        let is_labelled =
            |header: &Header| header.delimiter != ' ' || content.contains(char::is_numeric);
        if is_query || self.has_data || self.header.as_ref().is_some_and(is_labelled) {
            let was_title =
                |header: &mut Header| header.delimiter == ' ' && schema.is_title(header, &row);
            if !self.has_data
                && let Some(title) = self.header.take_if(was_title)
            {
                notes(Note::Title { line: title.line, quoted: quoted(&title.names.join(" ")) });
            }
            self.join_quoted_lines(&mut row, lines)?;
            self.has_data = true;
            return Ok(Some(row));
        }
        self.skip_title(&row, schema, notes)?;
        Ok(None)
    }

    fn skip_title(&mut self, row: &Row, schema: &impl Schema, notes: Notes<'_>) -> Outcome {
        for (_, names) in splittings(row) {
            schema.check_title(&names).map_err(|why| row.fault(why))?;
        }
        self.titles += 1;
        if self.titles > MAX_TITLES {
            return Err(row.fault(format!("{MAX_TITLES} lines of text and no query; rows that start with a label need a header")));
        }
        notes(Note::Title { line: row.line, quoted: quoted(row.raw.trim()) });
        Ok(())
    }

    /// A quoted cell under a header may go on over several lines.
    fn join_quoted_lines(&self, row: &mut Row, lines: &mut Lines<'_>) -> Outcome {
        let Some(header) = self.header.as_ref().filter(|_| row.raw.contains('"')) else {
            return Ok(());
        };
        let mut open = header.split(&row.raw, header.delimiter).is_none();
        while open {
            let next = lines.next()?.filter(|_| row.raw.len() < LONGEST_LINE);
            let (line, bytes) = next.ok_or_else(|| row.fault("a quote is not closed"))?;
            let more = Row::decode(line, bytes)?;
            open = more.raw.matches('"').count().is_multiple_of(2);
            row.raw.extend(["\n", &more.raw]);
            row.text.extend(["\n", &more.text]);
        }
        Ok(())
    }

    /// The error for input that ends without a query.
    pub fn check_end(&self, expected: &str) -> Outcome {
        if self.has_data {
            return Ok(());
        }
        Err(Error::NoQuery { expected: expected.into() })
    }
}

/// In lower case.
fn first_word(text: &str) -> String {
    text.split(|letter| is_separator(letter) || letter == '"')
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

fn starts_like_number(text: &str) -> bool {
    let missing_value = ["nan", "na", "n/a", "null", "none", "inf"].contains(&&*first_word(text));
    let unsigned = text.trim_start_matches(['+', '-', '.', '\'', '(', '[', '=', '$']);
    missing_value || text.starts_with('#') || unsigned.starts_with(char::is_numeric)
}

/// The line as column names, for each delimiter that it holds. `N (minutes)` names the column `n`.
fn splittings(row: &Row) -> impl Iterator<Item = (char, Vec<String>)> {
    let name =
        |cell: String| cell.split(['(', '[']).next().unwrap_or_default().trim().to_lowercase();
    let present = DELIMITERS
        .into_iter()
        .filter(|&delimiter| delimiter == ' ' || row.text.contains(delimiter));
    present.filter_map(move |delimiter| {
        let cells = fields::cells(&row.text, delimiter, 0)?;
        Some((delimiter, cells.into_iter().map(name).collect()))
    })
}

impl Header {
    fn find(row: &Row, schema: &impl Schema) -> Option<Header> {
        let (delimiter, names) = splittings(row).find(|(_, names)| schema.is_header(names))?;
        Some(Header { delimiter, names, line: row.line })
    }

    /// The column with this name, of which there must not be two.
    pub fn column(&self, name: &str) -> Result<Option<usize>, String> {
        let mut columns =
            (0..self.names.len()).filter(|&column| self.names[column].eq_ignore_ascii_case(name));
        match (columns.next(), columns.next()) {
            (_, Some(_)) => {
                Err(format!("the header on line {} has two columns named {name}", self.line))
            }
            (column, None) => Ok(column),
        }
    }

    fn split(&self, text: &str, delimiter: char) -> Option<Vec<String>> {
        fields::cells(text, delimiter, self.names.len() - 1)
    }

    /// Whether a cell of the row is a number. Such a row is data, even if its label is a column's name.
    fn finds_number(&self, row: &Row) -> bool {
        self.cells(row).is_ok_and(|cells| cells.iter().any(|cell| number::parse(cell).is_ok()))
    }

    /// The row's cells, one for each column.
    pub fn cells(&self, row: &Row) -> Result<Vec<String>, String> {
        let width = self.names.len();
        let delimits = |text: &&String| self.delimiter == ' ' || text.contains(self.delimiter);
        // The raw line comes first, since a label in it may hold a full-width comma.
        let split = [&row.raw, &row.text]
            .into_iter()
            .find(delimits)
            .map(|text| self.split(text, self.delimiter));
        let split = split.map(|cells| cells.ok_or("a quote is not closed")).transpose()?;
        let Some(cells) =
            split.filter(|cells| self.delimiter != ' ' || (width > 1 && cells.len() == width))
        else {
            // The row has separators of its own, unless its commas may be parts of a number.
            let cells = fields::bare(&row.text)?;
            let in_doubt = matches!(self.delimiter, ';' | '\t') && row.text.contains(',');
            let count = if in_doubt { 1 } else { cells.len() };
            return if count == width { Ok(cells) } else { Err(self.misfit(count)) };
        };
        let mut cells: Vec<String> =
            cells.iter().map(|cell| normalize(cell).trim().trim_matches('"').to_owned()).collect();
        if cells.len() == width {
            return Ok(cells);
        }
        // Cells may be missing or empty at the end, unless grouped digits could have shifted them.
        if cells.iter().skip(width).any(|cell| !cell.is_empty())
            || cells
                .iter()
                .any(|cell| cell.len() == 3 && cell.starts_with('0') && !cell.contains('.'))
        {
            return Err(self.misfit(cells.len()));
        }
        cells.resize(width, String::new());
        Ok(cells)
    }

    fn misfit(&self, count: usize) -> String {
        let (width, line) = (self.names.len(), self.line);
        let hint =
            if count > width { "; digit grouping or a decimal comma needs quotes" } else { "" };
        format!(
            "the number of columns is {width} in the header on line {line}, but {count} here{hint}"
        )
    }
}
