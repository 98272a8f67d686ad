//! Rule 7: what two steps lose together, from what each adds to the prefix's balls.
//!
//! `docs/search.md` proves it, with the same names. For a step `t` and a later one `s`, every set that
//! holds the prefix and both misses at least `n − cap(t) + loss(s) + shared(t, s)` nodes at each
//! radius. So `s` can stand beside `t` only if `cost(s) + shared(t, s) ≤ budget(t)`, where the
//! [`Demand`] of the bar says what the cost and the budget are.

use super::Tables;
use super::prefix::Prefix;
use super::select::take_lowest_bit;
use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::kernel::Gains;

/// What is known of one viable step.
#[derive(Clone, Copy)]
pub(super) struct Account {
    /// Its losses at the radii below the closing one together.
    pub open_loss: i32,
    /// Its loss at the closing radius, or 0 if that radius is not counted.
    pub closing_loss: i32,
    /// The nodes outside its caps at the radii below the closing one together.
    pub outside: i32,
    /// Its cap at the closing radius less `n`, or 0 if that radius is not counted. It may be negative.
    pub surplus: i32,
}

/// What a set must do to meet the bar.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    /// Its distance sum is at most the bar's.
    Sum,
    /// It covers the ring at the closing radius.
    Cover,
    /// It does one or the other.
    CoverOrSum,
}

impl Demand {
    /// The demand of a bar with this diameter. There is none if the bar is so wide that a set could
    /// beat its diameter at a radius that is not counted, with any sum.
    pub fn of(tables: &Tables, bar_diameter: u64) -> Option<Self> {
        let Tables { space, radii, .. } = tables;
        let closing = radii.closing as u64;
        let closing_is_counted = radii.closing_is_counted();
        if space.search.ranking == Ranking::Mean {
            Some(Demand::Sum)
        } else if bar_diameter <= closing {
            // No set has a lesser diameter, so both demands hold.
            Some(if closing_is_counted { Demand::Cover } else { Demand::Sum })
        } else if bar_diameter == closing + 1 && closing_is_counted {
            Some(Demand::CoverOrSum)
        } else {
            None
        }
    }

    /// The cost of the later step `s`. No loss is negative, so no cost is.
    fn cost(self, s: &Account) -> i64 {
        match self {
            Demand::Cover => i64::from(s.closing_loss),
            Demand::Sum | Demand::CoverOrSum => i64::from(s.open_loss + s.closing_loss),
        }
    }

    /// The budget of the earlier step `t`.
    fn budget(self, t: &Account, bar_sum: i64, greatest_open_loss: i64) -> i64 {
        let surplus = i64::from(t.surplus);
        let slack = bar_sum - i64::from(t.outside);
        match self {
            Demand::Sum => surplus + slack,
            Demand::Cover => surplus,
            // No set with `t` covers the ring, so only the sum is left.
            Demand::CoverOrSum if surplus < 0 => surplus + slack,
            // The cost includes an open loss, which must not count against a set that covers the ring.
            Demand::CoverOrSum => surplus + slack.max(greatest_open_loss),
        }
    }
}

/// The test of rule 7 for the viable steps after one prefix.
pub(super) struct Overlaps {
    /// Each step's gain and its cost, in the kernel's bits.
    gains: Gains,
    /// For each step, what a later one's cost and shared bits must stay below. The list is empty if
    /// the rule does not apply.
    limits: Vec<u64>,
}

impl Overlaps {
    /// A test that does not apply until it is filled.
    pub fn new(tables: &Tables) -> Self {
        Overlaps { gains: Gains::new(tables.space.search.kernel), limits: Vec::new() }
    }

    /// Forgets the prefix, so that the rule does not apply.
    pub fn clear(&mut self) {
        self.limits.clear();
    }

    /// Whether the test has been filled since it was cleared.
    pub fn applies(&self) -> bool {
        !self.limits.is_empty()
    }

    /// Prepares a cleared test for the viable `steps` after the prefix, which have these accounts.
    /// The test stays sound when the bar improves, since a set that misses this bar misses that too.
    pub fn fill(
        &mut self,
        tables: &Tables,
        prefix: &mut Prefix<'_>,
        steps: &[u32],
        accounts: &[Account],
        demand: Demand,
        bar: Figures,
    ) {
        let Tables { space, radii, .. } = tables;
        let bar_sum = bar.distance_sum as i64;
        let greatest_open_loss = accounts.iter().map(|s| s.open_loss).fold(0, i32::max);
        // An undirected gain has one bit for a node and its mirror image. Halving the cost and the
        // budget, both rounded down, keeps every pair that would pass in whole nodes.
        let in_bits = |nodes: i64| if space.is_directed() { nodes } else { nodes.div_euclid(2) };

        prefix.gains(radii.for_prefixes, steps, &mut self.gains);
        for (cost, s) in self.gains.costs().iter_mut().zip(accounts) {
            *cost = in_bits(demand.cost(s)) as u64;
        }
        self.limits.extend(accounts.iter().map(|t| {
            let budget = in_bits(demand.budget(t, bar_sum, greatest_open_loss.into()));
            // The limit is passed as a `u64`, so a negative one is raised to 0. No total is negative,
            // so none is below either.
            (budget + 1).max(0) as u64
        }));
    }

    /// Replaces `kept` by the viable steps after the one at `index` that can still win beside it.
    #[inline]
    pub fn partners(&self, viable: &[u32], index: usize, kept: &mut Vec<u32>) {
        kept.clear();
        // The kernel answers for 64 steps at a time, with a bit for each.
        for from in (index + 1..viable.len()).step_by(64) {
            let mut passed = self.gains.below(index, from, self.limits[index]);
            while passed != 0 {
                kept.push(viable[from + take_lowest_bit(&mut passed)]);
            }
        }
    }
}
