//! A good last step for any prefix, which is one move of a local search.

use std::cmp::Reverse;

use super::Tables;
use super::bar::Goal;
use super::brake::Brake;
use super::last_step::LastStep;
use super::prefix::Prefix;
use crate::search::figures::Figures;
use crate::search::kernel::BallQuery;

/// So many candidates are measured in full, and one more for each [`CANDIDATES_PER_FINALIST`]. More
/// finalists find the best step more often, and each costs a ball of every radius.
const LEAST_FINALISTS: usize = 4;
const CANDIDATES_PER_FINALIST: usize = 128;

/// Finalists are measured so many at a time. A small batch lets the best so far drop the rest early,
/// and a large one keeps the kernel busy.
const BATCH: usize = 4;

/// The model of effort, which stands in for a clock so that a search can be repeated. A ball costs a
/// fixed amount, and a unit for each so many nodes times its radius.
const EFFORT_PER_BALL: u64 = 8;
const NODE_RADII_PER_EFFORT: u64 = 800;

/// Building the prefix's balls costs as much as measuring this many finalists.
const PREFIX_AS_FINALISTS: usize = 8;

/// A candidate, in an order that puts the largest ball first and breaks ties by the least step.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    size: Reverse<u32>,
    step: u32,
}

/// A last step, and the figures of the set that it completes.
pub(in crate::search) struct Replacement {
    pub step: u64,
    pub figures: Figures,
}

/// What has come of looking for a last step. Neither field depends on the kernel.
pub(in crate::search) struct Choice {
    /// The best step, if it beats the figures that were given.
    pub replacement: Option<Replacement>,
    /// The effort of looking.
    pub effort: u64,
}

/// One thread's room for finding last steps.
pub(in crate::search) struct Replacer<'a> {
    tables: &'a Tables,
    prefix: Prefix<'a>,
    last_step: LastStep<'a>,
    /// Room for the size of each candidate's ball, and for their ranking.
    sizes: Vec<u32>,
    ranked: Vec<Ranked>,
}

impl<'a> Replacer<'a> {
    /// A replacer for the sets of these tables.
    pub fn new(tables: &'a Tables) -> Self {
        Replacer {
            tables,
            prefix: Prefix::new(tables, Brake::none()),
            last_step: LastStep::new(tables),
            sizes: Vec::new(),
            ranked: Vec::new(),
        }
    }

    /// Measures the few candidates whose most telling ball is largest, and overwrites the list.
    pub fn best(
        &mut self,
        prefix: &[u64],
        candidates: &mut [u32],
        to_beat: Option<Figures>,
    ) -> Choice {
        let Tables { space, scale, radii, .. } = self.tables;
        for (depth, &step) in prefix.iter().enumerate() {
            self.prefix.set(depth, step as u32);
        }
        let mut bar = scale.key_of(to_beat.unwrap_or(Figures::WORST)) - 1;
        let radius = radii.order(space.search.ranking, scale.diameter(bar))[0];
        let finalists = self.move_finalists_to_front(candidates, radius);

        // Nothing caps the balls but the ring, so only radius 0 is known to leave nodes out.
        let bound = scale.key_of_radius(space.n - 1);
        let mut best = None;
        // The likeliest go first, since a weak bar lets all of them through every radius.
        for batch in candidates[..finalists].chunks_mut(BATCH) {
            self.last_step.try_each(
                &mut self.prefix,
                batch,
                bound,
                Goal { bar, least_diameter: 0 },
                |key, set| {
                    best =
                        Some(Replacement { step: set[prefix.len()], figures: scale.figures(key) });
                    bar = key - 1;
                    bar
                },
            );
        }

        let balls = candidates.len() + (finalists + PREFIX_AS_FINALISTS) * radii.max;
        let effort_per_ball = EFFORT_PER_BALL + radius as u64 * space.n / NODE_RADII_PER_EFFORT;
        Choice { replacement: best, effort: effort_per_ball * balls as u64 }
    }

    /// Puts the candidates with the largest balls of this radius first, in order, and returns how many
    /// of them are worth measuring.
    fn move_finalists_to_front(&mut self, candidates: &mut [u32], radius: usize) -> usize {
        let count = candidates.len();
        self.sizes.resize(count, 0);
        self.prefix.count(BallQuery { radius, glimpse: None }, candidates, &mut self.sizes);
        let rank = |(&size, &step): (&u32, &u32)| Ranked { size: Reverse(size), step };
        self.ranked.clear();
        self.ranked.extend(self.sizes.iter().zip(&*candidates).map(rank));

        let finalists = count.min(LEAST_FINALISTS + count / CANDIDATES_PER_FINALIST);
        if finalists < count {
            self.ranked.select_nth_unstable(finalists);
        }
        self.ranked[..finalists].sort_unstable();
        for (candidate, ranked) in candidates.iter_mut().zip(&self.ranked) {
            *candidate = ranked.step;
        }
        finalists
    }
}
