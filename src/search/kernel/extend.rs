//! Writes the balls of a set, the *child*, from those of the set without its last step, the *parent*.
//!
//! A small ball is written *directly*, as the union of all its rotations of the parent's balls. A
//! larger one is *grown*: it is the parent's ball of that radius, and the child's next smaller ball
//! moved by the step. Either way gives the first row. The other seven are *shifted* from that in a
//! call of their own, since they repay their cost only if many steps are counted.

use std::ops::Range;

use super::layout::{BallBits, BallLayout, MAX_SHIFT, ROWS};
use super::reduce;
use super::vector::{Vector, add_from_bit, union};

/// The greatest radius that is written directly. That takes more loads with every radius, while
/// growing takes at most three but must wait for the smaller ball to be stored.
const MAX_DIRECT_RADIUS: usize = 3;

impl BallLayout {
    /// Writes the first row of those `radii` of `child`, for the steps of `parent` and one more. The
    /// smaller ones must be current, and `parent` must be shifted up to these radii.
    #[inline]
    pub fn extend(&self, parent: &BallBits, child: &mut BallBits, step: u32, radii: Range<usize>) {
        let parent_radii = if parent.is_origin { 1 } else { radii.end };
        assert!(self.holds(parent, parent_radii) && self.holds(child, radii.end));
        assert!((step as usize) < self.n);
        // SAFETY: the routines were chosen for this processor, both have those radii, and the step
        // is a residue.
        unsafe { (self.routines.extend)(self, parent, child, step, radii) }
    }

    /// Writes the other rows of those `radii` from the first.
    #[inline]
    pub fn shift(&self, balls: &mut BallBits, radii: Range<usize>) {
        assert!(self.holds(balls, radii.end));
        // SAFETY: the routines were chosen for this processor, and `balls` has those radii.
        unsafe { (self.routines.shift)(self, balls, radii) }
    }

    /// The bytes from one radius of `balls` to the next. The origin has one ball for all radii.
    #[inline(always)]
    fn stride(&self, balls: &BallBits) -> usize {
        if balls.is_origin { 0 } else { self.ball_bytes() }
    }
}

/// See [`BallLayout::extend`].
///
/// # Safety
/// The layout is for `V`, which the processor has; both hold those radii, or the parent is the
/// origin; and `step < n`.
#[inline(always)]
pub(super) unsafe fn extend<V: Vector>(
    layout: &BallLayout,
    parent: &BallBits,
    child: &mut BallBits,
    step: u32,
    radii: Range<usize>,
) {
    // Growing reads a vector from any node of the child's rows, so they must be current that far.
    let can_grow = child.row_vectors * V::BITS >= layout.n + V::BITS + MAX_SHIFT;
    let first_grown =
        if can_grow { radii.end.min(MAX_DIRECT_RADIUS + 1).max(radii.start) } else { radii.end };
    if radii.start < first_grown {
        // SAFETY: the caller's promise, which covers these radii.
        unsafe { write_directly::<V>(layout, parent, child, step, radii.start..first_grown) }
    }
    for radius in first_grown..radii.end {
        // SAFETY: the caller's promise. A grown radius is at least 1.
        unsafe { grow::<V>(layout, parent, child, step as usize, radius) }
    }
}

/// Writes the first row of these balls of `child` from the balls of `parent` alone.
///
/// # Safety
/// As [`extend`], and `radii` is not empty.
#[inline(always)]
unsafe fn write_directly<V: Vector>(
    layout: &BallLayout,
    parent: &BallBits,
    child: &mut BallBits,
    step: u32,
    radii: Range<usize>,
) {
    let source = parent.as_ptr();
    let source_stride = layout.stride(parent);
    let target = child.as_mut_ptr();
    let widest = radii.end - 1;
    child.scratch.resize(layout.loads(widest), 0);
    let mut first_node = 0;
    for index in 0..child.row_vectors {
        // The rotations of a smaller radius are the first of those of the widest.
        let mut offsets = child.scratch.iter_mut();
        layout.each_rotation(first_node, step as usize, widest, |byte, hops| {
            if let Some(offset) = offsets.next() {
                *offset = byte as i32 - (hops * source_stride) as i32;
            }
        });
        for radius in radii.clone() {
            let rotations = &child.scratch[..layout.loads(radius)];
            // SAFETY: each load starts below bit n of a row that has a vector more than that, in
            // a ball of this radius or less. The store is within a row, by `row_vectors`.
            unsafe {
                let [nodes] = union::<V, 1>(source.add(radius * source_stride), rotations);
                nodes.store(target.add(radius * layout.ball_bytes() + index * V::BYTES));
            }
        }
        first_node = reduce(first_node + layout.vector_bits_mod_n, layout.n);
    }
}

/// Writes the first row of one ball of `child` from that of its next smaller ball.
///
/// # Safety
/// As [`extend`], with `radius ≥ 1` among its radii.
#[inline(always)]
unsafe fn grow<V: Vector>(
    layout: &BallLayout,
    parent: &BallBits,
    child: &mut BallBits,
    step: usize,
    radius: usize,
) {
    let n = layout.n;
    // SAFETY: both hold this radius. Each moved load starts below bit n of a row that has a vector
    // and a byte more than that. The others and the store are within a row, by `row_vectors`.
    unsafe {
        let parent_ball = parent.as_ptr().add(radius * layout.stride(parent));
        let ball = child.as_mut_ptr().add(radius * layout.ball_bytes());
        let smaller_ball = ball.sub(layout.ball_bytes());
        let mut behind = reduce(n - step, n);
        let mut ahead = step;
        for index in 0..child.row_vectors {
            let mut nodes = [V::load(parent_ball.add(index * V::BYTES))];
            add_from_bit(&mut nodes, smaller_ball, behind);
            if !layout.directed {
                add_from_bit(&mut nodes, smaller_ball, ahead);
            }
            nodes[0].store(ball.add(index * V::BYTES));
            behind = reduce(behind + layout.vector_bits_mod_n, n);
            ahead = reduce(ahead + layout.vector_bits_mod_n, n);
        }
    }
}

/// See [`BallLayout::shift`].
///
/// # Safety
/// The layout is for `V`, which the processor has, and `balls` holds those radii.
#[inline(always)]
pub(super) unsafe fn shift<V: Vector>(
    layout: &BallLayout,
    balls: &mut BallBits,
    radii: Range<usize>,
) {
    for radius in radii {
        // SAFETY: the caller's promise.
        unsafe { shift_rows::<V>(layout, balls, radius) }
    }
}

/// Writes the other rows of one ball from its first.
///
/// # Safety
/// The layout is for `V`, which the processor has, and `balls` holds that radius.
#[inline(always)]
unsafe fn shift_rows<V: Vector>(layout: &BallLayout, balls: &mut BallBits, radius: usize) {
    let bytes = balls.as_mut_ptr();
    for index in 0..balls.row_vectors {
        // SAFETY: these are the same vector of the eight rows of this ball. The second load may
        // reach into the next row, which spoils only the seven spare bits at the end.
        unsafe {
            let in_first_row = bytes.add(radius * layout.ball_bytes() + index * V::BYTES);
            let words = V::load(in_first_row);
            let next_words = V::load(in_first_row.add(size_of::<u64>()));
            for shift in 1..ROWS as u32 {
                let shifted = words.shift_right(shift).or(next_words.shift_left(64 - shift));
                shifted.store(in_first_row.add(shift as usize * layout.row_bytes));
            }
        }
    }
}
