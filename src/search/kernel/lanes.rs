//! The balls of eight sets at once: a byte for each node, and in it a bit for each set, its *lane*.
//!
//! The sets differ in one step and share the next, so one load moves a *window* of nodes by that
//! step in all eight.

use super::layout::{LINE_BYTES, Line};
use super::screen::Screen;
use super::vector::{LOW_BITS, Vector};
use super::{Kernel, Routines, reduce};

/// The number of sets, which is the number of bits in a byte.
pub(in crate::search) const LANES: usize = 8;

/// The balls of the eight sets.
pub struct LaneBalls {
    /// For each radius a row of nodes. It goes on past node `n − 1`, so a window may start at any node.
    lines: Vec<Line>,
    /// Room for the nodes that extending reads at.
    neighbours: Vec<Neighbours>,
}

/// A last step, and the lanes in which it has not been seen to miss a node.
#[derive(Debug, Clone, Copy)]
pub struct Contender {
    /// The step that would complete the set of each lane.
    pub step: u32,
    /// A bit for each of those lanes.
    pub(super) lanes: u8,
}

impl Contender {
    /// Whether the step is still in that lane.
    pub fn is_in(&self, lane: usize) -> bool {
        self.lanes >> lane & 1 == 1
    }
}

/// The geometry that all [`LaneBalls`] of one search share, and the instructions for them.
pub struct Lanes {
    pub(super) n: usize,
    /// The greatest radius, at which the contenders are tested.
    radius: usize,
    directed: bool,
    /// The length of a row: whole lines, and at least one more than the nodes.
    row_bytes: usize,
    screen: Screen,
    pub(super) routines: Routines,
}

impl Lanes {
    /// The lanes for balls up to that radius, with the widest instructions that `kernel` allows.
    pub fn new(n: usize, directed: bool, radius: usize, kernel: Kernel) -> Self {
        let row_bytes = (n + LINE_BYTES).next_multiple_of(LINE_BYTES);
        let screen = Screen::new(n, directed, radius, row_bytes);
        Lanes { n, radius, directed, row_bytes, screen, routines: kernel.widest() }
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
        LaneBalls { lines, neighbours: Vec::new() }
    }

    /// Writes the balls of `parent`, with one more step in each lane.
    pub fn extend(&self, parent: &LaneBalls, child: &mut LaneBalls, steps: [u32; LANES]) {
        assert!(self.holds(parent) && self.holds(child));
        assert!(steps.iter().all(|&step| (step as usize) < self.n));
        // SAFETY: the routines were chosen for this processor, both have all rows, and the steps
        // are residues.
        unsafe { (self.routines.extend_lanes)(self, parent, child, steps) }
    }

    /// Replaces `kept` by those of `steps` with which the greatest ball of some lane has every node.
    pub fn keep_reaching(&self, balls: &LaneBalls, steps: &[u32], kept: &mut Vec<Contender>) {
        assert!(self.holds(balls));
        // SAFETY: the routines were chosen for this processor, and `balls` has all rows.
        unsafe { (self.routines.keep_reaching)(self, balls, steps, kept) }
    }

    /// Whether these balls have all rows.
    pub(super) fn holds(&self, balls: &LaneBalls) -> bool {
        balls.lines.len() == self.lines()
    }

    /// The lines that the rows of all radii take.
    fn lines(&self) -> usize {
        (self.radius + 1) * self.row_bytes / LINE_BYTES
    }

    /// The nodes from 0 on that show every node or its mirror image.
    pub(super) fn distinct_nodes(&self) -> usize {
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
    let neighbours = &mut child.neighbours;
    neighbours.clear();
    let mut first_node = 0;
    for _ in 0..vectors {
        neighbours.push(Neighbours::new(first_node as u32, &steps, lanes.n as u32));
        first_node = reduce(first_node + stride, lanes.n);
    }

    let source = parent.lines.as_ptr().cast::<u8>();
    let target = child.lines.as_mut_ptr().cast::<u8>();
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

/// See [`Lanes::keep_reaching`].
///
/// # Safety
/// The processor has the instructions of `V`, and the balls have all rows.
#[inline(always)]
pub(super) unsafe fn keep_reaching<V: Vector>(
    lanes: &Lanes,
    balls: &LaneBalls,
    steps: &[u32],
    kept: &mut Vec<Contender>,
) {
    let n = lanes.n;
    // SAFETY: the caller's promise. The screen takes only steps below `n`, and `start` is below it too.
    unsafe {
        kept.clear();
        lanes.screen.keep::<V>(balls.lines.as_ptr().cast(), steps, kept);

        // The windows end with the nodes that the screen has seen, since those drop few more steps.
        let mut start = n.div_ceil(2) + lanes.distinct_nodes();
        for _ in 0..lanes.distinct_nodes().div_ceil(V::BYTES) {
            if kept.is_empty() {
                return;
            }
            // Adding a multiple of n keeps the difference positive.
            start = (start + n * V::BYTES - V::BYTES) % n;
            // Which steps stay follows no pattern. So each is written, without a branch, and one
            // that is out is overwritten by the next.
            let mut count = 0;
            for index in 0..kept.len() {
                let mut contender = kept[index];
                let window = window::<V>(lanes, balls, start, contender.step as usize);
                contender.lanes &= lanes_with_every_node(window);
                kept[count] = contender;
                count += usize::from(contender.lanes != 0);
            }
            kept.truncate(count);
        }
    }
}

/// A bit for each lane that has every node of the window.
#[inline(always)]
fn lanes_with_every_node<V: Vector>(window: V) -> u8 {
    let mut reached = window.and_of_words();
    reached &= reached >> 32;
    reached &= reached >> 16;
    reached &= reached >> 8;
    reached as u8
}

/// The window from `start` on of the greatest ball, once the step is added.
///
/// # Safety
/// As [`keep_reaching`], and `start` and `step` are below `n`.
#[inline(always)]
pub(super) unsafe fn window<V: Vector>(
    lanes: &Lanes,
    balls: &LaneBalls,
    start: usize,
    step: usize,
) -> V {
    let n = lanes.n;
    // SAFETY: each window starts at a node of a row, which has a line more than `n` nodes.
    unsafe {
        let mut row = balls.lines.as_ptr().cast::<u8>().add(lanes.radius * lanes.row_bytes);
        let mut window = V::load(row.add(start));
        let mut behind = start;
        let mut ahead = start;
        // Each hop of the new step leaves one fewer for the others.
        for _ in 0..lanes.radius {
            row = row.sub(lanes.row_bytes);
            behind = reduce(behind + (n - step), n);
            window = window.or(V::load(row.add(behind)));
            if !lanes.directed {
                ahead = reduce(ahead + step, n);
                window = window.or(V::load(row.add(ahead)));
            }
        }
        window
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
            let max_step = if directed { n - 1 } else { n / 2 };
            let last_steps: Vec<u32> = (0..n % 19 + 1).map(|_| random.u32(1..=max_step)).collect();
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
            // An undirected node stands for its mirror image too.
            let first_node = if directed { 0 } else { n.div_ceil(2) as usize };
            let mut missed = Vec::new();
            for &step in &last_steps {
                missed.push(std::array::from_fn(|lane| {
                    count_beyond(&distances(lane, step)[first_node..], radius)
                }));
            }
            Case { n, directed, half, prefixes, last_steps, radius, missed }
        }

        /// The last steps that a kernel keeps, if it counts within these allowances or allows no miss.
        fn kept_by(&self, kernel: Kernel, allowances: Option<[u8; LANES]>) -> Vec<Contender> {
            let lanes = Lanes::new(self.n as usize, self.directed, self.radius as usize, kernel);
            assert_is_kernel(&lanes.routines, kernel);
            let mut balls = lanes.origin(self.half);
            for steps in self.prefixes {
                let mut child = lanes.origin(self.half);
                lanes.extend(&balls, &mut child, steps);
                balls = child;
            }
            let mut kept = Vec::new();
            match allowances {
                None => lanes.keep_reaching(&balls, &self.last_steps, &mut kept),
                Some(most) => {
                    lanes.keep_within(&balls, most, &self.last_steps, &mut Vec::new(), &mut kept)
                }
            }
            kept
        }
    }

    fn cases() -> Vec<Case> {
        let mut random = fastrand::Rng::with_seed(16);
        let mut cases = Vec::new();
        for n in (7..270).chain([1023, 1024, 2500]) {
            for directed in [false, true] {
                cases.push(Case::draw(n, directed, &mut random));
            }
        }
        cases
    }

    fn is_kept(kept: &[Contender], step: u32, lane: usize) -> bool {
        kept.iter().any(|contender| contender.step == step && contender.is_in(lane))
    }

    #[test]
    fn every_kernel_keeps_exactly_the_sets_that_miss_no_node() {
        let cases = cases();
        // The cases have many sets that are kept, and many that are dropped for a single node.
        let all_missed = || cases.iter().flat_map(|case| case.missed.iter().flatten());
        assert!(all_missed().filter(|&&nodes| nodes == 0).count() > 4000);
        assert!(all_missed().filter(|&&nodes| nodes == 1).count() > 400);

        with_each_kernel("lanes and the screen", |kernel| {
            for case in &cases {
                let kept = case.kept_by(kernel, None);
                for (&step, missed) in case.last_steps.iter().zip(&case.missed) {
                    for (lane, &nodes) in missed.iter().enumerate() {
                        assert_eq!(
                            is_kept(&kept, step, lane),
                            nodes == 0,
                            "{} {kernel:?} {step}",
                            case.n
                        );
                    }
                }
            }
        });
    }

    #[test]
    fn every_kernel_drops_a_set_only_for_more_misses_than_its_allowance() {
        let cases = cases();
        with_each_kernel("counting misses", |kernel| {
            let mut counted_out = 0;
            for case in &cases {
                let just_enough_for_first = case.missed[0].map(|nodes| nodes.min(127) as u8);
                let kept = case.kept_by(kernel, Some(just_enough_for_first));
                for (&step, missed) in case.last_steps.iter().zip(&case.missed) {
                    for lane in 0..LANES {
                        let excess =
                            missed[lane].saturating_sub(just_enough_for_first[lane].into());
                        if is_kept(&kept, step, lane) {
                            // A count leaves out the last window, if that is not a whole one.
                            assert!(excess <= LINE_BYTES, "{} {kernel:?} {step} {lane}", case.n);
                        } else {
                            assert!(excess > 0, "{} {kernel:?} {step} {lane}", case.n);
                            counted_out += 1;
                        }
                    }
                }
            }
            assert!(counted_out > 400, "{kernel:?} {counted_out}");
        });
    }
}
