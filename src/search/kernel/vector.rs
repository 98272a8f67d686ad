//! What the routines need of a vector type.

/// A word with the lowest bit of each byte set. Multiplying a byte by it fills a word with that byte.
pub(super) const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A vector of 64-bit words.
///
/// A value proves that the processor has its instructions, since only `load` makes one from nothing.
pub(super) trait Vector: Copy {
    /// The width in bytes.
    const BYTES: usize;
    /// The width in bits.
    const BITS: usize = 8 * Self::BYTES;
    /// The width in words.
    const WORDS: usize = Self::BYTES / 8;

    /// Reads little-endian words from any address.
    ///
    /// # Safety
    /// `BYTES` bytes are readable there, and the processor has this type's instructions.
    unsafe fn load(from: *const u8) -> Self;

    /// Writes little-endian words to any address.
    ///
    /// # Safety
    /// `BYTES` bytes are writable there.
    unsafe fn store(self, to: *mut u8);

    /// A vector with this word throughout. `self` serves only to prove the instructions.
    fn splat(self, word: u64) -> Self;

    /// The bits that are set in either.
    fn or(self, other: Self) -> Self;

    /// The bits that are set in both.
    fn and(self, other: Self) -> Self;

    /// The wrapping sums, word by word.
    fn add(self, other: Self) -> Self;

    /// The wrapping differences, word by word.
    fn sub(self, other: Self) -> Self;

    /// Each word shifted left, by fewer than 64 bits.
    fn shift_left(self, bits: u32) -> Self;

    /// Each word shifted right, by fewer than 64 bits.
    fn shift_right(self, bits: u32) -> Self;

    /// The number of set bits in each word.
    fn count_ones(self) -> Self;

    /// The bytes in the opposite order.
    fn reversed(self) -> Self;

    /// The sum of the words, which must fit a word.
    fn sum(self) -> u64;

    /// The bits that are set in every word.
    fn and_of_words(self) -> u64;

    /// The top bit of each word, from bit 0 up.
    fn signs(self) -> u64;

    /// The number of bytes whose top bit is set.
    fn count_top_bits(self) -> u32;
}

/// The union of the `N` consecutive vectors that start at each offset from `base`.
///
/// # Safety
/// So many vectors are readable at each offset, and the processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn union<V: Vector, const N: usize>(base: *const u8, offsets: &[i32]) -> [V; N] {
    // SAFETY: the caller's promise.
    unsafe {
        let first = base.offset(offsets[0] as isize);
        let mut union = [V::load(first); N];
        for (index, vector) in union.iter_mut().enumerate().skip(1) {
            *vector = V::load(first.add(index * V::BYTES));
        }
        for &offset in &offsets[1..] {
            let start = base.offset(offset as isize);
            for (index, vector) in union.iter_mut().enumerate() {
                *vector = vector.or(V::load(start.add(index * V::BYTES)));
            }
        }
        union
    }
}

/// Adds to `union` the `N` consecutive vectors that start so many bits after `base`.
///
/// # Safety
/// So many vectors and one more byte are readable there.
#[inline(always)]
pub(super) unsafe fn add_from_bit<V: Vector, const N: usize>(
    union: &mut [V; N],
    base: *const u8,
    bit: usize,
) {
    let shift = (bit % 8) as u32;
    for (index, vector) in union.iter_mut().enumerate() {
        // SAFETY: the caller's promise, and `union` proves the instructions.
        unsafe {
            let start = base.add(bit / 8 + index * V::BYTES);
            // The second load brings the top bits of each word. Its other bits repeat the first.
            let low_bits = V::load(start).shift_right(shift);
            let high_bits = V::load(start.add(1)).shift_left(8 - shift);
            *vector = vector.or(low_bits.or(high_bits));
        }
    }
}
