//! Symmetric sets, drawn at random: a few sets of one [`Pattern`], then a few of the next.

use std::ops::ControlFlow;

use super::orbits::Pattern;
use super::poller::Poller;
use super::trial::Trial;

/// At most so many sets are drawn for one pattern. More would search a good pattern better, but
/// leave time for fewer patterns.
const SETS_PER_PATTERN: u64 = 24;

/// A round's place among the symmetric sets.
#[derive(Default)]
pub(super) struct SymmetricSearch {
    pattern: Option<Pattern>,
    /// How many more sets of that pattern are to be drawn.
    sets_left: u64,
}

impl SymmetricSearch {
    /// Makes one move: it measures a set of the present pattern, or draws the next pattern.
    pub fn advance(&mut self, trial: &mut Trial, poller: &Poller<'_>) -> ControlFlow<()> {
        if let Some(pattern) = &self.pattern
            && self.sets_left > 0
        {
            if let Some(set) = pattern.draw_set(&mut trial.random) {
                trial.try_set(&set, trial.best_figures(), poller)?;
            }
            self.sets_left -= 1;
            return ControlFlow::Continue(());
        }
        trial.spend(Pattern::DRAW_EFFORT);
        self.pattern = Pattern::draw(&trial.space, &mut trial.random);
        if let Some(pattern) = &self.pattern {
            self.sets_left = pattern.variety().min(SETS_PER_PATTERN);
        }
        ControlFlow::Continue(())
    }
}
