//! The mean distance as an exact fraction.

use std::fmt;

use num_integer::gcd;

/// A mean distance: the distance sum over `n − 1`, in lowest terms, or 0 for a single node.
///
/// It displays with six decimals, or as many as the format asks for, rounded exactly with halves
/// to even.
///
/// ```
/// let network: ringstep::circulant::Circulant = "C(64; 1, 14)".parse()?;
/// let mean = network.stats()?.unwrap().mean_distance();
/// assert_eq!((mean.numerator(), mean.denominator()), (34, 9));
/// assert_eq!(format!("{mean} {mean:.2}"), "3.777778 3.78");
/// # Ok::<(), ringstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    sum: u128,
    others: u128,
}

impl Mean {
    pub(crate) fn new(distance_sum: u128, n: u64) -> Self {
        Mean { sum: distance_sum, others: n.saturating_sub(1).max(1).into() }
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> u128 {
        self.sum / gcd(self.sum, self.others)
    }

    /// The denominator in lowest terms, at least 1.
    pub fn denominator(&self) -> u64 {
        (self.others / gcd(self.sum, self.others)) as u64
    }

    /// The value as a double, which is approximate.
    pub fn to_f64(&self) -> f64 {
        self.sum as f64 / self.others as f64
    }

    /// The whole part followed by so many decimals, cut off, and what is left over `others`.
    fn digits(&self, decimals: usize) -> (Vec<u8>, u128) {
        let mut digits = (self.sum / self.others).to_string().into_bytes();
        let mut rest = self.sum % self.others;
        for _ in 0..decimals {
            digits.push(b'0' + (10 * rest / self.others) as u8);
            rest = 10 * rest % self.others;
        }
        (digits, rest)
    }
}

impl PartialEq for Mean {
    fn eq(&self, other: &Self) -> bool {
        (self.numerator(), self.denominator()) == (other.numerator(), other.denominator())
    }
}

impl Eq for Mean {}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(6);
        let (mut digits, rest) = self.digits(decimals);
        // The code of a digit is odd exactly if the digit is.
        let ends_odd = digits[digits.len() - 1] % 2 == 1;
        let rounds_up = 2 * rest > self.others || (2 * rest == self.others && ends_odd);
        if rounds_up {
            let nines = digits.iter().rev().take_while(|&&digit| digit == b'9').count();
            let kept = digits.len() - nines;
            digits[kept..].fill(b'0');
            match kept.checked_sub(1) {
                Some(last) => digits[last] += 1,
                None => digits.insert(0, b'1'),
            }
        }
        if decimals > 0 {
            digits.insert(digits.len() - decimals, b'.');
        }
        f.pad_integral(true, "", str::from_utf8(&digits).expect("digits are ASCII"))
    }
}

#[cfg(test)]
mod tests {
    use super::Mean;

    #[test]
    fn means_round_as_printf_does_and_stay_exact_when_huge() {
        for (sum, n) in (0..700).flat_map(|sum| [2, 8, 64, 129, 257].map(|n| (sum, n))) {
            let mean = Mean::new(sum, n);
            let float = sum as f64 / (n - 1) as f64;
            assert_eq!(mean.to_string(), format!("{float:.6}"));
            assert_eq!(format!("{mean:.0} {mean:>7.1}"), format!("{float:.0} {float:>7.1}"));
        }
        assert_eq!(Mean::new(0, 1).to_string(), "0.000000");
        assert_eq!(
            Mean::new(10u128.pow(35) - 1, 10u64.pow(18) + 1).to_string(),
            "100000000000000000.000000"
        );
        assert!(Mean::new(6, 5) == Mean::new(9, 7) && Mean::new(6, 5) != Mean::new(7, 5));
    }
}
