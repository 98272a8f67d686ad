//! The distance to every node.

use std::ops::ControlFlow;

use super::bits::{filled, ones};
use super::progress::unobserved;
use super::traversal::{Trail, Traversal};
use super::{Circulant, Progress};
use crate::error::{Error, Parameter, within_limit};

/// The most nodes whose distances are listed. The list then takes 800 MB.
const MAX_NODES: u64 = 100_000_000;

struct Levels {
    distances: Vec<Option<u32>>,
    current: u32,
}

impl Circulant {
    /// The distance from node 0 to each node, or `None` for one that is out of reach.
    ///
    /// **Formula.** One breadth-first traversal. From node `a` to node `b` it is as far as from 0
    /// to `b − a` modulo `n`.
    ///
    /// **Limits.** `n ≤ 10^8`, else [`Error::TooLarge`].
    ///
    /// **Cost.** `O(n·k)` time, and 8 bytes for each node.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(6; 2)".parse()?;
    /// assert_eq!(network.distances()?, [Some(0), None, Some(1), None, Some(1), None]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn distances(&self) -> Result<Vec<Option<u32>>, Error> {
        self.distances_with(unobserved)
    }

    /// As [`distances`](Self::distances), with an observer of the traversal's [`Progress`].
    pub fn distances_with(
        &self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Option<u32>>, Error> {
        within_limit(Parameter::N.as_in("n for a list of distances"), self.n(), MAX_NODES)?;
        let mut levels = Levels { distances: filled(None, self.n() as usize)?, current: 1 };
        levels.distances[0] = Some(0);
        let mut traversal =
            Traversal::new(self.n(), self.offsets(), self.is_directed(), &observer)?;
        while traversal.advance(&mut levels)? > 0 {
            levels.current += 1;
        }
        Ok(levels.distances)
    }
}

impl Trail for Levels {
    #[inline]
    fn node(&mut self, node: u64, _: usize) {
        self.distances[node as usize] = Some(self.current);
    }

    #[inline]
    fn word(&mut self, index: usize, nodes: u64, hop: usize) {
        for bit in ones(nodes) {
            self.node(64 * index as u64 + bit, hop);
        }
    }
}
