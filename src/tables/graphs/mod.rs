//! Queries that are networks: a signature, named columns, or a plain line of numbers. Each is
//! compared with whatever else its row states.

mod comparison;

use std::io::Read;

use super::error::{Doubt, Error, Fault, Note, Notes};
use super::header::Header;
use super::layout::{self, Layout, NetworkColumns};
use super::lines::Line;
use super::names::{self, Figure, Role};
use super::records::{Options, Records, Wanted};
use super::signature::{self, Signature, Sureness};
use super::steps::{GraphOptions, Spelled, Step};
use super::{number, plain};
use crate::circulant::Circulant;
use crate::wording::quoted;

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
    records: Records<'a>,
    options: GraphOptions,
    /// The layout under the present header, once a row has shown it.
    layout: Option<Layout>,
    told: Vec<Doubt>,
}

impl<'a> Graphs<'a> {
    /// Starts to read networks from a source.
    pub fn new(source: impl Read + 'a, graph: GraphOptions, options: Options) -> Self {
        let wanted = Wanted::Networks { least_numbers: if graph.ring { 1 } else { 2 } };
        Graphs {
            records: Records::new(source, wanted, options),
            options: graph,
            layout: None,
            told: Vec::new(),
        }
    }

    /// For a caller that compares the figures itself: a wrong n or degree counts as told, and so gets no note.
    pub(super) fn for_a_check(mut self) -> Self {
        self.told.extend([Doubt::OtherNodes, Doubt::OtherDegree]);
        self
    }

    /// The next row's network, or `None` at the end of the input.
    pub fn next(&mut self, tell: &mut dyn FnMut(Note)) -> Result<Option<Entry>, Error> {
        let mut notes = Notes { told: &mut self.told, tell };
        let is_first = !self.records.has_rows();
        let Some(line) = self.records.next(&mut notes)? else { return Ok(None) };
        if self.records.take_header_change() {
            self.layout = None;
        }
        let mut row = Row { line: &line, options: self.options, is_first, notes };
        let entry = row.read(&mut self.records, &mut self.layout);
        entry.map(Some).map_err(|fault| fault.at(line.number))
    }
}

/// One row while it is read.
struct Row<'a> {
    line: &'a Line,
    options: GraphOptions,
    is_first: bool,
    notes: Notes<'a>,
}

impl Row<'_> {
    fn read(
        &mut self,
        records: &mut Records<'_>,
        layout: &mut Option<Layout>,
    ) -> Result<Entry, Fault> {
        let chosen = records.options.columns.as_ref();
        let Some(header) = &records.header else {
            let spelled = match chosen {
                Some(columns) => self.read_chosen_cells(&columns.pick(self.line)?)?,
                None => self.read_without_header(records.first_comment())?,
            };
            return self.entry(spelled, Ok(Vec::new()));
        };
        let cells = match header.cells(self.line) {
            Ok(cells) => cells,
            // A signature needs no columns, unless one of them has its direction.
            Err(fault) if chosen.is_some() || header.roles.contains(&Role::Directed) => {
                return Err(fault);
            }
            Err(fault) => {
                let spelled = self.signature_in_text(&self.line.text)?.ok_or(fault.clone())?;
                return self.entry(spelled, Err(fault));
            }
        };
        let layout = match layout {
            Some(layout) => layout,
            None => layout.insert(Layout::new(header, &cells, chosen, self.options.ring)?),
        };

        let signature = match &layout.network {
            Ok(columns) if chosen.is_some() && columns.steps.is_empty() => {
                self.signature_in_text(&cells[columns.n])?
            }
            _ if chosen.is_some() => None,
            _ => self.signature_in_cells(header, &cells, layout)?,
        };
        let is_from_columns = signature.is_none();
        let mut spelled = match signature {
            Some(spelled) => spelled,
            None => {
                header.note_if_short(self.line, &cells, &mut self.notes);
                self.read_columns(header, &cells, layout)?
            }
        };
        let direction_cell = || cells.iter().position(|cell| names::direction_word(cell).is_some());
        if let Some(column) = layout.direction.or_else(direction_cell) {
            let stated = header.roles[column].direction(&cells[column])?;
            if spelled.direction.is_some_and(|named| named != stated) {
                return Err(Fault::new(format!(
                    "the signature and the column {} give different directions",
                    quoted(&header.name(column))
                )));
            }
            spelled.direction = Some(stated);
        }
        let mut figures = Vec::new();
        for &(figure, column) in &layout.figures {
            let gives_n =
                is_from_columns && layout.network.as_ref().is_ok_and(|columns| columns.n == column);
            // A column that is named for n or the degree may turn out to hold something else.
            let is_unfit = matches!(figure, Figure::Nodes | Figure::Degree)
                && !cells[column]
                    .trim_start_matches('-')
                    .starts_with(|first: char| first.is_ascii_digit());
            if !cells[column].is_empty() && !gives_n && !is_unfit {
                figures.push((figure, cells[column].clone()));
            }
        }
        // Names that only restate the order of a plain line do not hold later lines to its length.
        let is_in_order = |columns: &NetworkColumns| {
            columns.lists.is_empty()
                && columns.n == 0
                && columns.steps.iter().copied().eq(1..header.width())
        };
        if chosen.is_none()
            && (header.known_names() == 0 || header.is_comment)
            && layout.network.as_ref().is_ok_and(is_in_order)
        {
            records.forget_header();
        }
        self.entry(spelled, Ok(figures))
    }

    fn read_without_header(&mut self, comment: Option<&Line>) -> Result<Spelled, Fault> {
        if let Some(spelled) = self.signature_in_text(&self.line.text)? {
            return Ok(spelled);
        }
        let spelled = Spelled::from_fields(&plain::fields(&self.line.text)?, number::parse_cell)?;
        if self.is_first
            && let Some(stated) = comment.and_then(|comment| signature::stated_n(&comment.text))
            && stated.parse::<u64>().is_ok_and(|stated| stated > spelled.n)
        {
            let note = format_args!(
                "the comment above says n = {stated}, so the first number may not be n"
            );
            self.notes.add(Doubt::StepNotBelowN, self.line.number, note);
        }
        match spelled.steps.len() {
            0 if self.is_first && !self.options.ring => Err(Fault::new(
                "a step is missing: a network is N and its steps, such as 64 1 14; a lone number above them looks like a count of queries, which is not wanted",
            )),
            1 if spelled.n == 0 => Err(layout::edge_list()),
            _ => Ok(spelled),
        }
    }

    /// The cells that `--columns` picks from a row without a header.
    fn read_chosen_cells(&mut self, cells: &[String]) -> Result<Spelled, Fault> {
        if let Some(empty) = cells.iter().position(String::is_empty) {
            return Err(Fault::new(format!(
                "the cell for choice {} of --columns is empty",
                empty + 1
            )));
        }
        if let [only] = cells
            && let Some(spelled) = self.signature_in_text(only)?
        {
            return Ok(spelled);
        }
        let mut spelled = Spelled::from_fields(&cells[..1], number::parse_cell)?;
        for cell in &cells[1..] {
            match Step::parse(cell) {
                Ok(step) => spelled.steps.push(step),
                Err(_) => spelled.steps.extend(Step::list(cell)?),
            }
        }
        Ok(spelled)
    }

    fn read_columns(
        &mut self,
        header: &Header,
        cells: &[String],
        layout: &Layout,
    ) -> Result<Spelled, Fault> {
        let columns = match &layout.network {
            Ok(columns) => columns,
            Err(fault) => {
                // If a column is meant for a signature, what is wrong is that cell.
                let is_meant = |&column: &usize| {
                    header.roles[column] == Role::Signature
                        || (header.roles[column] == Role::LoneStep && cells[column].contains('('))
                };
                let Some(column) = (0..header.width()).find(is_meant) else {
                    return Err(fault.clone());
                };
                return Err(Fault::new(format!(
                    "{} is no signature; write one like C(64;1,14)",
                    quoted(&cells[column])
                )));
            }
        };
        if columns.is_guess && !self.notes.told.contains(&Doubt::GuessedColumns) {
            let guess =
                layout::guess(header, &[("n", &[columns.n]), ("the steps", &columns.steps)]);
            self.notes.add(Doubt::GuessedColumns, header.line, format_args!("{guess}"));
        }
        columns.read(header, cells)
    }

    /// The signature that comes before the columns: a cell that is one, or if no names say where the
    /// steps are, one anywhere in the row.
    fn signature_in_cells(
        &mut self,
        header: &Header,
        cells: &[String],
        layout: &Layout,
    ) -> Result<Option<Spelled>, Fault> {
        let named = layout.network.as_ref().ok().filter(|columns| !columns.is_guess);
        let named_n = named.and_then(|columns| cells[columns.n].parse::<u64>().ok());
        let mut found = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            let Some(signature) = signature::whole(cell) else { continue };
            // Beside the columns of a network, `mesh(8,8)` is a label and `c(1, 14)` a list.
            let may_be_other = signature.kind == Sureness::Unusual || signature.name == "c";
            if !may_be_other
                || named_n.is_none()
                || signature.parse().is_ok_and(|spelled| Some(spelled.n) == named_n)
            {
                found.push((column, signature));
            }
        }
        let surest = found.iter().map(|(_, signature)| signature.kind).max();
        found.retain(|(_, signature)| Some(signature.kind) == surest);

        let has_network = named.is_some_and(|columns| {
            number::is_whole(&cells[columns.n]) && !columns.may_count_steps(cells)
        });
        let has_surer_in_text = || {
            signature::find_all(&self.line.text)
                .iter()
                .any(|signature| Some(signature.kind) > surest)
        };
        match &found[..] {
            [] if has_network => Ok(None),
            [] => self.signature_in_text(&self.line.text),
            [(_, signature)]
                if signature.kind == Sureness::Unusual
                    && named.is_none()
                    && has_surer_in_text() =>
            {
                self.signature_in_text(&self.line.text)
            }
            [(column, signature)] => {
                let mut spelled = self.read_signature(signature)?;
                spelled.direction =
                    spelled.direction.or_else(|| signature::direction_in(&header.names[*column]));
                if let Some(columns) = named
                    && has_network
                    && !columns.steps.contains(column)
                {
                    self.compare_steps(&spelled, columns.read(header, cells));
                }
                Ok(Some(spelled))
            }
            _ => Err(two_signatures()),
        }
    }

    fn signature_in_text(&mut self, text: &str) -> Result<Option<Spelled>, Fault> {
        match &signature::find_all(text)[..] {
            [] => Ok(None),
            [signature] => {
                if signature.has_words_beside(text) {
                    let note =
                        format_args!("took a network out of the text {}", quoted(text.trim()));
                    self.notes.add(Doubt::SignatureInText, self.line.number, note);
                }
                self.read_signature(signature).map(Some)
            }
            _ => Err(two_signatures()),
        }
    }

    fn read_signature(&mut self, signature: &Signature<'_>) -> Result<Spelled, Fault> {
        if signature.kind == Sureness::Unusual {
            let note = format_args!(
                "took {} for a circulant, though that is no usual name for one",
                quoted(signature.name)
            );
            self.notes.add(Doubt::UnusualName, self.line.number, note);
        }
        signature.parse()
    }
}

fn two_signatures() -> Fault {
    Fault::new("it holds two signatures; give one a line, or choose one with --columns")
}
