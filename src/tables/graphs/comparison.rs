//! Compares a network with whatever else its row states.

use super::{Entry, Graphs};
use crate::circulant::Circulant;
use crate::tables::check::agreement;
use crate::tables::error::{Doubt, Fault};
use crate::tables::layout::Layout;
use crate::tables::names::Figure;
use crate::tables::records::Row;
use crate::tables::signature;
use crate::tables::steps::{Spelled, Step};
use crate::wording::quoted;

impl Graphs<'_> {
    /// Adds the cells that hold a figure, but for the one that gave n.
    pub(super) fn add_figures(
        &mut self,
        spelled: &mut Spelled,
        layout: &Layout,
        cells: &[String],
        column_of_n: Option<usize>,
    ) {
        for &(figure, column) in &layout.figures {
            let cell = &cells[column];
            // A column that is named for n or the degree may turn out to hold something else.
            let is_number =
                cell.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
            if Some(column) != column_of_n
                && !cell.is_empty()
                && (is_number || !figure.is_of_spelling())
            {
                spelled.figures.push((figure, cell.clone()));
            }
        }
        for &(figure, column) in &layout.rivals {
            if self.is_check && !spelled.figures.contains(&(figure, cells[column].clone())) {
                let name = layout.header.quoted_names([column]);
                let note = format!(
                    "did not check the column {name}, since another one is taken for the {}",
                    figure.name()
                );
                self.note(Doubt::OtherColumn(figure), note);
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
        for comment in &row.comments {
            let stated_n = signature::stated_n(&comment.text).and_then(|text| text.parse().ok());
            if let Some(stated) = stated_n
                && n < stated
                && row.header.is_none()
                && signature::find_all(&row.line.text).is_empty()
            {
                let note =
                    format!("a comment above says n = {stated}, so the first number may not be n");
                self.note(Doubt::FirstNumberNotN, note);
            }
            let is_called_directed =
                signature::direction_in(&comment.text).is_some_and(|it| it.is_directed());
            if is_called_directed && !network.is_directed() && spelled.direction.is_none() {
                let note = "took the network to be undirected, though a comment above speaks of directed ones; add --directed if it is one";
                self.note(Doubt::OtherDirection, note);
            }
        }
        for (figure, cell) in &spelled.figures {
            let degree = network.degree() as u64;
            let actual = match figure {
                Figure::Nodes => n,
                Figure::Degree => degree,
                _ => continue,
            };
            if agreement::is_integer(cell, actual.into()) {
                continue;
            }
            // Tables of odd degrees often leave out the step n/2, which every such network has.
            let may_lack_half_step =
                !network.is_directed() && n.is_multiple_of(2) && degree.is_multiple_of(2);
            if *figure == Figure::Degree
                && may_lack_half_step
                && agreement::is_integer(cell, (degree + 1).into())
            {
                network = Circulant::from_valid(
                    n,
                    [network.steps(), &[n / 2]].concat(),
                    network.direction(),
                );
                let note = format!("added the step n/2, which the odd degree {cell} needs");
                self.note(Doubt::AddedHalfStep, note);
            } else if !self.is_check {
                let has = if *figure == Figure::Nodes {
                    format!("{n} nodes")
                } else {
                    format!("degree {degree}")
                };
                let note = format!("the row says {}, but {network} has {has}", quoted(cell));
                self.note(Doubt::OtherColumn(*figure), note);
            }
        }
        Ok(Entry { line: self.line, network, figures: spelled.figures })
    }
}
