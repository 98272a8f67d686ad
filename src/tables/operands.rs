//! Queries that are a fixed number of named operands.

use super::error::{Error, Note, Notes, Outcome};
use super::lines::Lines;
use super::rows::{Header, Row, Rows, Schema};
use super::{fields, number};
use crate::wording::quoted;

struct Names<const COUNT: usize>([&'static str; COUNT]);

impl<const COUNT: usize> Names<COUNT> {
    /// For each operand, the first of `names` that is its own.
    fn places(&self, names: &[String]) -> [Option<usize>; COUNT] {
        self.0.map(|operand| names.iter().position(|name| name.eq_ignore_ascii_case(operand)))
    }

    fn listed(&self) -> String {
        self.0.join(" and ")
    }
}

impl<const COUNT: usize> Schema for Names<COUNT> {
    fn is_header(&self, names: &[String]) -> bool {
        self.places(names).iter().all(Option::is_some)
    }

    /// "Values of n and k" above bare pairs is a title.
    fn is_title(&self, header: &Header, first_row: &Row) -> bool {
        header.names.len() > COUNT + 1
            && self.places(&header.names).is_sorted()
            && fields::bare(&first_row.text).is_ok_and(|fields| fields.len() <= COUNT)
    }

    fn check_title(&self, names: &[String]) -> Result<(), String> {
        let misplaced =
            |(index, place): (usize, &Option<usize>)| place.is_some_and(|place| place != index);
        if names.len() == COUNT && self.places(names).iter().enumerate().any(misplaced) {
            return Err(format!("the header must name the columns {}", self.listed()));
        }
        Ok(())
    }
}

pub struct Operands<'a, const COUNT: usize> {
    lines: Lines<'a>,
    rows: Rows,
    names: Names<COUNT>,
    /// The line of the first operand and its value, while the second is awaited on a line of its own.
    half_query: Option<(u64, u64)>,
    /// How many queries were spread over two lines. Either all are, or none.
    split_queries: u64,
    /// No line so far gives a plain line of numbers another meaning than the usual one.
    plain_is_whole: bool,
}

impl<'a, const COUNT: usize> Operands<'a, COUNT> {
    pub fn new(source: impl std::io::Read + 'a, names: [&'static str; COUNT]) -> Self {
        const { assert!(COUNT == 1 || COUNT == 2) };
        let (lines, rows, names) = (Lines::new(source), Rows::default(), Names(names));
        Operands { lines, rows, names, half_query: None, split_queries: 0, plain_is_whole: true }
    }

    /// The next query, and the line on which it starts.
    #[inline]
    pub fn next(&mut self, notes: Notes<'_>) -> Outcome<Option<(u64, [u64; COUNT])>> {
        while let Some((line, bytes)) = self.lines.next()? {
            if self.plain_is_whole
                && let Some(query) = plain_numbers(bytes)
            {
                self.rows.has_data = true;
                return Ok(Some((line, query)));
            }
            let row = Row::decode(line, bytes)?;
            if let Some(query) = self.read_row(row, notes)? {
                return Ok(Some(query));
            }
        }
        match self.half_query {
            Some((line, _)) => Err(self.short_line(line)),
            None => self.rows.check_end(&self.names.listed()).map(|()| None),
        }
    }

    #[inline(never)]
    fn read_row(&mut self, row: Row, notes: Notes<'_>) -> Outcome<Option<(u64, [u64; COUNT])>> {
        let is_first = !self.rows.has_data;
        let query = match self.rows.sort(row, &self.names, &mut self.lines, notes)? {
            Some(row) => match &self.rows.header {
                Some(header) => {
                    Some((row.line, self.by_columns(header, &row).map_err(|why| row.fault(why))?))
                }
                None => self.by_position(&row, is_first, notes)?,
            },
            None => None,
        };
        let in_order = |header: &Header| {
            header.names.len() == COUNT && self.names.check_title(&header.names).is_ok()
        };
        self.plain_is_whole = self.half_query.is_none()
            && self.split_queries == 0
            && self
                .rows
                .header
                .as_ref()
                .is_none_or(|header| in_order(header) && matches!(header.delimiter, ',' | ' '));
        Ok(query)
    }

    fn by_columns(&self, header: &Header, row: &Row) -> Result<[u64; COUNT], String> {
        let cells = header.cells(row)?;
        let mut query = [0; COUNT];
        for (value, name) in query.iter_mut().zip(self.names.0) {
            let cell =
                header.column(name)?.map(|column| &cells[column]).filter(|cell| !cell.is_empty());
            *value = number::parse(cell.ok_or_else(|| format!("the cell for {name} is empty"))?)?;
        }
        Ok(query)
    }

    fn by_position(
        &mut self,
        row: &Row,
        is_first: bool,
        notes: Notes<'_>,
    ) -> Outcome<Option<(u64, [u64; COUNT])>> {
        let fields = fields::bare(&row.text).map_err(|why| row.fault(why))?;
        let values: Result<Vec<u64>, String> =
            fields.iter().map(|field| number::parse(field)).collect();
        let values = values.map_err(|why| row.fault(why))?;
        // A trailing comma marks a missing cell, not a number on a line of its own.
        let is_alone = values.len() == 1
            && !row.text.split('#').next().unwrap_or_default().contains([',', ';']);
        // Below a title, lone numbers are more likely one column of a table than a contest input.
        let may_split = (is_first && self.rows.titles == 0) || self.split_queries > 0;
        match self.half_query.take() {
            Some((line, first)) if is_alone => {
                self.split_queries += 1;
                if self.split_queries == 2 {
                    notes(Note::AlternateLines { operands: self.names.listed() });
                }
                Ok(Some((line, std::array::from_fn(|index| [first, values[0]][index]))))
            }
            Some((line, _)) => Err(self.short_line(line)),
            None if COUNT > 1 && is_alone && may_split => {
                self.half_query = Some((row.line, values[0]));
                Ok(None)
            }
            None if values.len() < COUNT => Err(self.short_line(row.line)),
            None if self.split_queries > 0 => Err(row.fault("the lines above hold one number each, but this one holds more")),
            None => match <[u64; COUNT]>::try_from(values) {
                Ok(query) => Ok(Some((row.line, query))),
                Err(values) => Err(row.fault(format!(
                    "{} holds {} numbers, but a query is {}; other columns need a header, and digit grouping needs _",
                    quoted(row.raw.trim()),
                    values.len(),
                    self.names.listed()
                ))),
            },
        }
    }

    fn short_line(&self, line: u64) -> Error {
        Error::Line {
            line,
            cause: format!("a number is missing: a query is {}", self.names.listed()),
        }
    }
}

/// The usual line, read without the general machinery: numbers of at most 18 digits, with no
/// leading zero, and one space or comma between them.
#[inline]
pub(super) fn plain_numbers<const COUNT: usize>(bytes: &[u8]) -> Option<[u64; COUNT]> {
    let (mut values, mut index) = ([0; COUNT], 0);
    for (place, value) in values.iter_mut().enumerate() {
        if place > 0 {
            bytes.get(index).filter(|byte| matches!(byte, b' ' | b','))?;
            index += 1;
        }
        let start = index;
        while let Some(digit @ b'0'..=b'9') = bytes.get(index).filter(|_| index < start + 18) {
            *value = *value * 10 + u64::from(digit - b'0');
            index += 1;
        }
        if index == start || bytes[start] == b'0' {
            return None;
        }
    }
    (index == bytes.len()).then_some(values)
}
