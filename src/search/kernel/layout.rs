//! Where each bit of each ball lives.

use super::{Kernel, Routines};

/// The widest vector, which is also the alignment of every row.
pub(super) const LINE_BYTES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line(pub [u8; LINE_BYTES]);

/// The balls of one set of steps: for each radius, eight rows. Bit `p` of row `t` is node
/// `p + t` modulo `n`.
pub struct BallBits {
    pub(super) lines: Vec<Line>,
    /// How many vectors of each row are kept current.
    pub(super) row_vectors: usize,
    /// The balls of no steps, stored once because they are the same for every radius.
    pub(super) is_origin: bool,
    /// Room for the offsets that extending reads its parent at.
    pub(super) scratch: Vec<i32>,
}

/// The geometry that all balls of one search share.
pub struct BallLayout {
    pub(super) routines: Routines,
    pub(super) n: usize,
    pub(super) directed: bool,
    pub(super) row_bytes: usize,
    /// Counting reads a window of nodes: all but node 0, or if undirected the upper half.
    pub(super) window_bits: usize,
    /// The bits of the window's last vector that belong to it.
    pub(super) last_mask: Line,
    /// The window's first bit if it is node `n/2`, which is its own mirror image.
    pub(super) antipode_mask: Line,
    pub(super) all_ones: Line,
    pub(super) vector_bits_mod_n: usize,
    /// For each step `s` and each `j = 0, 1, −1, 2, …`, where the window of the ball of radius
    /// `r − |j|` rotated by `j·s` starts, in bytes from the ball of radius `r`.
    rotations: Vec<i32>,
    max_radius: usize,
}

impl BallLayout {
    /// For `n ≥ 4`. It asserts that byte offsets fit in 31 bits.
    pub fn new(n: usize, directed: bool, max_radius: usize, kernel: Kernel) -> Self {
        let window_bits = if directed { n - 1 } else { n / 2 };
        let routines = kernel.routines(window_bits);
        let row_bits = n + window_bits.max(routines.bits) + 7;
        let mut layout = BallLayout {
            routines,
            n,
            directed,
            row_bytes: row_bits.next_multiple_of(routines.bits) / 8,
            window_bits,
            last_mask: low_bits((window_bits - 1) % routines.bits + 1),
            antipode_mask: low_bits(usize::from(!directed && n.is_multiple_of(2))),
            all_ones: low_bits(8 * LINE_BYTES),
            vector_bits_mod_n: routines.bits % n,
            rotations: Vec::new(),
            max_radius,
        };
        assert!(i32::try_from((max_radius + 1) * layout.ball_bytes()).is_ok());
        let mut rotations = Vec::with_capacity((window_bits + 1) * layout.loads(max_radius));
        for step in 0..=window_bits {
            layout.each_rotation(n - window_bits, step, max_radius, |place, hops| {
                rotations.push(place as i32 - (hops * layout.ball_bytes()) as i32);
            });
        }
        layout.rotations = rotations;
        layout
    }

    /// Visits the byte at which each of the positions `start − j·step` begins a row, and `|j|`.
    #[inline(always)]
    pub(super) fn each_rotation(
        &self,
        start: usize,
        step: usize,
        radius: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let n = self.n;
        let place = |position: usize| position % 8 * self.row_bytes + position / 8;
        // For a value below 2n: the subtraction wraps to something huge exactly when it is below n.
        let reduce = |value: usize| value.min(value.wrapping_sub(n));
        let (mut behind, mut ahead) = (start, start);
        visit(place(start), 0);
        for hops in 1..=radius {
            behind = reduce(behind + n - step);
            visit(place(behind), hops);
            if !self.directed {
                ahead = reduce(ahead + step);
                visit(place(ahead), hops);
            }
        }
    }

    #[inline(always)]
    pub(super) fn loads(&self, radius: usize) -> usize {
        1 + if self.directed { radius } else { 2 * radius }
    }

    /// The offsets of the windows whose union is the ball of that radius with `step` added.
    #[inline(always)]
    pub(super) fn rotations(&self, step: u32, radius: usize) -> &[i32] {
        &self.rotations[step as usize * self.loads(self.max_radius)..][..self.loads(radius)]
    }

    #[inline(always)]
    pub(super) fn ball_bytes(&self) -> usize {
        8 * self.row_bytes
    }

    /// The bytes for so many radii. A load may pass the end of a row by less than one vector.
    fn bytes(&self, radii: usize) -> usize {
        radii * self.ball_bytes() + LINE_BYTES
    }

    #[inline(always)]
    pub(super) fn holds(&self, balls: &BallBits, radii: usize) -> bool {
        radii <= self.max_radius + 1
            && balls.lines.len() * LINE_BYTES >= self.bytes(radii)
            && balls.row_vectors * self.routines.bits <= 8 * self.row_bytes
    }

    /// The number of nodes that the window's first vector stands for.
    pub fn glimpsed_nodes(&self) -> u32 {
        let bits = self.window_bits.min(self.routines.bits);
        (if self.directed { bits } else { 2 * bits - usize::from(self.n.is_multiple_of(2)) }) as u32
    }

    /// The balls of no steps, from which all others are extended.
    pub fn origin(&self) -> BallBits {
        BallBits { is_origin: true, ..self.with_radii(1, true) }
    }

    /// Room for every radius, of which only radius 0 is filled in. Balls that are only counted,
    /// and never `extended`, may need fewer bits.
    pub fn balls(&self, extended: bool) -> BallBits {
        self.with_radii(self.max_radius + 1, extended)
    }

    fn with_radii(&self, radii: usize, extended: bool) -> BallBits {
        let mut lines = vec![Line([0; LINE_BYTES]); self.bytes(radii).div_ceil(LINE_BYTES)];
        for shift in 0..8 {
            let first = (self.n - shift % self.n) % self.n;
            for bit in (first..8 * self.row_bytes).step_by(self.n) {
                let byte = shift * self.row_bytes + bit / 8;
                lines[byte / LINE_BYTES].0[byte % LINE_BYTES] |= 1 << (bit % 8);
            }
        }
        let row_bits = if extended { 8 * self.row_bytes } else { self.n + self.window_bits + 7 };
        BallBits {
            lines,
            row_vectors: row_bits.div_ceil(self.routines.bits),
            is_origin: false,
            scratch: Vec::new(),
        }
    }
}

fn low_bits(count: usize) -> Line {
    Line(std::array::from_fn(|byte| ((1u16 << count.saturating_sub(8 * byte).min(8)) - 1) as u8))
}
