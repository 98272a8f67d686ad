//! Rule 8: a *witness* is a node outside one ball, and a set that meets the bar has few or none.
//! Where most sets have many, the first few dozen nodes hold enough of them against nearly every last
//! step. `docs/search.md` proves the two [`Test`]s and the [`allowance`], with the same names.
//!
//! Prefixes that differ only in their last step wait here, until there is one for each lane of the
//! kernel.

use super::Tables;
use super::prefix::steps_in_common;
use super::select::take_lowest_bit;
use crate::arithmetic::gcd;
use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::kernel::{Contender, LANES, LaneBalls, Lanes};

/// The nodes are renumbered by a unit near this many thousandths of `n`. That is the golden section,
/// whose small multiples lie far apart on the ring.
const UNIT_THOUSANDTHS: u64 = 382;

/// The two ways in which witnesses rule out a set.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// The set has a witness at the bar's diameter.
    OneWitness,
    /// The set has more witnesses at the closing radius than its [`allowance`].
    Count,
}

impl Test {
    /// Whether every set that this test rules out misses the bar.
    pub fn holds(self, tables: &Tables, bar: Figures) -> bool {
        let Tables { space, radii, .. } = tables;
        let by_diameter = space.search.ranking == Ranking::Diameter;
        match self {
            Test::OneWitness => by_diameter,
            Test::Count => {
                radii.closing_is_stored()
                    && (!by_diameter || bar.diameter == radii.closing as u64 + 1)
            }
        }
    }

    /// The radius of the ball that this test looks at.
    pub fn radius(self, tables: &Tables, bar: Figures) -> u64 {
        match self {
            Test::OneWitness => bar.diameter,
            Test::Count => tables.radii.closing as u64,
        }
    }
}

/// The most witnesses that a set with these caps can show at the closing radius, and still meet a bar
/// for which [`Test::Count`] holds. The caps start at radius 0, and where they end the ideal balls
/// take their place.
#[inline]
pub(super) fn allowance(tables: &Tables, caps: impl Iterator<Item = u32>, bar: Figures) -> u64 {
    let Tables { space, radii, .. } = tables;
    let mut caps = caps.fuse();
    let mut outside = 0;
    for &ideal in &radii.ideal[..radii.closing] {
        // These radii are open, so no cap reaches `n`, since none passes the ideal ball.
        outside += space.n - u64::from(caps.next().unwrap_or(ideal));
    }
    // A set with no witness may win by its diameter, whatever its sum, so the slack stops at 0.
    let slack = (bar.distance_sum as u64).saturating_sub(outside);
    // The kernel sees one of each node and its mirror image. So k witnesses stand for 2k nodes, or for
    // 2k − 1 if one is node n/2, and 2k − 1 ≤ slack means k ≤ ⌈slack/2⌉.
    if space.is_directed() { slack } else { slack.div_ceil(2) }
}

/// The prefixes that wait for a test of their last steps, one in each lane.
pub(super) struct Witnesses {
    /// The radius of the balls in which witnesses are sought.
    pub radius: usize,
    lanes: Lanes,
    /// How many witnesses a set may show in each lane.
    allowances: [u8; LANES],
    /// Each step times a unit. Neighbours on the ring are reached or missed together if a step is
    /// short, so the network is renumbered to make them strangers.
    renumbered: Vec<u32>,
    /// For each renumbered step, the step that it came from.
    original: Vec<u32>,
    /// Entry `d` is for the first `d` steps of `shared`, and the last for the waiting prefixes.
    balls: Vec<LaneBalls>,
    /// The steps that all waiting prefixes start with.
    shared: Vec<u32>,
    /// The step that ends each waiting prefix, in increasing order.
    waiting: Vec<u32>,
    /// The renumbered last steps to test.
    contenders: Vec<Contender>,
    /// A bit for each renumbered step, all clear between uses.
    marks: Vec<u64>,
}

impl Witnesses {
    /// Room for tests at this radius, with no prefix waiting.
    pub fn new(tables: &Tables, radius: usize) -> Self {
        let space = &tables.space;
        let n = space.n;
        let lanes = Lanes::new(n as usize, space.is_directed(), radius, space.search.kernel);

        let near = n * UNIT_THOUSANDTHS / 1000;
        let unit = (near..n).find(|&unit| gcd(unit, n) == 1).expect("n − 1 is a unit");
        let renumbered: Vec<u32> =
            (0..=space.max_step()).map(|step| space.times(unit, step) as u32).collect();
        let mut original = vec![0; renumbered.len()];
        for (step, &image) in renumbered.iter().enumerate() {
            original[image as usize] = step as u32;
        }

        Witnesses {
            radius,
            lanes,
            allowances: [0; LANES],
            marks: vec![0; renumbered.len().div_ceil(64)],
            renumbered,
            original,
            balls: (0..space.free_steps()).map(|_| lanes.origin(space.search.half)).collect(),
            shared: Vec::new(),
            waiting: Vec::new(),
            contenders: Vec::new(),
        }
    }

    /// Whether any of the latest prefixes is allowed a witness.
    pub fn is_counting(&self) -> bool {
        self.allowances != [0; LANES]
    }

    /// Whether this prefix may wait with those that do. It may if none does.
    #[inline]
    pub fn has_room_for(&self, prefix: &[u32]) -> bool {
        let (step, shared) = prefix.split_last().expect("a prefix has a step");
        let Some(latest) = self.waiting.last() else { return true };
        self.waiting.len() < LANES && latest < step && self.shared.iter().eq(shared)
    }

    /// Adds a prefix for which there is room, with its caps and the last steps that may follow it.
    /// The bar is the one that the radius was chosen for, or a better one.
    #[inline]
    pub fn wait(
        &mut self,
        tables: &Tables,
        prefix: &[u32],
        caps: impl Iterator<Item = u32>,
        last_steps: &[u32],
        bar: Figures,
    ) {
        let (&step, shared) = prefix.split_last().expect("a prefix has a step");
        if self.waiting.is_empty() {
            self.set_shared(shared);
            // The last steps of the first to wait serve for the others, since theirs are among them.
            self.set_contenders(last_steps);
            self.allowances = [0; LANES];
        }
        // One witness decides at any radius from the bar's diameter on, also at one that was chosen for
        // a count before the diameter fell. If it does not decide, the radius was chosen for a count.
        let one_witness_decides =
            Test::OneWitness.holds(tables, bar) && bar.diameter <= self.radius as u64;
        if !one_witness_decides {
            let allowance = u8::try_from(allowance(tables, caps, bar));
            let lane = self.waiting.len();
            self.allowances[lane] = allowance.expect("a count is chosen only for small allowances");
        }
        self.waiting.push(step);
    }

    /// Builds the balls of these steps in every lane, and keeps those of the steps that stay the same.
    #[inline]
    fn set_shared(&mut self, steps: &[u32]) {
        let known = steps_in_common(steps, &self.shared);
        self.shared.truncate(known);
        for (depth, &step) in steps.iter().enumerate().skip(known) {
            self.extend(depth, [step; LANES]);
            self.shared.push(step);
        }
    }

    /// Makes these steps the contenders. They are sorted by their new numbers, through a bit for
    /// each, because neighbours in that order read the same cache lines.
    #[inline]
    fn set_contenders(&mut self, steps: &[u32]) {
        for &step in steps {
            let image = self.renumbered[step as usize];
            self.marks[image as usize / 64] |= 1 << (image % 64);
        }
        self.contenders.clear();
        for (word, marks) in self.marks.iter_mut().enumerate() {
            let count = marks.count_ones() as usize;
            let next_marked = || Contender::new((64 * word + take_lowest_bit(marks)) as u32);
            self.contenders.extend(std::iter::repeat_with(next_marked).take(count));
        }
    }

    /// Writes the balls after `depth` shared steps and one more, which may differ in each lane.
    fn extend(&mut self, depth: usize, steps: [u32; LANES]) {
        let images = steps.map(|step| self.renumbered[step as usize]);
        let (shorter, longer) = self.balls.split_at_mut(depth + 1);
        self.lanes.extend(&shorter[depth], &mut longer[0], images);
    }

    /// Ends the wait. Calls `passed` for each prefix that has last steps left, with the prefix and
    /// those steps. Returns how many steps were dropped in every lane.
    pub fn test(&mut self, mut passed: impl FnMut(&[u32], &mut [u32])) -> usize {
        let Some(&first) = self.waiting.first() else { return 0 };
        let depth = self.shared.len();
        let tested = self.contenders.len();
        // A spare lane repeats the first prefix, so it keeps no contender that the others drop.
        let steps = std::array::from_fn(|lane| self.waiting.get(lane).copied().unwrap_or(first));
        self.extend(depth, steps);
        self.lanes.keep_reaching(&self.balls[depth + 1], self.allowances, &mut self.contenders);
        if !self.contenders.is_empty() {
            self.pass_on_survivors(&mut passed);
        }
        self.waiting.clear();
        tested - self.contenders.len()
    }

    /// Calls `passed` for each waiting prefix with the later steps that are still in its lane, if any.
    fn pass_on_survivors(&mut self, passed: &mut impl FnMut(&[u32], &mut [u32])) {
        let mut last_steps = Vec::new();
        for (lane, &step) in self.waiting.iter().enumerate() {
            last_steps.clear();
            for contender in self.contenders.iter().filter(|contender| contender.is_in(lane)) {
                let last_step = self.original[contender.step as usize];
                if last_step > step {
                    last_steps.push(last_step);
                }
            }
            if !last_steps.is_empty() {
                self.shared.push(step);
                passed(&self.shared, &mut last_steps);
                self.shared.pop();
            }
        }
    }
}
