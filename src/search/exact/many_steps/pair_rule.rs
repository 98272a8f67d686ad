//! Rules 2, 9 and 10 for the steps after the second.
//!
//! A step is a *pivot* if some unit sends it to the first step. That unit must send no other step of
//! the set below the second, or the image would be a lesser set of the class. Images are found as
//! fractions of the ring in 64 bits, so that a multiplication which wraps takes the place of a division.

use super::select::select;
use crate::search::space::Space;

/// The fraction of a step whose divisor is greater than the first step. It is no pivot, so it allows
/// every other step.
pub(super) const NO_PIVOT: u64 = 0;

/// The fraction of a step whose divisor is less than the first step, which rule 1 forbids. It sends
/// every step almost to node 0, and so allows none.
pub(super) const FORBIDDEN: u64 = 1;

/// `unit / n` as a fraction of 2^64. Times a step, modulo 2^64, it gives that step's image as a
/// fraction of the ring.
pub(super) fn fraction_of(unit: u64, n: u64) -> u64 {
    (u128::from(unit) << 64).div_ceil(n.into()) as u64
}

/// The test for pairs of steps, once the second step is known. Images must avoid an arc around node 0.
/// Each end of it lies half a node from the nearest image, and products are off by far less.
#[derive(Clone, Copy)]
pub(super) struct PairRule<'a> {
    /// For each step, the fraction of a unit that sends it to the first, [`NO_PIVOT`] or [`FORBIDDEN`].
    fractions: &'a [u64],
    /// How far the arc starts below node 0, as a fraction of the ring.
    arc_below: u64,
    /// The width of the arc, as a fraction of the ring.
    arc_width: u64,
    /// Whether rule 9 applies.
    has_translates: bool,
    /// The step n/2, if rule 10 applies.
    half_for_twins: Option<u32>,
}

impl<'a> PairRule<'a> {
    /// The test for sets that start with these two steps.
    pub fn new(
        space: &Space,
        fractions: &'a [u64],
        first: u32,
        second: u32,
        has_twins: bool,
    ) -> Self {
        let half_node = u64::MAX / (2 * space.n);
        let just_short_of = |nodes: u32| half_node * u64::from(2 * nodes - 1);
        // An undirected image is folded back at node 0. A directed one is also seen from the first step.
        let nodes_below = if space.is_directed() { second - first } else { second };
        let arc_below = just_short_of(nodes_below);
        let arc_width = arc_below.saturating_add(just_short_of(second));
        let half_for_twins = if has_twins { Some((space.n / 2) as u32) } else { None };
        PairRule {
            fractions,
            arc_below,
            arc_width,
            has_translates: space.has_translates(),
            half_for_twins,
        }
    }

    /// Whether the unit that sends `pivot` to the first step, if any, keeps `step` off the arc.
    #[inline(always)]
    fn allows(&self, pivot: u32, step: u64) -> bool {
        let fraction = self.fractions[pivot as usize];
        let from_start_of_arc = fraction.wrapping_mul(step).wrapping_add(self.arc_below);
        (fraction == NO_PIVOT) | (from_start_of_arc >= self.arc_width)
    }

    /// Rule 2: replaces `kept` by those of `steps` that can stand in a least set together with `step`.
    #[inline]
    pub fn partners(&self, step: u32, steps: &[u32], kept: &mut Vec<u32>) {
        kept.clear();
        select(steps, kept, |other| {
            self.allows(step, other.into()) & self.allows(other, step.into())
        });
    }

    /// Rule 10: keeps the steps whose twins pass beside the twin of `step`. `spare` is room for a list.
    #[inline]
    pub fn keep_in_twin(&self, step: u32, steps: &mut Vec<u32>, spare: &mut Vec<u32>) {
        let Some(half) = self.half_for_twins else { return };
        let twin = half - step;
        spare.clear();
        select(steps, spare, |other| {
            self.allows(twin, (half - other).into()) & self.allows(half - other, twin.into())
        });
        std::mem::swap(steps, spare);
    }

    /// Rule 9: keeps the steps that pass beside the prefix's last step in every translate too.
    /// `spare` is room for a list.
    pub fn keep_in_translates(&self, prefix: &[u32], steps: &mut Vec<u32>, spare: &mut Vec<u32>) {
        if !self.has_translates {
            return;
        }
        let (&last, earlier) = prefix.split_last().expect("a prefix has a step");
        for origin in [0].iter().chain(earlier) {
            let origin_to_last = last - origin;
            let last_to_origin = u64::from(origin_to_last).wrapping_neg();
            spare.clear();
            // Of the three elements, each two in turn are sent to node 0 and the first step.
            select(steps, spare, |step| {
                let origin_to_step = step - origin;
                self.allows(origin_to_last, origin_to_step.into())
                    & self.allows(origin_to_step, origin_to_last.into())
                    & self.allows(step - last, last_to_origin)
            });
            std::mem::swap(steps, spare);
        }
    }
}
