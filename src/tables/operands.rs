//! Queries that are one or two named numbers.

use std::io::Read;
use std::rc::Rc;

use super::columns::Columns;
use super::dialect::Dialect;
use super::error::{Doubt, Error, Fault, fault};
use super::header::Header;
use super::layout::{self, guess};
use super::names::Role;
use super::records::{Options, Records, Row, Wanted};
use super::{number, plain};

/// A query, and the line on which it starts.
type Query<const COUNT: usize> = (u64, [u64; COUNT]);

/// Reads queries of one or two numbers.
pub struct Operands<'a, const COUNT: usize> {
    records: Records<'a>,
    names: [&'static str; COUNT],
    /// The latest header, and the operands' columns under it.
    header: Option<Rc<Header>>,
    columns: Vec<usize>,
    /// How many queries were spread over two lines. Either all are, or none.
    spread_queries: u64,
    /// No line so far gives a line of bare numbers another meaning than the usual one.
    takes_bare_lines: bool,
}

impl<'a, const COUNT: usize> Operands<'a, COUNT> {
    /// Starts to read operands of these names. It fails if the options choose another number of columns.
    pub fn new(
        source: impl Read + 'a,
        names: [&'static str; COUNT],
        options: Options,
    ) -> Result<Self, Fault> {
        const { assert!(COUNT == 1 || COUNT == 2) };
        if options.columns.as_ref().is_some_and(|columns| columns.0.len() != COUNT) {
            return Err(Columns::must_list(&names.join(" and ")));
        }
        Ok(Operands {
            records: Records::new(source, Wanted::Operands(names.to_vec()), options),
            names,
            header: None,
            columns: Vec::new(),
            spread_queries: 0,
            takes_bare_lines: false,
        })
    }

    /// The next query with its line, or `None` at the end of the input. Notes go to `tell`.
    #[inline]
    pub fn next(&mut self, tell: &mut dyn FnMut(String)) -> Result<Option<Query<COUNT>>, Error> {
        if self.takes_bare_lines
            && let Some(query) = self.records.lines.take_parsed(bare_line)
        {
            return Ok(Some(query));
        }
        let query = self.read_any_form();
        self.records.tell_notes(query.as_ref().err(), tell);
        let is_in_order = |header: &Rc<Header>| {
            matches!(header.dialect, Dialect::Plain | Dialect::Delimited(','))
                && self.columns.iter().copied().eq(0..header.width())
        };
        self.takes_bare_lines = query.is_ok()
            && self.records.is_caught_up()
            && self.spread_queries == 0
            && self.records.options.columns.is_none()
            && self.records.header.as_ref().is_none_or(is_in_order);
        query
    }

    #[inline(never)]
    fn read_any_form(&mut self) -> Result<Option<Query<COUNT>>, Error> {
        let is_first = !self.records.has_rows();
        let Some(row) = self.records.next()? else { return Ok(None) };
        let line = row.line.number;
        let mut values = self.numbers(&row).map_err(|fault| fault.at(line))?;
        let is_half = values.len() < COUNT && is_alone(&row, &values);
        // Below a title, lone numbers are more likely one column of a table than a contest input.
        let may_spread = (is_first && !self.records.has_text) || self.spread_queries > 0;
        if is_half && (may_spread || self.records.options.at_prompt) {
            values.extend(self.second_half(line)?);
        } else if values.len() >= COUNT && self.spread_queries > 0 {
            return Err(
                fault!("the lines above hold one number each, but this one holds more").at(line)
            );
        }

        let count = values.len();
        let names = || self.names.join(" and ");
        let fault = match values.try_into() {
            Ok(query) => return Ok(Some((line, query))),
            Err(_) if count > COUNT => fault!(
                "{} holds {count} numbers, but a query is {}; other columns need a header or --columns, and digit grouping needs _",
                row.line.quoted(),
                names()
            ),
            Err(_) if count == 1 && is_first && row.header.is_none() => fault!(
                "a number is missing: queries are {}; a lone number above them looks like a count of queries, which is not wanted",
                names()
            ),
            Err(_) => fault!("a number is missing: queries are {}", names()),
        };
        Err(fault.at(line))
    }

    /// The number that stands alone in the next row, if one does. It ends the query of `first_line`.
    fn second_half(&mut self, first_line: u64) -> Result<Option<u64>, Error> {
        let Some(row) = self.records.next()? else { return Ok(None) };
        let values = self.numbers(&row).map_err(|fault| fault.at(row.line.number))?;
        if !is_alone(&row, &values) {
            self.records.put_back(row);
            return Ok(None);
        }
        if !self.records.options.at_prompt {
            self.spread_queries += 1;
        }
        if self.spread_queries == 2 {
            let note = format!("reading {} from alternate lines", self.names.join(" and "));
            self.records.notes.add(Doubt::AlternateLines, first_line, note);
        }
        Ok(Some(values[0]))
    }

    /// The numbers in the operands' columns, or all the numbers of a row without a header.
    fn numbers(&mut self, row: &Row) -> Result<Vec<u64>, Fault> {
        let Some(header) = &row.header else {
            let fields = plain::fields(&row.line.text)?;
            return fields.iter().map(|field| number::parse_cell(field)).collect();
        };
        if !self.header.as_ref().is_some_and(|latest| Rc::ptr_eq(latest, header)) {
            self.columns = match &self.records.options.columns {
                Some(chosen) => chosen.places(header)?,
                None => self.find_columns(header, row)?,
            };
            self.header = Some(header.clone());
        }
        let cells = header.noted_cells(&row.line, &mut self.records.notes)?;
        let mut values = Vec::new();
        for (&column, name) in self.columns.iter().zip(self.names) {
            if cells[column].is_empty() {
                return Err(fault!("the cell for {name} is empty"));
            }
            values.push(number::parse_cell(&cells[column])?);
        }
        Ok(values)
    }

    /// The columns of the operands.
    fn find_columns(&mut self, header: &Header, row: &Row) -> Result<Vec<usize>, Fault> {
        let mut named = Vec::new();
        for name in self.names {
            named.push(header.operand(name)?);
        }
        if let Some(columns) = named.iter().copied().collect::<Option<Vec<usize>>>() {
            // A column named `N` is sure, but neither of `nodes` and `vertices` is.
            let has_two_sizes =
                header.columns_with(Role::Nodes).count() > 1 && !header.has_column("n");
            if has_two_sizes || header.has_twin(columns[0]) {
                self.note_guess(header, &columns);
            }
            return Ok(columns);
        }

        // Guess: drop the columns that are least like an operand, until as many are left as a query has.
        let (cells, _) = header.cells(&row.line)?;
        let mut columns: Vec<usize> = (0..header.width()).collect();
        columns.retain(|&column| !cells[column].is_empty());
        if columns.len() > COUNT {
            columns.retain(|&column| header.roles[column] != Role::RowNumber);
        }
        if columns.len() > COUNT {
            let spare = layout::unexplained(header, &cells);
            let is_step =
                |column: usize| matches!(header.roles[column], Role::Step(_) | Role::LoneStep);
            columns.retain(|&column| {
                named.contains(&Some(column))
                    || spare.binary_search(&column).is_ok()
                    || is_step(column)
            });
        }
        let moves_a_name = named
            .iter()
            .zip(&columns)
            .any(|(place, &column)| place.is_some_and(|place| place != column));
        if columns.len() != COUNT || moves_a_name || header.dialect == Dialect::Json {
            let names = self.names.join(" and ");
            return Err(fault!(
                "a column is missing or in doubt: the header must name {names}, or --columns must choose them"
            ));
        }
        self.note_guess(header, &columns);
        Ok(columns)
    }

    fn note_guess(&mut self, header: &Header, columns: &[usize]) {
        let taken: Vec<_> = self.names.into_iter().zip(columns.chunks(1)).collect();
        self.records.notes.add(Doubt::GuessedColumns, header.line.number, guess(header, &taken));
    }
}

/// Whether the row is one number and no more. A trailing comma marks a missing cell instead.
fn is_alone(row: &Row, values: &[u64]) -> bool {
    values.len() == 1 && !plain::uncommented(&row.line.text).contains([',', ';'])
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
