//! Rule 4: the candidates for the next step of one prefix, and what their balls bound.

use super::Tables;
use super::bar::Goal;
use super::overlaps::{Account, Demand, Overlaps};
use super::pair_count::{PairCount, ViableSteps};
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::MAX_STEPS;
use crate::search::kernel::BallQuery;

/// How much is counted for the steps of a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// No ball is counted, and the only cap is that of radius 0.
    Nothing,
    /// The balls are counted up to this radius, for rule 4.
    Balls(usize),
    /// The gains at that radius are compared too, wherever rule 7 holds and pays. It must be the
    /// closing radius or the one before.
    BallsAndOverlaps(usize),
}

/// The candidates for the step after one prefix.
pub(super) struct Level {
    /// The steps to bound, in increasing order.
    pub steps: Vec<u32>,
    /// For each radius from 0, a row with each of those steps' caps, which may pass `n`. Each row
    /// has one more column, for the prefix alone.
    caps: Vec<u32>,
    /// The steps that can still win.
    pub viable: Vec<u32>,
    /// An entry for each viable step, in the same order.
    accounts: Vec<Account>,
    /// Rule 7 for the viable steps.
    pub overlaps: Overlaps,
    /// Its second part, once this level has needed it.
    pair_count: Option<PairCount>,
    /// For each radius, the size of the prefix's ball, and that of all its copies in a ball with one
    /// more step together.
    prefix_sizes: Vec<u32>,
    copies: Vec<u32>,
}

impl Level {
    /// A level with no steps.
    pub fn new(tables: &Tables) -> Self {
        Level {
            steps: Vec::new(),
            caps: Vec::new(),
            viable: Vec::new(),
            accounts: Vec::new(),
            overlaps: Overlaps::new(tables),
            pair_count: None,
            prefix_sizes: Vec::new(),
            copies: Vec::new(),
        }
    }

    /// The bound of the viable step at `index`.
    #[inline]
    pub fn bound(&self, index: usize) -> u64 {
        self.accounts[index].bound
    }

    /// Whether any ball has been counted for the caps.
    #[inline]
    pub fn is_counted(&self) -> bool {
        self.copies.len() > 1
    }

    /// Replaces `kept` by the steps, viable or not, whose cap at this radius is not below the `n` nodes.
    pub fn steps_that_may_cover(&self, radius: usize, n: u32, kept: &mut Vec<u32>) {
        kept.clear();
        match self.caps.chunks_exact(self.steps.len() + 1).nth(radius) {
            Some(caps) => {
                for (&step, &cap) in self.steps.iter().zip(caps) {
                    if cap >= n {
                        kept.push(step);
                    }
                }
            }
            None => kept.extend_from_slice(&self.steps),
        }
    }

    /// The caps of the viable step at `index`, from radius 0 to the greatest that was counted.
    #[inline]
    pub fn caps(&self, index: usize) -> impl Iterator<Item = u32> {
        let column = self.accounts[index].column;
        let width = self.steps.len() + 1;
        (0..).map_while(move |radius| self.caps.get(radius * width + column).copied())
    }

    /// Keeps as viable the steps whose caps, together with the prefix, meet the goal. A step that
    /// fails here fails with every longer prefix too.
    pub fn bound_steps(
        &mut self,
        tables: &Tables,
        prefix: &mut Prefix<'_>,
        counting: Counting,
        goal: Goal,
    ) {
        let Tables { space, tuning, .. } = tables;
        let greatest_radius = match counting {
            Counting::Nothing => 0,
            Counting::Balls(radius) | Counting::BallsAndOverlaps(radius) => radius,
        };
        self.overlaps.clear();
        self.count_balls(prefix, greatest_radius, space.is_directed());
        if prefix.brake.is_on() {
            self.viable.clear();
            return;
        }
        // The last step needs its own copy of this loop to be quick, since most levels are for it.
        match space.free_steps() - prefix.steps().len() - 1 {
            1 => self.keep_viable(tables, goal, 1),
            steps_to_come => self.keep_viable(tables, goal, steps_to_come),
        }

        let overlaps_pay = counting == Counting::BallsAndOverlaps(greatest_radius)
            && greatest_radius > 0
            && self.steps.len() > tuning.overlaps_pay_from
            && self.viable.len() > 1;
        if overlaps_pay && let Some(demand) = Demand::of(tables, goal, greatest_radius) {
            self.find_pairs(tables, prefix, demand, goal.bar);
        }
    }

    /// Starts the caps as the sizes of the prefix's balls with each step added.
    fn count_balls(&mut self, prefix: &mut Prefix<'_>, greatest_radius: usize, is_directed: bool) {
        // A step of 0 adds nothing to a ball, so it measures the prefix alone.
        self.steps.push(0);
        let width = self.steps.len();
        self.caps.resize((greatest_radius + 1) * width, 0);
        self.caps[..width].fill(1);
        prefix.build_to(greatest_radius);
        for (radius, sizes) in self.caps.chunks_exact_mut(width).enumerate().skip(1) {
            prefix.count(BallQuery { radius, glimpse: None }, &self.steps, sizes);
        }
        self.steps.pop();

        self.prefix_sizes.clear();
        self.copies.clear();
        let mut smaller_balls = 0;
        for radius in 0..=greatest_radius {
            let size = self.caps[radius * width + width - 1];
            self.prefix_sizes.push(size);
            self.copies.push(size + in_each_direction(smaller_balls, is_directed));
            smaller_balls += size;
        }
    }

    /// Turns each step's sizes into caps and an account, and keeps the steps whose bound meets the goal.
    #[inline(always)]
    fn keep_viable(&mut self, tables: &Tables, goal: Goal, steps_to_come: usize) {
        let Tables { space, scale, radii, fired, .. } = tables;
        let n = space.n as u32;
        let is_directed = space.is_directed();
        let closing_is_counted = self.copies.len() > radii.closing;
        let count = self.steps.len();
        self.viable.resize(count, 0);
        self.accounts.resize(count, Account::default());

        let mut kept = 0;
        for (column, &step) in self.steps.iter().enumerate() {
            let mut totals = Totals::default();
            // For each step still to come, the caps so far at the smaller radii together.
            let mut smaller_caps = [0; MAX_STEPS];
            let mut place = column;
            for &copies in &self.copies {
                let size = self.caps[place];
                let mut cap = size;
                // Each step adds at most a copy of every smaller ball, for each of its directions.
                for smaller in &mut smaller_caps[..steps_to_come] {
                    let added = in_each_direction(*smaller, is_directed);
                    *smaller += cap;
                    cap += added;
                }
                self.caps[place] = cap;
                totals.add_radius(n, cap, copies - size);
                place += count + 1;
            }

            let diameter = u64::from(totals.open_radii).max(goal.least_diameter);
            let bound = scale.key(diameter, totals.outside.into());
            // Every step is written, and one that fails is overwritten, so this compiles without a branch.
            self.viable[kept] = step;
            self.accounts[kept] = totals.account(n, column, bound, closing_is_counted);
            if bound <= goal.bar {
                kept += 1;
            }
        }
        self.viable.truncate(kept);
        self.accounts.truncate(kept);
        fired.add(Shortcut::Prefix, count - kept);
    }

    /// Lists the pairs of viable steps that pass rule 7. If there is none, no step stays viable.
    fn find_pairs(&mut self, tables: &Tables, prefix: &mut Prefix<'_>, demand: Demand, bar: u64) {
        let Tables { space, scale, tuning, fired, .. } = tables;
        let radius = self.prefix_sizes.len() - 1;
        let all_pairs = self.viable.len() * (self.viable.len() - 1) / 2;
        self.overlaps.set_limits(
            space,
            &mut self.viable,
            &mut self.accounts,
            demand,
            scale.figures(bar),
        );
        if self.viable.len() > 1 {
            self.overlaps.find_pairs(prefix, radius, &self.viable);
        }
        fired.add(Shortcut::Overlap, all_pairs - self.overlaps.pairs.len());

        let has_last_two = prefix.steps().len() + 2 == space.free_steps();
        if has_last_two
            && tuning.pair_count_radii.contains(&radius)
            && !self.overlaps.pairs.is_empty()
        {
            let count = self.pair_count.get_or_insert_with(|| PairCount::new(tables));
            let known = ViableSteps {
                steps: &self.viable,
                accounts: &self.accounts,
                prefix_sizes: &self.prefix_sizes,
            };
            count.thin_out(tables, prefix, known, &mut self.overlaps, bar);
        }
        if self.overlaps.pairs.is_empty() {
            self.viable.clear();
        }
    }
}

/// The figures of one step, over the radii so far.
#[derive(Default)]
struct Totals {
    /// The nodes outside its caps, and the number of radii that have any.
    outside: u32,
    open_radii: u32,
    loss: u32,
    /// The cap and the loss at the latest radius.
    last_cap: u32,
    last_loss: u32,
}

impl Totals {
    #[inline(always)]
    fn add_radius(&mut self, n: u32, cap: u32, loss: u32) {
        self.outside += n.saturating_sub(cap);
        self.open_radii += u32::from(cap < n);
        self.loss += loss;
        self.last_cap = cap;
        self.last_loss = loss;
    }

    /// The step's account, once every counted radius has been added.
    #[inline(always)]
    fn account(&self, n: u32, column: usize, bound: u64, closing_is_counted: bool) -> Account {
        let last_outside = n.saturating_sub(self.last_cap);
        let mut account = Account {
            column,
            bound,
            lesser_loss: (self.loss - self.last_loss) as i32,
            last_outside: last_outside as i32,
            open_loss: self.loss as i32,
            closing_loss: 0,
            outside: self.outside as i32,
            surplus: 0,
        };
        if closing_is_counted {
            account.open_loss = account.lesser_loss;
            account.closing_loss = self.last_loss as i32;
            account.outside -= account.last_outside;
            account.surplus = self.last_cap as i32 - n as i32;
        }
        account
    }
}

/// So many nodes, once for each direction in which a step can be taken.
#[inline(always)]
fn in_each_direction(nodes: u32, is_directed: bool) -> u32 {
    if is_directed { nodes } else { 2 * nodes }
}
