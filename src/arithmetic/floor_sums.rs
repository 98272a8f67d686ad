//! Sums of `⌊(a·j + b)/c⌋` by a Euclid-like recursion.

use std::num::Wrapping;

use super::triangular;

/// Three sums over `j = 0..=last` of `q_j = ⌊(a·j + b)/c⌋`, each exact modulo 2^128.
///
/// The true values can pass 2^128. The recursion only adds and multiplies them, which is why the
/// second sum is kept doubled, so a caller whose own result is below 2^128 gets it exactly.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct FloorSums {
    /// `Σ q_j`
    pub plain: Wrapping<u128>,
    /// `2·Σ j·q_j`
    pub twice_weighted: Wrapping<u128>,
    /// `Σ q_j²`
    pub squared: Wrapping<u128>,
}

/// Takes `O(log c)` steps. Every operand is below 2^62, and `c ≥ 1`.
pub(crate) fn floor_sums(a: u64, b: u64, c: u64, last: u64) -> FloorSums {
    let wide = |value: u64| Wrapping(u128::from(value));
    let two = wide(2);
    let rest = proper_floor_sums(a % c, b % c, c, last);
    // q_j = slope·j + lift + (the term of `rest`).
    let slope = wide(a / c);
    let lift = wide(b / c);
    let count = wide(last + 1);
    let sum = Wrapping(triangular(last));
    let squares = sum_of_squares(last);
    FloorSums {
        plain: slope * sum + lift * count + rest.plain,
        twice_weighted: two * (slope * squares + lift * sum) + rest.twice_weighted,
        squared: slope * (slope * squares + two * lift * sum + rest.twice_weighted)
            + lift * (lift * count + two * rest.plain)
            + rest.squared,
    }
}

/// The case `a, b < c`: counts the same lattice points by rows instead of columns.
fn proper_floor_sums(a: u64, b: u64, c: u64, last: u64) -> FloorSums {
    let rows = (u128::from(a) * u128::from(last) + u128::from(b)) / u128::from(c);
    if rows == 0 {
        return FloorSums::default();
    }
    let turned = floor_sums(c, c - b - 1, a, rows as u64 - 1);
    let rows = Wrapping(rows);
    let last = Wrapping(u128::from(last));
    let area = rows * last;
    FloorSums {
        plain: area - turned.plain,
        twice_weighted: area * last + area - turned.squared - turned.plain,
        squared: area * rows - turned.twice_weighted - turned.plain,
    }
}

/// `Σ j²` modulo 2^128. The division by 3 comes before the product that may pass it.
fn sum_of_squares(last: u64) -> Wrapping<u128> {
    let sum = triangular(last);
    let odd = 2 * last + 1;
    if odd.is_multiple_of(3) {
        Wrapping(sum) * Wrapping(u128::from(odd / 3))
    } else {
        Wrapping(sum / 3) * Wrapping(u128::from(odd))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_term_by_term_sums() {
        let triples =
            (0..16).flat_map(|a| (0..16).flat_map(move |b| (1..14).map(move |c| (a, b, c))));
        for (a, b, c) in triples {
            let mut expected = FloorSums::default();
            for j in 0..20 {
                let term = u128::from((a * j + b) / c);
                expected.plain += term;
                expected.twice_weighted += 2 * u128::from(j) * term;
                expected.squared += term * term;
                assert_eq!(floor_sums(a, b, c, j), expected, "{a} {b} {c} {j}");
            }
        }
    }
}
