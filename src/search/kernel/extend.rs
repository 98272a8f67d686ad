//! Writes the balls of a set, the *child*, from those of the set without its last step, the *parent*.
//!
//! A small ball is written *directly*, as the union of all its rotations of the parent's balls. A
//! larger one is *grown*: it is the parent's ball of that radius, and the child's next smaller ball
//! moved by the step. Either way gives the first row, and the other seven are shifted from that.

use std::ops::Range;

use super::layout::{BallBits, BallLayout, MAX_SHIFT, ROWS};
use super::reduce;
use super::vector::{Vector, union};

/// The greatest radius that is written directly. That takes more loads with every radius, while
/// growing takes at most three but must wait for the smaller ball to be stored.
const MAX_DIRECT_RADIUS: usize = 3;

impl BallLayout {
    /// Writes those `radii` of `child`, for the steps of `parent` and one more. The smaller ones
    /// must be current.
    #[inline]
    pub fn extend(&self, parent: &BallBits, child: &mut BallBits, step: u32, radii: Range<usize>) {
        let parent_radii = if parent.is_origin { 1 } else { radii.end };
        assert!(self.holds(parent, parent_radii) && self.holds(child, radii.end));
        assert!((step as usize) < self.n);
        // SAFETY: the routines were chosen for this processor, both have those radii, and the step
        // is a residue.
        unsafe { (self.routines.extend)(self, parent, child, step, radii) }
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
    if first_grown < radii.end {
        list_single_hops(layout, child, step);
    }
    for radius in radii {
        // SAFETY: the caller's promise. A grown radius is at least 1, the hops are listed, and
        // all rows of the radius before it are written.
        unsafe {
            if radius >= first_grown {
                grow::<V>(layout, parent, child, radius);
            }
            shift_rows::<V>(layout, child, radius);
        }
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

/// Lists in the child's scratch, for each vector of a row, the offset within a ball of its own
/// nodes, and then those of the nodes that one hop of `step` leads to them from.
#[inline(always)]
fn list_single_hops(layout: &BallLayout, child: &mut BallBits, step: u32) {
    child.scratch.clear();
    let mut first_node = 0;
    for _ in 0..child.row_vectors {
        layout.each_rotation(first_node, step as usize, 1, |byte, _| {
            child.scratch.push(byte as i32);
        });
        first_node = reduce(first_node + layout.vector_bits_mod_n, layout.n);
    }
}

/// Writes the first row of one ball of `child` from its next smaller ball.
///
/// # Safety
/// As [`extend`], with `radius ≥ 1` among its radii, after [`list_single_hops`].
#[inline(always)]
unsafe fn grow<V: Vector>(
    layout: &BallLayout,
    parent: &BallBits,
    child: &mut BallBits,
    radius: usize,
) {
    // SAFETY: both hold this radius. Each load starts below bit n of a row that has a vector more
    // than that, and the store is within a row, since the scratch has `row_vectors` chunks.
    unsafe {
        let parent_ball = parent.as_ptr().add(radius * layout.stride(parent));
        let ball = child.as_mut_ptr().add(radius * layout.ball_bytes());
        let smaller_ball = ball.sub(layout.ball_bytes());
        for (index, offsets) in child.scratch.chunks_exact(layout.loads(1)).enumerate() {
            let [moved] = union::<V, 1>(smaller_ball, &offsets[1..]);
            let unmoved = V::load(parent_ball.add(offsets[0] as usize));
            moved.or(unmoved).store(ball.add(index * V::BYTES));
        }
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
