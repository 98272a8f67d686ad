//! Cases for balling: `1 ≤ N ≤ 10^9`, `1 ≤ M ≤ 2000`.

use super::{Input, Recipe};

const MAX_STRIDE: u64 = 2000;

pub(super) const RECIPE: Recipe = Recipe {
    n: 1..=1_000_000_000,
    second: |_| 1..=MAX_STRIDE,
    samples: &[[3, 1], [5, 4]],
    traps: &[
        ("one-box", &[[1, 2], [1, MAX_STRIDE]]),
        ("stride-equals-n", &[[2, 2]]),
        ("m-above-n", &[[2, 5], [3, 7], [4, 9], [7, MAX_STRIDE]]),
        ("tie-takes-least", &[[7, 6], [9, 8], [11, 10]]),
        ("best-stride-is-m", &[[3, 2], [5, 3], [20, 3]]),
        (
            "shared-factor-wins",
            &[[4, 2], [6, 4], [12, 4], [30, 6], [223_092_870, 28], [735_134_400, 18]],
        ),
        ("box-opened-twice", &[[4, 3], [6, 5], [8, 6], [10, 5]]),
        ("same-box-same-turn", &[[8, 3], [9, 4], [12, 7], [16, 5]]),
        ("odd-halves", &[[13, 5], [14, 5], [17, 7]]),
        ("best-far-below-m", &[[164, 32], [5259, 1218], [18_800_950, 7]]),
        ("score-above-32-bits", &[[82_102, 9], [125_342, 5], [459_519, 33]]),
    ],
    extremes,
    answer: |[n, m]| Ok(crate::balling::best(n, m)?.stride),
};

fn extremes(n: u64) -> Vec<(&'static str, Input)> {
    let m = n.min(MAX_STRIDE);
    vec![
        ("max-n-one-stride", [n, 1]),
        ("max-n-two-strides", [n, 2]),
        ("max", [n, m]),
        ("max", [n, m - 1]),
        ("max-odd", [(n - 1) | 1, m]),
        ("max-power-of-two", [1 << n.ilog2(), m]),
        ("max-prime", [999_999_937, m]),
        ("max-many-divisors", [735_134_400, m]),
        ("max-fibonacci", [701_408_733, m]),
    ]
}
