//! The score of one stride. `docs/methods.md` derives both formulas.

use std::num::Wrapping;

use crate::arithmetic::{dedekind_sum, floor_sums, gcd, triangular};

pub(super) fn any_stride(n: u64, stride: u64) -> u128 {
    match stride % n {
        0 if n > 1 => n.into(),
        0 | 1 => 0,
        stride if gcd(stride, n) == 1 => coprime_stride(n, stride),
        stride => by_floor_sums(n, stride),
    }
}

/// For `1 < stride < n`, coprime to `n`. Every term is below `4n² < 2^122`.
pub(super) fn coprime_stride(n: u64, stride: u64) -> u128 {
    let sum = dedekind_sum(stride - 1, n);
    let n = i128::from(n);
    let fixed = i128::from(sum.gcd);
    (4 * n * n - sum.scaled - 3 * n * fixed - fixed * fixed) as u128 / 12
}

/// For any `1 < stride < n`.
fn by_floor_sums(n: u64, stride: u64) -> u128 {
    let common = gcd(stride, n);
    let last = n / common - 1;
    let upper = floor_sums(stride, 0, n, last);
    let lower = floor_sums(stride - 1, 0, n, last);
    // In every `gap`-th turn both players open the same box.
    let gap = n / gcd(stride - 1, n);
    let clashes = Wrapping(u128::from(gap) * triangular(last / gap));
    let last_box = Wrapping(if common > 1 { u128::from(n) } else { 0 });
    let n = Wrapping(u128::from(n));
    let stride = Wrapping(u128::from(stride));
    // Twice the score is at most n(n + 1) < 2^128, so its residue modulo 2^128 is its value.
    let twice = Wrapping(2) * (stride * Wrapping(triangular(last)) - clashes + last_box)
        - stride * (upper.twice_weighted - lower.twice_weighted)
        + n * (upper.squared - lower.squared - upper.plain - lower.plain);
    twice.0 / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_formulas_agree_on_huge_operands() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let n = random.u64(3..=crate::MAX_OPERAND);
            let stride = (random.u64(2..n) >> random.u32(0..50)).max(2);
            if gcd(stride, n) == 1 {
                assert_eq!(coprime_stride(n, stride), by_floor_sums(n, stride), "{n} {stride}");
            }
        }
    }
}
