//! A network as text, and back.

use std::fmt;
use std::str::FromStr;

use super::{Circulant, Direction};
use crate::error::{Error, invalid};

/// The alternate form, `{:#}`, has no space or comma and so fits a cell of a table: `C(64;1;14)`.
impl fmt::Display for Circulant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "C({}", self.n())?;
        for (index, step) in self.steps().iter().enumerate() {
            let separator = if f.alternate() {
                ";"
            } else if index == 0 {
                "; "
            } else {
                ", "
            };
            write!(f, "{separator}{step}")?;
        }
        f.write_str(")")
    }
}

/// Reads what [`Display`](fmt::Display) writes, in either form, or with commas only. Spaces may
/// stand round a number, which is plain digits with no leading zero. Anything else is
/// [`Error::Invalid`]: nothing is guessed.
///
/// A signature has no direction, so the network is undirected; see [`Circulant::with_direction`].
///
/// ```
/// use ringstep::circulant::Circulant;
///
/// for text in ["C(64; 1, 14)", "C(64;1;14)", "C(64, 1, 14)"] {
///     assert_eq!(text.parse::<Circulant>()?.steps(), [1, 14]);
/// }
/// assert!("C(1,024; 1, 14)".parse::<Circulant>().is_err());
/// # Ok::<(), ringstep::Error>(())
/// ```
impl FromStr for Circulant {
    type Err = Error;

    fn from_str(signature: &str) -> Result<Self, Error> {
        let inside = signature.trim().strip_prefix("C(").and_then(|rest| rest.strip_suffix(')'));
        let inside = inside.ok_or_else(malformed)?;
        let Some((n, steps)) = inside.split_once(';').or_else(|| inside.split_once(',')) else {
            return Circulant::new(number(inside)?, &[], Direction::Undirected);
        };
        let steps: Vec<u64> = steps.split([';', ',']).map(number).collect::<Result<_, _>>()?;
        Circulant::new(number(n)?, &steps, Direction::Undirected)
    }
}

fn malformed() -> Error {
    invalid("signature", "must have the form C(64; 1, 14)")
}

/// Reads plain digits with no leading zero.
fn number(text: &str) -> Result<u64, Error> {
    let digits = text.trim();
    let is_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
    if !is_digits || has_leading_zero {
        return Err(malformed());
    }
    digits.parse().map_err(|_| invalid("signature", "holds a number above 10^18"))
}
