//! Rule 4: the candidates for the next step of one prefix, and what their balls bound.

use super::Tables;
use super::overlaps::{Account, Demand, Overlaps};
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::kernel::Question;

/// How much is counted for the steps of a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// No ball is counted, and the only cap is that of radius 0.
    Nothing,
    /// The balls are counted, for rule 4.
    Balls,
    /// The losses and gains are counted too, wherever rule 7 holds and pays.
    BallsAndOverlaps,
}

/// What rule 4 found for one viable step.
#[derive(Clone, Copy, Default)]
struct Bounded {
    /// The step's place in [`Level::steps`], and so in each row of caps.
    column: usize,
    bound: u64,
}

/// The candidates for the step after one prefix.
pub(super) struct Level {
    /// The steps to bound, in increasing order.
    pub steps: Vec<u32>,
    /// For each radius from 0, a row with each of those steps' caps. They may pass `n`.
    caps: Vec<u32>,
    /// The steps that can still win.
    pub viable: Vec<u32>,
    /// An entry for each viable step, in the same order.
    bounded: Vec<Bounded>,
    /// Rule 7 for the viable steps.
    pub overlaps: Overlaps,
    /// Each step's losses at the radii below the closing one together, and its loss at that one.
    open_losses: Vec<i32>,
    closing_losses: Vec<i32>,
    /// Room for each viable step's account, each step's bound, and a sum of each step's caps.
    accounts: Vec<Account>,
    bounds: Vec<u64>,
    smaller_caps: Vec<u32>,
}

impl Level {
    /// A level with no steps.
    pub fn new(tables: &Tables) -> Self {
        Level {
            steps: Vec::new(),
            caps: Vec::new(),
            viable: Vec::new(),
            bounded: Vec::new(),
            overlaps: Overlaps::new(tables),
            open_losses: Vec::new(),
            closing_losses: Vec::new(),
            accounts: Vec::new(),
            bounds: Vec::new(),
            smaller_caps: Vec::new(),
        }
    }

    /// The bound of the viable step at `index`.
    #[inline]
    pub fn bound(&self, index: usize) -> u64 {
        self.bounded[index].bound
    }

    /// The caps of the viable step at `index`, from radius 0 to the greatest that was counted.
    #[inline]
    pub fn caps(&self, index: usize) -> impl Iterator<Item = u32> {
        let column = self.bounded[index].column;
        let width = self.steps.len();
        (0..).map_while(move |radius| self.caps.get(radius * width + column).copied())
    }

    /// Keeps as viable the steps whose caps, together with the prefix, meet the bar. A step that
    /// fails here fails with every longer prefix too. There must be at least one step.
    pub fn bound_steps(
        &mut self,
        tables: &Tables,
        prefix: &mut Prefix<'_>,
        counting: Counting,
        bar: u64,
    ) {
        let Tables { space, scale, radii, tuning, .. } = tables;
        let greatest_radius = if counting == Counting::Nothing { 0 } else { radii.for_prefixes };
        let overlaps_pay = counting == Counting::BallsAndOverlaps
            && greatest_radius > 0
            && self.steps.len() > tuning.overlaps_pay_from;
        let demand = if overlaps_pay { Demand::of(tables, scale.diameter(bar)) } else { None };

        self.count_balls(prefix, greatest_radius);
        if demand.is_some() {
            self.count_losses(tables, prefix);
        }
        if prefix.brake.is_on() {
            self.viable.clear();
            return;
        }
        for _ in prefix.steps().len() + 1..space.free_steps() {
            self.allow_for_another_step(space.is_directed());
        }
        self.keep_viable(tables, bar);

        self.overlaps.clear();
        if let Some(demand) = demand
            && self.viable.len() > 1
        {
            self.write_accounts(tables);
            let bar = scale.figures(bar);
            self.overlaps.fill(tables, prefix, &self.viable, &self.accounts, demand, bar);
        }
    }

    /// Starts the caps as the sizes of the prefix's balls with each step added.
    fn count_balls(&mut self, prefix: &mut Prefix<'_>, greatest_radius: usize) {
        let width = self.steps.len();
        self.caps.resize((greatest_radius + 1) * width, 0);
        self.caps[..width].fill(1);
        prefix.build_to(greatest_radius);
        for (radius, sizes) in self.caps.chunks_exact_mut(width).enumerate().skip(1) {
            prefix.count(Question { radius, glimpse: false }, &self.steps, sizes);
        }
    }

    /// Finds the losses of rule 7, while the caps are still the sizes: how far each ball falls short
    /// of the copies of the prefix's balls that make it up.
    fn count_losses(&mut self, tables: &Tables, prefix: &mut Prefix<'_>) {
        let Tables { space, radii, .. } = tables;
        let width = self.steps.len();
        for losses in [&mut self.open_losses, &mut self.closing_losses] {
            losses.clear();
            losses.resize(width, 0);
        }
        // The prefix's balls of all smaller radii together. That of radius 0 is one node.
        let mut smaller_balls = 1;
        for (radius, sizes) in self.caps.chunks_exact(width).enumerate().skip(1) {
            let prefix_ball = prefix.size(radius);
            let copies = prefix_ball + in_each_direction(smaller_balls, space.is_directed());
            let losses = if radius == radii.closing {
                &mut self.closing_losses
            } else {
                &mut self.open_losses
            };
            for (loss, size) in losses.iter_mut().zip(sizes) {
                *loss += copies as i32 - *size as i32;
            }
            smaller_balls += prefix_ball;
        }
    }

    /// Raises the caps by the most that one more step can add: a copy of every smaller ball, for each
    /// direction of that step.
    fn allow_for_another_step(&mut self, is_directed: bool) {
        let width = self.steps.len();
        self.smaller_caps.clear();
        self.smaller_caps.resize(width, 0);
        for row in self.caps.chunks_exact_mut(width) {
            for (cap, smaller_caps) in row.iter_mut().zip(&mut self.smaller_caps) {
                let copies = in_each_direction(*smaller_caps, is_directed);
                *smaller_caps += *cap;
                *cap += copies;
            }
        }
    }

    /// Adds up each step's bound from its caps, and keeps the steps whose bound meets the bar.
    fn keep_viable(&mut self, tables: &Tables, bar: u64) {
        let Tables { space, scale, fired, .. } = tables;
        let n = space.n as u32;
        let width = self.steps.len();
        self.bounds.clear();
        self.bounds.resize(width, 0);
        for row in self.caps.chunks_exact(width) {
            for (bound, &cap) in self.bounds.iter_mut().zip(row) {
                *bound += scale.key_of_radius(n.saturating_sub(cap).into());
            }
        }

        // Every step is written, and one that fails is overwritten, so no branch can be mispredicted.
        self.viable.resize(width, 0);
        self.bounded.resize(width, Bounded::default());
        let mut kept = 0;
        for (column, (&step, &bound)) in self.steps.iter().zip(&self.bounds).enumerate() {
            self.viable[kept] = step;
            self.bounded[kept] = Bounded { column, bound };
            if bound <= bar {
                kept += 1;
            }
        }
        self.viable.truncate(kept);
        fired.add(Shortcut::Prefix, width - kept);
    }

    /// Gathers what rule 7 needs to know of each viable step. Every radius below the closing one has
    /// been counted.
    fn write_accounts(&mut self, tables: &Tables) {
        let Tables { space, radii, .. } = tables;
        let n = space.n as i32;
        let width = self.steps.len();
        let closing_is_counted = radii.closing_is_counted();
        let account = |&Bounded { column, .. }: &Bounded| {
            let cap = |radius: usize| self.caps[radius * width + column] as i32;
            Account {
                open_loss: self.open_losses[column],
                closing_loss: self.closing_losses[column],
                outside: (0..radii.closing).map(|radius| n - cap(radius)).sum(),
                surplus: if closing_is_counted { cap(radii.closing) - n } else { 0 },
            }
        };
        self.accounts.clear();
        self.accounts.extend(self.bounded[..self.viable.len()].iter().map(account));
    }
}

/// So many nodes, once for each direction in which a step can be taken.
#[inline(always)]
fn in_each_direction(nodes: u32, is_directed: bool) -> u32 {
    if is_directed { nodes } else { 2 * nodes }
}
