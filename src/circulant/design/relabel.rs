//! The numbering of the nodes that makes the longest step shortest.

use super::span;
use crate::arithmetic::gcd;
use crate::circulant::Circulant;

pub(super) struct Relabelled {
    pub multiplier: u64,
    pub longest: u64,
    pub steps: Vec<u64>,
}

/// Tries every unit. Among equals the least wire in all wins, and then the least unit.
pub(super) fn shortest(network: &Circulant) -> Relabelled {
    let (n, directed) = (network.n(), network.is_directed());
    let moved: Vec<u64> = network
        .distinct_steps()
        .iter()
        .copied()
        .filter(|&step| directed || 2 * step != n)
        .collect();
    let mut best = (u64::MAX, 0, 1);
    // A unit and its negative give the same lengths.
    for unit in 1..=(n / 2).max(1) {
        let lengths = moved.iter().map(|step| span(step * unit % n, n));
        let add = |(longest, total): (u64, u64), length| {
            (length <= best.0).then(|| (longest.max(length), total + length))
        };
        if let Some((longest, total)) = lengths.into_iter().try_fold((0, 0), add)
            && (longest, total, unit) < best
            && gcd(unit, n) == 1
        {
            best = (longest, total, unit);
        }
    }
    let (longest, _, multiplier) = best;
    let image =
        |step: &u64| if directed { step * multiplier % n } else { span(step * multiplier % n, n) };
    let mut steps: Vec<u64> = moved.iter().map(image).collect();
    steps.sort_unstable();
    Relabelled { multiplier, longest, steps }
}
