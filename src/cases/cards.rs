//! Cases for the card trick: `2 ≤ m ≤ n ≤ 10^9`.

use super::{Input, Recipe};

pub(super) const RECIPE: Recipe = Recipe {
    n: 2..=1_000_000_000,
    second: |n| 2..=n,
    // The statement has no sample, but works through this deck.
    samples: &[[6, 2]],
    traps: &[
        ("one-card-per-pile", &[[3, 3], [7, 7]]),
        ("exact-power", &[[4, 2], [8, 2], [9, 3], [27, 3]]),
        ("power-plus-one", &[[3, 2], [5, 2], [10, 3], [28, 3], [126, 5]]),
        ("power-minus-one", &[[7, 2], [8, 3], [124, 5]]),
        ("uneven-piles", &[[4, 3], [11, 3], [52, 3]]),
        ("float-logarithm", &[[125, 5], [216, 6], [243, 3], [1000, 10], [16_807, 7], [1 << 29, 2]]),
        ("single-precision", &[[(1 << 24) + 1, 2], [100_000_001, 10], [387_420_490, 3]]),
        ("product-above-32-bits", &[[65_537, 65_536], [100_000, 50_000], [999_999_999, 1291]]),
    ],
    extremes,
    answer: |[n, m]| crate::cards::deals(n, m),
};

fn extremes(n: u64) -> Vec<(&'static str, Input)> {
    let root = n.isqrt();
    vec![
        ("max-most-deals", [n, 2]),
        ("max", [n, 3]),
        ("max", [n, 10]),
        ("max-m-below-root", [n, root]),
        ("max-m-above-root", [n, root + 1]),
        ("max-square", [root * root, root]),
        ("max-square-plus-one", [root * root + 1, root]),
        ("max-m-below-n", [n, n - 1]),
        ("max-m-equals-n", [n, n]),
    ]
}
