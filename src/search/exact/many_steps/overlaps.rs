//! Rule 7: what two steps lose together, from what each adds to the prefix's balls.
//!
//! `docs/search.md` proves it, with the same names. For a step `t` and a later one `s`, every set that
//! holds the prefix and both misses at least `n − cap(t) + loss(s) + shared(t, s)` nodes at each
//! radius. So `s` can stand beside `t` only if `cost(s) + shared(t, s) ≤ budget(t)`, where the
//! [`Demand`] of the bar says what the cost and the budget are.

use super::Tables;
use super::bar::Goal;
use super::prefix::Prefix;
use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::kernel::{Gains, Pair};
use crate::search::space::Space;

/// What is known of one viable step.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    /// The step's place in its level's list, and so in each row of caps.
    pub column: usize,
    /// The key that its caps bound.
    pub bound: u64,
    /// Its losses at the radii below the greatest counted one together.
    pub lesser_loss: i32,
    /// The nodes outside its cap at the greatest counted radius.
    pub last_outside: i32,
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
    /// The demand of this goal, if balls are counted up to that radius. There is none if its bar is
    /// so wide that a set could beat its diameter at a radius that is not counted, with any sum.
    pub fn of(tables: &Tables, goal: Goal, counted_radius: usize) -> Option<Self> {
        let Tables { space, scale, radii, .. } = tables;
        let bar_diameter = scale.diameter(goal.bar);
        let closing = radii.closing as u64;
        let closing_is_counted = counted_radius == radii.closing;
        if space.search.ranking == Ranking::Mean || goal.least_diameter >= bar_diameter {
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
    /// Each step's gain.
    pub gains: Gains,
    /// Each step's cost, in the kernel's bits.
    costs: Vec<u64>,
    /// For each step, what a later one's cost and shared bits must stay below. The list is empty if
    /// the rule does not apply.
    limits: Vec<i64>,
    /// The pairs of viable steps that pass, by their indices and in order.
    pub pairs: Vec<Pair>,
}

impl Overlaps {
    /// A test that does not apply until it is filled.
    pub fn new(tables: &Tables) -> Self {
        Overlaps {
            gains: Gains::new(tables.space.search.kernel),
            costs: Vec::new(),
            limits: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Forgets the prefix, so that the rule does not apply.
    pub fn clear(&mut self) {
        self.limits.clear();
        self.pairs.clear();
    }

    /// Whether the test has been filled since it was cleared.
    pub fn applies(&self) -> bool {
        !self.limits.is_empty()
    }

    /// Prepares a cleared test for the viable `steps`, which have these accounts. It removes from
    /// both lists the steps that can be in no pair. The test stays sound when the bar improves, since
    /// a set that misses this bar misses that too.
    pub fn set_limits(
        &mut self,
        space: &Space,
        steps: &mut Vec<u32>,
        accounts: &mut Vec<Account>,
        demand: Demand,
        bar: Figures,
    ) {
        let bar_sum = bar.distance_sum as i64;
        let mut greatest_open_loss = 0;
        let mut least_cost = i64::MAX;
        for account in accounts.iter() {
            greatest_open_loss = greatest_open_loss.max(account.open_loss);
            least_cost = least_cost.min(demand.cost(account));
        }
        // An undirected gain has one bit for a node and its mirror image. Halving the cost and the
        // budget, both rounded down, keeps every pair that would pass in whole nodes.
        let shift = if space.is_directed() { 0 } else { 1 };

        // The test holds for a pair in either order, so each step must afford the cheapest partner.
        // Every step is written, and one that fails is overwritten, so this compiles without a branch.
        self.costs.resize(steps.len(), 0);
        self.limits.resize(steps.len(), 0);
        let mut kept = 0;
        for index in 0..steps.len() {
            let budget = demand.budget(&accounts[index], bar_sum, greatest_open_loss.into());
            self.costs[kept] = (demand.cost(&accounts[index]) >> shift) as u64;
            steps[kept] = steps[index];
            accounts[kept] = accounts[index];
            self.limits[kept] = (budget >> shift) + 1;
            kept += usize::from(budget >= least_cost);
        }
        steps.truncate(kept);
        accounts.truncate(kept);
        self.limits.truncate(kept);
    }

    /// Lists the pairs of those steps that pass, by their gains at this radius.
    pub fn find_pairs(&mut self, prefix: &mut Prefix<'_>, radius: usize, steps: &[u32]) {
        prefix.gains(radius, steps, &mut self.gains);
        for (column, &cost) in self.costs[..steps.len()].iter().enumerate() {
            self.gains.set_cost(column, cost);
        }
        self.gains.pairs_below(&self.limits, &mut self.pairs);
    }

    /// Replaces `kept` by the viable steps after the one at `index` that can still win beside it.
    #[inline]
    pub fn partners(&self, viable: &[u32], index: usize, kept: &mut Vec<u32>) {
        kept.clear();
        let first = self.pairs.partition_point(|pair| usize::from(pair.earlier) < index);
        for pair in &self.pairs[first..] {
            if usize::from(pair.earlier) > index {
                break;
            }
            kept.push(viable[usize::from(pair.later)]);
        }
    }
}
