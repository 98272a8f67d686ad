//! Compares a network with whatever else its row states.

use super::{Entry, Graphs};
use crate::circulant::Circulant;
use crate::tables::check::agreement;
use crate::tables::error::{Doubt, Fault, fault};
use crate::tables::header::Header;
use crate::tables::layout::Layout;
use crate::tables::names::{self, Figure, Role};
use crate::tables::records::Row;
use crate::tables::signature;
use crate::tables::steps::{Spelled, Step};
use crate::wording::quoted;

/// Adds the direction that the cells state. They must agree with each other and with a signature.
pub fn add_direction(
    spelled: &mut Spelled,
    header: &Header,
    cells: &[String],
) -> Result<(), Fault> {
    for (column, cell) in cells.iter().enumerate() {
        let role = header.roles[column];
        if let Some(stated) = role.direction(cell) {
            if spelled.direction.replace(stated).is_some_and(|earlier| earlier != stated) {
                let name = header.quoted_names([column]);
                return Err(fault!(
                    "the column {name} and the rest of the row give different directions"
                ));
            }
        // Other names, such as `orientation`, may head something else.
        } else if matches!(role, Role::Directed | Role::Undirected)
            && names::is_among(&header.names[column], "directed is_directed undirected")
        {
            return Err(names::no_direction(cell));
        }
    }
    Ok(())
}

/// Adds the cells that hold a figure, but for the one that gave n.
pub fn add_figures(
    spelled: &mut Spelled,
    layout: &Layout,
    cells: &[String],
    column_of_n: Option<usize>,
) {
    for &(figure, column) in &layout.figures {
        let cell = &cells[column];
        if figure.is_of_spelling() {
            // A column that is named for n or the degree may turn out to hold something else.
            let is_number =
                cell.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
            if is_number && Some(column) != column_of_n {
                spelled.figures.push((figure, without_unit(cell).to_owned()));
            }
        } else if !cell.is_empty() {
            spelled.figures.push((figure, cell.clone()));
        }
    }
}

/// The number of `4-regular` or `64 nodes`. But `2 k` may mean 2000, and `4 or 6` is no one number.
fn without_unit(cell: &str) -> &str {
    let mut words = cell.split([' ', '-']);
    let number = words.next().unwrap_or_default();
    let unit = words.next().unwrap_or_default();
    let is_word = unit.len() > 1 && unit.starts_with(char::is_alphabetic);
    if is_word && !names::is_among(unit, "or to") { number } else { cell }
}

impl Graphs<'_> {
    /// Notes the columns that a check leaves out, and those that it may mistake.
    pub(super) fn note_doubtful_figures(&mut self, layout: &Layout) {
        for &(figure, column) in &layout.rivals {
            let name = layout.header.quoted_names([column]);
            let reason = format!("another one is taken for the {}", figure.name());
            let note = format!("did not check the column {name}, since {reason}");
            self.note(Doubt::OtherColumn(figure), note);
        }
        // A `d` may also be the degree, and a `Δ` a difference.
        for &(figure, column) in &layout.figures {
            let name = &layout.header.names[column];
            if matches!(name.as_str(), "d" | "Δ" | "δ") {
                let note = format!(
                    "took {} for the {}; if that is wrong, name the column in a word",
                    quoted(name),
                    figure.name()
                );
                self.note(Doubt::LoneLetter, note);
            }
        }
    }

    /// Notes if the columns of steps beside a signature give other links.
    pub(super) fn compare_steps(&mut self, signature: &Spelled, columns: Spelled) {
        let columns = Spelled { n: signature.n, direction: signature.direction, ..columns };
        if let Ok(network) = signature.network(self.options)
            && let Ok(other) = columns.network(self.options)
            && other.offsets() != network.offsets()
        {
            let note =
                format!("took the signature {network}, though the columns of steps give {other}");
            self.note(Doubt::OtherSteps, note);
        }
    }

    /// Makes the network, and notes where its row or the comments above it cast a doubt on it.
    pub(super) fn compared(&mut self, spelled: Spelled, row: &Row) -> Result<Entry, Fault> {
        let mut network = spelled.network(self.options)?;
        let n = network.n();
        if let Some(Step { size, .. }) = spelled.steps.iter().find(|step| step.size >= n) {
            let note =
                format!("the step {size} is not below n = {n}, so the first number may not be n");
            self.note(Doubt::FirstNumberNotN, note);
        }
        self.compare_stated_nodes(n, row);
        if !network.is_directed() && spelled.direction.is_none() {
            self.took_undirected = true;
            if self.hints_at_direction(row) {
                self.note_other_direction(self.line);
            }
        }
        for (figure, cell) in &spelled.figures {
            if *figure == Figure::Degree && lacks_half_step(&network, cell) {
                let steps = [network.steps(), &[n / 2]].concat();
                network = Circulant::from_valid(n, steps, network.direction());
                let note = format!("added the step n/2, which the odd degree {cell} needs");
                self.note(Doubt::AddedHalfStep, note);
            } else if *figure == Figure::Diameter
                && row.header.as_deref().is_some_and(may_call_the_degree_d)
                && lacks_half_step(&network, cell)
            {
                let note = "took 'd' for the diameter; if it is the degree, name it so, and the step n/2 will be added";
                self.note(Doubt::LoneLetter, note);
            } else if !self.is_check {
                self.note_contradiction(&network, *figure, cell);
            }
        }
        self.compare_commented_degree(&network, row);
        Ok(Entry { line: self.line, network, figures: spelled.figures })
    }

    /// Notes if a comment above states an odd degree that needs the step n/2.
    fn compare_commented_degree(&mut self, network: &Circulant, row: &Row) {
        for comment in &row.comments {
            if let Some(degree) = stated_number(&comment.text, Role::Figure(Figure::Degree))
                && lacks_half_step(network, &degree.to_string())
            {
                let note = format!(
                    "a comment above says degree {degree}, so the rows may leave out the step n/2; a column for the degree adds it"
                );
                self.note(Doubt::CommentedDegree, note);
            }
        }
    }

    /// Notes if a cell gives another n or another degree than the network has.
    fn note_contradiction(&mut self, network: &Circulant, figure: Figure, cell: &str) {
        let n = network.n();
        let degree = network.degree();
        let has = match figure {
            Figure::Nodes if !agreement::is_integer(cell, n.into()) => format!("{n} nodes"),
            Figure::Degree if !agreement::is_integer(cell, degree as u128) => {
                format!("degree {degree}")
            }
            _ => return,
        };
        let note = format!("the row says {}, but {network} has {has}", quoted(cell));
        self.note(Doubt::OtherColumn(figure), note);
    }

    /// Notes if a plain line states another n, or a comment above its numbers states a larger one.
    fn compare_stated_nodes(&mut self, n: u64, row: &Row) {
        if row.header.is_some() {
            return;
        }
        let text = &row.line.text;
        if text.contains('=')
            && let Some(stated) = stated_number(text, Role::Nodes)
            && stated != n
        {
            let note = format!("the row says n = {stated}, but its network has {n} nodes");
            self.note(Doubt::OtherColumn(Figure::Nodes), note);
        }
        let mut above =
            row.comments.iter().filter_map(|comment| stated_number(&comment.text, Role::Nodes));
        if let Some(stated) = above.find(|&stated| stated > n)
            && signature::find_all(text).is_empty()
        {
            let note =
                format!("a comment above says n = {stated}, so the first number may not be n");
            self.note(Doubt::FirstNumberNotN, note);
        }
    }

    /// Whether the words above or beside a network speak of directed ones.
    fn hints_at_direction(&self, row: &Row) -> bool {
        let layout = row.header.as_ref().and_then(|header| self.layout_under(header));
        layout.is_some_and(|layout| layout.hints_at_direction)
            || signature::hints_at_direction(&row.line.text)
            || row.comments.iter().any(|comment| signature::hints_at_direction(&comment.text))
    }

    /// A caption often stands below its table.
    pub(super) fn compare_last_comments(&mut self) {
        let mut comments = self.records.last_comments().iter();
        if self.took_undirected
            && let Some(comment) =
                comments.find(|comment| signature::hints_at_direction(&comment.text))
        {
            self.note_other_direction(comment.number);
        }
    }

    fn note_other_direction(&mut self, line: u64) {
        let note = "took the network to be undirected, though the text near it speaks of directed ones; add --directed if it is one";
        self.records.notes.add(Doubt::OtherDirection, line, note);
    }
}

/// Whether the network needs the step n/2 to have this degree. Tables of odd degrees often leave that
/// step out, since every such network has it.
fn lacks_half_step(network: &Circulant, stated_degree: &str) -> bool {
    let degree = network.degree() as u128;
    !network.is_directed()
        && network.n().is_multiple_of(2)
        && degree.is_multiple_of(2)
        && agreement::is_integer(stated_degree, degree + 1)
}

/// Papers on largest networks call the degree d, and the diameter k.
fn may_call_the_degree_d(header: &Header) -> bool {
    let has = |letter: &str| header.names.iter().any(|name| name == letter);
    has("d") && has("k") && header.columns_with(Role::Figure(Figure::Diameter)).count() == 1
}

/// The number that a text such as `n = 50`, `on 50 vertices` or `degree 5` gives for a role. A bound or
/// a list, as in `n < 50`, `up to 50 nodes` and `16 and 50 nodes`, gives none.
fn stated_number(text: &str, role: Role) -> Option<u64> {
    let words = text.split([' ', '#', '=', ':', ',', ';', '(', ')']);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.iter().any(|word| names::is_among(word, "to most max maximum under below")) {
        return None;
    }
    for pair in words.windows(2) {
        if let Ok(number) = pair[1].parse()
            && names::role(pair[0]) == role
        {
            return Some(number);
        }
        if let Ok(n) = pair[0].parse()
            && role == Role::Nodes
            && names::is_among(pair[1], "nodes vertices")
            && !words.contains(&"and")
        {
            return Some(n);
        }
    }
    None
}
