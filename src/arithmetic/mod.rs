//! Number theory that knows no problem.

mod dedekind;
mod divisors;
mod floor_sums;
mod modular;
mod montgomery;
mod primes;
mod random;

pub(crate) use dedekind::dedekind_sum;
pub(crate) use divisors::{divisors, divisors_up_to, factorize};
pub(crate) use floor_sums::floor_sums;
#[cfg(feature = "report")]
pub(crate) use modular::place_after;
pub(crate) use modular::{add_mod, bezout, gcd, inverse_mod, mul_mod, pow_mod, sub_mod};
pub(crate) use random::Random;

/// The least `root` with `root² ≥ value`.
pub(crate) fn ceil_sqrt(value: u64) -> u64 {
    let root = value.isqrt();
    if root * root < value { root + 1 } else { root }
}

/// `1 + 2 + … + count`.
pub(crate) fn triangular(count: u64) -> u128 {
    u128::from(count) * (u128::from(count) + 1) / 2
}

/// The least value that passes `test`, which must fail up to some point and pass from there on.
pub(crate) fn least_passing(test: impl Fn(u64) -> bool) -> u64 {
    let mut low = 0;
    let mut high = 1;
    while !test(high) {
        low = high + 1;
        high *= 2;
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if test(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ceil_sqrt_meets_its_inequalities() {
        let huge = 1_732_050_807u64.pow(2);
        for value in (1..5000).chain(huge - 2..huge + 3) {
            let root = ceil_sqrt(value);
            assert!((root - 1).pow(2) < value && value <= root.pow(2));
        }
    }

    #[test]
    fn least_passing_finds_the_threshold() {
        for threshold in (0..300).chain([crate::MAX_OPERAND]) {
            assert_eq!(least_passing(|value| value >= threshold), threshold);
        }
    }
}
