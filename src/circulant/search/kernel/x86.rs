//! AVX2 and AVX-512 vectors. Both count bits by looking up half-bytes in a register.

use std::arch::x86_64::*;
use std::ops::Range;

use super::bytes::{self, ByteRoutines, Bytes, Distances, WINDOW, Window};
use super::generic::{self, Vector};
use super::{BallBits, Layout, Question, Routines};

/// The number of ones in each half-byte.
static HALF_BYTE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// Defines a vector type from its intrinsics, and a function that gives its routines if the
/// processor has the features.
macro_rules! vector {
    ($routines:ident, $name:ident($raw:ty), [$($feature:tt),+],
     $load:ident, $store:ident, [$($method:ident: $binary:ident),+], [$($shift:ident: $shifter:ident),+],
     $broadcast:ident, $splat:ident, $lookup:ident, $sum_bytes:ident, $sum:expr) => {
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

            #[inline(always)]
            fn count_ones(self) -> Self {
                // SAFETY: `self` proves the instructions, and the table is 16 bytes long.
                unsafe {
                    let table = $broadcast(_mm_loadu_si128(HALF_BYTE_ONES.as_ptr().cast()));
                    let mask = $name($splat(0x0f));
                    let low = $name($lookup(table, self.and(mask).0));
                    let high = $name($lookup(table, self.shift_right(4).and(mask).0));
                    $name($sum_bytes(low.add(high).0, $splat(0)))
                }
            }

            #[inline(always)]
            fn sum(self) -> u64 {
                // SAFETY: `self` proves the instructions.
                unsafe { $sum(self.0) as u64 }
            }
        }

        pub(super) fn $routines() -> Option<Routines> {
            $(#[target_feature(enable = $feature)])+
            unsafe fn count(layout: &Layout, balls: &BallBits, question: Question, steps: &[u32], sizes: &mut [u32]) {
                // SAFETY: the caller's promise, as for all `Routines`.
                unsafe { generic::count::<$name>(layout, balls, question, steps, sizes) }
            }

            $(#[target_feature(enable = $feature)])+
            unsafe fn extend(layout: &Layout, parent: &BallBits, child: &mut BallBits, step: u32, radii: Range<usize>) {
                // SAFETY: the caller's promise, as for all `Routines`.
                unsafe { generic::extend::<$name>(layout, parent, child, step, radii) }
            }

            let available = true $(&& is_x86_feature_detected!($feature))+;
            available.then_some(Routines { bits: 8 * $name::BYTES, count, extend })
        }
    };
}

#[target_feature(enable = "avx2")]
#[inline]
fn sum_of_four(lanes: __m256i) -> i64 {
    let pair = _mm_add_epi64(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair)))
}

vector!(
    avx2, Avx2(__m256i), ["avx2"],
    _mm256_loadu_si256, _mm256_storeu_si256,
    [or: _mm256_or_si256, and: _mm256_and_si256, add: _mm256_add_epi64, sub: _mm256_sub_epi64],
    [shift_left: _mm256_sll_epi64, shift_right: _mm256_srl_epi64],
    _mm256_broadcastsi128_si256, _mm256_set1_epi8, _mm256_shuffle_epi8, _mm256_sad_epu8,
    sum_of_four
);

vector!(
    avx512, Avx512(__m512i), ["avx512f", "avx512bw"],
    _mm512_loadu_si512, _mm512_storeu_si512,
    [or: _mm512_or_si512, and: _mm512_and_si512, add: _mm512_add_epi64, sub: _mm512_sub_epi64],
    [shift_left: _mm512_sll_epi64, shift_right: _mm512_srl_epi64],
    _mm512_broadcast_i32x4, _mm512_set1_epi8, _mm512_shuffle_epi8, _mm512_sad_epu8,
    _mm512_reduce_add_epi64
);

impl Window for Avx2 {
    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises the bytes and the instructions.
        unsafe { <Avx2 as Vector>::load(from) }
    }

    #[inline(always)]
    fn bytes(self) -> [u8; WINDOW] {
        let mut bytes = [0; WINDOW];
        // SAFETY: the array is as long as the vector.
        unsafe { self.store(bytes.as_mut_ptr()) };
        bytes
    }

    #[inline(always)]
    fn like(self, distance: u8) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_set1_epi8(distance as i8) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_min_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Avx2(unsafe { _mm256_adds_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn is_within(self, radius: Self) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.min(radius).0, self.0)) == -1 }
    }
}

/// A window of 32 nodes rules out nearly every step, so wider vectors would gain nothing.
pub(super) fn avx2_bytes() -> Option<ByteRoutines> {
    #[target_feature(enable = "avx2")]
    fn extend(own: Bytes, parent: &Distances, child: &mut Distances, step: u32) {
        // SAFETY: this function runs only with AVX2.
        unsafe { bytes::extend::<Avx2>(own, parent, child, step) }
    }

    #[target_feature(enable = "avx2")]
    fn keep_reaching(own: Bytes, table: &Distances, steps: &mut Vec<u32>) {
        // SAFETY: this function runs only with AVX2.
        unsafe { bytes::keep_reaching::<Avx2>(own, table, steps) }
    }

    is_x86_feature_detected!("avx2").then_some(ByteRoutines { extend, keep_reaching })
}
