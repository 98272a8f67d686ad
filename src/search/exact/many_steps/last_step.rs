//! Rule 5: the last step, radius by radius. Each count replaces a cap by the true size, so a key
//! that survives them all is exact.

use super::Tables;
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::incumbent::Incumbent;
use crate::search::kernel::Question;
use crate::search::space::Space;

pub(super) struct LastStep<'a> {
    tables: &'a Tables,
    /// The caps that the prefix gives for whole sets, by radius. They start as `n`.
    caps: Vec<u32>,
    /// The radii, most telling first, and the diameter of the bar that this order is for.
    order: (Vec<usize>, u64),
    sizes: Vec<u32>,
    keys: Vec<u64>,
}

impl<'a> LastStep<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let candidates = tables.space.max_step() as usize;
        LastStep {
            tables,
            caps: vec![tables.space.n as u32; tables.radii.max + 1],
            order: (Vec::new(), u64::MAX),
            sizes: vec![0; candidates],
            keys: vec![0; candidates],
        }
    }

    /// Takes these caps, from radius 0.
    #[inline]
    pub fn cap(&mut self, caps: impl Iterator<Item = u32>) {
        let (n, mut caps) = (self.tables.space.n as u32, caps.fuse());
        self.caps.fill_with(|| caps.next().map_or(n, |cap| cap.min(n)));
    }

    /// Takes the ideal balls as caps, and gives the bound that follows.
    pub fn cap_ideally(&mut self) -> u64 {
        let Tables { space, scale, radii, .. } = self.tables;
        self.caps.copy_from_slice(&radii.ideal);
        let outside = radii.ideal.iter().map(|&cap| space.n - u64::from(cap));
        outside.map(|nodes| scale.key(u64::from(nodes > 0), nodes)).sum()
    }

    /// As [`try_each`](Self::try_each), for the incumbent.
    #[inline]
    pub fn offer_each(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        mut bar: u64,
        incumbent: &Incumbent,
    ) {
        let Tables { space, scale, .. } = self.tables;
        self.try_each(prefix, steps, bound, bar, |key, set| {
            let offer = |set: &Vec<u64>| incumbent.offer(space, scale.figures(key), set);
            if stands_for(space, set).iter().map(offer).fold(false, |any, taken| any | taken) {
                bar = key;
            }
            bar
        });
    }

    /// Tries each of `steps` after `prefix`, given the `bound` that follows from the caps. Calls
    /// `passed` with the exact key and the steps of each set that meets the bar, and takes the new
    /// bar from it.
    #[inline]
    pub fn try_each(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        mut bar: u64,
        mut passed: impl FnMut(u64, &[u64]) -> u64,
    ) {
        let Tables { space, scale, radii, .. } = self.tables;
        let alive = self.narrow(prefix, steps, bound, bar);
        for (step, &(mut key)) in steps[..alive].iter().zip(&self.keys) {
            if key > bar {
                continue;
            }
            let set: Vec<u64> =
                prefix.steps().iter().chain([step]).map(|&step| step.into()).collect();
            if scale.diameter(key) > radii.max as u64 {
                self.tables.fired.add(Shortcut::Traversal, 1);
                key = space.measure_small(&set).map_or(u64::MAX, |figures| scale.key_of(figures));
            }
            if key <= bar {
                bar = passed(key, &set);
            }
        }
    }

    /// Moves the steps that meet the bar at every stored radius to the front, with their keys in
    /// `self.keys`, and returns their number.
    fn narrow(
        &mut self,
        prefix: &mut Prefix<'_>,
        steps: &mut [u32],
        bound: u64,
        bar: u64,
    ) -> usize {
        let Tables { space, scale, radii, layout, fired, .. } = self.tables;
        if self.order.1 != scale.diameter(bar) {
            self.order =
                (radii.order(space.search.ranking, scale.diameter(bar)), scale.diameter(bar));
        }
        let (n, glimpsed) = (space.n as u32, layout.glimpsed_nodes());
        let (mut alive, mut all_full_from) = (steps.len(), usize::MAX);
        for (pass, &radius) in self.order.0.iter().enumerate() {
            if radius > all_full_from {
                continue;
            }
            let cap = self.caps[radius];
            let key_at = |key: u64, size: u32| {
                let key = key + scale.key(0, u64::from(cap.saturating_sub(size)));
                if size < n { scale.raise_diameter(key, radius as u64 + 1) } else { key }
            };
            // A typical candidate misses a sixth of the nodes, and a part of them may be too many.
            let glimpse_first =
                pass == 0 && 2 * glimpsed <= n && key_at(bound, n - glimpsed / 6) > bar;
            for glimpse in [true, false].into_iter().skip(usize::from(!glimpse_first)) {
                if alive == 0 {
                    return 0;
                }
                let (steps, sizes, keys) =
                    (&mut steps[..alive], &mut self.sizes[..alive], &mut self.keys[..alive]);
                prefix.count(Question { radius, glimpse }, steps, sizes);
                alive = 0;
                // Often not even the largest ball is large enough, which is quick to see.
                if key_at(bound, sizes.iter().copied().fold(0, u32::max)) <= bar {
                    let mut all_full = !glimpse;
                    for index in 0..sizes.len() {
                        let key = key_at(if pass == 0 { bound } else { keys[index] }, sizes[index]);
                        (steps[alive], keys[alive]) = (steps[index], key);
                        alive += usize::from(key <= bar);
                        all_full &= (key > bar) | (sizes[index] == n);
                    }
                    if all_full {
                        all_full_from = radius;
                    }
                }
                let shortcut = match glimpse {
                    true => Shortcut::Glimpse,
                    false if glimpsed < n - 1 => Shortcut::WideCount,
                    false => Shortcut::NarrowCount,
                };
                fired.add(shortcut, sizes.len() - alive);
            }
        }
        alive
    }
}

/// A set of each class that the walk finds through this one. There is none unless it is their least,
/// since the walk meets that too.
fn stands_for(space: &Space, set: &[u64]) -> Vec<Vec<u64>> {
    let mut classes = vec![set.to_vec()];
    if space.uses_symmetry() && space.least_of_class(set) != set {
        return Vec::new();
    }
    for translate in space.translates(set).filter(|_| space.has_translates()) {
        let least = space.least_of_class(&translate);
        if *least < *set {
            return Vec::new();
        }
        classes.extend(Some(least).filter(|least| !classes.contains(least)));
    }
    classes
}
