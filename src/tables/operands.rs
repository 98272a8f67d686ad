//! Queries that are one or two named numbers.

use std::io::Read;

use super::columns::Columns;
use super::dialect::Dialect;
use super::error::{Doubt, Error, Fault, Note, Notes};
use super::header::Header;
use super::lines::Line;
use super::names::Role;
use super::records::{Options, Records, Wanted};
use super::{layout, number, plain};

/// A query, and the line on which it starts.
type Query<const COUNT: usize> = (u64, [u64; COUNT]);

/// Reads queries of one or two numbers.
pub struct Operands<'a, const COUNT: usize> {
    records: Records<'a>,
    names: [&'static str; COUNT],
    /// The operands' columns under the present header.
    columns: Vec<usize>,
    /// The line of the first operand and its value, while the second is awaited on a line of its own.
    half_query: Option<(u64, u64)>,
    /// How many queries were spread over two lines. Either all are, or none.
    split_queries: u64,
    /// No line so far gives a line of bare numbers another meaning than the usual one.
    takes_bare_lines: bool,
    told: Vec<Doubt>,
}

impl<'a, const COUNT: usize> Operands<'a, COUNT> {
    /// Starts to read operands of these names. It fails if the options choose another number of columns.
    pub fn new(
        source: impl Read + 'a,
        names: [&'static str; COUNT],
        options: Options,
    ) -> Result<Self, Fault> {
        const { assert!(COUNT == 1 || COUNT == 2) };
        if options.columns.as_ref().is_some_and(|columns| columns.count() != COUNT) {
            return Err(Columns::must_list(&names.join(" and ")));
        }
        Ok(Operands {
            records: Records::new(source, Wanted::Operands(names.to_vec()), options),
            names,
            columns: Vec::new(),
            half_query: None,
            split_queries: 0,
            takes_bare_lines: false,
            told: Vec::new(),
        })
    }

    /// The next query with its line, or `None` at the end of the input.
    #[inline]
    pub fn next(&mut self, tell: &mut dyn FnMut(Note)) -> Result<Option<Query<COUNT>>, Error> {
        if self.takes_bare_lines
            && let Some(query) = self.records.lines.take_parsed(bare_line)
        {
            return Ok(Some(query));
        }
        self.takes_bare_lines = false;
        let mut told = std::mem::take(&mut self.told);
        let query = self.read_any_form(&mut Notes { told: &mut told, tell });
        self.told = told;
        query
    }

    #[inline(never)]
    fn read_any_form(&mut self, notes: &mut Notes<'_>) -> Result<Option<Query<COUNT>>, Error> {
        loop {
            let is_first = !self.records.has_rows();
            let Some(row) = self.records.next(notes)? else {
                return match self.half_query.take() {
                    Some((line, _)) => Err(self.missing_number("").at(line)),
                    None => Ok(None),
                };
            };
            let query =
                match self.read_columns(&row, notes).map_err(|fault| fault.at(row.number))? {
                    Some(values) => Some((row.number, values)),
                    None => self.read_in_order(&row, is_first, notes)?,
                };
            if query.is_some() {
                let is_in_order = |header: &Header| {
                    matches!(header.dialect, Dialect::Plain | Dialect::Delimited(','))
                        && self.columns.iter().copied().eq(0..header.width())
                };
                self.takes_bare_lines = self.records.is_settled()
                    && self.split_queries == 0
                    && self.records.options.columns.is_none()
                    && self.records.header.as_ref().is_none_or(is_in_order);
                return Ok(query);
            }
        }
    }

    /// The operands, if a header or the user chooses their columns.
    fn read_columns(
        &mut self,
        row: &Line,
        notes: &mut Notes<'_>,
    ) -> Result<Option<[u64; COUNT]>, Fault> {
        if self.records.take_header_change()
            && let Some(header) = &self.records.header
        {
            let columns = match &self.records.options.columns {
                Some(chosen) => Some(chosen.places(header)?),
                None => self.find_columns(header, row, notes)?,
            };
            match columns {
                Some(columns) => self.columns = columns,
                None => self.records.forget_header(),
            }
        }
        let cells = match (&self.records.header, &self.records.options.columns) {
            (Some(header), _) => {
                let cells = header.cells(row)?;
                header.note_if_short(row, &cells, notes);
                self.columns.iter().map(|&column| cells[column].clone()).collect()
            }
            (None, Some(chosen)) => chosen.pick(row)?,
            (None, None) => return Ok(None),
        };
        let mut values = [0; COUNT];
        for (index, cell) in cells.iter().enumerate() {
            if cell.is_empty() {
                return Err(Fault::new(format!("the cell for {} is empty", self.names[index])));
            }
            values[index] = number::parse_cell(cell)?;
        }
        Ok(Some(values))
    }

    /// The columns of the operands, or `None` if the header says no more than their order does.
    fn find_columns(
        &self,
        header: &Header,
        row: &Line,
        notes: &mut Notes<'_>,
    ) -> Result<Option<Vec<usize>>, Fault> {
        let mut named = [None; COUNT];
        if !header.is_prose {
            for (place, name) in named.iter_mut().zip(self.names) {
                *place = header.column(name)?;
            }
        }
        if self.names[0] == "N" {
            named[0] = named[0].or(header.columns_with(Role::Nodes).next());
        }
        if let Some(columns) = named.into_iter().collect::<Option<Vec<usize>>>() {
            let only_restates_order =
                header.is_comment && columns.iter().copied().eq(0..header.width());
            return Ok(if only_restates_order { None } else { Some(columns) });
        }

        // Guess: drop the columns that are least like an operand, until as many are left as a query has.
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
                named.contains(&Some(column)) || spare.contains(&column) || is_step(column)
            });
        }
        let keeps_names = named
            .iter()
            .zip(&columns)
            .all(|(place, column)| place.is_none_or(|place| place == *column));
        if header.width() < COUNT && header.dialect != Dialect::Json {
            return Ok(None);
        }
        if columns.len() != COUNT || !keeps_names || header.dialect == Dialect::Json {
            let names = self.names.join(" and ");
            return Err(Fault::new(format!(
                "the header must name the columns {names}, or --columns must choose them"
            )));
        }
        let taken: Vec<(&str, &[usize])> = self.names.into_iter().zip(columns.chunks(1)).collect();
        notes.add(
            Doubt::GuessedColumns,
            header.line,
            format_args!("{}", layout::guess(header, &taken)),
        );
        Ok(if header.width() > COUNT { Some(columns) } else { None })
    }

    /// The query of a row without a header. `None` if the row is only its first number.
    fn read_in_order(
        &mut self,
        row: &Line,
        is_first: bool,
        notes: &mut Notes<'_>,
    ) -> Result<Option<Query<COUNT>>, Error> {
        let line = row.number;
        let mut values = Vec::new();
        for field in plain::fields(&row.text).map_err(|fault| fault.at(line))? {
            values.push(number::parse_cell(&field).map_err(|fault| fault.at(line))?);
        }
        // A trailing comma marks a missing cell, not a number on a line of its own.
        let uncommented = row.text.split('#').next().unwrap_or_default();
        let is_alone = values.len() == 1 && !uncommented.contains([',', ';']);
        let at_prompt = self.records.options.at_prompt;
        let listed = self.names.join(" and ");
        const LIKE_A_COUNT: &str =
            "; a lone number above them looks like a count of queries, which is not wanted";

        match self.half_query.take() {
            Some((first_line, first)) if is_alone => {
                if !at_prompt {
                    self.split_queries += 1;
                }
                if self.split_queries == 2 {
                    notes.add(
                        Doubt::AlternateLines,
                        first_line,
                        format_args!("reading {listed} from alternate lines"),
                    );
                }
                values.insert(0, first);
                let query =
                    values.try_into().expect("only a query of two numbers is spread over lines");
                return Ok(Some((first_line, query)));
            }
            Some((first_line, _)) if !at_prompt => {
                let hint = if self.split_queries == 0 { LIKE_A_COUNT } else { "" };
                return Err(self.missing_number(hint).at(first_line));
            }
            _ => {}
        }
        // Below a title, lone numbers are more likely one column of a table than a contest input.
        let may_split =
            (is_first && !self.records.has_title) || self.split_queries > 0 || at_prompt;
        if COUNT > 1 && is_alone && may_split {
            self.half_query = Some((line, values[0]));
            return Ok(None);
        }
        let count = values.len();
        if count < COUNT {
            let hint = if is_first && is_alone { LIKE_A_COUNT } else { "" };
            return Err(self.missing_number(hint).at(line));
        }
        if self.split_queries > 0 {
            return Err(Fault::new(
                "the lines above hold one number each, but this one holds more",
            )
            .at(line));
        }
        let Ok(query) = values.try_into() else {
            let message = format!(
                "{} holds {count} numbers, but a query is {listed}; other columns need a header or --columns, and digit grouping needs _",
                row.quoted()
            );
            return Err(Fault::new(message).at(line));
        };
        Ok(Some((line, query)))
    }

    fn missing_number(&self, hint: &str) -> Fault {
        Fault::new(format!("a number is missing: queries are {}{hint}", self.names.join(" and ")))
    }
}

/// The usual line at the start of the bytes, and its length, read without the general machinery:
/// numbers of at most 18 digits with no leading zero, one space or comma between them, and a line end.
#[inline]
pub(super) fn bare_line<const COUNT: usize>(bytes: &[u8]) -> Option<([u64; COUNT], usize)> {
    const MOST_DIGITS: usize = 18;
    let mut values = [0; COUNT];
    let mut index = 0;
    for (place, value) in values.iter_mut().enumerate() {
        let start = index;
        while index < start + MOST_DIGITS
            && let Some(digit @ b'0'..=b'9') = bytes.get(index)
        {
            *value = *value * 10 + u64::from(digit - b'0');
            index += 1;
        }
        let next = *bytes.get(index)?;
        let ends_well =
            if place + 1 == COUNT { next == b'\n' } else { next == b' ' || next == b',' };
        if index == start || bytes[start] == b'0' || !ends_well {
            return None;
        }
        index += 1;
    }
    Some((values, index))
}
