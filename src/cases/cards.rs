//! Cases for the card trick: `2 ≤ m ≤ n ≤ 10^9`.

use super::{Input, Recipe};

/// Powers of m at which log n / log m can come out above the exponent, so that its ceiling is too
/// great. Which powers do depends on the logarithm's base and precision, so there are several.
const FLOAT_LOGARITHM: &[Input] = &[
    [125, 5],
    [216, 6],
    [243, 3],
    [324, 18],
    [512, 8],
    [1000, 10],
    [1331, 11],
    [16_807, 7],
    [1 << 29, 2],
];

/// One more than a power of m at which log(n − 1) / log m can come out below the exponent, so that
/// its floor is too small.
const FLOAT_FLOOR: &[Input] = &[[122, 11], [244, 3], [513, 8], [1001, 10], [1332, 11], [4914, 17]];

/// 3^17 + 1 and 3^18. Above 16, doubles are so far apart that adding 10^-15 changes nothing.
/// Tolerances that are too wide fail on the extremes, where m is n or n − 1.
const FLOAT_TOLERANCE: &[Input] = &[[129_140_164, 3], [387_420_489, 3]];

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
        ("float-logarithm", FLOAT_LOGARITHM),
        ("float-floor", FLOAT_FLOOR),
        ("float-tolerance", FLOAT_TOLERANCE),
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
