//! Prime factors by trial division and Pollard's rho, each one proven prime.

use num_integer::Integer;

use super::montgomery::{Narrow, Ring, Wide};

/// The primes up to 41, each with the least composite that passes the strong tests to it and to
/// all smaller primes (OEIS A014233; the last two are by Sorenson and Webster).
const STRONG_TESTS: [(u8, u128); 13] = [
    (2, 2047),
    (3, 1_373_653),
    (5, 25_326_001),
    (7, 3_215_031_751),
    (11, 2_152_302_898_747),
    (13, 3_474_749_660_383),
    (17, 341_550_071_728_321),
    (19, 341_550_071_728_321),
    (23, 3_825_123_056_546_413_051),
    (29, 3_825_123_056_546_413_051),
    (31, 3_825_123_056_546_413_051),
    (37, 318_665_857_834_031_151_167_461),
    (41, 3_317_044_064_679_887_385_961_981),
];

/// The primes of `value ≥ 1` in increasing order, each as often as it divides.
///
/// `None` if a factor can be neither split nor proven prime, which needs `value > 3·10^24`.
pub(super) fn prime_factors(mut value: u128) -> Option<Vec<u128>> {
    let mut primes = Vec::new();
    for prime in STRONG_TESTS.map(|(prime, _)| u128::from(prime)) {
        while value.is_multiple_of(prime) {
            primes.push(prime);
            value /= prime;
        }
    }
    let mut unsplit = Vec::new();
    if value > 1 {
        unsplit.push(value);
    }
    while let Some(factor) = unsplit.pop() {
        let divisor = match u64::try_from(factor) {
            Ok(narrow) => split(Narrow::new(narrow)),
            Err(_) => split(Wide::new(factor)),
        }?;
        if divisor == factor {
            primes.push(factor);
        } else {
            unsplit.extend([divisor, factor / divisor]);
        }
    }
    primes.sort_unstable();
    Some(primes)
}

/// A proper divisor of a modulus that has no prime up to 41, or the modulus if it is prime.
fn split(ring: impl Ring) -> Option<u128> {
    let modulus = ring.modulus().into();
    for (base, first_impostor) in STRONG_TESTS {
        if !passes_strong_test(ring, base) {
            return (1..=u8::MAX).find_map(|shift| rho(ring, shift));
        }
        if modulus < first_impostor {
            return Some(modulus);
        }
    }
    None
}

fn passes_strong_test(ring: impl Ring, base: u8) -> bool {
    let even = ring.modulus().into() - 1;
    let twos = even.trailing_zeros();
    let minus_one = ring.subtract(0.into(), ring.one());
    let first = ring.power(ring.residue(base), even >> twos);
    let squares = std::iter::successors(Some(first), |&power| Some(ring.multiply(power, power)));
    first == ring.one() || squares.take(twos as usize).any(|power| power == minus_one)
}

/// A proper divisor from the cycle of `x ↦ x² − shift`, by Brent's method, unless the cycles
/// modulo all the primes close at once.
fn rho<R: Ring>(ring: R, shift: u8) -> Option<u128> {
    /// So many differences are multiplied before one gcd looks at them all. A larger batch takes
    /// fewer gcds, and runs further past the step that shows a divisor.
    const BATCH: u64 = 256;
    /// The steps of the first round. Shorter rounds would spend more on their gcds than on steps.
    const FIRST_LENGTH: u64 = 16;

    let modulus = ring.modulus();
    let shift = R::Word::from(shift) % modulus;
    let next = |x| ring.product_less(x, x, shift);
    let mut runner = ring.one();
    let mut length = FIRST_LENGTH;
    loop {
        let anchor = runner;
        for _ in 0..length {
            runner = next(runner);
        }
        for _ in 0..length.div_ceil(BATCH) {
            let batch_start = runner;
            let mut product = ring.one();
            for _ in 0..length.min(BATCH) {
                runner = next(runner);
                product = ring.multiply(product, ring.subtract(anchor, runner));
            }
            let mut divisor = product.gcd(&modulus);
            if divisor == 1.into() {
                continue;
            }
            if divisor == modulus {
                // The batch as a whole met every prime. Its first step to meet one may not have.
                runner = batch_start;
                divisor = 1.into();
                while divisor == 1.into() {
                    runner = next(runner);
                    divisor = ring.subtract(anchor, runner).gcd(&modulus);
                }
            }
            return (divisor < modulus).then_some(divisor.into());
        }
        length *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial(mut value: u128) -> Vec<u128> {
        let mut primes = Vec::new();
        let mut trial = 2;
        while value > 1 {
            if value.is_multiple_of(trial) {
                primes.push(trial);
                value /= trial;
            } else if trial * trial > value {
                trial = value;
            } else {
                trial += 1;
            }
        }
        primes
    }

    #[test]
    fn matches_trial_division() {
        let powers = (43..1500).flat_map(|root| [root * root, root * root * root]);
        for value in (1..60_000).chain(powers).chain((1 << 36) - 200..(1 << 36) + 200) {
            assert_eq!(prime_factors(value), Some(by_trial(value)), "{value}");
        }
    }

    #[test]
    fn products_of_known_primes_come_apart_in_both_widths() {
        let mut random = fastrand::Rng::with_seed(11);
        for round in 0..300 {
            let parts = [(); 3].map(|()| random.u128(1..1 << (12 + round % 16)));
            let mut expected = parts.map(by_trial).concat();
            expected.sort_unstable();
            assert_eq!(prime_factors(parts.iter().product()), Some(expected));
        }
        for prime in [(1 << 61) - 1, (1 << 64) - 59, (1 << 64) + 13] {
            assert_eq!(prime_factors(prime), Some(vec![prime]));
        }
    }

    #[test]
    fn a_strong_pseudoprime_is_never_taken_for_a_prime() {
        for (index, (_, impostor)) in STRONG_TESTS.into_iter().enumerate() {
            let passes = |&(base, _): &(u8, _)| passes_strong_test(Wide::new(impostor), base);
            assert!(STRONG_TESTS[..=index].iter().all(passes), "{impostor}");
            match prime_factors(impostor) {
                Some(primes) => assert!(primes.len() > 1, "{impostor}"),
                None => assert_eq!(index, 12),
            }
        }
    }
}
