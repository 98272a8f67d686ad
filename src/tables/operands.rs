//! Queries that are a fixed number of named operands.

use std::io::Read;

use super::error::{Error, Fault, Note, Notes};
use super::header::Header;
use super::names::Role;
use super::row::Row;
use super::rows::{Options, Rows, Schema};
use super::{fields, layout, number};

/// A query, and the line on which it starts.
type Query<const COUNT: usize> = (u64, [u64; COUNT]);

#[derive(Clone, Copy)]
struct Names<const COUNT: usize>([&'static str; COUNT]);

impl<const COUNT: usize> Names<COUNT> {
    fn listed(&self) -> String {
        self.0.join(" and ")
    }

    /// For each operand, the column that has its name. N has other names too.
    fn places(&self, header: &Header) -> Result<Vec<Option<usize>>, Fault> {
        let mut places: Vec<_> =
            self.0.iter().map(|name| header.column(name)).collect::<Result<_, _>>()?;
        places[0] = places[0]
            .or_else(|| header.columns_with(Role::Nodes).next().filter(|_| self.0[0] == "N"));
        Ok(if header.is_prose { vec![None; COUNT] } else { places })
    }

    /// The columns of the operands, or `None` if they are the columns in order, as without a header.
    fn columns(
        &self,
        header: &Header,
        row: &Row,
        notes: Notes<'_>,
    ) -> Result<Option<Vec<usize>>, Fault> {
        let places = self.places(header)?;
        if let Some(columns) = places.iter().copied().collect::<Option<Vec<usize>>>() {
            return Ok(Some(columns));
        }
        let cells = header.cells(row)?;
        let mut columns: Vec<usize> =
            (0..header.width()).filter(|&column| !cells[column].is_empty()).collect();
        if columns.len() > COUNT {
            columns.retain(|&column| header.roles[column] != Role::RowNumber);
        }
        if columns.len() > COUNT {
            let spare = layout::unexplained(header, &cells);
            let is_step =
                |column: usize| matches!(header.roles[column], Role::Step(_) | Role::LoneStep);
            columns.retain(|&column| {
                places.contains(&Some(column)) || spare.contains(&column) || is_step(column)
            });
        }
        let in_place = places
            .iter()
            .zip(&columns)
            .all(|(place, column)| place.is_none_or(|place| place == *column));
        if columns.len() != COUNT || !in_place || row.cells.is_some() {
            return if header.width() < COUNT {
                Ok(None)
            } else {
                Err(Fault::Unnamed(self.listed()))
            };
        }
        let taken = self
            .0
            .into_iter()
            .zip(&columns)
            .map(|(name, &column)| (name, vec![header.name(column)]));
        notes(Note::Guess { line: header.line, taken: taken.collect() });
        Ok(Some(columns).filter(|_| header.width() > COUNT))
    }
}

impl<const COUNT: usize> Schema for Names<COUNT> {
    fn least_numbers(&self) -> usize {
        COUNT
    }

    fn insists_on(&self, header: &Header) -> bool {
        self.0.iter().all(|name| header.column(name) != Ok(None))
    }
}

/// Reads queries of one or two numbers.
pub struct Operands<'a, const COUNT: usize> {
    rows: Rows<'a>,
    names: Names<COUNT>,
    /// The operands' columns under the present header.
    columns: Vec<usize>,
    /// The line of the first operand and its value, while the second is awaited on a line of its own.
    half_query: Option<(u64, u64)>,
    /// How many queries were spread over two lines. Either all are, or none.
    split_queries: u64,
    /// No line so far gives a plain line of numbers another meaning than the usual one.
    plain_is_whole: bool,
}

impl<'a, const COUNT: usize> Operands<'a, COUNT> {
    /// Starts to read operands of these names. It fails if the options choose another number of columns.
    pub fn new(
        source: impl Read + 'a,
        names: [&'static str; COUNT],
        options: Options,
    ) -> Result<Self, Fault> {
        const { assert!(COUNT == 1 || COUNT == 2) };
        let names = Names(names);
        if options.columns.as_ref().is_some_and(|columns| columns.count() != COUNT) {
            return Err(Fault::BadColumns(names.listed()));
        }
        let rows = Rows::new(source, options);
        Ok(Operands {
            rows,
            names,
            columns: Vec::new(),
            half_query: None,
            split_queries: 0,
            plain_is_whole: false,
        })
    }

    /// The next query with its line, or `None` at the end of the input.
    #[inline]
    pub fn next(&mut self, notes: Notes<'_>) -> Result<Option<Query<COUNT>>, Error> {
        if !self.plain_is_whole {
            return self.read_on(None, notes);
        }
        let Some((line, bytes)) = self.rows.lines.next()? else { return Ok(None) };
        match plain_numbers(bytes) {
            Some(query) => Ok(Some((line, query))),
            None => {
                let row = Row::decode(line, bytes)?;
                self.read_on(Some(row), notes)
            }
        }
    }

    #[inline(never)]
    fn read_on(
        &mut self,
        mut read: Option<Row>,
        notes: Notes<'_>,
    ) -> Result<Option<Query<COUNT>>, Error> {
        self.plain_is_whole = false;
        while let Some(line) =
            read.take().map_or_else(|| self.rows.next_line(), |row| Ok(Some(row)))?
        {
            let is_first = !self.rows.has_data;
            let Some(row) = self.rows.sort(line, &self.names, notes)? else { continue };
            let query = match self.chosen_cells(&row, notes).map_err(|fault| row.error(fault))? {
                Some(cells) => {
                    Some((row.line, self.parse(&cells).map_err(|fault| row.error(fault))?))
                }
                None => self.by_position(&row, is_first, notes)?,
            };
            if query.is_some() {
                let is_plain = |header: &Header| {
                    self.columns.iter().copied().eq(0..header.width())
                        && matches!(header.delimiter, ',' | ' ')
                };
                self.plain_is_whole = self.rows.is_settled()
                    && self.split_queries == 0
                    && self.rows.options.columns.is_none()
                    && self.rows.header.as_ref().is_none_or(is_plain);
                return Ok(query);
            }
        }
        match self.half_query.take() {
            Some((line, _)) => Err(self.short_line(line)),
            None => self.rows.finish(&self.names.listed(), notes).map(|()| None),
        }
    }

    /// The operands' cells, if a header or the user chooses them.
    fn chosen_cells(&mut self, row: &Row, notes: Notes<'_>) -> Result<Option<Vec<String>>, Fault> {
        if self.rows.header_is_new
            && let Some(header) = &self.rows.header
        {
            let columns = match &self.rows.options.columns {
                Some(chosen) => Some(chosen.places(header)?),
                None => self.names.columns(header, row, notes)?,
            };
            match columns.filter(|columns| {
                !(header.is_comment
                    && self.rows.options.columns.is_none()
                    && columns.iter().copied().eq(0..header.width()))
            }) {
                Some(columns) => self.columns = columns,
                None => self.rows.loosen_header(),
            }
            self.rows.header_is_new = false;
        }
        let Some(header) = &self.rows.header else {
            return self.rows.options.columns.as_ref().map(|chosen| chosen.pick(row)).transpose();
        };
        let cells = header.cells(row)?;
        Ok(Some(self.columns.iter().map(|&column| cells[column].clone()).collect()))
    }

    fn parse(&self, cells: &[String]) -> Result<[u64; COUNT], Fault> {
        let mut query = [0; COUNT];
        for ((value, cell), name) in query.iter_mut().zip(cells).zip(self.names.0) {
            *value = if cell.is_empty() {
                Err(Fault::EmptyCell(name.into()))
            } else {
                number::parse(cell)
            }?;
        }
        Ok(query)
    }

    fn by_position(
        &mut self,
        row: &Row,
        is_first: bool,
        notes: Notes<'_>,
    ) -> Result<Option<Query<COUNT>>, Error> {
        let values = fields::bare(&row.text)
            .and_then(|fields| fields.iter().map(|field| number::parse(field)).collect());
        let values: Vec<u64> = values.map_err(|fault| row.error(fault))?;
        // A trailing comma marks a missing cell, not a number on a line of its own.
        let is_alone = values.len() == 1
            && !row.text.split('#').next().unwrap_or_default().contains([',', ';']);
        // Below a title, lone numbers are more likely one column of a table than a contest input.
        let at_prompt = self.rows.options.at_prompt;
        let may_split = (is_first && !self.rows.has_title) || self.split_queries > 0 || at_prompt;
        match self.half_query.take() {
            Some((line, first)) if is_alone => {
                self.split_queries += u64::from(!at_prompt);
                if self.split_queries == 2 {
                    notes(Note::AlternateLines { operands: self.names.listed() });
                }
                Ok(Some((line, std::array::from_fn(|index| [first, values[0]][index]))))
            }
            Some((line, _)) if !at_prompt => Err(self.short_line(line)),
            _ if COUNT > 1 && is_alone && may_split => {
                self.half_query = Some((row.line, values[0]));
                Ok(None)
            }
            _ if values.len() < COUNT => Err(self.short_line(row.line)),
            _ if self.split_queries > 0 => Err(row.error(Fault::NotAlone)),
            _ => match <[u64; COUNT]>::try_from(values) {
                Ok(query) => Ok(Some((row.line, query))),
                Err(values) => Err(row.error(Fault::ExtraNumbers {
                    text: row.shown(),
                    count: values.len(),
                    query: self.names.listed(),
                })),
            },
        }
    }

    fn short_line(&self, line: u64) -> Error {
        Fault::MissingNumber(self.names.listed()).at(line)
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
