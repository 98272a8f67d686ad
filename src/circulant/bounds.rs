//! What no circulant can beat: ideal ball sizes, and the diameters that they force.

use crate::arithmetic::{ceil_sqrt, least_passing};

/// The number of routes of at most `radius` hops with `steps` steps, or `cap` if that is less.
///
/// That is `Σ wⁱ·C(steps, i)·C(radius, i)`, where `w` is the number of ways to take a step.
pub(crate) fn ideal_ball_size(steps: usize, directed: bool, radius: u64, cap: u64) -> u64 {
    let ways = if directed { 1 } else { 2 };
    let steps = steps as u128;
    let radius = u128::from(radius);
    let cap = u128::from(cap);
    let mut total = 1u128;
    let mut choices = 1u128;
    let mut splits = 1u128;
    for used in 1..=steps.min(radius) {
        if total >= cap {
            break;
        }
        // Both factors are below `total < cap < 2^64`, so these products fit.
        choices = choices * (steps - used + 1) / used * ways;
        splits = splits * (radius - used + 1) / used;
        total = total.saturating_add(choices.saturating_mul(splits));
    }
    total.min(cap) as u64
}

/// As [`ideal_ball_size`] for undirected steps beside the step n/2, which a route takes at most once.
pub(crate) fn ideal_ball_size_with_half(steps: usize, radius: u64, cap: u64) -> u64 {
    let ball = |radius| ideal_ball_size(steps, false, radius, cap);
    let with_half = if radius == 0 { 0 } else { ball(radius - 1) };
    ball(radius).saturating_add(with_half).min(cap)
}

/// No circulant with `n` nodes and that many steps has a smaller diameter.
pub(crate) fn least_diameter(n: u64, steps: usize, directed: bool) -> u64 {
    match (steps, directed) {
        (0 | 1, true) => n - 1,
        (0 | 1, false) => n / 2,
        // An L-shaped tile holds fewer nodes than the ideal triangle does.
        (2, true) => ceil_sqrt(3 * n) - 2,
        (2, false) => ceil_sqrt(2 * n - 1) / 2,
        _ => least_passing(|radius| ideal_ball_size(steps, directed, radius, n) == n),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_routes(steps: usize, directed: bool, radius: i64) -> u64 {
        let Some(rest) = steps.checked_sub(1) else { return 1 };
        let counts = if directed { 0 } else { -radius }..=radius;
        counts.map(|count| count_routes(rest, directed, radius - count.abs())).sum()
    }

    #[test]
    fn ideal_balls_count_routes() {
        for (steps, directed) in (0..6).flat_map(|steps| [(steps, false), (steps, true)]) {
            for radius in 0..8 {
                let expected = count_routes(steps, directed, radius).min(900);
                assert_eq!(ideal_ball_size(steps, directed, radius as u64, 900), expected);
            }
        }
        let huge = crate::MAX_OPERAND;
        assert_eq!(ideal_ball_size(500_000, false, huge, huge), huge);
    }

    #[test]
    fn closed_forms_are_at_least_the_ideal() {
        for n in 1..3000 {
            let ideal = |k, directed| least_passing(|r| ideal_ball_size(k, directed, r, n) == n);
            assert_eq!(least_diameter(n, 1, true), ideal(1, true));
            assert_eq!(least_diameter(n, 1, false), ideal(1, false));
            assert_eq!(least_diameter(n, 2, false), ideal(2, false));
            assert!(least_diameter(n, 2, true) >= ideal(2, true));
        }
    }
}
