//! A good last step for any prefix, which is one move of a local search.

use std::cmp::Reverse;

use super::Tables;
use super::last_step::LastStep;
use super::prefix::Prefix;
use crate::search::kernel::Question;
use crate::search::space::Figures;

pub(in crate::search) struct Replacer<'a> {
    tables: &'a Tables,
    prefix: Prefix<'a>,
    last_step: LastStep<'a>,
    sizes: Vec<u32>,
    ranked: Vec<(Reverse<u32>, u32)>,
}

impl<'a> Replacer<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Replacer {
            tables,
            prefix: Prefix::new(tables),
            last_step: LastStep::new(tables),
            sizes: Vec::new(),
            ranked: Vec::new(),
        }
    }

    /// The best of the few candidates whose most telling ball is largest, if it beats the given
    /// figures, and the effort of finding it. Neither depends on the kernel.
    pub fn best(
        &mut self,
        prefix: &[u64],
        candidates: &mut [u32],
        to_beat: Option<Figures>,
    ) -> (Option<(Figures, u64)>, u64) {
        let Tables { space, scale, radii, .. } = self.tables;
        prefix.iter().enumerate().for_each(|(depth, &step)| self.prefix.set(depth, step as u32));
        let (mut bar, mut best) =
            (to_beat.map_or(u64::MAX, |figures| scale.key_of(figures)) - 1, None);
        let radius = radii.order(space.search.ranking, scale.diameter(bar))[0];
        self.sizes.resize(candidates.len(), 0);
        self.prefix.count(Question { radius, glimpse: false }, candidates, &mut self.sizes);
        self.ranked.clear();
        self.ranked.extend(
            self.sizes.iter().zip(&*candidates).map(|(&size, &step)| (Reverse(size), step)),
        );
        let kept = candidates.len().min(4 + candidates.len() / 128);
        if kept < candidates.len() {
            self.ranked.select_nth_unstable(kept);
        }
        self.ranked[..kept].sort_unstable();
        candidates.iter_mut().zip(&self.ranked).for_each(|(step, ranked)| *step = ranked.1);
        let balls = candidates.len() + (kept + 8) * radii.max;
        let effort = (radius as u64 * space.n / 800 + 8) * balls as u64;
        // The likeliest first, since a weak bar lets all of them through every radius.
        for batch in candidates[..kept].chunks_mut(4) {
            self.last_step.try_each(
                &mut self.prefix,
                batch,
                scale.key(1, space.n - 1),
                bar,
                |key, set| {
                    (bar, best) = (key - 1, Some((scale.figures(key), set[prefix.len()])));
                    bar
                },
            );
        }
        (best, effort)
    }
}
