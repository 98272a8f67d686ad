//! The baseline for one network: a plain breadth-first search, 4 bytes a node and a ring buffer.

use std::collections::VecDeque;

/// The diameter and the distance sum, when node `v` links to `v` plus each of `offsets`.
pub fn figures(n: u32, offsets: &[u32]) -> (u64, u128) {
    let mut distances = vec![u32::MAX; n as usize];
    distances[0] = 0;
    let mut queue = VecDeque::from([0]);
    let mut distance = 0;
    let mut sum = 0u64;
    while let Some(node) = queue.pop_front() {
        distance = distances[node as usize];
        sum += u64::from(distance);
        for offset in offsets {
            let next = if node + offset >= n { node + offset - n } else { node + offset };
            if distances[next as usize] == u32::MAX {
                distances[next as usize] = distance + 1;
                queue.push_back(next);
            }
        }
    }
    (distance.into(), sum.into())
}
