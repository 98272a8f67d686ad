//! How many nodes one set of steps leaves beyond a radius, with a bit for each node.
//!
//! It needs no table for its `n`, so it suits a search that tries few sets for each of many sizes.

use super::vector::Vector;
use super::{Kernel, Routines, reduce};

/// The words that are worked on at once: a whole number of vectors of any kernel. More of them
/// share the arithmetic for each offset, but they must all stay in registers.
const BLOCK: usize = 16;

/// The nodes in a block.
const BLOCK_NODES: usize = 64 * BLOCK;

/// The buffers in which a ball grows hop by hop. They serve for one network after another.
pub struct Flood {
    routines: Routines,
    n: usize,
    /// The nodes from 0 on that show every node or its mirror image.
    distinct_nodes: usize,
    /// How far one hop can move. The first is 0, for staying.
    offsets: Vec<usize>,
    /// The ball so far. It goes on past node `n − 1`, for a block and a word or more.
    ball: Vec<u64>,
    /// Room for the next ball, of the same length.
    next_ball: Vec<u64>,
}

impl Flood {
    /// The fewest nodes that it takes: a ball is repeated word by word, so it must fill one.
    pub const LEAST_NODES: u64 = 64;

    /// Empty buffers, for the widest instructions that `kernel` allows.
    pub fn new(kernel: Kernel) -> Self {
        Flood {
            routines: kernel.widest(),
            n: 0,
            distinct_nodes: 0,
            offsets: Vec::new(),
            ball: Vec::new(),
            next_ball: Vec::new(),
        }
    }

    /// The nodes beyond a radius of 2 or more, with a node and its mirror image as one. The count
    /// ends once it is above `most`.
    pub fn missed(
        &mut self,
        n: u64,
        steps: impl Iterator<Item = u64>,
        directed: bool,
        radius: u64,
        most: u64,
    ) -> u64 {
        assert!(n >= Self::LEAST_NODES && radius >= 2);
        self.n = n as usize;
        self.distinct_nodes = if directed { self.n } else { self.n / 2 + 1 };
        self.offsets.clear();
        self.offsets.push(0);
        for step in steps {
            assert!(step < n);
            self.offsets.push(step as usize);
            if !directed && step > 0 {
                self.offsets.push((n - step) as usize);
            }
        }

        let words = self.n / 64 + BLOCK + 2;
        self.ball.clear();
        self.ball.resize(words, 0);
        self.next_ball.resize(words, 0);
        // The ball of radius 2 has so few nodes that they are set one by one.
        for (index, first) in self.offsets.iter().enumerate() {
            for second in &self.offsets[index..] {
                let node = reduce(first + second, self.n);
                self.ball[node / 64] |= 1 << (node % 64);
            }
        }
        // SAFETY: the routines were chosen for this processor, the balls have that length, and each
        // offset is a node.
        unsafe { (self.routines.spread_flood)(self, radius - 2, most) }
    }
}

/// See [`Flood::missed`], after so many more `hops`.
///
/// # Safety
/// The processor has the instructions of `V`, and the flood is as `missed` leaves it.
#[inline(always)]
pub(super) unsafe fn spread<V: Vector>(flood: &mut Flood, hops: u64, most: u64) -> u64 {
    let Flood { n, distinct_nodes, offsets, ball, next_ball, .. } = flood;
    for _ in 1..hops {
        repeat(ball, *n);
        let (blocks, _) = next_ball.as_chunks_mut();
        for (start, block) in (0..*n).step_by(BLOCK_NODES).zip(blocks) {
            // SAFETY: the caller's promise, and `start` is a node.
            *block = unsafe { block_after_hop::<V>(ball, *n, offsets, start) };
        }
        std::mem::swap(ball, next_ball);
    }
    repeat(ball, *n);

    // The last ball is counted as it is made, and not stored. With no hop left, the nodes stay.
    let last_offsets = if hops == 0 { &offsets[..1] } else { offsets };
    let mut missed = 0;
    for start in (0..*distinct_nodes).step_by(BLOCK_NODES) {
        // SAFETY: as above.
        let block = unsafe { block_after_hop::<V>(ball, *n, last_offsets, start) };
        for (word, first_node) in block.into_iter().zip((start..*distinct_nodes).step_by(64)) {
            let surplus_bits = 64usize.saturating_sub(*distinct_nodes - first_node);
            missed += u64::from((!word << surplus_bits).count_ones());
        }
        if missed > most {
            break;
        }
    }
    missed
}

/// Repeats the first `n ≥ 64` bits to the end.
#[inline(always)]
fn repeat(ball: &mut [u64], n: usize) {
    let last = n / 64;
    let shift = n % 64;
    let last_nodes = ball[last] & !(u64::MAX << shift);
    ball[last] = last_nodes | (ball[0] << shift);
    for word in last + 1..ball.len() {
        // This shifts by 64 − shift in two goes, since that may be a whole word.
        let carried = (ball[word - last - 1] >> 1) >> (63 - shift);
        ball[word] = carried | (ball[word - last] << shift);
    }
}

/// The block of nodes from `start` on, once `ball` has spread by each of the offsets.
///
/// # Safety
/// As [`spread`], and `start < n`.
#[inline(always)]
unsafe fn block_after_hop<V: Vector>(
    ball: &[u64],
    n: usize,
    offsets: &[usize],
    start: usize,
) -> [u64; BLOCK] {
    let mut block = [0u64; BLOCK];
    let vectors = BLOCK / V::WORDS;
    // SAFETY: the loads begin at a node, and end within a block and a word. No vector is narrower
    // than two words.
    unsafe {
        let zero = V::load(block.as_ptr().cast());
        let mut unions = [zero; BLOCK / 2];
        for offset in offsets {
            let source = reduce(start + n - offset, n);
            let first_word = ball.as_ptr().add(source / 64);
            let shift = source as u32 % 64;
            for (index, union) in unions[..vectors].iter_mut().enumerate() {
                let words = V::load(first_word.add(index * V::WORDS).cast());
                let next_words = V::load(first_word.add(index * V::WORDS + 1).cast());
                // This shifts by 64 − shift in two goes, since that may be a whole word.
                let carried = next_words.add(next_words).shift_left(63 - shift);
                *union = union.or(words.shift_right(shift)).or(carried);
            }
        }
        for (index, union) in unions[..vectors].iter().enumerate() {
            union.store(block.as_mut_ptr().add(index * V::WORDS).cast());
        }
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;
    use crate::search::kernel::tests::{assert_is_kernel, count_beyond, with_each_kernel};

    /// Checks one network at several radii, with a limit that is just met and one that is passed.
    fn check(flood: &mut Flood, n: u64, steps: &[u64], directed: bool) {
        let distances = oracle::distances(n, steps, directed);
        let distinct_nodes = if directed { n } else { n / 2 + 1 };
        for radius in 2..9 {
            let expected = count_beyond(&distances[..distinct_nodes as usize], radius) as u64;
            let mut missed = |most| flood.missed(n, steps.iter().copied(), directed, radius, most);
            assert_eq!(missed(expected), expected, "{n} {steps:?} {radius}");
            if expected > 0 {
                assert!(missed(expected / 2) > expected / 2, "{n} {steps:?} {radius}");
            }
        }
    }

    #[test]
    fn every_kernel_matches_a_queue() {
        let mut sizes: Vec<u64> = (Flood::LEAST_NODES..200).collect();
        for blocks in 1..6 {
            let edge = blocks * BLOCK_NODES as u64;
            sizes.extend(edge - 2..=edge + 2);
        }
        sizes.push(70);
        with_each_kernel("flood", |kernel| {
            let mut random = fastrand::Rng::with_seed(18);
            let mut reused = Flood::new(kernel);
            assert_is_kernel(&reused.routines, kernel);
            for &n in &sizes {
                for directed in [false, true] {
                    let steps: Vec<u64> = (0..2 + n % 4).map(|_| random.u64(..n)).collect();
                    // Used buffers hold stale bits. New ones have no spare capacity, which would
                    // hide a stray load from a memory checker.
                    check(&mut reused, n, &steps, directed);
                    check(&mut Flood::new(kernel), n, &steps, directed);
                }
            }
        });
    }
}
