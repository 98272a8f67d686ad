//! The candidates for the next step of one prefix, and what their balls bound.
//!
//! The radii that matter here are the *open* ones, at which even the ideal ball is smaller than the
//! ring, and the *closing* one after them.

use super::Tables;
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::circulant::search::Ranking;
use crate::circulant::search::kernel::Question;

#[derive(Default)]
pub(super) struct Level {
    /// The steps to bound.
    pub steps: Vec<u32>,
    /// For each radius from 0, a row with each of those steps' caps. They may pass `n`.
    caps: Vec<u32>,
    /// The steps that can still win, and for each its column in `caps` and its bound.
    pub viable: Vec<u32>,
    bounds: Vec<(usize, u64)>,
    /// For each viable step, its losses at the open radii together, and at the closing one. A *loss*
    /// is how far a ball with the step falls short of the copies of smaller balls that make it up.
    /// Empty where they would not pay.
    open_losses: Vec<i32>,
    closing_losses: Vec<i32>,
    /// Room for one number for each step.
    keys: Vec<u64>,
    sums: Vec<u32>,
}

impl Level {
    #[inline]
    pub fn bound(&self, index: usize) -> u64 {
        self.bounds[index].1
    }

    /// The caps of the viable step at `index`, from radius 0.
    #[inline]
    pub fn caps(&self, index: usize) -> impl Iterator<Item = u32> {
        let (column, width) = (self.bounds[index].0, self.steps.len());
        (0..).map_while(move |radius| self.caps.get(radius * width + column).copied())
    }

    /// Rule 4: keeps as viable the steps whose caps, together with the prefix, can still win. A step
    /// that fails here fails with every longer prefix too. It looks at the radii up to `greatest`.
    pub fn bound_steps(
        &mut self,
        tables: &Tables,
        prefix: &mut Prefix<'_>,
        greatest: usize,
        bar: u64,
    ) {
        let Tables { space, scale, radii, fired, .. } = tables;
        let (n, width, ways) = (space.n as u32, self.steps.len(), u32::from(!space.is_directed()));
        self.caps.resize((greatest + 1) * width, 0);
        self.caps[..width].fill(1);
        let has_losses = width > tables.tuning.losses_pay_from;
        for losses in [&mut self.open_losses, &mut self.closing_losses] {
            losses.clear();
            losses.resize(if has_losses { width } else { 0 }, 0);
        }
        prefix.build_to(greatest);
        let mut smaller = 1;
        for (radius, row) in self.caps.chunks_exact_mut(width).enumerate().skip(1) {
            prefix.count(Question { radius, glimpse: false }, &self.steps, row);
            if has_losses {
                let own = prefix.size(radius);
                let losses = if radius < radii.closing {
                    &mut self.open_losses
                } else {
                    &mut self.closing_losses
                };
                losses
                    .iter_mut()
                    .zip(&*row)
                    .for_each(|(loss, size)| *loss += (own + (smaller << ways) - size) as i32);
                smaller += own;
            }
        }
        // Each step to come adds at most one copy of every smaller ball for each of its directions.
        self.sums.resize(width, 0);
        for _ in prefix.steps().len() + 1..space.free_steps() {
            self.sums.fill(0);
            for row in self.caps.chunks_exact_mut(width) {
                for (cap, smaller) in row.iter_mut().zip(&mut self.sums) {
                    (*cap, *smaller) = (*cap + (*smaller << ways), *smaller + *cap);
                }
            }
        }
        self.keys.clear();
        self.keys.resize(width, 0);
        for row in self.caps.chunks_exact(width) {
            for (key, &cap) in self.keys.iter_mut().zip(row) {
                *key += scale.key(u64::from(cap < n), u64::from(n.saturating_sub(cap)));
            }
        }
        self.viable.resize(width, 0);
        self.bounds.resize(width, (0, 0));
        let mut kept = 0;
        for (column, (&step, &key)) in self.steps.iter().zip(&self.keys).enumerate() {
            (self.viable[kept], self.bounds[kept]) = (step, (column, key));
            kept += usize::from(key <= bar);
        }
        self.viable.truncate(kept);
        for losses in
            [&mut self.open_losses, &mut self.closing_losses].into_iter().filter(|_| has_losses)
        {
            (0..kept).for_each(|index| losses[index] = losses[self.bounds[index].0]);
        }
        fired.add(Shortcut::Prefix, width - kept);
    }

    /// Rule 7: replaces `kept` by the later viable steps whose losses, on top of those of the step
    /// at `index`, can still win. False if no loss could rule one out.
    #[inline]
    pub fn affordable(&self, tables: &Tables, index: usize, bar: u64, kept: &mut Vec<u32>) -> bool {
        let Tables { space, scale, radii, .. } = tables;
        let (n, closing, bar) = (space.n as i64, radii.closing as u64, scale.figures(bar));
        let is_too_wide = space.search.ranking == Ranking::Diameter
            && bar.diameter > radii.for_prefixes as u64 + 1;
        if self.open_losses.is_empty() || is_too_wide {
            return false;
        }
        let mut caps = self.caps(index).map(i64::from);
        let outside: i64 = caps.by_ref().take(radii.closing).map(|cap| n - cap).sum();
        // A closing radius whose balls are not counted is taken to cover the ring.
        let surplus = caps.next().map_or(0, |cap| cap - n) as i32;
        let slack = (bar.distance_sum as i64 - outside).min(i32::MAX.into()) as i32;
        // What may be lost if the diameter is still the closing radius, and if it is more.
        let slack_at = |diameter: u64| match space.search.ranking {
            Ranking::Diameter if diameter < bar.diameter => i32::MAX,
            Ranking::Diameter if diameter > bar.diameter => -1,
            _ => slack,
        };
        let (if_covered, if_not) = (slack_at(closing), slack_at(closing + 1));
        let later = index + 1..self.viable.len();
        let losses =
            self.open_losses[later.clone()].iter().zip(&self.closing_losses[later.clone()]);
        kept.clear();
        kept.extend(self.viable[later].iter().zip(losses).map(|(&step, (&open, &closing))| {
            let uncovered = closing - surplus;
            let may_win =
                if uncovered > 0 { open + uncovered <= if_not } else { open <= if_covered };
            if may_win { step } else { 0 }
        }));
        let mut count = 0;
        for place in 0..kept.len() {
            let step = kept[place];
            kept[count] = step;
            count += usize::from(step > 0);
        }
        kept.truncate(count);
        true
    }
}
