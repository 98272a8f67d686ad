//! A network as text, and back.

use std::fmt;
use std::str::FromStr;

use super::{Circulant, Direction};
use crate::error::{Error, invalid};

/// The alternate form, `{:#}`, has no space or comma and so fits a cell of a table: `C(64;1;14)`.
impl fmt::Display for Circulant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, later) = if f.alternate() { (";", ";") } else { ("; ", ", ") };
        write!(f, "C({}", self.n())?;
        for (index, step) in self.steps().iter().enumerate() {
            write!(f, "{}{step}", if index == 0 { first } else { later })?;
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
        let malformed = || invalid("signature", "must have the form C(64; 1, 14)");
        let inside = signature.trim().strip_prefix("C(").and_then(|rest| rest.strip_suffix(')'));
        let inside = inside.ok_or_else(malformed)?;
        let number = |text: &str| match text.trim().as_bytes() {
            digits @ ([b'0'] | [b'1'..=b'9', ..]) if digits.iter().all(u8::is_ascii_digit) => {
                text.trim().parse().map_err(|_| invalid("signature", "holds a number above 10^18"))
            }
            _ => Err(malformed()),
        };
        let (n, steps) = match inside.split_once(';').or_else(|| inside.split_once(',')) {
            Some((n, steps)) => (n, steps.split([';', ',']).map(number).collect::<Result<_, _>>()?),
            None => (inside, Vec::new()),
        };
        Circulant::new(number(n)?, &steps, Direction::Undirected)
    }
}
