//! Hands the walk's prefixes to rule 8 in batches, and measures the sets that it leaves.

use super::Walker;
use crate::search::exact::many_steps::Tables;
use crate::search::exact::many_steps::bar::Goal;
use crate::search::exact::many_steps::brake::{Brake, WORK_FOR_A_SCREENED_ROW};
use crate::search::exact::many_steps::plan::Questions;
use crate::search::exact::many_steps::shortcut::Shortcut;
use crate::search::exact::many_steps::witness::allowance;
use crate::search::kernel::LANES;

impl Walker<'_> {
    /// Lets rule 8 test the prefix with each pair of these steps, unless the brake comes on. If it
    /// counts, they must be those that the level of this depth found viable.
    pub(super) fn test_pairs_for_witnesses(&mut self, depth: usize, steps: &[u32]) {
        for first in (0..steps.len().saturating_sub(1)).step_by(LANES) {
            let witnesses = self.witnesses.as_mut().expect("the plan has rule 8");
            let last_steps = &steps[first + 1..];
            let work = WORK_FOR_A_SCREENED_ROW * (witnesses.radius * last_steps.len()) as u64;
            if !self.prefix.brake.allows(work) {
                return;
            }
            let batch = &steps[first..steps.len().min(first + LANES)];
            witnesses.wait(self.prefix.steps(), batch, last_steps);
            if let Questions::Count { bar, .. } = self.plan.questions {
                for lane in 0..batch.len() {
                    witnesses.allow(
                        lane,
                        allowance(self.tables, self.levels[depth].caps(first + lane), bar),
                    );
                }
            }
            self.test_waiting();
        }
    }

    /// Leaves a prefix of two steps, which ends with this one, for rule 8 to test with others.
    pub(super) fn wait_for_witnesses(&mut self, second: u32) {
        let first = [self.prefix.steps()[0]];
        if self.witnesses.as_ref().is_some_and(|witnesses| !witnesses.has_room_for(&first, second))
        {
            self.test_waiting();
        }
        let witnesses = self.witnesses.as_mut().expect("the plan has rule 8");
        witnesses.wait(&first, &[second], &self.levels[1].viable[1..]);
        if let Questions::Count { bar, .. } = self.plan.questions {
            witnesses
                .allow(witnesses.waiting() - 1, allowance(self.tables, std::iter::empty(), bar));
        }
    }

    /// Tests the prefixes that wait for witnesses, and measures the sets that are left of them.
    pub fn test_waiting(&mut self) {
        let Some(witnesses) = &mut self.witnesses else { return };
        let Tables { space, fired, .. } = self.tables;
        // Measuring borrows the walk's prefix, which is put back afterwards. It is seldom needed.
        let mut walked = None;
        // These prefixes may be from tasks that have ended, so they cannot be given back.
        let brake = std::mem::replace(&mut self.prefix.brake, Brake::none());
        let dropped = witnesses.test(|prefix, last_steps| {
            if walked.is_none() {
                walked = Some(self.prefix.steps().to_vec());
            }
            self.prefix.set_all(prefix);
            self.bar.refresh(space, self.incumbent);
            let goal = Goal { bar: self.bar.for_prefix(prefix), least_diameter: 0 };
            let bound = self.last_step.set_ideal_caps();
            self.last_step.offer_each(&mut self.prefix, last_steps, bound, goal, self.incumbent);
        });
        self.prefix.brake = brake;
        if let Some(steps) = walked {
            self.prefix.set_all(&steps);
        }
        let shortcut = match self.plan.questions {
            Questions::Both { .. } => Shortcut::SmallerWitness,
            Questions::Count { .. } => Shortcut::WitnessCount,
            _ => Shortcut::Witness,
        };
        fired.add(shortcut, dropped);
    }
}
