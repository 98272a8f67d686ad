//! Rule 8: a set that can win misses no node at the incumbent's diameter, and few at the closing radius.
//! Where most sets miss many, the first few dozen nodes hold enough *witnesses* against nearly every
//! last step.
//!
//! Prefixes that differ only in their last step wait here, until there is one for each lane.

use super::Tables;
use crate::arithmetic::gcd;
use crate::search::Ranking;
use crate::search::kernel::{Contender, LANES, LaneBalls, Lanes};
use crate::search::space::Figures;

/// With up to this many routes for each node, most networks miss some of the nodes.
const MOST_ROUTES: f64 = 3.3;

/// Counting pays if a typical set passes its allowance within so many nodes.
const MOST_COUNTED: f64 = 150.0;

/// The most bytes for the balls of all prefixes.
const MOST_BYTES: u64 = 32 << 20;

/// The radius at which witnesses pay against this bar, if there is one. Floats choose only among
/// the radii at which the rule holds.
pub(super) fn radius_for(tables: &Tables, bar: Figures) -> Option<usize> {
    let Tables { space, radii, tuning, .. } = tables;
    let (n, steps, closing) = (space.n, space.free_steps() as u64, radii.closing as u64);
    let routes = |radius: u64| space.ideal_ball(radius, 100 * n) as f64 / n as f64;
    let by_diameter = space.search.ranking == Ranking::Diameter;
    // With more steps rule 7 is cheaper, unless it has neither a sum nor the diameter to go by.
    let is_blind = bar.distance_sum >= u128::from(n * bar.diameter)
        && (radii.for_prefixes as u64) < bar.diameter;
    let is_rare = by_diameter
        && routes(bar.diameter) < MOST_ROUTES
        && (is_blind || steps <= 4 + u64::from(space.is_directed()));
    let may_count = radii.closing <= radii.max && (!by_diameter || bar.diameter == closing + 1);
    let counted = (allowance(tables, std::iter::empty(), bar) + 1) as f64 * routes(closing).exp();
    let is_tight = routes(closing) < 1.9
        && counted < MOST_COUNTED.min(tuning.most_counted_share * space.max_step() as f64);
    let radius = match (may_count && is_tight, is_rare) {
        (true, _) => closing,
        (_, true) => bar.diameter,
        _ => return None,
    };
    (n >= tuning.witnesses_pay_from && steps * radius * n < MOST_BYTES).then_some(radius as usize)
}

/// How many nodes a set with these caps may miss at the closing radius, and still meet the bar's sum.
/// A node and its mirror image count as one.
#[inline]
fn allowance(tables: &Tables, caps: impl Iterator<Item = u32>, bar: Figures) -> u64 {
    let (space, mut caps) = (&tables.space, caps.fuse());
    let caps = tables
        .radii
        .ideal
        .iter()
        .take(tables.radii.closing)
        .map(|&ideal| caps.next().unwrap_or(ideal));
    let outside: u64 = caps.map(|cap| space.n - u64::from(cap)).sum();
    let nodes = (bar.distance_sum as u64).saturating_sub(outside);
    // Node n/2 is its own mirror image.
    if space.is_directed() { nodes } else { nodes.div_ceil(2) }
}

pub(super) struct Witnesses {
    pub radius: usize,
    lanes: Lanes,
    allowances: [u8; LANES],
    /// Each step times a unit, and the way back. Neighbours on the ring are reached or missed
    /// together if a step is short, so the network is renumbered to make them strangers.
    renumbered: Vec<u32>,
    original: Vec<u32>,
    /// Entry `d` is for the first `d` steps of `shared`, and the last for the waiting prefixes.
    balls: Vec<LaneBalls>,
    /// The steps that the waiting prefixes share, and the one that each has of its own.
    shared: Vec<u32>,
    waiting: Vec<u32>,
    contenders: Vec<Contender>,
    /// A bit for each step, all clear between uses.
    marks: Vec<u64>,
}

impl Witnesses {
    pub fn new(Tables { space, .. }: &Tables, radius: usize) -> Self {
        let n = space.n;
        let lanes = Lanes::new(n as usize, space.is_directed(), radius, space.search.kernel);
        let unit = (n * 382 / 1000..).find(|&unit| gcd(unit, n) == 1).expect("n − 1 is a unit");
        let renumbered: Vec<u32> =
            (0..=space.max_step()).map(|step| space.times(unit, step) as u32).collect();
        let mut original = vec![0; renumbered.len()];
        (0..).zip(&renumbered).for_each(|(step, &image)| original[image as usize] = step);
        let balls = (0..space.free_steps()).map(|_| lanes.origin(space.search.half)).collect();
        let (shared, waiting, contenders) = Default::default();
        let marks = vec![0; renumbered.len().div_ceil(64)];
        Witnesses {
            radius,
            lanes,
            allowances: [0; LANES],
            renumbered,
            original,
            balls,
            shared,
            waiting,
            contenders,
            marks,
        }
    }

    pub fn is_counting(&self) -> bool {
        self.allowances != [0; LANES]
    }

    /// Whether this prefix may wait with those that do. It may if none does.
    #[inline]
    pub fn has_room_for(&self, prefix: &[u32]) -> bool {
        let (step, shared) = prefix.split_last().expect("a prefix has a step");
        self.waiting.last().is_none_or(|last| {
            self.waiting.len() < LANES && last < step && self.shared.iter().eq(shared)
        })
    }

    /// Adds a prefix for which there is room. The last steps of the first to wait serve for the
    /// others too, since theirs are among them.
    #[inline]
    pub fn wait(
        &mut self,
        tables: &Tables,
        prefix: &[u32],
        caps: impl Iterator<Item = u32>,
        later: &[u32],
        bar: Figures,
    ) {
        let (&step, shared) = prefix.split_last().expect("a prefix has a step");
        if self.waiting.is_empty() {
            let known = shared.iter().zip(&self.shared).take_while(|(own, old)| own == old).count();
            self.shared.truncate(known);
            for (depth, &step) in shared.iter().enumerate().skip(known) {
                self.extend(depth, [step; LANES]);
                self.shared.push(step);
            }
            // Steps that are neighbours in the new numbers read the same cache lines.
            for step in later.iter().map(|&step| self.renumbered[step as usize]) {
                self.marks[step as usize / 64] |= 1 << (step % 64);
            }
            self.contenders.clear();
            self.allowances = [0; LANES];
            for (word, marks) in (0..).zip(&mut self.marks) {
                self.contenders.extend((0..marks.count_ones()).map(|_| {
                    let step = 64 * word + marks.trailing_zeros();
                    *marks &= *marks - 1;
                    Contender::new(step)
                }));
            }
        }
        if tables.space.search.ranking == Ranking::Mean || bar.diameter > self.radius as u64 {
            let allowance = u8::try_from(allowance(tables, caps, bar));
            self.allowances[self.waiting.len()] =
                allowance.expect("counting was chosen for a small one");
        }
        self.waiting.push(step);
    }

    fn extend(&mut self, depth: usize, steps: [u32; LANES]) {
        let (above, below) = self.balls.split_at_mut(depth + 1);
        self.lanes.extend(
            &above[depth],
            &mut below[0],
            steps.map(|step| self.renumbered[step as usize]),
        );
    }

    /// Ends the wait. Passes on each prefix that has last steps left, with those,
    /// and returns how many steps it dropped in every lane.
    pub fn test(&mut self, mut passed: impl FnMut(&[u32], &mut [u32])) -> usize {
        let Some(&first) = self.waiting.first() else { return 0 };
        let (depth, count) = (self.shared.len(), self.contenders.len());
        self.extend(
            depth,
            std::array::from_fn(|lane| self.waiting.get(lane).copied().unwrap_or(first)),
        );
        self.lanes.keep_reaching(&self.balls[depth + 1], self.allowances, &mut self.contenders);
        let mut steps = Vec::new();
        for (lane, own) in
            self.waiting.drain(..).enumerate().filter(|_| !self.contenders.is_empty())
        {
            let reaching = self.contenders.iter().filter(|contender| contender.is_in(lane));
            steps.clear();
            steps.extend(
                reaching
                    .map(|contender| self.original[contender.step as usize])
                    .filter(|&step| step > own),
            );
            if !steps.is_empty() {
                self.shared.push(own);
                passed(&self.shared, &mut steps);
                self.shared.pop();
            }
        }
        count - self.contenders.len()
    }
}
