//! Queries that are networks: a signature, named columns, or a bare line of numbers.

use crate::circulant::{Circulant, Direction};

use super::error::{Error, Notes, Outcome};
use super::lines::Lines;
use super::rows::{Header, Row, Rows, Schema};
use super::{list_items, number, signature, text};
use crate::wording::quoted;

const EXPECTED: &str = "N and its steps, such as 64 1 14 or C(64;1,14)";

/// What the flags add to a network's numbers.
#[derive(Clone, Copy)]
pub struct GraphOptions {
    pub direction: Direction,
    pub ring: bool,
}

impl GraphOptions {
    /// The network that command-line arguments spell.
    pub fn parse(self, arguments: &[String]) -> Result<Circulant, String> {
        let text = text::normalize(&arguments.join(" "));
        let numbers = match signature::find_all(&text).next() {
            Some(place) if text[place.clone()] == *text.trim() => signature::parse(&text[place]),
            Some(_) => Err(format!("{} holds more than a signature", quoted(&text))),
            None if arguments.len() == 1 => signature::numbers(&text),
            None => arguments
                .iter()
                .map(|argument| number::parse(argument.trim_end_matches([',', ';'])))
                .collect(),
        };
        self.build(&numbers?)
    }

    fn build(self, numbers: &[u64]) -> Result<Circulant, String> {
        match numbers.split_first() {
            Some((&n, steps)) if self.ring && !steps.contains(&1) => {
                Circulant::new(n, &[&[1], steps].concat(), self.direction)
                    .map_err(|error| error.to_string())
            }
            Some((&n, steps @ [_, ..])) => {
                Circulant::new(n, steps, self.direction).map_err(|error| error.to_string())
            }
            _ => Err(format!("a step is missing: a network is {EXPECTED}")),
        }
    }

    /// The numbers in the columns `n` and `s1`, `s2`, …, or `steps`, or a lone `s`.
    fn by_columns(self, header: &Header, row: &Row) -> Result<Vec<u64>, String> {
        let mut columns: Vec<(u64, usize)> = header
            .names
            .iter()
            .enumerate()
            .filter_map(|(column, name)| Some((step_number(name)?, column)))
            .collect();
        columns.sort_unstable();
        let list = header.column("steps")?;
        if columns.is_empty() && list.is_none() {
            columns.extend(header.column("s")?.map(|column| (2, column)));
        }
        let Some(n) = header.column("n")?.filter(|_| list.is_some() || !columns.is_empty()) else {
            return Err(format!(
                "no signature, and the header on line {} lacks the columns n and s1, s2, …",
                header.line
            ));
        };
        if columns.first().is_some_and(|&(first, _)| first > 1) && !self.ring {
            return Err(format!(
                "the header on line {} has no column s1, so the step 1 may be implied; add --ring if it is, \
                 or else name the first step's column s1",
                header.line
            ));
        }
        let cells = header.cells(row)?;
        let mut texts = vec![(n, cells[n].clone())];
        texts.extend(columns.iter().map(|&(_, column)| (column, cells[column].clone())));
        if let Some(column) = list.filter(|_| columns.is_empty()) {
            texts.extend(list_items(&cells[column])?.into_iter().map(|item| (column, item)));
        }
        let value = |(column, text): (usize, String)| match text.as_str() {
            "" if column == n => Err("the cell for n is empty".into()),
            "" => {
                Err(format!("the cell for {} is empty; an unused step is 0", header.names[column]))
            }
            _ => number::parse(&text),
        };
        texts.into_iter().map(value).collect()
    }
}

/// The 2 of `s2` or `s_2`.
fn step_number(name: &str) -> Option<u64> {
    name.strip_prefix('s')?.trim_start_matches(['_', ' ']).parse().ok()
}

impl Schema for GraphOptions {
    fn is_header(&self, names: &[String]) -> bool {
        let is_known = |name: &String| {
            ["n", "s", "steps", "graph", "signature", "directed"].contains(&name.as_str())
                || step_number(name).is_some()
        };
        names.iter().any(is_known)
    }

    /// "Optimal steps for each n" is a title.
    fn is_title(&self, header: &Header, first_row: &Row) -> bool {
        let has_column = |name: &str| header.names.iter().any(|own| own == name);
        let names_steps =
            has_column("s") || header.names.iter().any(|name| step_number(name).is_some());
        match signature::find_all(&first_row.text).next() {
            // A lone signature cannot fill the columns.
            Some(place) => {
                header.names.len() > 1 && first_row.text[place] == *first_row.text.trim()
            }
            None => !names_steps && header.names.first().is_some_and(|name| name != "n"),
        }
    }

    fn holds_query(&self, text: &str) -> bool {
        signature::find_all(text).next().is_some()
    }
}

pub struct Graphs<'a> {
    lines: Lines<'a>,
    rows: Rows,
    options: GraphOptions,
}

impl<'a> Graphs<'a> {
    pub fn new(source: impl std::io::Read + 'a, options: GraphOptions) -> Self {
        Graphs { lines: Lines::new(source), rows: Rows::default(), options }
    }

    /// The next network, and its line.
    pub fn next(&mut self, notes: Notes<'_>) -> Outcome<Option<(u64, Circulant)>> {
        while let Some((line, bytes)) = self.lines.next()? {
            let row = Row::decode(line, bytes)?;
            if let Some(row) = self.rows.sort(row, &self.options, &mut self.lines, notes)? {
                return self
                    .read(row)
                    .map(|network| Some((line, network)))
                    .map_err(|cause| Error::Line { line, cause });
            }
        }
        self.rows.check_end(EXPECTED).map(|()| None)
    }

    fn read(&self, mut row: Row) -> Result<Circulant, String> {
        let (mut options, header) = (self.options, self.rows.header.as_ref());
        let places: Vec<_> = signature::find_all(&row.text).take(2).collect();
        let numbers = match (&places[..], header) {
            ([], Some(header)) => options.by_columns(header, &row),
            ([], None) => signature::numbers(&row.text),
            ([place], _) => {
                let numbers = signature::parse(&row.text[place.clone()]);
                // Its own separators must not split the row.
                row.text.replace_range(place.clone(), "C");
                row.raw.clone_from(&row.text);
                numbers
            }
            _ => Err("it holds two signatures; give one a line".into()),
        };
        let numbers = numbers?;
        if let Some(header) = header {
            options.direction = direction(header, &row)?.unwrap_or(options.direction);
        }
        options.build(&numbers)
    }
}

/// What the row's `directed` cell says, if there is such a column.
fn direction(header: &Header, row: &Row) -> Result<Option<Direction>, String> {
    let Some(column) = header.column("directed")? else { return Ok(None) };
    let cell = header.cells(row)?.swap_remove(column);
    match cell.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" | "1.0" | "directed" => Ok(Some(Direction::Directed)),
        "false" | "f" | "no" | "n" | "0" | "0.0" | "undirected" => Ok(Some(Direction::Undirected)),
        _ => Err(format!("the cell for directed is {}, but must be true or false", quoted(&cell))),
    }
}
