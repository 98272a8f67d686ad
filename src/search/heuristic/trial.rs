//! One round of guessing: its random numbers, its effort, and its best network.

use std::ops::ControlFlow;

use crate::arithmetic::{Random, gcd};
use crate::circulant::progress::{Observer, Progress, unobserved};
use crate::circulant::traversal::Traversal;
use crate::search::space::{Figures, Space};

/// The observer is asked once in this much effort.
const ASK_EVERY: u64 = 1 << 18;

/// A set that takes part in the search, with its exact figures.
#[derive(Clone)]
pub(in crate::search) struct Found {
    pub figures: Figures,
    pub set: Vec<u64>,
}

pub(super) struct Trial<'a> {
    pub space: &'a Space,
    pub random: Random,
    pub best: Option<Found>,
    /// Figures that end the round, since none are better.
    pub goal: Option<Figures>,
    pub effort_left: u64,
    pub was_stopped: bool,
    pub observer: Observer<'a>,
    unasked: u64,
    /// The ideal ball sizes, as far as they have been needed.
    ideal: Vec<u64>,
}

impl<'a> Trial<'a> {
    pub fn new(space: &'a Space, round: u64, effort: u64, observer: Observer<'a>) -> Self {
        let random = Random(Random(round).below(u64::MAX));
        Trial {
            space,
            random,
            best: None,
            goal: None,
            effort_left: effort,
            was_stopped: false,
            observer,
            unasked: ASK_EVERY,
            ideal: Vec::new(),
        }
    }

    /// Breaks when the round is over.
    pub fn spend(&mut self, effort: u64) -> ControlFlow<()> {
        self.effort_left = self.effort_left.saturating_sub(effort);
        self.unasked += effort;
        if self.unasked >= ASK_EVERY {
            self.unasked = 0;
            self.was_stopped |= (self.observer)(Progress { done: 0, total: 1 }).is_break();
        }
        if self.was_stopped || self.effort_left == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn best_figures(&self) -> Figures {
        self.best.as_ref().map_or(Figures::WORST, |best| best.figures)
    }

    /// Keeps a measured set if it is the best, and some set of its class takes part.
    pub fn keep(&mut self, figures: Figures, set: &[u64]) {
        if self.space.rank(figures) < self.space.rank(self.best_figures())
            && let Some(set) = self.space.representative(set)
        {
            self.best = Some(Found { figures, set });
            if self.goal == Some(figures) {
                self.effort_left = 0;
            }
        }
    }

    /// An allowed step that the set lacks. The search must have more steps than the set.
    pub fn new_step(&mut self, set: &[u64]) -> u64 {
        loop {
            let step = self.space.nth_step(self.random.below(self.space.choices()));
            if !set.contains(&step) {
                return step;
            }
        }
    }

    /// Measures and keeps any residues that make a set. Gives its figures if they meet the bar.
    pub fn try_set(&mut self, residues: &[u64], bar: Figures) -> ControlFlow<(), Option<Figures>> {
        let (space, mut set) = (self.space, Vec::new());
        space.image(1, residues, &mut set);
        let is_step = |&step: &u64| (1..=space.max_step()).contains(&step);
        let may_take_part = !space.search.ring || set.iter().any(|&step| gcd(step, space.n) == 1);
        if !(set.iter().all(is_step) && set.is_sorted_by(|a, b| a < b) && may_take_part) {
            return self.spend(200).map_continue(|()| None);
        }
        let (figures, reached) = self.measure(&set, bar);
        figures.inspect(|&figures| self.keep(figures, &set));
        self.spend(1000 + space.n / 16 + 2 * reached).map_continue(|()| figures)
    }

    /// The figures if they meet the bar, and how many nodes it took to tell.
    fn measure(&mut self, set: &[u64], bar: Figures) -> (Option<Figures>, u64) {
        let (space, n, network) = (self.space, self.space.n, self.space.network(set.to_vec()));
        // Without the memory for a traversal, the set is just not tried.
        let Ok(mut traversal) =
            Traversal::new(n, network.offsets(), space.is_directed(), &unobserved)
        else {
            return (None, 0);
        };
        let (mut figures, mut reached) = (Figures { diameter: 0, distance_sum: 0 }, 1);
        while reached < n {
            figures.distance_sum += u128::from(n - reached);
            figures.diameter += 1;
            let Ok(nodes @ 1..) = traversal.advance(&mut ()) else { return (None, reached) };
            reached += nodes;
            // A long thin network is looked at less and less often.
            let is_due = figures.diameter < 256 || figures.diameter.is_power_of_two();
            if is_due && space.rank(self.bound(figures, reached)) > space.rank(bar) {
                return (None, reached);
            }
        }
        (Some(figures).filter(|&figures| space.rank(figures) <= space.rank(bar)), n)
    }

    /// The figures if each later level were ideal.
    fn bound(&mut self, mut figures: Figures, reached: u64) -> Figures {
        let mut ideal = |radius: u64| {
            let missing = self.ideal.len() as u64..=radius;
            self.ideal.extend(missing.map(|radius| self.space.ideal_ball(radius, u64::MAX / 2)));
            self.ideal[radius as usize]
        };
        let (n, shortfall) = (self.space.n, ideal(figures.diameter) - reached);
        while let outside @ 1.. = (n + shortfall).saturating_sub(ideal(figures.diameter))
            && shortfall < u64::MAX / 4
        {
            figures = Figures {
                diameter: figures.diameter + 1,
                distance_sum: figures.distance_sum + u128::from(outside),
            };
        }
        figures
    }
}
