//! Divisors, from prime factors.

use super::primes::prime_factors;

/// The primes of `value ≥ 1` in increasing order, each as often as it divides.
pub(crate) fn factorize(value: u64) -> Vec<u64> {
    let primes = prime_factors(value.into()).expect("the strong tests decide every 64-bit number");
    primes.into_iter().map(|prime| prime as u64).collect()
}

/// Every divisor of `value ≥ 1`, in increasing order.
pub(crate) fn divisors(value: u64) -> Vec<u64> {
    let mut divisors = products_up_to(&factorize(value), value);
    divisors.sort_unstable();
    divisors
}

/// Every divisor of `value ≥ 1` up to `limit ≥ 1`, in no special order.
///
/// `None` if the factorisation cannot be proven complete, which needs `value > 3·10^24`.
pub(crate) fn divisors_up_to(value: u128, limit: u64) -> Option<Vec<u64>> {
    // A prime above 64 bits is above the limit too.
    let primes: Vec<u64> =
        prime_factors(value)?.into_iter().filter_map(|prime| prime.try_into().ok()).collect();
    Some(products_up_to(&primes, limit))
}

fn products_up_to(sorted_primes: &[u64], limit: u64) -> Vec<u64> {
    let mut divisors = vec![1u64];
    for repeats in sorted_primes.chunk_by(u64::eq) {
        for index in 0..divisors.len() {
            let mut multiple = divisors[index];
            for &prime in repeats {
                match multiple.checked_mul(prime) {
                    Some(next) if next <= limit => multiple = next,
                    _ => break,
                }
                divisors.push(multiple);
            }
        }
    }
    divisors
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
}
