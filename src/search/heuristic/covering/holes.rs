//! Counts a network's *holes*: the nodes that are beyond some radius from node 0. In an undirected
//! network, a node and its mirror image count as one.
//!
//! A network meets a diameter if it has no hole at that radius, and the fewer it has the nearer it is
//! to that. So the search over symmetric sets steers by this count.

use crate::search::Search;
use crate::search::kernel::Flood;

/// Rotating a ball takes a unit of effort for so many nodes, and a little to begin. These are rough
/// nanoseconds with wide vectors, and only share out the time.
const NODES_PER_EFFORT: u64 = 400;
const EFFORT_TO_BEGIN_A_ROTATION: u64 = 10;

/// One thread's means of counting the holes beyond the diameter. A count cannot be stopped, and
/// takes milliseconds at most for the sizes that symmetric sets are tried at.
pub(super) struct HoleCounter {
    search: Search,
    pub diameter: u64,
    flood: Flood,
}

impl HoleCounter {
    /// A counter with the kernel that the search asks for.
    pub fn new(search: Search, diameter: u64) -> Self {
        HoleCounter { search, diameter, flood: Flood::new(search.kernel) }
    }

    /// The holes with these residues as steps, and n/2 too for an odd degree. If there are more than
    /// `most`, it may give any number above that.
    pub fn count(&mut self, n: u64, residues: &[u64], most: u64) -> u64 {
        self.grow(n, residues, self.diameter - 1);
        self.flood.missed_after_hop(most)
    }

    /// Takes all residues of a set but one, for [`count_with`](Self::count_with).
    pub fn prepare(&mut self, n: u64, residues: &[u64]) {
        self.grow(n, residues, self.diameter);
    }

    /// As [`count`](Self::count), for the prepared residues and this one, and many times as quick.
    pub fn count_with(&mut self, residue: u64, most: u64) -> u64 {
        self.flood.missed_with_step(residue, most)
    }

    /// The effort of a count, or of preparing for one.
    pub fn effort(&self, n: u64) -> u64 {
        let offsets = 2 * self.search.free_steps as u64;
        let first_two_hops = offsets * offsets / 2;
        first_two_hops + effort_of_rotation(n) * offsets * (self.diameter - 1)
    }

    /// The effort of a count with prepared residues, which rotates half of each ball both ways.
    pub fn effort_with(&self, n: u64) -> u64 {
        effort_of_rotation(n) * (self.diameter + 1)
    }

    fn grow(&mut self, n: u64, residues: &[u64], radius: u64) {
        let half_step = self.search.half.then_some(n / 2);
        let steps = residues.iter().copied().chain(half_step);
        self.flood.grow(n, steps, self.search.direction.is_directed(), radius);
    }
}

fn effort_of_rotation(n: u64) -> u64 {
    n / NODES_PER_EFFORT + EFFORT_TO_BEGIN_A_ROTATION
}
