//! Networks by a plain queue, and every set of steps. Nothing here uses the library.

use std::collections::VecDeque;

/// The distance from node 0 to each node, by a queue.
pub fn distances(n: u64, steps: &[u64], directed: bool) -> Vec<Option<u64>> {
    let mut distances = vec![None; n as usize];
    distances[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        for step in steps.iter().map(|step| step % n) {
            for next in [node + step, node + if directed { step } else { n - step }] {
                if distances[(next % n) as usize].is_none() {
                    distances[(next % n) as usize] = Some(distance + 1);
                    queue.push_back((next % n, distance + 1));
                }
            }
        }
    }
    distances
}

/// The diameter and the distance sum of a connected network.
pub fn figures(n: u64, steps: &[u64], directed: bool) -> Option<(u64, u128)> {
    distances(n, steps, directed).into_iter().try_fold((0, 0), |(diameter, sum), distance| {
        distance.map(|distance| (distance.max(diameter), sum + u128::from(distance)))
    })
}

/// Visits every way to fill `set` up to `count` increasing steps, in lexicographic order.
#[allow(dead_code, reason = "not every test program searches")]
pub fn each_set(set: &mut Vec<u64>, count: usize, max_step: u64, visit: &mut dyn FnMut(&[u64])) {
    if set.len() == count {
        return visit(set);
    }
    for step in set.last().map_or(1, |last| last + 1)..=max_step {
        set.push(step);
        each_set(set, count, max_step, visit);
        set.pop();
    }
}
