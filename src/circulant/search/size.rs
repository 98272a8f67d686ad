//! How large a search is, before it starts.

use super::Search;
use crate::circulant::bounds::least_diameter;
use crate::error::Error;

/// The size of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The number of step sets that it covers, or `None` if that passes 2^128.
    pub step_sets: Option<u128>,
    /// The order of magnitude of its time on one core, listing the winners included. It is a guide
    /// and no promise: a search that meets an ideal network ends far sooner.
    pub rough_time: std::time::Duration,
}

impl Search {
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
        let (choices, steps) = (space.max_step(), self.step_count as u64);
        let ring_sets = binomial(choices - 1, steps - 1);
        let finding = match steps {
            1 => 0,
            2 => 5000 * u128::from(n.isqrt()),
            _ => {
                let radius = least_diameter(n, self.step_count, space.is_directed());
                let loads = u128::from(2 * radius) * u128::from(choices.div_ceil(512));
                ring_sets.map_or(u128::MAX, |sets| {
                    (sets / u128::from(steps)).saturating_mul(2 * loads + 8)
                })
            }
        };
        let rows = if self.all && !self.ring { choices } else { 1 };
        let nanoseconds = finding.saturating_add(1000 * u128::from(rows));
        let seconds = u64::try_from(nanoseconds / 1_000_000_000).unwrap_or(u64::MAX);
        Ok(Size {
            step_sets: if self.ring { ring_sets } else { binomial(choices, steps) },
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
