//! Rule 5: the last step, radius by radius. Each count replaces a cap by the true size, so a key
//! that survives them all is exact.

use super::Tables;
use super::bar::{Goal, Scale};
use super::brake::WORK_FOR_A_TRAVERSED_NODE;
use super::family::classes_found_through;
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::Ranking;
use crate::search::incumbent::Incumbent;
use crate::search::kernel::BallQuery;

/// A typical candidate misses one node in this many at the most telling radius. Glimpses are worth
/// taking if that share of their nodes is enough to miss the bar.
const NODES_PER_MISS: u32 = 6;

/// Few steps are left after two glimpses, and a third drops too few of those to pay.
const MOST_GLIMPSES: usize = 2;

/// One thread's room for measuring the last steps after a prefix.
pub(super) struct LastStep<'a> {
    tables: &'a Tables,
    /// The caps that the prefix gives for whole sets, by radius. They start as `n`, and never pass it.
    caps: Vec<u32>,
    /// The radii, most telling first.
    order: Vec<usize>,
    /// The ranking and the bar's diameter that this order is for.
    ordered_for: Option<(Ranking, u64)>,
    /// For each step that is still alive, the size of its latest ball and its key so far.
    sizes: Vec<u32>,
    keys: Vec<u64>,
}

impl<'a> LastStep<'a> {
    /// Room for every step of the space, with no caps but the ring.
    pub fn new(tables: &'a Tables) -> Self {
        let candidates = tables.space.max_step() as usize;
        LastStep {
            tables,
            caps: vec![tables.space.n as u32; tables.radii.max + 1],
            order: Vec::new(),
            ordered_for: None,
            sizes: vec![0; candidates],
            keys: vec![0; candidates],
        }
    }

    /// Takes these caps, from radius 0. The ring caps the radii beyond them.
    #[inline]
    pub fn set_caps(&mut self, caps: impl Iterator<Item = u32>) {
        let n = self.tables.space.n as u32;
        let mut caps = caps.fuse();
        for cap in &mut self.caps {
            *cap = caps.next().unwrap_or(n).min(n);
        }
    }

    /// Takes the ideal balls as caps, and gives the bound that follows.
    pub fn set_ideal_caps(&mut self) -> u64 {
        let Tables { space, scale, radii, .. } = self.tables;
        self.caps.copy_from_slice(&radii.ideal);
        radii.ideal.iter().map(|&cap| scale.key_of_radius(space.n - u64::from(cap))).sum()
    }

    /// As [`try_each`](Self::try_each), and offers each set that meets the bar to the incumbent.
    #[inline]
    pub fn offer_each(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        goal: Goal,
        incumbent: &Incumbent,
    ) {
        let mut bar = goal.bar;
        let Tables { space, scale, .. } = self.tables;
        let alive = self.keep_within_sum(prefix, steps, bound, goal);
        self.try_each(prefix, &mut steps[..alive], bound, goal, |key, set| {
            for class in classes_found_through(space, set) {
                // A class with no set that takes part is refused, and must not lower the bar.
                if incumbent.offer(space, scale.figures(key), &class) {
                    bar = key;
                }
            }
            bar
        });
    }

    /// Tries each of `steps` after `prefix`, given the `bound` that follows from the caps and the goal, and
    /// overwrites that list. Calls `passed` with the exact key and the steps of each set that meets the
    /// bar, and takes the new bar from it.
    #[inline]
    pub fn try_each(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        goal: Goal,
        mut passed: impl FnMut(u64, &[u64]) -> u64,
    ) {
        let mut bar = goal.bar;
        let Tables { space, scale, radii, fired, .. } = self.tables;
        let alive = self.narrow(prefix, steps, bound, goal);
        if prefix.brake.is_on() {
            return;
        }
        for (last, &stored_key) in steps[..alive].iter().zip(&self.keys) {
            if stored_key > bar {
                continue;
            }
            let set: Vec<u64> =
                prefix.steps().iter().chain([last]).map(|&step| step.into()).collect();
            let mut key = stored_key;
            // The key is not the set's own if its diameter was raised, or is beyond the stored balls.
            if goal.least_diameter > 0 || scale.diameter(key) > radii.max as u64 {
                if !prefix.brake.allows(WORK_FOR_A_TRAVERSED_NODE * space.n) {
                    return;
                }
                fired.add(Shortcut::Traversal, 1);
                key = space.measure_small(&set).map_or(u64::MAX, |figures| scale.key_of(figures));
            }
            if key <= bar {
                bar = passed(key, &set);
            }
        }
    }

    /// The figure that decides among the sets of a goal.
    fn ranking(&self, goal: Goal) -> Ranking {
        if goal.least_diameter > 0 { Ranking::Mean } else { self.tables.space.search.ranking }
    }

    /// Where it pays, counts the directed balls of the telling radii in one pass. Moves the steps that
    /// may still meet the bar to the front, and returns their number.
    #[inline]
    fn keep_within_sum(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        goal: Goal,
    ) -> usize {
        let Tables { space, scale, tuning, fired, .. } = self.tables;
        let radii = tuning.nested_radii.clone();
        let pays = !radii.is_empty()
            && self.ranking(goal) == Ranking::Mean
            && steps.len() >= tuning.shifting_pays_from;
        // Work that is too long for the brake is left to the counts that can be stopped.
        if !pays || !prefix.brake.admits(radii.end as u64 * space.n * steps.len() as u64) {
            return steps.len();
        }
        let caps: u32 = self.caps[radii.clone()].iter().sum();
        let totals = &mut self.sizes[..steps.len()];
        prefix.count_nested(radii, steps, totals);

        let mut kept = 0;
        for (index, &total) in totals.iter().enumerate() {
            let shortfall = caps.saturating_sub(total);
            if bound + scale.key(0, shortfall.into()) <= goal.bar {
                steps[kept] = steps[index];
                kept += 1;
            }
        }
        fired.add(Shortcut::NestedCount, steps.len() - kept);
        kept
    }

    /// Moves the steps that meet the bar at every stored radius to the front, with their keys in
    /// `self.keys`, and returns their number.
    fn narrow(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        goal: Goal,
    ) -> usize {
        let Tables { space, scale, radii, layout, fired, .. } = self.tables;
        let bar = goal.bar;
        let ranking = self.ranking(goal);
        if self.ordered_for != Some((ranking, scale.diameter(bar))) {
            self.ordered_for = Some((ranking, scale.diameter(bar)));
            self.order = radii.order(ranking, scale.diameter(bar));
        }
        let n = space.n as u32;
        let whole_count =
            if layout.glimpses() > 0 { Shortcut::WideCount } else { Shortcut::NarrowCount };

        let mut alive = steps.len();
        // From this radius on, every step that is alive is known to cover the ring.
        let mut covered_from = usize::MAX;
        for turn in 0..self.order.len() {
            let radius = self.order[turn];
            if radius > covered_from {
                continue;
            }
            let is_first = turn == 0;
            let pass =
                Pass { scale: *scale, n, radius, cap: self.caps[radius], is_first, bound, bar };
            if is_first {
                alive = self.glimpse(prefix, &mut steps[..alive], pass);
            }
            if alive == 0 || prefix.brake.is_on() {
                return 0;
            }
            let steps = &mut steps[..alive];
            let sizes = &mut self.sizes[..alive];
            prefix.count(BallQuery { radius, glimpse: None }, steps, sizes);
            let survivors = pass.keep(steps, sizes, &mut self.keys[..alive]);
            fired.add(whole_count, alive - survivors.count);
            alive = survivors.count;
            if survivors.all_cover {
                covered_from = radius;
            }
        }
        alive
    }

    /// Looks at the first few vectors of each ball, one after another, if that pays. Moves the steps
    /// that may still meet the bar to the front, and returns their number.
    #[inline]
    fn glimpse(&mut self, prefix: &mut Prefix<'_>, steps: &mut [u32], mut pass: Pass) -> usize {
        let Tables { layout, fired, .. } = self.tables;
        // The nodes that different glimpses miss add up only against a cap that is the whole ring.
        let most = if pass.cap == pass.n { MOST_GLIMPSES } else { 1 };
        let glimpses = layout.glimpses().min(most);
        let typical_misses = glimpses as u32 * layout.glimpsed_nodes(0) / NODES_PER_MISS;
        if pass.key_with(pass.bound, pass.n - typical_misses) <= pass.bar {
            return steps.len();
        }
        let mut alive = steps.len();
        for vector in 0..glimpses {
            if alive == 0 || prefix.brake.is_on() {
                return 0;
            }
            let steps = &mut steps[..alive];
            let sizes = &mut self.sizes[..alive];
            prefix.count(BallQuery { radius: pass.radius, glimpse: Some(vector) }, steps, sizes);
            let survivors = pass.keep(steps, sizes, &mut self.keys[..alive]);
            fired.add(Shortcut::Glimpse, alive - survivors.count);
            alive = survivors.count;
            pass.is_first = false;
        }
        alive
    }
}

/// The count of one radius, for the steps that are still alive.
#[derive(Clone, Copy)]
struct Pass {
    scale: Scale,
    n: u32,
    radius: usize,
    /// The size that the keys so far assume for this radius.
    cap: u32,
    /// At the first radius every key starts from the `bound`, also after a glimpse.
    is_first: bool,
    bound: u64,
    bar: u64,
}

/// The steps that are left after a [`Pass`].
struct Survivors {
    count: usize,
    /// Whether each of their balls has all `n` nodes.
    all_cover: bool,
}

impl Pass {
    /// What a key becomes once the ball's size takes the place of its cap.
    #[inline(always)]
    fn key_with(&self, key: u64, size: u32) -> u64 {
        let shortfall = self.cap.saturating_sub(size);
        let key = key + self.scale.key(0, shortfall.into());
        if size < self.n { self.scale.raise_diameter(key, self.radius as u64 + 1) } else { key }
    }

    /// Moves the steps that meet the bar with these sizes to the front, with their new keys. The three
    /// lists are equally long.
    #[inline(always)]
    fn keep(&self, steps: &mut [u32], sizes: &[u32], keys: &mut [u64]) -> Survivors {
        let mut survivors = Survivors { count: 0, all_cover: true };
        // Often not even the largest ball is large enough, which is quick to see.
        let largest = sizes.iter().copied().fold(0, u32::max);
        if self.key_with(self.bound, largest) > self.bar {
            return survivors;
        }
        // Every step is written, and one that fails is overwritten, so this compiles without a branch.
        for (index, &size) in sizes.iter().enumerate() {
            let old_key = if self.is_first { self.bound } else { keys[index] };
            let key = self.key_with(old_key, size);
            steps[survivors.count] = steps[index];
            keys[survivors.count] = key;
            let survives = key <= self.bar;
            if survives {
                survivors.count += 1;
            }
            survivors.all_cover &= !survives | (size == self.n);
        }
        survivors
    }
}
