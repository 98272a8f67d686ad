//! Local search: replace one step at a time.

use std::ops::ControlFlow;

use super::poller::Poller;
use super::trial::{MeasuredSet, Trial};
use crate::search::exact::many_steps::{Replacer, Tables};
use crate::search::figures::Figures;
use crate::search::space::Space;

/// The most replacements that one move tries for a step. More would find a better one, but leave
/// fewer moves for the other steps.
const MAX_CANDIDATES: usize = 4096;

/// A forced replacement is the best of only about so many. That takes the set somewhere new, where
/// the best of all would lead straight back.
const FORCED_CANDIDATES: usize = 32;

/// The set that a round begins with: the given one, or else the step 1 and random others.
fn first_set(trial: &mut Trial, start: Option<&MeasuredSet>) -> Vec<u64> {
    if let Some(start) = start {
        return start.set.clone();
    }
    // The step 1 connects the ring.
    let mut set = vec![1];
    while set.len() < trial.space.free_steps() {
        set.push(trial.new_step(&set));
    }
    set
}

/// How many steps at the front of a set are never replaced. A ring keeps its step 1, which comes first.
fn fixed_steps(space: &Space) -> usize {
    if space.search.ring { 1 } else { 0 }
}

/// Whether a set holds every allowed step, so that nothing can replace one.
fn has_only_one_set(space: &Space) -> bool {
    space.choices() == space.free_steps() as u64
}

/// Takes the best replacement of each step in turn. Where none improves the set, it forces one.
pub(super) struct KernelSearch {
    set: Vec<u64>,
    /// The figures of the set, once it has been measured.
    figures: Option<Figures>,
    /// How many moves in a row have replaced nothing.
    failures: usize,
}

impl KernelSearch {
    /// Begins at `start`, or else at a random set.
    pub fn new(trial: &mut Trial, start: Option<&MeasuredSet>) -> Self {
        let set = first_set(trial, start);
        KernelSearch { set, figures: start.map(|start| start.figures), failures: 0 }
    }

    /// Makes one move: it measures the first set, or tries to replace one step.
    pub fn advance(
        &mut self,
        trial: &mut Trial,
        workspace: &mut KernelWorkspace<'_>,
        poller: &Poller<'_>,
    ) -> ControlFlow<()> {
        match self.figures {
            None => {
                let figures = trial.try_set(&self.set, Figures::WORST, poller)?;
                self.figures = Some(figures.unwrap_or(Figures::WORST));
            }
            Some(_) if has_only_one_set(&trial.space) => trial.give_up(),
            Some(figures) => self.replace_next_step(figures, trial, workspace),
        }
        ControlFlow::Continue(())
    }

    /// Tries many replacements for the step whose turn it is, in a set that has these figures.
    fn replace_next_step(
        &mut self,
        figures: Figures,
        trial: &mut Trial,
        workspace: &mut KernelWorkspace<'_>,
    ) {
        let count = self.set.len();
        let fixed = fixed_steps(&trial.space);
        // The kernels replace the last step, so the steps take turns in that place.
        self.set[fixed..].rotate_left(1);

        // The set is stuck once every step but the newest has failed, and at least one has.
        let older_steps = count - fixed - 1;
        let is_stuck = self.failures >= older_steps.max(1);
        let to_beat = if is_stuck { None } else { Some(figures) };
        let window = if is_stuck { count + FORCED_CANDIDATES } else { MAX_CANDIDATES };
        let first = trial.random.index(workspace.allowed_steps.len());
        workspace.list_candidates(first, window, &self.set);

        let kept_steps = &self.set[..count - 1];
        let choice = workspace.replacer.best(kept_steps, &mut workspace.candidates, to_beat);
        if let Some(replacement) = choice.replacement {
            self.set[count - 1] = replacement.step;
            self.figures = Some(replacement.figures);
            self.failures = 0;
            trial.keep(replacement.figures, &self.set);
        } else {
            self.failures += 1;
        }
        trial.spend(choice.effort);
    }
}

/// The memory that the moves of a [`KernelSearch`] work in. It borrows the tables, so each run makes
/// a new one. No move depends on what an earlier move has left in it.
pub(super) struct KernelWorkspace<'a> {
    replacer: Replacer<'a>,
    /// Every allowed step, in increasing order.
    allowed_steps: Vec<u32>,
    /// The replacements that the present move tries.
    candidates: Vec<u32>,
}

impl<'a> KernelWorkspace<'a> {
    /// A workspace for the space of these tables.
    pub fn new(tables: &'a Tables) -> Self {
        KernelWorkspace {
            replacer: Replacer::new(tables),
            allowed_steps: tables.space.steps_from(1).map(|step| step as u32).collect(),
            candidates: Vec::new(),
        }
    }

    /// Takes a window of the allowed steps as candidates, from the index `first` on and round the end
    /// of their list, but without those that the set has.
    fn list_candidates(&mut self, first: usize, window: usize, set: &[u64]) {
        /// Marks a candidate for removal. No step is 0.
        const TAKEN: u32 = 0;

        let allowed = &self.allowed_steps;
        self.candidates.clear();
        self.candidates.extend(allowed[first..].iter().take(window));
        self.candidates.extend(allowed[..first].iter().take(window - self.candidates.len()));
        // Finding the set's few steps is quicker than looking for each candidate in the set.
        for &step in set {
            let index = allowed.binary_search(&(step as u32)).expect("a set's steps are allowed");
            let index_in_window = (index + allowed.len() - first) % allowed.len();
            if let Some(candidate) = self.candidates.get_mut(index_in_window) {
                *candidate = TAKEN;
            }
        }
        self.candidates.retain(|&step| step != TAKEN);
    }
}

/// For networks too large for the kernels: tries one random replacement at a time, and takes it
/// unless it makes the set worse.
pub(super) struct TraversalSearch {
    set: Vec<u64>,
    /// The figures of the set. A random first set is not measured, and counts as the worst.
    figures: Figures,
}

impl TraversalSearch {
    /// Begins at `start`, or else at a random set.
    pub fn new(trial: &mut Trial, start: Option<&MeasuredSet>) -> Self {
        let set = first_set(trial, start);
        TraversalSearch { set, figures: start.map_or(Figures::WORST, |start| start.figures) }
    }

    /// Makes one move: it measures the set with one step replaced.
    pub fn advance(&mut self, trial: &mut Trial, poller: &Poller<'_>) -> ControlFlow<()> {
        if has_only_one_set(&trial.space) {
            trial.give_up();
            return ControlFlow::Continue(());
        }
        let fixed = fixed_steps(&trial.space);
        let place = fixed + trial.random.index(self.set.len() - fixed);
        let mut changed = self.set.clone();
        changed[place] = self.draw_replacement(self.set[place], trial);
        if let Some(figures) = trial.try_set(&changed, self.figures, poller)? {
            self.set = changed;
            self.figures = figures;
        }
        ControlFlow::Continue(())
    }

    /// Draws a step near the old one, or anywhere if that draw is of no use. Its reach is a random
    /// power of 2, so that fine and coarse changes are tried equally often.
    fn draw_replacement(&self, old_step: u64, trial: &mut Trial) -> u64 {
        let greatest_exponent = u64::from(trial.space.longest_step().ilog2());
        let reach = 1 << trial.random.below(greatest_exponent + 1);
        let near = (old_step + trial.random.below(2 * reach + 1)).saturating_sub(reach);
        if trial.space.allows(near) && !self.set.contains(&near) {
            near
        } else {
            trial.new_step(&self.set)
        }
    }
}
