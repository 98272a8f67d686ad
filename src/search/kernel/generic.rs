//! The two kernels, written once for any vector type.

use std::ops::Range;

use super::Question;
use super::layout::{BallBits, BallLayout};

/// Up to this radius a ball takes few enough rotations of its parent.
const MAX_DIRECT_RADIUS: usize = 3;

/// A vector of 64-bit words.
///
/// A value proves that the processor has its instructions, since only `load` makes one from nothing.
pub(super) trait Vector: Copy {
    const BYTES: usize;

    /// # Safety
    /// `BYTES` bytes are readable there, and the processor has this type's instructions.
    unsafe fn load(from: *const u8) -> Self;
    /// # Safety
    /// `BYTES` bytes are writable there.
    unsafe fn store(self, to: *mut u8);
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn count_ones(self) -> Self;
    /// The bytes in the opposite order.
    fn reversed(self) -> Self;
    fn sum(self) -> u64;
    /// A vector with this word throughout.
    fn like(self, word: u64) -> Self;
    fn and_of_words(self) -> u64;
    /// The top bit of each word, from bit 0 up.
    fn signs(self) -> u64;
    /// The number of bytes whose top bit is set.
    fn count_top_bits(self) -> u32;
}

/// The union of `N` consecutive vectors of each rotation.
///
/// # Safety
/// So many vectors are readable at each offset from `base`, with the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn union<V: Vector, const N: usize>(
    base: *const u8,
    rotations: &[i32],
) -> [V; N] {
    // SAFETY: the caller's promise.
    let load = |offset: i32, index: usize| unsafe {
        V::load(base.offset(offset as isize).add(index * V::BYTES))
    };
    let mut union = [load(rotations[0], 0); N];
    for (index, vector) in union.iter_mut().enumerate().skip(1) {
        *vector = load(rotations[0], index);
    }
    for &offset in &rotations[1..] {
        for (index, vector) in union.iter_mut().enumerate() {
            *vector = vector.or(load(offset, index));
        }
    }
    union
}

/// Turns the bits of a window into a number of nodes.
#[derive(Clone, Copy)]
struct Tally<V> {
    last_mask: V,
    antipode_mask: V,
    /// 1 if each bit stands for a node and its mirror image.
    mirrored: u32,
    /// The nodes that are taken as reached without looking, node 0 among them.
    unseen: u32,
}

impl<V: Vector> Tally<V> {
    /// The count, spread over the lanes, for consecutive vectors that may begin or end the window.
    #[inline(always)]
    fn nodes<const N: usize>(&self, vectors: [V; N], begins: bool, ends: bool) -> V {
        let mut bits =
            if ends { vectors[N - 1].and(self.last_mask) } else { vectors[N - 1] }.count_ones();
        for vector in &vectors[..N - 1] {
            bits = bits.add(vector.count_ones());
        }
        let nodes = bits.shift_left(self.mirrored);
        if begins { nodes.sub(vectors[0].and(self.antipode_mask)) } else { nodes }
    }
}

/// See [`BallLayout::count`].
///
/// # Safety
/// The layout is for `V`, which the processor has, and `balls` holds that radius.
#[inline(always)]
pub(super) unsafe fn count<V: Vector>(
    layout: &BallLayout,
    balls: &BallBits,
    Question { radius, glimpse }: Question,
    steps: &[u32],
    sizes: &mut [u32],
) {
    let vectors = layout.window_bits.div_ceil(8 * V::BYTES);
    let (vectors, last_mask, unseen) = match glimpse && vectors > 1 {
        true => (1, &layout.all_ones, layout.n as u32 - layout.glimpsed_nodes()),
        false => (vectors, &layout.last_mask, 1),
    };
    // SAFETY: a mask is as long as the widest vector. Every rotation starts in a row of a ball of
    // this radius or less, below bit n, and the row and the spare line leave room for its window.
    unsafe {
        let tally = Tally {
            last_mask: V::load(last_mask.0.as_ptr()),
            antipode_mask: V::load(layout.antipode_mask.0.as_ptr()),
            mirrored: u32::from(!layout.directed),
            unseen,
        };
        let base = balls.lines.as_ptr().cast::<u8>().add(radius * layout.ball_bytes());
        match vectors % 4 {
            1 if vectors == 1 => count_narrow(layout, base, tally, radius, steps, sizes),
            1 => count_wide::<V, 1>(layout, base, tally, radius, steps, sizes),
            2 => count_wide::<V, 2>(layout, base, tally, radius, steps, sizes),
            3 => count_wide::<V, 3>(layout, base, tally, radius, steps, sizes),
            _ => count_wide::<V, 4>(layout, base, tally, radius, steps, sizes),
        }
    }
}

/// For a window of one vector: four candidates at a time, which share one sum across the lanes.
///
/// # Safety
/// As [`count`], with `base` at the ball of that radius.
#[inline(always)]
unsafe fn count_narrow<V: Vector>(
    layout: &BallLayout,
    base: *const u8,
    tally: Tally<V>,
    radius: usize,
    steps: &[u32],
    sizes: &mut [u32],
) {
    // SAFETY: the caller's promise covers the window at each rotation.
    let load = |offset: i32| unsafe { V::load(base.offset(offset as isize)) };
    let (groups, rest) = steps.as_chunks::<4>();
    let (group_sizes, rest_sizes) = sizes.as_chunks_mut::<4>();
    for (group, sizes) in groups.iter().zip(group_sizes) {
        let rotations = |index: usize| layout.rotations(group[index], radius);
        let (a, b, c, d) = (rotations(0), rotations(1), rotations(2), rotations(3));
        // The unrotated window is the same for every step.
        let mut unions = [load(a[0]); 4];
        for index in 1..a.len() {
            for (union, offset) in unions.iter_mut().zip([a[index], b[index], c[index], d[index]]) {
                *union = union.or(load(offset));
            }
        }
        // A count is at most 1024, so four fit in a lane.
        let mut packed = tally.nodes([unions[3]], true, true);
        for index in (0..3).rev() {
            packed = packed.shift_left(16).add(tally.nodes([unions[index]], true, true));
        }
        let packed = packed.sum();
        *sizes = [0, 16, 32, 48].map(|shift| tally.unseen + u32::from((packed >> shift) as u16));
    }
    for (&step, size) in rest.iter().zip(rest_sizes) {
        // SAFETY: the caller's promise.
        let window = unsafe { union::<V, 1>(base, layout.rotations(step, radius)) };
        *size = tally.unseen + tally.nodes(window, true, true).sum() as u32;
    }
}

/// For a window of some blocks of four vectors, and then `LAST` more.
///
/// # Safety
/// As [`count`], with `base` at the ball of that radius.
#[inline(always)]
unsafe fn count_wide<V: Vector, const LAST: usize>(
    layout: &BallLayout,
    base: *const u8,
    tally: Tally<V>,
    radius: usize,
    steps: &[u32],
    sizes: &mut [u32],
) {
    let blocks = (layout.window_bits.div_ceil(8 * V::BYTES) - LAST) / 4;
    for (&step, size) in steps.iter().zip(sizes) {
        let rotations = layout.rotations(step, radius);
        // SAFETY: the caller's promise covers the window, which these blocks divide up.
        unsafe {
            let last = union::<V, LAST>(base.add(4 * blocks * V::BYTES), rotations);
            let mut nodes = tally.nodes(last, blocks == 0, true);
            for block in 0..blocks {
                let vectors = union::<V, 4>(base.add(4 * block * V::BYTES), rotations);
                nodes = nodes.add(tally.nodes(vectors, block == 0, false));
            }
            *size = tally.unseen + nodes.sum() as u32;
        }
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
    let source = parent.lines.as_ptr().cast::<u8>();
    let source_stride = if parent.is_origin { 0 } else { layout.ball_bytes() };
    let target = child.lines.as_mut_ptr().cast::<u8>();
    let place = |radius: usize, index: usize| radius * layout.ball_bytes() + index * V::BYTES;
    let next = |start: usize| {
        (start + layout.vector_bits_mod_n)
            .min((start + layout.vector_bits_mod_n).wrapping_sub(layout.n))
    };
    // A small ball is the union of rotations of the parent's. A larger one is the parent's of that
    // radius and two rotations of its own next smaller one, if its rows have room to read those.
    let has_room = child.row_vectors * 8 * V::BYTES >= layout.n + 8 * V::BYTES + 7;
    let direct = radii.start..if has_room {
        radii.end.min(MAX_DIRECT_RADIUS + 1).max(radii.start)
    } else {
        radii.end
    };
    let mut start = 0;
    if let Some(widest) = direct.clone().next_back() {
        child.scratch.resize(layout.loads(widest), 0);
        for index in 0..child.row_vectors {
            let mut offsets = child.scratch.iter_mut();
            layout.each_rotation(start, step as usize, widest, |byte, hops| {
                if let Some(offset) = offsets.next() {
                    *offset = byte as i32 - (hops * source_stride) as i32;
                }
            });
            for radius in direct.clone() {
                let rotations = &child.scratch[..layout.loads(radius)];
                // SAFETY: each load starts below bit n of a row that has a vector more than that, in
                // a ball of this radius or less. The store is within a row, by `row_vectors`.
                unsafe {
                    let [ball] = union::<V, 1>(source.add(radius * source_stride), rotations);
                    ball.store(target.add(place(radius, index)));
                }
            }
            start = next(start);
        }
    }
    if direct.end < radii.end {
        child.scratch.clear();
        start = 0;
        for _ in 0..child.row_vectors {
            layout
                .each_rotation(start, step as usize, 1, |byte, _| child.scratch.push(byte as i32));
            start = next(start);
        }
    }
    for radius in radii {
        for (index, offsets) in
            child.scratch.chunks_exact(layout.loads(1)).enumerate().filter(|_| radius >= direct.end)
        {
            // SAFETY: as above; this radius is at least 1, and the one before it is written.
            unsafe {
                let [moved] = union::<V, 1>(target.add(place(radius - 1, 0)), &offsets[1..]);
                let unmoved = V::load(source.add(radius * source_stride + offsets[0] as usize));
                moved.or(unmoved).store(target.add(place(radius, index)));
            }
        }
        for index in 0..child.row_vectors {
            // SAFETY: the same vector of the eight rows of this ball. The second load may reach
            // into the next row, which spoils only the seven spare bits at the end.
            unsafe {
                let first_row = target.add(place(radius, index));
                let (low, high) = (V::load(first_row), V::load(first_row.add(8)));
                for shift in 1..8 {
                    let shifted = low.shift_right(shift).or(high.shift_left(64 - shift));
                    shifted.store(first_row.add(shift as usize * layout.row_bytes));
                }
            }
        }
    }
}
