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

/// The balls up to this radius have so few nodes that those are set one by one.
const SPARSE_RADIUS: usize = 2;

/// One of the rotated balls that a union is made of.
#[derive(Clone, Copy)]
struct Source {
    radius: usize,
    /// The node to which it is rotated.
    centre: usize,
}

/// The buffers in which a ball grows hop by hop. They serve for one network after another.
pub struct Flood {
    routines: Routines,
    n: usize,
    is_directed: bool,
    /// How far one hop can move. The first is 0, for staying.
    offsets: Vec<usize>,
    /// The words of one ball. It goes on past node `n − 1`, for a block and a word or more.
    ball_words: usize,
    /// The ball of each radius so far, one after another from radius 0.
    balls: Vec<u64>,
    /// The union that is made next.
    sources: Vec<Source>,
}

impl Flood {
    /// The fewest nodes that it takes: a ball is repeated word by word, so it must fill one.
    pub const LEAST_NODES: u64 = 64;

    /// Empty buffers, for the widest instructions that `kernel` allows.
    pub fn new(kernel: Kernel) -> Self {
        Flood {
            routines: kernel.widest(),
            n: 0,
            is_directed: false,
            offsets: Vec::new(),
            ball_words: 0,
            balls: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Takes these steps, and makes their balls up to a radius.
    pub fn grow(&mut self, n: u64, steps: impl Iterator<Item = u64>, directed: bool, radius: u64) {
        assert!(n >= Self::LEAST_NODES);
        self.n = n as usize;
        self.is_directed = directed;
        self.offsets.clear();
        self.offsets.push(0);
        for step in steps {
            assert!(step < n);
            self.offsets.push(step as usize);
            if !directed && step > 0 {
                self.offsets.push((n - step) as usize);
            }
        }
        self.ball_words = self.n / 64 + BLOCK + 2;
        self.balls.clear();
        self.balls.resize((radius as usize + 1) * self.ball_words, 0);
        for radius in 0..=radius as usize {
            if radius <= SPARSE_RADIUS {
                self.set_sparse_ball(radius);
            } else {
                self.list_one_more_hop(radius - 1);
                // SAFETY: the routines were chosen for this processor, and the sources are balls
                // before this one, rotated to nodes.
                unsafe { (self.routines.fill_flood)(self, radius) };
            }
            repeat(&mut self.balls[radius * self.ball_words..][..self.ball_words], self.n);
        }
    }

    /// The nodes that are more than one hop beyond the largest ball. If the network is undirected, a node
    /// and its mirror image count as one. The count ends once it is above `most`.
    pub fn missed_after_hop(&mut self, most: u64) -> u64 {
        self.list_one_more_hop(self.radius());
        self.count_missed(most)
    }

    /// As [`missed_after_hop`](Self::missed_after_hop), for the nodes that the largest ball would
    /// miss with one more step.
    pub fn missed_with_step(&mut self, step: u64, most: u64) -> u64 {
        assert!(step < self.n as u64);
        // A route with some hops of the new step has that many fewer for the others.
        let mut centre = 0;
        self.sources.clear();
        self.sources.push(Source { radius: self.radius(), centre });
        for radius in (0..self.radius()).rev() {
            centre = reduce(centre + step as usize, self.n);
            self.sources.push(Source { radius, centre });
            if !self.is_directed {
                self.sources.push(Source { radius, centre: reduce(self.n - centre, self.n) });
            }
        }
        self.count_missed(most)
    }

    /// The radius of the largest ball.
    fn radius(&self) -> usize {
        self.balls.len() / self.ball_words - 1
    }

    /// Sets the nodes of a ball of radius 0, 1 or 2.
    fn set_sparse_ball(&mut self, radius: usize) {
        let ball = &mut self.balls[radius * self.ball_words..];
        let first_hops = if radius == 2 { &self.offsets[..] } else { &[0] };
        let second_hops = if radius > 0 { &self.offsets[..] } else { &[0] };
        for (index, first) in first_hops.iter().enumerate() {
            for second in &second_hops[index..] {
                let node = reduce(first + second, self.n);
                ball[node / 64] |= 1 << (node % 64);
            }
        }
    }

    /// Lists the sources of the ball that has one hop more than this radius.
    fn list_one_more_hop(&mut self, radius: usize) {
        self.sources.clear();
        self.sources.extend(self.offsets.iter().map(|&centre| Source { radius, centre }));
    }

    /// The nodes that the union of the sources misses.
    fn count_missed(&self, most: u64) -> u64 {
        // SAFETY: the routines were chosen for this processor, and the sources are balls that are
        // made, rotated to nodes.
        unsafe { (self.routines.count_flood)(self, most) }
    }
}

/// Writes the union of the sources as the ball of this radius, up to node `n − 1` or further.
///
/// # Safety
/// As [`union_block`].
#[inline(always)]
pub(super) unsafe fn fill<V: Vector>(flood: &mut Flood, radius: usize) {
    for start in (0..flood.n).step_by(BLOCK_NODES) {
        // SAFETY: the caller's promise, and `start` is a node.
        let block = unsafe { union_block::<V>(flood, start) };
        flood.balls[radius * flood.ball_words + start / 64..][..BLOCK].copy_from_slice(&block);
    }
}

/// See [`Flood::missed_after_hop`]. The union of the sources is counted as it is made, and not stored.
///
/// # Safety
/// As [`union_block`].
#[inline(always)]
pub(super) unsafe fn count<V: Vector>(flood: &Flood, most: u64) -> u64 {
    // These nodes from 0 on show every node or its mirror image.
    let distinct_nodes = if flood.is_directed { flood.n } else { flood.n / 2 + 1 };
    let mut missed = 0;
    for start in (0..distinct_nodes).step_by(BLOCK_NODES) {
        // SAFETY: the caller's promise, and `start` is a node.
        let block = unsafe { union_block::<V>(flood, start) };
        let nodes = BLOCK_NODES.min(distinct_nodes - start);
        for word in &block[..nodes / 64] {
            missed += u64::from(word.count_zeros());
        }
        if let Some(word) = block.get(nodes / 64) {
            missed += u64::from((!word & !(u64::MAX << (nodes % 64))).count_ones());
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

/// The block of nodes from `start` on, in the union of the sources.
///
/// # Safety
/// The processor has the instructions of `V`, and `start < n`. Each source is a ball that the flood
/// holds, and its centre is a node.
#[inline(always)]
unsafe fn union_block<V: Vector>(flood: &Flood, start: usize) -> [u64; BLOCK] {
    let n = flood.n;
    let mut block = [0u64; BLOCK];
    let vectors = BLOCK / V::WORDS;
    // SAFETY: the loads begin at a node, and end within a block and a word. No vector is narrower
    // than two words.
    unsafe {
        let zero = V::load(block.as_ptr().cast());
        let mut unions = [zero; BLOCK / 2];
        for source in &flood.sources {
            let node = reduce(start + n - source.centre, n);
            let first_word = flood.balls.as_ptr().add(source.radius * flood.ball_words + node / 64);
            let shift = node as u32 % 64;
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
        let (&last_step, other_steps) = steps.split_last().unwrap();
        for radius in 1..9 {
            let expected = count_beyond(&distances[..distinct_nodes as usize], radius) as u64;
            flood.grow(n, steps.iter().copied(), directed, radius - 1);
            assert_eq!(flood.missed_after_hop(expected), expected, "{n} {steps:?} {radius}");
            if expected > 0 {
                let most = expected / 2;
                assert!(flood.missed_after_hop(most) > most, "{n} {steps:?} {radius}");
            }
            flood.grow(n, other_steps.iter().copied(), directed, radius);
            assert_eq!(flood.missed_with_step(last_step, n), expected, "{n} {steps:?} {radius}");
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
