//! The kernel for AVX2, with vectors of four words.

use std::arch::x86_64::*;

use super::routines::Routines;
use super::vector::Vector;

/// The width of this kernel's vectors.
pub(super) const BITS: usize = Avx2::BITS;

/// The routines of this kernel, if the processor has their instructions.
pub(super) fn detect() -> Option<Routines> {
    let is_available = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    if !is_available {
        return None;
    }
    Some(Routines::avx2::<Avx2>())
}

/// Four words in one register.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const BYTES: usize = size_of::<__m256i>();

    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises the bytes and the instructions.
        Avx2(unsafe { _mm256_loadu_si256(from.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        // SAFETY: the caller promises the bytes, and `self` proves the instructions.
        unsafe { _mm256_storeu_si256(to.cast(), self.0) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { count_ones_of_four(self.0) })
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { reverse_four(self.0) })
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { sum_of_four(self.0) as u64 }
    }

    #[inline(always)]
    fn and_of_words(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { and_of_four(self.0) as u64 }
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { signs_of_four(self.0) as u64 }
    }

    #[inline(always)]
    fn count_top_bits(self) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_movemask_epi8(self.0).count_ones() }
    }
}

/// The number of set bits in each word. AVX2 has no instruction for it, so each half-byte is looked
/// up in a register.
#[target_feature(enable = "avx2")]
#[inline]
fn count_ones_of_four(words: __m256i) -> __m256i {
    let ones_in_half_byte = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let table = _mm256_broadcastsi128_si256(ones_in_half_byte);
    let mask = _mm256_set1_epi8(0x0f);
    let low = _mm256_shuffle_epi8(table, _mm256_and_si256(words, mask));
    let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi64::<4>(words), mask));
    // The sum of the absolute differences from zero adds up the bytes of each word.
    _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
}

/// The bytes in the opposite order: first within each half, and then the halves change places.
#[target_feature(enable = "avx2")]
#[inline]
fn reverse_four(words: __m256i) -> __m256i {
    let backwards = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let halves = _mm256_shuffle_epi8(words, _mm256_broadcastsi128_si256(backwards));
    _mm256_permute4x64_epi64::<0b01_00_11_10>(halves)
}

/// The sum of the four words.
#[target_feature(enable = "avx2")]
#[inline]
fn sum_of_four(words: __m256i) -> i64 {
    let pair = _mm_add_epi64(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair)))
}

/// The bits that are set in all four words.
#[target_feature(enable = "avx2")]
#[inline]
fn and_of_four(words: __m256i) -> i64 {
    let pair = _mm_and_si128(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm_cvtsi128_si64(_mm_and_si128(pair, _mm_unpackhi_epi64(pair, pair)))
}

/// The top bits of the four words.
#[target_feature(enable = "avx2")]
#[inline]
fn signs_of_four(words: __m256i) -> i32 {
    _mm256_movemask_pd(_mm256_castsi256_pd(words))
}
