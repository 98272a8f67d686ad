//! Cases for the watch: `0 < k < n ≤ 100000`.

use super::{Input, Recipe};

pub(super) const RECIPE: Recipe = Recipe {
    n: 2..=100_000,
    second: |n| 1..=n - 1,
    samples: &[[5, 3]],
    traps: &[
        ("both-buttons-add-one", &[[3, 1], [6, 1]]),
        ("k-steps-back", &[[3, 2], [4, 3], [6, 5], [7, 6]]),
        ("wrap-around", &[[5, 4], [7, 5], [10, 6], [13, 9]]),
        ("several-laps", &[[11, 7], [19, 12], [45, 37], [170, 166]]),
        ("k-divides-n", &[[4, 2], [9, 3], [12, 4], [27, 9]]),
        ("shared-factor", &[[6, 4], [12, 8], [22, 12], [64, 34]]),
        ("last-minute-is-easy", &[[7, 3], [10, 3], [47, 11]]),
        ("no-backward-presses", &[[5, 2], [8, 3]]),
        ("just-over-half", &[[9, 5], [47, 24]]),
    ],
    extremes,
    answer: |[n, k]| crate::watch::worst_case(n, k),
};

fn extremes(n: u64) -> Vec<(&'static str, Input)> {
    vec![
        ("max-longest-route", [n, 1]),
        ("max-small-k", [n, 2]),
        ("max-k-near-root", [n, n.isqrt() + 1]),
        ("max-k-is-half", [n, n / 2]),
        ("max-k-over-half", [n, n / 2 + 1]),
        ("max-k-steps-back", [n, n - 1]),
        ("max-k-steps-back", [n, n - 2]),
        ("max-k-steps-back", [n - 1, n - 2]),
        // The golden ratio gives Euclid's algorithm its most steps.
        ("max-many-laps", [n, n * 618 / 1000 + 1]),
        ("max-fibonacci", [75_025, 46_368]),
    ]
}
