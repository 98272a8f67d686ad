//! The table through which a kernel is called, since it is chosen only when the program runs.

use std::ops::Range;

use super::vector::Vector;
use super::{BallBits, BallLayout, BitString, Contender, Flood, Gains, LANES, LaneBalls, Lanes};
use super::{BallQuery, MissBudget, Pair, PairCounter, PairList};
use super::{count, extend, flood, gains, lanes, misses, nested, pairs, stretches};

/// Declares [`Routines`] and a way to fill it in, from a list of each routine's name, the generic
/// function that it stands for, and their parameters.
///
/// A generic function cannot take its target features from a type. So each is always inlined into
/// a wrapper that has them, and there is a set of wrappers for each kernel.
macro_rules! declare_routines {
    ($($name:ident = $module:ident::$function:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        /// Every routine, compiled for one vector type.
        ///
        /// Each is `unsafe` to call on a processor that lacks its instructions, and has the further
        /// conditions of the generic function that it stands for.
        #[derive(Clone, Copy)]
        pub(super) struct Routines {
            /// The width of the vector type.
            pub bits: usize,
            $(pub $name: unsafe fn($($type),*) $(-> $result)?,)*
        }

        impl Routines {
            /// The routines for a vector type that needs no special instructions.
            pub const fn portable<V: Vector>() -> Self {
                $(
                    unsafe fn $name<V: Vector>($($parameter: $type),*) $(-> $result)? {
                        // SAFETY: the caller's promise.
                        unsafe { $module::$function::<V>($($parameter),*) }
                    }
                )*
                Routines { bits: V::BITS, $($name: $name::<V>,)* }
            }

            /// The routines for a vector type that needs AVX2.
            #[cfg(target_arch = "x86_64")]
            pub fn avx2<V: Vector>() -> Self {
                $(
                    #[target_feature(enable = "avx2,popcnt")]
                    unsafe fn $name<V: Vector>($($parameter: $type),*) $(-> $result)? {
                        // SAFETY: the caller's promise.
                        unsafe { $module::$function::<V>($($parameter),*) }
                    }
                )*
                Routines { bits: V::BITS, $($name: $name::<V>,)* }
            }

            /// The routines for a vector type that needs AVX-512.
            #[cfg(target_arch = "x86_64")]
            pub fn avx512<V: Vector>() -> Self {
                $(
                    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vpopcntdq,popcnt")]
                    unsafe fn $name<V: Vector>($($parameter: $type),*) $(-> $result)? {
                        // SAFETY: the caller's promise.
                        unsafe { $module::$function::<V>($($parameter),*) }
                    }
                )*
                Routines { bits: V::BITS, $($name: $name::<V>,)* }
            }
        }
    };
}

declare_routines! {
    count = count::count(
        layout: &BallLayout, balls: &BallBits, query: BallQuery, steps: &[u32], sizes: &mut [u32]
    );
    count_unshifted = count::count_unshifted(
        layout: &BallLayout, balls: &BallBits, query: BallQuery, steps: &[u32], sizes: &mut [u32]
    );
    count_nested = nested::count(
        layout: &BallLayout, balls: &BallBits, radii: Range<usize>, steps: &[u32], totals: &mut [u32]
    );
    extend = extend::extend(
        layout: &BallLayout, parent: &BallBits, child: &mut BallBits, step: u32, radii: Range<usize>
    );
    shift = extend::shift(layout: &BallLayout, balls: &mut BallBits, radii: Range<usize>);
    fill_gains = gains::fill(
        layout: &BallLayout, balls: &BallBits, radius: usize, steps: &[u32], gains: &mut Gains
    );
    pairs_below = gains::pairs_below(gains: &mut Gains, limits: &[i64], pairs: &mut Vec<Pair>);
    count_pairs = pairs::count(
        counter: &PairCounter, layout: &BallLayout, balls: &BallBits, list: PairList<'_>, sizes: &mut [u32]
    );
    unite_stretches = stretches::unite(string: &BitString, starts: &[u32], union: &mut [u64]);
    fill_flood = flood::fill(flood: &mut Flood, radius: usize);
    count_flood = flood::count(flood: &Flood, most: u64) -> u64;
    extend_lanes = lanes::extend(
        lanes: &Lanes, parent: &LaneBalls, child: &mut LaneBalls, steps: [u32; LANES]
    );
    keep_reaching = lanes::keep_reaching(
        lanes: &Lanes, balls: &LaneBalls, steps: &[u32], kept: &mut Vec<Contender>
    );
    count_misses = misses::count(lanes: &Lanes, balls: &LaneBalls, steps: &mut Vec<MissBudget>);
}
