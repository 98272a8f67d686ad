//! Dedekind sums from the quotients of Euclid's algorithm.

/// A Dedekind sum `s(h, n)`, with the greatest common divisor that finding it reveals.
pub(crate) struct DedekindSum {
    /// `12·n·s(h, n)`, an integer of size below `n²`.
    pub scaled: i128,
    /// `gcd(h, n)`
    pub gcd: u64,
}

/// For `0 < h < n < 2^62`, in `O(log h)` steps.
///
/// With `h/n = [0; a_1, …, a_r]`, `e = gcd(h, n)` and `h·x ≡ e (mod n)` from extended Euclid,
/// `12·s = a_1 − a_2 + … − 3·[r odd] + (h + e·x)/n` (Barkan, Hickerson, Knuth).
#[inline]
pub(crate) fn dedekind_sum(h: u64, n: u64) -> DedekindSum {
    let mut larger = n;
    let mut smaller = h;
    // The cofactors alternate in sign; these are their sizes, at most n.
    let mut previous = 0;
    let mut cofactor = 1;
    let mut alternating = 0;
    let mut sign = 1;
    loop {
        let quotient = larger / smaller;
        let remainder = larger % smaller;
        alternating += sign * quotient as i64;
        if remainder == 0 {
            break;
        }
        (larger, smaller) = (smaller, remainder);
        (previous, cofactor) = (cofactor, previous + quotient * cofactor);
        sign = -sign;
    }
    let whole = if sign > 0 { alternating - 3 } else { alternating };
    let fraction = h as i64 + sign * (smaller * cofactor) as i64;
    DedekindSum { scaled: i128::from(n) * i128::from(whole) + i128::from(fraction), gcd: smaller }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arithmetic::gcd;

    #[test]
    fn matches_the_sawtooth_definition() {
        for n in 2..120u64 {
            // 2n times the sawtooth ((j/n)).
            let saw = |j: u64| match j % n {
                0 => 0,
                rest => 2 * i128::from(rest) - i128::from(n),
            };
            for h in 1..n {
                let literal: i128 = (1..n).map(|j| saw(j) * saw(h * j)).sum();
                let found = dedekind_sum(h, n);
                assert_eq!(found.scaled * i128::from(n), 3 * literal, "{h} {n}");
                assert_eq!(found.gcd, gcd(h, n));
            }
        }
    }

    #[test]
    fn obeys_reciprocity_on_large_operands() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let n = random.u64(1 << 30..1 << 40);
            let h = random.u64(2..n);
            if gcd(h, n) == 1 {
                let forward = dedekind_sum(h, n).scaled;
                let back = dedekind_sum(n % h, h).scaled;
                let h = i128::from(h);
                let n = i128::from(n);
                assert_eq!(h * forward + n * back, h * h + n * n + 1 - 3 * h * n);
            }
        }
    }
}
