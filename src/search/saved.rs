//! A job as plain numbers, for the stored formats.

use super::incumbent::Incumbent;
use super::space::{Method, Space};
use super::{Job, Part};
use crate::error::{Error, invalid};

/// All that a job needs to go on.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Saved {
    /// A set from each class that has the incumbent, without the n/2 of an odd degree.
    pub classes: Vec<Vec<u64>>,
    pub lost_ties: bool,
    /// The spans that are left, if the exhaustive search has begun.
    pub spans: Option<Vec<Vec<u32>>>,
    pub next_round: u64,
}

impl Space {
    pub(super) fn is_span(&self, span: &[u32]) -> bool {
        let depths = if self.method() == Method::Walk { 2..self.free_steps() } else { 1..2 };
        depths.contains(&span.len())
            && span.is_sorted_by(|a, b| a < b)
            && span.iter().all(|&step| (1..=self.max_step()).contains(&step.into()))
    }
}

impl Job {
    pub(crate) fn save(&self) -> Saved {
        let leaders = self.incumbent.leaders();
        Saved {
            classes: leaders
                .sorted_classes(&self.space)
                .chunks(self.space.free_steps())
                .map(Vec::from)
                .collect(),
            lost_ties: leaders.overflowed,
            spans: self.spans.as_ref().map(|spans| spans.iter().cloned().collect()),
            next_round: self.timed_rounds.next_round(),
        }
    }

    /// Goes on from a saved job. Its networks are measured anew, and after an error nothing is changed.
    pub(crate) fn restore(&mut self, saved: &Saved) -> Result<(), Error> {
        let (space, unfit) = (&self.space, || invalid("the saved search", "is not this one"));
        let (incumbent, mut figures) = (Incumbent::new(self.incumbent.leaders().clone()), None);
        for set in &saved.classes {
            let is_whole = set.len() == space.free_steps() && space.takes_part(set);
            figures = Some(if is_whole { space.measure(set)? } else { None }.ok_or_else(unfit)?);
            incumbent.offer(space, figures.expect("just measured"), set);
        }
        if figures.is_none() || !saved.spans.iter().flatten().all(|span| space.is_span(span)) {
            return Err(unfit());
        }
        let is_record = figures == Some(incumbent.figures());
        incumbent.leaders().overflowed |= saved.lost_ties && is_record;
        self.spans = saved.spans.as_ref().map(|spans| spans.iter().cloned().collect());
        self.incumbent = incumbent;
        self.timed_rounds.skip_to(saved.next_round);
        Ok(())
    }

    /// Moves on to rounds of guessing that a run with this time limit has not had.
    pub(crate) fn skip_rounds_of(&mut self, limit: std::time::Duration) {
        let skipped = (limit.as_micros() % (1 << 39)) as u64;
        self.timed_rounds.skip_to(self.timed_rounds.next_round().saturating_add(skipped));
    }

    /// Takes the part as searched, with what has been suggested as its result.
    pub(crate) fn take_as_finished(&mut self) {
        debug_assert!(self.part != Part::WHOLE);
        self.spans = Some(Default::default());
    }
}
