//! Balls as bit strings, and the vector kernels that extend and count them.
//!
//! The ball of radius `r` after adding a step `s` is the union over `j` of the old ball of radius
//! `r − |j|`, rotated by `j·s`. Each ball is stored as a periodic bit string in eight copies,
//! shifted by 0 to 7 bits, so that any rotation is an unaligned load.
//!
//! [`gains`] compares what two steps add to a ball. [`lanes`] keeps the balls of eight sets at once,
//! and [`flood`] one ball of any ring. Those two assert their own bounds.
//!
//! All the `unsafe` code of the crate is in this module and its children. For balls it rests on one
//! fact: a [`BallBits`] is sized by its [`BallLayout`], and every position that the layout hands out lies in it
//! with a whole window to spare.
#![allow(unsafe_code)]

mod flood;
mod gains;
mod generic;
mod lanes;
mod layout;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use flood::Flood;
pub(super) use gains::Gains;
pub(super) use lanes::{Contender, LANES, LaneBalls, Lanes};
pub(super) use layout::{BallBits, BallLayout};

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

/// What to count.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub radius: usize,
    /// Look at the first [`BallLayout::glimpsed_nodes`] only, and take all others as reached.
    pub glimpse: bool,
}

/// One implementation of every operation. They are `unsafe` to call on a processor that lacks their
/// instructions, or with a radius that the balls have no room for.
#[derive(Clone, Copy)]
struct Routines {
    bits: usize,
    count: unsafe fn(&BallLayout, &BallBits, Question, &[u32], &mut [u32]),
    extend: unsafe fn(&BallLayout, &BallBits, &mut BallBits, u32, std::ops::Range<usize>),
    gains: unsafe fn(&BallLayout, &BallBits, usize, &[u32], &mut [u64]),
    gains_below: unsafe fn(&Gains, usize, usize, u64) -> u64,
    flood: unsafe fn(&mut Flood, u64, u64) -> u64,
    extend_lanes: unsafe fn(&Lanes, &LaneBalls, &mut LaneBalls, [u32; LANES]),
    keep_reaching: unsafe fn(&Lanes, &LaneBalls, bool, &mut Vec<Contender>),
}

/// The routines for a vector type, each compiled with these attributes.
macro_rules! routines {
    (@one $vector:ty, [$(#[$attribute:meta])*], $module:ident::$name:ident($($argument:ident: $kind:ty),+) $(-> $result:ty)?) => {{
        $(#[$attribute])*
        unsafe fn $name($($argument: $kind),+) $(-> $result)? {
            // SAFETY: the caller's promise, as for all `Routines`.
            unsafe { $module::$name::<$vector>($($argument),+) }
        }
        $name
    }};
    ($vector:ty, $attributes:tt) => {{
        use super::*;
        Routines {
            bits: 8 * <$vector>::BYTES,
            count: routines!(@one $vector, $attributes, generic::count(layout: &BallLayout, balls: &BallBits, question: Question, steps: &[u32], sizes: &mut [u32])),
            extend: routines!(@one $vector, $attributes, generic::extend(layout: &BallLayout, parent: &BallBits, child: &mut BallBits, step: u32, radii: std::ops::Range<usize>)),
            gains: routines!(@one $vector, $attributes, gains::fill(layout: &BallLayout, balls: &BallBits, radius: usize, steps: &[u32], words: &mut [u64])),
            gains_below: routines!(@one $vector, $attributes, gains::below(gains: &Gains, own: usize, from: usize, limit: u64) -> u64),
            flood: routines!(@one $vector, $attributes, flood::spread(flood: &mut Flood, hops: u64, most: u64) -> u64),
            extend_lanes: routines!(@one $vector, $attributes, lanes::extend(lanes: &Lanes, parent: &LaneBalls, child: &mut LaneBalls, steps: [u32; LANES])),
            keep_reaching: routines!(@one $vector, $attributes, lanes::keep_reaching(lanes: &Lanes, balls: &LaneBalls, is_counting: bool, contenders: &mut Vec<Contender>)),
        }
    }};
}
use routines;

impl Kernel {
    /// Whether it has instructions that count many nodes at once.
    pub(super) fn counts_quickly(self) -> bool {
        self.widest().bits > portable::ROUTINES.bits
    }

    fn widest(self) -> Routines {
        self.routines(usize::MAX)
    }

    /// The best routines that this choice allows and this processor has, for windows of that size.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn routines(self, window_bits: usize) -> Routines {
        #[cfg(target_arch = "x86_64")]
        {
            // A window that fits a narrower vector gains nothing from a wider one.
            let wide = matches!(self, Kernel::Auto | Kernel::Avx512) && window_bits > 256;
            let found = x86::avx512().filter(|_| wide).or_else(x86::avx2);
            if let Some(routines) = found.filter(|_| self != Kernel::Portable) {
                return routines;
            }
        }
        portable::ROUTINES
    }
}

impl BallLayout {
    /// For each of `steps`, the size of the ball of that radius once the step joins those of
    /// `balls`, whose radii up to this one must be current.
    #[inline]
    pub fn count(&self, balls: &BallBits, question: Question, steps: &[u32], sizes: &mut [u32]) {
        assert!(self.holds(balls, question.radius + 1) && steps.len() == sizes.len());
        // SAFETY: the routines were chosen for this processor, and `balls` has that radius.
        unsafe { (self.routines.count)(self, balls, question, steps, sizes) }
    }

    /// Writes those `radii` of `child`, for the steps of `parent` and one more. The smaller ones
    /// must be current.
    #[inline]
    pub fn extend(
        &self,
        parent: &BallBits,
        child: &mut BallBits,
        step: u32,
        radii: std::ops::Range<usize>,
    ) {
        let parent_radii = if parent.is_origin { 1 } else { radii.end };
        assert!(self.holds(parent, parent_radii) && self.holds(child, radii.end));
        assert!((step as usize) < self.n);
        // SAFETY: the routines were chosen for this processor, both have those radii, and the step
        // is a residue.
        unsafe { (self.routines.extend)(self, parent, child, step, radii) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::{Circulant, Direction};

    const RADIUS: usize = 6;

    /// The ball sizes of `prefix` with each of `steps`, by radius.
    fn sizes(
        n: usize,
        directed: bool,
        kernel: Kernel,
        prefix: &[u32],
        steps: &[u32],
    ) -> Vec<Vec<u32>> {
        let layout = BallLayout::new(n, directed, RADIUS, kernel);
        let mut balls = layout.origin();
        for (index, &step) in prefix.iter().enumerate() {
            let mut child = layout.balls(index + 1 < prefix.len());
            layout.extend(&balls, &mut child, step, 1..3);
            layout.extend(&balls, &mut child, step, 3..RADIUS + 1);
            balls = child;
        }
        let count = |radius| {
            let mut sizes = vec![0; steps.len()];
            let mut glimpsed = sizes.clone();
            layout.count(&balls, Question { radius, glimpse: false }, steps, &mut sizes);
            layout.count(&balls, Question { radius, glimpse: true }, steps, &mut glimpsed);
            let unseen = n as u32 - layout.glimpsed_nodes();
            assert!(
                sizes
                    .iter()
                    .zip(glimpsed)
                    .all(|(&size, bound)| size <= bound && bound < size + unseen)
            );
            sizes
        };
        (0..=RADIUS).map(count).collect()
    }

    #[test]
    fn every_kernel_matches_the_portable_one_and_that_matches_a_traversal() {
        let mut random = fastrand::Rng::with_seed(8);
        let edges = [256, 512, 1024, 1536, 2048, 4096, 5120].into_iter().flat_map(|n| n - 2..n + 4);
        for n in (6..140).chain(edges).chain((0..40).map(|index| 150 + 137 * index)) {
            for direction in [Direction::Undirected, Direction::Directed] {
                let directed = direction.is_directed();
                let max_step = if directed { n - 1 } else { n / 2 } as u32;
                let mut draw =
                    |count| (0..count).map(|_| random.u32(1..=max_step)).collect::<Vec<_>>();
                let (prefix, mut steps) = ([vec![1], draw(2)].concat(), draw(n % 9));
                steps.push(max_step);
                let portable = sizes(n, directed, Kernel::Portable, &prefix, &steps);
                for kernel in [Kernel::Avx2, Kernel::Avx512] {
                    assert_eq!(
                        sizes(n, directed, kernel, &prefix, &steps),
                        portable,
                        "{n} {kernel:?}"
                    );
                }
                for (index, step) in steps.iter().enumerate() {
                    let all: Vec<u64> = prefix.iter().chain([step]).map(|&s| s.into()).collect();
                    let stats = Circulant::new(n as u64, &all, direction).unwrap().stats();
                    let bands = stats.unwrap().unwrap().histogram(256);
                    for (radius, found) in
                        portable.iter().enumerate().filter(|_| bands[0].last == 0)
                    {
                        let expected: u64 =
                            bands.iter().take(radius + 1).map(|band| band.nodes).sum();
                        assert_eq!(u64::from(found[index]), expected, "{n} {all:?} {radius}");
                    }
                }
            }
        }
    }
}
