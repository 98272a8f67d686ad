//! What a round keeps whatever its method: its random numbers, its effort, and its best network.

use std::ops::ControlFlow;

use super::measure::Measurer;
use super::poller::Poller;
use crate::arithmetic::{Random, gcd};
use crate::search::figures::Figures;
use crate::search::space::Space;

/// The effort of seeing that some residues make no set.
const REJECTION_EFFORT: u64 = 200;

/// The effort of a traversal has three terms: setting it up, clearing its bits, and reaching nodes.
const TRAVERSAL_SETUP_EFFORT: u64 = 1000;
const NODES_CLEARED_PER_EFFORT: u64 = 16;
const EFFORT_PER_NODE_REACHED: u64 = 2;

/// The random numbers of the round with this number. The number is mixed first, so that the draws of
/// neighbouring rounds are unrelated.
pub(in crate::search) fn random_for_round(round: u64) -> Random {
    Random(Random(round).below(u64::MAX))
}

/// A set that takes part in the search and stands for its class, with its exact figures.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::search) struct MeasuredSet {
    pub figures: Figures,
    pub set: Vec<u64>,
}

/// The part of a round that its method draws from, charges and reports to.
pub(super) struct Trial {
    pub space: Space,
    pub random: Random,
    /// Figures that end the round, since none are better.
    ideal: Option<Figures>,
    best: Option<MeasuredSet>,
    /// The effort that the round may spend. Its last move may go beyond.
    budget: u64,
    spent: u64,
    is_over: bool,
    measurer: Measurer,
}

impl Trial {
    /// The start of the round with this number, which may spend `budget`.
    pub fn new(space: Space, round: u64, budget: u64) -> Self {
        Trial {
            space,
            random: random_for_round(round),
            ideal: None,
            best: None,
            budget,
            spent: 0,
            is_over: false,
            measurer: Measurer::new(space),
        }
    }

    /// Makes the round end as soon as it has found these figures.
    pub fn ending_at(self, ideal: Figures) -> Self {
        Trial { ideal: Some(ideal), ..self }
    }

    /// Makes moves until the round is over, and shows each new best to `on_better`. Breaks for a
    /// pause or a stop.
    ///
    /// A move that breaks is taken back, so that the next call makes it again with the same draws.
    /// For that, a method must change nothing of its own before the last place where its move can break.
    pub fn make_moves(
        &mut self,
        poller: &mut Poller<'_>,
        on_better: &dyn Fn(&MeasuredSet),
        mut make_move: impl FnMut(&mut Trial, &mut Poller<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while !self.is_over {
            let random_before = Random(self.random.0);
            let spent_before = self.spent;
            let figures_before = self.best_figures();
            if make_move(self, poller).is_break() {
                self.random = random_before;
                self.spent = spent_before;
                return ControlFlow::Break(());
            }
            if let Some(best) = &self.best
                && best.figures != figures_before
            {
                on_better(best);
            }
            poller.after_move(self.spent - spent_before)?;
        }
        ControlFlow::Continue(())
    }

    /// Counts effort, and ends the round if none is left.
    pub fn spend(&mut self, effort: u64) {
        self.spent += effort;
        if self.spent >= self.budget {
            self.is_over = true;
        }
    }

    /// Ends the round by giving up the rest of its effort.
    pub fn give_up(&mut self) {
        self.spend(self.effort_left());
    }

    /// The effort that the round may still spend.
    pub fn effort_left(&self) -> u64 {
        self.budget.saturating_sub(self.spent)
    }

    /// Whether the round has spent its effort, or found ideal figures.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The best network that the round has found.
    pub fn best(&self) -> Option<&MeasuredSet> {
        self.best.as_ref()
    }

    /// The figures of that network, or the worst if there is none.
    pub fn best_figures(&self) -> Figures {
        self.best.as_ref().map_or(Figures::WORST, |best| best.figures)
    }

    /// Keeps a measured set if it is the best so far, and some set of its class takes part.
    pub fn keep(&mut self, figures: Figures, set: &[u64]) {
        if self.would_lead(figures)
            && let Some(representative) = self.space.representative(set)
        {
            self.set_best(figures, representative);
        }
    }

    /// Whether these figures are better than the best so far.
    fn would_lead(&self, figures: Figures) -> bool {
        self.space.rank(figures) < self.space.rank(self.best_figures())
    }

    /// Takes the representative of a class as the best so far.
    fn set_best(&mut self, figures: Figures, representative: Vec<u64>) {
        self.best = Some(MeasuredSet { figures, set: representative });
        if self.ideal == Some(figures) {
            self.is_over = true;
        }
    }

    /// Draws an allowed step that the set lacks. The search must allow more steps than the set has.
    pub fn new_step(&mut self, set: &[u64]) -> u64 {
        loop {
            let step = self.space.nth_step(self.random.below(self.space.choices()));
            if !set.contains(&step) {
                return step;
            }
        }
    }

    /// Measures any residues, charges for that, and [keeps](Self::keep) their set. Gives its figures
    /// if they meet the bar. Breaks, with nothing changed, if a stop abandons the measurement or the
    /// search for a set of its class that takes part.
    pub fn try_set(
        &mut self,
        residues: &[u64],
        bar: Figures,
        poller: &Poller<'_>,
    ) -> ControlFlow<(), Option<Figures>> {
        let mut set = Vec::new();
        self.space.image(1, residues, &mut set);
        if !self.is_worth_measuring(&set) {
            self.spend(REJECTION_EFFORT);
            return ControlFlow::Continue(None);
        }
        let measurement = self.measurer.measure(&set, bar, poller)?;
        let look_for_stop = || poller.signal().inside_measurement();
        if let Some(figures) = measurement.figures
            && self.would_lead(figures)
            && let Some(representative) = self.space.representative_with(&set, &look_for_stop)?
        {
            self.set_best(figures, representative);
        }
        self.spend(
            TRAVERSAL_SETUP_EFFORT
                + self.space.n / NODES_CLEARED_PER_EFFORT
                + EFFORT_PER_NODE_REACHED * measurement.nodes_reached,
        );
        ControlFlow::Continue(measurement.figures)
    }

    /// Whether these sorted residues are distinct steps, of a class that may take part.
    fn is_worth_measuring(&self, set: &[u64]) -> bool {
        let space = &self.space;
        let are_steps = set.iter().all(|step| (1..=space.max_step()).contains(step));
        let are_distinct = set.is_sorted_by(|a, b| a < b);
        // A ring needs the step 1, and renumbering the nodes turns only a unit into that.
        let has_unit = || set.iter().any(|&step| gcd(step, space.n) == 1);
        are_steps && are_distinct && (!space.search.ring || has_unit())
    }
}
