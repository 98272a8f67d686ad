//! The nodes that each candidate step adds to one ball, its *gain*, and how far two gains overlap.
//!
//! The words of a gain stand in a column, so a vector holds one word of several candidates.
//! The table also keeps each step's whole ball, from which [`pairs`](super::pairs) counts.

use super::layout::{BallBits, BallLayout, LINE_BYTES, Line};
use super::vector::{Vector, union};
use super::{Kernel, Routines, take_lowest_bit};

/// The columns that are compared with another at once: two of the widest vectors, and a mask of 16 bits.
const BLOCK: usize = 16;

/// One word of each column of a block, aligned so that no load crosses a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u64; BLOCK]);

/// Two candidate steps, by their columns in a table of [`Gains`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub earlier: u16,
    pub later: u16,
}

/// A table with a column for each candidate step, which holds its cost and its gain.
pub struct Gains {
    routines: Routines,
    /// The number of steps.
    columns: usize,
    /// The number of rows in a block: one of costs, and then one for each word of the window.
    height: usize,
    /// The rows of each block of columns in turn.
    rows: Vec<Row>,
    /// For each column, room for a bit for each other one. The masks of four blocks make a word.
    passed: Vec<[u16; 4]>,
    /// For each step in turn, the lines of the window of its whole ball.
    pub(super) windows: Vec<Line>,
}

impl Gains {
    /// An empty table, for the widest instructions that `kernel` allows.
    pub fn new(kernel: Kernel) -> Self {
        Gains {
            routines: kernel.widest(),
            columns: 0,
            height: 0,
            rows: Vec::new(),
            passed: Vec::new(),
            windows: Vec::new(),
        }
    }

    /// Takes the gains of `steps` at that radius of `balls`, which must be current and shifted. Node
    /// n/2 is left out, so in an undirected network each bit stands for two nodes.
    pub fn fill(&mut self, layout: &BallLayout, balls: &BallBits, radius: usize, steps: &[u32]) {
        assert!(layout.holds(balls, radius + 1) && u16::try_from(steps.len()).is_ok());
        self.columns = steps.len();
        self.height = 1 + layout.window_bits.div_ceil(64);
        self.rows.resize(self.columns.div_ceil(BLOCK) * self.height, Row::default());
        self.windows.resize(self.columns * layout.window_lines(), Line::ZERO);
        // SAFETY: the routines were chosen for this processor and layout, and `balls` has that radius.
        unsafe { (layout.routines.fill_gains)(layout, balls, radius, steps, self) }
    }

    /// Sets the cost of a step: a number below 2^62, which counts beside the step's overlaps.
    #[inline]
    pub fn set_cost(&mut self, column: usize, cost: u64) {
        self.rows[column / BLOCK * self.height].0[column % BLOCK] = cost;
    }

    /// Appends, in order, each pair of steps for which the cost of the later one and the bits that
    /// their gains share come to less than the limit of the earlier one.
    #[inline]
    pub fn pairs_below(&mut self, limits: &[i64], pairs: &mut Vec<Pair>) {
        assert!(limits.len() == self.columns && self.columns > 0);
        // SAFETY: the routines were chosen for this processor.
        unsafe { (self.routines.pairs_below)(self, limits, pairs) }
    }
}

/// See [`Gains::fill`].
///
/// # Safety
/// The layout is for `V`, which the processor has; `balls` holds that radius; and the table has the
/// size for these steps.
#[inline(always)]
pub(super) unsafe fn fill<V: Vector>(
    layout: &BallLayout,
    balls: &BallBits,
    radius: usize,
    steps: &[u32],
    gains: &mut Gains,
) {
    let windows = gains.windows.as_mut_ptr().cast::<u8>();
    let window_bytes = layout.window_lines() * LINE_BYTES;
    let last_vector = (layout.window_bits - 1) / V::BITS;
    for index in 0..=last_vector {
        let mask = if index == last_vector { &layout.last_mask } else { &layout.all_ones };
        // Each vector fills as many rows as it has words, but the last may reach beyond the window.
        let first_row = 1 + index * V::WORDS;
        let row_count = V::WORDS.min(gains.height - first_row);
        // SAFETY: a mask is as long as the widest vector, and so is `gain`. The rotations are those
        // that counting reads, and `windows` has room to store one ball for each step.
        unsafe {
            let base = balls.as_ptr().add(radius * layout.ball_bytes() + index * V::BYTES);
            // Subtracting some of a mask's own bits clears them.
            let mut counted = V::load(mask.0.as_ptr());
            if index == 0 {
                counted = counted.sub(V::load(layout.antipode_mask.0.as_ptr()));
            }
            let [reached] = union::<V, 1>(base, layout.rotations(0, 0));
            let unreached = counted.sub(counted.and(reached));

            let mut gain = [0u64; LINE_BYTES / 8];
            for (column, &step) in steps.iter().enumerate() {
                let [with_step] = union::<V, 1>(base, layout.rotations(step, radius));
                with_step.store(windows.add(column * window_bytes + index * V::BYTES));
                with_step.and(unreached).store(gain.as_mut_ptr().cast());
                let rows =
                    &mut gains.rows[column / BLOCK * gains.height + first_row..][..row_count];
                for (row, &word) in rows.iter_mut().zip(&gain) {
                    row.0[column % BLOCK] = word;
                }
            }
        }
    }
}

/// See [`Gains::pairs_below`].
///
/// # Safety
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn pairs_below<V: Vector>(
    gains: &mut Gains,
    limits: &[i64],
    pairs: &mut Vec<Pair>,
) {
    let Gains { columns, height, .. } = *gains;
    let words = columns.div_ceil(64);
    gains.passed.clear();
    gains.passed.resize(columns * words, [0; 4]);
    // The blocks are the outer loop, since their number varies from column to column, and a short
    // loop of varying length is mispredicted.
    for (block, later_rows) in gains.rows.chunks_exact(height).enumerate() {
        let end = columns.min((block + 1) * BLOCK);
        for (earlier, &limit) in limits[..end].iter().enumerate() {
            let earlier_rows = &gains.rows[earlier / BLOCK * height..][..height];
            // SAFETY: the caller's promise.
            let passed = unsafe { below::<V>(earlier_rows, earlier % BLOCK, later_rows, limit) };
            gains.passed[earlier * words + block / 4][block % 4] = passed;
        }
    }

    // The spare columns of the last block stand for no step.
    let last_mask = u64::MAX >> (64 * words - columns);
    for (earlier, all_masks) in gains.passed.chunks_exact(words).enumerate() {
        // In its own word, only the columns after this one count.
        let mut later_mask = (u64::MAX - 1) << (earlier % 64);
        for (word, masks) in all_masks.iter().enumerate().skip(earlier / 64) {
            let mut passed = 0;
            for (block, &mask) in masks.iter().enumerate() {
                passed |= u64::from(mask) << (block * BLOCK);
            }
            passed &= later_mask;
            if word + 1 == words {
                passed &= last_mask;
            }
            while passed != 0 {
                let later = 64 * word + take_lowest_bit(&mut passed);
                pairs.push(Pair { earlier: earlier as u16, later: later as u16 });
            }
            later_mask = u64::MAX;
        }
    }
}

/// Has a bit for each column of `later_rows`. It is set if the column's cost, and the bits that its gain
/// shares with the one at that `place` of `earlier_rows`, come to less than `limit`.
///
/// # Safety
/// The processor has the instructions of `V`.
#[inline(always)]
unsafe fn below<V: Vector>(
    earlier_rows: &[Row],
    place: usize,
    later_rows: &[Row],
    limit: i64,
) -> u16 {
    let mut found = 0;
    // Two vectors of columns at a time share each word of the earlier gain.
    for low in (0..BLOCK).step_by(2 * V::WORDS) {
        let high = low + V::WORDS;
        // SAFETY: a row is a whole number of pairs of vectors.
        let load = |row: &Row, column: usize| unsafe { V::load(row.0.as_ptr().add(column).cast()) };
        // The totals begin with the costs.
        let mut low_totals = load(&later_rows[0], low);
        let mut high_totals = load(&later_rows[0], high);
        for (earlier_row, later_row) in earlier_rows[1..].iter().zip(&later_rows[1..]) {
            let gain = low_totals.splat(earlier_row.0[place]);
            low_totals = low_totals.add(load(later_row, low).and(gain).count_ones());
            high_totals = high_totals.add(load(later_row, high).and(gain).count_ones());
        }
        // A total is below the limit if their difference is negative.
        let limits = low_totals.splat(limit as u64);
        found |= low_totals.sub(limits).signs() << low;
        found |= high_totals.sub(limits).signs() << high;
    }
    found as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;
    use crate::search::kernel::tests::{
        assert_is_kernel, layout_for, shifted_balls, with_each_kernel,
    };

    /// The nodes that each of `steps` adds to the ball of `prefix`. A node and its mirror image count
    /// as one, and node n/2 not at all.
    fn gains_by_queue(
        n: u32,
        directed: bool,
        radius: u64,
        prefix: [u32; 2],
        steps: &[u32],
    ) -> Vec<Vec<bool>> {
        let distances = |step: u32| {
            let set = [prefix[0], prefix[1], step].map(u64::from);
            oracle::distances(n.into(), &set, directed)
        };
        let is_within = |distance: Option<u64>| distance.is_some_and(|hops| hops <= radius);
        let old = distances(prefix[0]);
        let nodes = if directed { n } else { n.div_ceil(2) } as usize;
        let mut gains = Vec::new();
        for &step in steps {
            let new = distances(step);
            gains.push(
                (1..nodes).map(|node| is_within(new[node]) && !is_within(old[node])).collect(),
            );
        }
        gains
    }

    /// Compares all pairs of random steps. Each limit is the total of some pair, or just above it.
    fn check(kernel: Kernel, n: u32, directed: bool, random: &mut fastrand::Rng) {
        let max_step = if directed { n - 1 } else { n / 2 };
        let radius = 3 + n as usize / 200;
        let prefix = [1, random.u32(1..=max_step)];
        let steps: Vec<u32> = (0..2 + n % 140).map(|_| random.u32(1..=max_step)).collect();

        let layout = layout_for(kernel, n as usize, directed, radius);
        let mut gains = Gains::new(kernel);
        assert_is_kernel(&gains.routines, kernel);
        gains.fill(&layout, &shifted_balls(&layout, &prefix, radius), radius, &steps);

        let nodes = gains_by_queue(n, directed, radius as u64, prefix, &steps);
        let cost = |column: usize| column % 5;
        let total = |earlier: usize, later: usize| {
            let shared =
                nodes[earlier].iter().zip(&nodes[later]).filter(|&(&left, &right)| left && right);
            (cost(later) + shared.count()) as i64
        };
        let mut limits = Vec::new();
        let mut expected = Vec::new();
        for earlier in 0..steps.len() {
            gains.set_cost(earlier, cost(earlier) as u64);
            let limit = total(earlier, random.usize(earlier..steps.len())) + random.i64(0..=1);
            limits.push(limit);
            for later in (earlier + 1..steps.len()).filter(|&later| total(earlier, later) < limit) {
                expected.push(Pair { earlier: earlier as u16, later: later as u16 });
            }
        }
        let mut pairs = Vec::new();
        gains.pairs_below(&limits, &mut pairs);
        assert_eq!(pairs, expected, "{n} {kernel:?}");
    }

    #[test]
    fn every_kernel_matches_a_queue() {
        with_each_kernel("gains", |kernel| {
            let mut random = fastrand::Rng::with_seed(17);
            for n in (20..1300).step_by(37).chain([256, 257, 512, 513, 514, 1024, 1026]) {
                for directed in [false, true] {
                    check(kernel, n, directed, &mut random);
                }
            }
        });
    }
}
