//! What no bisection of a connected network can beat. Write `a = ⌊n/2⌋` and `b = ⌈n/2⌉`.

use super::span;
use crate::circulant::Circulant;

/// Fractions are in units of 2^−60.
const ONE: u128 = 1 << 60;
/// π, rounded down.
const PI: u128 = 3_622_009_729_038_561_421;

/// The ratios between the terms of the sine's series, `(2i)(2i + 1)`, from the last term back.
const SINE_DIVISORS: [u128; 5] = [110, 72, 42, 20, 6];
/// More units than the roundings in the series can add.
const ROUNDING_UNITS: u128 = 16;

/// The greatest of three bounds. `a·b` routes cross the cut each way, and no link carries more than
/// the load. The least eigenvalue of the Laplacian above 0, times `a·b/n`, is another. And no fewer
/// links than the degree cut any nodes off a network whose nodes are all alike (Mader).
pub(super) fn lower_bound(network: &Circulant, link_load: u64) -> u64 {
    let n = network.n();
    let degree = network.degree() as u64;
    if n == 1 {
        return 0;
    }
    let pairs = n / 2 * n.div_ceil(2);
    let by_spectrum =
        (least_eigenvalue(network) * u128::from(pairs)).div_ceil(ONE * u128::from(n)) as u64;
    let bound = pairs.div_ceil(link_load).max(by_spectrum).max(degree);
    if network.is_directed() {
        return bound;
    }
    // Each two-way link within the half takes two of its link ends, which fixes the cut's parity.
    bound + (bound + degree * (n / 2)) % 2
}

/// The least eigenvalue of the Laplacian above 0, rounded down. For each multiplier `m` the
/// eigenvalue is `Σ 2·sin²(π·m·offset/n)`.
fn least_eigenvalue(network: &Circulant) -> u128 {
    let n = network.n();
    let terms: Vec<u64> = (0..=n / 2)
        .map(|length| (2 * sine(PI * u128::from(length) / u128::from(n)).pow(2) / ONE) as u64)
        .collect();
    let eigenvalue = |multiplier: u64| {
        network
            .offsets()
            .iter()
            .map(|offset| u128::from(terms[span(offset * multiplier % n, n) as usize]))
            .sum()
    };
    (1..=n / 2).map(eigenvalue).min().expect("there are two nodes")
}

/// At most the sine of an angle up to π/2, and less by under 10^−7. The series ends on a negative
/// term, and a few units make up for rounding.
fn sine(angle: u128) -> u128 {
    let square = angle * angle / ONE;
    let mut factor = ONE;
    for divisor in SINE_DIVISORS {
        factor = ONE - square * factor / ONE / divisor;
    }
    (angle * factor / ONE).saturating_sub(ROUNDING_UNITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_errs_a_little_on_the_low_side() {
        assert_eq!(PI as f64 / ONE as f64, std::f64::consts::PI);
        for angle in (0..=1000).map(|part| PI * part / 2000) {
            let error = (angle as f64 / ONE as f64).sin() - sine(angle) as f64 / ONE as f64;
            assert!((-1e-15..1e-7).contains(&error), "{error}");
        }
        assert!(sine(PI / 6) < ONE / 2 && sine(PI / 2) < ONE);
    }
}
