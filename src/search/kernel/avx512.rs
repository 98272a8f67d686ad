//! The kernel for AVX-512, with vectors of eight words.

use std::arch::x86_64::*;

use super::routines::Routines;
use super::vector::Vector;

/// The routines of this kernel, if the processor has their instructions. One that has AVX-512
/// without its population count gains nothing from the wider vectors.
pub(super) fn detect() -> Option<Routines> {
    let is_available = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("popcnt");
    if !is_available {
        return None;
    }
    Some(Routines::avx512::<Avx512>())
}

/// Eight words in one register.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const BYTES: usize = size_of::<__m512i>();

    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises the bytes and the instructions.
        Avx512(unsafe { _mm512_loadu_si512(from.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u8) {
        // SAFETY: the caller promises the bytes, and `self` proves the instructions.
        unsafe { _mm512_storeu_si512(to.cast(), self.0) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { _mm512_popcnt_epi64(self.0) })
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx512(unsafe { reverse_eight(self.0) })
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_reduce_add_epi64(self.0) as u64 }
    }

    #[inline(always)]
    fn and_of_words(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_reduce_and_epi64(self.0) as u64 }
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_movepi64_mask(self.0) as u64 }
    }

    #[inline(always)]
    fn count_top_bits(self) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_movepi8_mask(self.0).count_ones() }
    }
}

/// The bytes in the opposite order: first within each quarter, and then the quarters change places.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn reverse_eight(words: __m512i) -> __m512i {
    let backwards = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let quarters = _mm512_shuffle_epi8(words, _mm512_broadcast_i32x4(backwards));
    _mm512_shuffle_i64x2::<0b00_01_10_11>(quarters, quarters)
}
