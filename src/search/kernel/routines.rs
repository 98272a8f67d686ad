//! The table through which a kernel is called, since it is chosen only when the program runs.

use std::ops::Range;

use super::{BallBits, BallLayout, Contender, Flood, Gains, LANES, LaneBalls, Lanes, Question};

/// Every routine, compiled for one vector type.
///
/// Each is `unsafe` to call on a processor that lacks its instructions, and has the further
/// conditions of the generic function that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Routines {
    /// The width of the vector type.
    pub bits: usize,
    /// [`count`](super::count::count).
    pub count: unsafe fn(&BallLayout, &BallBits, Question, &[u32], &mut [u32]),
    /// [`extend`](super::extend::extend).
    pub extend: unsafe fn(&BallLayout, &BallBits, &mut BallBits, u32, Range<usize>),
    /// [`gains::fill`](super::gains::fill).
    pub fill_gains: unsafe fn(&BallLayout, &BallBits, usize, &[u32], &mut [u64]),
    /// [`gains::below`](super::gains::below).
    pub gains_below: unsafe fn(&Gains, usize, usize, u64) -> u64,
    /// [`flood::fill`](super::flood::fill).
    pub fill_flood: unsafe fn(&mut Flood, usize),
    /// [`flood::count`](super::flood::count).
    pub count_flood: unsafe fn(&Flood, u64) -> u64,
    /// [`lanes::extend`](super::lanes::extend).
    pub extend_lanes: unsafe fn(&Lanes, &LaneBalls, &mut LaneBalls, [u32; LANES]),
    /// [`lanes::keep_reaching`](super::lanes::keep_reaching).
    pub keep_reaching: unsafe fn(&Lanes, &LaneBalls, bool, &mut Vec<Contender>),
}

/// The [`Routines`] for a vector type, with the attributes that enable its instructions.
///
/// A generic function cannot take its target features from a type. So each is always inlined into
/// a wrapper of this macro, which has them.
macro_rules! routines {
    ($(#[$features:meta])* $vector:ty) => {{
        use $crate::search::kernel::*;

        $(#[$features])*
        unsafe fn count(
            layout: &BallLayout,
            balls: &BallBits,
            question: Question,
            steps: &[u32],
            sizes: &mut [u32],
        ) {
            // SAFETY: the caller's promise.
            unsafe { count::count::<$vector>(layout, balls, question, steps, sizes) }
        }

        $(#[$features])*
        unsafe fn extend(
            layout: &BallLayout,
            parent: &BallBits,
            child: &mut BallBits,
            step: u32,
            radii: std::ops::Range<usize>,
        ) {
            // SAFETY: the caller's promise.
            unsafe { extend::extend::<$vector>(layout, parent, child, step, radii) }
        }

        $(#[$features])*
        unsafe fn fill_gains(
            layout: &BallLayout,
            balls: &BallBits,
            radius: usize,
            steps: &[u32],
            words: &mut [u64],
        ) {
            // SAFETY: the caller's promise.
            unsafe { gains::fill::<$vector>(layout, balls, radius, steps, words) }
        }

        $(#[$features])*
        unsafe fn gains_below(gains: &Gains, column: usize, from: usize, limit: u64) -> u64 {
            // SAFETY: the caller's promise.
            unsafe { gains::below::<$vector>(gains, column, from, limit) }
        }

        $(#[$features])*
        unsafe fn fill_flood(flood: &mut Flood, radius: usize) {
            // SAFETY: the caller's promise.
            unsafe { flood::fill::<$vector>(flood, radius) }
        }

        $(#[$features])*
        unsafe fn count_flood(flood: &Flood, most: u64) -> u64 {
            // SAFETY: the caller's promise.
            unsafe { flood::count::<$vector>(flood, most) }
        }

        $(#[$features])*
        unsafe fn extend_lanes(
            lanes: &Lanes,
            parent: &LaneBalls,
            child: &mut LaneBalls,
            steps: [u32; LANES],
        ) {
            // SAFETY: the caller's promise.
            unsafe { lanes::extend::<$vector>(lanes, parent, child, steps) }
        }

        $(#[$features])*
        unsafe fn keep_reaching(
            lanes: &Lanes,
            balls: &LaneBalls,
            is_counting: bool,
            contenders: &mut Vec<Contender>,
        ) {
            // SAFETY: the caller's promise.
            unsafe { lanes::keep_reaching::<$vector>(lanes, balls, is_counting, contenders) }
        }

        Routines {
            bits: <$vector>::BITS,
            count,
            extend,
            fill_gains,
            gains_below,
            fill_flood,
            count_flood,
            extend_lanes,
            keep_reaching,
        }
    }};
}
pub(super) use routines;
