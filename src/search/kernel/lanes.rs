//! The balls of eight sets at once: a byte for each node, and in it a bit for each set, its *lane*.
//!
//! The sets differ in one step and share the next, so one load moves a *window* of nodes by that
//! step in all eight.

use super::generic::Vector;
use super::layout::{LINE_BYTES, Line};
use super::{Kernel, Routines};

pub(in crate::search) const LANES: usize = 8;

/// So many steps are tested at once, to keep several loads under way.
const GROUP: usize = 2;

/// For each radius a row of nodes. It goes on past node `n − 1`, so a window may start at any node.
pub struct LaneBalls(Vec<Line>);

/// The top bit of each byte.
const TOPS: u64 = 0x8080_8080_8080_8080;

/// A last step, and how many more nodes it may miss in each lane.
#[derive(Debug, Clone, Copy)]
pub struct Contender {
    pub step: u32,
    /// A byte for each lane: 128 and that number, or less than 128 once it has missed too many.
    allowances: u64,
}

impl Contender {
    pub fn new(step: u32) -> Self {
        Contender { step, allowances: 0 }
    }

    pub fn is_in(&self, lane: usize) -> bool {
        self.allowances.to_le_bytes()[lane] >= 128
    }
}

/// The ring, the greatest radius and the instructions.
#[derive(Clone, Copy)]
pub struct Lanes {
    n: usize,
    radius: usize,
    directed: bool,
    row_bytes: usize,
    routines: Routines,
}

impl Lanes {
    pub fn new(n: usize, directed: bool, radius: usize, kernel: Kernel) -> Self {
        let row_bytes = (n + LINE_BYTES).next_multiple_of(LINE_BYTES);
        Lanes { n, radius, directed, row_bytes, routines: kernel.widest() }
    }

    /// The balls of no step, or of the step n/2 alone.
    pub fn origin(&self, half: bool) -> LaneBalls {
        let mut lines = vec![Line([0; LINE_BYTES]); self.lines()];
        for radius in 0..=self.radius {
            let period = if half && radius > 0 { self.n / 2 } else { self.n };
            for byte in
                (0..self.row_bytes).step_by(period).map(|node| radius * self.row_bytes + node)
            {
                lines[byte / LINE_BYTES].0[byte % LINE_BYTES] = u8::MAX;
            }
        }
        LaneBalls(lines)
    }

    fn lines(&self) -> usize {
        (self.radius + 1) * self.row_bytes / LINE_BYTES
    }

    /// Writes the balls of `parent`, with one more step in each lane.
    pub fn extend(&self, parent: &LaneBalls, child: &mut LaneBalls, steps: [u32; LANES]) {
        assert!(parent.0.len() == self.lines() && child.0.len() == self.lines());
        assert!(steps.iter().all(|&step| (step as usize) < self.n));
        // SAFETY: the routines were chosen for this processor, both have all rows, and the steps are residues.
        unsafe { (self.routines.extend_lanes)(self, parent, child, steps) }
    }

    /// Drops steps from the lanes in which their ball is seen to miss more nodes than the lane's
    /// allowance, which is below 128. A node and its mirror image count as one. If no lane may miss any, it sees all.
    pub fn keep_reaching(
        &self,
        balls: &LaneBalls,
        allowances: [u8; LANES],
        contenders: &mut Vec<Contender>,
    ) {
        assert!(balls.0.len() == self.lines());
        let allowances = u64::from_le_bytes(allowances);
        assert!(allowances & TOPS == 0);
        contenders.iter_mut().for_each(|contender| contender.allowances = allowances | TOPS);
        // SAFETY: the routines were chosen for this processor, and `balls` has all rows.
        unsafe { (self.routines.keep_reaching)(self, balls, allowances > 0, contenders) }
    }

    /// The nodes from 0 on that show every node or its mirror image.
    fn distinct_nodes(&self) -> usize {
        if self.directed { self.n } else { self.n / 2 + 1 }
    }

    /// A node, given one below `2n`.
    #[inline(always)]
    fn reduce(&self, node: usize) -> usize {
        std::hint::select_unpredictable(node < self.n, node, node.wrapping_sub(self.n))
    }
}

/// See [`Lanes::extend`].
///
/// # Safety
/// The processor has the instructions of `V`, both balls have all rows, and each step is below `n`.
#[inline(always)]
pub(super) unsafe fn extend<V: Vector>(
    own: &Lanes,
    parent: &LaneBalls,
    child: &mut LaneBalls,
    steps: [u32; LANES],
) {
    let (source, target) = (parent.0.as_ptr().cast::<u8>(), child.0.as_mut_ptr().cast::<u8>());
    // The row of one radius is the parent's, and the row before it moved by the step.
    let stride = V::BYTES % own.n;
    let is_mirrored = !own.directed && own.n >= 2 * LINE_BYTES;
    let vectors = if is_mirrored { own.distinct_nodes() } else { own.row_bytes }.div_ceil(V::BYTES);
    let (mut moves, mut start) = (Vec::with_capacity(vectors), 0);
    for _ in 0..vectors {
        let mut both = [[0u32; LANES]; 2];
        for lane in 0..LANES {
            let (n, step) = (own.n as u32, steps[lane]);
            let reduce = |node: u32| node.min(node.wrapping_sub(n));
            (both[0][lane], both[1][lane]) =
                (reduce(start as u32 + n - step), reduce(start as u32 + step));
        }
        moves.push(both);
        start = own.reduce(start + stride);
    }
    // SAFETY: each window starts at a node of a row, which has a line more than `n` nodes, or at a
    // whole vector of one. A mirrored row has two lines of nodes, so its places are nodes too.
    unsafe {
        let mut masks = [V::load(source); LANES];
        for (lane, mask) in masks.iter_mut().enumerate() {
            *mask = mask.like(0x0101_0101_0101_0101 << lane);
        }
        for radius in 1..=own.radius {
            let (row, smaller) = (radius * own.row_bytes, target.add((radius - 1) * own.row_bytes));
            for (index, [behind, ahead]) in moves.iter().enumerate() {
                let place = row + index * V::BYTES;
                let mut nodes = V::load(source.add(place));
                for lane in 0..LANES {
                    let mut moved = V::load(smaller.add(behind[lane] as usize));
                    if !own.directed {
                        moved = moved.or(V::load(smaller.add(ahead[lane] as usize)));
                    }
                    nodes = nodes.or(moved.and(masks[lane]));
                }
                nodes.store(target.add(place));
            }
            if is_mirrored {
                let (row, last) = (target.add(row), own.n + 1 - V::BYTES);
                for place in
                    (vectors * V::BYTES..own.n).step_by(V::BYTES).map(|place| place.min(last))
                {
                    V::load(row.add(last - place)).reversed().store(row.add(place));
                }
                row.copy_to_nonoverlapping(row.add(own.n), LINE_BYTES);
            }
        }
    }
}

/// See [`Lanes::keep_reaching`].
///
/// # Safety
/// The processor has the instructions of `V`, and the balls have all rows.
#[inline(always)]
pub(super) unsafe fn keep_reaching<V: Vector>(
    own: &Lanes,
    balls: &LaneBalls,
    is_counting: bool,
    contenders: &mut Vec<Contender>,
) {
    // Routes to node n/2 come in mirror pairs, so it is the likeliest to be missed, and comes first.
    // A count must not see a node twice, or its mirror image.
    let (mut start, nodes) = (own.n.div_ceil(2), own.distinct_nodes());
    for _ in 0..if is_counting { nodes / V::BYTES } else { nodes.div_ceil(V::BYTES) } {
        let (count, mut kept) = (contenders.len(), 0);
        if count == 0 {
            return;
        }
        contenders.resize(count.next_multiple_of(GROUP), Contender::new(0));
        for first in (0..count).step_by(GROUP) {
            let group: [Contender; GROUP] =
                *contenders[first..].first_chunk().expect("it is padded");
            // SAFETY: the caller's promise, and `start` is a node.
            let windows = unsafe { windows::<V>(own, balls, start, group) };
            for (Contender { step, allowances }, window) in group.into_iter().zip(windows) {
                let missed = if is_counting { missed_nodes(window) } else { missed_any(window) };
                let allowances = ((allowances | TOPS) - missed) & (allowances | !TOPS);
                contenders[kept] = Contender { step, allowances };
                kept += usize::from(allowances & TOPS != 0);
            }
        }
        contenders.truncate(kept);
        start = (start + V::BYTES) % own.n;
    }
}

/// For each lane a byte with the number of nodes that it misses.
#[inline(always)]
fn missed_nodes<V: Vector>(mut window: V) -> u64 {
    let mut reached = 0;
    for _ in 0..LANES {
        reached = reached << 8 | u64::from(window.count_top_bits());
        window = window.add(window);
    }
    (TOPS >> 7) * V::BYTES as u64 - reached
}

/// For each lane a byte that is 1 if it misses a node.
#[inline(always)]
fn missed_any<V: Vector>(window: V) -> u64 {
    let reached =
        [32, 16, 8].into_iter().fold(window.and_of_words(), |bits, half| bits & bits >> half);
    let own_bits = (u64::from(!reached as u8) * (TOPS >> 7)) & 0x8040_2010_0804_0201;
    ((own_bits + !TOPS) & TOPS) >> 7
}

/// For each step, the window from `start` on of the greatest ball once that step is added.
///
/// # Safety
/// As [`keep_reaching`], and `start < n`.
#[inline(always)]
unsafe fn windows<V: Vector>(
    own: &Lanes,
    balls: &LaneBalls,
    start: usize,
    group: [Contender; GROUP],
) -> [V; GROUP] {
    assert!(group.iter().all(|contender| (contender.step as usize) < own.n));
    // SAFETY: each window starts at a node of a row, which has a line more than `n` nodes.
    unsafe {
        let mut row = balls.0.as_ptr().cast::<u8>().add(own.radius * own.row_bytes);
        let mut windows = [V::load(row.add(start)); GROUP];
        let (mut behind, mut ahead) = ([start; GROUP], [start; GROUP]);
        for _ in 0..own.radius {
            row = row.sub(own.row_bytes);
            for index in 0..GROUP {
                let step = group[index].step as usize;
                behind[index] = own.reduce(behind[index] + (own.n - step));
                windows[index] = windows[index].or(V::load(row.add(behind[index])));
                if !own.directed {
                    ahead[index] = own.reduce(ahead[index] + step);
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

    #[test]
    fn every_kernel_matches_a_queue() {
        let (mut random, mut kept, mut counted_out) = (fastrand::Rng::with_seed(16), 0, 0);
        for (n, directed) in
            (7..270).chain([1023, 1024, 2500]).flat_map(|n| [(n, false), (n, true)])
        {
            let (half, shared) = (!directed && n % 4 == 0, [random.u32(1..n), 1]);
            let own: [u32; LANES] = std::array::from_fn(|_| random.u32(1..n));
            let lasts: Vec<u32> = (0..n % 13 + 1).map(|_| random.u32(1..n)).collect();
            let distances = |lane: usize, last: u32| {
                let steps =
                    shared.into_iter().chain([own[lane], last]).chain(half.then_some(n / 2));
                oracle::distances(n.into(), &steps.map(u64::from).collect::<Vec<_>>(), directed)
            };
            let radius =
                distances(0, lasts[0]).into_iter().flatten().max().unwrap() - u64::from(n % 3 == 0);
            let first = if directed { 0 } else { n.div_ceil(2) as usize };
            let missed = |lane, last| {
                distances(lane, last)[first..].iter().filter(|&&own| own > Some(radius)).count()
            };
            let missed: Vec<[usize; LANES]> =
                lasts.iter().map(|&last| std::array::from_fn(|lane| missed(lane, last))).collect();
            for kernel in [Kernel::Portable, Kernel::Avx2, Kernel::Avx512] {
                let lanes = Lanes::new(n as usize, directed, radius as usize, kernel);
                let extended = |parent: LaneBalls, steps| {
                    let mut child = lanes.origin(half);
                    lanes.extend(&parent, &mut child, steps);
                    child
                };
                let balls = [[shared[0]; LANES], own, [1; LANES]]
                    .into_iter()
                    .fold(lanes.origin(half), extended);
                for allowances in [[0; LANES], missed[0].map(|nodes| nodes.min(127) as u8)] {
                    let mut found = lasts.iter().copied().map(Contender::new).collect();
                    lanes.keep_reaching(&balls, allowances, &mut found);
                    // A count leaves out the last window, if that is not a whole one.
                    let unseen = if allowances == [0; LANES] { 0 } else { LINE_BYTES };
                    for ((&last, missed), lane) in lasts
                        .iter()
                        .zip(&missed)
                        .flat_map(|own| (0..LANES).map(move |lane| (own, lane)))
                    {
                        let is_in =
                            found.iter().any(|own: &Contender| own.step == last && own.is_in(lane));
                        let excess = missed[lane].saturating_sub(allowances[lane].into());
                        assert!(
                            if is_in { excess <= unseen } else { excess > 0 },
                            "{n} {own:?} {kernel:?}"
                        );
                        kept += usize::from(is_in);
                        counted_out += usize::from(!is_in && allowances[lane] > 0);
                    }
                }
            }
        }
        assert!(kept > 10_000 && counted_out > 1000, "{kept} {counted_out}");
    }
}
