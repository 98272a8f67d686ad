//! The union of many stretches of one long bit string, each of which may start at any bit.

use super::layout::LINE_BYTES;
use super::vector::{Vector, add_from_bit};
use super::{Kernel, Routines};

/// The vectors that are gathered at once. They share the work of finding each stretch, and must all
/// stay in registers. [`unite`] has an arm for each possible rest.
const BLOCK: usize = 4;

/// A long bit string.
pub struct BitString {
    routines: Routines,
    /// The bits from the lowest of each byte up, and then room for the rest of a last word and a
    /// last vector.
    bytes: Vec<u8>,
}

impl BitString {
    /// The empty string, for the widest instructions that `kernel` allows.
    pub fn new(kernel: Kernel) -> Self {
        BitString { routines: kernel.widest(), bytes: Vec::new() }
    }

    /// Makes the string at least so many bits long, and all of them 0.
    pub fn reset(&mut self, bits: usize) {
        self.bytes.clear();
        self.bytes.resize(bits.div_ceil(8) + size_of::<u64>() + LINE_BYTES, 0);
    }

    /// Sets one bit.
    #[inline]
    pub fn set(&mut self, bit: usize) {
        self.bytes[bit / 8] |= 1 << (bit % 8);
    }

    /// Replaces `union` by the union of the stretches of so many words that begin at each of `starts`,
    /// and perhaps a few words more. Each stretch may pass the end of the string by less than a word.
    #[inline]
    pub fn unite(&self, starts: &[u32], words: usize, union: &mut Vec<u64>) {
        union.resize(words.next_multiple_of(self.routines.bits / 64), 0);
        // Without a stretch, the string may be shorter than the union.
        if starts.is_empty() {
            union.fill(0);
            return;
        }
        // SAFETY: the routines were chosen for this processor.
        unsafe { (self.routines.unite_stretches)(self, starts, union) }
    }
}

/// See [`BitString::unite`]. `union` has a whole number of vectors.
///
/// # Safety
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn unite<V: Vector>(string: &BitString, starts: &[u32], union: &mut [u64]) {
    for (index, block) in union.chunks_mut(BLOCK * V::WORDS).enumerate() {
        let bytes = &string.bytes[index * BLOCK * V::BYTES..];
        // SAFETY: the caller's promise, and the block has so many vectors.
        unsafe {
            match block.len() / V::WORDS {
                1 => unite_block::<V, 1>(bytes, starts, block),
                2 => unite_block::<V, 2>(bytes, starts, block),
                3 => unite_block::<V, 3>(bytes, starts, block),
                _ => unite_block::<V, BLOCK>(bytes, starts, block),
            }
        }
    }
}

/// Writes the union of the `N` vectors from each start.
///
/// # Safety
/// The processor has the instructions of `V`.
#[inline(always)]
unsafe fn unite_block<V: Vector, const N: usize>(bytes: &[u8], starts: &[u32], block: &mut [u64]) {
    let last_start = starts.iter().copied().fold(0, u32::max) as usize;
    assert!(last_start / 8 + N * V::BYTES < bytes.len() && block.len() == N * V::WORDS);
    // SAFETY: by the assertion, every stretch and one more byte are in `bytes`, and `block` has room.
    unsafe {
        let mut vectors = [V::load(bytes.as_ptr()).splat(0); N];
        for &start in starts {
            add_from_bit(&mut vectors, bytes.as_ptr(), start as usize);
        }
        for (index, vector) in vectors.into_iter().enumerate() {
            vector.store(block.as_mut_ptr().add(index * V::WORDS).cast());
        }
    }
    // Vectors are stored as little-endian words.
    for word in block {
        *word = u64::from_le(*word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::kernel::tests::{assert_is_kernel, with_each_kernel};

    #[test]
    fn the_union_of_no_stretches_is_empty() {
        let mut string = BitString::new(Kernel::Portable);
        string.reset(0);
        let mut union = vec![u64::MAX];
        string.unite(&[], 40, &mut union);
        assert_eq!(union[..40], [0; 40]);
    }

    #[test]
    fn every_kernel_unites_stretches_bit_by_bit() {
        with_each_kernel("stretches", |kernel| {
            let mut random = fastrand::Rng::with_seed(28);
            for words in 1..80 {
                let bits: Vec<bool> = (0..64 * words + 300).map(|_| random.u8(..8) == 0).collect();
                let mut string = BitString::new(kernel);
                assert_is_kernel(&string.routines, kernel);
                string.reset(bits.len());
                for bit in (0..bits.len()).filter(|&bit| bits[bit]) {
                    string.set(bit);
                }
                // The last stretch ends with the string.
                let starts = [random.u32(..300), random.u32(..300), random.u32(..300), 300];
                let mut union = Vec::new();
                string.unite(&starts, words, &mut union);
                for bit in 0..64 * words {
                    let expected = starts.iter().any(|&start| bits[start as usize + bit]);
                    assert_eq!(
                        union[bit / 64] >> (bit % 64) & 1 == 1,
                        expected,
                        "{kernel:?} {words} {bit}"
                    );
                }
            }
        });
    }
}
