//! The nodes that each candidate step adds to one ball, its *gain*, and how far two gains overlap.
//!
//! The words of a gain stand in a column, so a vector holds one word of several candidates.

use super::layout::{BallBits, BallLayout, LINE_BYTES};
use super::vector::{Vector, union};
use super::{Kernel, Routines};

/// The words of two of the widest vectors, which may reach past the last column.
const SPARE: usize = 2 * LINE_BYTES / 8;

/// A table with a column for each candidate step, which holds its cost and its gain.
pub struct Gains {
    routines: Routines,
    /// The number of steps.
    columns: usize,
    /// A row of costs, then one for each word of the window. Each has `columns + SPARE` words.
    rows: Vec<u64>,
}

impl Gains {
    /// An empty table, for the widest instructions that `kernel` allows.
    pub fn new(kernel: Kernel) -> Self {
        Gains { routines: kernel.widest(), columns: 0, rows: Vec::new() }
    }

    /// Takes the gains of `steps` at that radius of `balls`, which must be current. Node n/2 is
    /// left out, so in an undirected network each bit stands for two nodes.
    pub fn fill(&mut self, layout: &BallLayout, balls: &BallBits, radius: usize, steps: &[u32]) {
        assert!(layout.holds(balls, radius + 1));
        self.columns = steps.len();
        let width = self.columns + SPARE;
        let window_words = layout.window_bits.div_ceil(64);
        self.rows.resize((1 + window_words) * width, 0);
        let words = &mut self.rows[width..];
        // SAFETY: the routines were chosen for this processor and layout, and `balls` has that radius.
        unsafe { (layout.routines.fill_gains)(layout, balls, radius, steps, words) }
    }

    /// The cost of each step, for the caller to write: a number below 2^62, which counts beside
    /// the step's overlaps.
    pub fn costs(&mut self) -> &mut [u64] {
        &mut self.rows[..self.columns]
    }

    /// Has a bit for each of up to 64 steps from index `from` on. It is set if the step's cost, and
    /// the bits that its gain shares with the one in `column`, come to less than `limit`.
    #[inline]
    pub fn below(&self, column: usize, from: usize, limit: u64) -> u64 {
        assert!(column < self.columns && from < self.columns);
        // SAFETY: the routines were chosen for this processor, and both are columns.
        unsafe { (self.routines.gains_below)(self, column, from, limit) }
    }
}

/// See [`Gains::fill`]. `words` is the table without its row of costs.
///
/// # Safety
/// The layout is for `V`, which the processor has, and `balls` holds that radius.
#[inline(always)]
pub(super) unsafe fn fill<V: Vector>(
    layout: &BallLayout,
    balls: &BallBits,
    radius: usize,
    steps: &[u32],
    words: &mut [u64],
) {
    let width = steps.len() + SPARE;
    let last_vector = (layout.window_bits - 1) / V::BITS;
    // Each vector of the window fills as many rows as it has words.
    for (index, rows) in words.chunks_mut(width * V::WORDS).enumerate().take(last_vector + 1) {
        let mask = if index == last_vector { &layout.last_mask } else { &layout.all_ones };
        // SAFETY: a mask is as long as the widest vector, and so is `gain`. The windows are those
        // that counting reads.
        unsafe {
            let base = balls.as_ptr().add(radius * layout.ball_bytes() + index * V::BYTES);
            // Subtracting some of a mask's own bits clears them.
            let mut counted = V::load(mask.0.as_ptr());
            if index == 0 {
                counted = counted.sub(V::load(layout.antipode_mask.0.as_ptr()));
            }
            let [reached] = union::<V, 1>(base, layout.rotations(0, 0));
            let unreached = counted.sub(counted.and(reached));

            let mut gain = [0u64; SPARE];
            for (column, &step) in steps.iter().enumerate() {
                let [with_step] = union::<V, 1>(base, layout.rotations(step, radius));
                with_step.and(unreached).store(gain.as_mut_ptr().cast());
                for (row, &word) in gain[..V::WORDS].iter().enumerate() {
                    // The last vector may have words beyond the window, which have no row.
                    if let Some(cell) = rows.get_mut(row * width + column) {
                        *cell = word;
                    }
                }
            }
        }
    }
}

/// See [`Gains::below`].
///
/// # Safety
/// The processor has the instructions of `V`, and `column` and `from` are columns.
#[inline(always)]
pub(super) unsafe fn below<V: Vector>(
    gains: &Gains,
    column: usize,
    from: usize,
    limit: u64,
) -> u64 {
    let width = gains.columns + SPARE;
    let count = (gains.columns - from).min(64);
    let table = gains.rows.as_ptr();
    let mut found = 0;
    // Two vectors of steps at a time share each word of `column`.
    for offset in (0..count).step_by(2 * V::WORDS) {
        // SAFETY: each row has two vectors more than its columns.
        unsafe {
            let low_columns = table.add(from + offset);
            let high_columns = low_columns.add(V::WORDS);
            // The totals begin with the costs.
            let mut low_totals = V::load(low_columns.cast());
            let mut high_totals = V::load(high_columns.cast());
            let mut row_start = width;
            while row_start < gains.rows.len() {
                let gain = low_totals.splat(*table.add(row_start + column));
                let low_shared = V::load(low_columns.add(row_start).cast()).and(gain);
                let high_shared = V::load(high_columns.add(row_start).cast()).and(gain);
                low_totals = low_totals.add(low_shared.count_ones());
                high_totals = high_totals.add(high_shared.count_ones());
                row_start += width;
            }
            // A total is below the limit if their difference is negative.
            let limits = low_totals.splat(limit);
            let low_bits = low_totals.sub(limits).signs();
            let high_bits = high_totals.sub(limits).signs();
            found |= (low_bits | (high_bits << V::WORDS)) << offset;
        }
    }
    // The spare columns stand for no step.
    found & (u64::MAX >> (64 - count))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;
    use crate::search::kernel::tests::{assert_is_kernel, layout_for, with_each_kernel};

    /// For each of `steps`, the nodes that both it and the first add to the ball of `prefix`. A
    /// node and its mirror image count as one, and node n/2 not at all.
    fn overlaps(n: u32, directed: bool, radius: u64, prefix: [u32; 2], steps: &[u32]) -> Vec<u64> {
        let ball_with = |step: u32| -> Vec<bool> {
            let set = [prefix[0], prefix[1], step].map(u64::from);
            let distances = oracle::distances(n.into(), &set, directed);
            distances.iter().map(|distance| distance.is_some_and(|hops| hops <= radius)).collect()
        };
        let old_ball = ball_with(prefix[0]);
        let first_ball = ball_with(steps[0]);
        let nodes = if directed { n } else { n.div_ceil(2) };
        let mut overlaps = Vec::new();
        for &step in steps {
            let ball = ball_with(step);
            let is_shared = |&node: &usize| ball[node] && first_ball[node] && !old_ball[node];
            overlaps.push((1..nodes as usize).filter(is_shared).count() as u64);
        }
        overlaps
    }

    /// Compares random steps with the first of them, at the limits on both sides of every total.
    fn check(kernel: Kernel, n: u32, directed: bool, random: &mut fastrand::Rng) {
        let max_step = if directed { n - 1 } else { n / 2 };
        let radius = 3 + n as usize / 200;
        let prefix = [1, random.u32(1..=max_step)];
        let steps: Vec<u32> = (0..2 + n % 70).map(|_| random.u32(1..=max_step)).collect();

        let layout = layout_for(kernel, n as usize, directed, radius);
        let mut balls = layout.origin();
        for step in prefix {
            let mut child = layout.balls(true);
            layout.extend(&balls, &mut child, step, 1..radius + 1);
            balls = child;
        }
        let mut gains = Gains::new(kernel);
        assert_is_kernel(&gains.routines, kernel);
        gains.fill(&layout, &balls, radius, &steps);

        let mut totals = overlaps(n, directed, radius as u64, prefix, &steps);
        for (index, cost) in gains.costs().iter_mut().enumerate() {
            *cost = index as u64 % 5;
            totals[index] += *cost;
        }
        for limit in totals.iter().flat_map(|&total| [total, total + 1]) {
            // From the last column, the loads reach farthest into the spare ones.
            for from in [1, steps.len() - 1] {
                let mut expected = 0;
                for (bit, &total) in totals[from..].iter().take(64).enumerate() {
                    if total < limit {
                        expected |= 1 << bit;
                    }
                }
                assert_eq!(gains.below(0, from, limit), expected, "{n} {kernel:?} {from} {limit}");
            }
        }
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
