//! Where each bit of each ball lives.

use super::{Kernel, Routines, reduce};

/// The bytes of the widest vector, which is also the alignment of all balls.
pub(super) const LINE_BYTES: usize = 64;

/// The rows of a ball: one for each bit of a byte, so that every node begins a byte in one of them.
pub(super) const ROWS: usize = 8;

/// The shift of the last row, and so the bits at the end of a row that cannot be relied on.
pub(super) const MAX_SHIFT: usize = ROWS - 1;

/// The bytes of one of the widest vectors, aligned as such.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line(pub [u8; LINE_BYTES]);

impl Line {
    /// A line with no bit set.
    pub const ZERO: Line = Line([0; LINE_BYTES]);

    /// A line whose first `count` bits are set.
    fn low_bits(count: usize) -> Line {
        Line(std::array::from_fn(|byte| {
            let bits = count.saturating_sub(8 * byte).min(8);
            ((1u16 << bits) - 1) as u8
        }))
    }
}

/// The balls of one set of steps: for each radius, eight rows. Bit `p` of row `t` is node
/// `p + t` modulo `n`.
pub struct BallBits {
    lines: Vec<Line>,
    /// How many vectors of each row are kept current.
    pub(super) row_vectors: usize,
    /// Whether these are the balls of no steps, stored once because every radius has the same.
    pub(super) is_origin: bool,
    /// Room for the offsets that extending reads at.
    pub(super) scratch: Vec<i32>,
}

impl BallBits {
    /// The first byte of the ball of radius 0, for reading.
    #[inline(always)]
    pub(super) fn as_ptr(&self) -> *const u8 {
        self.lines.as_ptr().cast()
    }

    /// The first byte of the ball of radius 0, for writing.
    #[inline(always)]
    pub(super) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.lines.as_mut_ptr().cast()
    }
}

/// The geometry that all balls of one search share.
pub struct BallLayout {
    pub(super) routines: Routines,
    pub(super) n: usize,
    pub(super) directed: bool,
    /// The length of a row, which is a whole number of vectors.
    pub(super) row_bytes: usize,
    /// Counting reads a *window* of nodes: all but node 0, or if undirected the upper half.
    pub(super) window_bits: usize,
    /// The bits of the window's last vector that belong to it.
    pub(super) last_mask: Line,
    /// The window's first bit if it is node `n/2`, which is its own mirror image.
    pub(super) antipode_mask: Line,
    /// The mask of any vector of the window but the last.
    pub(super) all_ones: Line,
    /// How far round the ring one vector of a row is from the next.
    pub(super) vector_bits_mod_n: usize,
    /// For each step `s` and each `j = 0, 1, −1, 2, …`, where the window of the ball of radius
    /// `r − |j|` rotated by `j·s` starts, in bytes from the ball of radius `r`.
    rotations: Vec<i32>,
    max_radius: usize,
}

impl BallLayout {
    /// The layout of balls up to that radius, for `n ≥ 4`. It asserts that byte offsets fit in 31 bits.
    pub fn new(n: usize, directed: bool, max_radius: usize, kernel: Kernel) -> Self {
        let window_bits = if directed { n - 1 } else { n / 2 };
        let routines = kernel.routines(window_bits);
        // A window or a vector may start at any node.
        let row_bits = n + window_bits.max(routines.bits) + MAX_SHIFT;
        let has_antipode = !directed && n.is_multiple_of(2);
        let mut layout = BallLayout {
            routines,
            n,
            directed,
            row_bytes: row_bits.next_multiple_of(routines.bits) / 8,
            window_bits,
            last_mask: Line::low_bits((window_bits - 1) % routines.bits + 1),
            antipode_mask: if has_antipode { Line::low_bits(1) } else { Line::ZERO },
            all_ones: Line([u8::MAX; LINE_BYTES]),
            vector_bits_mod_n: routines.bits % n,
            rotations: Vec::new(),
            max_radius,
        };
        assert!(i32::try_from((max_radius + 1) * layout.ball_bytes()).is_ok());
        layout.rotations = layout.table_of_rotations();
        layout
    }

    /// The offsets of every step's rotations, up to the greatest radius.
    fn table_of_rotations(&self) -> Vec<i32> {
        // The window ends with node n − 1, and has as many nodes as there are steps.
        let window_start = self.n - self.window_bits;
        let max_step = self.window_bits;
        let mut table = Vec::with_capacity((max_step + 1) * self.loads(self.max_radius));
        for step in 0..=max_step {
            self.each_rotation(window_start, step, self.max_radius, |byte, hops| {
                table.push(byte as i32 - (hops * self.ball_bytes()) as i32);
            });
        }
        table
    }

    /// For each `j = 0, 1, −1, 2, …` up to the radius, visits the byte of a ball that begins with
    /// the node `start − j·step`, and `|j|`. If the network is directed, `j` is never negative.
    #[inline(always)]
    pub(super) fn each_rotation(
        &self,
        start: usize,
        step: usize,
        radius: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let n = self.n;
        let mut behind = start;
        let mut ahead = start;
        visit(self.byte_of(start), 0);
        for hops in 1..=radius {
            behind = reduce(behind + n - step, n);
            visit(self.byte_of(behind), hops);
            if !self.directed {
                ahead = reduce(ahead + step, n);
                visit(self.byte_of(ahead), hops);
            }
        }
    }

    /// The byte of a shifted ball that begins with this node.
    #[inline(always)]
    pub(super) fn byte_of(&self, node: usize) -> usize {
        node % ROWS * self.row_bytes + node / ROWS
    }

    /// The lines that a window takes.
    #[inline(always)]
    pub(super) fn window_lines(&self) -> usize {
        self.window_bits.div_ceil(8 * LINE_BYTES)
    }

    /// The number of rotations that make up a ball of that radius.
    #[inline(always)]
    pub(super) fn loads(&self, radius: usize) -> usize {
        1 + if self.directed { radius } else { 2 * radius }
    }

    /// The offsets of the windows whose union is the ball of that radius with `step` added.
    #[inline(always)]
    pub(super) fn rotations(&self, step: u32, radius: usize) -> &[i32] {
        let first = step as usize * self.loads(self.max_radius);
        &self.rotations[first..][..self.loads(radius)]
    }

    /// The bytes of the ball of one radius.
    #[inline(always)]
    pub(super) fn ball_bytes(&self) -> usize {
        ROWS * self.row_bytes
    }

    /// The bytes for so many radii. A load may pass the end of a row by less than one vector.
    fn bytes(&self, radii: usize) -> usize {
        radii * self.ball_bytes() + LINE_BYTES
    }

    /// Whether the routines stay within `balls` if they touch so many radii.
    #[inline(always)]
    pub(super) fn holds(&self, balls: &BallBits, radii: usize) -> bool {
        radii <= self.max_radius + 1
            && balls.lines.len() * LINE_BYTES >= self.bytes(radii)
            && balls.row_vectors * self.routines.bits <= 8 * self.row_bytes
    }

    /// The vectors of the window that a glimpse can look at, which are all but the last.
    #[inline(always)]
    pub fn glimpses(&self) -> usize {
        (self.window_bits - 1) >> self.routines.bits.ilog2()
    }

    /// The number of nodes that one of those vectors stands for.
    #[inline(always)]
    pub fn glimpsed_nodes(&self, vector: usize) -> u32 {
        let bits = self.routines.bits as u32;
        if self.directed {
            bits
        } else if vector == 0 && self.n.is_multiple_of(2) {
            // The first bit is node n/2, which is its own mirror image.
            2 * bits - 1
        } else {
            2 * bits
        }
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

    /// As [`balls`](Self::balls), with room for so many radii.
    fn with_radii(&self, radii: usize, extended: bool) -> BallBits {
        let mut lines = vec![Line::ZERO; self.bytes(radii).div_ceil(LINE_BYTES)];
        let row_bits = 8 * self.row_bytes;
        // The ball of radius 0 is node 0, wherever a row has it.
        for row in 0..ROWS {
            let first_bit = (self.n - row % self.n) % self.n;
            for bit in (first_bit..row_bits).step_by(self.n) {
                let byte = row * self.row_bytes + bit / 8;
                lines[byte / LINE_BYTES].0[byte % LINE_BYTES] |= 1 << (bit % 8);
            }
        }
        let current_bits = if extended { row_bits } else { self.n + self.window_bits + MAX_SHIFT };
        BallBits {
            lines,
            row_vectors: current_bits.div_ceil(self.routines.bits),
            is_origin: false,
            scratch: Vec::new(),
        }
    }
}
