//! Arithmetic modulo a number below 2^62.

use num_integer::Integer;
pub(crate) use num_integer::gcd;

/// `a + b` for residues `a, b < modulus`.
#[inline]
pub(crate) fn add_mod(a: u64, b: u64, modulus: u64) -> u64 {
    if a + b >= modulus { a + b - modulus } else { a + b }
}

/// `a − b` for residues `a, b < modulus`.
#[inline]
pub(crate) fn sub_mod(a: u64, b: u64, modulus: u64) -> u64 {
    if a >= b { a - b } else { a + modulus - b }
}

#[inline]
pub(crate) fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    let mut power = 1 % modulus;
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = mul_mod(power, power, modulus);
        if exponent >> bit & 1 == 1 {
            power = mul_mod(power, base, modulus);
        }
    }
    power
}

/// `(g, x, y)` with `a·x + b·y = g = gcd(a, b)`.
pub(crate) fn bezout(a: u64, b: u64) -> (u64, i64, i64) {
    let found = (a as i64).extended_gcd(&(b as i64));
    (found.gcd as u64, found.x, found.y)
}

/// The inverse of `unit`, which must be coprime to `modulus`.
pub(crate) fn inverse_mod(unit: u64, modulus: u64) -> u64 {
    let (common, inverse, _) = bezout(unit, modulus);
    debug_assert_eq!(common, 1);
    inverse.rem_euclid(modulus as i64) as u64
}

/// The place on a ring of `n` after so many hops of `step`.
#[cfg(feature = "report")]
pub(crate) fn place_after(n: u64, start: u64, step: u64, hops: impl Into<i128>) -> u64 {
    (i128::from(start) + i128::from(step) * hops.into()).rem_euclid(n.into()) as u64
}
