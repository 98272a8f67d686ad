//! Rule 7: what two steps lose together, from what each adds to the prefix's balls.
//!
//! The radii that matter here are the *open* ones, at which even the ideal ball is smaller than the
//! ring, and the *closing* one after them. A step's *loss* is how far a ball with it falls short of
//! the copies of smaller balls that make it up.

use super::Tables;
use super::prefix::Prefix;
use crate::search::Ranking;
use crate::search::kernel::Gains;
use crate::search::space::{Figures, Space};

/// With fewer steps, too few of a ball's routes leave out one of the two. The gains of many nodes
/// take too much memory.
pub(super) fn pays_from(space: &Space) -> usize {
    if space.free_steps() >= 5 && space.max_step() <= 2048 { 4 } else { usize::MAX }
}

/// What is known of one viable step.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    /// Its losses at the open radii together, and at the closing one.
    pub open_loss: i32,
    pub closing_loss: i32,
    /// The nodes outside its caps at the open radii together.
    pub outside: i32,
    /// How far its cap at the closing radius passes the ring, or 0 if that is not counted.
    pub surplus: i32,
}

pub(super) struct Overlaps {
    gains: Gains,
    /// For each viable step, what a later one must cost less than. Empty if the rule does not apply.
    limits: Vec<u64>,
}

impl Overlaps {
    pub fn new(tables: &Tables) -> Self {
        Overlaps { gains: Gains::new(tables.space.search.kernel), limits: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.limits.clear();
    }

    pub fn applies(&self) -> bool {
        !self.limits.is_empty()
    }

    /// Prepares for the viable `steps` after the prefix. A later and better bar only prunes less.
    pub fn fill(
        &mut self,
        tables: &Tables,
        prefix: &mut Prefix<'_>,
        steps: &[u32],
        accounts: &[Account],
        bar: Figures,
    ) {
        let Tables { space, radii, .. } = tables;
        let (closing, by_diameter) =
            (radii.closing as u64, space.search.ranking == Ranking::Diameter);
        let is_counted = radii.for_prefixes == radii.closing;
        // The ring must be covered at the closing radius, or it may be and then the sum is free.
        let must_cover = by_diameter && is_counted && bar.diameter <= closing;
        let may_cover = by_diameter && bar.diameter > closing;
        let most_open = accounts.iter().map(|account| account.open_loss).fold(0, i32::max);
        let mirrored = u32::from(!space.is_directed());
        prefix.gains(radii.for_prefixes, steps, &mut self.gains);
        for (cost, account) in self.gains.costs().iter_mut().zip(accounts) {
            *cost = (account.closing_loss + if must_cover { 0 } else { account.open_loss }) as u64
                >> mirrored;
        }
        self.limits.extend(accounts.iter().map(|account| {
            let slack = match bar.distance_sum as i64 - i64::from(account.outside) {
                _ if must_cover => 0,
                slack if may_cover && account.surplus >= 0 => slack.max(most_open.into()),
                slack => slack,
            };
            (((slack + i64::from(account.surplus)) >> mirrored) + 1).max(0) as u64
        }));
    }

    /// Replaces `kept` by the viable steps after the one at `index` that can still win beside it.
    #[inline]
    pub fn partners(&self, viable: &[u32], index: usize, kept: &mut Vec<u32>) {
        kept.clear();
        for from in (index + 1..viable.len()).step_by(64) {
            let mut passed = self.gains.below(index, from, self.limits[index]);
            while passed != 0 {
                kept.push(viable[from + passed.trailing_zeros() as usize]);
                passed &= passed - 1;
            }
        }
    }
}
