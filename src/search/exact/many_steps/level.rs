//! The candidates for the next step of one prefix, and what their balls bound.

use super::Tables;
use super::overlaps::{Account, Overlaps};
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::Ranking;
use crate::search::kernel::Question;

pub(super) struct Level {
    /// The steps to bound.
    pub steps: Vec<u32>,
    /// For each radius from 0, a row with each of those steps' caps. They may pass `n`.
    caps: Vec<u32>,
    /// The steps that can still win, and for each its column in `caps` and its bound.
    pub viable: Vec<u32>,
    bounds: Vec<(usize, u64)>,
    pub overlaps: Overlaps,
    accounts: Vec<Account>,
    /// Each step's losses at the open radii together, and at the closing one.
    losses: [Vec<i32>; 2],
    /// Room for one number for each step.
    keys: Vec<u64>,
    sums: Vec<u32>,
}

impl Level {
    pub fn new(tables: &Tables) -> Self {
        let (steps, caps, viable, bounds, accounts, losses, keys, sums) = Default::default();
        Level {
            steps,
            caps,
            viable,
            bounds,
            overlaps: Overlaps::new(tables),
            accounts,
            losses,
            keys,
            sums,
        }
    }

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
        with_overlaps: bool,
        bar: u64,
    ) {
        let Tables { space, scale, radii, fired, .. } = tables;
        let (n, width, ways) = (space.n as u32, self.steps.len(), u32::from(!space.is_directed()));
        self.caps.resize((greatest + 1) * width, 0);
        self.caps[..width].fill(1);
        let is_too_wide =
            space.search.ranking == Ranking::Diameter && scale.diameter(bar) > greatest as u64 + 1;
        let has_losses = width > tables.tuning.overlaps_pay_from
            && greatest > 0
            && !is_too_wide
            && with_overlaps;
        for losses in &mut self.losses {
            losses.clear();
            losses.resize(if has_losses { width } else { 0 }, 0);
        }
        prefix.build_to(greatest);
        let mut smaller = 1;
        for (radius, row) in self.caps.chunks_exact_mut(width).enumerate().skip(1) {
            prefix.count(Question { radius, glimpse: false }, &self.steps, row);
            if has_losses {
                let own = prefix.size(radius);
                let losses = &mut self.losses[usize::from(radius == radii.closing)];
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
        fired.add(Shortcut::Prefix, width - kept);
        self.overlaps.clear();
        if has_losses && kept > 1 {
            self.accounts.clear();
            self.accounts.extend(self.bounds[..kept].iter().map(|&(column, _)| {
                let cap = |radius: usize| self.caps[radius * width + column] as i32 - n as i32;
                Account {
                    open_loss: self.losses[0][column],
                    closing_loss: self.losses[1][column],
                    outside: -(0..radii.closing.min(greatest + 1)).map(cap).sum::<i32>(),
                    surplus: if greatest == radii.closing { cap(greatest) } else { 0 },
                }
            }));
            self.overlaps.fill(tables, prefix, &self.viable, &self.accounts, scale.figures(bar));
        }
    }
}
