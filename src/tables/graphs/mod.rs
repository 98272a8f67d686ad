//! Queries that are networks: a signature, named columns, or a plain line of numbers. `comparison`
//! compares each with whatever else its row states.

mod comparison;

use std::io::Read;
use std::rc::Rc;

use super::error::{Doubt, Error, Fault, fault};
use super::header::Header;
use super::layout::{self, Layout, NetworkColumns};
use super::lines::Line;
use super::names::{Figure, Role};
use super::records::{Options, Records, Row, Wanted};
use super::signature::{self, NameKind, Setting, Signature};
use super::steps::{GraphOptions, Spelled};
use super::{number, plain};
use crate::circulant::Circulant;
use crate::wording::quoted;

/// One row of a table of networks.
pub struct Entry {
    /// The number of the row's line, from 1.
    pub line: u64,
    /// The network that the row gives.
    pub network: Circulant,
    /// The cells that hold a figure.
    pub figures: Vec<(Figure, String)>,
}

/// Reads the networks of a table, one row at a time.
pub struct Graphs<'a> {
    records: Records<'a>,
    options: GraphOptions,
    /// The caller compares the figures itself, and so needs each of them for sure.
    is_check: bool,
    /// The layout under the latest header.
    layout: Option<Rc<Layout>>,
    /// The number of the line that is being read.
    line: u64,
    /// The line of the first row, if that is a lone number, which `--ring` allows.
    lone_number: Option<u64>,
    /// Some network was taken to be undirected because nothing stated its direction.
    took_undirected: bool,
}

impl<'a> Graphs<'a> {
    /// Starts to read networks from a source.
    pub fn new(source: impl Read + 'a, graph: GraphOptions, options: Options) -> Self {
        let wanted = Wanted::Networks { least_numbers: if graph.ring { 1 } else { 2 } };
        let records = Records::new(source, wanted, options);
        Graphs {
            records,
            options: graph,
            is_check: false,
            layout: None,
            line: 0,
            lone_number: None,
            took_undirected: false,
        }
    }

    pub(super) fn for_a_check(self) -> Self {
        Graphs { is_check: true, ..self }
    }

    /// The next row's network, or `None` at the end of the input. Notes go to `tell`.
    pub fn next(&mut self, tell: &mut dyn FnMut(String)) -> Result<Option<Entry>, Error> {
        let entry = match self.records.next() {
            Ok(Some(row)) => self.read(&row).map(Some).map_err(|fault| fault.at(row.line.number)),
            Ok(None) => {
                self.compare_last_comments();
                Ok(None)
            }
            Err(error) => Err(error),
        };
        self.records.tell_notes(entry.as_ref().err(), tell);
        entry
    }

    fn note(&mut self, doubt: Doubt, text: impl std::fmt::Display) {
        self.records.notes.add(doubt, self.line, text);
    }

    fn read(&mut self, row: &Row) -> Result<Entry, Fault> {
        let is_first = self.line == 0;
        self.line = row.line.number;
        let is_loose = |header| self.layout_under(header).is_some_and(|layout| layout.is_loose);
        let spelled = match &row.header {
            Some(header) if !is_loose(header) => self.read_under_header(&row.line, header)?,
            _ => self.read_plain_line(&row.line, is_first)?,
        };
        self.compared(spelled, row)
    }

    fn read_plain_line(&mut self, line: &Line, is_first: bool) -> Result<Spelled, Fault> {
        if let Some(spelled) = self.signature_in(&line.text)? {
            return Ok(spelled);
        }
        if self.records.lacks_first_cell(line) {
            return Err(fault!("the cell for n is empty; give n in every row"));
        }
        let fields = plain::fields(&line.text)?;
        let spelled = Spelled::from_fields(&fields, number::parse_cell)?;
        // The lines of `51. 32 1 7` may be a list that goes on from another page.
        if fields[0].ends_with('.') && !fields.iter().all(|field| field.ends_with('.')) {
            let mark = quoted(&fields[0]);
            let note = format!("took {mark} for n, since the lines do not count up from 0 or 1");
            self.note(Doubt::FirstNumberNotN, note);
        }
        if spelled.steps.is_empty() && is_first {
            if !self.options.ring {
                return Err(fault!(
                    "a step is missing: a network is N and its steps, such as 64 1 14; a lone number above them looks like a count of queries, which is not wanted"
                ));
            }
            self.lone_number = Some(self.line);
        } else if let Some(above) = self.lone_number.take()
            && !spelled.steps.is_empty()
        {
            let note = "took the lone number for a ring, though it looks like a count of queries";
            self.records.notes.add(Doubt::Count, above, note);
        }
        if spelled.n == 0 && spelled.steps.len() == 1 {
            return Err(layout::edge_list());
        }
        Ok(spelled)
    }

    fn read_under_header(&mut self, line: &Line, header: &Rc<Header>) -> Result<Spelled, Fault> {
        let is_chosen = self.records.options.columns.is_some();
        let cells = match header.noted_cells(line, &mut self.records.notes) {
            Ok(cells) => cells,
            // A signature needs no columns, unless its direction or its figures are wanted from them.
            Err(fault) if is_chosen || self.is_check || header.roles.contains(&Role::Directed) => {
                return Err(fault);
            }
            Err(fault) => {
                let spelled = self.signature_in(&line.text)?.ok_or(fault)?;
                let note = format!(
                    "took only the signature of {}, which does not fit the header",
                    line.quoted()
                );
                self.note(Doubt::SignatureInText, note);
                return Ok(spelled);
            }
        };
        let layout = self.layout_of(header, &cells)?;
        let signature = match &layout.network {
            Ok(columns) if is_chosen && columns.steps.is_empty() => {
                self.signature_in(&cells[columns.n])?
            }
            _ if is_chosen => None,
            _ => self.signature_in_cells(&layout, &cells, line)?,
        };
        let mut column_of_n = None;
        let mut spelled = match (signature, &layout.network) {
            (Some(spelled), _) => spelled,
            (None, Ok(columns)) => {
                column_of_n = Some(columns.n);
                self.read_columns(header, columns, &cells)?
            }
            (None, Err(fault)) => {
                return Err(bad_signature(header, &cells).unwrap_or(fault.clone()));
            }
        };

        comparison::add_direction(&mut spelled, header, &cells)?;
        comparison::add_figures(&mut spelled, &layout, &cells, column_of_n);
        Ok(spelled)
    }

    /// The layout that an earlier row under this header has given.
    fn layout_under(&self, header: &Rc<Header>) -> Option<&Rc<Layout>> {
        self.layout.as_ref().filter(|layout| Rc::ptr_eq(&layout.header, header))
    }

    fn layout_of(&mut self, header: &Rc<Header>, cells: &[String]) -> Result<Rc<Layout>, Fault> {
        if let Some(layout) = self.layout_under(header) {
            return Ok(layout.clone());
        }
        let chosen = self.records.options.columns.as_ref();
        let layout = Layout::new(header.clone(), cells, chosen, self.options.ring)?;
        if self.is_check {
            self.note_doubtful_figures(&layout);
        }
        Ok(self.layout.insert(Rc::new(layout)).clone())
    }

    fn read_columns(
        &mut self,
        header: &Header,
        columns: &NetworkColumns,
        cells: &[String],
    ) -> Result<Spelled, Fault> {
        if !columns.are_sure {
            let taken = [("n", &[columns.n][..]), ("the steps", &columns.steps)];
            let note = layout::guess(header, &taken);
            self.records.notes.add(Doubt::GuessedColumns, header.line.number, note);
        }
        columns.read(header, cells)
    }

    /// The signature that comes before the columns: a cell that is one, or if no columns spell the
    /// network, one inside a cell.
    fn signature_in_cells(
        &mut self,
        layout: &Layout,
        cells: &[String],
        line: &Line,
    ) -> Result<Option<Spelled>, Fault> {
        let named = layout.network.as_ref().ok().filter(|columns| columns.are_named);
        let n_of_columns = named.and_then(|columns| number::parse_cell(&cells[columns.n]).ok());
        let whole_network = named
            .filter(|columns| n_of_columns.is_some() && columns.possible_count(cells).is_none());
        let mut found = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            for signature in signature::find_all(cell) {
                let is_remark = whole_network.is_some() && signature.setting != Setting::Whole;
                // Beside the columns of another n, `mesh(8,8)` and `G(8,8)` are labels, and
                // `c(1, 14)` is a list.
                let may_be_other =
                    signature.kind == NameKind::Unusual || matches!(signature.name, "c" | "G");
                let is_other = may_be_other
                    && n_of_columns.is_some()
                    && signature.parse().ok().map(|spelled| spelled.n) != n_of_columns;
                if !is_remark && !is_other {
                    found.push((column, signature));
                }
            }
        }
        let merit =
            |signature: &Signature<'_>| (signature.kind, signature.setting == Setting::Whole);
        let best = found.iter().map(|(_, signature)| merit(signature)).max();
        found.retain(|(_, signature)| Some(merit(signature)) == best);
        let Some((column, signature)) = only_one(found)? else {
            // Spaces may have parted a signature such as `C (64; 1, 14)` into two cells.
            let may_be_parted = n_of_columns.is_none() && !layout.header.dialect.marks(&line.text);
            return if may_be_parted { self.signature_in(&line.text) } else { Ok(None) };
        };

        let mut spelled = self.read_signature(&signature, &cells[column])?;
        spelled.direction =
            spelled.direction.or_else(|| signature::direction_in(&layout.header.names[column]));
        if let Some(columns) = whole_network
            && !columns.steps.contains(&column)
            && let Ok(other) = columns.read(&layout.header, cells)
        {
            self.compare_steps(&spelled, other);
        }
        Ok(Some(spelled))
    }

    fn signature_in(&mut self, text: &str) -> Result<Option<Spelled>, Fault> {
        let signature = only_one(signature::find_all(text))?;
        signature.map(|signature| self.read_signature(&signature, text)).transpose()
    }

    fn read_signature(&mut self, signature: &Signature<'_>, text: &str) -> Result<Spelled, Fault> {
        if signature.setting == Setting::AmongWords {
            let note = format!("took a network out of the text {}", quoted(text.trim()));
            self.note(Doubt::SignatureInText, note);
        }
        if signature.kind == NameKind::Unusual {
            let name = quoted(signature.name);
            let note = format!("took {name} for a circulant, though that is no usual name for one");
            self.note(Doubt::UnusualName, note);
        }
        signature.parse()
    }
}

fn only_one<T>(mut signatures: Vec<T>) -> Result<Option<T>, Fault> {
    if signatures.len() > 1 {
        return Err(fault!(
            "it holds two signatures; give one a line, or choose one with --columns"
        ));
    }
    Ok(signatures.pop())
}

/// The fault of a cell that is meant for a signature, in a row that has none.
fn bad_signature(header: &Header, cells: &[String]) -> Option<Fault> {
    let is_meant = |&(cell, &role): &(&String, &Role)| {
        role == Role::Signature || (role == Role::LoneStep && cell.contains('('))
    };
    let (cell, _) = cells.iter().zip(&header.roles).find(is_meant)?;
    Some(fault!("{} is no signature; write one like C(64;1,14)", quoted(cell)))
}
