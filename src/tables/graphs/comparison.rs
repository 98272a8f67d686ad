//! Compares a network with whatever else its row states.

use super::{Entry, Row};
use crate::circulant::Circulant;
use crate::tables::check::agreement;
use crate::tables::error::{Doubt, Fault};
use crate::tables::names::Figure;
use crate::tables::steps::{Spelled, Step};
use crate::wording::quoted;

impl Row<'_> {
    /// Notes if the columns of steps beside a signature give other links.
    pub(super) fn compare_steps(&mut self, signature: &Spelled, columns: Result<Spelled, Fault>) {
        let Ok(columns) = columns else { return };
        let Ok(network) = signature.network(self.options) else { return };
        let Ok(other) = Spelled { n: signature.n, direction: signature.direction, ..columns }
            .network(self.options)
        else {
            return;
        };
        if other.offsets() != network.offsets() {
            let note = format_args!(
                "took the signature {network}, though the columns of steps give {other}"
            );
            self.notes.add(Doubt::OtherSteps, self.line.number, note);
        }
    }

    /// Makes the network, and notes where the rest of its row casts a doubt on it.
    pub(super) fn entry(
        &mut self,
        spelled: Spelled,
        mut figures: Result<Vec<(Figure, String)>, Fault>,
    ) -> Result<Entry, Fault> {
        let line = self.line.number;
        let mut network = spelled.network(self.options)?;
        let n = network.n();
        if let Some(Step { size, .. }) = spelled.steps.iter().find(|step| step.size >= n) {
            let note = format_args!(
                "the step {size} is not below n = {n}, so the first number may not be n"
            );
            self.notes.add(Doubt::StepNotBelowN, line, note);
        }
        if let Ok(figures) = &mut figures {
            figures.extend(spelled.figures);
        }
        for (figure, cell) in figures.iter().flatten() {
            if *figure == Figure::Nodes && !agreement::is_integer(cell, n.into()) {
                let note = format_args!(
                    "the column for n says {}, but {network} has {n} nodes",
                    quoted(cell)
                );
                self.notes.add(Doubt::OtherNodes, line, note);
            }
            let degree = network.degree() as u128;
            if *figure != Figure::Degree || agreement::is_integer(cell, degree) {
                continue;
            }
            // Tables of odd degrees often leave out the step n/2, which every such network has.
            if !network.is_directed()
                && n.is_multiple_of(2)
                && degree.is_multiple_of(2)
                && agreement::is_integer(cell, degree + 1)
            {
                let steps = [network.steps(), &[n / 2]].concat();
                network = Circulant::from_valid(n, steps, network.direction());
                self.notes.add(
                    Doubt::AddedHalfStep,
                    line,
                    format_args!("added the step n/2, which the odd degree {cell} needs"),
                );
            } else {
                let note = format_args!(
                    "the column for the degree says {}, but {network} has degree {degree}",
                    quoted(cell)
                );
                self.notes.add(Doubt::OtherDegree, line, note);
            }
        }
        Ok(Entry { line, network, figures })
    }
}
