//! Networks by a plain queue, and every set of steps. Nothing here uses the library.

use std::collections::VecDeque;

/// The distance from node 0 to each node, by a queue.
pub fn distances(n: u64, steps: &[u64], directed: bool) -> Vec<Option<u64>> {
    let mut distances = vec![None; n as usize];
    distances[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        for step in steps.iter().map(|step| step % n) {
            let ahead = (node + step) % n;
            let behind = if directed { ahead } else { (node + n - step) % n };
            for next in [ahead, behind] {
                if distances[next as usize].is_none() {
                    distances[next as usize] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
    }
    distances
}

/// The diameter and the distance sum of a connected network.
pub fn figures(n: u64, steps: &[u64], directed: bool) -> Option<(u64, u128)> {
    let mut diameter = 0;
    let mut sum = 0;
    for distance in distances(n, steps, directed) {
        let distance = distance?;
        diameter = diameter.max(distance);
        sum += u128::from(distance);
    }
    Some((diameter, sum))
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

/// Visits every set of steps that gives `n` nodes this degree, with `n/2` last if links are two-way
/// and the degree is odd.
#[allow(dead_code, reason = "not every test program searches")]
pub fn each_set_of_degree(n: u64, degree: usize, directed: bool, visit: &mut dyn FnMut(&[u64])) {
    if directed {
        each_set(&mut Vec::new(), degree, n - 1, visit);
    } else if degree.is_multiple_of(2) {
        each_set(&mut Vec::new(), degree / 2, (n - 1) / 2, visit);
    } else if n.is_multiple_of(2) {
        each_set(&mut Vec::new(), degree / 2, (n - 1) / 2, &mut |set| {
            visit(&[set, &[n / 2]].concat())
        });
    }
}
