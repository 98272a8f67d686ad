//! The card trick: deal into piles, learn which pile holds the card, gather, and repeat.
//!
//! Cards, positions, piles and slots count from 1, from the top. A *slot* is the place that the
//! named pile takes when the piles are gathered; the others keep their cyclic order around it.
//! The contest problem always uses slot 1 and asks for [`deals`]. A [`Trick`] takes any slots.

mod plan;
mod trick;

pub use trick::{Span, Trick};

use crate::error::{Error, Parameter, operand};

/// The deals that always bring the chosen card of `n` to the top, with its pile gathered on top.
///
/// **Formula.** The least `k` with `piles^k ≥ n`, in integers: a deal moves the card that has `p`
/// cards above it to where it has `⌊p / piles⌋`.
///
/// **Limits.** `n` is from 1 to 10^18 and `piles` from 2 to 10^18, else [`Error::OutOfRange`].
///
/// **Cost.** `O(log n)`.
///
/// ```
/// assert_eq!(ringstep::cards::deals(125, 5)?, 3);
/// assert_eq!(ringstep::cards::deals(126, 5)?, 4);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn deals(n: u64, piles: u64) -> Result<u64, Error> {
    operand(Parameter::N, n, 1)?;
    operand(Parameter::Piles, piles, 2)?;
    Ok((n - 1).checked_ilog(piles).map_or(0, |digits| u64::from(digits) + 1))
}
