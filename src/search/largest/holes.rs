//! Counts a network's *holes*: the nodes that are beyond some radius from node 0. In an undirected
//! network, a node and its mirror image count as one.
//!
//! A network meets a diameter if it has no hole at that radius, and the fewer it has the nearer it is
//! to that. So the hunt steers by this count.

use std::ops::ControlFlow;

use super::goal::Goal;
use crate::circulant::traversal::Traversal;
use crate::error::Error;
use crate::search::kernel::Flood;
use crate::search::signal::during_traversal;

/// For each step and hop, a flood takes a unit of effort for so many nodes, and a little to begin.
const NODES_PER_EFFORT: u64 = 200;
const EFFORT_TO_BEGIN_A_PASS: u64 = 8;

/// A flood cannot be stopped, so a count with more effort than this is made by a traversal, which
/// can. A lower limit would notice a stop sooner, but leave fewer counts to the vector kernels.
const MOST_FLOOD_EFFORT: u64 = 20_000_000;

/// One thread's means of counting holes.
pub(super) struct HoleCounter {
    flood: Flood,
}

impl HoleCounter {
    /// The fewest nodes that a network may have.
    pub const LEAST_NODES: u64 = Flood::LEAST_NODES;

    /// A counter with the kernel that the goal's search asks for.
    pub fn new(goal: &Goal<'_>) -> Self {
        HoleCounter { flood: Flood::new(goal.search.kernel) }
    }

    /// The effort of one count.
    pub fn effort(goal: &Goal<'_>, n: u64, radius: u64) -> u64 {
        let steps = goal.search.free_steps as u64;
        let first_two_hops = 2 * steps * steps;
        let one_pass = n / NODES_PER_EFFORT + EFFORT_TO_BEGIN_A_PASS;
        first_two_hops + one_pass * steps * (radius - 1)
    }

    /// The holes beyond a radius of 2 or more, with these residues as steps, and n/2 too for an odd
    /// degree. If there are more than `most`, it may give any number above that. It gives `None`
    /// without the memory for the count, and breaks if a stop abandons it.
    pub fn count(
        &mut self,
        goal: &Goal<'_>,
        n: u64,
        residues: &[u64],
        radius: u64,
        most: u64,
    ) -> ControlFlow<(), Option<u64>> {
        let half_step = goal.search.half.then_some(n / 2);
        let steps = residues.iter().copied().chain(half_step);
        if Self::effort(goal, n, radius) <= MOST_FLOOD_EFFORT {
            let directed = goal.search.direction.is_directed();
            let holes = self.flood.missed(n, steps, directed, radius, most);
            return ControlFlow::Continue(Some(holes));
        }
        match count_by_traversal(goal, n, steps, radius) {
            Ok(holes) => ControlFlow::Continue(Some(holes)),
            Err(Error::Cancelled) => ControlFlow::Break(()),
            Err(_) => ControlFlow::Continue(None),
        }
    }
}

/// The count that a flood gives, by a traversal that looks for a stop. A step may be 0 or repeated.
fn count_by_traversal(
    goal: &Goal<'_>,
    n: u64,
    steps: impl Iterator<Item = u64>,
    radius: u64,
) -> Result<u64, Error> {
    let directed = goal.search.direction.is_directed();
    let mut offsets = Vec::new();
    for step in steps.filter(|&step| step > 0) {
        offsets.push(step);
        if !directed {
            offsets.push(n - step);
        }
    }
    offsets.sort_unstable();
    offsets.dedup();

    let observer = |_| during_traversal(n, || goal.signal());
    let mut traversal = Traversal::new(n, &offsets, directed, &observer)?;
    let mut beyond = n - 1;
    for _ in 0..radius {
        beyond -= traversal.advance(&mut ())?;
    }
    // These nodes come in mirrored pairs, but for n/2, which is its own image.
    Ok(if directed { beyond } else { beyond.div_ceil(2) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arithmetic::Random;
    use crate::circulant::Direction::{Directed, Undirected};
    use crate::search::Largest;
    use crate::search::signal::Signal;

    #[test]
    fn there_is_no_count_without_the_memory_for_it() {
        let mut best = Largest::new(6, 4, Undirected).unwrap().best;
        let goal = Goal::new(&mut best, 4, u64::MAX, &|_| Signal::GoOn);
        let count = HoleCounter::new(&goal).count(&goal, 1 << 60, &[1, 5, 25], 2, u64::MAX);
        assert_eq!(count, ControlFlow::Continue(None));
    }

    #[test]
    fn a_traversal_counts_the_holes_that_a_flood_does() {
        let mut random = Random(3);
        for direction in [Directed, Undirected] {
            let mut best = Largest::new(6, 4, direction).unwrap().best;
            let goal = Goal::new(&mut best, 4, u64::MAX, &|_| Signal::GoOn);
            let mut counter = HoleCounter::new(&goal);
            for n in (64..400).chain(20_000..20_010) {
                let steps = [random.below(n), random.below(n), random.below(n), n / 2, 0];
                let radius = random.within(2..=14);
                let by_flood =
                    counter.count(&goal, n, &steps, radius, n).continue_value().flatten();
                let by_traversal = count_by_traversal(&goal, n, steps.into_iter(), radius).ok();
                assert_eq!(by_traversal, by_flood, "{n} {steps:?} {radius}");
            }
        }
    }
}
