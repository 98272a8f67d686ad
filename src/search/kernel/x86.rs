//! AVX2 and AVX-512 vectors.

use std::arch::x86_64::*;

use super::generic::Vector;
use super::{Routines, routines};

/// Defines a vector type from its intrinsics, and a function that gives its routines if the
/// processor has the features.
macro_rules! vector {
    ($routines:ident, $name:ident($raw:ty), [$($feature:tt),+], $load:ident, $store:ident, $splat:ident,
     [$($method:ident: $binary:ident),+], [$($shift:ident: $shifter:ident),+],
     [$($unary:ident: $mapper:ident),+],
     [$($total:ident -> $result:ty: $reduce:expr),+]) => {
        #[derive(Clone, Copy)]
        struct $name($raw);

        impl Vector for $name {
            const BYTES: usize = size_of::<$raw>();

            #[inline(always)]
            unsafe fn load(from: *const u8) -> Self {
                // SAFETY: the caller promises the bytes and the instructions.
                $name(unsafe { $load(from.cast()) })
            }

            #[inline(always)]
            unsafe fn store(self, to: *mut u8) {
                // SAFETY: the caller promises the bytes, and `self` proves the instructions.
                unsafe { $store(to.cast(), self.0) }
            }

            #[inline(always)]
            fn like(self, word: u64) -> Self {
                // SAFETY: `self` proves the instructions.
                $name(unsafe { $splat(word as i64) })
            }

            $(#[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves the instructions.
                $name(unsafe { $binary(self.0, other.0) })
            })+

            $(#[inline(always)]
            fn $shift(self, bits: u32) -> Self {
                // SAFETY: `self` proves the instructions.
                $name(unsafe { $shifter(self.0, _mm_cvtsi32_si128(bits as i32)) })
            })+

            $(#[inline(always)]
            fn $unary(self) -> Self {
                // SAFETY: `self` proves the instructions.
                $name(unsafe { $mapper(self.0) })
            })+

            $(#[inline(always)]
            fn $total(self) -> $result {
                // SAFETY: `self` proves the instructions.
                unsafe { $reduce(self.0) as $result }
            })+
        }

        pub(super) fn $routines() -> Option<Routines> {
            let available = true $(&& is_x86_feature_detected!($feature))+;
            available.then_some(routines!($name, [$(#[target_feature(enable = $feature)])+]))
        }
    };
}

/// Looks up each half-byte in a register.
#[target_feature(enable = "avx2")]
#[inline]
fn count_ones_of_four(words: __m256i) -> __m256i {
    let table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let mask = _mm256_set1_epi8(0x0f);
    let low = _mm256_shuffle_epi8(table, _mm256_and_si256(words, mask));
    let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi64::<4>(words), mask));
    _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
}

#[target_feature(enable = "avx2")]
#[inline]
fn sum_of_four(words: __m256i) -> i64 {
    let pair = _mm_add_epi64(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair)))
}

#[target_feature(enable = "avx2")]
#[inline]
fn and_of_four(words: __m256i) -> i64 {
    let pair = _mm_and_si128(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm_cvtsi128_si64(_mm_and_si128(pair, _mm_unpackhi_epi64(pair, pair)))
}

#[target_feature(enable = "avx2")]
#[inline]
fn signs_of_four(words: __m256i) -> i32 {
    _mm256_movemask_pd(_mm256_castsi256_pd(words))
}

#[target_feature(enable = "avx2")]
#[inline]
fn reverse_four(words: __m256i) -> __m256i {
    let order = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    _mm256_permute4x64_epi64::<0b01_00_11_10>(_mm256_shuffle_epi8(
        words,
        _mm256_broadcastsi128_si256(order),
    ))
}

#[target_feature(enable = "avx512f", enable = "avx512bw")]
#[inline]
fn reverse_eight(words: __m512i) -> __m512i {
    let order = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let quarters = _mm512_shuffle_epi8(words, _mm512_broadcast_i32x4(order));
    _mm512_shuffle_i64x2::<0b00_01_10_11>(quarters, quarters)
}

vector!(
    avx2, Avx2(__m256i), ["avx2", "popcnt"],
    _mm256_loadu_si256, _mm256_storeu_si256, _mm256_set1_epi64x,
    [or: _mm256_or_si256, and: _mm256_and_si256, add: _mm256_add_epi64, sub: _mm256_sub_epi64],
    [shift_left: _mm256_sll_epi64, shift_right: _mm256_srl_epi64],
    [count_ones: count_ones_of_four, reversed: reverse_four],
    [sum -> u64: sum_of_four, and_of_words -> u64: and_of_four, signs -> u64: signs_of_four,
     count_top_bits -> u32: |bytes| _mm256_movemask_epi8(bytes).count_ones()]
);

// Processors that have AVX-512 without its population count gain nothing from the wider vectors.
vector!(
    avx512, Avx512(__m512i), ["avx512f", "avx512bw", "avx512dq", "avx512vpopcntdq", "popcnt"],
    _mm512_loadu_si512, _mm512_storeu_si512, _mm512_set1_epi64,
    [or: _mm512_or_si512, and: _mm512_and_si512, add: _mm512_add_epi64, sub: _mm512_sub_epi64],
    [shift_left: _mm512_sll_epi64, shift_right: _mm512_srl_epi64],
    [count_ones: _mm512_popcnt_epi64, reversed: reverse_eight],
    [sum -> u64: _mm512_reduce_add_epi64, and_of_words -> u64: _mm512_reduce_and_epi64, signs -> u64: _mm512_movepi64_mask,
     count_top_bits -> u32: |bytes| _mm512_movepi8_mask(bytes).count_ones()]
);
