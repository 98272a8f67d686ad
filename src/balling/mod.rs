//! Balling (Codeforces 1866L): which stride wins the most balls?
//!
//! Box `i` of `n` starts with `i` balls. In turn `j` the opponent empties box `j`, and then the
//! player empties box `j·stride`, counted round the ring. The player's total is the *score*.

mod game;
#[cfg(feature = "report")]
pub(crate) mod laps;
mod score;
mod search;

pub use game::{Turn, turns};

use crate::error::{Error, Parameter, in_range, operand};

/// The most leaders. Each one lowers the score to beat, so that the bounds rule out fewer strides.
const MAX_LEADERS: u64 = 20;

/// A stride with its score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The stride, the statement's K.
    pub stride: u64,
    /// The balls that it wins.
    pub balls: u128,
}

/// The balls that `stride` wins among `n` boxes.
///
/// **Formula.** For a stride `K` coprime to `n`, with `e = gcd(K − 1, n)` and the Dedekind sum `s`,
/// `12·score = 4n² − 12n·s(K − 1, n) − 3ne − e²`. Other strides take two floor sums.
///
/// **Limits.** `n` and `stride` are from 1 to 10^18, else [`Error::OutOfRange`].
///
/// **Cost.** `O(log n)`.
///
/// ```
/// assert_eq!(ringstep::balling::score(5, 3)?, 7);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn score(n: u64, stride: u64) -> Result<u128, Error> {
    operand(Parameter::N, n, 1)?;
    operand(Parameter::Stride, stride, 1)?;
    Ok(score::any_stride(n, stride))
}

/// The least stride up to `max_stride` that wins the most balls among `n` boxes.
///
/// **Formula.** The greatest [`score`]. Strides are scored from the top down and among the
/// divisors of numbers just below multiples of `n`, until a proven bound rules out the rest.
///
/// **Limits.** `n` and `max_stride` are from 1 to 10^18, else [`Error::OutOfRange`].
///
/// **Cost.** At most one Dedekind sum per stride, and usually for very few of them. The hardest
/// case, `max_stride` near `√n` at `n` near 10^18, takes a fraction of a second.
///
/// ```
/// let best = ringstep::balling::best(13, 5)?;
/// assert_eq!((best.stride, best.balls), (5, 54));
/// assert_eq!(ringstep::balling::best(10u64.pow(18), 10u64.pow(12))?.stride, 975_333_332_359);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn best(n: u64, max_stride: u64) -> Result<Choice, Error> {
    Ok(leaders(n, max_stride, 1)?[0])
}

/// The `count` best strides, best first, with the lesser stride first among equals.
///
/// Strides above `n` repeat smaller ones and are left out, so fewer than `count` may come back.
///
/// **Formula.** As [`best`], with the last of the leaders as the score to beat.
///
/// **Limits.** As [`best`]; `count` is from 1 to 20.
///
/// **Cost.** A small multiple of that of [`best`].
///
/// ```
/// let leaders = ringstep::balling::leaders(5, 4, 3)?;
/// let table: Vec<_> = leaders.iter().map(|choice| (choice.stride, choice.balls)).collect();
/// assert_eq!(table, [(3, 7), (4, 7), (2, 6)]);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn leaders(n: u64, max_stride: u64, count: usize) -> Result<Vec<Choice>, Error> {
    operand(Parameter::N, n, 1)?;
    operand(Parameter::MaxStride, max_stride, 1)?;
    in_range("count", count as u64, 1, MAX_LEADERS)?;
    Ok(search::Search::run(n, max_stride.min(n), count).into_leaders())
}
