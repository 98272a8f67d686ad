//! A job as plain numbers, for the stored formats.

use std::time::Duration;

use super::{Job, ROUNDS_OF_A_PART};
use crate::circulant::Circulant;
use crate::circulant::progress::Observer;
use crate::error::{Error, invalid};
use crate::search::Figures;
use crate::search::exact::spans::Span;
use crate::search::incumbent::Incumbent;
use crate::search::space::{Method, Space};

/// No run gets to a round with so high a number, and counting on from it cannot overflow.
pub(crate) const MAX_SAVED_ROUND: u64 = 1 << 62;

/// All that a job needs to go on.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct SavedJob {
    /// A set from each class that leads, without the n/2 of an odd degree.
    pub classes: Vec<Vec<u64>>,
    /// More classes tied than could be kept.
    pub lost_ties: bool,
    /// The spans that are left, if the exhaustive search has begun.
    pub spans: Option<Vec<Span>>,
    /// The first heuristic round that no timed run has played.
    pub next_round: u64,
}

impl Job {
    pub(crate) fn save(&self) -> SavedJob {
        let leaders = self.incumbent.leaders();
        let classes = leaders.sorted_classes(&self.space);
        SavedJob {
            classes: classes.chunks(self.space.free_steps()).map(Vec::from).collect(),
            lost_ties: leaders.overflowed,
            spans: self.saved_spans(),
            next_round: self.rounds.next_round(),
        }
    }

    /// The spans that are left, if the exhaustive search has begun.
    pub(in crate::search) fn saved_spans(&self) -> Option<Vec<Span>> {
        self.spans.as_ref().map(|spans| spans.iter().cloned().collect())
    }

    /// Goes on from a saved job. Its networks are measured anew, and after an error nothing is changed.
    pub(crate) fn restore(
        &mut self,
        saved: &SavedJob,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        let space = self.space;
        let incumbent = Incumbent::new(self.incumbent.leaders().clone());
        let mut saved_figures = None;
        for set in &saved.classes {
            if set.len() != space.free_steps() || !space.takes_part(set) {
                return Err(not_this_search());
            }
            let figures = space.measure_with(set, observer)?.ok_or_else(not_this_search)?;
            incumbent.offer(&space, figures, set);
            saved_figures = Some(figures);
        }
        if saved_figures.is_none() || saved.next_round >= MAX_SAVED_ROUND {
            return Err(not_this_search());
        }
        // Ties that were lost matter only as long as nothing has beaten them.
        if saved.lost_ties && saved_figures == Some(incumbent.bar()) {
            incumbent.leaders().overflowed = true;
        }
        if let Some(spans) = &saved.spans {
            self.restore_spans(spans)?;
        }
        self.incumbent = incumbent;
        self.rounds.skip_to(saved.next_round.max(self.rounds.next_round()));
        Ok(())
    }

    /// Takes these spans as what is left of the exhaustive search.
    pub(in crate::search) fn restore_spans(&mut self, spans: &[Span]) -> Result<(), Error> {
        if !spans.iter().all(|span| is_span(&self.space, span)) {
            return Err(not_this_search());
        }
        self.spans = Some(spans.iter().cloned().collect());
        Ok(())
    }

    /// Goes on from the result of a run that timed out. The network must take part in this search,
    /// and have been measured.
    pub(crate) fn go_on_from(
        &mut self,
        network: &Circulant,
        figures: Figures,
        time_limit: Option<Duration>,
    ) {
        let set = self.space.set_of(network).expect("the network takes part");
        self.incumbent.offer(&self.space, figures, &set);
        // A row does not say how many rounds its run played, but it was fewer than one a microsecond.
        let played = time_limit.unwrap_or_default().as_micros() % u128::from(ROUNDS_OF_A_PART / 2);
        self.rounds.skip_to(self.rounds.next_round() + played as u64);
    }
}

fn not_this_search() -> Error {
    invalid("the saved search", "is not this one")
}

/// Whether the search of this space can have such a span.
fn is_span(space: &Space, span: &[u32]) -> bool {
    let lengths = if space.method() == Method::Walk { 2..space.free_steps() } else { 1..2 };
    lengths.contains(&span.len())
        && span.is_sorted_by(|a, b| a < b)
        && span.iter().all(|&step| (1..=space.max_step()).contains(&step.into()))
}
