//! Counts the balls of several radii with one more directed step, for the price of the greatest.
//!
//! With a directed step `s`, the ball of radius `r` is the union of the old balls of radius `r − j`
//! rotated by `j·s`. The copies with `j ≥ m` alone make up the ball of radius `r − m`, rotated by
//! `m·s`. So if the copies are gathered from the smallest up, each partial union is as large as a ball.

use std::ops::Range;

use super::count::{Ends, Tally};
use super::layout::{BallBits, BallLayout};
use super::vector::{Vector, union};

/// The vectors of a window that are gathered at once. [`count`] has an arm for each possible rest.
const BLOCK: usize = 4;

impl BallLayout {
    /// For each of the directed `steps`, writes a bound on the sizes that the balls of those `radii`
    /// have together once it joins `balls`, which must be shifted that far. The window leaves out
    /// one node, so the bound is too large by at most 1 for each radius.
    #[inline]
    pub fn count_nested(
        &self,
        balls: &BallBits,
        radii: Range<usize>,
        steps: &[u32],
        totals: &mut [u32],
    ) {
        assert!(self.directed && !radii.is_empty());
        assert!(self.holds(balls, radii.end) && steps.len() == totals.len());
        // SAFETY: the routines were chosen for this processor, and `balls` has those radii.
        unsafe { (self.routines.count_nested)(self, balls, radii, steps, totals) }
    }
}

/// See [`BallLayout::count_nested`].
///
/// # Safety
/// The layout is directed and for `V`, which the processor has; `balls` holds those radii; and
/// there is at least one.
#[inline(always)]
pub(super) unsafe fn count<V: Vector>(
    layout: &BallLayout,
    balls: &BallBits,
    radii: Range<usize>,
    steps: &[u32],
    totals: &mut [u32],
) {
    // SAFETY: the caller's promise, and the blocks divide up the window.
    unsafe {
        let tally = Tally::<V>::new(layout, None);
        totals.fill(tally.unseen * radii.len() as u32);
        for first in (0..tally.vectors).step_by(BLOCK) {
            let block = Block {
                layout,
                ball: balls.as_ptr().add((radii.end - 1) * layout.ball_bytes() + first * V::BYTES),
                radii: radii.clone(),
                tally,
                ends: Ends { first: false, last: first + BLOCK >= tally.vectors },
            };
            match tally.vectors - first {
                1 => block.count::<1>(steps, totals),
                2 => block.count::<2>(steps, totals),
                3 => block.count::<3>(steps, totals),
                _ => block.count::<BLOCK>(steps, totals),
            }
        }
    }
}

/// Some consecutive vectors of the window.
struct Block<'a, V> {
    layout: &'a BallLayout,
    /// The byte that is as far into the greatest ball as the block is into the window.
    ball: *const u8,
    radii: Range<usize>,
    tally: Tally<V>,
    ends: Ends,
}

impl<V: Vector> Block<'_, V> {
    /// Adds to each step's total the nodes that its balls have in these `N` vectors.
    ///
    /// # Safety
    /// As [`count`], and the window has `N` vectors from the block's start.
    #[inline(always)]
    unsafe fn count<const N: usize>(&self, steps: &[u32], totals: &mut [u32]) {
        for (&step, total) in steps.iter().zip(totals) {
            // The copies are listed from the largest down, so those of the least radius come last.
            let rotations = self.layout.rotations(step, self.radii.end - 1);
            let (larger, least) = rotations.split_at(self.radii.len() - 1);
            // SAFETY: every rotation starts in a row below bit n, which leaves room for its window.
            unsafe {
                let mut vectors = union::<V, N>(self.ball, least);
                let mut nodes = self.tally.nodes(vectors, self.ends);
                for &offset in larger.iter().rev() {
                    let copy = union::<V, N>(self.ball, &[offset]);
                    for (vector, copied) in vectors.iter_mut().zip(copy) {
                        *vector = vector.or(copied);
                    }
                    nodes = nodes.add(self.tally.nodes(vectors, self.ends));
                }
                *total += nodes.sum() as u32;
            }
        }
    }
}
