//! Which placements are annealed, and at what lengths they aim.

use std::ops::ControlFlow;

use super::anneal::{Annealer, STAGES};
use super::floor::{Candidate, Floor};
use crate::arithmetic::Random;

/// So many first placements get a short run each.
pub const STARTS: usize = 6;

/// The best placement so far, and the means to look for better ones.
pub struct Improver<'a> {
    pub floor: &'a Floor,
    pub best: Candidate,
    /// No placement has a shorter longest wire, so no run aims below it.
    pub lower_bound: u32,
    pub random: Random,
    /// It is told how many more swaps were tried, and may end the work.
    pub after_swaps: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl Improver<'_> {
    /// Improves the best placement by about so many swaps.
    pub fn improve(&mut self, starts: &[Candidate], swaps: u64) -> ControlFlow<()> {
        // The starts get six shares, two more tries at a shorter longest wire one each, and two runs
        // for the total four each.
        let share = swaps / 16;
        for start in starts {
            self.anneal(start, self.next_aim(), share)?;
        }
        for _ in 0..2 {
            let best = self.best.clone();
            self.anneal(&best, self.next_aim(), share)?;
        }
        for _ in 0..2 {
            let best = self.best.clone();
            self.anneal(&best, best.wiring.longest, 4 * share)?;
        }
        ControlFlow::Continue(())
    }

    fn next_aim(&self) -> u32 {
        self.best.wiring.longest.saturating_sub(1).max(self.lower_bound)
    }

    fn anneal(&mut self, start: &Candidate, aim: u32, swaps: u64) -> ControlFlow<()> {
        let mut annealer = Annealer::new(self.floor, start, aim);
        for stage in 0..STAGES {
            let candidate = annealer.run_stage(stage, swaps / STAGES, &mut self.random);
            if candidate.wiring < self.best.wiring {
                self.best = candidate;
            }
            (self.after_swaps)(swaps / STAGES)?;
        }
        ControlFlow::Continue(())
    }
}
