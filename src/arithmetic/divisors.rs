//! Prime factors and divisors.

/// The strong tests to the primes up to 41 decide primality below this (Sorenson and Webster).
const PROVEN_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// The primes of `value` with their exponents; nothing for 1.
pub(crate) fn factorize(value: u64) -> Vec<(u64, u8)> {
    if value < 2 {
        return Vec::new();
    }
    let found = machine_factor::factorize(value);
    found.factors.into_iter().zip(found.powers).take(found.len).collect()
}

/// Every divisor of `value ≥ 1` up to `limit ≥ 1`, in no special order.
///
/// `None` if the factorisation cannot be proven complete, which needs `value ≥ 2^64`.
pub(crate) fn divisors_up_to(value: u128, limit: u64) -> Option<Vec<u64>> {
    let primes = match u64::try_from(value) {
        Ok(value) => factorize(value),
        Err(_) => narrow_factors(value)?,
    };
    let mut divisors = vec![1u64];
    for (prime, exponent) in primes {
        for index in 0..divisors.len() {
            let times_prime = |d: &u64| d.checked_mul(prime).filter(|&next| next <= limit);
            let multiples = std::iter::successors(Some(divisors[index]), times_prime);
            divisors.extend(multiples.skip(1).take(exponent.into()));
        }
    }
    Some(divisors)
}

/// The prime factors of `value` that fit in 64 bits.
fn narrow_factors(value: u128) -> Option<Vec<(u64, u8)>> {
    let found = machine_factor::factorize_128(value);
    let mut primes = Vec::new();
    for (factor, exponent) in found.factors.into_iter().zip(found.powers).take(found.len) {
        match u64::try_from(factor) {
            Ok(prime) => primes.push((prime, exponent)),
            // The crate's own test is proven only below 2^64, and a composite would hide divisors.
            Err(_) if is_proven_prime(factor) => {}
            Err(_) => return None,
        }
    }
    Some(primes)
}

/// For an odd `candidate ≥ 2^64`.
fn is_proven_prime(candidate: u128) -> bool {
    use machine_prime::{mont_sub_128, mul_inv2_128, one_mont_128, strong_fermat_128, to_mont_128};
    let twos = (candidate - 1).trailing_zeros();
    let (inverse, one) = (mul_inv2_128(candidate), one_mont_128(candidate));
    let minus_one = mont_sub_128(0, one, candidate);
    candidate < PROVEN_BELOW
        && [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41].into_iter().all(|base| {
            let base = to_mont_128(base, candidate);
            strong_fermat_128(candidate, twos, base, one, minus_one, inverse)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_trial_division() {
        for value in
            (1..3000).chain((1 << 64) - 100..(1 << 64) + 100).chain(1 << 72..(1 << 72) + 50)
        {
            let mut found = divisors_up_to(value, 2000).unwrap();
            found.sort_unstable();
            let expected: Vec<u64> = (1..=2000).filter(|&d| value % u128::from(d) == 0).collect();
            assert_eq!(found, expected, "{value}");
        }
    }

    #[test]
    fn a_strong_pseudoprime_is_not_taken_for_a_prime() {
        assert!(is_proven_prime((1 << 64) + 13));
        // Passes the strong test to every prime base up to 37.
        assert!(!is_proven_prime(399_165_290_221 * 798_330_580_441));
    }
}
