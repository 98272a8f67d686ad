//! Remainders without a division, for the sieves.

use super::MAX_NODES;
use super::losers::{BLOCK_LEN, MAX_HOPS};

// Positions on the ring are summed in 32 bits, from an offset that keeps them positive.
const _: () = assert!((2 * MAX_HOPS + BLOCK_LEN + 1) as u64 * MAX_NODES <= i32::MAX as u64);

/// Remainders of 32-bit numbers by two multiplications (Lemire, Kaser and Kurz).
#[derive(Clone, Copy)]
pub(super) struct Modulus {
    pub n: u32,
    /// `1/n` as a fraction of 2^64, rounded up.
    reciprocal: u64,
}

impl Modulus {
    /// The modulus `n`, which is at least 2.
    pub fn new(n: u32) -> Self {
        Modulus { n, reciprocal: u64::MAX / u64::from(n) + 1 }
    }

    /// `value` modulo `n`.
    #[inline(always)]
    pub fn reduce(self, value: u32) -> usize {
        self.node_at(self.fraction(value))
    }

    /// The node that these counts of a prefix's two steps lead to, with or without a hop of n/2.
    #[inline(always)]
    pub fn node_of(self, counts: [i32; 2], prefix: [u32; 2], has_half_hop: bool) -> usize {
        let half_hop = if has_half_hop { self.n as i32 / 2 } else { 0 };
        self.reduce_signed(counts[0] * prefix[0] as i32 + counts[1] * prefix[1] as i32 + half_hop)
    }

    /// As [`reduce`](Self::reduce), for a position that may be up to [`MAX_HOPS`] turns of the ring
    /// below 0.
    #[inline(always)]
    pub fn reduce_signed(self, position: i32) -> usize {
        self.reduce((position + MAX_HOPS as i32 * self.n as i32) as u32)
    }

    /// `value / n` without its whole part, as a fraction of 2^64. Fractions add up as the values do.
    #[inline(always)]
    pub fn fraction(self, value: u32) -> u64 {
        self.reciprocal.wrapping_mul(value.into())
    }

    /// The remainder that a fraction stands for.
    #[inline(always)]
    pub fn node_at(self, fraction: u64) -> usize {
        ((u128::from(fraction) * u128::from(self.n)) >> 64) as usize
    }
}
