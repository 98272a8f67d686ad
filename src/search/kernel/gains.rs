//! The nodes that each candidate step adds to one ball, its *gain*, and how far two gains overlap.
//!
//! The words of a gain stand in a column, so a vector holds one word of several candidates.

use super::generic::{Vector, union};
use super::layout::{BallBits, BallLayout, LINE_BYTES};
use super::{Kernel, Routines};

/// The words of two of the widest vectors, which may reach past the last column.
const SPARE: usize = 2 * LINE_BYTES / 8;

pub struct Gains {
    routines: Routines,
    count: usize,
    /// A row of costs, then one for each word of the window. Each has `count + SPARE` columns.
    rows: Vec<u64>,
}

impl Gains {
    pub fn new(kernel: Kernel) -> Self {
        Gains { routines: kernel.widest(), count: 0, rows: Vec::new() }
    }

    /// Takes the gains of `steps` at that radius of `balls`, which must be current. Node n/2 is
    /// left out, so in an undirected network each bit stands for two nodes.
    pub fn fill(&mut self, layout: &BallLayout, balls: &BallBits, radius: usize, steps: &[u32]) {
        assert!(layout.holds(balls, radius + 1));
        self.count = steps.len();
        self.rows.resize((1 + layout.window_bits.div_ceil(64)) * (self.count + SPARE), 0);
        let words = &mut self.rows[self.count + SPARE..];
        // SAFETY: the routines were chosen for this processor and layout, and `balls` has that radius.
        unsafe { (layout.routines.gains)(layout, balls, radius, steps, words) }
    }

    /// A number below 2^62 for each step, which counts beside its overlaps.
    pub fn costs(&mut self) -> &mut [u64] {
        &mut self.rows[..self.count]
    }

    /// Of up to 64 steps from index `from` on, as bits, those whose cost and the bits that they
    /// share with step `own` come to less than `limit`.
    #[inline]
    pub fn below(&self, own: usize, from: usize, limit: u64) -> u64 {
        assert!(own < self.count && from < self.count);
        // SAFETY: the routines were chosen for this processor, and both are columns.
        unsafe { (self.routines.gains_below)(self, own, from, limit) }
    }
}

/// See [`Gains::fill`].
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
    let (width, last) = (steps.len() + SPARE, (layout.window_bits - 1) / (8 * V::BYTES));
    for (index, rows) in words.chunks_mut(width * V::BYTES / 8).enumerate().take(last + 1) {
        // SAFETY: a mask is as long as the widest vector, and so is `gain`. The windows are those
        // that counting reads.
        unsafe {
            let base = balls
                .lines
                .as_ptr()
                .cast::<u8>()
                .add(radius * layout.ball_bytes() + index * V::BYTES);
            let mut mask = V::load(
                if index == last { &layout.last_mask } else { &layout.all_ones }.0.as_ptr(),
            );
            if index == 0 {
                mask = mask.sub(V::load(layout.antipode_mask.0.as_ptr()));
            }
            let [old] = union::<V, 1>(base, layout.rotations(0, 0));
            let (mask, mut gain) = (mask.sub(mask.and(old)), [0u64; SPARE]);
            for (column, &step) in steps.iter().enumerate() {
                let [ball] = union::<V, 1>(base, layout.rotations(step, radius));
                ball.and(mask).store(gain.as_mut_ptr().cast());
                for (word, &own) in gain[..V::BYTES / 8].iter().enumerate() {
                    if let Some(place) = rows.get_mut(word * width + column) {
                        *place = own;
                    }
                }
            }
        }
    }
}

/// See [`Gains::below`].
///
/// # Safety
/// The processor has the instructions of `V`, and `own` and `from` are columns.
#[inline(always)]
pub(super) unsafe fn below<V: Vector>(gains: &Gains, own: usize, from: usize, limit: u64) -> u64 {
    let (width, count) = (gains.count + SPARE, (gains.count - from).min(64));
    let (rows, mut found) = (gains.rows.as_ptr(), 0);
    for offset in (0..count).step_by(2 * V::BYTES / 8) {
        // SAFETY: each row has two vectors more than its columns.
        unsafe {
            let pair = |place: usize| {
                (V::load(rows.add(place).cast()), V::load(rows.add(place + V::BYTES / 8).cast()))
            };
            let ((mut low, mut high), mut row) = (pair(from + offset), width);
            while row < gains.rows.len() {
                let (words, own) = (pair(row + from + offset), low.like(*rows.add(row + own)));
                (low, high) = (
                    low.add(words.0.and(own).count_ones()),
                    high.add(words.1.and(own).count_ones()),
                );
                row += width;
            }
            let limit = low.like(limit);
            found |= (low.sub(limit).signs() | high.sub(limit).signs() << (V::BYTES / 8)) << offset;
        }
    }
    found & u64::MAX >> (64 - count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn every_kernel_matches_a_queue() {
        let mut random = fastrand::Rng::with_seed(17);
        let sizes = (20..1300).step_by(37).chain([256, 257, 512, 513, 514, 1024, 1026]);
        for (n, directed) in sizes.flat_map(|n| [(n, false), (n, true)]) {
            let (most, radius) = (if directed { n - 1 } else { n / 2 }, 3 + n as usize / 200);
            let (second, count) = (random.u32(1..=most), 2 + n % 70);
            let steps: Vec<u32> = (0..count).map(|_| random.u32(1..=most)).collect();
            let ball = |step: u32| -> Vec<bool> {
                let distances =
                    oracle::distances(n.into(), &[1, second.into(), step.into()], directed);
                distances.into_iter().map(|own| own <= Some(radius as u64)).collect()
            };
            let (old, own) = (ball(1), ball(steps[0]));
            let shared = |&step: &u32| {
                let (ball, nodes) = (ball(step), if directed { n } else { n.div_ceil(2) } as usize);
                (1..nodes).filter(|&node| ball[node] && own[node] && !old[node]).count() as u64
            };
            let totals: Vec<u64> =
                (0..).zip(&steps).map(|(index, step)| index % 5 + shared(step)).collect();
            for kernel in [Kernel::Portable, Kernel::Avx2, Kernel::Avx512] {
                let layout = BallLayout::new(n as usize, directed, radius, kernel);
                let balls = [1, second].into_iter().fold(layout.origin(), |parent, step| {
                    let mut child = layout.balls(true);
                    layout.extend(&parent, &mut child, step, 1..radius + 1);
                    child
                });
                let mut gains = Gains::new(kernel);
                gains.fill(&layout, &balls, radius, &steps);
                (0..).zip(gains.costs()).for_each(|(index, cost)| *cost = index % 5);
                for limit in totals.iter().flat_map(|&total| [total, total + 1]) {
                    let expected = (0..64)
                        .zip(&totals[1..])
                        .map(|(bit, &total)| u64::from(total < limit) << bit);
                    assert_eq!(gains.below(0, 1, limit), expected.sum::<u64>(), "{n} {kernel:?}");
                }
            }
        }
    }
}
