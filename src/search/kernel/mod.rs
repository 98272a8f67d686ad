//! Balls as bit strings, and the vector kernels that extend and count them.
//!
//! The ball of radius `r` after adding a step `s` is the union over `j` of the old ball of radius
//! `r − |j|`, rotated by `j·s`. Each ball is stored as a periodic bit string in eight copies,
//! shifted by 0 to 7 bits, so that any rotation is an unaligned load. A ball that is seldom read has
//! only the first copy, and a rotation of that takes two loads.
//!
//! | Module | Job |
//! |---|---|
//! | [`layout`] | Says where each bit of such a ball lives. |
//! | [`extend`] | Writes the balls of a set with one more step. |
//! | [`count`] | Counts the nodes that they would have, for many candidate steps. |
//! | [`nested`] | Counts those of several radii in one pass, if the steps are directed. |
//! | [`gains`] | Compares what two steps add to a ball. |
//! | [`pairs`] | Counts a ball with two more steps. |
//! | [`stretches`] | Unites stretches of a bit string, for the sieve of four steps. |
//! | [`lanes`] | Keeps the balls of eight sets at once, with a byte for each node. |
//! | [`screen`] | Takes a first look at many last steps in those lanes. |
//! | [`misses`] | Counts the nodes that last steps miss in those lanes. |
//! | [`flood`] | Grows the balls of one set on a ring of any size, with no table. |
//!
//! Each routine is written once, for any [`Vector`](vector::Vector). A *kernel* is all of them,
//! compiled for one vector type: [`portable`], `avx2` or `avx512`.
//!
//! All the `unsafe` code of the crate is in this module and its children. For balls it rests on one
//! fact: a [`BallBits`] is sized by its [`BallLayout`], and every position that the layout hands
//! out lies in it with a whole window to spare. The other modules assert their own bounds.
//! `.ci/check-kernels` runs the routines under a memory checker.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod count;
mod extend;
mod flood;
mod gains;
mod lanes;
mod layout;
mod misses;
mod nested;
mod pairs;
mod portable;
mod routines;
mod screen;
mod stretches;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use count::BallQuery;
pub(super) use flood::Flood;
pub(super) use gains::{Gains, Pair};
pub(super) use lanes::{Contender, LANES, LaneBalls, Lanes};
pub(super) use layout::{BallBits, BallLayout};
pub(super) use misses::MissBudget;
pub(super) use pairs::{MAX_PAIR_RADIUS, PairCounter, PairList};
use routines::Routines;
pub(super) use stretches::BitString;

/// The widest vector instructions that a search may use. A processor without them uses narrower ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Kernel {
    /// The widest that the processor has.
    #[default]
    Auto,
    /// Plain 64-bit words, for any processor.
    Portable,
    /// At most 256-bit vectors on x86-64.
    Avx2,
    /// At most 512-bit vectors on x86-64, which need the F, BW, DQ and VPOPCNTDQ extensions.
    Avx512,
}

#[cfg(feature = "front-end")]
impl crate::choice::Choice for Kernel {
    const PARAMETER: crate::error::Parameter = crate::error::Parameter::Kernel;
    const NAMES: &'static [(Self, &'static str)] = &[
        (Kernel::Auto, "auto"),
        (Kernel::Avx512, "avx512"),
        (Kernel::Avx2, "avx2"),
        (Kernel::Portable, "portable"),
    ];
}

impl Kernel {
    /// Whether this choice leads to instructions that count many nodes at once.
    pub(super) fn counts_quickly(self) -> bool {
        self.widest().bits > portable::ROUTINES.bits
    }

    /// The widest routines that this choice allows and this processor has.
    fn widest(self) -> Routines {
        self.routines(usize::MAX)
    }

    /// The best routines that this choice allows and this processor has, for windows of that size.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn routines(self, window_bits: usize) -> Routines {
        #[cfg(target_arch = "x86_64")]
        {
            // A window that fits a narrower vector gains nothing from a wider one.
            if matches!(self, Kernel::Auto | Kernel::Avx512)
                && window_bits > avx2::BITS
                && let Some(routines) = avx512::detect()
            {
                return routines;
            }
            if self != Kernel::Portable
                && let Some(routines) = avx2::detect()
            {
                return routines;
            }
        }
        portable::ROUTINES
    }
}

/// The node modulo `n`, for one below `2n`. Whether it wraps round the ring follows no pattern, so
/// this must not become a branch.
#[inline(always)]
fn reduce(node: usize, n: usize) -> usize {
    std::hint::select_unpredictable(node < n, node, node.wrapping_sub(n))
}

/// Clears the lowest bit that is set, and returns its place. There must be one.
#[inline(always)]
pub(super) fn take_lowest_bit(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    place
}
