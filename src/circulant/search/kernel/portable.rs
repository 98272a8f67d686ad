//! Two 64-bit words as a vector, which compilers map to the 128-bit registers of most processors.

use super::Routines;
use super::bytes::{self, ByteRoutines, WINDOW, Window};
use super::generic::{Vector, count, extend};

pub(super) const ROUTINES: Routines =
    Routines { bits: 8 * Words::BYTES, count: count::<Words>, extend: extend::<Words> };

#[derive(Clone, Copy)]
struct Words([u64; 2]);

impl Words {
    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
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
        self.with(other, |a, b| a | b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, |a, b| a + b)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, |a, b| a - b)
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
    fn sum(self) -> u64 {
        self.0[0] + self.0[1]
    }
}

pub(super) const BYTE_ROUTINES: ByteRoutines = ByteRoutines {
    extend: bytes::extend::<[u8; WINDOW]>,
    keep_reaching: bytes::keep_reaching::<[u8; WINDOW]>,
};

#[inline(always)]
fn each(
    mut own: [u8; WINDOW],
    other: [u8; WINDOW],
    combine: impl Fn(u8, u8) -> u8,
) -> [u8; WINDOW] {
    for node in 0..WINDOW {
        own[node] = combine(own[node], other[node]);
    }
    own
}

impl Window for [u8; WINDOW] {
    #[inline(always)]
    unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller promises that the bytes are readable.
        unsafe { from.cast::<Self>().read() }
    }

    #[inline(always)]
    fn bytes(self) -> Self {
        self
    }

    #[inline(always)]
    fn like(self, distance: u8) -> Self {
        [distance; WINDOW]
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each(self, other, u8::min)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        each(self, other, u8::saturating_add)
    }

    #[inline(always)]
    fn is_within(self, radius: Self) -> bool {
        each(self, radius, u8::saturating_sub) == [0; WINDOW]
    }
}
