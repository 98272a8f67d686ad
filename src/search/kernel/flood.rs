//! How many nodes one set of steps leaves beyond a radius, with a bit for each node.
//!
//! It needs no table for its `n`, so it suits a search that tries few sets for each of many sizes.

use super::generic::Vector;
use super::{Kernel, Routines};

/// The words that are worked on at once: a whole number of vectors of any kernel.
const BLOCK: usize = 16;

pub struct Flood {
    routines: Routines,
    n: usize,
    /// The nodes from 0 on that show every node or its mirror image.
    distinct: usize,
    /// How far a hop or a rest moves.
    offsets: Vec<usize>,
    /// A ball and room for the next. Each goes on past node `n − 1`, for a block and a word or more.
    balls: [Vec<u64>; 2],
}

impl Flood {
    pub const LEAST_NODES: u64 = 64;

    pub fn new(kernel: Kernel) -> Self {
        Flood {
            routines: kernel.widest(),
            n: 0,
            distinct: 0,
            offsets: Vec::new(),
            balls: Default::default(),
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
        (self.n, self.distinct) = (n as usize, if directed { n } else { n / 2 + 1 } as usize);
        self.offsets.clear();
        self.offsets.push(0);
        for step in steps {
            assert!(step < n);
            self.offsets.push(step as usize);
            self.offsets.extend((!directed && step > 0).then_some((n - step) as usize));
        }
        self.balls[0].clear();
        self.balls.iter_mut().for_each(|ball| ball.resize(self.n / 64 + BLOCK + 2, 0));
        for (index, first) in self.offsets.iter().enumerate() {
            for node in self.offsets[index..].iter().map(|second| reduce(first + second, self.n)) {
                self.balls[0][node / 64] |= 1 << (node % 64);
            }
        }
        // SAFETY: the routines were chosen for this processor, the balls have that length, and each
        // offset is a node.
        unsafe { (self.routines.flood)(self, radius - 2, most) }
    }
}

/// A node, given one below `2n`.
#[inline(always)]
fn reduce(node: usize, n: usize) -> usize {
    node.min(node.wrapping_sub(n))
}

/// Repeats the first `n ≥ 64` bits to the end.
#[inline(always)]
fn repeat(ball: &mut [u64], n: usize) {
    let (last, shift) = (n / 64, n % 64);
    ball[last] = ball[last] & !(u64::MAX << shift) | ball[0] << shift;
    for word in last + 1..ball.len() {
        ball[word] = ball[word - last - 1] >> 1 >> (63 - shift) | ball[word - last] << shift;
    }
}

/// See [`Flood::missed`], after so many more `hops`.
///
/// # Safety
/// The processor has the instructions of `V`, and the flood is as `missed` leaves it.
#[inline(always)]
pub(super) unsafe fn spread<V: Vector>(flood: &mut Flood, hops: u64, most: u64) -> u64 {
    let Flood { n, distinct, offsets, balls: [ball, next], .. } = flood;
    for _ in 1..hops {
        repeat(ball, *n);
        for (start, target) in (0..*n).step_by(64 * BLOCK).zip(next.as_chunks_mut().0) {
            // SAFETY: the caller's promise, and `start` is a node.
            *target = unsafe { block::<V>(ball, *n, offsets, start) };
        }
        std::mem::swap(ball, next);
    }
    repeat(ball, *n);
    let (offsets, mut missed) = (if hops == 0 { &offsets[..1] } else { offsets }, 0);
    for start in (0..*distinct).step_by(64 * BLOCK) {
        // SAFETY: as above.
        let words = unsafe { block::<V>(ball, *n, offsets, start) };
        for (word, first) in words.into_iter().zip((start..*distinct).step_by(64)) {
            missed += u64::from((!word << 64usize.saturating_sub(*distinct - first)).count_ones());
        }
        if missed > most {
            break;
        }
    }
    missed
}

/// The nodes from `start` on of the next ball.
///
/// # Safety
/// As [`spread`], and `start < n`.
#[inline(always)]
unsafe fn block<V: Vector>(
    ball: &[u64],
    n: usize,
    offsets: &[usize],
    start: usize,
) -> [u64; BLOCK] {
    let (mut words, vectors) = ([0u64; BLOCK], 8 * BLOCK / V::BYTES);
    // SAFETY: the loads begin at a node, and end within a block and a word. No vector is narrower
    // than two words.
    unsafe {
        let mut unions = [V::load(words.as_ptr().cast()); BLOCK / 2];
        for offset in offsets {
            let place = reduce(start + n - offset, n);
            let (bytes, shift) =
                (ball.as_ptr().cast::<u8>().add(place / 64 * 8), place as u32 % 64);
            for (index, union) in unions[..vectors].iter_mut().enumerate() {
                let (low, high) = (
                    V::load(bytes.add(index * V::BYTES)),
                    V::load(bytes.add(index * V::BYTES + 8)),
                );
                *union = union.or(low.shift_right(shift)).or(high.add(high).shift_left(63 - shift));
            }
        }
        for (index, union) in unions[..vectors].iter().enumerate() {
            union.store(words.as_mut_ptr().cast::<u8>().add(index * V::BYTES));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn every_kernel_matches_a_queue() {
        let mut random = fastrand::Rng::with_seed(18);
        let mut floods = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512].map(Flood::new);
        let sizes = (64..200)
            .chain((1..6).flat_map(|blocks| 1024 * blocks - 2..1024 * blocks + 3))
            .chain([70]);
        for (n, directed) in sizes.flat_map(|n| [(n, false), (n, true)]) {
            let steps: Vec<u64> = (0..2 + n % 4).map(|_| random.u64(..n)).collect();
            let distances = oracle::distances(n, &steps, directed);
            let nodes = &distances[..if directed { n } else { n / 2 + 1 } as usize];
            for radius in 2..9 {
                let expected =
                    nodes.iter().filter(|own| own.is_none_or(|own| own > radius)).count() as u64;
                for flood in &mut floods {
                    let mut missed =
                        |most| flood.missed(n, steps.iter().copied(), directed, radius, most);
                    assert_eq!(missed(expected), expected, "{n} {steps:?} {radius}");
                    assert!(expected == 0 || missed(expected / 2) > expected / 2);
                }
            }
        }
    }
}
