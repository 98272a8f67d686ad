//! A first look at many last steps in the eight [lanes](super::lanes), which drops most of them.
//!
//! It sees one line of nodes, whose middle is the middle of the ring. An undirected step is taken one
//! way only. The other way gives the mirror image of the same line, so reversing the line at the end
//! saves half of the loads.

use super::lanes::Contender;
use super::layout::{LINE_BYTES, Line};
use super::reduce;
use super::vector::Vector;

/// So many steps share one reduction across the words of a vector: one for each byte of a word.
const BATCH: usize = 8;

/// The lines of so many steps are gathered together, which keeps several loads under way.
const GROUP: usize = 4;

/// The vectors of a line, for the narrowest kernel.
const MOST_VECTORS_IN_A_LINE: usize = 4;

/// Where the screen's loads are, for every step.
pub(super) struct Screen {
    max_step: usize,
    radius: usize,
    /// The byte of the balls at which the line starts in the greatest row.
    unmoved_start: usize,
    /// For each step from 0 and each number of its hops from 1, the byte at which the line starts in
    /// the row of the radius that is left.
    starts: Vec<u32>,
    is_mirrored: bool,
    /// The bits by which each word of a reversed line is moved to meet the nodes that it mirrors.
    shift: u32,
    /// The nodes whose mirror image that moves out of their word. They are taken as reached.
    unseen: Line,
}

impl Screen {
    /// The screen for balls up to that radius, whose rows have so many bytes.
    pub fn new(n: usize, directed: bool, radius: usize, row_bytes: usize) -> Self {
        assert!(u32::try_from((radius + 1) * row_bytes).is_ok());
        // The line is centred on node n/2. Adding a multiple of n keeps the difference positive.
        let first_node = (n.div_ceil(2) + n * LINE_BYTES - LINE_BYTES / 2) % n;
        let max_step = if directed { n - 1 } else { n / 2 };
        let mut starts = Vec::with_capacity((max_step + 1) * radius);
        for step in 0..=max_step {
            let mut node = first_node;
            for hops in 1..=radius {
                node = reduce(node + n - step, n);
                starts.push(((radius - hops) * row_bytes + node) as u32);
            }
        }

        // For an even n the middle is a node, so a reversed line is off by one node.
        let mut shift = 0;
        let mut unseen = Line::ZERO;
        if n.is_multiple_of(2) {
            shift = 8;
            for byte in (0..LINE_BYTES).step_by(8) {
                // Node n/2 is its own mirror image.
                if byte != LINE_BYTES / 2 {
                    unseen.0[byte] = u8::MAX;
                }
            }
        }
        let unmoved_start = radius * row_bytes + first_node;
        Screen { max_step, radius, unmoved_start, starts, is_mirrored: !directed, shift, unseen }
    }

    /// Appends the steps that miss no node of the line in some lane.
    ///
    /// # Safety
    /// The processor has the instructions of `V`, and `balls` has the rows that the screen was made
    /// for, each with a line more than `n` nodes.
    #[inline(always)]
    pub unsafe fn keep<V: Vector>(
        &self,
        balls: *const u8,
        steps: &[u32],
        kept: &mut Vec<Contender>,
    ) {
        assert!(steps.iter().copied().fold(0, u32::max) as usize <= self.max_step);
        for batch in steps.chunks(BATCH) {
            // A short batch repeats its first step.
            let mut padded = [batch[0]; BATCH];
            match batch.first_chunk() {
                Some(&whole) => padded = whole,
                None => padded[..batch.len()].copy_from_slice(batch),
            }
            let (groups, _) = padded.as_chunks::<GROUP>();
            // SAFETY: the caller's promise, and the assertion.
            let [a, b, c, d] = unsafe { self.lines::<V>(balls, groups[0]) };
            // SAFETY: as for the first group.
            let [e, f, g, h] = unsafe { self.lines::<V>(balls, groups[1]) };

            // Each round halves the bytes that a step has in each word, until it has one.
            let even_steps = halved(halved(a, e, 32), halved(c, g, 32), 16);
            let odd_steps = halved(halved(b, f, 32), halved(d, h, 32), 16);
            let mut lanes_by_step = halved(even_steps, odd_steps, 8).and_of_words();

            lanes_by_step &= u64::MAX >> (8 * (BATCH - batch.len()));
            while lanes_by_step != 0 {
                let index = lanes_by_step.trailing_zeros() as usize / 8;
                let lanes = (lanes_by_step >> (8 * index)) as u8;
                kept.push(Contender { step: batch[index], lanes });
                lanes_by_step &= !(0xff << (8 * index));
            }
        }
    }

    /// For each step, a vector in which a lane has every bit if it has every node of the line.
    ///
    /// # Safety
    /// As [`keep`](Self::keep), and no step is above the greatest.
    #[inline(always)]
    unsafe fn lines<V: Vector>(&self, balls: *const u8, steps: [u32; GROUP]) -> [V; GROUP] {
        let vectors = LINE_BYTES / V::BYTES;
        // SAFETY: the table has a start for each step and number of hops. Each line starts at a node
        // of a row, and `unseen` is a line.
        unsafe {
            let nothing = V::load(balls).splat(0);
            let mut unmoved = [nothing; MOST_VECTORS_IN_A_LINE];
            for (index, vector) in unmoved[..vectors].iter_mut().enumerate() {
                *vector = V::load(balls.add(self.unmoved_start + index * V::BYTES));
            }
            let mut lines = [unmoved; GROUP];
            for hop in 0..self.radius {
                for (line, &step) in lines.iter_mut().zip(&steps) {
                    let start = *self.starts.get_unchecked(step as usize * self.radius + hop);
                    let start = balls.add(start as usize);
                    for (index, vector) in line[..vectors].iter_mut().enumerate() {
                        *vector = vector.or(V::load(start.add(index * V::BYTES)));
                    }
                }
            }

            let mut reached = [nothing.splat(u64::MAX); GROUP];
            for (reached, line) in reached.iter_mut().zip(lines) {
                for index in 0..vectors {
                    let mut nodes = line[index];
                    if self.is_mirrored {
                        let image = line[vectors - 1 - index].reversed().shift_left(self.shift);
                        let unseen = V::load(self.unseen.0.as_ptr().add(index * V::BYTES));
                        nodes = nodes.or(image).or(unseen);
                    }
                    *reached = reached.and(nodes);
                }
            }
            reached
        }
    }
}

/// Takes the words as pairs of fields of so many bits. In each pair of the result, the lower field has
/// the bits that are in both fields of `low`, and the upper field those that are in both of `high`.
#[inline(always)]
fn halved<V: Vector>(low: V, high: V, bits: u32) -> V {
    let lower_fields = u64::MAX / ((1 << bits) + 1);
    let low = low.and(low.shift_right(bits)).and(low.splat(lower_fields));
    let high = high.and(high.shift_left(bits)).and(high.splat(!lower_fields));
    low.or(high)
}
