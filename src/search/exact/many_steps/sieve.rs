//! Rule 6: a short relation makes any set lose, which rules out last steps at a few look-ups each.
//!
//! If a vector of the prefix leads to the same node as `j` hops of a last step, the two make a
//! relation. It loses if `j` is within the vector's [reach](super::losers).

use std::sync::Arc;

use super::MAX_NODES;
use super::losers::{BLOCK_LEN, Losers, MAX_HOPS, MAX_PREFIX, SharedLosers};
use super::select::select;
use crate::search::space::Space;

// Positions on the ring are summed in 32 bits, from an offset that keeps them positive.
const _: () = assert!((2 * MAX_HOPS + BLOCK_LEN + 1) as u64 * MAX_NODES <= i32::MAX as u64);

/// One thread's sieve.
pub(super) struct Sieve<'a> {
    space: &'a Space,
    source: &'a SharedLosers,
    /// The relations that lose to some incumbent, perhaps an old one.
    losers: Arc<Losers>,
    /// For each node, the greatest reach of a vector of the prefix that leads there.
    /// A block may run past the last node into a spare end.
    reaches: Vec<u8>,
    ring: Modulus,
    /// The steps that have survived so far, and room for those that survive the next look-ups.
    kept: Vec<u32>,
    spare: Vec<u32>,
}

impl<'a> Sieve<'a> {
    /// A sieve with whichever losers the source has at hand.
    pub fn new(space: &'a Space, source: &'a SharedLosers) -> Self {
        Sieve {
            space,
            source,
            losers: source.get(space, u64::MAX),
            reaches: vec![0; space.n as usize + BLOCK_LEN],
            ring: Modulus::new(space.n as u32),
            kept: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Brings the sieve up to date with an incumbent of this key.
    pub fn refresh(&mut self, bar: u64) {
        if bar < self.losers.bar {
            self.losers = self.source.get(self.space, bar);
        }
    }

    /// Whether the sieve removes most steps. Each losing relation removes about one step in `n`.
    pub fn is_strong(&self) -> bool {
        self.losers.relations >= self.reaches.len()
    }

    /// The last steps that make no losing relation with `prefix`.
    pub fn survivors(&mut self, prefix: &[u32], steps: &[u32]) -> &[u32] {
        self.mark(prefix);
        let ring = self.ring;
        let reaches = self.reaches.as_slice();
        let allows = |step: u32, hops: u32| u32::from(reaches[ring.reduce(step * hops)]) < hops;
        self.kept.clear();
        select(steps, &mut self.kept, |step| reaches[step as usize] == 0);
        // The vector of no hops reaches furthest. Look-ups go in pairs, and few steps see them all.
        let greatest_reach = u32::from(reaches[0]);
        for hops in (2..=greatest_reach).step_by(2) {
            self.spare.clear();
            select(&self.kept, &mut self.spare, |step| allows(step, hops) & allows(step, hops + 1));
            std::mem::swap(&mut self.kept, &mut self.spare);
        }
        &self.kept
    }

    /// Fills in the reach at each node for this prefix.
    fn mark(&mut self, prefix: &[u32]) {
        let ring = self.ring;
        let reaches = self.reaches.as_mut_slice();
        let steps: [i32; MAX_PREFIX] =
            std::array::from_fn(|index| prefix.get(index).map_or(0, |&step| step as i32));
        // So many whole turns of the ring keep every position positive.
        let offset = MAX_HOPS as i32 * ring.n as i32;
        let half_step = (ring.n / 2) as i32;

        reaches.fill(0);
        for block in &self.losers.blocks {
            let mut position = if block.has_half_hop { offset + half_step } else { offset };
            for (count, step) in block.counts.iter().zip(steps) {
                position += count * step;
            }
            let start = position as u32;
            if prefix[0] == 1 {
                // The block's vectors lead to nodes in a row, which one instruction marks.
                let row = reaches[ring.reduce(start)..].first_chunk_mut::<BLOCK_LEN>();
                let row = row.expect("the spare end has room for a block");
                *row = std::array::from_fn(|index| row[index].max(block.reaches[index]));
            } else {
                for (index, &reach) in block.reaches.iter().enumerate() {
                    let node = ring.reduce(start + index as u32 * prefix[0]);
                    reaches[node] = reaches[node].max(reach);
                }
            }
        }
        // The spare end stands for the first nodes of the ring.
        for place in ring.n..ring.n + BLOCK_LEN as u32 {
            let node = ring.reduce(place);
            reaches[node] = reaches[node].max(reaches[place as usize]);
        }
    }
}

/// Remainders of 32-bit numbers by two multiplications (Lemire, Kaser and Kurz).
#[derive(Clone, Copy)]
struct Modulus {
    n: u32,
    /// `1/n` as a fraction of 2^64, rounded up.
    reciprocal: u64,
}

impl Modulus {
    /// The modulus `n`, which is at least 2.
    fn new(n: u32) -> Self {
        Modulus { n, reciprocal: u64::MAX / u64::from(n) + 1 }
    }

    /// `value` modulo `n`.
    #[inline(always)]
    fn reduce(self, value: u32) -> usize {
        let fraction = self.reciprocal.wrapping_mul(value.into());
        ((u128::from(fraction) * u128::from(self.n)) >> 64) as usize
    }
}
