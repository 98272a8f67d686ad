//! Rule 8: a *witness* is a node outside a ball, and a set that meets the bar has few or none.
//! Where most sets have many, the first few dozen nodes hold enough of them against nearly every set.
//! `docs/search.md` proves the [`allowance`], with the same names.
//!
//! The kernel tests eight prefixes at once, one in each lane. They differ only in their last step.

use super::Tables;
use super::prefix::steps_in_common;
use crate::arithmetic::gcd;
use crate::search::figures::Figures;
use crate::search::kernel::{Contender, LANES, LaneBalls, Lanes, MissBudget, take_lowest_bit};

/// The nodes are renumbered by a unit near this many thousandths of `n`. That is the golden section,
/// whose small multiples lie far apart on the ring.
const UNIT_THOUSANDTHS: u64 = 382;

/// Balls of more bytes than this do not stay in a first-level cache. Then it pays to sort the last
/// steps by their new numbers, since neighbours in that order read the same cache lines.
const CACHED_BYTES: u64 = 32 << 10;

/// The most witnesses that a set with these caps can show at the closing radius, and still meet a bar
/// that ranks by the mean, or whose diameter is one above that radius. The caps start at radius 0,
/// and where they end the ideal balls take their place.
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

/// A *batch* of prefixes that wait for a test of their last steps, one in each lane.
pub(super) struct Witnesses {
    /// The radius of the balls in which witnesses are sought.
    pub radius: usize,
    lanes: Lanes,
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
    /// How many witnesses a set may show in each lane.
    allowances: [u8; LANES],
    /// The renumbered last steps to test.
    last_steps: Vec<u32>,
    /// A bit for each renumbered step, all clear between uses. It is empty if they are not sorted.
    marks: Vec<u64>,
    /// Room for the last steps while their witnesses are counted, and for those that pass.
    counted: Vec<MissBudget>,
    contenders: Vec<Contender>,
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
        let is_sorted = n * radius as u64 > CACHED_BYTES;

        Witnesses {
            radius,
            marks: if is_sorted { vec![0; renumbered.len().div_ceil(64)] } else { Vec::new() },
            renumbered,
            original,
            balls: (0..space.free_steps()).map(|_| lanes.origin(space.search.half)).collect(),
            lanes,
            shared: Vec::new(),
            waiting: Vec::new(),
            allowances: [0; LANES],
            last_steps: Vec::new(),
            counted: Vec::new(),
            contenders: Vec::new(),
        }
    }

    /// Whether the prefix of the `shared` steps and `step` may join the batch. It may if that is empty.
    pub fn has_room_for(&self, shared: &[u32], step: u32) -> bool {
        let Some(&latest) = self.waiting.last() else { return true };
        self.waiting.len() < LANES && latest < step && self.shared == shared
    }

    /// Adds to the batch a prefix for each of `steps`, for which there must be room. The last steps of
    /// the first to wait serve for the others, so theirs must be among them.
    pub fn wait(&mut self, shared: &[u32], steps: &[u32], last_steps: &[u32]) {
        if self.waiting.is_empty() {
            self.set_shared(shared);
            self.set_last_steps(last_steps);
            self.allowances = [0; LANES];
        }
        self.waiting.extend_from_slice(steps);
    }

    /// The number of prefixes in the batch.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Lets the sets of the prefix in this lane show so many witnesses. Otherwise they may show none.
    pub fn allow(&mut self, lane: usize, witnesses: u64) {
        self.allowances[lane] =
            u8::try_from(witnesses).expect("a plan counts only for small allowances");
    }

    /// Builds the balls of these steps in every lane, and keeps those of the steps that stay the same.
    fn set_shared(&mut self, steps: &[u32]) {
        let known = steps_in_common(steps, &self.shared);
        self.shared.truncate(known);
        for (depth, &step) in steps.iter().enumerate().skip(known) {
            self.extend(depth, [step; LANES]);
            self.shared.push(step);
        }
    }

    /// Renumbers these steps for the kernel. If they are to be sorted, that is done through a bit for each.
    fn set_last_steps(&mut self, steps: &[u32]) {
        let images = steps.iter().map(|&step| self.renumbered[step as usize]);
        self.last_steps.clear();
        if self.marks.is_empty() {
            self.last_steps.extend(images);
            return;
        }
        for image in images {
            self.marks[image as usize / 64] |= 1 << (image % 64);
        }
        for (word, marks) in self.marks.iter_mut().enumerate() {
            let count = marks.count_ones() as usize;
            let next_marked = || (64 * word + take_lowest_bit(marks)) as u32;
            self.last_steps.extend(std::iter::repeat_with(next_marked).take(count));
        }
    }

    /// Writes the balls after `depth` shared steps and one more, which may differ in each lane.
    fn extend(&mut self, depth: usize, steps: [u32; LANES]) {
        let images = steps.map(|step| self.renumbered[step as usize]);
        let (shorter, longer) = self.balls.split_at_mut(depth + 1);
        self.lanes.extend(&shorter[depth], &mut longer[0], images);
    }

    /// Tests the batch and empties it. Calls `passed` for each prefix that has last steps left,
    /// with the prefix and those steps. Returns how many steps were dropped in every lane.
    pub fn test(&mut self, mut passed: impl FnMut(&[u32], &mut [u32])) -> usize {
        let Some(&first) = self.waiting.first() else { return 0 };
        let depth = self.shared.len();
        // A spare lane repeats the first prefix, so it keeps no contender that the others drop.
        let steps = std::array::from_fn(|lane| self.waiting.get(lane).copied().unwrap_or(first));
        self.extend(depth, steps);
        let Witnesses { lanes, allowances, last_steps, counted, contenders, .. } = self;
        if *allowances == [0; LANES] {
            lanes.keep_reaching(&self.balls[depth + 1], last_steps, contenders);
        } else {
            lanes.keep_within(&self.balls[depth + 1], *allowances, last_steps, counted, contenders);
        }
        if !self.contenders.is_empty() {
            self.pass_on_survivors(&mut passed);
        }
        self.waiting.clear();
        self.last_steps.len() - self.contenders.len()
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
