//! Shortest routes, and the table of next hops.

use std::ops::ControlFlow;

use crate::arithmetic::sub_mod;
use crate::circulant::bits::Bits;
use crate::circulant::progress::{Observer, unobserved};
use crate::circulant::traversal::{Trail, Traversal, check_size};
use crate::circulant::two_step::{Cell, Lattice};
use crate::circulant::{Circulant, Progress};
use crate::error::{Error, Parameter, in_range, within_limit};

/// The most rows in a table of next hops.
const MAX_TABLE: u64 = 1_000_000_000;

/// A shortest route. Hops commute, so they may be taken in any order.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// The number of hops.
    pub hops: u64,
    /// How often each step is taken, in the order of [`Circulant::steps`]; negative for backwards.
    pub counts: Vec<i64>,
}

/// For every destination, a link that starts a shortest route there.
///
/// One table serves all nodes, since a route depends only on how far ahead its destination is.
#[derive(Debug, Clone)]
pub struct NextHops {
    n: u64,
    components: u64,
    offsets: Vec<u64>,
    /// Plane `p` holds bit `p` of each node's index into `offsets`.
    planes: Vec<Bits>,
}

/// How far `to` is ahead of `from`, which must both be places on a ring of `n`.
#[inline]
pub(crate) fn offset_between(n: u64, from: u64, to: u64) -> Result<u64, Error> {
    in_range(Parameter::From, from, 0, n - 1)?;
    in_range(Parameter::To, to, 0, n - 1)?;
    Ok(sub_mod(to, from, n))
}

impl Circulant {
    /// A shortest route between two nodes.
    ///
    /// **Formula.** The counts with `Σ count·step ≡ to − from (mod n)` and the least `Σ |count|`.
    ///
    /// **Limits.** The nodes are below `n`, else [`Error::OutOfRange`], and connected, else
    /// [`Error::Unreachable`]. Three or more distinct steps need `n ≤ 10^9`, else
    /// [`Error::TooLarge`].
    ///
    /// **Cost.** `O(log n)` for one or two steps, else that of [`next_hops`](Self::next_hops). For many
    /// routes, the [`balanced_routes`](Self::balanced_routes) take one look-up each.
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Direction};
    ///
    /// let route = Circulant::new(64, &[1, 14], Direction::Undirected)?.route(0, 27)?;
    /// assert_eq!((route.hops, route.counts), (3, vec![-1, 2]));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn route(&self, from: u64, to: u64) -> Result<Route, Error> {
        self.route_with(from, to, unobserved)
    }

    /// As [`route`](Self::route), with an observer of a traversal's [`Progress`].
    pub fn route_with(
        &self,
        from: u64,
        to: u64,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Route, Error> {
        self.route_by(None, from, to, &observer)
    }

    /// The table that saves each route a traversal, if it would need one.
    #[cfg(feature = "report")]
    pub(crate) fn table_for_routes(
        &self,
        observer: Observer<'_>,
    ) -> Result<Option<NextHops>, Error> {
        if self.two_steps().is_some() {
            return Ok(None);
        }
        check_size(self.n())?;
        Ok(Some(self.record_hops(None, observer)?))
    }

    /// A shortest route, which is the same with this network's table as without.
    pub(crate) fn route_by(
        &self,
        table: Option<&NextHops>,
        from: u64,
        to: u64,
        observer: Observer<'_>,
    ) -> Result<Route, Error> {
        let target = offset_between(self.n(), from, to)?;
        let parts = self.components();
        if !target.is_multiple_of(parts) {
            return Err(Error::Unreachable { from, to });
        }
        let distinct_counts = match (self.two_steps(), table) {
            (Some((a, b)), _) => {
                let lattice = Lattice::new(self.n() / parts, a / parts, b / parts);
                let (i, j) = if self.is_directed() {
                    let (i, j) = lattice.directed_route(target / parts);
                    (i as i64, j as i64)
                } else {
                    Cell::new(&lattice).route(&lattice, target / parts)
                };
                vec![i, j]
            }
            (None, Some(table)) => self.follow(table, target),
            (None, None) => {
                check_size(self.n())?;
                self.follow(&self.record_hops(Some(target), observer)?, target)
            }
        };
        Ok(self.credit_steps(distinct_counts))
    }

    /// The counts of the distinct steps on a shortest route to a reachable node.
    fn follow(&self, table: &NextHops, mut target: u64) -> Vec<i64> {
        let mut counts = vec![0; self.distinct_steps().len()];
        while target != 0 {
            let hop = table.hop(target);
            match counts.get_mut(hop) {
                Some(count) => *count += 1,
                None => counts[self.degree() - 1 - hop] -= 1,
            }
            target = sub_mod(target, self.offsets()[hop], self.n());
        }
        counts
    }

    /// Gives the count of each distinct step to the first of the given steps that stands for it.
    fn credit_steps(&self, mut distinct_counts: Vec<i64>) -> Route {
        let n = self.n();
        let distinct = self.distinct_steps();
        let mut counts: Vec<i64> = Vec::with_capacity(self.steps().len());
        for step in self.steps() {
            let is_backwards = !self.is_directed() && 2 * (step % n) > n;
            let residue = if is_backwards { n - step % n } else { step % n };
            let count = match distinct.binary_search(&residue) {
                Ok(index) => std::mem::take(&mut distinct_counts[index]),
                // The step is 0 modulo n.
                Err(_) => 0,
            };
            counts.push(if is_backwards { -count } else { count });
        }
        Route { hops: counts.iter().map(|count| count.unsigned_abs()).sum(), counts }
    }

    /// The routing table: following it takes any node to any other in the fewest hops.
    ///
    /// **Formula.** The hop by which a traversal first reaches a node also starts a shortest route
    /// there, since hops commute.
    ///
    /// **Limits.** `n ≤ 10^9`, else [`Error::TooLarge`].
    ///
    /// **Cost.** That of a traversal, and `⌈log₂ degree⌉` more bits for each node.
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Direction};
    ///
    /// let table = Circulant::new(64, &[1, 14], Direction::Undirected)?.next_hops()?;
    /// assert_eq!(table.toward(28), Some(14));
    /// assert_eq!(table.toward(62), Some(63));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn next_hops(&self) -> Result<NextHops, Error> {
        self.next_hops_with(unobserved)
    }

    /// As [`next_hops`](Self::next_hops), with an observer of the traversal's [`Progress`].
    pub fn next_hops_with(
        &self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<NextHops, Error> {
        within_limit(Parameter::N.as_in("n for a table of next hops"), self.n(), MAX_TABLE)?;
        self.record_hops(None, &observer)
    }

    /// Fills in the table, as far as `target` if there is one.
    fn record_hops(&self, target: Option<u64>, observer: Observer<'_>) -> Result<NextHops, Error> {
        let n = self.n();
        let planes = (0..self.degree().next_power_of_two().ilog2()).map(|_| Bits::new(n));
        let mut table = NextHops {
            n,
            components: self.components(),
            offsets: self.offsets().to_vec(),
            planes: planes.collect::<Result<_, _>>()?,
        };
        let mut traversal = Traversal::new(n, self.offsets(), self.is_directed(), observer)?;
        while !target.is_some_and(|node| traversal.has_reached(node)) {
            let new_nodes = traversal.advance(&mut table)?;
            if new_nodes == 0 {
                break;
            }
        }
        Ok(table)
    }
}

impl NextHops {
    /// The link to take, as one of [`Circulant::offsets`], to the node that is `offset` ahead.
    ///
    /// `None` if that is the node itself, or out of reach. `offset` counts modulo `n`.
    pub fn toward(&self, offset: u64) -> Option<u64> {
        let node = offset % self.n;
        (node != 0 && node.is_multiple_of(self.components)).then(|| self.offsets[self.hop(node)])
    }

    /// The index into `offsets` of the link toward a node.
    fn hop(&self, node: u64) -> usize {
        let mut hop = 0;
        for (bit, plane) in self.planes.iter().enumerate() {
            if plane.contains(node) {
                hop |= 1 << bit;
            }
        }
        hop
    }
}

impl Trail for NextHops {
    #[inline]
    fn node(&mut self, node: u64, hop: usize) {
        self.word((node / 64) as usize, 1 << (node % 64), hop);
    }

    #[inline]
    fn word(&mut self, index: usize, nodes: u64, hop: usize) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if hop >> bit & 1 == 1 {
                plane.words[index] |= nodes;
            }
        }
    }
}
