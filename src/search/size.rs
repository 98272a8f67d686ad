//! What is known of a search before it starts: its size, and the figures that it cannot beat.

use std::time::Duration;

use super::Search;
use super::figures::Figures;
use super::space::{Method, Space};
use crate::circulant::Mean;
use crate::circulant::bounds::least_diameter;
use crate::error::{Error, Parameter, within_limit};

// The costs below are orders of magnitude on one core. They decide no result, only whether a search
// is taken to be within reach: higher ones give up on more proofs, and lower ones start more that
// do not end in time.

/// The nanoseconds of the search over lattices, for each of about `√n` vectors.
const NANOS_PER_VECTOR: u128 = 5000;

/// The nanoseconds for measuring one pair of short steps.
const NANOS_PER_PAIR: u128 = 500;

/// The nanoseconds of the walk for each set, whatever its diameter.
const NANOS_PER_SET: u128 = 8;

/// The further nanoseconds for each set and each hop of its diameter. The sieve keeps the cost of a
/// set from growing with the size of a ball.
const NANOS_PER_SET_AND_HOP: u128 = 4;

/// The nanoseconds for listing the winners that start with one step.
const NANOS_PER_LISTED_STEP: u128 = 1000;

/// The factor by which the translates of rule 9 are taken to shorten a directed search.
const SAVING_BY_TRANSLATES: u128 = 3;

/// The size of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The number of step sets that it covers, or `None` if that passes 2^128.
    pub step_sets: Option<u128>,
    /// The order of magnitude of its time on one core, listing the winners included. It is a guide
    /// and no promise: a search that meets an ideal network ends far sooner.
    /// [`Job::estimate`](super::Job::estimate) measures it.
    pub rough_time: Duration,
}

/// Figures that no network of a search beats. They need not be attainable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct LowerBounds {
    /// No diameter is smaller.
    pub diameter: u64,
    /// No distance sum is smaller.
    pub distance_sum: u128,
    /// No mean distance is smaller.
    pub mean_distance: Mean,
}

impl Search {
    /// The lower bounds for `n` nodes, from the largest balls that this degree and longest step allow.
    ///
    /// **Limits.** As [`start`](Self::start). **Cost.** `O(k)` for each hop of the diameter.
    pub fn lower_bounds(&self, n: u64) -> Result<LowerBounds, Error> {
        let space = self.space(n)?;
        within_limit(Parameter::N.as_in("n for a timed search"), n, self.max_timed_nodes())?;
        let Figures { diameter, distance_sum } = space.ideal();
        Ok(LowerBounds { diameter, distance_sum, mean_distance: Mean::new(distance_sum, n) })
    }

    /// How large the search for `n` nodes is, also past [`max_nodes`](Self::max_nodes).
    ///
    /// **Limits.** `n` is from [`min_nodes`](Self::min_nodes) to 10^18, else [`Error::OutOfRange`].
    /// **Cost.** `O(log n)`.
    ///
    /// ```
    /// use ringstep::circulant::{Direction, search::Search};
    ///
    /// let size = Search::new(3, Direction::Undirected)?.ring(true).size(100)?;
    /// assert_eq!(size.step_sets, Some(49 * 48 / 2));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn size(&self, n: u64) -> Result<Size, Error> {
        let space = self.space(n)?;
        Ok(Size { step_sets: step_sets(&space), rough_time: rough_time(&space) })
    }
}

/// The number of sets that take part, or `None` if that passes 2^128.
fn step_sets(space: &Space) -> Option<u128> {
    let steps = space.free_steps() as u64;
    if space.search.ring {
        binomial(space.choices() - 1, steps - 1)
    } else {
        binomial(space.choices(), steps)
    }
}

/// About how many sets the search tries, or `None` if counting them passes 2^128.
fn tried_sets(space: &Space) -> Option<u128> {
    if !space.uses_symmetry() {
        return step_sets(space);
    }
    // A unit can send each of a set's k steps to 1, so about one ring set in k is tried.
    let steps = space.free_steps() as u64;
    let ring_sets = binomial(space.max_step() - 1, steps - 1)?;
    let classes = ring_sets / u128::from(steps);
    Some(if space.is_directed() { classes / SAVING_BY_TRANSLATES } else { classes })
}

/// See [`Size::rough_time`].
fn rough_time(space: &Space) -> Duration {
    const NANOS_PER_SECOND: u128 = 1_000_000_000;
    let sets = tried_sets(space).unwrap_or(u128::MAX);
    let finding = match space.method() {
        Method::OneStep => 0,
        Method::Lattices => NANOS_PER_VECTOR * u128::from(space.n.isqrt()),
        Method::Pairs => sets.saturating_mul(NANOS_PER_PAIR),
        Method::Walk => {
            let hops = least_diameter(space.n, space.free_steps(), space.is_directed());
            sets.saturating_mul(NANOS_PER_SET + NANOS_PER_SET_AND_HOP * u128::from(hops))
        }
    };
    let first_steps = if space.search.all && !space.search.ring { space.choices() } else { 1 };
    let listing = NANOS_PER_LISTED_STEP * u128::from(first_steps);
    let nanos = finding.saturating_add(listing);
    let seconds = u64::try_from(nanos / NANOS_PER_SECOND).unwrap_or(u64::MAX);
    Duration::new(seconds, (nanos % NANOS_PER_SECOND) as u32)
}

/// The number of ways to take `chosen` of `choices` things, or `None` if that passes 2^128.
fn binomial(choices: u64, chosen: u64) -> Option<u128> {
    let mut ways: u128 = 1;
    for count in 1..=u128::from(chosen) {
        let factor = u128::from(choices) + 1 - count;
        // Dividing first keeps every intermediate value at most the next binomial.
        let common = num_integer::gcd(ways, count);
        ways = (ways / common).checked_mul(factor / (count / common))?;
    }
    Some(ways)
}
