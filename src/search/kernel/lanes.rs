//! The balls of eight sets at once: a byte for each node, and in it a bit for each set, its *lane*.
//!
//! The sets differ in one step and share the next, so one load moves a *window* of nodes by that
//! step in all eight.

use std::hint::select_unpredictable;

use super::layout::{LINE_BYTES, Line};
use super::vector::{LOW_BITS, Vector};
use super::{Kernel, Routines, reduce};

/// The number of sets, which is the number of bits in a byte.
pub(in crate::search) const LANES: usize = 8;

/// So many steps are tested at once. More keep more loads under way, but take more registers.
const GROUP: usize = 2;

/// A word with the top bit of each byte set.
const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// A word with bit `k` of each byte `k` set.
const DIAGONAL_BITS: u64 = 0x8040_2010_0804_0201;

/// For each radius a row of nodes. It goes on past node `n − 1`, so a window may start at any node.
pub struct LaneBalls(Vec<Line>);

/// A last step, and how many more nodes it may miss in each lane.
#[derive(Debug, Clone, Copy)]
pub struct Contender {
    /// The step that would complete the set of each lane.
    pub step: u32,
    /// A byte for each lane: 128 and that number, or less than 128 once it has missed too many.
    allowances: u64,
}

impl Contender {
    /// A step that is in no lane until [`Lanes::keep_reaching`] gives it allowances.
    pub fn new(step: u32) -> Self {
        Contender { step, allowances: 0 }
    }

    /// Whether the step has stayed within its allowance in that lane.
    pub fn is_in(&self, lane: usize) -> bool {
        self.allowances.to_le_bytes()[lane] >= 128
    }

    /// Whether it has in any lane.
    #[inline(always)]
    fn is_in_any(&self) -> bool {
        self.allowances & TOP_BITS != 0
    }

    /// The contender once it has missed more nodes: a byte for each lane, of at most 128.
    #[inline(always)]
    fn after_missing(self, missed: u64) -> Self {
        // With its top bit set, no byte borrows from the next.
        let reduced = (self.allowances | TOP_BITS) - missed;
        // A lane that was out stays out.
        let allowances = reduced & (self.allowances | !TOP_BITS);
        Contender { step: self.step, allowances }
    }
}

/// The geometry that all [`LaneBalls`] of one search share, and the instructions for them.
#[derive(Clone, Copy)]
pub struct Lanes {
    n: usize,
    /// The greatest radius, at which the contenders are tested.
    radius: usize,
    directed: bool,
    /// The length of a row: whole lines, and at least one more than the nodes.
    row_bytes: usize,
    routines: Routines,
}

impl Lanes {
    /// The lanes for balls up to that radius, with the widest instructions that `kernel` allows.
    pub fn new(n: usize, directed: bool, radius: usize, kernel: Kernel) -> Self {
        let row_bytes = (n + LINE_BYTES).next_multiple_of(LINE_BYTES);
        Lanes { n, radius, directed, row_bytes, routines: kernel.widest() }
    }

    /// The balls of no step, or with `half` those of the step n/2 alone.
    pub fn origin(&self, half: bool) -> LaneBalls {
        let mut lines = vec![Line::ZERO; self.lines()];
        for radius in 0..=self.radius {
            let period = if half && radius > 0 { self.n / 2 } else { self.n };
            for node in (0..self.row_bytes).step_by(period) {
                let byte = radius * self.row_bytes + node;
                lines[byte / LINE_BYTES].0[byte % LINE_BYTES] = u8::MAX;
            }
        }
        LaneBalls(lines)
    }

    /// Writes the balls of `parent`, with one more step in each lane.
    pub fn extend(&self, parent: &LaneBalls, child: &mut LaneBalls, steps: [u32; LANES]) {
        assert!(parent.0.len() == self.lines() && child.0.len() == self.lines());
        assert!(steps.iter().all(|&step| (step as usize) < self.n));
        // SAFETY: the routines were chosen for this processor, both have all rows, and the steps
        // are residues.
        unsafe { (self.routines.extend_lanes)(self, parent, child, steps) }
    }

    /// Drops each step from the lanes in which its ball is seen to miss more nodes than the lane's
    /// allowance, which is below 128, and removes the steps that are left in none.
    ///
    /// A node and its mirror image count as one. If no lane may miss any, every node is seen.
    /// Otherwise those that do not fill a last window are not.
    pub fn keep_reaching(
        &self,
        balls: &LaneBalls,
        allowances: [u8; LANES],
        contenders: &mut Vec<Contender>,
    ) {
        assert!(balls.0.len() == self.lines());
        let allowances = u64::from_le_bytes(allowances);
        assert!(allowances & TOP_BITS == 0);
        for contender in contenders.iter_mut() {
            contender.allowances = allowances | TOP_BITS;
        }
        let is_counting = allowances > 0;
        // SAFETY: the routines were chosen for this processor, and `balls` has all rows.
        unsafe { (self.routines.keep_reaching)(self, balls, is_counting, contenders) }
    }

    /// The lines that the rows of all radii take.
    fn lines(&self) -> usize {
        (self.radius + 1) * self.row_bytes / LINE_BYTES
    }

    /// The nodes from 0 on that show every node or its mirror image.
    fn distinct_nodes(&self) -> usize {
        if self.directed { self.n } else { self.n / 2 + 1 }
    }
}

/// For each lane, the nodes one step away from the first node of a vector.
struct Neighbours {
    behind: [u32; LANES],
    ahead: [u32; LANES],
}

impl Neighbours {
    /// The neighbours of `node`. It and the steps are below `n`.
    #[inline(always)]
    fn new(node: u32, steps: &[u32; LANES], n: u32) -> Self {
        // This is `reduce` in 32 bits and as a minimum, which one instruction takes of all lanes.
        // The difference wraps to something huge exactly if the node is below n.
        let reduce_lane = |node: u32| node.min(node.wrapping_sub(n));
        let mut neighbours = Neighbours { behind: [0; LANES], ahead: [0; LANES] };
        for (lane, &step) in steps.iter().enumerate() {
            neighbours.behind[lane] = reduce_lane(node + n - step);
            neighbours.ahead[lane] = reduce_lane(node + step);
        }
        neighbours
    }
}

/// See [`Lanes::extend`]. The row of one radius is the parent's, and the child's row before it
/// moved by each lane's step.
///
/// # Safety
/// The processor has the instructions of `V`, both balls have all rows, and each step is below `n`.
#[inline(always)]
pub(super) unsafe fn extend<V: Vector>(
    lanes: &Lanes,
    parent: &LaneBalls,
    child: &mut LaneBalls,
    steps: [u32; LANES],
) {
    // Half of an undirected row is the mirror image of the other, if each has room for a vector.
    let is_mirrored = !lanes.directed && lanes.n >= 2 * LINE_BYTES;
    let computed_bytes = if is_mirrored { lanes.distinct_nodes() } else { lanes.row_bytes };
    let vectors = computed_bytes.div_ceil(V::BYTES);

    let stride = V::BYTES % lanes.n;
    let mut neighbours = Vec::with_capacity(vectors);
    let mut first_node = 0;
    for _ in 0..vectors {
        neighbours.push(Neighbours::new(first_node as u32, &steps, lanes.n as u32));
        first_node = reduce(first_node + stride, lanes.n);
    }

    let source = parent.0.as_ptr().cast::<u8>();
    let target = child.0.as_mut_ptr().cast::<u8>();
    // SAFETY: each window starts at a node of a row, which has a line more than `n` nodes, or at a
    // whole vector of one. A mirrored row has two lines of nodes, and its first half is written.
    unsafe {
        let mut lane_masks = [V::load(source); LANES];
        for (lane, mask) in lane_masks.iter_mut().enumerate() {
            *mask = mask.splat(LOW_BITS << lane);
        }
        for radius in 1..=lanes.radius {
            let row_start = radius * lanes.row_bytes;
            let smaller_row = target.add((radius - 1) * lanes.row_bytes);
            for (index, Neighbours { behind, ahead }) in neighbours.iter().enumerate() {
                let byte = row_start + index * V::BYTES;
                let mut nodes = V::load(source.add(byte));
                for lane in 0..LANES {
                    let mut moved = V::load(smaller_row.add(behind[lane] as usize));
                    if !lanes.directed {
                        moved = moved.or(V::load(smaller_row.add(ahead[lane] as usize)));
                    }
                    nodes = nodes.or(moved.and(lane_masks[lane]));
                }
                nodes.store(target.add(byte));
            }
            if is_mirrored {
                mirror::<V>(target.add(row_start), lanes.n, vectors * V::BYTES);
            }
        }
    }
}

/// Completes an undirected row from its first `written` nodes: node `v` is as node `n − v`, and the
/// line after the last node is as the first.
///
/// # Safety
/// The processor has the instructions of `V`, the row has a line more than `n` nodes, `n` is at
/// least two lines, and `written > n/2`.
#[inline(always)]
unsafe fn mirror<V: Vector>(row: *mut u8, n: usize, written: usize) {
    // The vector that starts here ends with node n, whose mirror image is node 0.
    let last_start = n + 1 - V::BYTES;
    // SAFETY: every vector lies within the nodes from 0 to n, and the first line is before node n.
    unsafe {
        for node in (written..n).step_by(V::BYTES) {
            let start = node.min(last_start);
            V::load(row.add(last_start - start)).reversed().store(row.add(start));
        }
        row.copy_to_nonoverlapping(row.add(n), LINE_BYTES);
    }
}

/// See [`Lanes::keep_reaching`]. Unless it `is_counting`, no lane may miss a node.
///
/// # Safety
/// The processor has the instructions of `V`, and the balls have all rows.
#[inline(always)]
pub(super) unsafe fn keep_reaching<V: Vector>(
    lanes: &Lanes,
    balls: &LaneBalls,
    is_counting: bool,
    contenders: &mut Vec<Contender>,
) {
    // Routes to node n/2 come in mirror pairs, so it is the likeliest to be missed, and comes first.
    let mut start = lanes.n.div_ceil(2);
    // A count must not see a node twice, or its mirror image.
    let nodes = lanes.distinct_nodes();
    let window_count = if is_counting { nodes / V::BYTES } else { nodes.div_ceil(V::BYTES) };
    for _ in 0..window_count {
        let count = contenders.len();
        if count == 0 {
            return;
        }
        // The padding is in no lane, so it is never kept.
        contenders.resize(count.next_multiple_of(GROUP), Contender::new(0));
        let mut kept = 0;
        for first in (0..count).step_by(GROUP) {
            let group: [Contender; GROUP] =
                *contenders[first..].first_chunk().expect("the last group is padded");
            // SAFETY: the caller's promise, and `start` is a node.
            let windows = unsafe { windows::<V>(lanes, balls, start, group) };
            for (contender, window) in group.into_iter().zip(windows) {
                let missed = if is_counting { missed_nodes(window) } else { missed_any(window) };
                let contender = contender.after_missing(missed);
                // Which steps stay follows no pattern. So each is written, without a branch, and
                // one that is out is overwritten by the next.
                contenders[kept] = contender;
                kept += select_unpredictable(contender.is_in_any(), 1, 0);
            }
        }
        contenders.truncate(kept);
        start = (start + V::BYTES) % lanes.n;
    }
}

/// For each lane a byte with the number of nodes that it misses.
#[inline(always)]
fn missed_nodes<V: Vector>(mut window: V) -> u64 {
    let mut reached = 0;
    for _ in 0..LANES {
        // The top bits are the last lane at first, and doubling brings up the one before.
        reached = (reached << 8) | u64::from(window.count_top_bits());
        window = window.add(window);
    }
    LOW_BITS * V::BYTES as u64 - reached
}

/// For each lane a byte that is 1 if it misses a node, and otherwise 0.
#[inline(always)]
fn missed_any<V: Vector>(window: V) -> u64 {
    // The lowest byte ends with the lanes that reach every node.
    let mut reached = window.and_of_words();
    reached &= reached >> 32;
    reached &= reached >> 16;
    reached &= reached >> 8;
    let missing_lanes = !reached as u8;
    let bit_in_each_byte = (u64::from(missing_lanes) * LOW_BITS) & DIAGONAL_BITS;
    // Adding 127 sets the top bit of each byte that is not 0.
    ((bit_in_each_byte + !TOP_BITS) & TOP_BITS) >> 7
}

/// For each step, the window from `start` on of the greatest ball once that step is added.
///
/// # Safety
/// As [`keep_reaching`], and `start < n`.
#[inline(always)]
unsafe fn windows<V: Vector>(
    lanes: &Lanes,
    balls: &LaneBalls,
    start: usize,
    group: [Contender; GROUP],
) -> [V; GROUP] {
    let n = lanes.n;
    assert!(group.iter().all(|contender| (contender.step as usize) < n));
    // SAFETY: each window starts at a node of a row, which has a line more than `n` nodes.
    unsafe {
        let mut row = balls.0.as_ptr().cast::<u8>().add(lanes.radius * lanes.row_bytes);
        let mut windows = [V::load(row.add(start)); GROUP];
        let mut behind = [start; GROUP];
        let mut ahead = [start; GROUP];
        // Each hop of the new step leaves one fewer for the others.
        for _ in 0..lanes.radius {
            row = row.sub(lanes.row_bytes);
            for index in 0..GROUP {
                let step = group[index].step as usize;
                behind[index] = reduce(behind[index] + (n - step), n);
                windows[index] = windows[index].or(V::load(row.add(behind[index])));
                if !lanes.directed {
                    ahead[index] = reduce(ahead[index] + step, n);
                    windows[index] = windows[index].or(V::load(row.add(ahead[index])));
                }
            }
        }
        windows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;
    use crate::search::kernel::tests::{assert_is_kernel, count_beyond, with_each_kernel};

    /// Eight random prefixes, some last steps, and what a queue finds for them.
    struct Case {
        n: u32,
        directed: bool,
        half: bool,
        /// The steps of the prefixes. Only the second differs between the lanes.
        prefixes: [[u32; LANES]; 3],
        last_steps: Vec<u32>,
        radius: u64,
        /// For each last step and each lane, the nodes beyond the radius.
        missed: Vec<[usize; LANES]>,
    }

    impl Case {
        /// Draws a case whose radius is at or just below the diameter of its first set.
        fn draw(n: u32, directed: bool, random: &mut fastrand::Rng) -> Self {
            let half = !directed && n.is_multiple_of(4);
            let shared_step = random.u32(1..n);
            let lane_steps = std::array::from_fn(|_| random.u32(1..n));
            let prefixes = [[shared_step; LANES], lane_steps, [1; LANES]];
            let last_steps: Vec<u32> = (0..n % 13 + 1).map(|_| random.u32(1..n)).collect();
            let distances = |lane: usize, last_step: u32| {
                let mut set = prefixes.map(|steps| u64::from(steps[lane])).to_vec();
                set.push(last_step.into());
                if half {
                    set.push(u64::from(n / 2));
                }
                oracle::distances(n.into(), &set, directed)
            };
            let diameter = distances(0, last_steps[0]).into_iter().flatten().max().unwrap();
            let radius = if n.is_multiple_of(3) { diameter - 1 } else { diameter };
            let first_node = if directed { 0 } else { n.div_ceil(2) as usize };
            let mut missed = Vec::new();
            for &step in &last_steps {
                let in_lane = |lane| count_beyond(&distances(lane, step)[first_node..], radius);
                missed.push(std::array::from_fn(in_lane));
            }
            Case { n, directed, half, prefixes, last_steps, radius, missed }
        }

        /// The last steps that a kernel keeps with these allowances.
        fn kept_by(&self, kernel: Kernel, allowances: [u8; LANES]) -> Vec<Contender> {
            let lanes = Lanes::new(self.n as usize, self.directed, self.radius as usize, kernel);
            assert_is_kernel(&lanes.routines, kernel);
            let mut balls = lanes.origin(self.half);
            for steps in self.prefixes {
                let mut child = lanes.origin(self.half);
                lanes.extend(&balls, &mut child, steps);
                balls = child;
            }
            let mut contenders = self.last_steps.iter().copied().map(Contender::new).collect();
            lanes.keep_reaching(&balls, allowances, &mut contenders);
            contenders
        }
    }

    /// How often the sets met each fate, to show that the cases have enough of both.
    #[derive(Debug, Default)]
    struct Fates {
        kept: usize,
        counted_out: usize,
    }

    /// Checks that a set is dropped only if it misses too many nodes, and kept only if not.
    fn check(kernel: Kernel, case: &Case, allowances: [u8; LANES], fates: &mut Fates) {
        let kept = case.kept_by(kernel, allowances);
        // A count leaves out the last window, if that is not a whole one.
        let unseen = if allowances == [0; LANES] { 0 } else { LINE_BYTES };
        for (&step, missed) in case.last_steps.iter().zip(&case.missed) {
            for lane in 0..LANES {
                let excess = missed[lane].saturating_sub(allowances[lane].into());
                if kept.iter().any(|contender| contender.step == step && contender.is_in(lane)) {
                    assert!(excess <= unseen, "{} {kernel:?} {step} {lane}", case.n);
                    fates.kept += 1;
                } else {
                    assert!(excess > 0, "{} {kernel:?} {step} {lane}", case.n);
                    if allowances[lane] > 0 {
                        fates.counted_out += 1;
                    }
                }
            }
        }
    }

    #[test]
    fn every_kernel_matches_a_queue() {
        let mut random = fastrand::Rng::with_seed(16);
        let mut cases = Vec::new();
        for n in (7..270).chain([1023, 1024, 2500]) {
            for directed in [false, true] {
                cases.push(Case::draw(n, directed, &mut random));
            }
        }
        with_each_kernel("lanes", |kernel| {
            let mut fates = Fates::default();
            for case in &cases {
                check(kernel, case, [0; LANES], &mut fates);
                let just_enough_for_first = case.missed[0].map(|nodes| nodes.min(127) as u8);
                check(kernel, case, just_enough_for_first, &mut fates);
            }
            assert!(fates.kept > 4000 && fates.counted_out > 400, "{kernel:?} {fates:?}");
        });
    }
}
