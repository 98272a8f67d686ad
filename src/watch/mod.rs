//! The watch (Lanqiao Cup 2018): the worst case for a `+1` and a `+k` button.
//!
//! A dial shows one of `n` minutes, counted from 0. Its two buttons make it the directed
//! [`Circulant`](crate::circulant::Circulant) `C(n; 1, k)`, whose diameter is the worst case.

mod best;

use crate::circulant::two_step::{Lattice, Tile};
use crate::circulant::{bounds, offset_between};
use crate::error::{Error, Parameter, operand};

/// A shortest way from one minute to another. The order of the presses does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// Presses of `+1`.
    pub plus_one: u64,
    /// Presses of `+k`.
    pub plus_k: u64,
    /// Presses of both together.
    pub presses: u64,
}

/// The best second button for a dial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Best {
    /// The least `k ≥ 1` with the smallest worst case.
    pub k: u64,
    /// That worst case.
    pub presses: u64,
    /// `⌈√(3n)⌉ − 2`, which no pair of buttons beats.
    pub lower_bound: u64,
}

#[inline]
fn lattice(n: u64, k: u64) -> Result<Lattice, Error> {
    operand(Parameter::N, n, 1)?;
    operand(Parameter::K, k, 0)?;
    Ok(Lattice::with_unit_step(n, if k < n { k } else { k % n }))
}

/// The presses that always suffice to get from one minute to another.
///
/// **Formula.** The [`Tile::diameter`] of the watch's [`tile`].
///
/// **Limits.** `n` is from 1 to 10^18 and `k` from 0 to 10^18, else [`Error::OutOfRange`].
/// A `k` of `n` or more wraps round the dial.
///
/// **Cost.** `O(log n)` for every `k`.
///
/// ```
/// assert_eq!(ringstep::watch::worst_case(5, 3)?, 2);
/// assert_eq!(ringstep::watch::worst_case(100_000, 317)?, 630);
/// # Ok::<(), ringstep::Error>(())
/// ```
#[inline]
pub fn worst_case(n: u64, k: u64) -> Result<u64, Error> {
    Ok(tile(n, k)?.diameter())
}

/// The L-shaped tile of the shortest routes: presses of `+1` across, presses of `+k` up.
///
/// **Formula.** Rødseth's recurrence from `(r, p) = (n, 0), (k, 1)` with quotients
/// `⌈r_previous / r⌉`, until `r ≤ p`. Each run of quotients 2 is one step.
///
/// **Limits.** As [`worst_case`].
///
/// **Cost.** `O(log n)`.
///
/// ```
/// let tile = ringstep::watch::tile(47, 11)?;
/// assert_eq!(tile.width() * tile.height() - tile.notch_width() * tile.notch_height(), 47);
/// assert_eq!(tile.diameter(), 10);
/// # Ok::<(), ringstep::Error>(())
/// ```
#[inline]
pub fn tile(n: u64, k: u64) -> Result<Tile, Error> {
    Ok(Tile::new(&lattice(n, k)?))
}

/// A minute that takes the most presses from minute 0.
#[cfg(feature = "report")]
pub(crate) fn hardest_minute(n: u64, k: u64) -> Result<u64, Error> {
    let (plus_one, plus_k) = tile(n, k)?.farthest();
    Ok(crate::arithmetic::place_after(n, plus_one, k, plus_k))
}

/// A shortest way between two minutes; among several, the one with the fewest presses of `+k`.
///
/// **Formula.** The square of the [`tile`] with `plus_one + k·plus_k ≡ to − from (mod n)`.
///
/// **Limits.** As [`worst_case`]; `from` and `to` are below `n`.
///
/// **Cost.** `O(log n)`.
///
/// ```
/// let route = ringstep::watch::route(10, 6, 0, 3)?;
/// assert_eq!((route.plus_one, route.plus_k, route.presses), (3, 0, 3));
/// assert_eq!(ringstep::watch::route(10, 6, 0, 8)?.presses, 3);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn route(n: u64, k: u64, from: u64, to: u64) -> Result<Route, Error> {
    let (plus_one, plus_k) = lattice(n, k)?.directed_route(offset_between(n, from, to)?);
    Ok(Route { plus_one, plus_k, presses: plus_one + plus_k })
}

/// The best second button for `n` minutes: the optimal double-loop network with a unit step.
///
/// **Formula.** For each diameter from `⌈√(3n)⌉ − 2` up, every tile of area `n` with that diameter
/// is a root of a quadratic, and gives its `k` by extended Euclid.
///
/// **Limits.** `n` is from 1 to 10^18, else [`Error::OutOfRange`].
///
/// **Cost.** About `n^(1/4)` square tests for each diameter tried: milliseconds at 10^18.
///
/// ```
/// let best = ringstep::watch::best(450)?;
/// assert_eq!((best.k, best.presses, best.lower_bound), (59, 36, 35));
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn best(n: u64) -> Result<Best, Error> {
    operand(Parameter::N, n, 1)?;
    let lower_bound = bounds::least_diameter(n, 2, true);
    let mut presses = lower_bound;
    loop {
        if let Some(k) = best::least_button(n, presses) {
            return Ok(Best { k, presses, lower_bound });
        }
        presses += 1;
    }
}
