//! Queries that are networks: a signature, named columns, or a bare line of numbers.

use std::io::Read;

use super::error::{Error, Fault, Notes};
use super::header::Header;
use super::layout::{self, Layout};
use super::names::{Figure, Role};
use super::row::Row;
use super::rows::{Options, Rows, Schema};
use super::signature::{self, Signature};
use super::steps::{GraphOptions, Spelled, Step};
use super::{fields, markup, number, text};
use crate::circulant::Circulant;

const EXPECTED: &str = "N and its steps, such as 64 1 14 or C(64;1,14)";

impl GraphOptions {
    /// The network that command-line arguments spell.
    pub fn parse(self, arguments: &[String]) -> Result<Circulant, Fault> {
        let text = markup::plain(&text::normalize(&arguments.join(" ")));
        let spelled = match signature::find_all(&text).first() {
            Some(found) if fills(found, &text) => found.parse(),
            Some(_) => Err(Fault::MoreThanSignature(text.clone())),
            None if arguments.len() == 1 => Spelled::from_fields(&fields::bare(&text)?),
            None => {
                let field =
                    |argument: &String| text::normalize(argument.trim_end_matches([',', ';']));
                Spelled::from_fields(&arguments.iter().map(field).collect::<Vec<_>>())
            }
        };
        spelled?.network(self)
    }
}

/// Whether the text is the signature, at most with a module such as `nx.` before it.
fn fills(signature: &Signature, text: &str) -> bool {
    let before = text[..signature.place.start].trim_start();
    text[signature.place.end..].trim().is_empty()
        && (before.is_empty() || (before.ends_with('.') && !before.contains(' ')))
}

struct Networks {
    ring: bool,
}

impl Schema for Networks {
    fn least_numbers(&self) -> usize {
        if self.ring { 1 } else { 2 }
    }

    fn insists_on(&self, header: &Header) -> bool {
        let has = |test: fn(&Role) -> bool| header.roles.iter().any(test);
        // A word or two of a title may be a column's name by chance.
        let is_plain = |name: &str| header.column(name) != Ok(None);
        let is_telling = header.known_names() == header.width()
            || header.is_named(0, "n")
            || (header.delimiter != ' '
                && ["n", "steps", "graph", "signature", "directed"].into_iter().any(is_plain))
            || (header.known_names() > 1
                && (header.delimiter != ' ' || header.roles[0] == Role::Nodes));
        has(|role| matches!(role, Role::Step(_)))
            || is_plain("s")
            || (is_telling
                && has(|role| {
                    matches!(
                        role,
                        Role::Nodes
                            | Role::Steps
                            | Role::Signature
                            | Role::Directed
                            | Role::LinkEnd
                    )
                }))
    }

    fn holds_query(&self, text: &str) -> bool {
        !signature::find_all(text).is_empty()
    }
}

/// One row of a table of networks.
pub struct Entry {
    /// The number of the row's line, from 1.
    pub line: u64,
    /// The network that the row gives.
    pub network: Circulant,
    /// The cells that hold a figure, or why the row's cells cannot be told apart.
    pub figures: Result<Vec<(Figure, String)>, Fault>,
}

/// Reads the networks of a table, one row at a time.
pub struct Graphs<'a> {
    rows: Rows<'a>,
    options: GraphOptions,
    layout: Option<Layout>,
}

impl<'a> Graphs<'a> {
    /// Starts to read networks from a source.
    pub fn new(source: impl Read + 'a, graph: GraphOptions, options: Options) -> Self {
        Graphs { rows: Rows::new(source, options), options: graph, layout: None }
    }

    /// The next row that gives a network, or `None` at the end of the input.
    pub fn next(&mut self, notes: Notes<'_>) -> Result<Option<Entry>, Error> {
        while let Some(line) = self.rows.next_line()? {
            if let Some(row) = self.rows.sort(line, &Networks { ring: self.options.ring }, notes)? {
                return self.read(&row, notes).map(Some).map_err(|fault| row.error(fault));
            }
        }
        self.rows.finish(EXPECTED, notes).map(|()| None)
    }

    fn read(&mut self, row: &Row, notes: Notes<'_>) -> Result<Entry, Fault> {
        if std::mem::take(&mut self.rows.header_is_new) {
            self.layout = None;
        }
        let (mut options, chosen) = (self.options, self.rows.options.columns.as_ref());
        let entry = |spelled: Spelled, options, figures| {
            Ok(Entry { line: row.line, network: spelled.network(options)?, figures })
        };
        let Some(header) = &self.rows.header else {
            let spelled = match chosen {
                Some(columns) => from_chosen_cells(&columns.pick(row)?),
                None => headerless(&row.text),
            };
            return entry(spelled?, options, Ok(Vec::new()));
        };
        let cells = match header.cells(row) {
            Ok(cells) => cells,
            // A signature needs no columns, unless one of them has its direction.
            Err(fault) if chosen.is_some() || header.columns_with(Role::Directed).count() > 0 => {
                return Err(fault);
            }
            Err(fault) => {
                return entry(
                    lone_signature(&row.text).unwrap_or(Err(fault.clone()))?,
                    options,
                    Err(fault),
                );
            }
        };
        let layout = match &mut self.layout {
            Some(layout) => layout,
            empty => empty.insert(Layout::new(header, &cells, chosen, options.ring)?),
        };
        let spelled = match signature_in(row, &cells, layout).filter(|_| chosen.is_none()) {
            Some(spelled) => spelled?,
            None => {
                layout.guess.take().map(&mut *notes);
                // A signature where n or the steps should stand shows that those names were a title's.
                let is_in_their_place = |(cell, role): (&String, &Role)| {
                    matches!(role, Role::Nodes | Role::Steps)
                        && !signature::find_all(cell).is_empty()
                };
                let was_title =
                    || chosen.is_none() && cells.iter().zip(&header.roles).any(is_in_their_place);
                from_columns(header, &cells, layout).or_else(|fault| {
                    lone_signature(&row.text).filter(|_| was_title()).unwrap_or(Err(fault))
                })?
            }
        };
        if let Some(column) = layout.direction {
            let (cell, role) = (&cells[column], header.roles[column]);
            options.direction =
                layout::direction(cell, role).ok_or_else(|| Fault::Direction(cell.clone()))?;
        }
        let published = layout.figures.iter().filter(|&&(_, column)| !cells[column].is_empty());
        let figures = published.map(|&(figure, column)| (figure, cells[column].clone())).collect();
        // Names that only restate the order of a bare line do not hold later lines to its length.
        let in_order = |columns: &Vec<usize>| columns.iter().copied().eq(0..header.width());
        let is_loose = header.known_names() == 0 || header.is_comment;
        if chosen.is_none()
            && is_loose
            && layout.lists.is_empty()
            && layout.network.as_ref().is_ok_and(in_order)
        {
            self.rows.loosen_header();
        }
        entry(spelled, options, Ok(figures))
    }
}

fn lone_signature(text: &str) -> Option<Result<Spelled, Fault>> {
    match &signature::find_all(text)[..] {
        [] => None,
        [only] => Some(only.parse()),
        _ => Some(Err(Fault::TwoSignatures)),
    }
}

fn headerless(text: &str) -> Result<Spelled, Fault> {
    let spelled =
        lone_signature(text).unwrap_or_else(|| Spelled::from_fields(&fields::bare(text)?))?;
    if spelled.n == 0 && spelled.steps.len() == 1 { Err(Fault::EdgeList) } else { Ok(spelled) }
}

/// The signature that comes before the columns: a cell that is one, or if no names say where the
/// steps are, one anywhere in the row.
fn signature_in(row: &Row, cells: &[String], layout: &Layout) -> Option<Result<Spelled, Fault>> {
    let named = layout.network.as_ref().ok().filter(|_| layout.guess.is_none());
    let mut whole: Vec<(bool, Result<Spelled, Fault>)> = Vec::new();
    for cell in cells {
        let Some(found) = signature::find_all(cell).pop().filter(|found| fills(found, cell)) else {
            continue;
        };
        // Beside the columns of another n, `mesh(8,8)` is a label and `c(1, 14)` a list.
        let (spelled, is_capital_c) = (found.parse(), found.is_c && !cell.starts_with('c'));
        let n = named.and_then(|columns| number::parse(&cells[columns[0]]).ok());
        if is_capital_c || n.is_none() || spelled.as_ref().is_ok_and(|spelled| Some(spelled.n) == n)
        {
            whole.push((found.is_c, spelled));
        }
    }
    if whole.iter().any(|&(is_c, _)| is_c) {
        whole.retain(|&(is_c, _)| is_c);
    }
    let has_prose_c = || signature::find_all(&row.text).iter().any(|found| found.is_c);
    match whole.pop() {
        Some(_) if !whole.is_empty() => Some(Err(Fault::TwoSignatures)),
        Some((is_c, spelled)) if is_c || named.is_some() || !has_prose_c() => Some(spelled),
        _ if named.is_some_and(|columns| {
            !cells[columns[0]].is_empty() && !is_count(cells, columns, layout)
        }) =>
        {
            None
        }
        _ => lone_signature(&row.text),
    }
}

/// Whether the only column of steps is a list with one number, which may be their count.
fn is_count(cells: &[String], columns: &[usize], layout: &Layout) -> bool {
    matches!(columns, [_, steps] if layout.lists.contains(steps) && cells[*steps].parse::<u64>().is_ok())
}

fn from_columns(header: &Header, cells: &[String], layout: &Layout) -> Result<Spelled, Fault> {
    let columns = layout.network.as_ref().map_err(|fault| {
        let is_meant = |cell: &&String| cell.contains('(');
        let named = header.columns_with(Role::Signature).next().map(|column| &cells[column]);
        let meant = named
            .or(header.columns_with(Role::LoneStep).map(|column| &cells[column]).find(is_meant));
        meant.map_or_else(|| fault.clone(), |cell| Fault::NotASignature(cell.clone()))
    })?;
    let n = &cells[columns[0]];
    if n.is_empty() {
        return Err(Fault::EmptyCell("n".into()));
    }
    if let (1, Some(spelled)) = (columns.len(), lone_signature(n)) {
        return spelled;
    }
    let mut spelled = Spelled { n: number::parse(n)?, steps: Vec::new() };
    for column in &columns[1..] {
        match &*cells[*column] {
            "" => return Err(Fault::EmptyStep(header.name(*column))),
            list if layout.lists.contains(column) => spelled.steps.extend(Step::list(list)?),
            step => spelled.steps.push(Step::parse(step)?),
        }
    }
    Ok(spelled)
}

fn from_chosen_cells(cells: &[String]) -> Result<Spelled, Fault> {
    if let (1, Some(spelled)) = (cells.len(), lone_signature(&cells[0])) {
        return spelled;
    }
    let steps =
        |cell: &String| Step::parse(cell).map(|step| vec![step]).or_else(|_| Step::list(cell));
    if let Some(empty) = cells.iter().position(String::is_empty) {
        return Err(Fault::EmptyCell(format!("choice {} of --columns", empty + 1)));
    }
    let steps: Vec<Vec<Step>> = cells[1..].iter().map(steps).collect::<Result<_, _>>()?;
    Ok(Spelled { n: number::parse(&cells[0])?, steps: steps.concat() })
}
