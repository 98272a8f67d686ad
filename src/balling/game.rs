//! The game, turn by turn.

use crate::arithmetic::{gcd, inverse_mod, mul_mod};
use crate::error::{Error, Parameter, operand};

/// What happens in one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// The number of the turn, from 1, which is also the box that the opponent opens.
    pub number: u64,
    /// The balls that the opponent finds.
    pub opponent_balls: u64,
    /// The box that the player opens.
    pub player_box: u64,
    /// The balls that the player finds.
    pub player_balls: u64,
}

/// The `n` turns of the game with the given stride, in order.
///
/// **Formula.** The player finds box `y` full in turn `j` if `y > j` and the stride has not yet
/// come full circle, that is `j ≤ n / gcd(stride, n)`.
///
/// **Limits.** `n` and `stride` are from 1 to 10^18, else [`Error::OutOfRange`].
///
/// **Cost.** `O(log n)` to start, then `O(1)` a turn, in constant memory.
///
/// ```
/// let found: Vec<u64> = ringstep::balling::turns(5, 3)?.map(|turn| turn.player_balls).collect();
/// assert_eq!(found, [3, 0, 4, 0, 0]);
/// # Ok::<(), ringstep::Error>(())
/// ```
pub fn turns(n: u64, stride: u64) -> Result<impl Iterator<Item = Turn>, Error> {
    operand(Parameter::N, n, 1)?;
    operand(Parameter::Stride, stride, 1)?;
    let common = gcd(stride, n);
    let period = n / common;
    let inverse = inverse_mod(stride / common, period);
    let from_one = |residue: u64, modulus: u64| if residue == 0 { modulus } else { residue };
    Ok((1..=n).map(move |number| {
        let player_box = from_one(mul_mod(number, stride, n), n);
        let player_came_first = number.is_multiple_of(common)
            && from_one(mul_mod(number / common, inverse, period), period) < number;
        Turn {
            number,
            opponent_balls: if player_came_first { 0 } else { number },
            player_box,
            player_balls: if player_box > number && number <= period { player_box } else { 0 },
        }
    }))
}
