//! The kernel for any processor, with vectors of two words.

use super::routines::Routines;
use super::vector::{LOW_BITS, Vector};

/// The routines of this kernel.
pub(super) const ROUTINES: Routines = Routines::portable::<Words>();

/// Two words, which compilers map to the 128-bit registers of most processors.
#[derive(Clone, Copy)]
struct Words([u64; 2]);

impl Words {
    /// Combines each word with the one in the same place of `other`.
    #[inline(always)]
    fn zip_with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Words([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }
}

impl Vector for Words {
    const BYTES: usize = 16;

    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises that the bytes are readable.
        Words(unsafe { from.cast::<[u64; 2]>().read_unaligned() }.map(u64::from_le))
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        // SAFETY: the caller promises that the bytes are writable.
        unsafe { to.cast::<[u64; 2]>().write_unaligned(self.0.map(u64::to_le)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a | b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a & b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip_with(other, u64::wrapping_sub)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Words(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Words(self.0.map(|word| word >> bits))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Words(self.0.map(|word| word.count_ones().into()))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Words([self.0[1].swap_bytes(), self.0[0].swap_bytes()])
    }

    #[inline(always)]
    fn count_top_bits(self) -> u32 {
        let first = (self.0[0] >> 7) & LOW_BITS;
        let second = (self.0[1] >> 7) & LOW_BITS;
        // The product's top byte is the sum of all eight bytes.
        ((first + second).wrapping_mul(LOW_BITS) >> 56) as u32
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0[0] + self.0[1]
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        Words([word; 2])
    }

    #[inline(always)]
    fn and_of_words(self) -> u64 {
        self.0[0] & self.0[1]
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        (self.0[0] >> 63) | ((self.0[1] >> 63) << 1)
    }
}
