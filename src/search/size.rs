//! What is known of a search before it starts: its size, and the figures that it cannot beat.

use super::Search;
use super::space::{Figures, Method};
use crate::circulant::Mean;
use crate::circulant::bounds::least_diameter;
use crate::error::{Error, Parameter, within_limit};

/// The size of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The number of step sets that it covers, or `None` if that passes 2^128.
    pub step_sets: Option<u128>,
    /// The order of magnitude of its time on one core, listing the winners included. It is a guide
    /// and no promise: a search that meets an ideal network ends far sooner.
    /// [`Job::estimate`](super::Job::estimate) measures it.
    pub rough_time: std::time::Duration,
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
        let (choices, steps) = (space.choices(), self.free_steps as u64);
        let ring_sets = binomial(choices - 1, steps - 1);
        let step_sets = if self.ring { ring_sets } else { binomial(choices, steps) };
        // With symmetry about one ring set in k is tried, and fewer if directed.
        let translates = if space.is_directed() { 3 } else { 1 };
        let tried = match space.uses_symmetry() {
            true => binomial(space.max_step() - 1, steps - 1)
                .map(|sets| sets / u128::from(steps) / translates),
            false => step_sets,
        };
        let radius = u128::from(least_diameter(n, self.free_steps, space.is_directed()));
        let finding = match space.method() {
            Method::OneStep => 0,
            Method::Lattices => 5000 * u128::from(n.isqrt()),
            Method::Pairs => tried.unwrap_or(u128::MAX).saturating_mul(500),
            // The sieve keeps the cost of a set from growing with the size of a ball.
            Method::Walk => tried.unwrap_or(u128::MAX).saturating_mul(8 + 4 * radius),
        };
        let rows = if self.all && !self.ring { choices } else { 1 };
        let nanoseconds = finding.saturating_add(1000 * u128::from(rows));
        let seconds = u64::try_from(nanoseconds / 1_000_000_000).unwrap_or(u64::MAX);
        Ok(Size {
            step_sets,
            rough_time: std::time::Duration::new(seconds, (nanoseconds % 1_000_000_000) as u32),
        })
    }
}

fn binomial(choices: u64, chosen: u64) -> Option<u128> {
    (1..=u128::from(chosen)).try_fold(1u128, |product, count| {
        // Dividing first keeps every intermediate value at most the next binomial.
        let common = num_integer::gcd(product, count);
        (product / common).checked_mul((u128::from(choices) + 1 - count) / (count / common))
    })
}
