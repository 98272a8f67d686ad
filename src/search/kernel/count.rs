//! Counts the nodes of a ball with one more step, for many candidate steps, without storing it.

use super::layout::{BallBits, BallLayout, Line};
use super::reduce;
use super::vector::{Vector, add_from_bit, union};

/// The vectors of a wide window that are gathered at once. More of them share each rotation's
/// offset, but they must all stay in registers. [`count`] has an arm for each possible rest.
const BLOCK: usize = 4;

/// The bits for one count, where several are packed into a word. A window of one vector stands for
/// at most 1024 nodes, so its count fits.
const PACKED_BITS: u32 = 16;

/// What to count.
#[derive(Clone, Copy)]
pub struct BallQuery {
    /// The radius of the ball.
    pub radius: usize,
    /// Look at this vector of the window only, and take all other nodes as reached. It must be below
    /// [`BallLayout::glimpses`].
    pub glimpse: Option<usize>,
}

impl BallLayout {
    /// For each of `steps`, writes the size of the ball of that radius once the step joins those of
    /// `balls`, whose radii up to this one must be current and shifted.
    #[inline]
    pub fn count(&self, balls: &BallBits, query: BallQuery, steps: &[u32], sizes: &mut [u32]) {
        assert!(self.holds(balls, query.radius + 1) && steps.len() == sizes.len());
        // SAFETY: the routines were chosen for this processor, and `balls` has that radius.
        unsafe { (self.routines.count)(self, balls, query, steps, sizes) }
    }

    /// As [`count`](Self::count), but it reads only the first rows, and so takes twice the loads.
    #[inline]
    pub fn count_unshifted(
        &self,
        balls: &BallBits,
        query: BallQuery,
        steps: &[u32],
        sizes: &mut [u32],
    ) {
        assert!(self.holds(balls, query.radius + 1) && steps.len() == sizes.len());
        // SAFETY: the routines were chosen for this processor, and `balls` has that radius.
        unsafe { (self.routines.count_unshifted)(self, balls, query, steps, sizes) }
    }
}

/// Which ends of the window some consecutive vectors include.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub first: bool,
    pub last: bool,
}

impl Ends {
    /// The vectors are the whole window.
    const BOTH: Ends = Ends { first: true, last: true };
}

/// Turns the bits of a window into a number of nodes.
#[derive(Clone, Copy)]
pub(super) struct Tally<V> {
    /// The number of vectors that are looked at.
    pub vectors: usize,
    /// The bytes of the window that come before them.
    skipped_bytes: usize,
    /// The bits of the last vector that belong to the window.
    last_mask: V,
    /// The bit of the first vector that stands for node n/2 alone, if there is one.
    antipode_mask: V,
    /// The shift that turns bits into nodes: 1 if each bit stands for a node and its mirror image.
    mirror_shift: u32,
    /// The nodes that are taken as reached without looking, node 0 among them.
    pub unseen: u32,
}

impl<V: Vector> Tally<V> {
    /// The tally of the whole window, or of the one vector of a `glimpse`.
    ///
    /// # Safety
    /// The layout is for `V`, which the processor has.
    #[inline(always)]
    pub unsafe fn new(layout: &BallLayout, glimpse: Option<usize>) -> Self {
        // SAFETY: a mask is as long as the widest vector.
        let load = |mask: &Line| unsafe { V::load(mask.0.as_ptr()) };
        let whole = Tally {
            vectors: layout.window_bits.div_ceil(V::BITS),
            skipped_bytes: 0,
            last_mask: load(&layout.last_mask),
            antipode_mask: load(&layout.antipode_mask),
            mirror_shift: if layout.directed { 0 } else { 1 },
            unseen: 1,
        };
        let Some(vector) = glimpse else { return whole };
        assert!(vector < layout.glimpses());
        Tally {
            vectors: 1,
            skipped_bytes: vector * V::BYTES,
            last_mask: load(&layout.all_ones),
            antipode_mask: if vector == 0 { whole.antipode_mask } else { load(&Line::ZERO) },
            mirror_shift: whole.mirror_shift,
            unseen: layout.n as u32 - layout.glimpsed_nodes(vector),
        }
    }

    /// The nodes in consecutive vectors of the window, as words that are still to be added up.
    #[inline(always)]
    pub fn nodes<const N: usize>(&self, vectors: [V; N], ends: Ends) -> V {
        let last = if ends.last { vectors[N - 1].and(self.last_mask) } else { vectors[N - 1] };
        let mut bits = last.count_ones();
        for vector in &vectors[..N - 1] {
            bits = bits.add(vector.count_ones());
        }
        let nodes = bits.shift_left(self.mirror_shift);
        if ends.first {
            // Node n/2 is its own mirror image, so it has been counted twice.
            nodes.sub(vectors[0].and(self.antipode_mask))
        } else {
            nodes
        }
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
    BallQuery { radius, glimpse }: BallQuery,
    steps: &[u32],
    sizes: &mut [u32],
) {
    // SAFETY: every rotation starts in a row of a ball of this radius or less, below bit n, and the
    // row and the spare line leave room for its window.
    unsafe {
        let tally = Tally::<V>::new(layout, glimpse);
        let ball = balls.as_ptr().add(radius * layout.ball_bytes() + tally.skipped_bytes);
        match tally.vectors % BLOCK {
            1 if tally.vectors == 1 => count_narrow(layout, ball, tally, radius, steps, sizes),
            1 => count_wide::<V, 1>(layout, ball, tally, radius, steps, sizes),
            2 => count_wide::<V, 2>(layout, ball, tally, radius, steps, sizes),
            3 => count_wide::<V, 3>(layout, ball, tally, radius, steps, sizes),
            _ => count_wide::<V, BLOCK>(layout, ball, tally, radius, steps, sizes),
        }
    }
}

/// Counts a window of one vector. Four candidates at a time share one sum across the words.
///
/// # Safety
/// As [`count`], with `ball` at the ball of that radius.
#[inline(always)]
unsafe fn count_narrow<V: Vector>(
    layout: &BallLayout,
    ball: *const u8,
    tally: Tally<V>,
    radius: usize,
    steps: &[u32],
    sizes: &mut [u32],
) {
    // SAFETY: the caller's promise covers the window at each rotation.
    let load = |offset: i32| unsafe { V::load(ball.offset(offset as isize)) };
    let (groups, rest) = steps.as_chunks::<4>();
    let (group_sizes, rest_sizes) = sizes.as_chunks_mut::<4>();
    for (group, sizes) in groups.iter().zip(group_sizes) {
        let first = layout.rotations(group[0], radius);
        let second = layout.rotations(group[1], radius);
        let third = layout.rotations(group[2], radius);
        let fourth = layout.rotations(group[3], radius);
        // The unrotated window is the same for every step.
        let mut windows = [load(first[0]); 4];
        for index in 1..first.len() {
            let offsets = [first[index], second[index], third[index], fourth[index]];
            for (window, offset) in windows.iter_mut().zip(offsets) {
                *window = window.or(load(offset));
            }
        }
        let mut packed = tally.nodes([windows[3]], Ends::BOTH);
        for index in (0..3).rev() {
            packed = packed.shift_left(PACKED_BITS).add(tally.nodes([windows[index]], Ends::BOTH));
        }
        let counts = packed.sum();
        *sizes = [0, 1, 2, 3].map(|index| {
            let count = (counts >> (index * PACKED_BITS)) as u16;
            tally.unseen + u32::from(count)
        });
    }
    for (&step, size) in rest.iter().zip(rest_sizes) {
        // SAFETY: the caller's promise.
        let window = unsafe { union::<V, 1>(ball, layout.rotations(step, radius)) };
        *size = tally.unseen + tally.nodes(window, Ends::BOTH).sum() as u32;
    }
}

/// Counts a window of some whole blocks, and then `LAST` more vectors.
///
/// # Safety
/// As [`count`], with `ball` at the ball of that radius.
#[inline(always)]
unsafe fn count_wide<V: Vector, const LAST: usize>(
    layout: &BallLayout,
    ball: *const u8,
    tally: Tally<V>,
    radius: usize,
    steps: &[u32],
    sizes: &mut [u32],
) {
    let blocks = (tally.vectors - LAST) / BLOCK;
    let block_bytes = BLOCK * V::BYTES;
    for (&step, size) in steps.iter().zip(sizes) {
        let rotations = layout.rotations(step, radius);
        // SAFETY: the caller's promise covers the window, which these blocks divide up.
        unsafe {
            let last = union::<V, LAST>(ball.add(blocks * block_bytes), rotations);
            let mut nodes = tally.nodes(last, Ends { first: blocks == 0, last: true });
            for block in 0..blocks {
                let vectors = union::<V, BLOCK>(ball.add(block * block_bytes), rotations);
                nodes = nodes.add(tally.nodes(vectors, Ends { first: block == 0, last: false }));
            }
            *size = tally.unseen + nodes.sum() as u32;
        }
    }
}

/// See [`BallLayout::count_unshifted`].
///
/// # Safety
/// As [`count`].
#[inline(always)]
pub(super) unsafe fn count_unshifted<V: Vector>(
    layout: &BallLayout,
    balls: &BallBits,
    BallQuery { radius, glimpse }: BallQuery,
    steps: &[u32],
    sizes: &mut [u32],
) {
    // SAFETY: the caller's promise.
    unsafe {
        let tally = Tally::<V>::new(layout, glimpse);
        let ball = balls.as_ptr().add(radius * layout.ball_bytes() + tally.skipped_bytes);
        match tally.vectors % BLOCK {
            1 => count_first_rows::<V, 1>(layout, ball, tally, radius, steps, sizes),
            2 => count_first_rows::<V, 2>(layout, ball, tally, radius, steps, sizes),
            3 => count_first_rows::<V, 3>(layout, ball, tally, radius, steps, sizes),
            _ => count_first_rows::<V, BLOCK>(layout, ball, tally, radius, steps, sizes),
        }
    }
}

/// As [`count_wide`], from the first rows alone.
///
/// # Safety
/// As [`count`], with `ball` at the ball of that radius.
#[inline(always)]
unsafe fn count_first_rows<V: Vector, const LAST: usize>(
    layout: &BallLayout,
    ball: *const u8,
    tally: Tally<V>,
    radius: usize,
    steps: &[u32],
    sizes: &mut [u32],
) {
    let blocks = (tally.vectors - LAST) / BLOCK;
    let block_bytes = BLOCK * V::BYTES;
    let empty = tally.last_mask.splat(0);
    for (&step, size) in steps.iter().zip(sizes) {
        // SAFETY: the caller's promise covers the window, which these blocks divide up.
        unsafe {
            let mut last = [empty; LAST];
            add_rotations(&mut last, layout, ball.add(blocks * block_bytes), radius, step);
            let mut nodes = tally.nodes(last, Ends { first: blocks == 0, last: true });
            for block in 0..blocks {
                let mut vectors = [empty; BLOCK];
                add_rotations(&mut vectors, layout, ball.add(block * block_bytes), radius, step);
                nodes = nodes.add(tally.nodes(vectors, Ends { first: block == 0, last: false }));
            }
            *size = tally.unseen + nodes.sum() as u32;
        }
    }
}

/// Adds to `union` some vectors of the window, from each rotation that makes up the ball with `step`.
///
/// # Safety
/// As [`count`], with `ball` as far into the ball of that radius as those vectors are into the window.
#[inline(always)]
unsafe fn add_rotations<V: Vector, const N: usize>(
    union: &mut [V; N],
    layout: &BallLayout,
    mut ball: *const u8,
    radius: usize,
    step: u32,
) {
    let n = layout.n;
    let step = step as usize;
    assert!(step < n);
    let mut behind = n - layout.window_bits;
    let mut ahead = behind;
    // SAFETY: every rotation starts in the first row of a ball of this radius or less, below bit n.
    // The row and the spare line leave room for its window, and for the one byte more that a shift reads.
    unsafe {
        add_from_bit(union, ball, behind);
        for _ in 0..radius {
            ball = ball.sub(layout.ball_bytes());
            behind = reduce(behind + (n - step), n);
            add_from_bit(union, ball, behind);
            if !layout.directed {
                ahead = reduce(ahead + step, n);
                add_from_bit(union, ball, ahead);
            }
        }
    }
}
