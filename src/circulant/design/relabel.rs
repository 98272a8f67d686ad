//! The numbering of the nodes that makes the longest step shortest.

use super::span;
use crate::arithmetic::gcd;
use crate::circulant::Circulant;

pub(super) struct Relabelled {
    pub multiplier: u64,
    pub longest: u64,
    pub steps: Vec<u64>,
}

/// The lengths of the steps under one renumbering. Less is better, by the fields in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wiring {
    longest: u64,
    total: u64,
}

/// The wiring after multiplying the steps by `unit`, unless a step is then longer than `limit`.
fn wiring(steps: &[u64], unit: u64, n: u64, limit: u64) -> Option<Wiring> {
    let mut wiring = Wiring { longest: 0, total: 0 };
    for step in steps {
        let length = span(step * unit % n, n);
        if length > limit {
            return None;
        }
        wiring.longest = wiring.longest.max(length);
        wiring.total += length;
    }
    Some(wiring)
}

/// Tries every unit. Among equals the least wire in all wins, and then the least unit.
pub(super) fn shortest(network: &Circulant) -> Relabelled {
    let n = network.n();
    let directed = network.is_directed();
    let moved: Vec<u64> = network
        .distinct_steps()
        .iter()
        .copied()
        .filter(|&step| directed || 2 * step != n)
        .collect();
    let mut best = wiring(&moved, 1, n, n).expect("no step is longer than the ring");
    let mut multiplier = 1;
    // A unit and its negative give the same lengths.
    for unit in 2..=n / 2 {
        if let Some(candidate) = wiring(&moved, unit, n, best.longest)
            && candidate < best
            && gcd(unit, n) == 1
        {
            best = candidate;
            multiplier = unit;
        }
    }
    let image =
        |step: &u64| if directed { step * multiplier % n } else { span(step * multiplier % n, n) };
    let mut steps: Vec<u64> = moved.iter().map(image).collect();
    steps.sort_unstable();
    Relabelled { multiplier, longest: best.longest, steps }
}
